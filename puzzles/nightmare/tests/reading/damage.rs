//! Files damaged as a person might damage them.

use nightmare::maze_reader;
use statewalk_kit::{Input, Layout};
use statewalk_suite::damage::{Grids, assert_every_line_counts, assert_faulty_cases_are_skipped};

use crate::{Reading, digits, read};

const FORMAT: Grids = Grids {
    is_cell: |character| ('0'..='4').contains(&character),
    filling: "0011114",
    marks: "23",
    extras: 0,
};

#[test]
fn the_mazes_around_a_faulty_one_keep_their_numbers() {
    assert_faulty_cases_are_skipped(&FORMAT, 600, |input, take| {
        maze_reader(Layout::Auto).read(input, |board| {
            take(digits(&board));
            Ok(())
        })
    });
}

#[test]
fn a_damaged_file_gives_the_same_mazes_or_a_message() {
    assert_every_line_counts(&FORMAT, 1500, |input| {
        let mut mazes = Vec::new();
        maze_reader(Layout::Auto).read(input, |board| {
            mazes.push(digits(&board));
            Ok(())
        })?;
        Ok(mazes)
    });
}

#[test]
fn a_row_with_a_remark_or_a_label_is_refused_and_a_way_out_is_named() {
    for (text, line) in [
        ("1 1 1 top row\n2 0 3", 1),
        ("203\n111 (the long way)", 2),
        ("2 0 3\nrow 2: 1 1 1\n1 1 1", 2),
    ] {
        let error = read(text).error.unwrap();
        assert_eq!(error.line(), Some(line), "{text:?}");
        assert!(error.cause().contains("// begins a remark"), "{error}");
    }
    assert_eq!(read("1 1 1 // top row\n2 0 3").mazes, ["111/203"]);
    assert_eq!(read("1 1 1 top row\n\n2 0 3\n0 0 0").mazes, ["203/000"]);
}

#[test]
fn a_line_with_two_meanings_is_refused() {
    for (text, cause) in [
        (
            "3 3\n2 1\n1 1\n1 3",
            "in:1:1: this line could be a row, or a header",
        ),
        (
            "4 3\n21\n13",
            "in:1:1: this line could be a row, or a header",
        ),
        (
            "Maze 1: 3 3\n211\n113",
            "in:1:1: this line could be a title or a header",
        ),
        (
            "213\n\n2113 the easy one\n\n32",
            "in:3:1: this line could be a title or a row",
        ),
        ("1111\n\n1141\n2113", "in:1:1: the maze has no start"),
        ("1 4\n3 1 2 1\n1 4 3 1 1 2", "in:3:1: a header is lost here"),
        ("2 2\n1 2\n3 1 2 2\n2 3\n1 4", "in:3:1: the row has 4 cells"),
    ] {
        let reading = read(text);
        let error = reading.error.as_ref().map(ToString::to_string);
        assert!(
            error.is_some_and(|it| it.starts_with(cause)),
            "{text:?} {reading:?}"
        );
    }
}

#[test]
fn a_header_that_stands_twice_moves_no_case() {
    let input = Input::from_text("in", "3\n1 2\n2 3\n1 3\n1 3\n2 1 3\n1 4\n2 1 1 3\n");
    let reading = Reading::of(input.on_fault(|_| Ok(())), Layout::Auto);
    assert_eq!(reading.mazes, ["23"]);
    assert_eq!(reading.error.unwrap().line(), Some(4));
}

#[test]
fn a_short_top_row_is_no_count() {
    assert_eq!(read("01\n234").error.unwrap().line(), Some(2));
}

#[test]
fn numbered_titles_raise_no_doubt_however_many_there_are() {
    for (title, end) in [
        ("Maze ", ""),
        ("Case ", ":"),
        ("# ", ""),
        ("Test ", " of 400"),
    ] {
        for rows in ["211\n113", "2 1\n1 3", "2 3\n211\n113"] {
            let case = |number| format!("{title}{number}{end}\n{rows}\n");
            let reading = read((1..=400).map(case).collect::<String>());
            assert!(
                reading.is_clean() && reading.mazes.len() == 400,
                "{title} {rows:?} {:?} {:?}",
                reading.warnings,
                reading.error
            );
        }
    }
}

#[test]
fn wide_digits_in_an_unnamed_encoding_are_no_title() {
    let error = read(b"2 1 3\n\n\xa3\xb2 \xa3\xb1 \xa3\xb3\n")
        .error
        .unwrap();
    assert!(
        error.line() == Some(3) && error.cause().contains("--encoding"),
        "{error}"
    );
}
