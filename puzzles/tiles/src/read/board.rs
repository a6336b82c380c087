//! One board: on a line or in rows, with any label, size or number that stands before it.

use statewalk_kit::{Input, Line, Place, ReadError};

use super::burns::{self, Sides};
use super::notes::{is_title, label, skip_notes};
use super::size::{COUNT, Size};
use super::words::{MOST_WORDS, Word, columns, count_tiles, words};
use crate::board::SIDES;
use crate::{Board, Shape};

type Row = Vec<(u8, Place)>;

/// A board as its file gives it.
pub(crate) struct Entry {
    pub(crate) board: Board,
    pub(crate) goal: Option<Board>,
    /// What stood before the tiles on their line, or nothing.
    pub(crate) number: String,
    pub(crate) place: Place,
    /// Whether its tiles are a plain run on one line, as a numbered board's are.
    pub(super) is_on_one_line: bool,
}

/// The tiles on a board's first line.
struct FirstLine {
    tiles: Row,
    /// The length of the rows, if it has several.
    columns: Option<usize>,
    number: String,
}

/// What a file has said of all its boards.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) sides: Sides,
    /// Whether it began with a count or a size, so that square boards need no line between them.
    pub(super) is_headed: bool,
}

/// Reads the board that begins on the next line, under any `size` that is already read. After a fault it passes the rest of that board.
pub(super) fn entry(
    input: &mut Input,
    style: Style,
    mut size: Option<Size>,
) -> Result<Entry, ReadError> {
    let place = input.place();
    let is_bare_label = |line: Line<'_>| label(line.text()).is_some_and(|it| it.1.is_empty());
    if input.peek_line()?.is_some_and(is_bare_label) {
        input.line()?;
        skip_notes(input)?;
    }
    let (is_whole, first) = loop {
        let Some(line) = input.peek_line()?.filter(|&line| !is_bare_label(line)) else {
            return Err(input.error(place, "no board follows this line"));
        };
        if burns::begins(line.text()) {
            let (board, goal) = burns::read(input, size, style.sides)?;
            let (goal, number) = (Some(goal), String::new());
            return Ok(Entry {
                board,
                goal,
                number,
                place,
                is_on_one_line: false,
            });
        }
        let (is_whole, first) = (holds_board(line), first_line(line));
        input.line()?;
        match (&first, size) {
            (Ok(line), None) if is_size(&line.tiles, input)? => {
                let number = |at: usize| usize::from(line.tiles[at].0);
                let (sides, place) = ((number(0), number(line.tiles.len() - 1)), line.tiles[0].1);
                size = Some(Size { sides, place });
                skip_notes(input)?;
            }
            _ => break (is_whole, first),
        }
    };
    let second_line = input.place();
    let entry = first.and_then(|mut first| {
        let number = std::mem::take(&mut first.number);
        let is_on_one_line = first.tiles.len() > 6 && first.columns.is_none();
        let (board, goal) = (board(input, first, size, style.is_headed)?, None);
        Ok(Entry {
            board,
            goal,
            number,
            place,
            is_on_one_line,
        })
    });
    // Some faults are found only once all the rows are read.
    let is_cut_short = entry.as_ref().is_err_and(|error| {
        input.place() == second_line || error.line() >= Some(input.place().line())
    });
    match size {
        Some(size) if Shape::new(size.sides.0, size.sides.1).is_none() => {
            // Long rows could pass for whole boards.
            skip_rows(input, |line| {
                count_tiles(&words(line.text())) == size.sides.1
            })?;
            return Err(size.refusal(input));
        }
        // The faulty line was the size of a case in Burns's format.
        None if is_cut_short
            && !is_whole
            && input
                .peek_line()?
                .is_some_and(|it| burns::begins(it.text())) =>
        {
            _ = burns::read(input, None, style.sides);
        }
        _ if is_cut_short && !is_whole => skip_rows(input, |line| !holds_board(line))?,
        _ => {}
    }
    entry
}

