//! The rows' turns at a group of cases.

use std::slice;

use statewalk::wording::counted;
use statewalk_erased::{Detail, Entry};

use super::contender::Contender;
use super::journal::Journal;
use super::stopwatch::Stopwatch;
use super::{pace, timing};
use crate::commands::experiment::{Case, Presenter, Results, line};
use crate::output::{Failure, repeats, terminal};
use crate::running::interrupt;

/// Under the quick default a turn ends after this many seconds, so that the best row soon leads.
const TURN: f64 = 0.1;
/// Saved results are timed one by one, so each has a small part of a group's turn.
const SHORTEST_SAVED_TURN: f64 = timing::SHORTEST_TURN / 32.0;

/// Cases that are in memory together.
pub(super) struct Group {
    pub(super) cases: Vec<Case>,
    /// For each variant, an entry for each case.
    pub(super) variants: Vec<Vec<Entry>>,
}

pub(super) struct Race<'a> {
    pub(super) contenders: Vec<Contender>,
    pub(super) presenter: Presenter<'a>,
    /// With a journal, a group is one case.
    pub(super) journal: Option<Journal>,
    /// `Moves` if JSON is wanted.
    pub(super) detail: Detail,
    /// The seconds that each row may search for.
    pub(super) total_time: f64,
}

impl Race<'_> {
    pub(super) fn run(&mut self, group: &Group) -> Result<(), Failure> {
        let count = group.cases.len();
        for contender in &mut self.contenders {
            contender.results.clear();
            if contender.must_suit {
                contender.require_suited(&group.variants[contender.variant])?;
            }
        }
        while self.contenders.iter().any(|it| it.results.len() < count) {
            for row in 0..self.contenders.len() {
                if self.contenders[row].results.len() < count {
                    self.take_turn(row, group);
                    self.save(row, group)?;
                    let preview = || self.presenter.preview(&results(&self.contenders, group));
                    terminal::preview(self.presenter.cases() == 0, preview);
                }
            }
        }
        pace::settle(&mut self.contenders, count);
        if self.journal.is_none() {
            timing::repeat(&mut self.contenders, &group.variants, timing::SHORTEST_TURN);
            if self.detail == Detail::Moves {
                (self.contenders.iter_mut()).for_each(|it| write_lines(it, group));
            }
        }
        let results = results(&self.contenders, group);
        for (case, results) in &results {
            // A warning is about the case, so each row would repeat it.
            let mut answers = results.iter().flatten().map(|it| &it.answer);
            if let Some(warning) = answers.find_map(|it| it.warning.as_ref()) {
                repeats::warn(case.label(), warning);
            }
        }
        self.presenter.add(&results)
    }

    fn take_turn(&mut self, row: usize, group: &Group) {
        let (count, is_quick) = (group.cases.len(), self.contenders[row].credit.is_some());
        let earnings = pace::earnings(&self.contenders, row, if is_quick { count } else { 0 });
        let done: usize = self.contenders.iter().map(|it| it.results.len()).sum();
        let all = (self.contenders.len() * count) as u64;
        let contender = &mut self.contenders[row];
        let mut balance = pace::balance(contender, &earnings);
        let (spent_before, stopwatch) = (contender.spent, &mut Stopwatch::new());
        let entries = group.variants[contender.variant].iter().enumerate();
        for (done, (index, entry)) in (done as u64..).zip(entries.skip(contender.results.len())) {
            contender.is_behind |= balance.is_some_and(|it| it < 0.0);
            let earning = earnings.get(index).copied().flatten();
            let allowance = balance
                .zip(earning)
                .map(|(balance, earning)| balance + earning);
            let kept = (self.journal.as_mut()).and_then(|it| it.take(entry.number, row));
            let result = if kept.is_some() || interrupt::is_halted() || !contender.suits(entry) {
                kept
            } else if contender.is_behind || contender.spent > self.total_time {
                Some(contender.untried())
            } else {
                let result =
                    contender.answer(entry, self.detail, allowance, stopwatch, (done, all));
                let fault = |error| Failure::search(entry, &contender.row.label(), &error);
                result
                    .map_err(|it| self.presenter.add_fault(fault(it)))
                    .ok()
            };
            if let Some(result) = &result {
                contender.spent += result.seconds();
                contender.is_behind |= result.is_behind;
                balance = allowance.map(|it| it - pace::charge(result)).or(balance);
            }
            contender.results.push(result);
            if is_quick && contender.spent - spent_before > TURN {
                break;
            }
        }
        contender.searcher.trim();
    }

    /// Times a row's one result, and saves it before the next search begins.
    fn save(&mut self, row: usize, group: &Group) -> Result<(), Failure> {
        let Some(journal) = &mut self.journal else {
            return Ok(());
        };
        // What Ctrl-C cut short is for `--resume` to search again.
        let is_whole = !interrupt::is_halted();
        let contender = &mut self.contenders[row];
        timing::repeat(
            slice::from_mut(contender),
            &group.variants,
            SHORTEST_SAVED_TURN,
        );
        write_lines(contender, group);
        let results = contender.results.iter().flatten();
        (results.filter(|it| is_whole && !it.was_read)).try_for_each(|it| journal.append(&it.line))
    }

    /// Says why rows or cases are missing from the table.
    pub(super) fn explain(&mut self) {
        for Contender { row, unsuited, .. } in &self.contenders {
            if let Some((count, reason)) = unsuited {
                let label = row.label();
                self.presenter.notes.push(match *count {
                    all if all == self.presenter.cases() => {
                        format!("{label} was skipped: {reason}")
                    }
                    some => format!("{label} skipped {}: {reason}", counted(some, "case")),
                });
            }
        }
    }
}

fn write_lines(contender: &mut Contender, group: &Group) {
    let cases = group.variants[contender.variant].iter().zip(&group.cases);
    for (result, (entry, case)) in contender.results.iter_mut().zip(cases) {
        if let Some(result) = result.as_mut().filter(|it| !it.was_read) {
            result.line = line::of(entry, case, &contender.row, result);
        }
    }
}

fn results<'a>(contenders: &'a [Contender], group: &'a Group) -> Vec<Results<'a>> {
    let of_case = |(index, case): (usize, &'a Case)| {
        let results = contenders.iter().map(|it| it.results.get(index)?.as_ref());
        (case, results.collect())
    };
    group.cases.iter().enumerate().map(of_case).collect()
}
