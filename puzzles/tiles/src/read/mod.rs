//! Reading boards, and pairing each with the goal that its file gives it.

mod board;
mod burns;
mod labels;
mod lines;
pub(crate) mod words;

use board::{Style, entry};
pub(crate) use burns::SIDES;
use labels::Label;
use lines::{Entry, Kind, Result, Row, skip_notes};
use statewalk::wording::counted;
use statewalk_kit::{Input, Options, Place};

use crate::Board;
use crate::options::GOAL;

const NO_LABEL: &str = "this board could be the goal of the one above, or another start; put the \
    line \"goal\" or \"start\" above it";
const NO_GOAL: &str = "only one of this board and the first has a goal of its own; put the line \
    \"start\" above each board, or give each a goal";
const NO_START: &str = "this goal has no start of its own; put a line \"start\" above that board";
const NO_NUMBER: &str = "only some boards have a number before their tiles, so a tile may be lost \
    or extra; number them all, or none";

/// Calls `take` with each board and its goal.
pub(crate) fn cases(
    input: &mut Input,
    options: &Options,
    mut take: impl FnMut(Entry, Board) -> Result<()>,
) -> Result<()> {
    let first = skip_notes(input)?.ok_or_else(|| input.file_error("there is no board here"))?;
    let first_place = first.place;
    let (mut size, count) = size_and_count(input, first)?;
    let style = Style {
        is_width_first: options.get(&SIDES),
        is_headed: input.place() != first_place,
    };
    let announced = format!("{} announced", counted(count.unwrap_or(0), "board"));
    // If a goal comes first, each goal serves the boards below it, and otherwise the one above.
    let are_goals_first = is_next(input, Label::Goal)?;
    // Where what stands with a board changes, a line or a number may have been lost.
    let (mut goal_above, mut have_goals, mut have_numbers, mut read) = (None, None, None, 0);
    while let Some(Row { place, kind, .. }) = skip_notes(input)? {
        if count == Some(read) {
            return Err(input.error(place, announced + ", and more follows; mend the count"));
        } else if kind == Kind::Labelled(Label::Goal) {
            if !are_goals_first {
                return Err(input.error(place, NO_START));
            }
            goal_above = Some(entry(input, style, None)??.board);
            if skip_notes(input)?.is_none_or(|next| next.kind == kind) {
                return Err(input.error(place, "no board follows this goal"));
            }
            continue;
        }
        let is_labelled = kind == Kind::Labelled(Label::Start);
        let start = entry(input, style, size.take())?;
        let mut goal = goal_above.clone().map(Ok);
        if !are_goals_first && (is_labelled || have_goals == Some(true) || !input.is_waiting()) {
            if is_next(input, Label::Goal)? {
                goal = Some(entry(input, style, None)?.map(|it| it.board));
            } else if is_labelled && skip_notes(input)?.is_some_and(|it| it.kind == Kind::Tiles) {
                return Err(input.error(input.place(), NO_LABEL));
            }
        }
        if *have_goals.get_or_insert(goal.is_some()) != goal.is_some() && !is_labelled {
            return Err(input.error(place, NO_GOAL));
        }
        let case = start.and_then(|start| {
            let has_number = start.number.as_ref().map(|it| !it.is_empty());
            have_numbers = have_numbers.or(has_number);
            if has_number.is_some() && has_number != have_numbers {
                return Err(input.error(place, NO_NUMBER));
            }
            let goal = goal_of(&start, goal.transpose()?, options, input, place)?;
            take(start, goal)
        });
        read += 1;
        case.or_else(|error| input.skip_case(error))?;
    }
    match count.filter(|&count| count != read) {
        Some(_) => Err(input.error(first_place, format!("{announced}, {read} found"))),
        None => Ok(()),
    }
}

/// Takes the `first` line if it is one number: the side of the board under it, or a count.
fn size_and_count(input: &mut Input, first: Row) -> Result<(Option<Row>, Option<usize>)> {
    // More digits are a packed board that has lost one.
    let line = input.peek_line()?.map(|line| words::words(line.text()));
    let number = line.filter(|it| it.len() == 1 && it[0].text.len() < 8);
    let Some(number) = number.and_then(|it| it[0].text.parse().ok()) else {
        return Ok((None, None));
    };
    input.line()?;
    let below = skip_notes(input)?.map_or(0, |row| row.tiles.len());
    Ok(match number {
        // So many tiles are a board on one line, and no row.
        1 | 9 | 16 | 25 => (None, Some(number)),
        _ if below == number => (Some(first), None),
        // It could be either, and changes no board.
        _ if below == number * number => (None, None),
        _ => (None, Some(number)),
    })
}

fn is_next(input: &mut Input, label: Label) -> Result<bool> {
    Ok(skip_notes(input)?.is_some_and(|row| row.kind == Kind::Labelled(label)))
}

/// The goal to solve `start` for. One that the file gives yields to one that the user gives.
fn goal_of(
    start: &Entry,
    labelled: Option<Board>,
    options: &Options,
    input: &Input,
    place: Place,
) -> Result<Board> {
    let (shape, refuse) = (start.board.shape, |cause| Err(input.error(place, cause)));
    let own = match (&start.goal, labelled) {
        (Some(_), Some(_)) => return refuse("this board has two goals"),
        (_, Some(goal)) if goal.shape != shape => {
            return refuse("this board and its goal differ in size");
        }
        (listed, labelled) => labelled.or(listed.clone()),
    };
    match (own, options.get(&GOAL).board(shape)) {
        (Some(own), _) if !options.is_given(&GOAL) => Ok(own),
        (_, None) => refuse("this board and --set goal differ in size"),
        (own, Some(goal)) => {
            if own.is_some_and(|own| own != goal) {
                input.warn(place, "--set goal takes the place of this board's own goal");
            }
            Ok(goal)
        }
    }
}
