//! `routes`: all the optimal routes, their count, the states on them, or the cheapest few.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde::Serialize;
use statewalk::Unfinished;
use statewalk::wording::counted;
use statewalk_erased::{AnyCost, Catalog, Entry, Listing, Purpose};
use statewalk_kit::printable;
use statewalk_views::{Region, Sheet, text};

use super::formats::LineFormat;
use crate::output::json::{self, Number};
use crate::output::{Failure, Status, file, terminal};
use crate::running::driver::{self, CaseArguments};
use crate::running::limits::ThreadArguments;
use crate::running::searcher::Searcher;
use crate::running::{faults::FaultyCase, interrupt, pictures, values};

const EXAMPLES: &str = "\
Examples:
  {program} routes {puzzle} cases.txt --count
  {program} routes {puzzle} cases.txt --case 1 --all
  {program} routes {puzzle} cases.txt --states --show
  {program} routes {puzzle} cases.txt --best 5 --format json";

#[derive(Debug, Args)]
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
    threads: ThreadArguments,
}

fn positive_count(text: &str) -> Result<usize, String> {
    match values::count(text)? {
        0 => Err("ask for at least one route".to_owned()),
        count => Ok(count.try_into().unwrap_or(usize::MAX)),
    }
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let mut source = arguments.cases.start(catalog)?;
    pictures::refuse_mixing(arguments.show, arguments.format == LineFormat::Json)?;
    if arguments.show || arguments.svg.is_some() {
        let svg = arguments.svg.as_deref().zip(Some(file::Kind::Svg));
        pictures::plan(&mut source, svg.as_slice())?;
    }
    let (mut sheet, mut cases) = (Sheet::default(), 0);
    let mut draw = |region: Region<'_>| {
        cases += 1;
        if arguments.svg.is_some() && sheet.has_room() {
            sheet.add_region(region);
        }
        let shown = || text::draw_region(region, pictures::palette());
        terminal::print(arguments.show.then(shown).unwrap_or_default())
    };
    arguments.threads.start_pool()?;
    let listing = arguments.best.map_or(Listing::Optimal, Listing::Cheapest);
    let stand_in = |faulty: &FaultyCase| match arguments.format {
        LineFormat::Json => faulty.json_line(),
        LineFormat::Text if arguments.count || arguments.states => b"!\n".to_vec(),
        LineFormat::Text => format!("{}\t!\n", faulty.number).into_bytes(),
    };
    let end = driver::each(&source, Purpose::Routes, stand_in, |entry, searcher| {
        let format = arguments.format;
        let printer = Printer { entry, format };
        if arguments.count {
            printer.count(searcher)
        } else if arguments.states {
            printer.states(searcher, &mut draw)
        } else {
            printer.list(searcher, listing)
        }
    });
    let status = source.runner.status(end)?;
    if let Some(path) = arguments.svg.as_ref().filter(|_| !interrupt::is_halted()) {
        file::write(path, sheet.document())?;
        pictures::note_choice(path, sheet.cases(), cases);
    }
    Ok(status)
}

/// The fields of a JSON line.
#[derive(Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Route {
        route: u64,
        cost: Number<AnyCost>,
        moves: &'a [String],
    },
    Counted {
        outcome: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        cost: Option<Number<AnyCost>>,
        routes: Option<u128>,
        overflowed: bool,
    },
    States {
        outcome: &'a str,
        cost: Option<Number<AnyCost>>,
        states: usize,
        cells: Option<usize>,
    },
    /// The end of a list, or of a count that was stopped.
    End {
        outcome: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        routes: Option<u64>,
    },
}

struct Printer<'a> {
    entry: &'a Entry,
    format: LineFormat,
}

impl Printer<'_> {
    fn count(&self, searcher: &mut Searcher) -> Result<(), Failure> {
        let entry = self.entry;
        match searcher.ask(entry, |request, watcher| {
            entry.case.count_routes(request, watcher)
        }) {
            Ok((cost, routes)) => self.print(
                || routes.map_or_else(|| format!(">{}\n", u128::MAX), |count| format!("{count}\n")),
                Line::Counted {
                    outcome: cost.map_or("unsolvable", |_| "solved"),
                    cost: cost.map(Number),
                    routes,
                    overflowed: routes.is_none(),
                },
            ),
            Err(end) => self.stopped(searcher, end, "the routes were not counted"),
        }
    }

    fn states(
        &self,
        searcher: &mut Searcher,
        draw: impl FnOnce(Region<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let entry = self.entry;
        let found = match searcher.ask(entry, |request, watcher| {
            entry.case.optimal_states(request, watcher)
        }) {
            Ok(found) => found,
            Err(end) => return self.stopped(searcher, end, "the states were not counted"),
        };
        let (states, cells) = (found.states, found.cells.as_ref().map(Vec::len));
        let summary = found.cost.map(|cost| {
            let cells = cells.map(|cells| format!(" on {}", counted(cells, "cell")));
            let states = counted(states, "state") + &cells.unwrap_or_default();
            format!("cost {cost}, {states}")
        });
        self.print(
            || format!("{}\n", summary.as_deref().unwrap_or("-1")),
            Line::States {
                outcome: found.cost.map_or("unsolvable", |_| "solved"),
                cost: found.cost.map(Number),
                states,
                cells,
            },
        )?;
        draw(Region {
            entry,
            verdict: summary.as_deref().unwrap_or("unsolvable"),
            name: "on an optimal route",
            cells: &found.cells.unwrap_or_default(),
        })
    }

    fn stopped(&self, searcher: &mut Searcher, end: Unfinished, what: &str) -> Result<(), Failure> {
        let line = Line::End {
            outcome: "stopped",
            reason: Some(
                searcher
                    .note_unfinished(self.entry, "routes", end, what)?
                    .name(),
            ),
            routes: None,
        };
        self.print(|| "?\n".to_owned(), line)
    }

    fn list(&self, searcher: &mut Searcher, listing: Listing) -> Result<(), Failure> {
        let (entry, case) = (self.entry, self.entry.number);
        let (mut route, mut printed) = (0, Ok(()));
        let mut take = |cost: AnyCost, moves: &[String]| {
            route += 1;
            let text = || format!("{case}\t{cost}\t{}\n", printable(&moves.join(" ")));
            let cost = Number(cost);
            printed = self.print(text, Line::Route { route, cost, moves });
            if printed.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let end = searcher.ask(entry, |request, watcher| {
            entry.case.list_routes(request, listing, watcher, &mut take)
        });
        printed?;
        let (text, outcome, reason) = match end {
            Ok(()) if route == 0 => (format!("{case}\t-1\n"), "unsolvable", None),
            Ok(()) => (String::new(), "solved", None),
            Err(end) => {
                let reason =
                    searcher.note_unfinished(entry, "routes", end, "there may be more routes")?;
                (format!("{case}\t?\n"), "stopped", Some(reason.name()))
            }
        };
        let routes = Some(route);
        self.print(
            || text,
            Line::End {
                outcome,
                reason,
                routes,
            },
        )
    }

    fn print(&self, text: impl FnOnce() -> String, line: Line<'_>) -> Result<(), Failure> {
        match self.format {
            LineFormat::Text => terminal::print(text()),
            LineFormat::Json => terminal::print(json::line(Some(self.entry), line)),
        }
    }
}
