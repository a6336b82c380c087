//! What is known of a level before any search.

use crate::cells::{Cell, FloorSet};
use crate::distances::Distances;
use crate::floor::Floor;

/// The part of a level that the player can reach.
#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) floor: Floor,
    pub(crate) goals: FloorSet,
    /// Where the boxes and the player start.
    pub(crate) boxes: FloorSet,
    pub(crate) entrance: Cell,
    /// `None` until the level is prepared. Without them no deadlock is seen.
    pub(crate) distances: Option<Distances>,
}

impl Level {
    /// The bound without distances: each box that is off a goal needs a push.
    pub(crate) fn misplaced(&self, boxes: &FloorSet) -> u32 {
        (boxes.len() - boxes.shared(&self.goals)).into()
    }

    /// Whether a box in `cell` is known to reach no goal.
    #[inline]
    pub(crate) fn is_dead(&self, cell: Cell) -> bool {
        self.distances.as_ref().is_some_and(|it| it.is_dead(cell))
    }
}
