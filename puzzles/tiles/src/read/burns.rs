//! Ethan Burns's format: a width and a height, the cell of each tile, and then each tile's goal.

use statewalk_kit::{Input, Line, Place, ReadError, Setting};

use super::size::Size;
use super::words::{MOST_WORDS, words};
use crate::{Board, Shape};

const START: &str = "starting positions for each tile";
const GOAL: &str = "goal positions";

/// Programs differ on the order of the two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sides {
    #[default]
    Unknown,
    WidthFirst,
    HeightFirst,
}

pub(crate) const SIDES: Setting<Sides> = Setting::choice(
    "sides",
    "the order of an oblong board's sides in Burns's format",
    &[
        ("unknown", Sides::Unknown),
        ("width-first", Sides::WidthFirst),
        ("height-first", Sides::HeightFirst),
    ],
);

pub(super) fn begins(line: &str) -> bool {
    heading(line, START).is_some()
}

/// What follows `name`, if `line` begins with it.
fn heading<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (first, rest) = (line.trim_start_matches([' ', '\t', '"'])).split_at_checked(name.len())?;
    (first.eq_ignore_ascii_case(name)).then(|| rest.trim_start_matches(':'))
}

/// The start and the goal. It reads both lists to their ends, even where one is faulty.
pub(super) fn read(
    input: &mut Input,
    size: Option<Size>,
    order: Sides,
) -> Result<(Board, Board), ReadError> {
    let place = input.place();
    let (start, goal) = (list(input, START, size), list(input, GOAL, size));
    let size = size.ok_or_else(|| input.error(place, "the width and height must come first"))?;
    let (width, height) = match (size.sides, order) {
        ((height, width), Sides::HeightFirst) => (width, height),
        ((first, second), Sides::Unknown) if first != second => {
            let cause = "the size could be either way round; add --set sides=width-first, as Burns has it, or --set sides=height-first";
            return Err(input.error(size.place, cause));
        }
        (sides, _) => sides,
    };
    let shape = Shape::new(height, width).ok_or_else(|| size.refusal(input))?;
    let board = |(cells, place): (Vec<u8>, Place)| {
        // A list of cells is a board with tiles and cells exchanged.
        let cells = Board::new(shape, cells).ok_or_else(|| {
            let last = shape.cells() - 1;
            input.error(
                place,
                format_args!("this list must have 0 to {last}, once each"),
            )
        })?;
        let tiles = (0..shape.cells()).map(|cell| cells.cell_of(cell)).collect();
        Ok(Board { shape, tiles })
    };
    Ok((board(start?)?, board(goal?)?))
}

/// The numbers under the heading `name`, and its place. It passes them even if one is faulty.
fn list(input: &mut Input, name: &str, size: Option<Size>) -> Result<(Vec<u8>, Place), ReadError> {
    input.skip_blank_lines()?;
    let place = input.place();
    let is_headed = |line: Line<'_>| heading(line.text(), name).is_some();
    let mut fault = (!input.peek_line()?.is_some_and(is_headed))
        .then(|| input.error(place, format_args!("the line \"{name}:\" should be here")));
    let wanted = size.map_or(MOST_WORDS, |it| MOST_WORDS.min(it.sides.0 * it.sides.1));
    let mut cells = Vec::new();
    while cells.len() < wanted
        && let Some(line) = input.peek_line()?
    {
        let is_first = line.place() == place;
        let rest = heading(line.text(), name).filter(|_| is_first);
        let numbers = words(rest.unwrap_or(line.text())).into_iter();
        let numbers: Result<Vec<u8>, _> = numbers.map(|word| word.text.parse()).collect();
        // A list that is a line short ends at a heading, or at the next size.
        let is_size = matches!(numbers.as_deref(), Ok([_, _]))
            && (size.is_none() || cells.len() + 1 == wanted);
        let is_heading = [START, GOAL]
            .iter()
            .any(|it| heading(line.text(), it).is_some());
        if !is_first && (is_size || is_heading) {
            break;
        }
        if let Ok(numbers) = numbers {
            cells.extend(numbers);
        } else {
            fault
                .get_or_insert_with(|| line.error("this line must have only the numbers of cells"));
            // It still takes a tile's place.
            cells.extend((!is_first).then_some(0));
        }
        input.line()?;
    }
    fault.map_or(Ok((cells, place)), Err)
}
