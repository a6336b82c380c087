//! One turn: input, rules, movement, late rules, commands.

use super::machine::Machine;
use super::movement;
use crate::game::Hidden;
use crate::limits::{Halt, MAX_JUMPS, MAX_PASSES};
use crate::moves::Move;
use crate::program::{Block, Group, Program, Rule};
use crate::syntax::Commands;

/// Why a turn is run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Cause {
    Input(Move),
    /// The clock of a game in real time.
    Tick,
    Again,
    /// For `run_rules_on_level_start`. It can neither win nor restart.
    #[default]
    Start,
}

/// What follows a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Rest,
    Again,
    Restart,
    Won,
}

/// How far a turn has come.
#[derive(Default)]
pub(super) struct TurnState {
    cause: Cause,
    commands: Commands,
    /// A bit for each rigid group that is left out of this turn.
    banned: u32,
    /// The jumps back in this phase, and whether anything has changed since the last.
    jumps: usize,
    has_changed: bool,
}

impl Machine {
    #[inline]
    pub(super) fn is_winning(&self, program: &Program) -> bool {
        let mut conditions = program.conditions.iter();
        conditions.all(|(it, must_match)| it.matches_somewhere(&self.board.planes) == *must_match)
    }

    /// The board must be as [`before`](Self::before) has it.
    pub(super) fn turn(&mut self, program: &Program, cause: Cause) -> Result<Turn, Halt> {
        self.effort.add_turn()?;
        self.effort.add_steps(program.slots.start.words.len())?;
        self.now.cause = cause;
        self.run_rules_and_move(program)?;
        if !self.has(Commands::CANCEL) {
            self.run_blocks(program, &program.late)?;
        }
        if self.is_stuck(program) || self.has(Commands::CANCEL) {
            self.go_back(program);
            return Ok(Turn::Rest);
        }
        if self.has(Commands::RESTART) {
            return Ok(if cause == Cause::Start {
                Turn::Rest
            } else {
                Turn::Restart
            });
        }
        let has_changed = self.has_changed(program);
        if has_changed && matches!(cause, Cause::Input(_)) {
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
        Ok(if has_changed && self.has(Commands::AGAIN) {
            Turn::Again
        } else {
            Turn::Rest
        })
    }

    #[inline]
    fn has(&self, commands: Commands) -> bool {
        self.now.commands.has_any(commands)
    }

    #[inline]
    fn go_back(&mut self, program: &Program) {
        let before = self.before.as_ref().unwrap_or(&self.origin);
        self.board.restore(program, before);
    }

    /// Whether a player had to move, and none has.
    #[inline]
    fn is_stuck(&mut self, program: &Program) -> bool {
        let Some((origins, departure)) = &program.departure else {
            return false;
        };
        let board = &mut self.board;
        let is_stuck = board.is_used[*origins] && !departure.matches_somewhere(&board.planes);
        board.erase(program, [*origins]);
        is_stuck
    }

    /// Whether the turn has changed any object. Where that turns on what a slice cannot see, both
    /// answers are tried.
    #[inline]
    fn has_changed(&mut self, program: &Program) -> bool {
        let has_changed = self.objects(program) != self.before().objects;
        if has_changed || program.hidden == Hidden::Harmless {
            return has_changed;
        }
        let matters = match self.now.cause {
            Cause::Again if self.is_winning(program) => true,
            // Each further turn would be like this one, so only an endless chain would differ.
            Cause::Again | Cause::Tick if program.hidden == Hidden::Settling => false,
            _ => self.has(Commands::AGAIN),
        };
        matters && self.dice.guess()
    }

    /// Starts over, without the groups to blame, for as long as a rigid movement fails.
    #[inline]
    fn run_rules_and_move(&mut self, program: &Program) -> Result<(), Halt> {
        self.now.banned = 0;
        loop {
            self.now.commands = Commands::NONE;
            if let Cause::Input(input) = self.now.cause {
                for index in program.inputs[input as usize].clone() {
                    self.apply(program, &program.rules[index])?;
                }
            }
            self.run_blocks(program, &program.early)?;
            if !self.is_surely_cancelled() {
                self.traffic
                    .resolve(&mut self.board, program, &mut self.effort)?;
            }
            let failed = movement::failed_groups(&self.board, program);
            if failed & !self.now.banned == 0 {
                self.board.erase_marks();
                self.board.erase(program, program.slots.movements.clone());
                return Ok(());
            }
            self.now.banned |= failed;
            self.board.erase_fleeting(program);
            self.go_back(program);
        }
    }

    /// A rigid group that fails takes the commands back.
    #[inline]
    fn is_surely_cancelled(&self) -> bool {
        self.has(Commands::CANCEL) && self.board.marks.is_empty()
    }

    /// Only a jump resets `has_changed`, and one jump too many ends the phase.
    fn run_blocks(&mut self, program: &Program, blocks: &[Block]) -> Result<(), Halt> {
        (self.now.has_changed, self.now.jumps) = (false, 0);
        for block in blocks {
            loop {
                let mut next = block.rules.start;
                while let Some(first) = self.board.next_awake(next, block.rules.end) {
                    let rule = &program.rules[first];
                    let group = &program.groups[rule.group];
                    if self.now.banned >> rule.rigid_number & 1 == 0 {
                        self.now.has_changed |= if group.is_random || group.has_draws {
                            self.run_group_with_chance(program, group)?
                        } else {
                            self.run_group(program, group, first)?
                        };
                    }
                    if self.is_surely_cancelled() {
                        return Ok(());
                    }
                    next = group.rules.end;
                }
                if !(block.is_loop && self.now.has_changed) {
                    break;
                }
                self.now.has_changed = false;
                self.now.jumps += 1;
                // Changes that a slice cannot see may have added a jump for each loop.
                if program.hidden != Hidden::Harmless && self.now.jumps + blocks.len() > MAX_JUMPS {
                    return Err(Halt::Chance);
                }
                if self.now.jumps > MAX_JUMPS {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Passes over `group` until it changes nothing. Its rules before `first` are asleep.
    #[inline]
    fn run_group(&mut self, program: &Program, group: &Group, first: usize) -> Result<bool, Halt> {
        let (mut next, mut end, mut has_changed) = (first, group.rules.end, false);
        for _ in 0..MAX_PASSES {
            // The rules from here on have seen the board as it is.
            let mut settled = group.rules.start;
            while let Some(index) = self.board.next_awake(next, end) {
                let rule = &program.rules[index];
                next = index + 1;
                if self.apply(program, rule)? {
                    (end, has_changed) = (group.rules.end, true);
                    settled = if rule.is_idempotent { index } else { next };
                }
            }
            if settled == group.rules.start || group.is_idempotent {
                break;
            }
            (next, end) = (group.rules.start, settled);
        }
        Ok(has_changed)
    }

    /// Returns whether the board changed.
    #[inline]
    fn apply(&mut self, program: &Program, rule: &Rule) -> Result<bool, Halt> {
        let (board, dice, effort) = (&mut self.board, &mut self.dice, &mut self.effort);
        let applied = self.rewriter.apply(rule, board, program, dice, effort)?;
        if applied.is_some() {
            self.now.commands |= rule.commands;
        }
        Ok(applied == Some(true))
    }

    /// A rule that has seen the board as it is may still draw something else, so no pass is cut short.
    #[inline(never)]
    fn run_group_with_chance(&mut self, program: &Program, group: &Group) -> Result<bool, Halt> {
        let rules = &program.rules[group.rules.clone()];
        for pass in 0..MAX_PASSES {
            if self.dice.has_branched() {
                self.note_point(program, group, pass)?;
            }
            if group.is_random {
                let (board, dice, effort) = (&mut self.board, &mut self.dice, &mut self.effort);
                let applied = self
                    .rewriter
                    .apply_one(rules, board, program, dice, effort)?;
                let (commands, has_changed) = applied.unwrap_or_default();
                self.now.commands |= commands;
                return Ok(has_changed);
            }
            let mut has_changed = false;
            for rule in rules {
                has_changed |= self.apply(program, rule)?;
            }
            if !has_changed {
                return Ok(pass > 0);
            }
        }
        Ok(true)
    }

    /// Choices in a different order often come to the same, so each point is followed only once.
    fn note_point(&mut self, program: &Program, group: &Group, pass: usize) -> Result<(), Halt> {
        let (now, slots) = (&self.now, &program.slots);
        let cause = match now.cause {
            Cause::Input(_) | Cause::Tick => 0,
            Cause::Again => 1,
            Cause::Start => 2,
        };
        let numbers = [group.rules.start, pass, now.jumps, cause];
        let mut point = Vec::from(numbers.map(|it| it as u64));
        point.extend([now.commands.bits(), now.has_changed.into()].map(u64::from));
        point.push(now.banned.into());
        point.extend(&self.board.planes.words[slots.shape.span(0..slots.fleeting.end)]);
        point.extend(&self.before().objects);
        point.extend(self.checkpoint.iter().flatten());
        let marks = self.board.marked.iter();
        point.extend(marks.map(|&it| (it as u64) << 8 | u64::from(self.board.marks[it])));
        self.effort.add_kept(point.len())?;
        self.dice.visit(point).map(drop)
    }
}
