//! The rows' turns at a group of cases.

use std::slice;

use statewalk::wording::counted;
use statewalk_erased::{Detail, Entry};
use statewalk_views::Run;

use super::contender::Contender;
use super::journal::Journal;
use super::{pace, timing};
use crate::commands::experiment::{Answers, Digests, Presenter};
use crate::output::{Failure, repeats};
use crate::running::interrupt;

/// Under the quick default a turn ends after this many seconds, so that the best row soon leads.
const TURN: f64 = 0.1;
/// Saved results are timed one by one, so each has a small part of a group's turn.
const SHORTEST_SAVED_TURN: f64 = timing::SHORTEST_TURN / 32.0;

/// Cases that are in memory together: for each setting of the puzzle's options, an entry for each.
pub(super) type Group = [Vec<Entry>];

pub(super) struct Race<'a> {
    pub(super) contenders: Vec<Contender>,
    pub(super) presenter: Presenter<'a>,
    /// With a journal, a group is one case.
    pub(super) journal: Option<Journal>,
    pub(super) answers: Option<Answers>,
    pub(super) digests: Option<Digests>,
    /// `Moves` if JSON is wanted.
    pub(super) detail: Detail,
    /// The seconds that each row may search for.
    pub(super) total_time: f64,
}

impl Race<'_> {
    pub(super) fn run(&mut self, group: &Group) -> Result<(), Failure> {
        let count = group[0].len();
        if count == 0 || interrupt::is_halted() {
            return Ok(());
        }
        for contender in &mut self.contenders {
            contender.begin(&group[contender.variant])?;
        }
        if let Some(journal) = &self.journal {
            journal.require_same(group[0][0].number, self.digest(group, 0).as_deref())?;
        }
        let mut warnings = vec![None; count];
        while self.contenders.iter().any(|it| it.results.len() < count) {
            for row in 0..self.contenders.len() {
                if self.contenders[row].results.len() < count {
                    self.take_turn(row, group, &mut warnings)?;
                    self.save(row, group)?;
                }
            }
        }
        pace::settle(&mut self.contenders, count);
        if self.journal.is_none() {
            timing::repeat(&mut self.contenders, group, timing::SHORTEST_TURN);
        }
        // A warning is about the case, so each row would repeat it.
        for (entry, warning) in group[0].iter().zip(warnings) {
            warning.inspect(|it| repeats::warn(entry.label(), it));
        }
        let results = |case| self.contenders.iter().map(|it| it.result(case)).collect();
        self.presenter
            .add(&(0..count).map(results).collect::<Vec<_>>())?;
        self.add_to_page(group)
    }

    fn digest(&self, group: &Group, case: usize) -> Option<String> {
        let digests = self.digests.as_ref()?;
        digests.of_case(&group.iter().map(|it| &it[case]).collect::<Vec<_>>())
    }

    /// `warnings` has a place for what the puzzle says of each case.
    fn take_turn(
        &mut self,
        row: usize,
        group: &Group,
        warnings: &mut [Option<String>],
    ) -> Result<(), Failure> {
        let (count, is_quick) = (group[0].len(), self.contenders[row].credit.is_some());
        let earnings = pace::earnings(&self.contenders, row, if is_quick { count } else { 0 });
        let done: usize = self.contenders.iter().map(|it| it.results.len()).sum();
        let all = (self.contenders.len() * count) as u64;
        let mut balance = pace::balance(&self.contenders[row], &earnings);
        let spent_before = self.contenders[row].spent;
        for (done, case) in (done as u64..).zip(self.contenders[row].results.len()..count) {
            let digest = self.digest(group, case);
            let contender = &mut self.contenders[row];
            let entry = &group[contender.variant][case];
            let optimum = (self.answers.as_ref()).map_or(Ok(None), |it| it.of(entry.number))?;
            contender.is_behind |= balance.is_some_and(|it| it < 0.0);
            let earning = earnings.get(case).copied().flatten();
            let allowance = balance.zip(earning).map(|it| it.0 + it.1);
            let kept = (self.journal.as_mut()).and_then(|it| it.take(entry.number, row));
            let mut result = if kept.is_some() || interrupt::is_halted() || !contender.suits(entry)
            {
                kept
            } else if contender.is_behind || contender.spent > self.total_time {
                Some(contender.untried(entry))
            } else {
                let (steps, warning) = ((done, all), &mut warnings[case]);
                let result = contender.search(entry, self.detail, allowance, steps, warning);
                result.map_err(|it| self.presenter.add_fault(it)).ok()
            };
            if let Some(result) = &mut result {
                (result.file, result.digest, result.optimum) = (entry.file.into(), digest, optimum);
                contender.spent += result.stats.seconds;
                contender.is_behind |= result.behind;
                balance = allowance.map(|it| it - pace::charge(result)).or(balance);
            }
            contender.results.push(result);
            if is_quick && contender.spent - spent_before > TURN {
                break;
            }
        }
        self.contenders[row].searcher.trim();
        Ok(())
    }

    /// Times a row's one result, and saves it before the next search begins.
    fn save(&mut self, row: usize, group: &Group) -> Result<(), Failure> {
        // What Ctrl-C cut short is for `--resume` to search again.
        let Some(journal) = self.journal.as_mut().filter(|_| !interrupt::is_halted()) else {
            return Ok(());
        };
        let contender = &mut self.contenders[row];
        timing::repeat(slice::from_mut(contender), group, SHORTEST_SAVED_TURN);
        let results = contender.results.iter().flatten();
        (results.filter(|it| !it.was_read())).try_for_each(|it| journal.append(it))
    }

    /// This comes after the group's timing, since recording searches again.
    fn add_to_page(&mut self, group: &Group) -> Result<(), Failure> {
        let page = self.presenter.figures.page.as_mut();
        let Some(page) = page.filter(|_| !interrupt::is_halted()) else {
            return Ok(());
        };
        for (case, _) in group[0].iter().enumerate() {
            let tried = |it: &Contender| {
                Some(
                    it.results[case]
                        .as_ref()
                        .filter(|it| it.was_tried())?
                        .answer(),
                )
            };
            let answers: Vec<_> = self.contenders.iter().map(tried).collect();
            let runs = self.contenders.iter_mut().zip(&answers).enumerate();
            let runs = runs.filter_map(|(row, (contender, answer))| {
                let run = Run {
                    entry: &group[contender.variant][case],
                    engine: Some(&contender.row.spec),
                    answer: answer.as_ref()?,
                };
                Some((row, run, &mut contender.searcher))
            });
            page.record(&mut runs.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// Says why rows or cases are missing from the table, or why it may mislead.
    pub(super) fn explain(&mut self) {
        let cases = self.presenter.cases();
        let notes = &mut self.presenter.notes;
        for Contender { row, unsuited, .. } in &self.contenders {
            let label = row.label();
            notes.extend(unsuited.as_ref().map(|(count, reason)| match *count {
                all if all == cases => format!("{label} was skipped: {reason}"),
                some => format!("{label} skipped {}: {reason}", counted(some, "case")),
            }));
        }
        if cfg!(debug_assertions) && cases > 0 {
            notes.push("this is a debug build, so its times mislead: build with --release".into());
        }
        if interrupt::was_requested() {
            notes.push("interrupted: the engines may have had different numbers of cases".into());
        }
    }
}
