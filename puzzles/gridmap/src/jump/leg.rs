//! The one shortest way across open ground that jump point search considers.

use statewalk::{Cost, Fixed, Route};
use statewalk_kit::Direction;

use crate::Query;
use crate::compass::{Cell, Heading};

/// The way between two cells that takes all its diagonal steps first, then its straight ones.
pub(super) struct Leg {
    pub(super) diagonal: Heading,
    pub(super) diagonal_steps: u32,
    pub(super) straight: Heading,
    pub(super) straight_steps: u32,
}

impl Leg {
    #[inline]
    pub(super) fn between(from: Cell, to: Cell) -> Self {
        let (across, down) = from.offsets(to);
        let (is_right, is_down) = (to.x() > from.x(), to.y() > from.y());
        let horizontal = if is_right {
            Heading::RIGHT
        } else {
            Heading::LEFT
        };
        let vertical = if is_down { Heading::DOWN } else { Heading::UP };
        Self {
            diagonal: horizontal.turn(if is_right == is_down { 1 } else { -1 }),
            diagonal_steps: across.min(down),
            straight: if across > down { horizontal } else { vertical },
            straight_steps: across.abs_diff(down),
        }
    }

    /// Each part's heading and number of steps, in order.
    #[inline]
    pub(super) fn parts(&self) -> [(Heading, u32); 2] {
        [
            (self.diagonal, self.diagonal_steps),
            (self.straight, self.straight_steps),
        ]
    }
}

/// Every step of the way to `end`, whose `bends` are given from the last back to the start.
pub(super) fn route_through(end: Cell, bends: impl Iterator<Item = Cell> + Clone) -> Route<Query> {
    let (mut steps, mut cost, mut to) = (0, Fixed::ZERO, end);
    for from in bends.clone() {
        steps += from.position().chebyshev(to.position()) as usize;
        (cost, to) = (cost.saturating_add(from.octile(to)), from);
    }
    let (mut cells, mut directions) = (vec![end; steps + 1], vec![Direction::Up; steps]);
    to = end;
    for from in bends {
        for (heading, count) in Leg::between(from, to).parts().into_iter().rev() {
            let part = steps - count as usize..steps;
            (to, steps) = (to.advance(heading.turn(4), count), part.start);
            directions[part.clone()].fill(heading.direction());
            for (cell, taken) in cells[part].iter_mut().zip(0..) {
                *cell = to.advance(heading, taken);
            }
        }
    }
    Route::new(cells, directions, cost)
}
