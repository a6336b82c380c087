//! Random mazes, written and damaged in random ways.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use statewalk_kit::{Input, Layout};

use crate::{Pieces, Reading, read, read_as};

fn maze() -> impl Strategy<Value = String> {
    let cells = vec(select(&['0', '1', '1', '3', '4'][..]), 36);
    (1..6_usize, 1..6_usize, cells, any::<Index>()).prop_map(|(rows, columns, mut cells, start)| {
        cells.truncate(rows * columns);
        cells[start.index(rows * columns)] = '2';
        cells
            .chunks(columns)
            .map(String::from_iter)
            .collect::<Vec<_>>()
            .join("/")
    })
}

fn judge_text(mazes: &[String], gap: &str) -> String {
    let mut lines = vec![mazes.len().to_string()];
    for maze in mazes {
        let rows: Vec<&str> = maze.split('/').collect();
        lines.push(format!("{} {}", rows.len(), rows[0].len()));
        lines.extend(
            rows.iter()
                .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(gap)),
        );
    }
    lines.join("\n") + "\n"
}

fn damaged_text() -> impl Strategy<Value = String> {
    let scraps = [
        "", " ", "\n", " \n", "0", "1", "2", "5", "x", "#", "é", "\n\n", "0 0",
    ];
    let edits = vec((any::<Index>(), 0..3_usize, select(scraps.to_vec())), 0..3);
    (vec(maze(), 1..5), select(&[" ", ""][..]), edits).prop_map(|(mazes, gap, edits)| {
        let mut text: Vec<char> = judge_text(&mazes, gap).chars().collect();
        for (at, removed, scrap) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + removed), scrap.chars());
        }
        String::from_iter(text)
    })
}

fn summary(reading: Reading) -> impl PartialEq + std::fmt::Debug {
    let error = reading
        .error
        .map(|error| (error.line(), error.column(), error.cause().to_owned()));
    (reading.mazes, reading.lines, reading.warnings, error)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1072),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn judge_input_in_any_whitespace_is_read_as_the_judge_would(
        mazes in vec(maze(), 1..4),
        gaps in vec(select(&[" ", " ", " ", "\n", "\n", "\t", "\n\n", " \r\n"][..]), 1..30),
    ) {
        let numbers = judge_text(&mazes, " ");
        let pieces = numbers.split_whitespace().zip(gaps.iter().cycle());
        let text: String = pieces.flat_map(|(number, gap)| [number, gap]).collect();
        let mut reading = read(text.as_str());
        if reading.error.as_ref().is_some_and(|error| error.cause().contains("layout=flow") || error.cause().contains("two ways")) {
            reading = read_as(text.as_str(), Layout::Flow);
        }
        // Numbers that flow may be valid both with a count and without.
        prop_assume!(!format!("{reading:?}").contains("two ways"));
        prop_assert!(reading.mazes == mazes && reading.error.is_none(), "{text:?} {reading:?}");
    }

    #[test]
    fn other_layouts_are_read_rightly_or_called_ambiguous(
        mazes in vec(maze(), 1..4),
        gap in select(&[" ", ""][..]),
        has_headers in any::<bool>(),
    ) {
        // A lone start would pass for a count.
        prop_assume!(mazes[0] != "2");
        let cases = mazes.iter().map(|maze| {
            let text = judge_text(std::slice::from_ref(maze), gap);
            text.splitn(if has_headers { 2 } else { 3 }, '\n').last().unwrap().to_owned()
        });
        let text = cases.collect::<Vec<_>>().join("\n");
        let reading = read(text.as_str());
        let is_right = reading.mazes == mazes && reading.error.is_none();
        let is_ambiguous = format!("{reading:?}").contains("--set layout=");
        // Thin grids can spell out judge input, which is then read as the judge would.
        let is_judge = read_as(text.as_str(), Layout::Counted).error.is_none()
            && mazes.iter().any(|maze| !maze.contains('/') || maze.find('/') == Some(1));
        prop_assert!(is_right || is_ambiguous || (is_judge && !has_headers), "{text:?} {reading:?}");
    }

    /// A tab is as wide as a space, but the short cut for plain text declines it.
    #[test]
    fn the_short_cut_changes_no_result_and_no_error(text in damaged_text()) {
        // Two tabs would enclose an empty cell.
        prop_assume!(!text.contains("  "));
        prop_assert_eq!(summary(read(text.as_str())), summary(read(text.replace(' ', "\t"))));
    }

    #[test]
    fn nor_does_it_where_cells_flow(text in damaged_text()) {
        let reading = |gap| summary(read_as(text.replace(' ', gap), Layout::Flow));
        prop_assert_eq!(reading(" "), reading("\t"));
    }

    #[test]
    fn the_size_of_reads_changes_nothing(text in damaged_text(), size in 1..9_usize) {
        let pieces: Vec<_> = text.as_bytes().chunks(size).map(<[u8]>::to_vec).collect();
        let input = Input::from_reader("in", Pieces(pieces.into_iter()));
        prop_assert_eq!(summary(read(text)), summary(Reading::of(input, Layout::Auto)));
    }

    #[test]
    fn any_bytes_give_mazes_or_a_message(bytes in vec(prop_oneof![any::<u8>(), select(&b"0123 \n\n,#"[..])], 0..40)) {
        let reading = read(bytes);
        prop_assert!(!reading.mazes.is_empty() || !reading.is_clean());
    }
}
