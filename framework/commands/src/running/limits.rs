//! The arguments that bound a search.

use std::num::NonZero;
use std::time::Duration;
use std::{process, thread};

use clap::Args;
use statewalk::{Capability, Limits};
use statewalk_erased::{AnyCost, Preparer};

use super::{interrupt, memory, total_time, values};
use crate::output::{Failure, terminal};

/// A puzzle gets the same stack on every thread as on the main one.
pub(crate) const STACK_BYTES: usize = 8 << 20;
/// What reading and preparing may take under even a tiny limit on memory.
const LEAST_FOR_CASES: usize = 8 << 20;

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArguments {
    /// Stop each case after this long, such as 500ms, 2s or 1m
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub(crate) time_limit: Option<Duration>,

    /// Stop each search after this many expansions
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub(crate) max_expanded: Option<u64>,

    /// The memory for the whole program, such as 500M or 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub(crate) max_memory: Option<usize>,

    /// Leave out every route that costs more than this
    #[arg(long, value_name = "COST", value_parser = values::cost)]
    pub(crate) max_cost: Option<AnyCost>,

    /// Search as if the puzzle lacked a capability: heuristic, dead-ends, uniform-cost, indexing,
    /// unindexing, dominance, pruning, reversal or guidance; repeatable
    #[arg(long, value_name = "CAPABILITY", value_delimiter = ',', value_parser = values::capability)]
    pub(crate) without: Vec<Capability>,

    /// The time for all the tables that cases share, where no deadline bounds the run.
    #[arg(skip)]
    pub(crate) table_time: Option<Duration>,
}

impl LimitArguments {
    /// The memory for the whole process.
    pub(crate) fn memory(&self) -> usize {
        self.max_memory.unwrap_or_else(memory::default_limit)
    }

    /// The memory for reading and preparing.
    pub(super) fn memory_for_cases(&self) -> usize {
        self.memory().max(LEAST_FOR_CASES)
    }

    /// The limit on expansions, with `memory` bytes. The time that is left depends on the case.
    pub(super) fn limits(&self, memory: usize) -> Limits {
        let limits = Limits::new().memory(memory);
        limits.expanded(self.max_expanded.unwrap_or(u64::MAX))
    }

    pub(crate) fn preparer(&self) -> Preparer {
        let limits = total_time::timed(Limits::new().memory(self.memory_for_cases()), None);
        Preparer {
            budget: limits.cancelled_by(interrupt::halt()).start(),
            time_limit: self.time_limit,
            shared_time_left: self.table_time,
            resident: || memory::resident().unwrap_or(0),
            progress: terminal::progress_bar,
        }
    }
}

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct ThreadArguments {
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArguments {
    /// Starts rayon's global pool, and says how many threads it has.
    pub(crate) fn start_pool(self) -> Result<usize, Failure> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES)
            // A panic ends the program, as it does on the main thread.
            .panic_handler(|_| process::exit(101));
        match pool.build_global() {
            // An error with no source says only that the program had started the pool itself.
            Err(error) if std::error::Error::source(&error).is_some() => Err(Failure::bad_input(
                format_args!("{threads} threads cannot be started: {error}; lower --threads"),
            )),
            _ => Ok(rayon::current_num_threads()),
        }
    }
}
