//! The squares that a route passes, and how it comes from each to the next.

use statewalk_kit::prelude::Heading;
use statewalk_kit::{Position, Role};

use super::{Layout, Point};

#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) square: Position,
    /// From the square before.
    pub(crate) link: Link,
    /// How many steps end here or before, or `None` if one only slides over this square.
    pub(crate) stop: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Link {
    /// Straight over the picture.
    Line,
    /// This way, out by one edge and in by the opposite one.
    Wrap(Point),
    /// To a later floor, or to an earlier one.
    Stairs(bool),
}

impl Layout<'_> {
    /// The way through `cells`. No square follows itself.
    pub(crate) fn trail(&self, cells: &[Position]) -> Vec<Visit> {
        let (board, mut trail) = (self.stage.cells(), Vec::new());
        let (steps, mut last) = (cells.iter().enumerate(), None);
        for (step, &to) in steps.filter(|(_, it)| board.grid().contains(**it)) {
            let mut from = last.replace(to).unwrap_or(to);
            let (way, passed) = self.slide(from, to).unzip();
            for cell in passed.into_iter().flatten().chain([to]) {
                let floors = [from, cell].map(|it| board.floor_of(it));
                let link = match way {
                    _ if floors[0] != floors[1] => Link::Stairs(floors[0] < floors[1]),
                    Some(way) if from.chebyshev(cell) > 1 => Link::Wrap(self.towards(way)),
                    _ => Link::Line,
                };
                let stop = (cell == to || self.scale > 1).then_some(step);
                if let Some(square) = self.square(cell) {
                    self.extend(&mut trail, Visit { square, link, stop });
                }
                from = cell;
            }
        }
        trail.dedup_by_key(|visit| visit.square);
        trail
    }

    fn extend(&self, trail: &mut Vec<Visit>, visit: Visit) {
        match &mut trail[..] {
            [.., last] if last.square == visit.square => last.stop = last.stop.or(visit.stop),
            // On a reduced map a route wavers between two squares, and a diagonal is a staircase.
            [.., before, last] if self.scale > 1 && before.square.chebyshev(visit.square) <= 1 => {
                *last = visit;
            }
            _ => trail.push(visit),
        }
    }

    /// The heading of the shortest straight way between two cells, and the cells that it passes.
    /// A move that would go through a wall is a jump, and has none.
    fn slide(&self, from: Position, to: Position) -> Option<(Heading, Vec<Position>)> {
        let board = self.stage.cells();
        let step = |cell, way: Heading| {
            // A square board has no diagonals of its own, but its puzzle may.
            if way.is_diagonal() && !board.shape().is_hexagonal() {
                board.grid().step(cell, way)
            } else {
                board.step(cell, way)
            }
        };
        let mut ends = Heading::EIGHT.map(|way| (way, Some(from).filter(|_| from != to)));
        // Wrapped hexagons can wind round many times.
        for _ in 0..board.floor_rows().max(board.grid().columns()) {
            for (way, end) in &mut ends {
                *end = end.and_then(|cell| step(cell, *way));
                if *end == Some(to) {
                    let cells = std::iter::successors(step(from, *way), |&it| step(it, *way));
                    return Some((*way, cells.take_while(|&it| it != to).collect()));
                }
                end.take_if(|cell| self.stage.role(*cell) == Role::Wall);
            }
            ends.iter().find(|(_, end)| end.is_some())?;
        }
        None
    }
}
