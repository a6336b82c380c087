//! Encodings, line ends, fields and messages.

use std::io::{self, ErrorKind, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk_kit::{Encoding, Input, ReadError, Symbols, printable};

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

/// `text` in UTF-16 and UTF-32, little-endian and big-endian.
fn wide_forms(text: &str) -> [Vec<u8>; 4] {
    let codes = || text.chars().map(u32::from);
    [
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        codes().flat_map(u32::to_le_bytes).collect(),
        codes().flat_map(u32::to_be_bytes).collect(),
    ]
}

fn encoding(label: &str) -> Encoding {
    label.parse().unwrap()
}

#[test]
fn a_byte_order_mark_names_the_encoding_whatever_the_user_says() {
    let text = "\u{feff}迷宫 🙂\r\n1 2\r\n";
    let [little, big, ..] = wide_forms(text);
    for bytes in [text.into(), little, big] {
        assert_eq!(lines(bytes.clone()), ["迷宫 🙂", "1 2"]);
        let named = Input::from_text("in", bytes).with_encoding(encoding("gbk"));
        assert_eq!(lines_of(named), ["迷宫 🙂", "1 2"]);
    }
}

#[test]
fn ascii_in_a_wide_encoding_needs_no_option() {
    let [little, big, ..] = wide_forms("Maze\r\n1 2\r\n");
    let [_, _, marked, _] = wide_forms("\u{feff}Maze\r\n1 2\r\n");
    for bytes in [little, big, marked] {
        assert_eq!(lines(bytes), ["Maze", "1 2"]);
    }
}

#[test]
fn a_named_encoding_is_decoded_and_an_unknown_one_refused() {
    for (label, bytes, line) in [
        ("Latin1", &b"caf\xe9\xa01"[..], "café 1"),
        ("gbk", b"\xc3\xd4\xa1\xa1\xa3\xb3", "迷 3"),
        ("shift_jis", b"\x96\xc0\x81\x40\x82\x53", "迷 4"),
        ("utf-16le", b"1\0\0\x302\0", "1 2"),
    ] {
        let input = Input::from_text("in", bytes).with_encoding(encoding(label));
        assert_eq!(lines_of(input), [line]);
    }
    let error = "klingon".parse::<Encoding>().unwrap_err().to_string();
    assert!(error.starts_with("unknown encoding \"klingon\""), "{error}");
}

#[test]
fn a_file_may_declare_its_encoding_unless_the_user_names_one() {
    let second_line = |label: &str, named: Option<Encoding>| {
        let bytes = [b"coding=", label.as_bytes(), b"\ncaf\xe9"].concat();
        let mut input =
            Input::from_reader("in", Trickle(io::Cursor::new(bytes))).with_encoding(named);
        input.declare_encoding(|line| line.strip_prefix("coding="))?;
        Ok::<_, ReadError>(lines_of(input).remove(1))
    };
    assert_eq!(second_line("iso-8859-1", None).unwrap(), "café");
    assert_eq!(
        second_line("iso-8859-1", Some(encoding("cp1251"))).unwrap(),
        "cafй"
    );
    assert_eq!(second_line("utf-16", None).unwrap(), "caf\u{fffd}");
    assert!(
        second_line("x", None)
            .unwrap_err()
            .cause()
            .contains("unknown encoding")
    );
}

#[test]
fn an_undecodable_byte_is_never_taken_for_a_space() {
    assert_eq!(lines(b"1\xa02 N\xedvel"), ["1\u{fffd}2 N\u{fffd}vel"]);
    // A wide space in UTF-16 must not join its neighbours into a number.
    assert_eq!(lines(b"2\0\0\x301\0"), ["2\u{0}01"]);
}

#[test]
fn a_reader_of_lines_sees_the_puzzle_s_symbols_and_the_file_s_numbers() {
    let symbols = "1=# 0=. X= ".parse().unwrap();
    let mut input = Input::from_text("in", "10 1\n1X0").with_symbols(symbols);
    assert_eq!(
        input.line().unwrap().unwrap().numbers::<u8>().unwrap(),
        [10, 1]
    );
    assert_eq!(input.line().unwrap().unwrap().text(), "# .");
}

#[test]
fn any_character_may_stand_in_a_pair_of_symbols() {
    let rename = |pairs: &str, text: &str| {
        let symbols = pairs.parse::<Symbols>().ok()?;
        Some(
            text.chars()
                .map(|it| symbols.rename(it))
                .collect::<String>(),
        )
    };
    assert_eq!(rename(" =. ==# ,=@", " =,x").unwrap(), ".#@x");
    assert_eq!(rename("a=b, b=a,-= ", "ab-").unwrap(), "ba ");
    assert_eq!(rename("X=#  =.", "X ").unwrap(), "#.");
    for wrong in ["X", "X=", "XX=#", "X=# X=.", "X=##"] {
        assert_eq!(rename(wrong, ""), None, "{wrong}");
    }
}

#[test]
fn only_an_error_in_undecodable_text_names_the_option() {
    let names_it = |bytes: &[u8]| {
        let error = Input::from_text("in", bytes)
            .number_grid::<u8>()
            .unwrap_err();
        error.cause().contains("--encoding")
    };
    assert!(names_it(b"2 \xa3\xb1 3") && names_it(b"1\0 \0x\0 \x003\0"));
    assert!(!names_it(b"2 x 3"));
}

#[test]
fn the_shortest_typed_line_is_not_kept_waiting() {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(ErrorKind::WouldBlock.into())
        }
    }
    for typed in ["\n", "7\n", "77\n"] {
        let mut input = Input::from_reader("in", typed.as_bytes().chain(Waiting));
        assert_eq!(input.line().unwrap().unwrap().text(), typed.trim());
    }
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
        ["1 2 3 4 5", "\u{fffd}\u{fffd}6 7"]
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
        "the row has 1 cell, not 2 like the first, on line 9"
    );
    assert_eq!(input.number_grid::<i32>().unwrap(), None);
}

#[test]
fn a_grid_of_numbers_may_be_a_list_and_hides_no_row_in_a_title() {
    let mut input = Input::from_text(
        "in",
        "[[10, 2],\n [3, 4]]\n[[5], [60]]\n\n7 8\nlast 19 10\n",
    );
    let mut next = || {
        input
            .number_grid::<u8>()
            .map(|it| it.unwrap().cells().to_vec())
    };
    assert_eq!(next().unwrap(), [10, 2, 3, 4]);
    assert_eq!(next().unwrap(), [5, 60]);
    assert_eq!(next().unwrap_err().line(), Some(6));
}

#[test]
fn files_that_cannot_be_read_say_why() {
    let error = Input::open("no/such/file").unwrap_err();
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
