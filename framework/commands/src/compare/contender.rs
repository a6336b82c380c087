//! One engine in a comparison, and its first pass over a group of cases.

use std::time::Duration;

use statewalk::{Stats, StopReason};
use statewalk_kit::erased::{Amount, Answer, Detail, Ending, SolveError, Watcher};

use super::tally::Tally;
use super::timing::Repeats;
use crate::arguments::LimitArguments;
use crate::failure::Failure;
use crate::searcher::Searcher;
use crate::source::Entry;
use crate::wording::grouped;
use crate::{interrupt, terminal};

/// What one engine made of one case.
#[derive(Debug)]
pub(super) struct Run {
    /// Its time is the median of the samples, if there are any.
    pub(super) answer: Answer,
    /// The seconds of each timed round.
    pub(super) samples: Vec<f64>,
    /// False if the engine had used up its total time.
    pub(super) was_tried: bool,
}

pub(super) struct Contender {
    pub(super) spec: String,
    /// What the engine says of itself, for when it solves nothing.
    pub(super) stated_guarantee: &'static str,
    pub(super) searcher: Searcher,
    /// One for each case of the present group: none if it was unsuited, failed or was interrupted.
    pub(super) runs: Vec<Option<Run>>,
    pub(super) tally: Tally,
    pub(super) repeats: Repeats,
    spent: Duration,
    contenders: u64,
}

impl Contender {
    pub(super) fn new(
        spec: &str,
        stated_guarantee: &'static str,
        limits: &LimitArguments,
        contenders: usize,
    ) -> Self {
        Self {
            spec: spec.to_owned(),
            stated_guarantee,
            searcher: Searcher::new(limits, 1),
            runs: Vec::new(),
            tally: Tally::default(),
            repeats: Repeats::default(),
            spent: Duration::ZERO,
            contenders: contenders as u64,
        }
    }

    pub(super) fn require_suited(&mut self, entries: &[Entry]) -> Result<(), Failure> {
        entries.iter().try_for_each(|entry| {
            let suits = self.suits(entry).map_err(SolveError::Unsuited);
            suits.map_err(|error| Failure::search(&entry.label(), &self.spec, &error))
        })
    }

    fn suits(&mut self, entry: &Entry) -> Result<(), String> {
        let Searcher {
            cache, arguments, ..
        } = &mut self.searcher;
        entry.case.suits(cache, &self.spec, &arguments.without)
    }

    /// Searches each case once and replays its route, which also warms the engine up.
    ///
    /// `turn` is this engine's place among so many. Returns the searches that failed.
    pub(super) fn answer(
        &mut self,
        entries: &[Entry],
        detail: Detail,
        total_time: Duration,
        (turn, turns): (usize, usize),
    ) -> Vec<Failure> {
        let mut faults = Vec::new();
        self.runs.clear();
        for (index, entry) in entries.iter().enumerate() {
            let steps = (
                (turn * entries.len() + index) as u64,
                (turns * entries.len()) as u64,
            );
            let run = self
                .run(entry, detail, total_time, steps)
                .unwrap_or_else(|error| {
                    faults.push(Failure::search(&entry.label(), &self.spec, &error));
                    None
                });
            self.runs.push(run);
        }
        self.end_turn();
        faults
    }

    fn run(
        &mut self,
        entry: &Entry,
        detail: Detail,
        total_time: Duration,
        steps: (u64, u64),
    ) -> Result<Option<Run>, SolveError> {
        if interrupt::is_halted() {
            return Ok(None);
        }
        if let Err(reason) = self.suits(entry) {
            self.tally.unsuited += 1;
            self.tally.unsuited_because.get_or_insert(reason);
            return Ok(None);
        }
        let was_tried = self.spent <= total_time;
        let answer = if was_tried {
            let mut narrator = Narrator {
                spec: &self.spec,
                case: entry.number,
                steps,
            };
            narrator.progress(&Stats::default());
            self.searcher
                .solve(&*entry.case, Some(&self.spec), detail, &mut narrator)?
        } else {
            Answer::stopped(StopReason::Time)
        };
        self.spent += answer.stats.time;
        Ok(Some(Run {
            answer,
            samples: Vec::new(),
            was_tried,
        }))
    }

    /// Frees large tables, so that all the idle engines together hold little of the memory.
    pub(super) fn end_turn(&mut self) {
        self.searcher.trim(12 * self.contenders);
    }

    /// Adds the group's runs to the tally. `bests` has the lowest cost found for each case.
    pub(super) fn count(&mut self, bests: &[Option<Amount>]) {
        for (run, &best) in self.runs.iter().zip(bests) {
            if let Some(run) = run {
                self.tally.add(run, best);
            }
        }
    }
}

impl Run {
    pub(super) fn is_decided(&self) -> bool {
        !matches!(self.answer.ending, Ending::Stopped(..))
    }

    pub(super) fn seconds(&self) -> f64 {
        self.answer.stats.time.as_secs_f64()
    }
}

struct Narrator<'a> {
    spec: &'a str,
    case: u64,
    steps: (u64, u64),
}

impl Watcher for Narrator<'_> {
    fn progress(&mut self, stats: &Stats) {
        terminal::progress(Some(self.steps), || match stats.expanded {
            0 => format!("{}, case {}", self.spec, self.case),
            count => format!(
                "{}, case {}: {} expanded",
                self.spec,
                self.case,
                grouped(count)
            ),
        });
    }
}
