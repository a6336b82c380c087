//! One turn: input, rules, movement, late rules, commands.

use std::mem::take;
use std::ops::Range;

use super::machine::{Cause, Machine};
use crate::game::Hidden;
use crate::limits::{Halt, MAX_JUMPS, MAX_PASSES};
use crate::moves::Move;
use crate::program::{Group, Part, Program, Rule};
use crate::source::Commands;

/// What follows a turn.
pub(super) enum Turn {
    Rest,
    Again,
    Restart,
    Won,
}

impl Machine {
    /// The board must be as [`before`](Self::before) has it.
    pub(super) fn turn(&mut self, program: &Program, cause: Cause) -> Result<Turn, Halt> {
        self.effort.add_turn(self.board.words.len())?;
        self.cause = cause;
        self.run_rules_and_move(program)?;
        self.run_late_rules(program)?;
        let is_stuck = program
            .departure
            .as_ref()
            .is_some_and(|(origins, departure)| {
                self.board[*origins].iter().any(|&it| it != 0) && !departure.is_on(&self.board)
            });
        self.erase_fleeting(program);
        if is_stuck || self.has(Commands::CANCEL) {
            self.go_back(program);
            return Ok(Turn::Rest);
        }
        match (self.has(Commands::RESTART), cause) {
            (true, Cause::Start) => return Ok(Turn::Rest),
            (true, _) => return Ok(Turn::Restart),
            _ => {}
        }
        let is_asked = self.has(Commands::AGAIN) || cause == Cause::Again || self.history.is_some();
        let has_changed = is_asked && self.has_changed_objects(program);
        if has_changed && matches!(cause, Cause::Key(key) if key != Move::Wait) {
            self.note_for_undo()?;
        }
        let has_won = match cause {
            Cause::Start => false,
            // The reference tries an again turn first. One that changes nothing is not played, so
            // the conditions are not tested, but its checkpoint stays.
            Cause::Again if !has_changed => self.has(Commands::WIN),
            _ => self.has(Commands::WIN) || self.is_winning(program),
        };
        if has_won {
            return Ok(Turn::Won);
        }
        if self.saves && self.has(Commands::CHECKPOINT) {
            self.checkpoint = Some(self.objects(program).to_vec());
        }
        let goes_on = has_changed && self.has(Commands::AGAIN);
        Ok(if goes_on { Turn::Again } else { Turn::Rest })
    }

    fn has(&self, command: Commands) -> bool {
        self.commands.contains(command)
    }

    /// Where the answer turns on what a loose slice cannot see, both are tried.
    fn has_changed_objects(&mut self, program: &Program) -> bool {
        let has_changed = self.has_written && self.objects(program) != self.before();
        if has_changed || program.hidden == Hidden::Harmless {
            return has_changed;
        }
        let may_win = self.cause == Cause::Again && self.is_winning(program);
        // Each further turn would be like this one, so only an endless chain would differ.
        let settles = program.hidden == Hidden::Settling
            && matches!(self.cause, Cause::Again | Cause::Key(Move::Wait));
        (may_win || !settles && self.has(Commands::AGAIN)) && self.dice.guess()
    }

    /// Starts over, without the groups to blame, for as long as a rigid movement fails.
    fn run_rules_and_move(&mut self, program: &Program) -> Result<(), Halt> {
        self.banned = 0;
        loop {
            self.commands = Commands::empty();
            if let Cause::Key(key) = self.cause
                && let Some(input) = program.inputs.get(key as usize)
            {
                for rule in &program.rules[input.rules.clone()] {
                    self.give_input(program, rule);
                }
            }
            self.run_phase(program, &program.early)?;
            if !self.is_surely_cancelled(program) {
                self.resolve_movement(program)?;
            }
            if !program.is_rigid || !self.ban_failed_groups(program) {
                return Ok(());
            }
            self.erase_fleeting(program);
            self.go_back(program);
        }
    }

    /// Many moves leave all that the late rules touch as it was. If those then do nothing, or only
    /// erase their beams and draw them anew, that is remembered.
    fn run_late_rules(&mut self, program: &Program) -> Result<(), Halt> {
        let (written, choices) = ((self.written, self.has_written), self.dice.made);
        let is_untouched = self.written & program.late_slots == 0;
        if program.late.rules.is_empty()
            || self.has(Commands::CANCEL)
            || is_untouched && self.is_late_idle
        {
            return Ok(());
        } else if !is_untouched {
            return self.run_phase(program, &program.late);
        }
        let commands = take(&mut self.commands);
        program
            .slots
            .objects(&self.board)
            .clone_into(&mut self.before_late);
        self.run_phase(program, &program.late)?;
        if self.commands.is_empty()
            && self.dice.made == choices
            && self.objects(program) == self.before_late
        {
            (self.is_late_idle, (self.written, self.has_written)) = (true, written);
        }
        self.commands |= commands;
        Ok(())
    }

