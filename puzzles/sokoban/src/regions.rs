//! The parts into which the boxes cut the floor.

use crate::cells::{Cell, FloorSet};
use crate::floor::Floor;

const BLOCKED: Cell = Cell::MAX;
const UNSEEN: Cell = Cell::MAX - 1;

/// Each region goes by its lowest cell, as the player in a state does.
pub(crate) struct Regions {
    /// For each cell and then the wall, its region.
    labels: Vec<Cell>,
    pub(crate) count: u16,
}

impl Regions {
    pub(crate) fn new(floor: &Floor, boxes: &FloorSet) -> Self {
        let mut labels = vec![UNSEEN; usize::from(floor.len()) + 1];
        for cell in boxes.iter().chain([floor.len()]) {
            labels[usize::from(cell)] = BLOCKED;
        }
        let (mut queue, mut count) = (labels.clone(), 0);
        for lowest in 0..floor.len() {
            if labels[usize::from(lowest)] != UNSEEN {
                continue;
            }
            (labels[usize::from(lowest)], queue[0], count) = (lowest, lowest, count + 1);
            let (mut done, mut queued) = (0, 1);
            while done < queued {
                for next in floor.neighbors[usize::from(queue[done])] {
                    let label = &mut labels[usize::from(next)];
                    queue[queued] = next;
                    queued += usize::from(*label == UNSEEN);
                    *label = if *label == UNSEEN { lowest } else { *label };
                }
                done += 1;
            }
        }
        Self { labels, count }
    }

    /// The region of `cell`, unless it is a box or the wall.
    #[inline]
    pub(crate) fn of(&self, cell: Cell) -> Option<Cell> {
        Some(self.labels[usize::from(cell)]).filter(|&label| label != BLOCKED)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        (self.labels.iter().zip(0..)).filter_map(|(&label, cell)| (label == cell).then_some(cell))
    }

    pub(crate) fn size(&self, region: Cell) -> u16 {
        self.labels.iter().map(|&it| u16::from(it == region)).sum()
    }

    /// For each cell and then the wall, whether it is blocked.
    pub(crate) fn blocked(&self) -> impl Iterator<Item = bool> {
        self.labels.iter().map(|&label| label == BLOCKED)
    }
}
