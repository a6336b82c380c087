//! `check`: a puzzle's promises, tested on each case.

mod summary;
mod watch;

use std::collections::HashSet;
use std::panic;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;
use statewalk::check::{CheckReport, Finding};
use statewalk_kit::erased::{Budget, Catalog};
use summary::Summary;

use crate::arguments::{LimitArguments, LineFormat, ThreadArguments, values};
use crate::failure::{Failure, Status};
use crate::json::{self, Object};
use crate::pipeline::{self, Attempt, Job, Outlet};
use crate::searcher::Searcher;
use crate::source::{Entry, Source, SourceArguments};
use crate::terminal::lock;
use crate::wording::{bytes, counted};
use crate::{interrupt, terminal};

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
    threads: ThreadArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let limits = LimitArguments {
        max_memory: arguments.max_memory,
        ..LimitArguments::default()
    };
    let source = Source::new(catalog, &arguments.source, limits.memory())?;
    for spec in &arguments.engines {
        source.check_engine(spec)?;
    }
    show_each_panic_once();
    let summary = Arc::new(Mutex::new(Summary::default()));
    let job = Checking {
        budget: Budget {
            max_states: arguments.max_states.try_into().unwrap_or(usize::MAX),
            time: arguments.time_limit,
            cancel: interrupt::halt().clone(),
            engines: arguments.engines.clone(),
        },
        format: arguments.format,
        summary: Arc::clone(&summary),
    };
    let end = pipeline::run(&source, job, &limits, arguments.threads.start_pool()?);
    let summary = lock(&summary);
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
    budget: Budget,
    format: LineFormat,
    summary: Arc<Mutex<Summary>>,
}

impl Job for Checking {
    fn answer(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        is_alone: bool,
        outlet: &mut Outlet,
    ) -> Result<Attempt, Failure> {
        let (memory, mut budget) = (searcher.arguments.memory(), self.budget.clone());
        let report = loop {
            let (report, has_fitted) = watch::within(memory, |cancel| {
                budget.cancel = cancel.clone();
                entry.case.check(&budget)
            });
            let report = report.map_err(|error| {
                Failure::search(&entry.label(), "an engine that --engine names", &error)
            })?;
            if !has_fitted && !is_alone {
                return Ok(Attempt::NeedsAllMemory);
            } else if has_fitted || budget.max_states <= FEWEST_STATES {
                break report;
            }
            // The tests need more memory than the explored states do.
            budget.max_states = budget.max_states.min(report.states()) / 3;
        };
        if budget.max_states < self.budget.max_states {
            let (states, memory) = (
                counted(budget.max_states as u64, "state"),
                bytes(memory as u64),
            );
            let cause = format!("--max-memory {memory} left room for about {states}");
            outlet.message(terminal::warning, format!("{}: {cause}", entry.label()));
        }
        if self.format == LineFormat::Json {
            json::line(outlet.text(), |line| {
                write_report(line.case(entry), &report);
            });
        }
        lock(&self.summary).add(entry, report);
        Ok(Attempt::Answered)
    }
}

fn write_report(line: &mut Object<'_>, report: &CheckReport) {
    line.number("sound", report.is_sound())
        .number("states", report.states())
        .number("moves", report.moves());
    if let Some(left_out) = report.left_out() {
        line.text("left_out", left_out);
    }
    line.object("promises", |promises| {
        for finding in report.findings() {
            promises.object(finding.promise().name(), |object| {
                write_finding(object, finding);
            });
        }
    });
}

fn write_finding(object: &mut Object<'_>, finding: &Finding) {
    object.text("status", finding.status().name());
    if !finding.detail().is_empty() {
        object.text("detail", finding.detail());
    }
    if let Some(fault) = finding.fault() {
        object.text("message", fault.message());
        if let Some(state) = fault.state() {
            object.text("state", state);
        }
        object
            .texts("states", fault.states())
            .texts("actions", fault.actions());
    }
}
