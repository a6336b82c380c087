//! Applying one rule: all its matches are found first, and then written in order.

use std::ops::Range;

use statewalk_kit::Direction;

use super::board::Board;
use super::dice::Dice;
use super::matches::{Match, Matcher, for_each_word};
use crate::limits::{Effort, Halt};
use crate::planes::{Chunk, WORD, ones_from};
use crate::program::{Method, Pattern, Program, Rule};
use crate::syntax::Commands;

/// Space to work in, kept so that a turn allocates nothing.
#[derive(Default)]
pub(super) struct Rewriter {
    matcher: Matcher,
    /// The first matches of the pattern that was last found.
    found: (usize, Chunk),
    /// The matches of a rule's pattern: the first of 64 cells, and a bit for each.
    words: Vec<(usize, u64)>,
    /// For each bracket, its matches, and which of them is being applied.
    lists: Vec<(Vec<Match>, usize)>,
}

impl Rewriter {
    /// Looks for the pattern of `rule`. Most often there is none, and that is all it takes.
    #[inline(always)]
    pub(super) fn finds(&mut self, rule: &Rule, board: &Board) -> bool {
        let found = rule.pattern.first_matches(&board.planes);
        found.map(|found| self.found = found).is_some()
    }

    /// Fills `words` with all the matches of the `pattern` that was just found.
    #[inline(always)]
    fn list_words(&mut self, pattern: &Pattern, board: &Board) {
        let (place, matches) = self.found;
        self.words.clear();
        let mut note = |cell, matches| self.words.push((cell, matches));
        for_each_word(pattern.sites[place].0, matches, &mut note);
        for &(index, sites) in &pattern.sites[place + 1..] {
            if let Some(matches) = pattern.matches_in(&board.planes, index, sites) {
                for_each_word(index, matches, &mut note);
            }
        }
    }

    /// The first of `rules` whose pattern is on the board, of those that `effects` give cause to do
    /// more. It adds its work to `steps`.
    #[inline(never)]
    pub(super) fn find_rule(
        &mut self,
        program: &Program,
        board: &Board,
        Range {
            start: mut first,
            end,
        }: Range<usize>,
        effects: u64,
        steps: &mut usize,
    ) -> Option<usize> {
        let rules = &program.rules[..end];
        'words: while first < end {
            for index in ones_from(first, board.awake_from(first)) {
                let rule = rules.get(index)?;
                if rule.needs & !board.used == 0
                    && rule.causes & effects != 0
                    && (rule.guarded == 0 || board.has_many_awake(index + 1, rule.guarded))
                {
                    *steps += rule.steps;
                    match (self.finds(rule, board), rule.guarded) {
                        (true, 0) => return Some(index),
                        (false, guarded @ 1..) => {
                            first = index + 1 + guarded;
                            continue 'words;
                        }
                        _ => {}
                    }
                }
            }
            first = (first / WORD + 1) * WORD;
        }
        None
    }

    /// Applies the `rule` whose pattern was just [found](Self::finds). Returns whether the board
    /// changed, or `None` if another bracket does not match.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        rule: &Rule,
        board: &mut Board,
        program: &Program,
        dice: &mut Dice,
        effort: &mut Effort,
    ) -> Result<Option<bool>, Halt> {
        Ok(match rule.method {
            Method::Bulk => self.apply_in_bulk(rule, board, program),
            Method::InOrder => Some(self.apply_in_order(rule, board, program, dice, effort)?),
            Method::Combined => self.apply_combined(rule, board, program, dice, effort)?,
        })
    }

    #[inline(always)]
    fn apply_in_bulk(&mut self, rule: &Rule, board: &mut Board, program: &Program) -> Option<bool> {
        for guard in &rule.brackets {
            guard[0].matches_somewhere(&board.planes).then_some(())?;
        }
        self.list_words(&rule.pattern, board);
        let mut has_changed = false;
        for &(cell, matches) in &self.words {
            if matches.is_power_of_two() {
                let cell = cell + matches.trailing_zeros() as usize;
                for write in &rule.pattern.writes {
                    has_changed |= board.planes.put(write.address + cell, write.value);
                }
            } else {
                for write in &rule.pattern.writes {
                    has_changed |=
                        board
                            .planes
                            .put_window(write.address + cell, matches, write.value);
                }
            }
        }
        board.note_writes(program, &rule.pattern);
        Some(has_changed)
    }

    #[inline(never)]
    fn apply_in_order(
        &mut self,
        rule: &Rule,
        board: &mut Board,
        program: &Program,
        dice: &mut Dice,
        effort: &mut Effort,
    ) -> Result<bool, Halt> {
        let (pattern, mut has_changed) = (&rule.pattern, false);
        self.list_words(pattern, board);
        for &(first, matches) in &self.words {
            for cell in ones_from(first, matches) {
                effort.add_steps(rule.steps_per_match)?;
                if !has_changed || pattern.matches_at(&board.planes, cell) {
                    has_changed |= write_at(pattern, cell, rule, board, program, dice);
                }
            }
        }
        board.note_writes(program, pattern);
        Ok(has_changed)
    }

    /// Returns whether every bracket has a match.
    fn list_matches(
        &mut self,
        rule: &Rule,
        board: &Board,
        program: &Program,
        effort: &mut Effort,
    ) -> Result<bool, Halt> {
        let (count, shape) = (rule.brackets.len(), program.slots.shape);
        if self.lists.len() < count {
            self.lists.resize(count, Default::default());
        }
        let mut total = 0;
        for (bracket, (list, current)) in rule.brackets.iter().zip(&mut self.lists) {
            *current = 0;
            self.matcher
                .list(bracket, rule.direction, &board.planes, shape, list, effort)?;
            if list.is_empty() {
                return Ok(false);
            }
            total += list.len();
            effort.add_matches(0, total)?;
        }
        // Horizontal rules go row by row. With one bracket, rows cannot affect each other.
        if count > 1 && matches!(rule.direction, Direction::Left | Direction::Right) {
            for (list, _) in &mut self.lists[..count] {
                list.sort_by_key(|anchors| shape.row_and_column(anchors[0] as usize).0);
            }
        }
        Ok(true)
    }

    /// Goes through each combination of matches, the first bracket's varying fastest, and writes
    /// those that still match.
    #[inline(never)]
    fn apply_combined(
        &mut self,
        rule: &Rule,
        board: &mut Board,
        program: &Program,
        dice: &mut Dice,
        effort: &mut Effort,
    ) -> Result<Option<bool>, Halt> {
        if !self.list_matches(rule, board, program, effort)? {
            return Ok(None);
        }
        let (first, others) = (&rule.brackets[0], &rule.brackets[1..]);
        let (first_list, lists) = self.lists[..rule.brackets.len()].split_at_mut(1);
        let (first_list, mut has_changed) = (&first_list[0].0, false);
        loop {
            effort.add_steps(first_list.len().saturating_mul(rule.steps_per_match))?;
            let placed = || {
                others
                    .iter()
                    .zip(&*lists)
                    .map(|(it, (list, at))| (it, &list[*at]))
            };
            for anchors in first_list {
                if has_changed && !placed().all(|(it, anchors)| still_matches(it, anchors, board)) {
                    break;
                }
                if !has_changed || still_matches(first, anchors, board) {
                    has_changed |= write(first, anchors, rule, board, program, dice);
                    for (bracket, anchors) in placed() {
                        has_changed |= write(bracket, anchors, rule, board, program, dice);
                    }
                }
            }
            let has_next = lists.iter_mut().any(|(list, at)| {
                *at = if *at + 1 < list.len() { *at + 1 } else { 0 };
                *at > 0
            });
            if !has_next {
                break;
            }
        }
        for pattern in rule.brackets.iter().flatten() {
            board.note_writes(program, pattern);
        }
        Ok(Some(has_changed))
    }

    /// Draws one of all the combinations of matches of `rules`, and writes it. Returns its rule's
    /// commands and whether the board changed, unless nothing matches.
    pub(super) fn apply_one(
        &mut self,
        rules: &[Rule],
        board: &mut Board,
        program: &Program,
        dice: &mut Dice,
        effort: &mut Effort,
    ) -> Result<Option<(Commands, bool)>, Halt> {
        // Each rule that matches, and how many combinations come before its own.
        let (mut matching, mut total) = (Vec::new(), 0_usize);
        for rule in rules {
            effort.add_steps(rule.steps)?;
            if self.finds(rule, board) && self.list_matches(rule, board, program, effort)? {
                let lengths = self.lists[..rule.brackets.len()]
                    .iter()
                    .map(|it| it.0.len());
                matching.push((rule, total));
                total = total.saturating_add(lengths.fold(1, usize::saturating_mul));
            }
        }
        if total == 0 {
            return Ok(None);
        }
        let drawn = dice.roll(total);
        let (rule, first) = matching[matching.partition_point(|it| it.1 <= drawn) - 1];
        self.list_matches(rule, board, program, effort)?;
        let (mut number, mut has_changed) = (drawn - first, false);
        for (bracket, (list, _)) in rule.brackets.iter().zip(&self.lists) {
            has_changed |= write(
                bracket,
                &list[number % list.len()],
                rule,
                board,
                program,
                dice,
            );
            for pattern in bracket {
                board.note_writes(program, pattern);
            }
            number /= list.len();
        }
        board.written |= rule.writes;
        Ok(Some((rule.commands, has_changed)))
    }
}

