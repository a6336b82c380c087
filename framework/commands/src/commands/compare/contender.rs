//! One row of a comparison, and its first search of each case.

use std::time::Duration;

use statewalk::wording::grouped;
use statewalk::{Stats, StopReason};
use statewalk_erased::{Answer, AnyCost, Detail, Ending, Entry, SolveError, Watcher};

use super::stopwatch::{Stopwatch, Usage};
use super::sweep::Entrant;
use crate::commands::experiment::agreement::is_proof;
use crate::commands::experiment::{Measurement, Row};
use crate::output::{Failure, terminal};
use crate::running::limits::LimitArguments;
use crate::running::searcher::Searcher;

/// A search that was cut short with less than this share of its seconds was kept waiting.
const FAIR_SHARE: f64 = 0.5;

pub(super) struct Contender {
    pub(super) row: Row,
    pub(super) variant: usize,
    /// Whether a case that it does not suit is an error.
    pub(super) must_suit: bool,
    pub(super) searcher: Searcher,
    /// For each case of the group so far: none if it was unsuited, failed or was interrupted.
    pub(super) results: Vec<Option<Measurement>>,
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
    pub(super) fn new(entrant: Entrant, limits: &LimitArguments, contenders: usize) -> Self {
        let (mut limits, without) = (limits.clone(), entrant.without);
        limits.without = without;
        let mut searcher = Searcher::new(&limits, 1);
        // All the idle engines together should hold little of the memory.
        searcher.most_kept = searcher.whole / (12 * contenders);
        Self {
            row: entrant.row,
            variant: entrant.variant,
            must_suit: !entrant.is_deprived,
            searcher,
            results: Vec::new(),
            unsuited: None,
            spent: 0.0,
            spent_on_rounds: 0.0,
            credit: None,
            is_behind: false,
        }
    }

    pub(super) fn require_suited(&mut self, entries: &[Entry]) -> Result<(), Failure> {
        entries.iter().try_for_each(|entry| {
            let suits = self.searcher.suits(entry, &self.row.spec);
            suits.map_err(|it| Failure::search(entry, &self.row.label(), &SolveError::Unsuited(it)))
        })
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
    pub(super) fn untried(&self) -> Measurement {
        let ending = Ending::Stopped(StopReason::Time, AnyCost::Whole(0));
        Measurement {
            cpu_seconds: Some(0.0),
            is_behind: self.is_behind,
            ..Measurement::new(Answer::new(ending))
        }
    }

    /// Searches `entry` and replays its route, which also warms the engine up. Past `allowance`
    /// seconds, it is behind. `steps` are for the progress bar.
    pub(super) fn answer(
        &mut self,
        entry: &Entry,
        detail: Detail,
        allowance: Option<f64>,
        stopwatch: &mut Stopwatch,
        steps: (u64, u64),
    ) -> Result<Measurement, SolveError> {
        let (mut cap, row) = (allowance, self.row.spec.clone());
        let mut progress = |stats: &Stats| {
            let case = entry.number;
            terminal::progress(Some(steps), || match stats.expanded {
                0 => format!("{row}, case {case}"),
                count => format!("{row}, case {case}: {} expanded", grouped(count)),
            });
        };
        progress(&Stats::default());
        let mut result = loop {
            self.searcher.cap = cap.map(Duration::from_secs_f64);
            let result = self.measure(entry, detail, stopwatch, &mut progress);
            self.searcher.cap = None;
            let mut result = result?;
            let (stats, ending) = (&result.answer.stats, result.answer.ending);
            let is_cut = !is_proof(ending)
                && cap.is_some_and(|cap| result.seconds() >= cap)
                && !self.searcher.is_out_of_time(entry, stats);
            if is_cut && allowance.is_some_and(|it| result.fair_seconds() < it * FAIR_SHARE) {
                cap = cap.map(|cap| cap * 4.0);
            } else {
                result.is_behind = is_cut;
                result.is_repeatable &= !is_cut;
                break result;
            }
        };
        let preparing = entry.preparing.own + entry.preparing.shared + result.answer.setup.time;
        result.preparing_seconds = Some(preparing.as_secs_f64());
        let chosen = entry.case.chosen_options().into_iter();
        // A heuristic that is switched off was not had.
        let chosen = chosen.filter(|(key, _)| !self.row.config.without.iter().any(|it| it == key));
        result.chosen = chosen.map(|(key, value)| (key.to_owned(), value)).collect();
        Ok(result)
    }

    /// Searches `entry` once.
    pub(super) fn measure(
        &mut self,
        entry: &Entry,
        detail: Detail,
        stopwatch: &mut Stopwatch,
        watcher: &mut impl Watcher,
    ) -> Result<Measurement, SolveError> {
        let (searcher, spec) = (&mut self.searcher, Some(self.row.spec.as_str()));
        let (answer, usage) = stopwatch.time(|| searcher.solve(entry, spec, detail, watcher));
        let answer = answer?;
        let (seconds, usage) = (answer.stats.time.as_secs_f64(), usage.as_ref());
        let is_timed_out =
            !is_proof(answer.ending) && searcher.is_out_of_time(entry, &answer.stats);
        Ok(Measurement {
            cpu_seconds: Some(usage.map_or(seconds, |it| it.of_search(seconds))),
            timings: 1,
            is_repeatable: !is_timed_out && !usage.is_some_and(Usage::had_helpers),
            ..Measurement::new(answer)
        })
    }
}
