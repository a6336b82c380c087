//! Reading boards, and pairing each with the goal that its file gives it.

mod board;
mod burns;
mod notes;
mod size;
pub(crate) mod words;

use board::{Entry, Style, entry};
pub(crate) use burns::SIDES;
use notes::{Label, label, skip_notes};
use size::Size;
use statewalk::wording::counted;
use statewalk_kit::{Input, Options, ReadError};
use words::{count_tiles, words};

use crate::Board;
use crate::options::{GOAL, Target};

/// Reads the next board, or `None` at the end of the input. A labelled goal is a board like any
/// other, and the goal in Burns's format is passed over.
///
/// ```
/// use statewalk_kit::Input;
///
/// let mut input = Input::from_text("boards", "1 2 3\n4 _ 5\n\n3 1 2 0\n");
/// let board = tiles::read_board(&mut input)?.unwrap();
/// assert_eq!(board.tiles(), [1, 2, 3, 4, 0, 5]);
/// # Ok::<(), statewalk_kit::ReadError>(())
/// ```
///
/// # Errors
/// If the input fails, or what comes next is not a board.
pub fn read_board(input: &mut Input) -> Result<Option<Board>, ReadError> {
    let entry = skip_notes(input)?
        .then(|| entry(input, Style::default(), None))
        .transpose()?;
    Ok(entry.map(|entry| entry.board))
}

/// Calls `take` with each board and its goal.
pub(crate) fn cases(
    input: &mut Input,
    options: &Options,
    mut take: impl FnMut(Entry, Board) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let (target, is_given) = (options.get(&GOAL), options.is_given(&GOAL));
    if !skip_notes(input)? {
        return Err(input.file_error("there is no board here"));
    }
    let number = first_number(input)?;
    let (mut size, count) = match number {
        Some(number) => size_or_count(input, number)?,
        None => (None, None),
    };
    let style = Style {
        sides: options.get(&SIDES),
        is_headed: number.is_some(),
    };
    // If a goal comes first, each goal serves the boards below it, and otherwise the one above.
    let are_goals_first = next_label(input)? == Some(Label::Goal);
    let (mut goal_above, mut first_form, mut read) = (None, None::<Form>, 0);
    while skip_notes(input)? {
        let place = input.place();
        if count.is_some_and(|count| count.sides.0 == read) {
            let cause = format!(
                "{} announced, and more follows; mend the count",
                counted(read, "board")
            );
            return Err(input.error(place, cause));
        } else if next_label(input)? == Some(Label::Goal) {
            if !are_goals_first {
                return Err(input.error(place, NO_START));
            }
            goal_above = Some(entry(input, style, None)?.board);
            if next_label(input)? == Some(Label::Goal) || !skip_notes(input)? {
                return Err(input.error(place, "no board follows this goal"));
            }
        }
        let (place, is_labelled) = (input.place(), next_label(input)? == Some(Label::Start));
        let (start, mut goal) = (entry(input, style, size.take()), goal_above.clone().map(Ok));
        let is_goal_due = is_labelled || first_form.is_some_and(|it| it.has_goal);
        if !are_goals_first && (is_goal_due || !input.is_waiting()) {
            match next_label(input)? {
                Some(Label::Goal) => goal = Some(entry(input, style, None).map(|it| it.board)),
                None if is_labelled && start.is_ok() && skip_notes(input)? => {
                    return Err(input.error(input.place(), NO_LABEL));
                }
                _ => {}
            }
        }
        let case = start.and_then(|start| {
            let form = Form {
                is_numbered: start.is_on_one_line.then_some(!start.number.is_empty()),
                has_goal: goal.is_some(),
            };
            let first = first_form.get_or_insert(form);
            if let Some(cause) = form.doubt(first, is_labelled) {
                return Err(input.error(place, cause));
            }
            let entry = with_goal(start, goal.transpose()?, input)?;
            Ok((entry.goal_under(&target, is_given, input)?, entry))
        });
        read += 1;
        match case {
            Ok((goal, entry)) => take(entry, goal)?,
            // Its goal may follow without a label, and must not be counted as a case.
            Err(error) if error.cause() == NO_GOAL => return Err(error),
            Err(error) => input.skip_case(error)?,
        }
    }
    match count.filter(|count| count.sides.0 != read) {
        Some(Size { sides, place }) => {
            let cause = format!("{} announced, {read} found", counted(sides.0, "board"));
            Err(input.error(place, cause))
        }
        None => Ok(()),
    }
}