/// Whether `line` looks like a whole board, even a faulty one.
fn holds_board(line: Line<'_>) -> bool {
    let words = words(line.text());
    let is_packed = |word: &Word<'_>| word.text.matches(char::is_numeric).count() > 6;
    count_tiles(&words) > 6 || words.iter().any(is_packed) || columns(&words) != Ok(None)
}

fn skip_rows(input: &mut Input, is_row: impl Fn(Line<'_>) -> bool) -> Result<(), ReadError> {
    let goes_on = |line: Line<'_>| words(line.text()).len() > 1 && !is_note(line) && is_row(line);
    while input.peek_line()?.is_some_and(goes_on) {
        input.line()?;
    }
    Ok(())
}

fn is_note(line: Line<'_>) -> bool {
    is_title(&words(line.text())) || label(line.text()).is_some()
}

fn first_line(line: Line<'_>) -> Result<FirstLine, ReadError> {
    let words = label(line.text()).map_or_else(|| words(line.text()), |(_, rest)| rest);
    let number = words
        .first()
        .map_or("", |it| it.text.trim_end_matches(['.', ':']));
    let is_numbered = matches!(words.len(), 10 | 17 | 26)
        && !matches!(columns(&words), Ok(Some(_)))
        && number.parse::<u64>().is_ok();
    let words = &words[usize::from(is_numbered)..];
    Ok(FirstLine {
        tiles: row(line, words)?,
        columns: columns(words).map_err(|cause| line.error(cause))?,
        number: if is_numbered {
            number.to_owned()
        } else {
            String::new()
        },
    })
}

/// One number is a size. So are two, unless they can be the first of some rows of two.
fn is_size(numbers: &Row, input: &mut Input) -> Result<bool, ReadError> {
    let is_wider =
        |line: Line<'_>| burns::begins(line.text()) || count_tiles(&words(line.text())) > 2;
    Ok(match numbers[..] {
        [(side, _)] => side < 100,
        [(rows, _), (columns, _)] if Shape::new(rows.into(), columns.into()).is_some() => {
            rows == columns || input.peek_line()?.is_some_and(is_wider)
        }
        _ => false,
    })
}

fn board(
    input: &mut Input,
    first: FirstLine,
    size: Option<Size>,
    is_headed: bool,
) -> Result<Board, ReadError> {
    let mut tiles = first.tiles;
    let (length, place) = (tiles.len(), tiles[0].1);
    let shape = if let Some(columns) = first.columns {
        let shape = Shape::new(length / columns, columns);
        Some(shape.ok_or_else(|| input.error(place, "each side of a board is from 2 to 5"))?)
    } else if is_whole_board(input, &tiles)? {
        Shape::new(length.isqrt(), length.isqrt())
    } else if Shape::new(2, length).is_some() {
        append_rows(input, &mut tiles, is_headed || size.is_some())?;
        Shape::new(tiles.len() / length, length)
    } else {
        None
    };
    let shape = shape.ok_or_else(|| input.error(place, misfit(length)))?;
    let (rows, columns) = (shape.rows, shape.columns);
    if let Some(size) = size.filter(|size| size.sides != (rows.into(), columns.into())) {
        let cause = format!("the board under this size has {rows} rows and {columns} columns");
        return Err(input.error(size.place, cause + COUNT));
    }
    for (index, &(tile, at)) in tiles.iter().enumerate() {
        if tile >= shape.cells() || tiles[..index].iter().any(|&(other, _)| other == tile) {
            return Err(input.error(at, misnumbered(shape, &tiles, tile)));
        }
    }
    let tiles = tiles.into_iter().map(|(tile, _)| tile).collect();
    Ok(Board { shape, tiles })
}

/// Four numbers are a 2x2 board or a row. Only `0 1 2 3`, in some order, can be either, and then
/// the next line decides: a second row has none of these numbers.
fn is_whole_board(input: &mut Input, first: &Row) -> Result<bool, ReadError> {
    if first.len() != 4 {
        return Ok(matches!(first.len(), 9 | 16 | 25));
    }
    if first.iter().any(|&(tile, _)| tile > 3) {
        return Ok(false);
    }
    // A fault in the next line is reported when that line is read.
    let next = input
        .peek_line()?
        .and_then(|line| row(line, &words(line.text())).ok());
    Ok(!next.is_some_and(|next| next.len() == 4 && next.iter().all(|&(tile, _)| tile > 3)))
}

fn append_rows(input: &mut Input, tiles: &mut Row, is_headed: bool) -> Result<(), ReadError> {
    let (columns, mut is_after_gap) = (tiles.len(), false);
    while let Some(line) = input.peek_line()?.filter(|&line| !is_note(line)) {
        let is_complete = tiles.len() > columns && missing(tiles).is_none();
        let row = match row(line, &words(line.text())) {
            // Under a size or a count, the next line belongs to the next board.
            Err(_) if is_complete && is_headed => break,
            row => row?,
        };
        let repeats = row
            .iter()
            .any(|(tile, _)| tiles.iter().any(|(old, _)| old == tile));
        let (fits, is_square) = (row.len() == columns, tiles.len() == columns * columns);
        // A blank line or a comment ends a board, unless the next row is what the board lacks.
        if (is_complete && (row.is_empty() || (is_headed && (!fits || (repeats && is_square)))))
            || (is_after_gap && !row.is_empty() && (repeats || !fits))
        {
            break;
        }
        is_after_gap = row.is_empty();
        let hint = if is_complete { BETWEEN } else { "" };
        if !is_after_gap && !fits {
            let found = row.len();
            return Err(line.error(format_args!(
                "the rows above have {columns} numbers, but this one has {found}{hint}"
            )));
        }
        if is_complete && repeats {
            return Err(line.error(format_args!(
                "this row repeats a tile of the rows above{hint}"
            )));
        }
        if tiles.len() + row.len() > columns * usize::from(*SIDES.end()) {
            return Err(line.error("a board has at most 5 rows"));
        }
        tiles.extend(row);
        input.line()?;
    }
    Ok(())
}

const BETWEEN: &str = "; put a blank line between boards";

fn row(line: Line<'_>, words: &[Word<'_>]) -> Result<Row, ReadError> {
    if words.len() > 25 {
        return Err(line.error(misfit(words.len())));
    }
    let tile = |word: &Word<'_>| match word.tile() {
        Ok(tile) => Ok((tile, line.place_at(word.index))),
        Err(cause) => Err(line.error_at(word.index, cause)),
    };
    words.iter().map(tile).collect()
}

