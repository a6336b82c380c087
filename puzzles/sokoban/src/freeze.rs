//! Freeze deadlocks: boxes that hold one another in place for good, one of them off a goal.

use smallvec::{SmallVec, smallvec};
use statewalk_kit::Direction;

use crate::cells::{Cell, FloorSet};
use crate::level::Level;

impl Level {
    /// Whether the box in `cell`, with those that it touches, is in a freeze deadlock.
    pub(crate) fn is_frozen(&self, boxes: &FloorSet, cell: Cell) -> bool {
        if self.can_move(cell, |other| boxes.contains(other)) {
            return false;
        }
        let mut held: SmallVec<[Cell; 16]> = smallvec![cell];
        let mut holding = FloorSet::new(self.floor.len(), [cell]);
        let mut next = 0;
        while let Some(&from) = held.get(next) {
            for (_, beside) in self.floor.around(from) {
                if boxes.contains(beside) && !holding.contains(beside) {
                    held.push(beside);
                    holding.toggle(beside);
                }
            }
            next += 1;
        }
        self.release(&mut held, &mut holding);
        holding.contains(cell) && held.iter().any(|&it| !self.goals.contains(it))
    }

    /// The boxes that can never move again.
    pub(crate) fn frozen_boxes(&self, boxes: &FloorSet) -> FloorSet {
        let mut holding = boxes.clone();
        self.release(&mut boxes.iter().collect(), &mut holding);
        holding
    }

    /// Takes away each box that could move, and then each that this sets free. The list and the set
    /// have the same boxes.
    fn release(&self, held: &mut SmallVec<[Cell; 16]>, holding: &mut FloorSet) {
        let mut before = usize::MAX;
        while held.len() < before {
            before = held.len();
            held.retain(|&mut it| {
                let is_free = self.can_move(it, |other| holding.contains(other));
                if is_free {
                    holding.toggle(it);
                }
                !is_free
            });
        }
    }

    /// Whether a box has room on both sides along some axis, and one of them is not a dead square.
    #[inline]
    pub(crate) fn can_move(&self, cell: Cell, is_held: impl Fn(Cell) -> bool) -> bool {
        [Direction::Up, Direction::Right].into_iter().any(|way| {
            let ends = self
                .floor
                .step(cell, way)
                .zip(self.floor.step(cell, way.opposite()));
            ends.is_some_and(|(one, other)| {
                let is_useless = self.is_dead(one) && self.is_dead(other);
                !(is_held(one) || is_held(other) || is_useless)
            })
        })
    }
}
