//! Files damaged as a person might damage them.

use std::sync::mpsc;

use keys::Maze;
use statewalk_kit::{Input, Legend, Puzzle, read_input, read_text};
use statewalk_suite::damage::{Grids, assert_every_line_counts, assert_faulty_cases_are_skipped};

use crate::answer;

const FORMAT: Grids = Grids {
    is_cell: |character| character.is_ascii_alphabetic() || "#*.@^".contains(character),
    filling: "##*.......abA",
    marks: "@^",
    extras: 1,
};

#[test]
fn the_mazes_around_a_faulty_one_keep_their_numbers() {
    let legend = Legend::new()
        .start('@')
        .goal('^')
        .symbols("#*.".chars(), "ground");
    let legend = legend.symbols(('a'..='z').chain('A'..='Z'), "letter");
    assert_faulty_cases_are_skipped(&FORMAT, 600, |input, take| {
        legend
            .reader()
            .header_extras(&["deadline"])
            .read(input, |board| {
                take((board.extras().to_vec(), board.into_grid()));
                Ok(())
            })
    });
}

#[test]
fn a_damaged_file_gives_the_same_mazes_or_a_message() {
    assert_every_line_counts(&FORMAT, 1000, |input| {
        let mazes = read_input::<Maze>(input, &[("stride", "step")])?;
        let summary = |maze: &Maze| (maze.backdrop(), answer(maze));
        Ok(mazes.iter().map(summary).collect::<Vec<_>>())
    });
}

#[test]
fn a_header_or_a_row_with_words_beside_it_is_refused() {
    for (text, line) in [
        ("2 4 3 minutes\n@..^\n....", 1),
        ("Case 1: 2 4 3\n@..^\n....", 1),
        ("2 4 3 minutes\n\nThe maze:\n@..^\n....", 1),
        ("@#^\n... bottom row", 2),
        ("top: ...\n@#^", 1),
    ] {
        let error = read_text::<Maze>(text, &[]).unwrap_err();
        assert_eq!(error.line(), Some(line), "{text:?}");
    }
}

/// The answers, and the lines that were warned of.
fn read(text: &str) -> (Vec<Option<u32>>, Vec<u64>) {
    let (sender, lines) = mpsc::channel();
    let mut input =
        Input::from_text("in", text).on_warning(move |it| sender.send(it.place().line()).unwrap());
    let mazes = read_input::<Maze>(&mut input, &[]).unwrap();
    (
        mazes.iter().map(answer).collect(),
        lines.try_iter().collect(),
    )
}

#[test]
fn a_line_with_two_meanings_is_refused() {
    for (text, line) in [
        ("Level\n#####\n#@.a#\n#####", 1),
        ("@..^\n....\nNext", 3),
        ("2 4 9\n@..^\n\nMaze\n1 2 9\n@^", 4),
        ("rows=2 columns=4 deadline=3\n@..^\n....", 1),
        ("x: 4 3\n@..^\n....", 1),
        ("1 4 9\n@..^\n@^", 3),
        ("Level\n#@.a#", 1),
        ("Map\n@.^", 1),
        ("@..^\nMaze\n^..@", 2),
        ("abcA\nBCab\n@  ^", 3),
    ] {
        let error = read_text::<Maze>(text, &[]).unwrap_err();
        assert_eq!(error.line(), Some(line), "{text:?}");
    }
}

#[test]
fn a_title_that_is_set_apart_or_unlike_a_row_raises_no_doubt() {
    for title in [
        "Level\n",
        "Level 1",
        "The vault",
        "Maze 3x5",
        "# my maze",
        "Input",
        "HDU 1429",
        "easy",
        "https://x.org/p/1072",
    ] {
        assert_eq!(
            read(&format!("{title}\n#####\n#@.a#\n#####")),
            (vec![Some(2)], vec![]),
            "{title}"
        );
    }
}

#[test]
fn every_top_row_of_letters_is_kept() {
    assert_eq!(read("aA\nbB\n@#").0, [Some(2)]);
}
