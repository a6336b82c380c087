//! `explore`: the reachable states of each case, depth by depth.

use std::mem;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use statewalk::wording::{counted, grouped};
use statewalk::{Census, Error, StopReason, Unfinished};
use statewalk_erased::{Catalog, Entry, Purpose};
use statewalk_kit::printable;
use statewalk_views::table::{Cell, Column, Table, TableWriter};

use super::formats::TableFormat;
use crate::output::{Failure, Status, file, json, terminal};
use crate::running::cluster::{self, ClusterArguments, Print};
use crate::running::driver::{self, CaseArguments};
use crate::running::limits::ThreadArguments;
use crate::running::searcher::Searcher;
use crate::running::{panics, prepare, source::Source, values};

const EXAMPLES: &str = "\
Examples:
  {program} explore {puzzle} cases.txt
  {program} explore {puzzle} cases.txt --format csv --time-limit 1m
  {program} explore {puzzle} cases.txt --case 1 --dot space.dot";

const COLUMNS: [Column; 5] = [
    Column::number("case", "case"),
    Column::number("depth", "depth"),
    Column::number("states", "states"),
    Column::text("final"),
    Column::text("classes"),
];
/// A corridor has millions of depths.
const ROWS_AT_ONCE: usize = 1 << 14;

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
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
    cases: CaseArguments,

    #[command(flatten)]
    threads: ThreadArguments,

    #[command(flatten)]
    cluster: ClusterArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let source = arguments.cases.start(catalog)?;
    arguments.threads.start_pool()?;
    let mut printer = Printer {
        format: arguments.format,
        table: arguments.format.writer(),
        has_begun: false,
    };
    if arguments.cluster.is_wanted() {
        let mut print = |entry: &_, census: &Census| printer.print(entry, census, census.stopped());
        let print = Print::Census(&mut print);
        return cluster::run(&arguments.cluster, &source, print);
    }
    let Some(path) = &arguments.dot else {
        let count = |entry: &_, searcher: &mut _| printer.count(searcher, entry);
        return source
            .runner
            .status(driver::each(&source, Purpose::Moves, |_| Vec::new(), count));
    };
    if !file::is_standard_output(path) {
        file::reserve(path, file::Kind::Dot)?;
    }
    let (mut entry, mut searcher) = (only_case(&source)?, Searcher::new(&source.runner, 1));
    prepare::prepare(&mut entry, &searcher.preparer, Purpose::Moves)?;
    source.runner.status(panics::contain(
        || entry.label(),
        || {
            if let Some(dot) = draw(&mut searcher, &entry, arguments.dot_limit)? {
                file::write(path, dot)?;
            }
            if file::is_standard_output(path) {
                Ok(())
            } else {
                printer.count(&mut searcher, &entry)
            }
        },
    ))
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

fn draw(searcher: &mut Searcher, entry: &Entry, limit: u64) -> Result<Option<String>, Failure> {
    let most = usize::try_from(limit).unwrap_or(usize::MAX);
    match searcher.ask(entry, |request, watcher| {
        entry.case.dot(request, most, watcher)
    }) {
        Ok(dot) => Ok(Some(dot)),
        Err(Unfinished::Failed(error @ Error::TooManyStates { .. })) => Err(Failure::bad_input(
            format_args!("{}: {error}; --dot-limit allows more", entry.label()),
        )),
        Err(end) => searcher
            .note_unfinished(entry, "explore", end, "nothing was drawn")
            .map(|_| None),
    }
}

struct Printer {
    format: TableFormat,
    /// CSV and Markdown have one table for all cases.
    table: Option<TableWriter>,
    has_begun: bool,
}

impl Printer {
    fn count(&mut self, searcher: &mut Searcher, entry: &Entry) -> Result<(), Failure> {
        let census = match searcher.ask(entry, |request, watcher| {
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
            Err(error) => return Err(Failure::search(entry, "explore", &error.into())),
        };
        let note =
            |end| searcher.note_unfinished(entry, "explore", end, "the counts are not final");
        let stopped = census.stopped().map(Unfinished::Stopped).map(note);
        self.print(entry, &census, stopped.transpose()?)
    }

    fn print(
        &mut self,
        entry: &Entry,
        census: &Census,
        stopped: Option<StopReason>,
    ) -> Result<(), Failure> {
        let Some(writer) = &mut self.table else {
            let line = Line {
                states: census.states(),
                classes: census.counts_classes(),
                by_depth: census.by_depth(),
                r#final: stopped.is_none(),
                reason: stopped.map(StopReason::name),
            };
            return terminal::print(json::line(Some(entry), line));
        };
        let mut wanted = 0..COLUMNS.len() - usize::from(!census.counts_classes());
        // In text, a line above the table gives the case and says whether the counts are final.
        if self.format == TableFormat::Text {
            let gap = "\n".repeat(mem::replace(&mut self.has_begun, true).into());
            let (label, mut total) = (entry.label(), counted(census.states(), "state"));
            if census.counts_classes() {
                total = format!(
                    "{} classes of states under symmetry",
                    grouped(census.states())
                );
            }
            let bound = stopped.map_or("", |_| "stopped with at least ");
            terminal::print(format!("{gap}{}: {bound}{total}\n", printable(&label)))?;
            writer.restart();
            wanted = 1..3;
        }
        let row = |(depth, &count)| {
            let [case, depth, count] = [entry.number, depth, count].map(Cell::count);
            let [is_final, classes] = [stopped.is_none(), census.counts_classes()].map(Cell::plain);
            [case, depth, count, is_final, classes][wanted.clone()].to_vec()
        };
        let parts = census.by_depth().chunks(ROWS_AT_ONCE);
        for (first, counts) in (0..).step_by(ROWS_AT_ONCE).zip(parts) {
            terminal::print(writer.write(&Table {
                columns: COLUMNS[wanted.clone()].to_vec(),
                rows: (first..).zip(counts).map(row).collect(),
            }))?;
        }
        Ok(())
    }
}

/// The fields of a JSON line.
#[derive(Serialize)]
struct Line<'a> {
    states: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    classes: bool,
    by_depth: &'a [u64],
    r#final: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}
