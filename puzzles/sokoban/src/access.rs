//! Where the player can go without pushing.

use statewalk_kit::Direction;

use crate::cells::{Cell, FloorSet};
use crate::floor::Floor;

/// The mark of a cell that was not reached.
const FAR: u16 = u16::MAX;

/// A breadth-first walk over the floor.
pub(crate) struct Access<'a> {
    floor: &'a Floor,
    /// For each cell and then the wall: 0 if it is blocked, else `FAR` or one more than its distance.
    marks: Vec<u16>,
    queue: Vec<Cell>,
    lowest: Cell,
}

impl<'a> Access<'a> {
    pub(crate) fn new(floor: &'a Floor) -> Self {
        let length = usize::from(floor.len()) + 1;
        Self {
            floor,
            marks: vec![FAR; length],
            queue: vec![FAR; length],
            lowest: 0,
        }
    }

    /// The distance from `start` to each cell, going round `boxes`.
    pub(crate) fn from_cell(floor: &'a Floor, start: Cell, boxes: &FloorSet) -> Self {
        let mut access = Self::new(floor);
        for cell in boxes.iter().chain([floor.len()]) {
            access.marks[usize::from(cell)] = 0;
        }
        access.lowest = access.spread(start);
        access
    }

    /// The lowest cell that was reached.
    pub(crate) fn lowest(&self) -> Cell {
        self.lowest
    }

    /// The lowest cell that the player reaches once the box in `from` stands in `to`, given the
    /// walk from `before` that push. The distances that this leaves mean nothing.
    pub(crate) fn lowest_after_push(&mut self, before: &Self, from: Cell, to: Cell) -> Cell {
        let is_open = |cell| cell == from || before.marks[usize::from(cell)] != 0;
        // Most pushes cut nothing off, and then only the cells that they open up need a walk.
        let keeps_region = before.distance(to).is_none()
            || (to != before.lowest && !self.floor.may_split(to, is_open));
        for (mark, &old) in self.marks.iter_mut().zip(&before.marks) {
            *mark = if keeps_region || old == 0 { old } else { FAR };
        }
        self.marks[usize::from(to)] = 0;
        let lowest = self.spread(from);
        if keeps_region {
            lowest.min(before.lowest)
        } else {
            lowest
        }
    }

    /// Walks on to the cells marked `FAR`, and gives the lowest.
    ///
    /// Whether a cell is new cannot be predicted, so this loop has no branch on it.
    fn spread(&mut self, start: Cell) -> Cell {
        let (marks, queue) = (self.marks.as_mut_slice(), self.queue.as_mut_slice());
        (marks[usize::from(start)], queue[0]) = (1, start);
        let (mut done, mut queued, mut lowest) = (0, 1, start);
        while done < queued {
            let cell = queue[done];
            let further = marks[usize::from(cell)] + 1;
            for next in self.floor.neighbors[usize::from(cell)] {
                let mark = &mut marks[usize::from(next)];
                queue[queued] = next;
                queued += usize::from(*mark == FAR);
                *mark = further.min(*mark);
            }
            (done, lowest) = (done + 1, lowest.min(cell));
        }
        lowest
    }

    /// The steps from the start to `cell`, if it was reached.
    #[inline]
    pub(crate) fn distance(&self, cell: Cell) -> Option<u16> {
        let mark = self.marks[usize::from(cell)];
        mark.checked_sub(1).filter(|_| mark != FAR)
    }

    /// Whether `cell` is free, and was not reached.
    #[inline]
    pub(crate) fn is_shut_out(&self, cell: Cell) -> bool {
        self.marks[usize::from(cell)] == FAR
    }

    /// The steps of a shortest way from the start to `end`, which was reached.
    pub(crate) fn steps_to(&self, mut end: Cell) -> Vec<Direction> {
        let mut steps = Vec::new();
        while let Some(nearer) = self.distance(end).and_then(|it| it.checked_sub(1))
            && let Some((back, cell)) = self
                .floor
                .around(end)
                .find(|&(_, it)| self.distance(it) == Some(nearer))
        {
            steps.push(back.opposite());
            end = cell;
        }
        steps.reverse();
        steps
    }
}
