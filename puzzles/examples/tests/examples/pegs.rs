use statewalk_examples::pegs::Solitaire;
use statewalk_kit::prelude::*;

use crate::{assert_solves, case, layer_sizes, layers, refusal};

const ENGLISH: &str = include_str!("../../samples/pegs.txt");

#[test]
fn the_english_board_has_the_published_counts_of_positions() {
    let board: Solitaire = case(ENGLISH);
    let counts: Vec<_> = layer_sizes(&board, Clone::clone).take(7).collect();
    assert_eq!(counts, [1, 4, 12, 60, 296, 1338, 5648]);
    let classes = layer_sizes(&board, |pegs| pegs.canonical(&Transform::ALL));
    assert!(classes.take(7).eq([1, 1, 2, 8, 39, 171, 719]));
}

/// Rewrites the text itself: each row of four ends in a line feed, so a column's cells are 5 apart.
fn fewest_jumps(text: &str) -> Option<u32> {
    let jumps = |board: &Vec<u8>| {
        let lines = (0..board.len()).flat_map(|at| [1, 5].map(|gap| [at, at + gap, at + 2 * gap]));
        let lines = lines.flat_map(|[a, b, c]| [[a, b, c], [c, b, a]]);
        let legal = lines.filter(|line| line.map(|at| *board.get(at).unwrap_or(&0)) == *b"oo.");
        let jump = |[from, over, to]: [usize; 3]| {
            let mut next = board.clone();
            (next[from], next[over], next[to]) = (b'.', b'.', b'o');
            next
        };
        legal.map(jump).collect()
    };
    let is_won = |board: &Vec<u8>| {
        let pegs: Vec<_> = (0..board.len()).filter(|&at| board[at] == b'o').collect();
        pegs.len() == 1 && text.find('x').is_none_or(|target| target == pegs[0])
    };
    let mut layers = (0..).zip(layers(text.replace('x', ".").into_bytes(), jumps));
    layers.find_map(|(count, layer)| layer.iter().any(is_won).then_some(count))
}

#[test]
fn small_boards_take_as_many_jumps_as_rewriting_their_text() {
    let (mut random, mut answers) = (Random::new(3), Vec::new());
    for round in 0..40 {
        let mut cells = *b"oooooooo.......#";
        cells[15] = [b'#', b'x'][round % 2];
        random.shuffle(&mut cells);
        let rows = cells.chunks(4).map(|row| str::from_utf8(row).unwrap());
        let text = rows.collect::<Vec<_>>().join("\n") + "\n";
        answers.push(fewest_jumps(&text));
        assert_solves::<Solitaire>(&text, &[], &["bfs"], answers[round]);
    }
    assert!(answers.contains(&None) && answers.contains(&Some(7)));
}

#[test]
fn a_board_of_too_many_cells_is_an_error() {
    let error = refusal::<Solitaire>(&"oooo.oooo\n".repeat(9));
    assert!(error.contains("the limit is 64 cells"), "{error}");
}