#[inline]
fn still_matches(bracket: &[Pattern], anchors: &Match, board: &Board) -> bool {
    let mut placed = bracket.iter().zip(anchors);
    placed.all(|(pattern, &cell)| pattern.matches_at(&board.planes, cell as usize))
}

/// Applies a `pattern` of one cell that only sets planes which it does not test, as an input does.
#[inline(always)]
pub(super) fn give_input(pattern: &Pattern, board: &mut Board, program: &Program) {
    for &(index, sites) in &pattern.sites {
        if let Some(players) = pattern.matches_in(&board.planes, index, sites) {
            for write in &pattern.writes {
                board
                    .planes
                    .add_chunk(write.address / WORD + index as usize, players);
            }
            board.note_writes(program, pattern);
        }
    }
}

#[inline(always)]
fn write(
    bracket: &[Pattern],
    anchors: &Match,
    rule: &Rule,
    board: &mut Board,
    program: &Program,
    dice: &mut Dice,
) -> bool {
    let mut has_changed = false;
    for (pattern, &cell) in bracket.iter().zip(anchors) {
        has_changed |= write_at(pattern, cell as usize, rule, board, program, dice);
    }
    has_changed
}

/// Returns whether the board changed. A new rigid mark is a change.
#[inline(always)]
fn write_at(
    pattern: &Pattern,
    cell: usize,
    rule: &Rule,
    board: &mut Board,
    program: &Program,
    dice: &mut Dice,
) -> bool {
    let mut has_changed = false;
    for write in &pattern.writes {
        has_changed |= board.planes.put(write.address + cell, write.value);
    }
    for lists in &pattern.draws {
        for write in &lists[dice.roll(lists.len())] {
            has_changed |= board.planes.put(write.address + cell, write.value);
        }
    }
    for (offset, layers) in &pattern.marks {
        let cell = cell.wrapping_add_signed(*offset);
        has_changed |= board.mark(program, cell, layers, rule.rigid_number);
    }
    has_changed
}
