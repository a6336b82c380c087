//! A whole move: its first turn, those that `again` and `restart` add to it, and each way in which
//! its random choices can fall.

use std::hash::Hash;

use itertools::Itertools;

use super::machine::{Cause, Machine};
use super::turn::Turn;
use crate::limits::Halt;
use crate::moves::Move;
use crate::program::{Program, SlotMask};

/// How a move ended.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Rest,
    Won,
    /// It never comes to rest, or it restarted and the machine has no checkpoint.
    Nowhere,
}

impl Machine {
    /// Makes a move, and fills `outcomes` with the different things that `describe` says of its ends.
    /// There are several only with luck. Afterwards the board and the checkpoint are as they were.
    pub(crate) fn outcomes<T: Clone + Eq + Hash>(
        &mut self,
        program: &Program,
        key: Move,
        outcomes: &mut Vec<T>,
        mut describe: impl FnMut(&mut Self, End) -> T,
    ) -> Result<(), Halt> {
        self.effort.reset();
        self.dice.reset();
        self.has_restored_win = false;
        outcomes.clear();
        let (checkpoint, is_lucky) = (self.saved(), program.switches.is_lucky);
        let mut run_each = || loop {
            let outcome = self.make(program, key).map(|end| describe(self, end));
            if outcome.is_err() {
                self.erase_fleeting(program);
                self.has_written = true;
            }
            self.is_first_turn = true;
            self.census.copy_from(&self.census_before);
            self.go_back(program);
            if self.saves {
                self.checkpoint.clone_from(&checkpoint);
            }
            match outcome {
                Ok(outcome) if outcomes.first() != Some(&outcome) => outcomes.push(outcome),
                Ok(_) | Err(Halt::Known) => {}
                Err(halt) => return Err(halt),
            }
            if outcomes.len() > 1 {
                if !is_lucky || self.dice.has_guessed {
                    return Err(Halt::Chance);
                }
                self.effort.add_kept(self.origin.len())?;
            }
            if !(self.dice.has_branched() && self.dice.advance()?) {
                return Ok(());
            }
            self.effort.turns = 0;
        };
        let result = run_each();
        if outcomes.len() > 1 {
            *outcomes = outcomes.drain(..).unique().collect();
        }
        // Choices that are too many to go through may matter, for all that is known.
        let is_chance = |it: Halt| it.failure().is_some() && self.dice.has_branched() && !is_lucky;
        result.map_err(|halt| if is_chance(halt) { Halt::Chance } else { halt })
    }

    /// Whether a restart from this position only comes back to it. Such a checkpoint is of no use
    /// to a search, and would multiply its states.
    #[cold]
    pub(crate) fn is_checkpoint_idle(&self, program: &Program) -> bool {
        let (mut spare, mut is_back) = (Self::new(program, &self.effort.watch), Vec::new());
        spare.load(program, self.objects(program));
        spare.checkpoint.clone_from(&self.checkpoint);
        let result = spare.outcomes(program, Move::Restart, &mut is_back, |it, end| {
            end == End::Rest && it.objects(program) == it.origin && it.checkpoint == self.checkpoint
        });
        result.is_ok() && is_back == [true] && !spare.has_restored_win
    }

    #[inline]
    fn make(&mut self, program: &Program, key: Move) -> Result<End, Halt> {
        (self.is_first_turn, self.written, self.has_written) = (true, 0, false);
        let mut turn = match key {
            Move::Restart if self.checkpoint.is_none() => return Ok(End::Nowhere),
            Move::Restart => self.restart(program)?,
            key => self.turn(program, Cause::Key(key))?,
        };
        let mut turns: usize = 0;
        loop {
            turn = match turn {
                Turn::Rest => return Ok(End::Rest),
                Turn::Won => return Ok(End::Won),
                Turn::Restart if self.checkpoint.is_none() => return Ok(End::Nowhere),
                Turn::Restart => match self.restart(program)? {
                    // Unlike the key, the command tests the board that it restores.
                    _ if self.is_winning(program) => Turn::Won,
                    turn => turn,
                },
                Turn::Again if self.has_come_round(program, turns)? => return Ok(End::Nowhere),
                Turn::Again => {
                    turns += 1;
                    self.later_turn(program, Cause::Again)?
                }
            };
        }
    }

    #[inline(never)]
    fn later_turn(&mut self, program: &Program, cause: Cause) -> Result<Turn, Halt> {
        self.survey(program);
        program
            .slots
            .objects(&self.board)
            .clone_into(&mut self.before);
        self.is_first_turn = false;
        self.turn(program, cause)
    }

    /// Puts back the checkpoint, and runs the turn with which a level may start.
    #[cold]
    fn restart(&mut self, program: &Program) -> Result<Turn, Halt> {
        self.note_for_undo()?;
        if let Some(checkpoint) = &self.checkpoint {
            self.board.words[program.slots.objects.clone()].copy_from_slice(checkpoint);
            (self.written, self.has_written) = (SlotMask::MAX, true);
        }
        let mut turn = Turn::Rest;
        if program.switches.run_rules_on_level_start {
            turn = self.later_turn(program, Cause::Start)?;
        }
        self.has_restored_win |= self.is_winning(program);
        Ok(turn)
    }

    /// Whether a chain that has had so many `again` turns is back where it was.
    #[inline(never)]
    fn has_come_round(&mut self, program: &Program, turns: usize) -> Result<bool, Halt> {
        let objects = program.slots.objects(&self.board);
        if self.dice.has_branched() {
            let point = [objects, self.checkpoint.as_deref().unwrap_or_default()].concat();
            self.effort.add_kept(point.len())?;
            return self.dice.visit(point);
        }
        // Brent's way to find a cycle.
        let (old, checkpoint, made) = &mut self.milestone;
        let is_back = objects == *old && self.checkpoint == *checkpoint && self.dice.made == *made;
        if (turns + 1).is_power_of_two() {
            objects.clone_into(old);
            checkpoint.clone_from(&self.checkpoint);
            *made = self.dice.made;
        }
        Ok(is_back && turns > 0)
    }
}