    /// A rigid group that fails takes the commands back.
    fn is_surely_cancelled(&self, program: &Program) -> bool {
        self.has(Commands::CANCEL) && !program.is_rigid
    }

    /// Only a jump resets `has_changed`, and one jump too many ends the phase.
    #[inline]
    fn run_phase(&mut self, program: &Program, phase: &Part) -> Result<(), Halt> {
        (self.has_changed, self.jumps) = (false, 0);
        let mut next = phase.rules.start;
        for body in &phase.loops {
            self.run_groups(program, next..body.end)?;
            while take(&mut self.has_changed) {
                self.jumps += 1;
                // Changes that a loose slice cannot see may have added a jump for each loop.
                if program.hidden != Hidden::Harmless && self.jumps + phase.loops.len() > MAX_JUMPS
                {
                    return Err(Halt::Chance);
                } else if self.jumps > MAX_JUMPS {
                    return Ok(());
                }
                self.run_groups(program, body.clone())?;
            }
            next = body.end;
        }
        self.run_groups(program, next..phase.rules.end)
    }

    fn run_groups(&mut self, program: &Program, mut rules: Range<usize>) -> Result<(), Halt> {
        while !rules.is_empty()
            && !self.is_surely_cancelled(program)
            && let Some(first) = self.find_rule(program, rules.clone())
        {
            let rule @ Rule { group, .. } = &program.rules[first];
            rules.start = group.rules.end;
            if self.banned >> group.rigid_number & 1 != 0 {
                continue;
            } else if group.has_chance {
                self.run_group(program, group, Some(first), None)?;
            } else if self.apply(program, rule)? && rule.repeats {
                let found = self.find_rule(program, first + 1..group.rules.end);
                self.run_group(program, group, found, Some(first + 1))?;
            } else {
                rules.start = first + 1;
            }
        }
        Ok(())
    }

    /// Passes over `group` until it changes nothing, from the rule that has just been `found`. If it
    /// has made a change in this pass, the rules from `settled` on have seen the board as it is.
    #[inline(never)]
    fn run_group(
        &mut self,
        program: &Program,
        group: &Group,
        mut found: Option<usize>,
        mut settled: Option<usize>,
    ) -> Result<(), Halt> {
        let mut end = group.rules.end;
        for pass in 0..MAX_PASSES {
            if group.has_chance && self.dice.has_branched() {
                self.note_point(program, group, pass)?;
            }
            if group.is_random {
                return self.apply_one(program, group.rules.clone());
            }
            while let Some(index) = found {
                let rule = &program.rules[index];
                if self.apply(program, rule)? && rule.repeats {
                    (settled, end) = (Some(index + 1), group.rules.end);
                }
                found = (index + 1 < end)
                    .then(|| self.find_rule(program, index + 1..end))
                    .flatten();
            }
            let Some(settled) = settled.take() else { break };
            // With chance, they may still draw something else.
            end = if group.has_chance { end } else { settled };
            found = self.find_rule(program, group.rules.start..end);
        }
        Ok(())
    }

    /// Choices in a different order often come to the same, so each point is followed only once.
    #[cold]
    fn note_point(&mut self, program: &Program, group: &Group, pass: usize) -> Result<(), Halt> {
        let flags = [
            self.cause == Cause::Again,
            self.cause == Cause::Start,
            self.has_changed,
        ];
        let mut point = Vec::from([group.rules.start, pass, self.jumps].map(|it| it as u64));
        point.extend(flags.map(u64::from));
        point.extend([u64::from(self.commands.bits()), self.banned.into()]);
        point.extend(&self.board.words[..program.slots.fleeting.end]);
        point.extend(self.before().iter().chain(self.checkpoint.iter().flatten()));
        for (&(cell, layer), &group) in &self.marks {
            point.extend([cell as u64, layer as u64, group.into()]);
        }
        self.effort.add_kept(point.len())?;
        self.dice.visit(point).map(drop)
    }
}
