//! Ethan Burns's format: a width and a height, the cell of each tile, and then each tile's goal.

use statewalk_kit::{Input, Setting};

use super::lines::{Entry, Kind, LISTS, Result, Row, peek};
use crate::{Board, Shape};

/// Whether the width comes first. Programs differ on that.
pub(crate) const SIDES: Setting<Option<bool>> = Setting::choice(
    "sides",
    "the order of an oblong board's sides in Burns's format",
    &[
        ("unknown", None),
        ("width-first", Some(true)),
        ("height-first", Some(false)),
    ],
);

const ONLY_CELLS: &str = "this line must have only the numbers of cells";
const EITHER_WAY: &str = "the size could be either way round; add --set sides=width-first, as \
    Burns has it, or --set sides=height-first";

/// The board and its goal under `size`. It reads both lists to their ends, even where one is faulty.
pub(super) fn read(
    input: &mut Input,
    size: Option<Row>,
    is_width_first: Option<bool>,
) -> Result<Entry> {
    let (place, sides) = (input.place(), size.as_ref().map(Row::sides));
    let cells = sides.map_or(usize::MAX, |(first, second)| first * second);
    let [start, goal] = [0, 1].map(|index| list(input, index, cells));
    let size = size.ok_or_else(|| input.error(place, "the width and height must come first"))?;
    let (width, height) = match (size.sides(), is_width_first) {
        _ if size.fault.is_some() => return Err(size.refusal(input)),
        ((height, width), Some(false)) => (width, height),
        ((first, second), None) if first != second => {
            return Err(input.error(size.place, EITHER_WAY));
        }
        (sides, _) => sides,
    };
    let shape = Shape::new(height, width).ok_or_else(|| size.refusal(input))?;
    let board = |list: Row| {
        let cause = format!("this list must have 0 to {}, once each", cells - 1);
        // A list of cells is a board with tiles and cells exchanged.
        let cells = Board::new(shape, list.tiles.iter().map(|it| it.0).collect());
        let tiles = cells.ok_or_else(|| input.error(list.place, cause))?.cells();
        Ok(Board { shape, tiles })
    };
    let (board, goal) = (board(start?)?, Some(board(goal?)?));
    Ok(Entry {
        board,
        goal,
        number: None,
    })
}

/// The heading of list `index`, with the `wanted` numbers under it.
fn list(input: &mut Input, index: usize, wanted: usize) -> Result<Row> {
    input.skip_blank_lines()?;
    let missing = format!("the line \"{}:\" should be here", LISTS[index]);
    let mut list = peek(input)?.ok_or_else(|| input.error(input.place(), &missing))?;
    if list.kind != Kind::List(index) {
        list.fault = Some(input.error(list.place, missing));
    }
    input.line()?;
    // A list that is a line short ends at a heading, or at the next size.
    while list.tiles.len() < wanted.min(25)
        && let Some(row) = peek(input)?.filter(|it| !matches!(it.kind, Kind::List(_)))
        && (row.tiles.len() != 2 || (list.tiles.len() + 1 < wanted && wanted <= 25))
    {
        if row.kind == Kind::Title {
            list.fault.get_or_insert(input.error(row.place, ONLY_CELLS));
            // It still takes a tile's place.
            list.tiles.push((0, row.place));
        }
        list.fault = list.fault.or(row.fault);
        list.tiles.extend(row.tiles);
        input.line()?;
    }
    list.fault.take().map_or(Ok(list), Err)
}
