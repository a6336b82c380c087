//! `check`: a puzzle's promises, tested on each case.

mod line;
mod summary;

use std::collections::HashSet;
use std::panic;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::{Catalog, CheckRequest, Entry};
use statewalk_views::units::bytes;
use summary::Summary;

use super::formats::LineFormat;
use crate::output::{Failure, Status, json, lock, terminal};
use crate::running::limits::{LimitArguments, ThreadArguments};
use crate::running::pool::{self, Attempt, Job, Outlet};
use crate::running::searcher::Searcher;
use crate::running::source::{Source, SourceArguments};
use crate::running::total_time::TotalTime;
use crate::running::{values, watch};

/// A check of so few states is not tried again for lack of memory.
const FEWEST_STATES: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  {program} check {puzzle} cases.txt
  {program} generate {puzzle} --count 1000 | {program} check {puzzle}
  {program} check {puzzle} cases.txt --case 3 --max-states 2M --time-limit 1m";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    /// Check this engine too, beside the standard ones and the puzzle's own; repeatable
    #[arg(long = "engine", value_name = "NAME[:KEY=VALUE,...]")]
    engines: Vec<String>,

    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: LineFormat,

    /// Explore about this many states of each case
    #[arg(long, visible_alias = "max-expanded", value_name = "N", default_value = "200k", value_parser = values::count, help_heading = "Limits")]
    max_states: u64,

    /// Spend about this long on each case at most
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = values::duration, help_heading = "Limits")]
    time_limit: Duration,

    /// The memory for the whole program, such as 500M or 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, help_heading = "Limits")]
    max_memory: Option<usize>,

    #[command(flatten)]
    total_time: TotalTime,

    #[command(flatten)]
    threads: ThreadArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    arguments.total_time.start();
    let limits = LimitArguments {
        time_limit: Some(arguments.time_limit),
        max_memory: arguments.max_memory,
        ..LimitArguments::default()
    };
    let source = Source::new(catalog, &arguments.source, &limits)?;
    for spec in &arguments.engines {
        source.check_engine(spec)?;
    }
    show_each_panic_once();
    let job = Arc::new(Checking {
        max_states: arguments.max_states.try_into().unwrap_or(usize::MAX),
        engines: arguments.engines.clone(),
        format: arguments.format,
        summary: Mutex::default(),
    });
    let end = pool::run(&source, &job, &limits, arguments.threads.start_pool()?);
    let summary = lock(&job.summary);
    // A broken promise sets the exit code even if nobody reads the output.
    let printed = match arguments.format {
        LineFormat::Text => terminal::print(summary.to_string()),
        LineFormat::Json => Ok(()),
    };
    match end.and(printed) {
        Ok(()) | Err(Failure::Halted) if !summary.is_sound() => Ok(Status::Broken),
        end => end.map(|()| Status::Success),
    }
}

/// The report names the state, and the standard message names the line of code. Every engine on
/// every case would repeat that message.
fn show_each_panic_once() {
    let (standard, seen) = (panic::take_hook(), Mutex::new(HashSet::new()));
    panic::set_hook(Box::new(move |panic| {
        if lock(&seen).insert(panic.location().map(ToString::to_string)) {
            terminal::try_clear_progress();
            standard(panic);
        }
    }));
}

struct Checking {
    max_states: usize,
    engines: Vec<String>,
    format: LineFormat,
    summary: Mutex<Summary>,
}

impl Job for Checking {
    fn answer(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        outlet: &mut Outlet,
    ) -> Result<Attempt, Failure> {
        let (memory, mut max_states) = (searcher.whole, self.max_states);
        let report = loop {
            let (report, has_fitted) = watch::within(memory, |cancel| {
                entry.case.check(&CheckRequest {
                    max_states,
                    time: searcher.time_limit(entry).unwrap_or_default(),
                    cancel,
                    engines: &self.engines,
                    preparer: &searcher.preparer,
                })
            });
            let report = report
                .map_err(|error| Failure::search(entry, "an engine that --engine names", &error))?;
            if !has_fitted && searcher.share < memory {
                return Ok(Attempt::NeedsAllMemory);
            } else if has_fitted || max_states <= FEWEST_STATES {
                break report;
            }
            // The tests need more memory than the explored states do.
            max_states = max_states.min(report.states()) / 3;
        };
        if max_states < self.max_states {
            let (states, memory) = (counted(max_states, "state"), bytes(memory as u64));
            let cause = format!("--max-memory {memory} left room for about {states}");
            outlet.warn(format!("{}: {cause}", entry.label()));
        }
        if self.format == LineFormat::Json {
            json::write_line(outlet.text(), Some(entry), line::Line::new(&report));
        }
        lock(&self.summary).add(entry, report);
        Ok(Attempt::Answered)
    }
}
