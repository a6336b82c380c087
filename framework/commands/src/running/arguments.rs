//! The arguments that many commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use statewalk::Capability;
use statewalk_erased::{AnyCost, Preparer};
use statewalk_kit::{Encoding, Symbols};

use super::{memory, run, values};
use crate::output::{Result, terminal};

#[derive(Clone, Default, Args)]
pub(crate) struct SourceArguments {
    /// The puzzle; `list` names them
    pub(crate) puzzle: String,

    /// Files of cases; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) files: Vec<PathBuf>,

    /// Give one of the puzzle's options a value; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = values::setting)]
    pub(crate) settings: Vec<(String, String)>,

    /// Only these cases, counted from 1 through all the files, such as 2,5-9
    #[arg(long = "case", value_name = "CASES", value_delimiter = ',', value_parser = values::cases)]
    pub(crate) cases: Vec<RangeInclusive<u64>>,

    /// After a faulty case, report it and read on; its answer is ! and the exit code is 2
    #[arg(long)]
    pub(crate) keep_going: bool,

    /// The files' encoding, such as gbk or latin1 [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "LABEL")]
    pub(crate) encoding: Option<Encoding>,

    /// The files draw with other symbols: pairs of theirs and the puzzle's, such as 'X=# *=$'
    #[arg(long, value_name = "PAIRS", allow_hyphen_values = true)]
    pub(crate) symbols: Option<Symbols>,
}

#[derive(Clone, Default, Args)]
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
    pub(crate) fn preparer(&self) -> Preparer {
        let has_tables = !self.without.contains(&Capability::Abstractions);
        Preparer {
            budget: run::limits(run::memory_for_cases(), None).start(),
            time_limit: self.time_limit,
            shared_time_left: self.table_time,
            resident: || memory::usage().unwrap_or_default().0,
            progress: terminal::progress_bar,
            shared_tables: has_tables.then(Default::default),
        }
    }
}

#[derive(Args)]
pub(crate) struct TotalTime {
    /// Stop the whole run after this long, tables that cases share included
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = "Limits")]
    pub(crate) total_time: Option<Duration>,
}

#[derive(Args)]
pub(crate) struct Threads {
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Limits")]
    threads: Option<u16>,
}

impl Threads {
    /// Starts rayon's global pool, and says how many threads it has.
    pub(crate) fn start(&self) -> Result<usize> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        match pool.stack_size(run::STACK_BYTES).build_global() {
            // An error with no source says only that the program had started the pool itself.
            Err(error) if std::error::Error::source(&error).is_some() => {
                bail!("{threads} threads cannot be started: {error}; lower --threads")
            }
            _ => Ok(rayon::current_num_threads()),
        }
    }
}
