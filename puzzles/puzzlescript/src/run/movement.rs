//! Moving whatever the rules have given a direction.

use std::mem::take;

use itertools::Itertools;

use super::machine::Machine;
use crate::limits::Halt;
use crate::planes::{Planes, WORD, ones_from};
use crate::program::{Layer, Program, SlotMask};

impl Machine {
    /// Sweeps the cells in order until nothing more can step. Failed movements stay on the board.
    pub(super) fn resolve_movement(&mut self, program: &Program) -> Result<(), Halt> {
        for layer in &program.layers {
            if layer.lane_mask & self.census.used == 0 {
                continue;
            }
            self.find_movers(layer);
            let (board, mut count) = (&mut self.board, 0);
            while !self.movers.is_empty() && self.movers.len() != count {
                count = self.movers.len();
                self.effort.add_steps(count * (1 + layer.objects.len()))?;
                let mut blocked = 0;
                for index in 0..count {
                    let mover @ (cell, target, lane) = self.movers[index];
                    if object_at(layer, board, target).is_some() {
                        (self.movers[blocked], blocked) = (mover, blocked + 1);
                        continue;
                    }
                    board.flip(lane + cell);
                    // The cell may have lost its object, but kept its movement.
                    if let Some(&(object, slot)) = object_at(layer, board, cell) {
                        board.flip(object + cell);
                        board.flip(object + target);
                        (self.written, self.has_written) = (self.written | slot, true);
                    }
                }
                self.movers.truncate(blocked);
            }
        }
        Ok(())
    }

    #[inline]
    fn find_movers(&mut self, layer: &Layer) {
        let (board, movers, mut lanes) = (&self.board, &mut self.movers, 0);
        movers.clear();
        let used = self.census.used;
        for lane in layer.lanes.iter().filter(|it| it.mask & used != 0) {
            let (before, address) = (movers.len(), board.shape.address(lane.slot));
            for (index, (moving, open)) in board[lane.slot].iter().zip(&lane.open).enumerate() {
                for cell in ones_from(index * WORD, moving & open) {
                    movers.push((cell, cell.wrapping_add_signed(lane.step), address));
                }
            }
            lanes += usize::from(movers.len() > before);
        }
        // Objects that all go one way cannot compete for a cell, and get on soonest if the foremost
        // leads. A movement that has no object takes along whichever comes to it in time.
        let has_object = |it: &(usize, _, _)| object_at(layer, board, it.0).is_some();
        match movers[..] {
            [_, _, ..] if lanes > 1 => movers.sort_unstable_by_key(|mover| mover.0),
            [(from, to, _), _, ..] if to > from && movers.iter().all(has_object) => {
                movers.reverse();
            }
            _ => {}
        }
    }

    /// Bans each rigid group that has marked the lowest failed movement of some cell, and erases the
    /// marks. Returns whether that bans any more.
    #[inline(never)]
    pub(super) fn ban_failed_groups(&mut self, program: &Program) -> bool {
        let (marks, board, before) = (take(&mut self.marks), &self.board, self.banned);
        let failed = marks.into_iter().filter(|&((cell, layer), _)| {
            let layer = program.layers.iter().find(|it| it.number == layer);
            let mut lanes = layer.into_iter().flat_map(|it| &it.lanes);
            lanes.any(|lane| board.get(board.shape.address(lane.slot) + cell))
        });
        for (_, group) in failed.dedup_by(|a, b| a.0.0 == b.0.0) {
            self.banned |= 1 << group;
        }
        self.banned != before
    }
}

/// The address and the slot of the object of `layer` in `cell`, unless it has none or a constant one.
#[inline]
fn object_at<'a>(layer: &'a Layer, board: &Planes, cell: usize) -> Option<&'a (usize, SlotMask)> {
    layer.objects.iter().find(|it| board.get(it.0 + cell))
}
