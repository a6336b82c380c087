//! Every engine on Nightmare, against solutions that share no code with the puzzle.

mod oracles;

use nightmare::{Nightmare, State, Tile};
use oracles::Maze;
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, prop_oneof};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use statewalk::check::Check;
use statewalk::{Capability, Guarantee, Limits, Outcome, Search, StopReason};
use statewalk_kit::{Engines, Grid, Position, engine, read_text};

const RULES: &str = include_str!("../cases/accepted/rules.txt");

fn mazes(
    rows: impl Strategy<Value = usize>,
    columns: impl Strategy<Value = usize> + Clone,
) -> impl Strategy<Value = Maze> {
    let cell = || prop_oneof![8 => Just(0_u8), 30 => Just(1), 1 => Just(3), 7 => Just(4)];
    let timer = prop_oneof![4 => Just(6_u32), 4 => 1..9_u32, 1 => 60..70_u32, 1 => 254..257_u32];
    let sized = (rows, columns).prop_flat_map(move |(rows, columns)| {
        (
            vec(vec(cell(), columns), rows),
            (0..rows, 0..columns),
            (0..rows, 0..columns),
        )
    });
    (sized, timer).prop_map(|((mut cells, start, exit), timer)| {
        cells[exit.0][exit.1] = 3;
        cells[start.0][start.1] = 2;
        Maze {
            cells,
            start,
            timer,
        }
    })
}

fn for_all(mazes: impl Strategy<Value = Maze>, cases: u32, check: impl Fn(&Maze)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1072),
        failure_persistence: None,
        ..Config::default()
    };
    let run = TestRunner::new(config).run(&mazes, |maze| {
        check(&maze);
        Ok(())
    });
    run.unwrap();
}

fn puzzle(maze: &Maze) -> Nightmare {
    let narrow = |number| u32::try_from(number).unwrap();
    let tile = |at: Position| match maze.cells[at.row as usize][at.column as usize] {
        0 => Tile::Wall,
        3 => Tile::Exit,
        4 => Tile::Reset,
        _ => Tile::Floor,
    };
    let grid = Grid::from_fn(narrow(maze.cells.len()), narrow(maze.cells[0].len()), tile).unwrap();
    Nightmare::new(
        grid,
        Position::new(narrow(maze.start.0), narrow(maze.start.1)),
        maze.timer,
    )
}

/// Runs `spec`, replays its route, and holds its answer to `right`.
fn agrees(spec: &str, case: &Nightmare, without: &[Capability], right: Option<u32>) {
    let search = without
        .iter()
        .fold(Search::new(case), |search, &off| search.without(off));
    match search.run(&mut engine(spec).unwrap()).unwrap().outcome() {
        Outcome::Solved(solution) => {
            let route = solution.route();
            assert_eq!(route.replay(case), Ok(()), "{spec}");
            let is_exact = matches!(
                solution.guarantee(),
                Guarantee::Optimal | Guarantee::FewestMoves
            );
            assert!(
                right.is_some_and(|right| !is_exact || right == route.cost()),
                "{spec} {without:?}: {route:?}"
            );
        }
        Outcome::Unsolvable => assert_eq!(right, None, "{spec} {without:?}"),
        Outcome::Stopped(stop) => assert_eq!((spec, stop.reason()), ("beam", StopReason::GaveUp)),
    }
}

#[test]
fn every_engine_agrees_with_pathfinding_with_each_capability_on_and_off() {
    use Capability::{Dominance, Heuristic, Indexing, UniformCost};

    // Without a table, an unsolvable maze takes exponential time.
    let names: Vec<_> = Engines::<Nightmare>::new()
        .names()
        .filter(|&name| name != "parallel-idastar")
        .collect();
    for_all(
        mazes(1..9_usize, 1..9_usize).prop_filter("slow to deepen", |maze| maze.timer < 9),
        60,
        |maze| {
            let (case, right) = (puzzle(maze), maze.by_pathfinding());
            for without in [
                &[][..],
                &[Dominance],
                &[Indexing],
                &[Dominance, Indexing],
                &[Heuristic],
                &[UniformCost],
            ] {
                for name in &names {
                    agrees(name, &case, without, right);
                }
            }
        },
    );
}

