//! The rows' turns at a group of cases.
//!
//! Under the quick default, a row that is hopelessly behind gets no more time. Only a proof sets the
//! pace, so an optimal engine is never behind a greedy one, and a case that no row has proved costs no
//! row anything.

use std::{cmp::Ordering::Equal, slice};

use statewalk::wording::counted;
use statewalk_erased::Detail;
use statewalk_views::Run;

use super::contender::{Contender, Heat};
use super::{Journal, timing};
use crate::commands::experiment::{Answers, Digests, Presenter, Record, agreement::is_proof};
use crate::output::{Result, repeats};
use crate::running::run;

/// A row may take this many times as long as the fastest proofs of the same cases, after its grace.
const PACE: f64 = 20.0;
/// Saved results are timed one by one, so each has a small part of a group's turn.
const SHORTEST_SAVED_TURN: f64 = timing::SHORTEST_TURN / 32.0;

pub(super) struct Race<'a> {
    pub(super) contenders: Vec<Contender>,
    pub(super) presenter: Presenter<'a>,
    pub(super) journal: Option<Journal>,
    pub(super) answers: Option<Answers>,
    /// Empty, unless JSON is wanted.
    pub(super) digests: Digests,
    pub(super) detail: Detail,
}

impl Race<'_> {
    pub(super) fn run(&mut self, group: &mut [Heat]) -> Result {
        let (cases, mut done) = (group.len(), 0);
        while done < cases && !run::is_halted() {
            self.run_heat(&mut group[done], (done as u64, cases as u64))?;
            done += 1;
        }
        let group = &mut group[..done];
        if self.journal.is_none() {
            timing::repeat(&mut self.contenders, group, timing::SHORTEST_TURN);
        }
        (group.iter()).try_for_each(|heat| self.presenter.add(&heat.results))?;
        self.presenter.flush()?;
        group.iter().try_for_each(|heat| self.add_to_page(heat))
    }

    /// Gives each row its first search of a case. `steps` are for the progress bar.
    fn run_heat(&mut self, heat: &mut Heat, steps: (u64, u64)) -> Result {
        let (number, rows) = (heat.entries[0].number, self.contenders.len());
        let digest = self.digests.of_case(&heat.entries);
        let optimum = self.answers.as_ref().map_or(Ok(None), |it| it.of(number))?;
        heat.results.resize_with(rows, || None);
        if let Some(journal) = &mut self.journal {
            journal.take(number, digest.as_deref(), &mut heat.results)?;
        }
        let mut order: Vec<_> = self.contenders.iter_mut().collect();
        // The row that has the most in hand goes first, to set the pace.
        order.sort_by(|one, other| other.credit.partial_cmp(&one.credit).unwrap_or(Equal));
        // For each variant, the seconds that its fastest proof so far earns each row.
        let (mut earnings, mut warning) = (vec![None::<f64>; heat.entries.len()], None);
        for (turn, contender) in (0..).zip(&mut order) {
            let (entry, row) = (&heat.entries[contender.variant], contender.row.place);
            let (result, earning) = (&mut heat.results[row], &mut earnings[contender.variant]);
            if result.is_none() && !run::is_halted() && contender.suits(entry)? {
                let allowance = contender.credit.zip(*earning).map(|it| it.0 + it.1);
                let steps = (steps.0 * rows as u64 + turn, steps.1 * rows as u64);
                *result = contender.untried(entry).or_else(|| {
                    let end = contender.search(entry, self.detail, allowance, steps);
                    let (record, said) = end.map_err(|it| self.presenter.add_fault(it)).ok()?;
                    warning = warning.take().or(said);
                    Some(record)
                });
            }
            let Some(result) = result else { continue };
            (result.file, result.optimum) = (entry.file.into(), optimum);
            result.digest.clone_from(&digest);
            contender.time_left -= result.stats.seconds;
            if is_proof(result.ending()) {
                let own = result.fair_seconds() * PACE;
                *earning = Some(earning.map_or(own, |it| it.min(own)));
            }
            // What Ctrl-C cut short is for `--resume` to search again.
            if let Some(journal) = &mut self.journal
                && !(result.was_read() || run::is_halted())
            {
                let (contenders, heats) = (slice::from_mut(*contender), slice::from_mut(heat));
                timing::repeat(contenders, heats, SHORTEST_SAVED_TURN);
                (heat.results[row].iter()).try_for_each(|it| journal.append(it))?;
            }
            contender.searcher.trim();
        }
        for it in order {
            if let (Some(credit), Some(result)) = (&mut it.credit, &heat.results[it.row.place]) {
                // A search that the clock ended might have taken any time.
                let charge = match result.reason.as_deref() {
                    Some("time-limit") => result.stats.seconds,
                    _ => result.fair_seconds(),
                };
                let gain = earnings[it.variant].map_or(0.0, |earning| earning - charge);
                *credit = if result.behind { -1.0 } else { *credit + gain };
            }
        }
        // A warning is about the case, so each row would repeat it.
        warning.inspect(|it| repeats::warn(heat.entries[0].label(), it));
        Ok(())
    }

    /// This comes after the group's timing, since recording searches again.
    fn add_to_page(&mut self, heat: &Heat) -> Result {
        let (Some(page), false) = (&mut self.presenter.figures.page, run::is_halted()) else {
            return Ok(());
        };
        let answer = |it: &Option<Record>| Some(it.as_ref().filter(|it| it.was_tried())?.answer());
        let answers: Vec<_> = heat.results.iter().map(answer).collect();
        let runs = self.contenders.iter_mut().filter_map(|it| {
            let run = Run {
                entry: &heat.entries[it.variant],
                engine: Some(&it.row.spec),
                answer: answers[it.row.place].as_ref()?,
            };
            Some((it.row.place, run, &mut it.searcher))
        });
        page.record(&mut runs.collect::<Vec<_>>())
    }

    /// Prints the table, and says why rows or cases are missing from it, or why it may mislead.
    pub(super) fn finish(self, reading: Result) -> Result {
        let (cases, mut notes) = (self.presenter.cases(), Vec::new());
        for Contender { row, unsuited, .. } in &self.contenders {
            notes.extend(unsuited.as_ref().map(|(count, why)| match *count {
                all if all == cases => format!("{} was skipped: {why}", row.label()),
                some => format!("{} skipped {}: {why}", row.label(), counted(some, "case")),
            }));
        }
        if cfg!(debug_assertions) && cases > 0 {
            notes.push("this is a debug build, so its times mislead: build with --release".into());
        }
        if run::was_interrupted() {
            notes.push("interrupted: the engines may have had different numbers of cases".into());
        }
        self.presenter.finish(reading, notes, None)
    }
}
