//! The filters, and holding one case to them.

use std::sync::{Mutex, MutexGuard};

use clap::{Args, ValueEnum};
use statewalk::{StopReason, Unfinished};
use statewalk_erased::{AnyCost, Detail, Ending, Entry, Purpose, is_optimal};

use crate::output::{Failure, Result, lock};
use crate::running::{LimitArguments, Searcher, Threads, TotalTime, prepare, run, values};

/// The expansions that a candidate gets, unless the user gives a limit. A time would make the
/// output depend on the machine.
const USUAL_EXPANSIONS: u64 = 2_000_000;

#[derive(Args)]
#[command(next_help_heading = "Filters")]
pub(super) struct Filters {
    /// Keep only cases that can be solved, or whose solution is also unique
    #[arg(long, value_enum, value_name = "KIND")]
    keep: Option<Keep>,

    /// Keep only cases whose optimum is at least this
    #[arg(long, value_name = "COST", value_parser = values::cost)]
    pub(super) min_cost: Option<AnyCost>,

    /// Try this many cases, and keep those with the highest optimum, the hardest first
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub(super) hardest_of: Option<u64>,

    /// Give up after this many cases [default: after 20,000 failures in a row, or 20 s of them]
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "hardest_of")]
    pub(super) tries: Option<u64>,

    #[command(flatten)]
    pub(super) limits: LimitArguments,

    #[command(flatten)]
    pub(super) total: TotalTime,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Keep {
    Solvable,
    Unique,
}

impl Filters {
    pub(super) fn are_given(&self) -> bool {
        let cost_is_bounded = self.min_cost.is_some() || self.limits.max_cost.is_some();
        self.keep.is_some() || self.hardest_of.is_some() || cost_is_bounded
    }
}

/// Each has the case's optimum, where that is known.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Passed(AnyCost),
    Failed(Option<AnyCost>),
    /// A limit stopped a search.
    Undecided(Option<AnyCost>),
}

impl Verdict {
    pub(super) fn cost(self) -> Option<AnyCost> {
        match self {
            Self::Passed(cost) => Some(cost),
            Self::Failed(cost) | Self::Undecided(cost) => cost,
        }
    }
}

pub(super) struct Judge<'a> {
    pub(super) filters: &'a Filters,
    searchers: Vec<Mutex<Searcher>>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(filters: &'a Filters) -> Result<Self> {
        let mut limits = filters.limits.clone();
        if limits.time_limit.is_none() {
            limits.max_expanded.get_or_insert(USUAL_EXPANSIONS);
        }
        let searchers = Searcher::for_threads(&limits, filters.threads.start()?);
        Ok(Self { filters, searchers })
    }

    /// A case whose optimum is not `wanted` fails, whatever else holds.
    pub(super) fn verdict(
        &self,
        mut entry: Entry,
        wanted: &dyn Fn(AnyCost) -> bool,
    ) -> Result<Verdict> {
        let least = self.filters.min_cost.map_or(0.0, AnyCost::to_f64);
        let cost = match self.optimum(&mut entry)? {
            Verdict::Passed(cost) if cost.to_f64() < least || !wanted(cost) => {
                return Ok(Verdict::Failed(Some(cost)));
            }
            Verdict::Passed(cost) if self.filters.keep == Some(Keep::Unique) => cost,
            other => return Ok(other),
        };
        match (self.searcher()).ask(&entry, |it, _| entry.case.is_solution_unique(it, &mut ())) {
            Ok(Some(true)) => Ok(Verdict::Passed(cost)),
            Ok(Some(false)) => Ok(Verdict::Failed(Some(cost))),
            Ok(None) | Err(Unfinished::Stopped(_)) => Ok(Verdict::Undecided(Some(cost))),
            Err(Unfinished::Failed(error)) => Err(Failure::search(&entry, "generate", error)),
        }
    }

    /// It passes any case that has an optimum within the limits.
    pub(super) fn optimum(&self, entry: &mut Entry) -> Result<Verdict> {
        let mut searcher = self.searcher();
        let purpose = match self.filters.keep {
            Some(Keep::Unique) => Purpose::Routes,
            _ => Purpose::Search,
        };
        prepare(entry, &searcher.preparer, purpose)?;
        let answer = searcher.solve(entry, None, Detail::CostAlone, &mut ());
        searcher.trim();
        Ok(match run::go_on().and(answer)?.ending {
            Ending::Solved(cost, guarantee) if is_optimal(guarantee) => Verdict::Passed(cost),
            Ending::Unsolvable | Ending::Stopped(StopReason::Cost, _) => Verdict::Failed(None),
            _ => Verdict::Undecided(None),
        })
    }

    fn searcher(&self) -> MutexGuard<'_, Searcher> {
        lock(&self.searchers[rayon::current_thread_index().unwrap_or(0)])
    }
}
