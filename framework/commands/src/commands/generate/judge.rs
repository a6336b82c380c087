//! The filters, and holding one case to them.

use std::sync::Mutex;

use clap::{Args, ValueEnum};
use statewalk::{StopReason, Unfinished};
use statewalk_erased::{AnyCost, Detail, Ending, Entry, Purpose};

use crate::commands::experiment::agreement::is_proof;
use crate::output::{Failure, lock};
use crate::running::limits::{LimitArguments, ThreadArguments, TotalTime};
use crate::running::runner::Runner;
use crate::running::searcher::Searcher;
use crate::running::{interrupt, prepare, values};

/// The expansions that a candidate gets, unless the user gives a limit. A time would make the
/// output depend on the machine.
const USUAL_EXPANSIONS: u64 = 2_000_000;

#[derive(Debug, Args)]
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
    pub(super) total_time: TotalTime,

    #[command(flatten)]
    threads: ThreadArguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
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
    pub(super) runner: Runner,
    /// One for each thread of the pool.
    searchers: Vec<Mutex<Searcher>>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(filters: &'a Filters, runner: &Runner) -> Result<Self, Failure> {
        let (mut limits, threads) = (filters.limits.clone(), filters.threads.start_pool()?);
        if limits.time_limit.is_none() {
            limits.max_expanded.get_or_insert(USUAL_EXPANSIONS);
        }
        let runner = runner.with_limits(limits);
        let searcher = |_| Mutex::new(Searcher::new(&runner, threads));
        let searchers = (0..threads).map(searcher).collect();
        Ok(Self {
            filters,
            runner,
            searchers,
        })
    }

    /// A case whose optimum is not `wanted` fails, whatever else holds.
    pub(super) fn verdict(
        &self,
        mut entry: Entry,
        wanted: impl Fn(AnyCost) -> bool,
    ) -> Result<Verdict, Failure> {
        let least = self.filters.min_cost.map_or(0.0, AnyCost::to_f64);
        let cost = match self.optimum(&mut entry)? {
            Verdict::Passed(cost) if cost.to_f64() < least || !wanted(cost) => {
                return Ok(Verdict::Failed(Some(cost)));
            }
            Verdict::Passed(cost) if self.filters.keep == Some(Keep::Unique) => cost,
            other => return Ok(other),
        };
        let is_unique = lock(self.searcher()).ask(&entry, |request, _| {
            entry.case.is_solution_unique(request, &mut ())
        });
        match is_unique {
            Ok(Some(true)) => Ok(Verdict::Passed(cost)),
            Ok(Some(false)) => Ok(Verdict::Failed(Some(cost))),
            Ok(None) | Err(Unfinished::Stopped(_)) => Ok(Verdict::Undecided(Some(cost))),
            Err(Unfinished::Failed(error)) => {
                Err(Failure::search(&entry, "generate", &error.into()))
            }
        }
    }

    /// It passes any case that has an optimum within the limits.
    pub(super) fn optimum(&self, entry: &mut Entry) -> Result<Verdict, Failure> {
        let mut searcher = lock(self.searcher());
        let purpose = match self.filters.keep {
            Some(Keep::Unique) => Purpose::Routes,
            _ => Purpose::Search,
        };
        prepare::prepare(entry, &searcher.preparer, purpose)?;
        let answer = searcher.solve(entry, None, Detail::CostAlone, &mut ());
        searcher.trim();
        if interrupt::is_halted() {
            return Err(Failure::Halted);
        }
        let answer = answer.map_err(|error| Failure::search(entry, "generate", &error))?;
        Ok(match answer.ending {
            Ending::Solved(cost, _) if is_proof(answer.ending) => Verdict::Passed(cost),
            Ending::Unsolvable | Ending::Stopped(StopReason::Cost, _) => Verdict::Failed(None),
            _ => Verdict::Undecided(None),
        })
    }

    fn searcher(&self) -> &Mutex<Searcher> {
        &self.searchers[rayon::current_thread_index().unwrap_or(0)]
    }
}
