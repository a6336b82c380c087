//! `explore`: the reachable states of each case, depth by depth.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use statewalk::{Census, Error, StopReason, Unfinished};
use statewalk_kit::erased::Catalog;
use statewalk_kit::printable;

use crate::analysis::Analyst;
use crate::arguments::{LimitArguments, ThreadArguments, values};
use crate::failure::{Failure, Status};
use crate::source::{Entry, Source, SourceArguments};
use crate::wording::{counted, grouped};
use crate::{json, output_file, terminal};

const EXAMPLES: &str = "\
Examples:
  {program} explore {puzzle} cases.txt
  {program} explore {puzzle} cases.txt --format csv --time-limit 1m
  {program} explore {puzzle} cases.txt --case 1 --dot space.dot";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    /// How to print the counts
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also write one case's states and moves for Graphviz; - prints that in place of the counts
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,

    /// Refuse to draw more states than this
    #[arg(long, value_name = "N", default_value = "2000", value_parser = values::count, requires = "dot")]
    dot_limit: u64,

    #[command(flatten)]
    limits: LimitArguments,

    #[command(flatten)]
    threads: ThreadArguments,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let source = Source::new(catalog, &arguments.source)?;
    arguments.threads.start_pool()?;
    let mut analyst = Analyst::new("explore", &arguments.limits);
    if let Some(path) = &arguments.dot {
        source.refuse_to_overwrite(path)?;
        let entry = only_case(&source)?;
        if let Some(dot) = draw(&mut analyst, &entry, arguments.dot_limit)? {
            output_file::write(path, dot)?;
        }
        if !output_file::is_standard_output(path) {
            count(&mut analyst, &entry, arguments.format, true)?;
        }
    } else {
        let mut is_first = true;
        source.each(|entry| {
            count(
                &mut analyst,
                &entry,
                arguments.format,
                std::mem::take(&mut is_first),
            )
        })?;
    }
    Ok(analyst.status)
}

fn only_case(source: &Source) -> Result<Entry, Failure> {
    let mut only = None;
    source.each(|entry| match only.replace(entry) {
        Some(_) => Err(Failure::bad_input(
            "--dot draws one case, and there are several: choose one with --case",
        )),
        None => Ok(()),
    })?;
    only.ok_or_else(|| Failure::bad_input("--dot draws one case, and there is none"))
}

fn draw(analyst: &mut Analyst, entry: &Entry, limit: u64) -> Result<Option<String>, Failure> {
    let most = usize::try_from(limit).unwrap_or(usize::MAX);
    match analyst.ask(entry, |request, watcher| {
        entry.case.dot(request, most, watcher)
    }) {
        Ok(dot) => Ok(Some(dot)),
        Err(Unfinished::Stopped(reason)) => {
            analyst.note_stop(entry, reason, "nothing was drawn");
            Ok(None)
        }
        Err(Unfinished::Failed(error @ Error::TooManyStates { .. })) => Err(Failure::bad_input(
            format_args!("{}: {error}; --dot-limit allows more", entry.label()),
        )),
        Err(Unfinished::Failed(error)) => Err(analyst.failure(entry, error)),
    }
}

fn count(
    analyst: &mut Analyst,
    entry: &Entry,
    format: Format,
    is_first: bool,
) -> Result<(), Failure> {
    let census = match analyst.ask(entry, |request, watcher| {
        entry.case.explore(request, watcher)
    }) {
        Ok(census) => census,
        Err(Error::Missing(_)) => {
            let cause = "--max-cost can bound explore only where every move costs the same";
            return Err(Failure::bad_input(format_args!(
                "{}: {cause}",
                entry.label()
            )));
        }
        Err(error) => return Err(analyst.failure(entry, error)),
    };
    let stopped = census
        .stopped()
        .map(|reason| analyst.note_stop(entry, reason, "the counts are not final"));
    let mut out = Vec::new();
    match format {
        Format::Json => write_json(&mut out, entry, &census, stopped),
        Format::Text => write_text(&mut out, entry, &census, is_first),
        Format::Csv | Format::Markdown => write_rows(&mut out, entry, &census, format, is_first),
    }
    terminal::print(out)
}

fn write_json(out: &mut Vec<u8>, entry: &Entry, census: &Census, stopped: Option<StopReason>) {
    let counts: Vec<_> = census.by_depth().iter().map(u64::to_string).collect();
    json::line(out, |line| {
        line.case(entry)
            .number("states", census.states())
            .number("by_depth", format_args!("[{}]", counts.join(",")))
            .number("final", stopped.is_none());
        if let Some(reason) = stopped {
            line.text("reason", reason.name());
        }
    });
}

// Writing to a `Vec` cannot fail, so the results of doing so are dropped.
fn write_text(out: &mut Vec<u8>, entry: &Entry, census: &Census, is_first: bool) {
    let (gap, label) = (if is_first { "" } else { "\n" }, entry.label());
    let total = match (counted(census.states(), "state"), census.stopped()) {
        (total, None) => total,
        (total, Some(_)) => format!("at least {total} (stopped, so there may be more depths)"),
    };
    let (counts, heading) = (census.by_depth(), terminal::styled(terminal::HEADING));
    let depths = counts.len().to_string().len().max("depth".len());
    let widest = grouped(counts.iter().copied().max().unwrap_or(0))
        .len()
        .max("states".len());
    _ = writeln!(out, "{gap}{}: {total}", printable(&label));
    _ = writeln!(
        out,
        "{heading}{:>depths$}  {:>widest$}{heading:#}",
        "depth", "states"
    );
    for (depth, &count) in counts.iter().enumerate() {
        _ = writeln!(out, "{depth:>depths$}  {:>widest$}", grouped(count));
    }
}

/// Rows are printed as each case ends, and hold nothing that needs quoting.
fn write_rows(out: &mut Vec<u8>, entry: &Entry, census: &Census, format: Format, is_first: bool) {
    let (case, is_final) = (entry.number, census.stopped().is_none());
    if is_first {
        out.extend_from_slice(match format {
            Format::Csv => b"case,depth,states,final\n",
            _ => b"| case | depth | states | final |\n|---:|---:|---:|---|\n",
        });
    }
    for (depth, count) in census.by_depth().iter().enumerate() {
        _ = match format {
            Format::Csv => writeln!(out, "{case},{depth},{count},{is_final}"),
            _ => writeln!(out, "| {case} | {depth} | {count} | {is_final} |"),
        };
    }
}