/// The lowest number that a board of these many cells lacks.
fn missing(tiles: &Row) -> Option<usize> {
    (0..tiles.len()).find(|&wanted| tiles.iter().all(|&(tile, _)| usize::from(tile) != wanted))
}

fn misfit(numbers: usize) -> String {
    let what = match numbers {
        1 => "this line has one number (are its tiles without spaces?)".to_owned(),
        2..=5 => {
            return "this row stands alone, and a board has 2 to 5 rows".to_owned();
        }
        MOST_WORDS.. => "this line has far too many numbers".to_owned(),
        _ => format!("this line has {numbers} numbers"),
    };
    format!(
        "{what}; a row has 2 to 5, and a board on one line has 4, 9, 16 or 25, after any number of its own"
    )
}

fn misnumbered(shape: Shape, tiles: &Row, tile: u8) -> String {
    let name = |tile| match tile {
        0 => "the blank (0, _ or x)".to_owned(),
        _ => format!("tile {tile}"),
    };
    let (rows, columns) = (shape.rows, shape.columns);
    let fault = if tile < shape.cells() {
        format!("{} appears twice", name(tile.into()))
    } else {
        format!("a board of {rows} rows and {columns} columns has no tile {tile}")
    };
    format!(
        "{fault}, and {} is missing",
        name(missing(tiles).unwrap_or(0))
    )
}
