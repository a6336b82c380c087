//! Corrals: parts of the floor that boxes fence off from the player.
//!
//! Suppose that a corral still needs work, and that every first push of its boxes that could ever
//! be made leads into it and can be made now. A solution must make one of those pushes, and loses
//! nothing by making it first. So no other box need be tried, as long as walking is free.

use smallvec::{SmallVec, smallvec};

use crate::cells::{Cell, FloorSet};
use crate::level::Level;

impl Level {
    /// The cells and boxes of such a corral, if there is one: the one that leaves the fewest pushes.
    pub(crate) fn urgent_corral(
        &self,
        boxes: &FloorSet,
        is_reached: impl Fn(Cell) -> bool,
    ) -> Option<FloorSet> {
        let mut tried = boxes.clone();
        let seeds = (0..self.floor.len()).filter(|&cell| !is_reached(cell));
        let corrals = seeds.filter_map(|seed| {
            (!tried.contains(seed))
                .then(|| self.corral_around(seed, boxes, &is_reached, &mut tried))?
        });
        let (corral, _) = corrals.min_by_key(|&(_, pushes)| pushes)?;
        Some(corral)
    }

    /// Grows a corral from the empty cell `seed` until it is of that kind, and counts its pushes.
    /// The empty cells that join `seed` go into `tried`, as each would give the same.
    fn corral_around(
        &self,
        seed: Cell,
        boxes: &FloorSet,
        is_reached: impl Fn(Cell) -> bool,
        tried: &mut FloorSet,
    ) -> Option<(FloorSet, usize)> {
        let floor = &self.floor;
        let mut corral = Corral {
            members: FloorSet::new(floor.len(), [seed]),
            new_cells: smallvec![seed],
            new_boxes: SmallVec::new(),
        };
        let (mut pushes, mut needs_work, mut is_first_room) = (0, false, true);
        loop {
            while let Some(cell) = corral.new_cells.pop() {
                if is_first_room {
                    tried.toggle(cell);
                }
                needs_work |= self.goals.contains(cell);
                floor
                    .around(cell)
                    .for_each(|(_, beside)| corral.add(beside, boxes));
            }
            let Some(cell) = corral.new_boxes.pop() else {
                return needs_work.then_some((corral.members, pushes));
            };
            is_first_room = false;
            needs_work |= !self.goals.contains(cell);
            for (way, to) in floor.around(cell).filter(|&(_, to)| !self.is_dead(to)) {
                let is_fenced = boxes.contains(to) && corral.members.contains(to);
                match floor.step(cell, way.opposite()).filter(|_| !is_fenced) {
                    None => {}
                    // Once that cell is in the corral, this cannot be the first push.
                    Some(behind) if !is_reached(behind) => corral.add(behind, boxes),
                    Some(_) if is_reached(to) => return None,
                    Some(_) => {
                        pushes += usize::from(!boxes.contains(to));
                        corral.add(to, boxes);
                    }
                }
            }
        }
    }
}

struct Corral {
    members: FloorSet,
    /// The members whose surroundings have yet to be looked at.
    new_cells: SmallVec<[Cell; 32]>,
    new_boxes: SmallVec<[Cell; 16]>,
}

impl Corral {
    #[inline]
    fn add(&mut self, cell: Cell, boxes: &FloorSet) {
        if !self.members.contains(cell) {
            self.members.toggle(cell);
            if boxes.contains(cell) {
                self.new_boxes.push(cell);
            } else {
                self.new_cells.push(cell);
            }
        }
    }
}