#[test]
fn the_two_classic_solutions_agree_with_ours() {
    for_all(mazes(1..15_usize, 1..15_usize), 400, |maze| {
        let right = maze.by_best_timer();
        assert_eq!(maze.by_single_use_resets(), right);
        for name in ["bfs", "astar"] {
            agrees(name, &puzzle(maze), &[], right);
        }
    });
}

#[test]
fn the_bit_parallel_search_agrees_with_astar_on_every_shape_that_fits() {
    let shapes = (1..=64_usize).prop_flat_map(|long| {
        prop_oneof![
            mazes(Just(long), 1..=64 / long),
            mazes(1..=64 / long, Just(long)),
            mazes(Just(8), Just(8))
        ]
    });
    for_all(shapes, 3000, |maze| {
        let case = puzzle(maze);
        agrees(
            "bit-parallel",
            &case,
            &[],
            engine("astar").unwrap().solve(&case).unwrap().cost(),
        );
    });
}

#[test]
fn the_bit_parallel_search_obeys_limits() {
    let case = &read_text::<Nightmare>(RULES, &[]).unwrap()[7];
    let run =
        |search: Search<'_, Nightmare>| search.run(&mut engine("bit-parallel").unwrap()).unwrap();
    let stop = |search| {
        run(search)
            .stop()
            .map(|stop| (stop.reason(), stop.lower_bound()))
    };
    let few = Limits::new().expanded(4);
    assert_eq!(
        stop(Search::new(case).limits(&few)),
        Some((StopReason::Expansions, 7))
    );
    assert_eq!(
        stop(Search::new(case).max_cost(20)),
        Some((StopReason::Cost, 20))
    );
    assert_eq!(run(Search::new(case).max_cost(21)).cost(), Some(21));
}

#[test]
fn the_puzzle_keeps_its_promises() {
    for_all(
        mazes(1..7_usize, 1..7_usize).prop_filter("slow to check", |maze| maze.timer < 9),
        40,
        |maze| {
            let report = Check::new(&puzzle(maze)).run();
            assert!(report.is_sound(), "{report}");
        },
    );
}

#[test]
fn deepening_ends_on_mazes_that_make_the_textbook_version_explode() {
    let cases = read_text::<Nightmare>(RULES, &[]).unwrap();
    for name in ["iddfs", "idastar"] {
        for without in [&[][..], &[Capability::Dominance]] {
            agrees(name, &cases[6], without, None);
            agrees(name, &cases[7], without, Some(21));
            let expanded = engine(name)
                .unwrap()
                .solve(&cases[6])
                .unwrap()
                .stats()
                .expanded;
            assert!(expanded < 10_000, "{name} expanded {expanded}");
        }
    }
}

#[test]
fn a_route_may_have_to_enter_a_cell_twice() {
    let case = &read_text::<Nightmare>(RULES, &[]).unwrap()[5];
    let report = engine("bfs").unwrap().solve(case).unwrap();
    let on_junction = |state: &&State| state.cell == Position::new(0, 2);
    let states = report.solution().unwrap().route().states();
    assert_eq!(
        states
            .iter()
            .filter(on_junction)
            .map(|state| state.timer)
            .collect::<Vec<_>>(),
        [4, 5]
    );
}

#[test]
fn the_longest_timer_is_exact() {
    for (moves, right) in [(65_534, Some(65_534)), (65_535, None)] {
        let mut row = vec![1; moves + 1];
        (row[0], row[moves]) = (2, 3);
        let case = puzzle(&Maze {
            cells: vec![row],
            start: (0, 0),
            timer: 65_535,
        });
        for name in ["bfs", "astar"] {
            agrees(name, &case, &[], right);
        }
    }
}
