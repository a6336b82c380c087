use keys::Maze;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::check::Check;
use statewalk::engines::AStar;
use statewalk::{Engine, Limits, Search};
use statewalk_kit::{Preparation, Puzzle, Random, read_text};

use crate::oracle::Plain;
use crate::{STRIDES, answer, generated, mazes};

/// Any cell anywhere: keys twice over, doors without keys, several exits or none, parts walled off.
fn jumble(seed: u64) -> String {
    let mut random = Random::new(seed);
    let (rows, columns) = (2 + random.below(7), 3 + random.below(7));
    let walls = f64::from(random.below(40)) / 100.0;
    let mut cells: Vec<u8> = (0..rows * columns)
        .map(|_| if random.chance(walls) { b'#' } else { b'.' })
        .collect();
    let mut marks: Vec<u8> = (0..random.below(14))
        .map(|_| *random.pick(b"abcdezABCDEZ").unwrap())
        .collect();
    marks.extend(*random.pick(&[b"..@", b"..@", b".^@", b"^^@"]).unwrap());
    for mark in marks {
        cells[random.below(rows * columns) as usize] = mark;
    }
    let rows: Vec<_> = cells
        .chunks(columns as usize)
        .map(String::from_utf8_lossy)
        .collect();
    rows.join("\n")
}

fn carved(seed: u64) -> String {
    let mut random = Random::new(seed);
    let options = [
        ("keys", ["4", "6", "7"]),
        ("doors", ["2", "7", "7"]),
        ("loops", ["0", "0.1", "0.3"]),
        ("exit", ["on", "off", "off"]),
        ("place", ["anywhere", "dead-ends", "dead-ends"]),
    ];
    generated(
        seed,
        13,
        &options.map(|(name, values)| (name, *random.pick(&values).unwrap())),
    )
}

fn assert_matches_plain_search(text: &str) {
    let plain = Plain::new(text);
    let expected = plain.fewest_steps();
    for stride in STRIDES {
        let maze = &mazes(text, stride)[0];
        let report = AStar::new().solve(maze).unwrap();
        assert_eq!(report.cost(), expected, "by {stride}:\n{text}");
        let Some(route) = report.solution().map(statewalk::Solution::route) else {
            continue;
        };
        let moves = maze.moves(route);
        assert!(
            plain.is_solved_by(&moves) && moves.len() == route.cost() as usize,
            "{moves:?}\n{text}"
        );

        let (rows, columns) = (text.lines().count(), text.find('\n').unwrap());
        let by =
            |deadline| answer(&mazes(&format!("{rows} {columns} {deadline}\n{text}"), stride)[0]);
        assert_eq!(
            (by(route.cost()), by(route.cost() + 1)),
            (None, expected),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_has_the_answer_of_a_plain_search(seed: u64) {
        assert_matches_plain_search(&jumble(seed));
    }
}

#[test]
fn carved_mazes_have_the_answer_of_a_plain_search() {
    (0..40).for_each(|seed| assert_matches_plain_search(&carved(seed)));
}

#[test]
fn the_bound_and_the_dominance_of_walks_are_sound() {
    for text in (0..30).flat_map(|seed| [jumble(seed), carved(seed)]) {
        let report = Check::new(&mazes(&text, "walk")[0]).max_states(1000).run();
        assert!(report.is_sound(), "{text}\n{report}");
    }
}

#[test]
fn a_large_maze_with_every_key_takes_few_expansions() {
    let limits = Limits::new().expanded(5000);
    for (doors, loops, exit) in [
        ("26", "0", "off"),
        ("3", "0", "off"),
        ("0", "0.1", "off"),
        ("26", "0", "on"),
        ("5", "0.01", "off"),
        ("26", "0.05", "on"),
    ] {
        let text = generated(
            1,
            81,
            &[
                ("keys", "26"),
                ("doors", doors),
                ("loops", loops),
                ("exit", exit),
            ],
        );
        let maze = &mazes(&text, "auto")[0];
        let report = Search::new(maze)
            .limits(&limits)
            .run(&mut AStar::new())
            .unwrap();
        assert!(Plain::new(&text).is_solved_by(&maze.moves(report.solution().unwrap().route())));
    }
}

#[test]
fn a_maze_with_too_many_points_is_searched_by_steps() {
    let text = format!("@{}bcdefghijkl", "a".repeat(600));
    assert_eq!(answer(&mazes(&text, "auto")[0]), Some(611));
    let refusal = read_text::<Maze>(text, &[("stride", "walk")]).unwrap_err();
    assert!(
        refusal.cause().ends_with("use --set stride=step"),
        "{refusal}"
    );
}

/// The count and the uniqueness of the optimal routes.
fn routes(text: &str, stride: &str) -> (Option<u128>, Option<bool>) {
    let mut maze = mazes(text, stride).remove(0);
    maze.prepare_for_routes(&mut Preparation::default())
        .unwrap();
    let count = Search::new(&maze).count_optimal_routes().unwrap();
    (
        count.exact(),
        Search::new(&maze).is_solution_unique().unwrap(),
    )
}

#[test]
fn routes_are_counted_in_steps_whatever_the_stride() {
    let two_ways = "@..###############\n.#.###############\n..abcdefghijklmnop";
    assert_eq!(routes(two_ways, "auto"), (Some(2), Some(false)));
    for text in (0..60).flat_map(|seed| [jumble(seed), carved(seed)]) {
        assert_eq!(routes(&text, "walk"), routes(&text, "step"), "{text}");
    }
}
