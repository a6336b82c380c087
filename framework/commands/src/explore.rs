//! `explore`: the reachable states of each case, depth by depth.

use std::mem;
use std::path::PathBuf;

use clap::Args;
use statewalk::{Census, Error, StopReason, Unfinished};
use statewalk_kit::erased::Catalog;
use statewalk_kit::printable;

use crate::analysis::Analyst;
use crate::arguments::{LimitArguments, ThreadArguments, values};
use crate::cluster::{self, ClusterArguments, Order, Print};
use crate::failure::{Failure, Status};
use crate::source::{Entry, Source, SourceArguments};
use crate::table::{Cell, Column, Table, TableFormat, TableWriter};
use crate::wording::counted;
use crate::{json, output_file, terminal};

const EXAMPLES: &str = "\
Examples:
  {program} explore {puzzle} cases.txt
  {program} explore {puzzle} cases.txt --format csv --time-limit 1m
  {program} explore {puzzle} cases.txt --case 1 --dot space.dot";

const COLUMNS: [Column; 4] = [
    Column::number("case", "case"),
    Column::number("depth", "depth"),
    Column::number("states", "states"),
    Column::text("final"),
];
/// A corridor has millions of depths.
const ROWS_AT_ONCE: usize = 1 << 14;

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    /// How to print the counts
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    /// Also write one case's states and moves for Graphviz; - prints that in place of the counts
    #[arg(long, value_name = "FILE", conflicts_with = "hosts")]
    dot: Option<PathBuf>,

    /// Refuse to draw more states than this
    #[arg(long, value_name = "N", default_value = "2000", value_parser = values::count, requires = "dot")]
    dot_limit: u64,

    #[command(flatten)]
    limits: LimitArguments,

    #[command(flatten)]
    threads: ThreadArguments,

    #[command(flatten)]
    cluster: ClusterArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let source = Source::new(catalog, &arguments.source, arguments.limits.memory())?;
    arguments.threads.start_pool()?;
    let mut analyst = Analyst::new("explore", &arguments.limits);
    let mut printer = Printer {
        format: arguments.format,
        table: TableWriter::new(arguments.format),
        has_begun: false,
    };
    if arguments.cluster.is_wanted() {
        let mut print = |entry: &_, census: &Census| printer.print(entry, census, census.stopped());
        let order = Order {
            source: &source,
            limits: &arguments.limits,
            threads: arguments.threads,
            print: Print::Census(&mut print),
        };
        return cluster::run(&arguments.cluster, order);
    }
    if let Some(path) = &arguments.dot {
        source.refuse_to_overwrite(path)?;
        let entry = only_case(&source)?;
        if let Some(dot) = draw(&mut analyst, &entry, arguments.dot_limit)? {
            output_file::write(path, dot)?;
        }
        if !output_file::is_standard_output(path) {
            printer.count(&mut analyst, &entry)?;
        }
    } else {
        source.each(|entry| printer.count(&mut analyst, &entry))?;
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

struct Printer {
    format: TableFormat,
    /// CSV and Markdown have one table for all cases.
    table: TableWriter,
    has_begun: bool,
}

impl Printer {
    fn count(&mut self, analyst: &mut Analyst, entry: &Entry) -> Result<(), Failure> {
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
        self.print(entry, &census, stopped)
    }

    fn print(
        &mut self,
        entry: &Entry,
        census: &Census,
        stopped: Option<StopReason>,
    ) -> Result<(), Failure> {
        match self.format {
            TableFormat::Json => {
                let mut out = Vec::new();
                write_json(&mut out, entry, census, stopped);
                return terminal::print(out);
            }
            TableFormat::Text => {
                let gap = if mem::replace(&mut self.has_begun, true) {
                    "\n"
                } else {
                    ""
                };
                let (label, total) = (entry.label(), counted(census.states(), "state"));
                let bound = if stopped.is_some() {
                    "stopped with at least "
                } else {
                    ""
                };
                terminal::print(format!("{gap}{}: {bound}{total}\n", printable(&label)))?;
                self.table = TableWriter::new(self.format);
            }
            TableFormat::Csv | TableFormat::Markdown => {}
        }
        // In text, the line above the table gives the case and says whether the counts are final.
        let wanted = if self.format == TableFormat::Text {
            1..3
        } else {
            0..4
        };
        let is_final = Cell::text(&stopped.is_none().to_string());
        for (first, counts) in (0..)
            .step_by(ROWS_AT_ONCE)
            .zip(census.by_depth().chunks(ROWS_AT_ONCE))
        {
            let row = |(depth, &count)| {
                [
                    Cell::count(entry.number),
                    Cell::count(depth),
                    Cell::count(count),
                    is_final.clone(),
                ][wanted.clone()]
                .to_vec()
            };
            self.table.print(&Table {
                columns: COLUMNS[wanted.clone()].to_vec(),
                rows: (first..).zip(counts).map(row).collect(),
            })?;
        }
        Ok(())
    }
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
