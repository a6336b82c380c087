//! One board: on a line or in rows, with any label, size or number that stands before it.

use statewalk_kit::{Input, Place};

use super::burns;
use super::lines::{Entry, Kind, Result, Row, peek, skip_notes};
use crate::{Board, Shape};

type Tiles = [(u8, Place)];

const BETWEEN: &str = "this row could begin another board; put a blank line between boards";
const LENGTHS: &str =
    "a row has 2 to 5, and a board on one line has 4, 9, 16 or 25, after any number of its own";

/// What a file, or the user, has said of all its boards.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) is_width_first: Option<bool>,
    /// Whether it has a count or a size, so that square boards need no line between them.
    pub(super) is_headed: bool,
}

/// Reads the board that is next, under any `size` that is already read. The inner error is a fault
/// of that board, whose lines are passed. After the outer one, the next board cannot be told.
pub(super) fn entry(
    input: &mut Input,
    style: Style,
    mut size: Option<Row>,
) -> Result<Result<Entry>> {
    let (place, mut labels) = (input.place(), 0);
    let mut first = loop {
        let row =
            skip_notes(input)?.filter(|it| labels == 0 || !matches!(it.kind, Kind::Labelled(_)));
        let Some(row) = row else {
            return Ok(Err(input.error(place, "no board follows this line")));
        };
        if row.kind == Kind::List(0) {
            return Ok(burns::read(input, size, style.is_width_first));
        }
        input.line()?;
        if row.tiles.is_empty() {
            labels += 1;
        } else if size.is_none() && is_size(&row, input)? {
            size = Some(row);
        } else {
            break row;
        }
    };
    let is_run = first.tiles.len() > 6 && first.columns.is_none();
    let number = is_run.then(|| std::mem::take(&mut first.number));
    let (mut columns, length) = (first.columns, first.tiles.len());
    // Only `0 1 2 3`, in some order, can be a board or a row. A second row has none of them.
    let is_high = |row: Row| row.tiles.len() == 4 && row.tiles.iter().all(|it| it.0 > 3);
    let is_low = length == 4 && first.tiles.iter().all(|it| it.0 < 4);
    if columns.is_none()
        && (matches!(length, 9 | 16 | 25) || is_low && !peek(input)?.is_some_and(is_high))
    {
        columns = Some(length.isqrt());
    } else if columns.is_none() && (2..=6).contains(&length) {
        append_rows(input, &mut first, style.is_headed || size.is_some())?;
    }
    let board = board(input, first, columns.unwrap_or(length), size.as_ref());
    Ok(board.map(|board| Entry {
        board,
        goal: None,
        number,
    }))
}

/// One number is a size. So are two, unless they can be the first of some rows of two.
fn is_size(row: &Row, input: &mut Input) -> Result<bool> {
    let (rows, columns) = row.sides();
    let is_shape = Shape::new(rows, columns).is_some();
    let is_below = |it: Row| it.kind == Kind::List(0) || (is_shape && it.tiles.len() > 2);
    Ok(match row.tiles.len() {
        1 => rows < 100,
        2 => (is_shape && rows == columns) || peek(input)?.is_some_and(is_below),
        _ => false,
    })
}

/// Adds the tiles of the rows under `top` to its own, and their first fault.
fn append_rows(input: &mut Input, top: &mut Row, is_headed: bool) -> Result<()> {
    let (columns, mut rows, mut is_after_gap) = (top.tiles.len(), 1, false);
    while let Some(row) = peek(input)?.filter(|it| matches!(it.kind, Kind::Gap | Kind::Tiles)) {
        let (length, is_gap) = (row.tiles.len(), row.kind == Kind::Gap);
        let is_complete = rows > 1 && missing(&top.tiles).is_none();
        let repeats = (row.tiles.iter()).any(|new| top.tiles.iter().any(|old| old.0 == new.0));
        let is_foreign = !is_gap && (length != columns || repeats || row.fault.is_some());
        let is_square = rows == columns && (is_complete || top.fault.is_some() || repeats);
        // A blank line or a comment ends a board, unless the next row is what the board lacks.
        if (is_gap && is_complete)
            || (is_foreign && is_after_gap && row.fault.is_none())
            || (is_foreign && is_headed && (is_square || (is_complete && length != columns)))
        {
            break;
        } else if is_complete && repeats && length == columns {
            return Err(input.error(row.place, BETWEEN));
        } else if rows == 5 && !is_gap {
            return Err(input.error(row.place, "a board has at most 5 rows"));
        }
        let cause = format!("the rows above have {columns} numbers, but this one has {length}");
        let ragged = (!is_gap && length != columns).then(|| input.error(row.tiles[0].1, cause));
        top.fault = top.fault.take().or(row.fault).or(ragged);
        top.tiles.extend(row.tiles);
        (rows, is_after_gap) = (rows + usize::from(!is_gap), is_gap);
        input.line()?;
    }
    Ok(())
}

/// The board whose tiles are all in `row`.
fn board(input: &Input, row: Row, columns: usize, size: Option<&Row>) -> Result<Board> {
    if let Some(size) = size.filter(|it| Shape::new(it.sides().0, it.sides().1).is_none()) {
        return Err(size.refusal(input));
    }
    row.fault.map_or(Ok(()), Err)?;
    let (tiles, rows) = (&row.tiles, row.tiles.len() / columns);
    let shape = Shape::new(rows, columns).ok_or_else(|| {
        let cause = match (rows, columns) {
            (1, 2..=5) => "this row stands alone, and a board has 2 to 5 rows".to_owned(),
            _ if row.columns.is_some() => "each side of a board is from 2 to 5".to_owned(),
            _ => format!("this line has {columns} numbers; {LENGTHS}"),
        };
        input.error(tiles[0].1, cause)
    })?;
    let sides = format!("{rows} rows and {columns} columns");
    if let Some(size) = size.filter(|size| size.sides() != (rows, columns)) {
        let cause = format!(
            "the board under this size has {sides}; if this line counts the boards, remove it"
        );
        return Err(input.error(size.place, cause));
    }
    let name = |tile: u8| match tile {
        0 => "the blank (0, _ or x)".to_owned(),
        _ => format!("tile {tile}"),
    };
    for (index, &(tile, place)) in tiles.iter().enumerate() {
        let fault = if tile >= shape.cells() {
            format!("a board of {sides} has no tile {tile}")
        } else if tiles[..index].iter().any(|other| other.0 == tile) {
            format!("{} appears twice", name(tile))
        } else {
            continue;
        };
        let lost = name(missing(tiles).unwrap_or(0));
        return Err(input.error(place, format!("{fault}, and {lost} is missing")));
    }
    let tiles = tiles.iter().map(|&(tile, _)| tile).collect();
    Ok(Board { shape, tiles })
}

/// The lowest number that a board of these many cells lacks.
fn missing(tiles: &Tiles) -> Option<u8> {
    let mut wanted = (0..u8::MAX).take(tiles.len());
    wanted.find(|&wanted| tiles.iter().all(|&(tile, _)| tile != wanted))
}
