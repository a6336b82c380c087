//! `check`: a puzzle's promises, tested on each case.

mod line;
mod summary;

use std::collections::HashSet;
use std::panic;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;
use statewalk::{StopReason, Unfinished};
use statewalk_erased::{Catalog, Entry};
use summary::Summary;

use super::formats::LineFormat;
use crate::output::{Failure, Status, json, lock, terminal};
use crate::running::limits::{LimitArguments, ThreadArguments, TotalTime};
use crate::running::pool::{self, Attempt, Job, Output};
use crate::running::runner::Runner;
use crate::running::searcher::{Searcher, as_known};
use crate::running::source::{Source, SourceArguments};
use crate::running::values;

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
    let limits = LimitArguments {
        time_limit: Some(arguments.time_limit),
        max_expanded: Some(arguments.max_states),
        max_memory: arguments.max_memory,
        // The checker tests the abstractions themselves, so their tables are not built.
        without: vec![statewalk::Capability::Abstractions],
        ..LimitArguments::default()
    };
    let runner = Runner::start(&limits, arguments.total_time.total_time);
    let source = Source::new(catalog, &arguments.source, &runner)?;
    for spec in &arguments.engines {
        source.check_engine(spec)?;
    }
    show_each_panic_once();
    let job = Arc::new(Checking {
        engines: arguments.engines.clone(),
        format: arguments.format,
        summary: Mutex::default(),
    });
    let end = pool::run(&source, &job, arguments.threads.start_pool()?);
    let summary = lock(&job.summary);
    // A broken promise sets the exit code even if nobody reads the output.
    let printed = match arguments.format {
        LineFormat::Text => terminal::print(summary.to_string()),
        LineFormat::Json => Ok(()),
    };
    match end.and(printed) {
        Ok(()) | Err(Failure::Halted) if !summary.is_sound() => Ok(Status::Broken),
        end => runner.status(end),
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
    engines: Vec<String>,
    format: LineFormat,
    summary: Mutex<Summary>,
}

impl Job for Checking {
    fn answer(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        output: &mut Output,
    ) -> Result<Attempt, Failure> {
        let report = searcher.ask(entry, |request, _| entry.case.check(request, &self.engines));
        let report = report
            .map_err(|error| Failure::search(entry, "an engine that --engine names", &error))?;
        let stop = Unfinished::Stopped(StopReason::Memory);
        let lacked_memory = searcher.was_over_memory() || report.unfinished() == Some(&stop);
        if lacked_memory && !searcher.has_all_memory() {
            return Ok(Attempt::NeedsAllMemory);
        }
        match report.unfinished() {
            Some(Unfinished::Failed(error)) => {
                return Err(Failure::search(entry, "check", &error.clone().into()));
            }
            Some(&Unfinished::Stopped(reason)) => {
                searcher.runner.note_stopped();
                output.warn(format!(
                    "{}: nothing was checked: {}",
                    entry.label(),
                    searcher.cause(as_known(reason))
                ));
            }
            None if lacked_memory => {
                let cause = searcher.cause(StopReason::Memory);
                output.warn(format!("{}: the check ended early: {cause}", entry.label()));
            }
            None => {}
        }
        if self.format == LineFormat::Json {
            json::write_line(output.text(), Some(entry), line::Line::new(&report));
        }
        lock(&self.summary).add(entry, report);
        Ok(Attempt::Answered)
    }
}
