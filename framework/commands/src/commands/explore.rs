//! `explore`: the reachable states of each case, depth by depth.

use std::path::{Path, PathBuf};

use clap::Args;
use statewalk::wording::{counted, grouped};
use statewalk::{Census, Error, StopReason, Unfinished};
use statewalk_erased::{Catalog, Entry, Purpose};
use statewalk_kit::printable;
use statewalk_views::table::Table;

use super::formats::{TableFormat, count, text};
use crate::output::{Failure, Kind, Object, Result, contain, file, print};
use crate::running::cluster::{self, ClusterArguments, Print};
use crate::running::{CaseArguments, Searcher, Source, Threads, prepare, source::Found, values};

const EXAMPLES: &str = "\
Examples:
  {program} explore {puzzle} cases.txt
  {program} explore {puzzle} cases.txt --format csv --time-limit 1m
  {program} explore {puzzle} cases.txt --case 1 --dot space.dot";

/// A corridor has millions of depths.
const ROWS_AT_ONCE: usize = 1 << 14;

#[derive(Args)]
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
    threads: Threads,

    #[command(flatten)]
    cluster: ClusterArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    let source = arguments.cases.start(catalog)?;
    arguments.threads.start()?;
    // CSV and Markdown have one table for all cases. In text each has its own, under a line that gives
    // the case and says whether the counts are final.
    let (mut writer, mut gap) = (arguments.format.writer(), "");
    let is_text = arguments.format == TableFormat::Text;
    let mut print_counts = |entry: &Entry, census: &Census, stopped: Option<&str>| {
        let Some(writer) = &mut writer else {
            return print(json(entry, census, stopped).line());
        };
        if is_text {
            print(format!("{gap}{}\n", heading(entry, census, stopped)))?;
            writer.restart();
            gap = "\n";
        }
        let line = |(depth, &states)| {
            let mut line = vec![count("depth", depth), count("states", states)];
            if !is_text {
                line.insert(0, count("case", entry.number));
                line.push(text("final", &stopped.is_none().to_string()));
                line.extend(census.counts_classes().then(|| text("classes", "true")));
            }
            line
        };
        let mut lines = (0..).zip(census.by_depth()).map(line);
        (0..census.by_depth().len().div_ceil(ROWS_AT_ONCE)).try_for_each(|_| {
            print(writer.write(&Table::of(lines.by_ref().take(ROWS_AT_ONCE).collect())))
        })
    };
    if arguments.cluster.hosts.is_some() {
        let mut print =
            |entry: &_, it: &Census| print_counts(entry, it, it.stopped().map(StopReason::name));
        return cluster::run(&arguments.cluster, &source, Print::Census(&mut print));
    }
    let mut explore = |entry: &Entry, searcher: &mut Searcher| {
        let census = match searcher.ask(entry, |it, hear| entry.case.explore(it, hear)) {
            Ok(census) => census,
            Err(Error::Missing(_)) => {
                let case = entry.label();
                bail!("{case}: --max-cost can bound explore only where every move costs the same")
            }
            Err(error) => return Err(Failure::search(entry, "explore", error)),
        };
        let warn =
            |it| searcher.stopped(entry, Unfinished::Stopped(it), "the counts are not final");
        print_counts(entry, &census, census.stopped().map(warn).transpose()?)
    };
    let Some(path) = arguments.dot.as_deref() else {
        return source.answer_each(Purpose::Moves, &mut explore);
    };
    let file = Some(path).filter(|it| !file::is_standard(it));
    file::reserve(file, Kind::Dot)?;
    let (mut entry, mut searcher) = (only_case(&source)?, Searcher::new(&source.limits, 1));
    prepare(&mut entry, &searcher.preparer, Purpose::Moves)?;
    let work = || {
        draw(&entry, &mut searcher, arguments.dot_limit, file)?;
        file.map_or(Ok(()), |_| explore(&entry, &mut searcher))
    };
    contain(|| entry.label(), work)?
}

fn only_case(source: &Source) -> Result<Entry> {
    let mut only = None;
    let mut keep = |found: Found| match found.ok().and_then(|it| only.replace(it)) {
        Some(_) => bail!("--dot draws one case, and there are several: choose one with --case"),
        None => Ok(()),
    };
    source.read(&mut keep)?;
    only.ok_or_else(|| Failure::bad_input("--dot draws one case, and there is none"))
}

/// Writes the drawing to `file`, or else prints it.
fn draw(entry: &Entry, searcher: &mut Searcher, limit: u64, file: Option<&Path>) -> Result {
    let most = usize::try_from(limit).unwrap_or(usize::MAX);
    match searcher.ask(entry, |it, hear| entry.case.dot(it, most, hear)) {
        Ok(dot) => file.map_or_else(|| print(&dot), |path| file::write(path, &dot)),
        Err(Unfinished::Failed(error @ Error::TooManyStates { .. })) => {
            bail!("{}: {error}; --dot-limit allows more", entry.label())
        }
        Err(end) => searcher.stopped(entry, end, "nothing was drawn").map(drop),
    }
}

fn heading(entry: &Entry, census: &Census, stopped: Option<&str>) -> String {
    let states = census.states();
    let bound = stopped.map_or("", |_| "stopped with at least ");
    let classes = || format!("{} classes of states under symmetry", grouped(states));
    let total = (census.counts_classes().then(classes)).unwrap_or(counted(states, "state"));
    format!("{}: {bound}{total}", printable(&entry.label()))
}

fn json(entry: &Entry, census: &Census, stopped: Option<&str>) -> Object {
    Object::about(entry)
        .with("states", census.states())
        .with_some("classes", census.counts_classes().then_some(true))
        .with("by_depth", census.by_depth())
        .with("final", stopped.is_none())
        .with_some("reason", stopped)
}
