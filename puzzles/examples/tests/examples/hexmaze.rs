use std::collections::HashMap;

use statewalk_examples::hexmaze::HexMaze;
use statewalk_kit::prelude::*;

use crate::{assert_solves, layers};

/// Walks over the characters of the drawing, each by its floor, line and column.
fn fewest_steps(text: &str) -> Option<u32> {
    let mut cells = HashMap::new();
    for (floor, drawing) in (0..).zip(text.split("\n\n")) {
        for (row, line) in (0..).zip(drawing.lines().filter(|it| !it.starts_with("Floor"))) {
            let open = (0..).zip(line.chars()).filter(|it| !" #".contains(it.1));
            cells.extend(open.map(|(column, tile)| ((floor, row, column), tile)));
        }
    }
    let steps = |&(floor, row, column): &(i32, i32, i32)| {
        let around = [(0, -2), (0, 2), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        let mut next = around
            .map(|(down, right)| (floor, row + down, column + right))
            .to_vec();
        for (lower, other) in [(floor, floor + 1), (floor - 1, floor - 1)] {
            next.extend(
                (cells.get(&(lower, row, column)) == Some(&'H')).then_some((other, row, column)),
            );
        }
        next.retain(|it| cells.contains_key(it));
        next
    };
    let start = *cells.iter().find(|it| *it.1 == 'S').unwrap().0;
    let mut layers = (0..).zip(layers(start, steps));
    layers.find_map(|(count, layer)| layer.iter().any(|it| cells[it] == 'E').then_some(count))
}

#[test]
fn mazes_take_as_many_steps_as_walking_over_their_text() {
    let generated = |seed| {
        Generation::new(1)
            .with_size(5, 6)
            .text::<HexMaze>(seed, &[])
            .unwrap()
    };
    let mut mazes = vec![include_str!("../../samples/hexmaze.txt").to_owned()];
    mazes.extend((0..40).map(generated));
    let answers: Vec<_> = mazes.iter().map(|text| fewest_steps(text)).collect();
    assert!(answers.contains(&None) && answers[0].is_some());
    for (text, answer) in mazes.iter().zip(answers) {
        assert_solves::<HexMaze>(text, &[], &["bfs", "astar"], answer);
    }
}
