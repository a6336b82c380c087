//! Moving whatever the rules have given a direction.

use super::board::Board;
use crate::limits::{Effort, Halt};
use crate::planes::{CHUNK, Chunk, WORD, has_bit, ones_from, zip_words};
use crate::program::{Layer, Program, SlotMask, slot_mask};

#[derive(Clone, Copy)]
struct Mover {
    cell: usize,
    target: usize,
    /// The address of the plane of its movement.
    lane: usize,
}

/// Space to work in, kept so that a turn allocates nothing.
#[derive(Default)]
pub(super) struct Traffic {
    movers: Vec<Mover>,
    /// The cells in which the layer has an object that can change.
    occupied: Vec<Chunk>,
}

impl Traffic {
    /// Sweeps the cells in order until nothing more can step. Failed movements stay on the board.
    #[inline]
    pub(super) fn resolve(
        &mut self,
        board: &mut Board,
        program: &Program,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        for layer in &program.layers {
            if layer.lane_mask & board.used == 0 {
                continue;
            }
            self.find_movers(layer, board, program);
            if let [] | [_] = self.movers[..] {
                let is_free = |it: &&Mover| layer.object_at(board, it.target).is_none();
                if let Some(mover) = self.movers.first().filter(is_free) {
                    mover.step(layer, board);
                }
                continue;
            }
            self.occupied.clear();
            for index in (0..program.slots.shape.words).step_by(CHUNK) {
                let mut all = [0; CHUNK];
                for (address, _) in &layer.objects {
                    all = zip_words(all, board.planes.chunk(address / WORD + index), |a, b| {
                        a | b
                    });
                }
                self.occupied.push(all);
            }
            let occupied = self.occupied.as_flattened_mut();
            let mut movers = self.movers.as_mut_slice();
            while !movers.is_empty() {
                effort.add_steps(movers.len())?;
                let mut blocked = 0;
                for index in 0..movers.len() {
                    let mover = movers[index];
                    if has_bit(occupied, mover.target) {
                        movers[blocked] = mover;
                        blocked += 1;
                    } else if mover.step(layer, board) {
                        for cell in [mover.cell, mover.target] {
                            occupied[cell / WORD] ^= 1 << (cell % WORD);
                        }
                    }
                }
                if blocked == movers.len() {
                    break;
                }
                movers = &mut movers[..blocked];
            }
        }
        Ok(())
    }

    #[inline]
    fn find_movers(&mut self, layer: &Layer, board: &Board, program: &Program) {
        let (shape, mut lanes) = (program.slots.shape, 0);
        self.movers.clear();
        for lane in layer
            .lanes
            .iter()
            .filter(|lane| slot_mask([lane.slot]) & board.used != 0)
        {
            let before = self.movers.len();
            let words = board.planes.plane(shape, lane.slot).iter().zip(&lane.open);
            for (index, (moving, open)) in words.enumerate() {
                for cell in ones_from(index * WORD, moving & open) {
                    self.movers.push(Mover {
                        cell,
                        target: cell.wrapping_add_signed(lane.step),
                        lane: shape.address(lane.slot),
                    });
                }
            }
            lanes += usize::from(self.movers.len() > before);
        }
        // Those that all go one way cannot compete for a cell, and get on soonest if the foremost leads.
        match self.movers[..] {
            [_, _, ..] if lanes > 1 => self.movers.sort_unstable_by_key(|mover| mover.cell),
            [first, _, ..] if first.target > first.cell => self.movers.reverse(),
            _ => {}
        }
    }
}

impl Layer {
    /// The address and the slot of the object in `cell`, unless it has none or a constant one.
    #[inline(always)]
    fn object_at(&self, board: &Board, cell: usize) -> Option<(usize, SlotMask)> {
        self.objects
            .iter()
            .copied()
            .find(|it| board.planes.get(it.0 + cell))
    }
}

impl Mover {
    /// Returns whether an object moved. The cell may have lost its object, but kept its movement.
    #[inline(always)]
    fn step(self, layer: &Layer, board: &mut Board) -> bool {
        board.planes.flip(self.lane + self.cell);
        let Some((object, slot)) = layer.object_at(board, self.cell) else {
            return false;
        };
        board.written |= slot;
        board.planes.flip(object + self.cell);
        board.planes.flip(object + self.target);
        true
    }
}

/// A bit for each rigid group that has marked the lowest failed movement of some cell.
#[inline]
pub(super) fn failed_groups(board: &Board, program: &Program) -> u32 {
    let shape = program.slots.shape;
    let failure = |layer: &Layer, cell: usize| {
        let mut lanes = layer.lanes.iter();
        let has_failed = lanes.any(|lane| board.planes.get(shape.address(lane.slot) + cell));
        Some(board.marks[layer.number * shape.cells() + cell]).filter(|&it| has_failed && it > 0)
    };
    let cells = board.marked.iter().map(|index| index % shape.cells());
    let groups = cells.filter_map(|cell| program.layers.iter().find_map(|it| failure(it, cell)));
    groups.fold(0, |set, group| set | 1 << group)
}
