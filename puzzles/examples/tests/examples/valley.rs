use std::collections::BTreeSet;

use statewalk::engines::Bfs;
use statewalk_examples::valley::Valley;
use statewalk_kit::prelude::*;

use crate::assert_solves;

const ENGINES: &[&str] = &["bfs", "astar", "pathfinding-bfs"];
const STEPS: [(i32, i32); 5] = [(-1, 0), (0, 1), (1, 0), (0, -1), (0, 0)];

/// Moves every blizzard minute by minute, and keeps the set of cells where the party could be.
fn fewest_minutes(text: &str) -> Option<u32> {
    let (mut open, mut blizzards) = (BTreeSet::new(), Vec::new());
    for (row, line) in (0..).zip(text.lines()) {
        for (column, tile) in (0..).zip(line.chars()).filter(|&(_, tile)| tile != '#') {
            open.insert((row, column));
            blizzards.extend("^>v<".find(tile).map(|wind| ((row, column), STEPS[wind])));
        }
    }
    let exit: (i32, i32) = *open.last().unwrap();
    let (height, width) = (exit.0 - 1, exit.1);
    let mut places = BTreeSet::from([(0, 1)]);
    (1..500).find(|_| {
        for ((row, column), (down, right)) in &mut blizzards {
            *row = (*row - 1 + *down).rem_euclid(height) + 1;
            *column = (*column - 1 + *right).rem_euclid(width) + 1;
        }
        places = places
            .iter()
            .flat_map(|(row, column)| STEPS.map(|(down, right)| (row + down, column + right)))
            .filter(|cell| open.contains(cell) && blizzards.iter().all(|(at, _)| at != cell))
            .collect();
        places.contains(&exit)
    })
}

fn random_valley(random: &mut Random) -> String {
    let (height, width) = (1 + random.below(4), 2 + random.below(5));
    let wall = "#".repeat(width as usize);
    let mut text = format!("#.{wall}\n");
    for _ in 0..height {
        let row: String = (0..width)
            .map(|_| random.pick(&['.', '.', '^', '>', 'v', '<']).unwrap())
            .collect();
        text.extend(["#", &row, "#\n"]);
    }
    text + &format!("{wall}.#\n")
}

#[test]
fn valleys_take_as_long_as_a_simulation_does() {
    let mut random = Random::new(24);
    let mut valleys = vec![include_str!("../../samples/valley.txt").to_owned()];
    valleys.extend((0..30).map(|_| random_valley(&mut random)));
    let answers: Vec<_> = valleys.iter().map(|text| fewest_minutes(text)).collect();
    assert!(answers.contains(&None) && answers[0].is_some());
    for (text, answer) in valleys.iter().zip(answers) {
        assert_solves::<Valley>(text, &[], ENGINES, answer);
    }
}

#[test]
fn a_route_names_its_waits_and_has_a_scene_for_each_minute() {
    let valley = read_text::<Valley>("#.##\n#.<#\n##.#\n", &[])
        .unwrap()
        .remove(0);
    let report = Bfs::new().solve(&valley).unwrap();
    let route = report.solution().unwrap().route();
    assert_eq!(valley.moves(route), ["wait", "down", "right", "down"]);
    assert_eq!(valley.scenes(route).count(), 5);
    assert_eq!(valley.cell(&route.states()[2]), Some(Position::new(1, 1)));
}

#[test]
fn a_valley_without_a_gap_is_an_error() {
    let error = read_text::<Valley>("#.##\n#..#\n####\n", &[])
        .err()
        .unwrap();
    assert!(error.to_string().contains("need a gap"), "{error}");
}
