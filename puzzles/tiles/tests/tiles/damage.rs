//! Files damaged as a person might damage them.

use statewalk::{Reversal, SearchProblem};
use statewalk_kit::{Random, read_input};
use statewalk_suite::damage::{Format, assert_every_line_counts};
use tiles::Tiles;

struct Boards;

fn board(cells: u32, random: &mut Random) -> Vec<String> {
    let mut tiles: Vec<_> = (0..cells).map(|tile| tile.to_string()).collect();
    random.shuffle(&mut tiles);
    tiles
}

impl Format for Boards {
    fn write(&self, random: &mut Random) -> String {
        let (style, side) = (random.below(8), 3 + random.below(2));
        let case = |number| {
            let (height, width) = (2 + random.below(3), 2 + random.below(3));
            let rows = |tiles: &[String], width: u32, gap: &str| {
                let rows: Vec<_> = tiles
                    .chunks(width as usize)
                    .map(|it| it.join(" "))
                    .collect();
                rows.join(gap)
            };
            let (oblong, square) = (board(height * width, random), board(side * side, random));
            let goal = board(side * side, random);
            match style {
                0 => format!("{}\n\n", rows(&oblong, width, "\n")),
                1 => format!("[[{}]]\n", rows(&oblong, width, "], [")),
                2 => format!("{}\n", square.join(" ")),
                3 => format!("{number} {}\n", square.join(" ")),
                4 => format!("{}\n", board(9, random).concat()),
                5 => format!("# made up\n{side}\n{}\n", rows(&square, side, "\n")),
                6 => format!(
                    "start\n{}\ngoal\n{}\n\n",
                    rows(&square, side, "\n"),
                    rows(&goal, side, "\n")
                ),
                _ => format!(
                    "{side} {side}\nstarting positions for each tile:\n{}\ngoal positions:\n{}\n",
                    square.join("\n"),
                    goal.join("\n")
                ),
            }
        };
        let count = 1 + side % 3 * 2;
        (1..=count).map(case).collect()
    }

    /// Bare boards are plain as they stand, each on a line or in a paragraph.
    fn plain_forms(&self, text: &str) -> Vec<String> {
        let text = text
            .replace(['[', ','], "")
            .replace("]]", "\n")
            .replace("] ", "\n");
        let is_board = |board: &str| {
            let mut tiles: Vec<_> = board.split_whitespace().map(str::parse::<usize>).collect();
            if let [Ok(_)] = tiles[..] {
                tiles = board.split_inclusive(|_| true).map(str::parse).collect();
            }
            let is_whole = |tiles: &[_]| (0..tiles.len()).all(|tile| tiles.contains(&Ok(tile)));
            is_whole(&tiles) || (matches!(tiles.len(), 10 | 17) && is_whole(&tiles[1..]))
        };
        let is_plain = text.lines().all(is_board) || text.split("\n\n").all(is_board);
        Vec::from_iter(is_plain.then_some(text))
    }
}

#[test]
fn a_damaged_file_gives_the_same_boards_and_goals_or_a_message() {
    assert_every_line_counts(&Boards, 1000, |input| {
        let cases = read_input::<Tiles>(input, &[("heuristic", "manhattan")])?;
        let summary = |case: &Tiles| {
            let goal = case
                .goals()
                .into_iter()
                .next()
                .map(|goal| case.board(&goal));
            let start = case.starts().into_iter().next().unwrap();
            (case.start(), goal, case.heuristic(&start))
        };
        Ok(cases.iter().map(summary).collect::<Vec<_>>())
    });
}
