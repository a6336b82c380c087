//! A board, and all that it takes to run a [`Program`] on it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::dice::Dice;
use crate::limits::{Effort, Halt, Watch};
use crate::moves::Move;
use crate::planes::{Cells, Chunk, Planes, has_any_bit};
use crate::program::{Objects, Program, SlotMask, slot_mask, slots_in};
use crate::source::Commands;

/// Why a turn is run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Cause {
    /// One of [`Move::INPUTS`], or a tick of the clock.
    Key(Move),
    Again,
    /// For `run_rules_on_level_start`. It can neither win nor restart.
    #[default]
    Start,
}

/// The anchor of each segment of a bracket.
pub(super) type Match = [u32; 3];

/// The slots that may not be empty, and a bit for each rule whose anchor is in one of them.
#[derive(Default)]
pub(super) struct Census {
    pub(super) used: SlotMask,
    pub(super) awake: Vec<u64>,
}

impl Census {
    #[inline]
    pub(super) fn add(&mut self, slots: SlotMask, program: &Program) {
        for slot in slots_in(slots & !self.used) {
            for &(index, rules) in &program.sleepers[slot] {
                self.awake[index] |= rules;
            }
        }
        self.used |= slots;
    }

    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        if self.used != other.used || self.awake.is_empty() {
            self.used = other.used;
            self.awake.clone_from(&other.awake);
        }
    }
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Machine {
    pub(crate) board: Planes,
    /// What may be on the board: now, before the move, and at the last survey.
    pub(super) census: Census,
    pub(super) census_before: Census,
    surveyed: Census,
    /// The board before the move, and before this turn unless it is the move's first.
    pub(crate) origin: Objects,
    pub(super) before: Objects,
    pub(super) is_first_turn: bool,
    /// The slots that this move may have changed, and whether any is an object's.
    pub(super) written: SlotMask,
    pub(crate) has_written: bool,
    /// Whether the late rules are known to do nothing to the board before the move.
    pub(super) is_late_idle: bool,
    /// What a restart goes back to. Only a machine that `saves` follows the command.
    pub(crate) checkpoint: Option<Objects>,
    pub(crate) saves: bool,
    /// Whether a board that this move has restarted to met the win conditions.
    pub(crate) has_restored_win: bool,
    /// If it is `Some`, it gets the boards that undo goes back to.
    pub(crate) history: Option<Vec<Objects>>,
    pub(crate) dice: Dice,
    pub(super) effort: Effort,

    // How far the turn has come.
    pub(super) cause: Cause,
    pub(super) commands: Commands,
    /// A bit for each rigid group that is left out.
    pub(super) banned: u32,
    /// The rigid group that has marked a cell and a layer.
    pub(super) marks: BTreeMap<(usize, usize), u8>,
    /// The jumps back in this phase, and whether anything has changed since the last.
    pub(super) jumps: usize,
    pub(super) has_changed: bool,

    // Space to work in, kept so that a turn allocates nothing.
    /// The first matches of the pattern that was last found, and then all of them.
    pub(super) first_found: (usize, Chunk),
    pub(super) found: Vec<(usize, u64)>,
    /// The matches of each bracket, and which of them is being applied.
    pub(super) lists: Vec<(Vec<Match>, usize)>,
    pub(super) before_late: Objects,
    pub(super) cells: Cells,
    /// Cells, their targets, and the addresses of the planes of their movements.
    pub(super) movers: Vec<(usize, usize, usize)>,
    /// A board and a checkpoint from earlier in a chain of turns, and the choices made until then.
    pub(super) milestone: (Objects, Option<Objects>, usize),
}

impl Machine {
    /// Its board is the one that `program` was fitted to, and it `saves`.
    pub(crate) fn new(program: &Program, watch: &Watch) -> Self {
        let mut machine = Self::default();
        (machine.board, machine.saves) = (program.slots.start.clone(), true);
        machine.effort.watch = watch.clone();
        machine.settle(program);
        machine
    }

    pub(crate) fn load(&mut self, program: &Program, objects: &[u64]) {
        self.board.words[program.slots.objects.clone()].copy_from_slice(objects);
        self.settle(program);
    }

    /// To be called when the board has been given another position.
    pub(crate) fn settle(&mut self, program: &Program) {
        if self.is_late_idle {
            let words = self.board.shape.words;
            let pairs = self.objects(program).iter().zip(&self.origin);
            let changed = pairs
                .positions(|(new, old)| new != old)
                .map(|it| it / words);
            self.is_late_idle = slot_mask(changed) & program.late_slots == 0;
        }
        self.survey(program);
        program
            .slots
            .objects(&self.board)
            .clone_into(&mut self.origin);
        self.census_before.copy_from(&self.census);
    }

    /// Finds which slots are empty.
    pub(super) fn survey(&mut self, program: &Program) {
        let planes = self.objects(program).chunks_exact(self.board.shape.words);
        let (mut used, mut bit): (_, SlotMask) = (program.slots.constant, 1);
        for plane in planes {
            used |= if has_any_bit(plane) { bit } else { 0 };
            bit = bit.rotate_left(1);
        }
        if used != self.surveyed.used || self.surveyed.awake.is_empty() {
            self.surveyed.used = 0;
            self.surveyed.awake.clone_from(&program.wakeful);
            self.surveyed.add(used, program);
        }
        self.census.copy_from(&self.surveyed);
    }

    pub(crate) fn objects(&self, program: &Program) -> &[u64] {
        program.slots.objects(&self.board)
    }

    /// A copy of the checkpoint. Most machines have none, and this is asked for each move.
    #[inline]
    pub(crate) fn saved(&self) -> Option<Objects> {
        self.checkpoint.as_deref().map(<[u64]>::to_vec)
    }

    /// The objects when this turn began.
    pub(super) fn before(&self) -> &Objects {
        if self.is_first_turn {
            &self.origin
        } else {
            &self.before
        }
    }

    /// Puts those back.
    pub(super) fn go_back(&mut self, program: &Program) {
        if self.has_written {
            let before = [&self.before, &self.origin][usize::from(self.is_first_turn)];
            self.board.words[program.slots.objects.clone()].copy_from_slice(before);
        }
    }

    /// Erases all that a turn has only while it lasts, however far it came.
    pub(super) fn erase_fleeting(&mut self, program: &Program) {
        self.board.words[program.slots.fleeting.clone()].fill(0);
        if program.is_rigid {
            self.marks.clear();
        }
    }

    #[inline]
    pub(super) fn is_winning(&self, program: &Program) -> bool {
        for (pattern, must_match) in &program.conditions {
            if pattern.is_on(&self.board) != *must_match {
                return false;
            }
        }
        true
    }

    pub(super) fn note_for_undo(&mut self) -> Result<(), Halt> {
        if let Some(mut history) = self.history.take() {
            history.push(self.before().clone());
            self.history = Some(history);
            self.effort.add_kept(self.origin.len())?;
        }
        Ok(())
    }
}
