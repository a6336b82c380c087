//! Applying one rule: all its matches are found first, and then written in order.

#![expect(clippy::inline_always, reason = "a call costs as much as most writes")]

use std::mem::take;
use std::ops::Range;

use statewalk_kit::Direction;

use super::machine::{Machine, Match};
use crate::cell::Fact;
use crate::limits::Halt;
use crate::planes::{CHUNK, WORD, has_bit, ones_from, unite};
use crate::program::{Method, Pattern, Program, Rule};

impl Machine {
    /// The first of `rules` whose pattern is on the board. Its matches are then in `found`.
    #[inline(never)]
    pub(super) fn find_rule(&mut self, program: &Program, rules: Range<usize>) -> Option<usize> {
        let (mut first, candidates) = (rules.start, &program.rules[..rules.end]);
        while first < rules.end {
            for index in ones_from(first, self.census.awake[first / WORD] >> (first % WORD)) {
                let rule = candidates.get(index)?;
                if rule.needs & !self.census.used == 0 {
                    self.effort.steps += rule.steps;
                    if let Some(found) = rule.pattern.next_matches(&self.board, 0) {
                        self.first_found = found;
                        return Some(index);
                    }
                }
            }
            first = (first / WORD + 1) * WORD;
        }
        None
    }

    /// Applies a `rule` of one cell that only sets planes which it does not test.
    #[inline]
    pub(super) fn give_input(&mut self, program: &Program, rule: &Rule) {
        let mut start = 0;
        while let Some((place, players)) = rule.pattern.next_matches(&self.board, start) {
            for (address, _) in &rule.pattern.writes {
                let index = address / WORD + rule.pattern.sites[place].0 as usize;
                unite(&mut self.board.words[index..index + CHUNK], players);
            }
            self.note_applied(program, rule, true);
            start = place + 1;
        }
    }

    /// Applies the `rule` that was just found. Returns whether the board changed.
    #[inline(always)]
    pub(super) fn apply(&mut self, program: &Program, rule: &Rule) -> Result<bool, Halt> {
        self.effort.add_steps(rule.steps)?;
        let (pattern, mut has_changed) = (&rule.pattern, false);
        if rule.method != Method::Combined {
            self.found.clear();
            let note = |first, cells| self.found.push((first, cells));
            pattern.visit(&self.board, Some(self.first_found), note);
        }
        match rule.method {
            Method::Bulk => {
                for other in &rule.brackets {
                    if !other[0].is_on(&self.board) {
                        return Ok(false);
                    }
                }
                for &(first, matches) in &self.found {
                    if matches.is_power_of_two() {
                        let cell = first + matches.trailing_zeros() as usize;
                        for &(address, value) in &pattern.writes {
                            has_changed |= self.board.put(address + cell, value);
                        }
                    } else {
                        for &(address, value) in &pattern.writes {
                            has_changed |= self.board.put_window(address + first, matches, value);
                        }
                    }
                }
            }
            Method::InOrder => {
                for index in 0..self.found.len() {
                    for cell in ones_from(self.found[index].0, self.found[index].1) {
                        self.effort.add_steps(rule.steps_per_match)?;
                        if !has_changed || pattern.is_at(&self.board, cell) {
                            has_changed |= self.write(rule, pattern, cell);
                        }
                    }
                }
            }
            Method::Combined if self.list_matches(rule)? => has_changed = self.combine(rule)?,
            // Another of its brackets has no match.
            Method::Combined => return Ok(false),
        }
        Ok(self.note_applied(program, rule, has_changed))
    }

    /// Draws one of all the combinations of matches of `rules`, and writes it.
    #[cold]
    pub(super) fn apply_one(
        &mut self,
        program: &Program,
        mut rules: Range<usize>,
    ) -> Result<(), Halt> {
        // Each rule that matches, and how many combinations come before its own.
        let (mut matching, mut total) = (Vec::new(), 0_usize);
        while let Some(index) = self.find_rule(program, rules.clone()) {
            let rule = &program.rules[index];
            if self.list_matches(rule)? {
                let lengths = self.lists[..rule.brackets.len()]
                    .iter()
                    .map(|it| it.0.len());
                matching.push((rule, total));
                total = total.saturating_add(lengths.fold(1, usize::saturating_mul));
            }
            rules.start = index + 1;
        }
        if total > 0 {
            let drawn = self.dice.roll(total);
            let (rule, first) = matching[matching.partition_point(|it| it.1 <= drawn) - 1];
            self.list_matches(rule)?;
            let (mut number, mut has_changed) = (drawn - first, false);
            for (index, bracket) in rule.brackets.iter().enumerate() {
                let list = &self.lists[index].0;
                let anchors = list[number % list.len()];
                number /= list.len();
                has_changed |= self.write_bracket(rule, bracket, anchors);
            }
            self.note_applied(program, rule, has_changed);
        }
        Ok(())
    }

    #[inline(always)]
    fn note_applied(&mut self, program: &Program, rule: &Rule, has_changed: bool) -> bool {
        self.commands |= rule.commands;
        if has_changed {
            self.census.add(rule.fills, program);
            self.written |= rule.writes;
            self.has_written |= rule.writes_objects;
            self.has_changed = true;
        }
        has_changed
    }

