//! One row of a comparison, and its first search of each case.

use std::borrow::Cow;
use std::time::Duration;

use statewalk::wording::grouped;
use statewalk::{Stats, StopReason};
use statewalk_erased::{Answer, AnyCost, Detail, Ending, Entry, SolveError, Watcher};

use super::stopwatch::{Stopwatch, Usage};
use crate::commands::experiment::agreement::is_proof;
use crate::commands::experiment::{Record, Row, Setup, THIS_BUILD};
use crate::output::{Failure, terminal};
use crate::running::searcher::Searcher;

/// A search that was cut short with less than this share of its seconds was kept waiting.
const FAIR_SHARE: f64 = 0.5;

pub(super) struct Contender {
    pub(super) row: Row,
    /// Which setting of the puzzle's options it has.
    pub(super) variant: usize,
    /// Whether a case that it does not suit is an error.
    pub(super) must_suit: bool,
    pub(super) searcher: Searcher,
    stopwatch: Stopwatch,
    /// For each case of the group so far: none if it was unsuited, failed or was interrupted.
    pub(super) results: Vec<Option<Record>>,
    /// How many cases it did not suit, and the reason for the first.
    pub(super) unsuited: Option<(u64, String)>,
    /// The seconds of its first searches, and of its timed rounds.
    pub(super) spent: f64,
    pub(super) spent_on_rounds: f64,
    /// Under the quick default, the seconds that it had in hand before this group.
    pub(super) credit: Option<f64>,
    pub(super) is_behind: bool,
}

impl Contender {
    pub(super) fn new(row: Row, variant: usize, searcher: Searcher) -> Self {
        Self {
            row,
            variant,
            must_suit: false,
            searcher,
            stopwatch: Stopwatch::new(),
            results: Vec::new(),
            unsuited: None,
            spent: 0.0,
            spent_on_rounds: 0.0,
            credit: None,
            is_behind: false,
        }
    }

    /// Makes ready for a group of cases.
    pub(super) fn begin(&mut self, entries: &[Entry]) -> Result<(), Failure> {
        self.results.clear();
        entries
            .iter()
            .filter(|_| self.must_suit)
            .try_for_each(|entry| {
                let suits = self.searcher.suits(entry, &self.row.spec);
                suits.map_err(|it| {
                    Failure::search(entry, &self.row.label(), &SolveError::Unsuited(it))
                })
            })
    }

    pub(super) fn result(&self, case: usize) -> Option<&Record> {
        self.results.get(case)?.as_ref()
    }

    /// Whether it suits `entry`. If not, that is counted.
    pub(super) fn suits(&mut self, entry: &Entry) -> bool {
        let Err(reason) = self.searcher.suits(entry, &self.row.spec) else {
            return true;
        };
        self.unsuited.get_or_insert((0, reason)).0 += 1;
        false
    }

    /// The result for a case that it has no time for.
    pub(super) fn untried(&self, entry: &Entry) -> Record {
        let answer = Answer::new(Ending::Stopped(StopReason::Time, AnyCost::Whole(0)));
        let mut record = self.record(entry, &answer, 0.0);
        (record.timings, record.behind) = (Some(0), self.is_behind);
        record
    }

    /// Searches `entry` and replays its route, which also warms the engine up. Past `allowance`
    /// seconds, it is behind. `steps` are for the progress bar.
    pub(super) fn search(
        &mut self,
        entry: &Entry,
        detail: Detail,
        allowance: Option<f64>,
        steps: (u64, u64),
        warning: &mut Option<String>,
    ) -> Result<Record, Failure> {
        let (mut cap, row, case) = (allowance, self.row.spec.clone(), entry.number);
        let mut progress = |stats: &Stats| {
            terminal::progress(Some(steps), || match stats.expanded {
                0 => format!("{row}, case {case}"),
                count => format!("{row}, case {case}: {} expanded", grouped(count)),
            });
        };
        progress(&Stats::default());
        loop {
            self.searcher.cap = cap.map(Duration::from_secs_f64);
            let end = self.measure(entry, detail, &mut progress);
            self.searcher.cap = None;
            let (answer, usage) =
                end.map_err(|it| Failure::search(entry, &self.row.label(), &it))?;
            let mut record = self.record(entry, &answer, usage.cpu_seconds);
            let is_open = !is_proof(answer.ending);
            let is_timed_out = is_open && self.searcher.is_out_of_time(entry, &answer.stats);
            let is_cut =
                is_open && !is_timed_out && cap.is_some_and(|it| record.stats.seconds >= it);
            if is_cut && allowance.is_some_and(|it| record.fair_seconds() < it * FAIR_SHARE) {
                cap = cap.map(|cap| cap * 4.0);
                continue;
            }
            let preparing = entry.preparing.own + entry.preparing.shared + answer.setup.time;
            record.stats.preparing_seconds = Some(preparing.as_secs_f64());
            record.repeatable = (is_cut || is_timed_out || usage.had_helpers).then_some(false);
            record.behind = is_cut;
            // A heuristic that is switched off was not had.
            let chosen = entry.case.chosen_options().into_iter();
            let chosen =
                chosen.filter(|(key, _)| !self.row.config.without.iter().any(|it| it == key));
            (record.config.get_or_insert_default().chosen)
                .extend(chosen.map(|(key, value)| (key.to_owned(), value)));
            *warning = warning.take().or(answer.warning);
            return Ok(record);
        }
    }

    /// Searches `entry` once.
    pub(super) fn measure(
        &mut self,
        entry: &Entry,
        detail: Detail,
        watcher: &mut impl Watcher,
    ) -> Result<(Answer, Usage), SolveError> {
        let started = self.stopwatch.start();
        let answer = (self.searcher).solve(entry, Some(&self.row.spec), detail, watcher)?;
        let usage = self.stopwatch.usage(started, answer.stats.time);
        Ok((answer, usage))
    }

    fn record(&self, entry: &Entry, answer: &Answer, cpu_seconds: f64) -> Record {
        let mut record = Record::new(entry, &self.row.spec, answer);
        (record.timings, record.stats.cpu_seconds) = (Some(1), Some(cpu_seconds));
        record.build = Some(Cow::Borrowed(&THIS_BUILD));
        record.config = Some(Box::new(Setup {
            row: Cow::Borrowed(self.row.config),
            threads: rayon::current_num_threads(),
            ..Setup::default()
        }));
        record
    }
}
