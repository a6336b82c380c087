//! The arguments that bound a search.

use std::num::NonZero;
use std::time::Duration;
use std::{process, thread};

use clap::Args;
use statewalk::Capability;
use statewalk_erased::AnyCost;

use super::{memory, values};
use crate::output::Failure;

/// A puzzle gets the same stack on every thread as on the main one.
pub(crate) const STACK_BYTES: usize = 8 << 20;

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

    /// Search as if the puzzle lacked a capability, such as heuristic, indexing or symmetry; repeatable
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
}

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct TotalTime {
    /// Stop the whole run after this long, tables that cases share included
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub(crate) total_time: Option<Duration>,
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
