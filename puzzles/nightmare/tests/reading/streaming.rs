//! Cases are yielded as they arrive.

use std::cell::Cell;
use std::rc::Rc;

use nightmare::maze_reader;
use statewalk_kit::{Input, Layout, ReadError};

use crate::{JUDGE, Pieces, read};

/// How many of `pieces` had been asked for when each of the first `cases` was yielded.
fn reads_by_case(pieces: impl Iterator<Item = String> + 'static, cases: usize) -> Vec<usize> {
    let reads = Rc::new(Cell::new(0));
    let counter = Rc::clone(&reads);
    let pieces = pieces.inspect(move |_| counter.set(counter.get() + 1));
    let mut input = Input::from_reader("in", Pieces(pieces.map(String::into_bytes)));
    let mut reader = maze_reader(Layout::Auto);
    let next = |_| {
        reader
            .next(&mut input)
            .unwrap()
            .map(|_| reads.get())
            .unwrap()
    };
    (0..cases).map(next).collect()
}

#[test]
fn a_typed_case_is_yielded_at_its_last_row() {
    let lines = || JUDGE.split_inclusive('\n').map(str::to_owned);
    assert_eq!(reads_by_case(lines(), 3), [5, 10, 16]);
    assert_eq!(reads_by_case(lines().skip(1), 3), [4, 9, 15]);
}

#[test]
fn an_endless_line_of_cases_is_not_read_far_ahead() {
    let cases = std::iter::repeat_n("2 3 2 1 1 1 1 3 ".repeat(100), 10_000);
    let reads = reads_by_case(std::iter::once("1000000 ".to_owned()).chain(cases), 5000);
    assert!(
        reads[0] < 30 && reads[4999] < 53,
        "{} {}",
        reads[0],
        reads[4999]
    );
}

#[test]
fn the_consumer_can_stop_the_reading() {
    let mut input = Input::from_text("in", JUDGE);
    let error = maze_reader(Layout::Auto)
        .read(&mut input, |_| Err(ReadError::stop()))
        .unwrap_err();
    assert!(error.is_stop());
    assert_eq!(input.place().line(), 6);
}

#[test]
fn an_error_deep_in_a_long_input_has_its_place_and_its_line() {
    let rows = format!("{}3\n", "1 ".repeat(299)).repeat(300);
    let text = format!("9999\n{}300 300\n{rows}", "1 2\n2 3\n".repeat(9000));
    let error = read(text).error.unwrap().to_string();
    assert!(
        error.starts_with("in:18002:1: the maze has no start (2)\n  18002 | 300 300\n"),
        "{error}"
    );
}
