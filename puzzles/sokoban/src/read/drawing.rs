//! Testing that some rows make a level.

use std::ops::Range;

use statewalk_kit::{Direction, Grid, Input, Place, Position, ReadError};

use super::kind::Written;
use super::rows::rows;
use super::square::Square;

pub(crate) const MOST_BOXES: usize = 1000;

/// A level that is enclosed, with one player and as many boxes as goals.
pub(crate) struct Drawing {
    pub(crate) squares: Grid<Square>,
    /// Where the player could go if there were no boxes.
    pub(crate) inside: Grid<bool>,
    pub(crate) player: Position,
    /// From the first of its rows to the end of the last.
    pub(super) span: Range<Place>,
}

/// Why some lines are not a level.
pub(super) struct Fault {
    pub(super) error: ReadError,
    /// Where the player can walk out, if that is why.
    pub(super) leak: Option<Place>,
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self { error, leak: None }
    }
}

pub(super) fn read(input: &Input, lines: &[Written]) -> Result<Drawing, Fault> {
    let start = lines.first().map_or(input.place(), |line| line.place);
    let rows = rows(input, lines)?;
    let written = |at: Position| rows[at.row as usize].get(at.column as usize);
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let size = u32::try_from(rows.len())
        .ok()
        .zip(u32::try_from(width).ok());
    let square = |at| written(at).map_or(Square::Floor, |&(square, _)| square);
    let squares = size.and_then(|(rows, columns)| Grid::from_fn(rows, columns, square));
    let squares = squares.ok_or_else(|| input.error(start, "this level is empty"))?;
    let place = |at| written(at).map_or(start, |&(_, place)| place);

    let mut players = squares.positions().filter(|&at| squares[at].has_player());
    let player = players
        .next()
        .ok_or_else(|| input.error(start, "this level has no player (@ or +)"))?;
    if let Some(second) = players.next() {
        return Err(input
            .error(place(second), "this level has a second player")
            .into());
    }
    drop(players);

    let inside = inside(&squares, player, |at| written(at).is_some()).map_err(|leak| {
        let cause = "this level is not enclosed: the player can walk out here";
        Fault {
            error: input.error(place(leak), cause),
            leak: Some(place(leak)),
        }
    })?;

    let count = |has: fn(Square) -> bool| squares.cells().iter().filter(|&&it| has(it)).count();
    let cause = match (count(Square::has_box), count(Square::is_goal)) {
        (0, 0) => "this level has no boxes ($) and no goals (.)".to_owned(),
        (boxes, goals) if boxes != goals => {
            format!("the boxes and goals of this level differ in number: {boxes} and {goals}")
        }
        (boxes, _) if boxes > MOST_BOXES => {
            format!("this level has {boxes} boxes, and the limit is {MOST_BOXES}")
        }
        _ => {
            let end = lines.last().map_or(start, |it| it.place.after(&it.text));
            return Ok(Drawing {
                squares,
                inside,
                player,
                span: start..end,
            });
        }
    };
    Err(input.error(start, cause).into())
}

/// Where the player could go, or the nearest way out. A box on a goal serves as outer wall, unless
/// the player could push it along the wall.
fn inside(
    squares: &Grid<Square>,
    player: Position,
    is_written: impl Fn(Position) -> bool,
) -> Result<Grid<bool>, Position> {
    let beside = |at| squares.neighbors(at).map(|(_, it)| it);
    let is_rim = |at| beside(at).filter(|&it| is_written(it)).count() < 4;
    let is_open = |&square: &Square| !matches!(square, Square::Wall | Square::BoxOnGoal);
    let exits = || {
        squares
            .positions()
            .filter(|&at| is_rim(at) && is_open(&squares[at]))
    };
    let steps = squares.distances([player], is_open);
    if let Some((_, leak)) = exits().filter_map(|at| Some((steps[at]?, at))).min() {
        return Err(leak);
    }

    let outside = squares.distances(exits(), is_open);
    let is_outer = |at| is_rim(at) || beside(at).any(|it| outside[it].is_some());
    let outer_boxes = squares
        .positions()
        .filter(|&at| squares[at] == Square::BoxOnGoal);
    let outer_boxes: Vec<_> = outer_boxes.filter(|&at| is_outer(at)).collect();
    let mut walled = squares.clone();
    for &at in &outer_boxes {
        walled[at] = Square::Wall;
    }
    let inside = walled.distances([player], |&square| square != Square::Wall);
    let inside = inside.map(Option::is_some);
    let is_loose = |&at: &Position| {
        let is_reached = |way| inside.step(at, way).is_some_and(|it| inside[it]);
        let is_within = |it| walled[it] != Square::Wall && outside[it].is_none();
        let is_free = |way| inside.step(at, way).is_some_and(is_within);
        let mut ways = Direction::FOUR.into_iter();
        ways.any(|way| is_reached(way) && is_free(way.opposite()))
    };
    outer_boxes
        .into_iter()
        .find(is_loose)
        .map_or(Ok(inside), Err)
}