    /// Goes through each combination of the listed matches, the first bracket's varying fastest, and
    /// writes those that still match.
    #[inline(never)]
    fn combine(&mut self, rule: &Rule) -> Result<bool, Halt> {
        let (mut lists, mut has_changed) = (take(&mut self.lists), false);
        let (first, others) = lists[..rule.brackets.len()].split_at_mut(1);
        loop {
            self.effort
                .add_steps(first[0].0.len() * rule.steps_per_match)?;
            let placed = || {
                rule.brackets[1..]
                    .iter()
                    .zip(others.iter().map(|it| it.0[it.1]))
            };
            for &anchors in &first[0].0 {
                if has_changed && !placed().all(|it| self.still_matches(it.0, it.1)) {
                    break;
                } else if !has_changed || self.still_matches(&rule.brackets[0], anchors) {
                    has_changed |= self.write_bracket(rule, &rule.brackets[0], anchors);
                    placed().for_each(|it| has_changed |= self.write_bracket(rule, it.0, it.1));
                }
            }
            let has_next = others.iter_mut().any(|(list, at)| {
                *at = if *at + 1 < list.len() { *at + 1 } else { 0 };
                *at > 0
            });
            if !has_next {
                self.lists = lists;
                return Ok(has_changed);
            }
        }
    }

    #[inline(always)]
    fn still_matches(&self, bracket: &[Pattern], anchors: Match) -> bool {
        for (pattern, cell) in bracket.iter().zip(anchors) {
            if !pattern.is_at(&self.board, cell as usize) {
                return false;
            }
        }
        true
    }

    /// Fills `lists`. Returns whether every bracket has a match.
    #[inline(never)]
    fn list_matches(&mut self, rule: &Rule) -> Result<bool, Halt> {
        let (count, mut total) = (rule.brackets.len(), 0);
        self.lists
            .resize(self.lists.len().max(count), (Vec::new(), 0));
        for (index, bracket) in rule.brackets.iter().enumerate() {
            let mut list = take(&mut self.lists[index].0);
            self.list_bracket(bracket, rule.direction, &mut list)?;
            // Horizontal rules go row by row. With one bracket, rows cannot affect each other.
            if count > 1 && matches!(rule.direction, Direction::Left | Direction::Right) {
                let height = u32::try_from(self.board.shape.height).unwrap_or(u32::MAX);
                list.sort_by_key(|cells| cells[0] % height);
            }
            total += list.len();
            self.lists[index] = (list, 0);
            if self.lists[index].0.is_empty() {
                return Ok(false);
            }
            self.effort.add_matches(0, total)?;
        }
        Ok(true)
    }

    /// Fills `list`: by the first cell in column order, and for each with the shortest spans first.
    #[expect(clippy::cast_possible_truncation, reason = "the limit on cells")]
    fn list_bracket(
        &mut self,
        bracket: &[Pattern],
        direction: Direction,
        list: &mut Vec<Match>,
    ) -> Result<(), Halt> {
        let (shape, step) = (self.board.shape, self.board.shape.offset(direction, 1));
        list.clear();
        if !bracket[1..].iter().all(|it| it.is_on(&self.board)) {
            return Ok(());
        }
        bracket[0].matches(&self.board, |first, matches| {
            ones_from(first, matches).for_each(|cell| list.push([cell as u32, 0, 0]));
        });

        // Each further segment turns every match so far into all that go on from it.
        for index in 1..bracket.len() {
            self.cells.clear();
            self.cells.resize(shape.words, 0);
            bracket[index].find(&self.board, &mut self.cells);
            let (before, count) = (&bracket[index - 1], list.len());
            let nearest = before.length - before.lead + bracket[index].lead;
            for at in 0..count {
                let (mut cells, listed) = (list[at], list.len());
                let from = cells[index - 1] as usize;
                for distance in nearest..=shape.room(from, direction) {
                    let cell = from.wrapping_add_signed(step * distance.cast_signed());
                    if has_bit(&self.cells, cell) {
                        cells[index] = cell as u32;
                        list.push(cells);
                    }
                }
                self.effort
                    .add_matches(list.len() - listed, list.len() - count)?;
                self.effort.add_steps(shape.width.max(shape.height))?;
            }
            list.drain(..count);
        }
        Ok(())
    }

    #[inline(always)]
    fn write_bracket(&mut self, rule: &Rule, bracket: &[Pattern], anchors: Match) -> bool {
        let mut has_changed = false;
        for (pattern, cell) in bracket.iter().zip(anchors) {
            has_changed |= self.write(rule, pattern, cell as usize);
        }
        has_changed
    }

    /// Writes one match. Returns whether the board changed; a new rigid mark is a change.
    #[inline(always)]
    fn write(&mut self, rule: &Rule, pattern: &Pattern, cell: usize) -> bool {
        let mut has_changed = false;
        let mut put = |writes: &[Fact]| {
            for &(address, value) in writes {
                has_changed |= self.board.put(address + cell, value);
            }
        };
        put(&pattern.writes);
        for lists in &pattern.draws {
            put(&lists[self.dice.roll(lists.len())]);
        }
        for (offset, layers) in &pattern.marks {
            let places = layers
                .iter()
                .map(|&it| (cell.wrapping_add_signed(*offset), it));
            if !places.clone().all(|it| self.marks.contains_key(&it)) {
                // The reference blends a new number with an old one like this.
                places.for_each(|it| *self.marks.entry(it).or_default() |= rule.group.rigid_number);
                has_changed = true;
            }
        }
        has_changed
    }
}
