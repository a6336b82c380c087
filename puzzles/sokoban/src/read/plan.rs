//! Testing that some rows make a level.

use std::ops::Range;

use statewalk_kit::{Direction, Drawing, Grid, Input, Place, Position};

use super::Result;
use super::line::Written;
use super::rows::{Row, rows};
use super::square::{Square, legend};

pub(crate) const MOST_BOXES: usize = 1000;

pub(super) const NOT_ENCLOSED: &str = "this level is not enclosed: the player can walk out here";

/// A level that is enclosed, with one player and as many boxes as goals.
pub(crate) struct Plan {
    pub(crate) squares: Grid<Square>,
    /// Where the player could go if there were no boxes.
    pub(crate) inside: Grid<bool>,
    pub(crate) player: Position,
    /// From the first of its rows to the end of the last.
    span: Range<Place>,
}

impl Plan {
    /// The level that `lines` draw. There is at least one.
    pub(super) fn read(input: &Input, lines: &[Written]) -> Result<Self> {
        let (rows, last) = (rows(input, lines)?, &lines[lines.len() - 1]);
        let span = lines[0].place..last.place.after(&last.text);
        let written = |at: Position| rows[at.row as usize].get(at.column as usize);
        let place = |at| written(at).map_or(span.start, |&(_, place)| place);
        let width = rows.iter().map(Vec::len).fold(1, usize::max);
        let square = |row: &Row, at: usize| row.get(at).map_or(Square::Floor, |it| it.0);
        let padded = rows.iter().map(|row| (0..width).map(|at| square(row, at)));
        let squares = Grid::from_rows(padded);
        let all = |has: fn(Square) -> bool| -> Vec<_> {
            squares.positions().filter(|&at| has(squares[at])).collect()
        };
        let player = match all(Square::has_player)[..] {
            [player] => player,
            [] => return Err(input.error(span.start, "this level has no player (@ or +)")),
            [_, second, ..] => {
                return Err(input.error(place(second), "this level has a second player"));
            }
        };
        let inside = inside(&squares, player, |at| written(at).is_some());
        let inside = inside.map_err(|leak| input.error(place(leak), NOT_ENCLOSED))?;
        let cause = match (all(Square::has_box).len(), all(Square::is_goal).len()) {
            (0, 0) => "this level has no boxes ($) and no goals (.)".to_owned(),
            (boxes, goals) if boxes != goals => {
                format!("the boxes and goals of this level differ in number: {boxes} and {goals}")
            }
            (boxes, _) if boxes > MOST_BOXES => {
                format!("this level has {boxes} boxes, and the limit is {MOST_BOXES}")
            }
            _ => {
                return Ok(Self {
                    squares,
                    inside,
                    player,
                    span,
                });
            }
        };
        Err(input.error(span.start, cause))
    }

    /// As people write it, with spaces for floor. A row of nothing else has `-`, or it would be blank.
    pub(super) fn drawing(&self) -> Drawing {
        let rows = self.squares.cells().chunks(self.squares.columns() as usize);
        let cells = Grid::from_rows(rows.map(|row| {
            let is_bare = row.iter().all(|&it| it == Square::Floor);
            (row.iter()).map(move |square| if is_bare { '-' } else { square.symbol() })
        }));
        Drawing::new(cells, &legend().floor(' '), self.span.clone())
    }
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
    let is_exit = |&at: &Position| is_rim(at) && is_open(&squares[at]);
    let exits = || squares.positions().filter(is_exit);
    let steps = squares.distances([player], is_open);
    if let Some((_, leak)) = exits().filter_map(|at| Some((steps[at]?, at))).min() {
        return Err(leak);
    }

    let outside = squares.distances(exits(), is_open);
    let is_outer = |&at: &Position| is_rim(at) || beside(at).any(|it| outside[it].is_some());
    let outer_boxes = || squares.find_all(&Square::BoxOnGoal).filter(is_outer);
    let mut is_floor = squares.map(|&square| square != Square::Wall);
    outer_boxes().for_each(|at| is_floor[at] = false);
    let inside = is_floor.distances([player], |&it| it).map(Option::is_some);
    let is_loose = |&at: &Position| {
        let is_reached = |way| inside.step(at, way).is_some_and(|it| inside[it]);
        let is_free =
            |way| (inside.step(at, way)).is_some_and(|it| is_floor[it] && outside[it].is_none());
        (Direction::FOUR.into_iter()).any(|way| is_reached(way) && is_free(way.opposite()))
    };
    let loose = outer_boxes().find(is_loose);
    loose.map_or(Ok(inside), Err)
}