/// Takes the first line if it is one number, which counts the boards or is the side of the first.
fn first_number(input: &mut Input) -> Result<Option<Size>, ReadError> {
    let number = input
        .peek_line()?
        .and_then(|line| match words(line.text())[..] {
            // More digits are a packed board that has lost one.
            [word] if word.text.len() < 8 => Some((word.text.parse().ok()?, line.place())),
            _ => None,
        });
    if number.is_some() {
        input.line()?;
    }
    Ok(number.map(|(number, place)| Size {
        sides: (number, number),
        place,
    }))
}

/// `number` as the size of the board that is next, as the count of the boards, or as neither.
fn size_or_count(
    input: &mut Input,
    number: Size,
) -> Result<(Option<Size>, Option<Size>), ReadError> {
    skip_notes(input)?;
    let tiles = input
        .peek_line()?
        .map(|line| count_tiles(&words(line.text())));
    Ok(match (number.sides.0, tiles.unwrap_or(0)) {
        // So many tiles are a board on one line, and no row.
        (1 | 9 | 10 | 16 | 17 | 25 | 26, _) => (None, Some(number)),
        (side, tiles) if tiles == side => (Some(number), None),
        // It could be either, and changes no board.
        (side, tiles) if tiles == side * side => (None, None),
        _ => (None, Some(number)),
    })
}

const NO_LABEL: &str = "this board could be the goal of the one above, or another start; put the \
    line \"goal\" or \"start\" above it";
const NO_GOAL: &str = "only one of this board and the first has a goal of its own; put the line \
    \"start\" above each board, or give each a goal";
const NO_START: &str = "this goal has no start of its own; put a line \"start\" above that board";

fn next_label(input: &mut Input) -> Result<Option<Label>, ReadError> {
    skip_notes(input)?;
    Ok(input
        .peek_line()?
        .and_then(|line| Some(label(line.text())?.0)))
}

fn with_goal(mut start: Entry, goal: Option<Board>, input: &Input) -> Result<Entry, ReadError> {
    let cause = match goal {
        Some(_) if start.goal.is_some() => "this board has two goals",
        Some(goal) if goal.shape != start.board.shape => "this board and its goal differ in size",
        _ => {
            start.goal = start.goal.or(goal);
            return Ok(start);
        }
    };
    Err(input.error(start.place, cause))
}

impl Entry {
    /// The goal to solve it for. The file's gives way to a `target` that the user gave.
    fn goal_under(
        &self,
        target: &Target,
        is_given: bool,
        input: &Input,
    ) -> Result<Board, ReadError> {
        let goal = self.goal.clone().filter(|_| !is_given);
        let goal = goal.or_else(|| target.board(self.board.shape));
        let goal = goal
            .ok_or_else(|| input.error(self.place, "this board and --set goal differ in size"))?;
        if self.goal.as_ref().is_some_and(|own| *own != goal) {
            input.warn(
                self.place,
                "--set goal takes the place of this board's own goal",
            );
        }
        Ok(goal)
    }
}

/// What stands with a board. Where that changes, a line or a number may have been lost.
#[derive(Clone, Copy)]
struct Form {
    /// `None` unless it is on one line.
    is_numbered: Option<bool>,
    has_goal: bool,
}

impl Form {
    fn doubt(self, first: &mut Self, is_labelled: bool) -> Option<&'static str> {
        first.is_numbered = first.is_numbered.or(self.is_numbered);
        if self.has_goal != first.has_goal && !is_labelled {
            return Some(NO_GOAL);
        }
        let cause = "only some boards have a number before their tiles, so a tile may be lost or \
                     extra; number them all, or none";
        (self.is_numbered.is_some() && self.is_numbered != first.is_numbered).then_some(cause)
    }
}
