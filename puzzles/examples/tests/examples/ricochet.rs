use statewalk_examples::ricochet::Ricochet;
use statewalk_kit::prelude::*;

use crate::{assert_solves, layers};

/// Slides over the characters of the drawing, in which cells lie two lines and four columns apart.
fn fewest_moves(text: &str) -> Option<u32> {
    let lines: Vec<_> = text.lines().map(str::as_bytes).collect();
    let find = |letter| {
        let row = lines.iter().position(|it| it.contains(&letter)).unwrap();
        (row, lines[row].iter().position(|&it| it == letter).unwrap())
    };
    let moves = |robots: &[(usize, usize); 4]| {
        let slide = |robot: usize, (down, right): (isize, isize)| {
            let mut next = *robots;
            loop {
                let (row, column) = next[robot];
                let [side, to] = [1, 2].map(|it| {
                    (
                        row.wrapping_add_signed(it * down),
                        column.wrapping_add_signed(it * right),
                    )
                });
                if lines[side.0][side.1] != b' ' || next.contains(&to) {
                    return next;
                }
                next[robot] = to;
            }
        };
        let ways = [(-1, 0), (1, 0), (0, -2), (0, 2)];
        (0..4)
            .flat_map(|robot| ways.map(|way| slide(robot, way)))
            .collect()
    };
    let target = find(b'*');
    let mut layers = (0..).zip(layers(b"RGBY".map(find), moves));
    layers.find_map(|(count, layer)| layer.iter().any(|it| it[0] == target).then_some(count))
}

#[test]
fn boards_take_as_many_moves_as_sliding_over_their_text() {
    let generated = |seed| {
        Generation::new(1)
            .with_size(4, 4)
            .text::<Ricochet>(seed, &[])
            .unwrap()
    };
    let mut boards = vec![include_str!("../../samples/ricochet.txt").to_owned()];
    boards.extend((0..15).map(generated));
    let answers: Vec<_> = boards.iter().map(|text| fewest_moves(text)).collect();
    assert!(
        answers.contains(&None) && answers[0] > Some(4),
        "{answers:?}"
    );
    for (text, answer) in boards.iter().zip(answers) {
        assert_solves::<Ricochet>(text, &[], &["bfs", "astar"], answer);
    }
}
