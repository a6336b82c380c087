//! A state, and the push that leads from one to the next.

use std::fmt;

use statewalk_kit::{Direction, Position};

use crate::cells::{Cell, FloorSet};

/// Where the boxes and the player are. [`boxes`](crate::Sokoban::boxes) and
/// [`player`](crate::Sokoban::player) tell their places.
///
/// Its `Debug` form numbers the floor's cells in reading order, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) boxes: FloorSet,
    /// When walking is free, all cells that the player can reach are alike, and this is the lowest.
    pub(crate) player: Cell,
    /// The fewest pushes that can be left, or `DEADLOCK`. It follows from the other fields.
    pub(crate) bound: u32,
}

pub(crate) const DEADLOCK: u32 = u32::MAX;

/// A push of one box by one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Push {
    /// Where the box stood, and the player ends up.
    pub from: Position,
    /// The way that the box goes.
    pub direction: Direction,
}

impl fmt::Debug for Push {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "push {} {}", self.from, self.direction)
    }
}
