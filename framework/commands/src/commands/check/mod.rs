//! `check`: a puzzle's promises, tested on each case.

mod summary;

use std::collections::HashSet;
use std::panic;
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;
use statewalk::check::{CheckReport, Fault};
use statewalk::{Capability, StopReason::Memory, Unfinished};
use statewalk_erased::{Catalog, Entry};

use super::formats::LineFormat;
use crate::output::{Failure, Object, Result, Status, lock, print, terminal};
use crate::running::pool::{self, Attempt};
use crate::running::{
    LimitArguments, Source, SourceArguments, Threads, TotalTime, values, watchdog,
};
use summary::Summary;

const EXAMPLES: &str = "\
Examples:
  {program} check {puzzle} cases.txt
  {program} generate {puzzle} --count 1000 | {program} check {puzzle}
  {program} check {puzzle} cases.txt --case 3 --max-states 2M --time-limit 1m";

#[derive(Args)]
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
    total: TotalTime,

    #[command(flatten)]
    threads: Threads,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    watchdog::start(arguments.max_memory, arguments.total.total_time);
    let limits = LimitArguments {
        time_limit: Some(arguments.time_limit),
        max_expanded: Some(arguments.max_states),
        // The checker tests the abstractions themselves, so their tables are not built.
        without: vec![Capability::Abstractions],
        ..LimitArguments::default()
    };
    let source = Source::new(catalog, &arguments.source, &limits)?;
    let engines = &arguments.engines;
    (engines.iter()).try_for_each(|spec| source.engine(spec).map(drop))?;
    show_each_panic_once();
    let (summary, threads) = (Mutex::<Summary>::default(), arguments.threads.start()?);
    let end = pool::run(&source, threads, &|entry, searcher, output| {
        let report = searcher.ask(entry, |request, _| entry.case.check(request, engines));
        let report = report.map_err(|it| Failure::search(entry, "an engine of --engine", it))?;
        let is_full = report.unfinished() == Some(&Unfinished::Stopped(Memory));
        let doubt = match report.unfinished().cloned() {
            _ if (is_full || searcher.was_over_memory()) && !searcher.has_all_memory() => {
                return Ok(Attempt::NeedsAllMemory);
            }
            Some(Unfinished::Failed(error)) => return Err(Failure::search(entry, "check", error)),
            Some(Unfinished::Stopped(reason)) => {
                Status::Stopped.raise();
                Some(("nothing was checked", reason))
            }
            None => (searcher.was_over_memory()).then_some(("the check ended early", Memory)),
        };
        if let Some((what, why)) = doubt {
            let (label, cause) = (entry.label(), searcher.cause(why));
            output.warn(format!("{label}: {what}: {cause}"));
        }
        if is_broken(&report) {
            Status::Broken.raise();
        }
        match arguments.format {
            LineFormat::Json => output.text().extend(json(entry, &report).line().bytes()),
            LineFormat::Text => lock(&summary).add(entry, report),
        }
        Ok(Attempt::Answered)
    });
    end.and(print(lock(&summary).text()))
}

/// The report names the state, and the standard message names the line of code. Every engine on
/// every case would repeat that message.
fn show_each_panic_once() {
    let (standard, seen) = (panic::take_hook(), Mutex::new(HashSet::new()));
    panic::set_hook(Box::new(move |panic| {
        if lock(&seen).insert(panic.location().map(ToString::to_string)) {
            terminal::clear_progress();
            standard(panic);
        }
    }));
}

fn is_broken(report: &CheckReport) -> bool {
    report.findings().iter().any(|it| it.fault().is_some())
}

fn json(entry: &Entry, report: &CheckReport) -> Object {
    let mut promises = Object::default();
    for finding in report.findings() {
        let fault = finding.fault();
        let fields = Object::default()
            .with("status", finding.status().name())
            .with_some("detail", Some(finding.detail()).filter(|it| !it.is_empty()))
            .with_some("message", fault.map(Fault::message))
            .with_some("state", fault.and_then(Fault::state))
            .with_some("states", fault.map(Fault::states))
            .with_some("actions", fault.map(Fault::actions));
        promises = promises.with(finding.promise().name(), fields);
    }
    let is_settled = is_broken(report) || report.left_out().is_none();
    Object::about(entry)
        .with("sound", is_settled.then_some(!is_broken(report)))
        .with("states", report.states())
        .with("moves", report.moves())
        .with_some("left_out", report.left_out())
        .with("promises", promises)
}
