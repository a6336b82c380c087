//! Moving whatever the rules have given a direction.

use super::board::Board;
use crate::limits::{Effort, Halt};
use crate::planes::{CHUNK, Chunk, WORD, has_bit, ones_from, zip_words};
use crate::program::{Layer, Program, slot_mask};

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
            if self.movers.is_empty() {
                continue;
            }
            let words = (0..program.slots.shape.words).step_by(CHUNK);
            let occupied = words.map(|index| {
                let chunks = layer
                    .objects
                    .iter()
                    .map(|it| board.planes.chunk(it.0 / WORD + index));
                chunks.fold([0; CHUNK], |all, chunk| zip_words(all, chunk, |a, b| a | b))
            });
            self.occupied.clear();
            self.occupied.extend(occupied);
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
                    } else {
                        mover.step(layer, board, occupied);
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

impl Mover {
    /// The cell may have lost its object, but kept its movement.
    #[inline]
    fn step(self, layer: &Layer, board: &mut Board, occupied: &mut [u64]) {
        let planes = &mut board.planes;
        if let Some((object, slot)) = layer.objects.iter().find(|it| planes.get(it.0 + self.cell)) {
            board.written |= slot;
            for cell in [self.cell, self.target] {
                planes.flip(object + cell);
                occupied[cell / WORD] ^= 1 << (cell % WORD);
            }
        }
        planes.flip(self.lane + self.cell);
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
