//! Encodings, line ends, fields and messages.

use std::io::{self, ErrorKind, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk_kit::{Input, ReadError, printable};

/// A source that yields one byte a read.
struct Trickle(io::Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn lines_of(mut input: Input) -> Vec<String> {
    std::iter::from_fn(|| Some(input.line().unwrap()?.text().to_owned())).collect()
}

/// The lines of `bytes`, which must not depend on how they arrive.
#[track_caller]
fn lines(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let bytes = bytes.into();
    let whole = lines_of(Input::from_text("in", bytes.clone()));
    assert_eq!(
        lines_of(Input::from_reader("in", Trickle(io::Cursor::new(bytes)))),
        whole
    );
    whole
}

#[test]
fn every_unicode_encoding_gives_the_same_lines_with_or_without_a_mark() {
    for title in ["Maze", "迷宫 🙂", "Лабиринт"] {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}{title}\r\n1 2\r\n3 4\r\n");
            let encodings: [Vec<u8>; 5] = [
                text.clone().into(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.chars()
                    .map(u32::from)
                    .flat_map(u32::to_le_bytes)
                    .collect(),
                text.chars()
                    .map(u32::from)
                    .flat_map(u32::to_be_bytes)
                    .collect(),
            ];
            for bytes in encodings {
                assert_eq!(lines(bytes), [title, "1 2", "3 4"]);
            }
        }
    }
}

#[test]
fn legacy_spaces_and_digits_survive_and_titles_do_no_harm() {
    assert_eq!(
        lines(b"caf\xe9\n1\xa02\xa1\xa1\xa3\xb3\x81\x40\x82\x53"),
        ["caf\u{fffd}", "1 2 3 4"]
    );
    assert_eq!(lines(b"\xc3\xd4\xb9\xac\n1")[1], "1");
}

#[test]
fn a_word_processors_quotes_and_dots_are_plain_ones() {
    assert_eq!(lines("“#…@”\n…."), ["\"#...@\"", "...."]);
}

#[test]
fn every_line_end_is_one_line_end() {
    for end in [
        "\n", "\r\n", "\r", "\r\r\n", "\u{85}", "\u{2028}", "\u{2029}",
    ] {
        assert_eq!(
            lines(["a", "", "b", "", "", "c", ""].join(end)),
            ["a", "", "b", "", "", "c"],
            "{end:?}"
        );
    }
}

#[test]
fn joined_files_and_stray_marks_leave_no_trace() {
    assert_eq!(
        lines("1\n\u{feff}2\u{200b}\u{3000}３\u{a0}\u{202e}4\u{1a}\n\u{4}\0\0\0"),
        ["1", "2 3 4"]
    );
    assert_eq!(
        lines(b"1 2 3 4 5\n\xff\xfe6\x00 \x007\x00\r\x00\n\x00"),
        ["1 2 3 4 5", "6 7"]
    );
    assert_eq!(lines("sep=;\r\n1;2"), ["1;2"]);
}

#[test]
fn a_control_character_between_digits_does_not_join_them() {
    assert_eq!(lines("1\u{1}2"), ["1\u{1}2"]);
}

#[test]
fn fields_ignore_quoting_and_padding_and_know_their_columns() {
    let mut input = Input::from_text("in", " ;\n\"é\";2.0,\t-3;;\n");
    assert!(input.skip_blank_lines().unwrap());
    assert_eq!(input.peek_line().unwrap().unwrap().place().line(), 2);
    let fields: Vec<_> = input.line().unwrap().unwrap().fields().collect();
    let found = fields
        .iter()
        .map(|field| (field.text(), field.place().column()))
        .collect::<Vec<_>>();
    assert_eq!(found, [("é", 2), ("2.0", 5), ("-3", 10)]);
    assert_eq!(fields[1].whole::<u8>().unwrap(), 2);
    assert_eq!(
        fields[2].whole::<u8>().unwrap_err().cause(),
        "\"-3\" is too small"
    );
    assert_eq!(
        fields[0].real().unwrap_err().cause(),
        "\"é\" is not a number"
    );
    assert!(!input.skip_blank_lines().unwrap());
}

#[test]
fn an_error_shows_its_line_shortened_and_escaped_with_a_caret() {
    let mut input = Input::from_text("a\u{1b}.txt", format!("迷\u{1b}x {}", "1".repeat(100)));
    let error = input.line().unwrap().unwrap().error_at(4, "bad\nthing");
    let expected = format!(
        "a\\u{{1b}}.txt:1:3: bad\\nthing\n  1 | 迷\\u{{1b}}x {}...\n    |         ^",
        "1".repeat(46)
    );
    assert_eq!(error.to_string(), expected);
    assert_eq!(printable("a\u{202e}b"), r"a\u{202e}b");
    assert_eq!(size_of::<ReadError>(), size_of::<usize>());
}

#[test]
fn grids_of_numbers_are_parted_by_blank_lines_and_checked() {
    let mut input = Input::from_text("in", "Matrix 1\n10,-2\n3,400\n\n7\n\n1O 2\n\n1 2\n3\n");
    let grid = input.number_grid::<i32>().unwrap().unwrap();
    assert_eq!((grid.rows(), grid.cells()), (2, &[10, -2, 3, 400][..]));
    assert_eq!(input.number_grid::<i32>().unwrap().unwrap().cells(), [7]);
    assert_eq!(
        input.number_grid::<i32>().unwrap_err().cause(),
        "\"1O\" is not a whole number"
    );
    assert_eq!(
        input.number_grid::<i32>().unwrap_err().cause(),
        "the row has 1 cell, not 2"
    );
    assert_eq!(input.number_grid::<i32>().unwrap(), None);
}

#[test]
fn files_that_cannot_be_read_say_why() {
    let error = Input::open("no/such/file").unwrap_err();
    assert_eq!(error.io_kind(), Some(ErrorKind::NotFound));
    assert!(
        error
            .to_string()
            .starts_with("no/such/file: cannot be read")
    );
    let error = Input::from_text("in", b"PK\x03\x04\x14\0")
        .line()
        .unwrap_err();
    assert!(error.cause().contains("zip archive"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A trickle never has a run of plain text to copy in bulk.
    #[test]
    fn bulk_copies_give_the_same_lines(text in "(1|x| |\t|\r\n|\r\n|\n|\r|\u{1a}|é|\u{200b}){0,12}") {
        let visible = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).collect::<String>();
        prop_assert_eq!(visible(&lines(text.as_str()).concat()), visible(&text));
    }
}
