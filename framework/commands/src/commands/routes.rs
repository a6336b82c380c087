//! `routes`: all the optimal routes, their count, the states on them, or the cheapest few.

use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use statewalk::{Unfinished, wording::counted};
use statewalk_erased::{AnyCost, Catalog, Entry, Listing, Purpose};
use statewalk_kit::printable;
use statewalk_views::{Region, Sheet, text};

use super::{formats::LineFormat, solve::note_choice};
use crate::output::{Kind, Number, Object, Result, file, palette, print};
use crate::running::{CaseArguments, Searcher, Threads, run, values};

const EXAMPLES: &str = "\
Examples:
  {program} routes {puzzle} cases.txt --count
  {program} routes {puzzle} cases.txt --case 1 --all
  {program} routes {puzzle} cases.txt --states --show
  {program} routes {puzzle} cases.txt --best 5 --format json";

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
#[command(after_help = EXAMPLES, group(ArgGroup::new("question").required(true)))]
pub(crate) struct Arguments {
    /// List every optimal route
    #[arg(long, group = "question")]
    all: bool,

    /// Count the optimal routes
    #[arg(long, group = "question")]
    count: bool,

    /// List the K cheapest routes that visit no state twice
    #[arg(long, group = "question", value_name = "K", value_parser = positive_count)]
    best: Option<usize>,

    /// Count the states and the cells that lie on some optimal route
    #[arg(long, group = "question")]
    states: bool,

    /// With --states, mark those cells on the map
    #[arg(long, conflicts_with_all = ["all", "count", "best"])]
    show: bool,

    /// With --states, write a picture of those cells, for up to 12 cases
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "count", "best"])]
    svg: Option<PathBuf>,

    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: LineFormat,

    #[command(flatten)]
    cases: CaseArguments,

    #[command(flatten)]
    threads: Threads,
}

fn positive_count(text: &str) -> Result<usize, String> {
    match values::count(text)? {
        0 => Err("ask for at least one route".to_owned()),
        count => Ok(count.try_into().unwrap_or(usize::MAX)),
    }
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    let mut source = arguments.cases.start(catalog)?;
    let is_json = arguments.format.is_json(arguments.show)?;
    let svg = arguments.svg.as_deref();
    file::reserve(svg, Kind::Svg)?;
    arguments.threads.start()?;
    source.keeps_drawings = arguments.show || svg.is_some();
    source.stand_in = match arguments.count || arguments.states {
        _ if is_json => |_, json| json.line(),
        true => |_, _| "!\n".to_owned(),
        false => |case, _| format!("{case}\t!\n"),
    };
    let (mut sheet, mut cases) = (Sheet::default(), 0);
    let mut draw = |region: Region<'_>| {
        cases += 1;
        if svg.is_some() && sheet.has_room() {
            sheet.add_region(region);
        }
        let shown = arguments.show.then(|| text::draw_region(region, palette()));
        shown.map_or(Ok(()), print)
    };
    source.answer_each(Purpose::Routes, &mut |entry, searcher| {
        let printer = Printer { entry, is_json };
        match arguments.best {
            _ if arguments.count => printer.count(searcher),
            _ if arguments.states => printer.states(searcher, &mut draw),
            best => printer.list(searcher, best.map_or(Listing::Optimal, Listing::Cheapest)),
        }
    })?;
    if let Some(path) = svg.filter(|_| !run::is_halted()) {
        file::write(path, &sheet.document())?;
        note_choice(path, sheet.cases(), cases);
    }
    Ok(())
}

/// Prints the answers about one case.
struct Printer<'a> {
    entry: &'a Entry,
    is_json: bool,
}

impl Printer<'_> {
    fn count(&self, searcher: &mut Searcher) -> Result {
        let case = &self.entry.case;
        let (cost, routes) = match searcher.ask(self.entry, |it, hear| case.count_routes(it, hear))
        {
            Ok(found) => found,
            Err(end) => return self.stopped(searcher, end, "the routes were not counted"),
        };
        let text = routes.map_or(format!(">{}\n", u128::MAX), |it| format!("{it}\n"));
        self.print(&text, |line| {
            let line = outcome(line, cost.is_some()).with_some("cost", cost.map(Number));
            (line.with("routes", routes)).with("overflowed", routes.is_none())
        })
    }

    fn states(
        &self,
        searcher: &mut Searcher,
        draw: &mut dyn FnMut(Region<'_>) -> Result,
    ) -> Result {
        let case = &self.entry.case;
        let found = match searcher.ask(self.entry, |it, hear| case.optimal_states(it, hear)) {
            Ok(found) => found,
            Err(end) => return self.stopped(searcher, end, "the states were not counted"),
        };
        let (cost, cells) = (found.cost, found.cells.as_ref().map(Vec::len));
        let place = cells.map_or(String::new(), |it| format!(" on {}", counted(it, "cell")));
        let states = counted(found.states, "state");
        let summary = cost.map(|cost| format!("cost {cost}, {states}{place}"));
        let text = format!("{}\n", summary.as_deref().unwrap_or("-1"));
        self.print(&text, |line| {
            let line = outcome(line, cost.is_some()).with("cost", cost.map(Number));
            line.with("states", found.states).with("cells", cells)
        })?;
        draw(Region {
            entry: self.entry,
            verdict: summary.as_deref().unwrap_or("unsolvable"),
            name: "on an optimal route",
            cells: &found.cells.unwrap_or_default(),
        })
    }

    fn stopped(&self, searcher: &Searcher, end: Unfinished, what: &str) -> Result {
        let reason = searcher.stopped(self.entry, end, what)?;
        self.print("?\n", |line| stop(line, reason))
    }

    fn list(&self, searcher: &mut Searcher, listing: Listing) -> Result {
        let (entry, case) = (self.entry, self.entry.number);
        let (mut count, mut printed) = (0_u64, Ok(()));
        let mut take = |cost: AnyCost, moves: &[String]| {
            count += 1;
            let text = format!("{case}\t{cost}\t{}\n", printable(&moves.join(" ")));
            printed = self.print(&text, |line| {
                let line = line.with("route", count).with("cost", Number(cost));
                line.with("moves", moves)
            });
            printed.as_ref().map_or(Break(()), |()| Continue(()))
        };
        let end = searcher.ask(entry, |request, watcher| {
            entry.case.list_routes(request, listing, watcher, &mut take)
        });
        printed?;
        if let Err(end) = end {
            let reason = searcher.stopped(entry, end, "there may be more routes")?;
            let text = format!("{case}\t?\n");
            return self.print(&text, |line| stop(line, reason).with("routes", count));
        }
        let text = if count == 0 {
            &format!("{case}\t-1\n")
        } else {
            ""
        };
        self.print(text, |line| outcome(line, count > 0).with("routes", count))
    }

    /// Prints `text`, or else the case's JSON line with more `fields`.
    fn print(&self, text: &str, fields: impl FnOnce(Object) -> Object) -> Result {
        let json = self
            .is_json
            .then(|| fields(Object::about(self.entry)).line());
        print(json.as_deref().unwrap_or(text))
    }
}

fn outcome(line: Object, is_solved: bool) -> Object {
    line.with("outcome", if is_solved { "solved" } else { "unsolvable" })
}

fn stop(line: Object, reason: &str) -> Object {
    line.with("outcome", "stopped").with("reason", reason)
}
