//! One turn: input, rules, movement, late rules, commands.

use std::ops::Range;

use super::machine::{Cause, Machine, Turn};
use super::movement;
use super::rewrite::give_input;
use crate::game::Hidden;
use crate::limits::{Halt, MAX_JUMPS, MAX_PASSES};
use crate::program::{Block, FIRST_PASS, Group, Program, Rule, Slot};
use crate::syntax::Commands;

impl Machine {
    #[inline]
    pub(super) fn is_winning(&self, program: &Program) -> bool {
        for (pattern, must_match) in &program.conditions {
            if pattern.matches_somewhere(&self.board.planes) != *must_match {
                return false;
            }
        }
        true
    }

    /// The board must be as [`before`](Self::before) has it.
    pub(super) fn turn(&mut self, program: &Program, cause: Cause) -> Result<Turn, Halt> {
        self.effort.add_turn()?;
        self.effort.add_steps(program.slots.start.words.len())?;
        self.now.cause = cause;
        self.run_rules_and_move(program)?;
        self.run_late_rules(program)?;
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
        let is_asked = self.has(Commands::AGAIN) || cause == Cause::Again || self.history.is_some();
        let has_changed = is_asked && self.has_changed(program);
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
        let before = if self.is_first_turn {
            &self.origin
        } else {
            &self.before
        };
        self.board.restore(program, before);
    }

    /// Whether a player had to move, and none has.
    #[inline]
    fn is_stuck(&mut self, program: &Program) -> bool {
        let Some((origins, departure)) = &program.departure else {
            return false;
        };
        let board = &mut self.board;
        let is_stuck = board.is_used(*origins) && !departure.matches_somewhere(&board.planes);
        board.erase(program, *origins..origins + 1);
        is_stuck
    }

    /// Whether the turn has changed any object. Where that turns on what a slice cannot see, both
    /// answers are tried.
    #[inline]
    fn has_changed(&mut self, program: &Program) -> bool {
        let has_changed = self.board.written != 0 && self.objects(program) != self.before().objects;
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
                for rule in &program.rules[program.inputs[input as usize].clone()] {
                    give_input(&rule.pattern, &mut self.board, program);
                }
            }
            self.run_blocks(program, &program.early)?;
            if !self.is_surely_cancelled() {
                self.traffic
                    .resolve(&mut self.board, program, &mut self.effort)?;
            }
            let mut failed = 0;
            if !self.board.marked.is_empty() {
                failed = movement::failed_groups(&self.board, program);
                self.board.erase_marks();
            }
            if failed & !self.now.banned == 0 {
                self.board.erase(program, program.slots.movements.clone());
                return Ok(());
            }
            self.now.banned |= failed;
            self.board.erase_fleeting(program);
            self.go_back(program);
        }
    }

    /// Most moves leave what a stretch touches as it was, and many change nothing at all. So what
    /// the stretch did to that is remembered, if it was nothing.
    #[inline]
    fn run_late_rules(&mut self, program: &Program) -> Result<(), Halt> {
        for (index, stretch) in program.late.iter().enumerate() {
            let (written, choices) = (self.board.written, self.dice.made);
            let is_untouched = stretch.touches & written == 0;
            if self.has(Commands::CANCEL) || is_untouched && self.is_idle[index] {
                continue;
            }
            let commands = std::mem::take(&mut self.now.commands);
            self.run_blocks(program, &stretch.blocks)?;
            if is_untouched && self.now.commands == Commands::NONE && self.dice.made == choices {
                let words = program.slots.shape.words;
                let (old, new) = (self.origin(), self.objects(program));
                let is_same =
                    |&slot: &Slot| (slot * words..(slot + 1) * words).all(|it| old[it] == new[it]);
                if self.board.written == written || stretch.writes.iter().all(is_same) {
                    (self.is_idle[index], self.board.written) = (true, written);
                }
            }
            self.now.commands |= commands;
        }
        Ok(())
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
                while let Some(first) =
                    self.find_rule(program, next..block.rules.end, FIRST_PASS)?
                {
                    let rule = &program.rules[first];
                    let group = &program.groups[rule.group];
                    next = group.rules.end;
                    if self.now.banned >> rule.rigid_number & 1 != 0 {
                        continue;
                    }
                    if group.has_chance {
                        self.now.has_changed |= self.run_group_with_chance(program, group)?;
                    } else {
                        let has_changed = self.apply(program, rule)?;
                        self.now.has_changed |= has_changed;
                        if has_changed && rule.effects != 0 {
                            self.finish_group(program, group, first)?;
                        } else {
                            next = first + 1;
                        }
                    }
                    if self.is_surely_cancelled() {
                        return Ok(());
                    }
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

    #[inline(always)]
    fn find_rule(
        &mut self,
        program: &Program,
        rules: Range<usize>,
        effects: u64,
    ) -> Result<Option<usize>, Halt> {
        if rules.is_empty() {
            return Ok(None);
        }
        let mut steps = 0;
        let found = self
            .rewriter
            .find_rule(program, &self.board, rules, effects, &mut steps);
        self.effort.add_steps(steps)?;
        Ok(found)
    }

    /// Passes over `group` until it changes nothing, after its rule `first` has made a change.
    #[inline(never)]
    fn finish_group(&mut self, program: &Program, group: &Group, first: usize) -> Result<(), Halt> {
        let (mut next, mut effects) = (first + 1, program.rules[first].effects);
        // The rules from here on have seen the board as it is.
        let mut settled = next;
        // The effects of the pass before, and where this one may end.
        let (mut earlier, mut end) = (FIRST_PASS, group.rules.end);
        for _ in 0..MAX_PASSES {
            while let Some(index) = self.find_rule(program, next..end, earlier | effects)? {
                let rule = &program.rules[index];
                next = index + 1;
                if self.apply(program, rule)? && rule.effects != 0 {
                    (effects, settled, end) = (effects | rule.effects, next, group.rules.end);
                }
            }
            if effects == 0 {
                break;
            }
            (earlier, effects) = (effects, 0);
            (next, end) = (group.rules.start, settled);
        }
        Ok(())
    }

    /// Applies a rule whose pattern has just been found. Returns whether the board changed.
    #[inline(always)]
    fn apply(&mut self, program: &Program, rule: &Rule) -> Result<bool, Halt> {
        let (board, dice, effort) = (&mut self.board, &mut self.dice, &mut self.effort);
        let Some(has_changed) = self.rewriter.apply(rule, board, program, dice, effort)? else {
            return Ok(false);
        };
        self.now.commands |= rule.commands;
        if has_changed {
            self.board.written |= rule.writes;
        }
        Ok(has_changed)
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
                self.effort.add_steps(rule.steps)?;
                has_changed |=
                    self.rewriter.finds(rule, &self.board) && self.apply(program, rule)?;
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
