//! `assess`: what a level is like.

use std::mem;

use clap::Args;
use serde::Serialize;
use statewalk::wording::{counted, grouped, truncated};
use statewalk::{Budget, Cost, StopReason, Unfinished};
use statewalk_erased::{AnyCost, Catalog, Entry, Landscape, Request, Watcher};
use statewalk_kit::printable;
use statewalk_views::table::{Cell, Column, Table};
use statewalk_views::text::Scenery;

use super::formats::TableFormat;
use crate::output::json::{self, Number};
use crate::output::{Failure, Status, terminal};
use crate::running::analyst::Analyst;
use crate::running::limits::LimitArguments;
use crate::running::pictures::{self, palette};
use crate::running::source::{Source, SourceArguments};
use crate::running::total_time::TotalTime;
use crate::running::{interrupt, prepare};

const EXAMPLES: &str = "\
Examples:
  {program} assess {puzzle} cases.txt --case 1
  {program} assess {puzzle} cases.txt --format csv --time-limit 10s > levels.csv";

const COLUMNS: [Column; 10] = [
    Column::number("case", "case"),
    Column::text("title"),
    Column::number("states", "states"),
    Column::number("dead ends", "dead_ends"),
    Column::number("cost", "cost"),
    Column::number("optimal routes", "optimal_routes"),
    Column::text("unique"),
    Column::number("farthest", "farthest"),
    Column::number("ruin", "ruin_cost"),
    Column::text("final"),
];

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    /// How to print the figures
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    #[command(flatten)]
    limits: LimitArguments,

    #[command(flatten)]
    total_time: TotalTime,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    arguments.total_time.start();
    let mut source = Source::new(catalog, &arguments.source, &arguments.limits)?;
    if arguments.format == TableFormat::Text {
        pictures::plan(&mut source, &[])?;
    }
    let mut analyst = Analyst::new("assess", &arguments.limits);
    let (preparer, mut writer) = (arguments.limits.preparer(), arguments.format.writer());
    let mut gap = "";
    source.each_or_faulty(|case| {
        let mut entry = match case {
            Ok(entry) => entry,
            Err(faulty) if writer.is_none() => return terminal::print(faulty.json_line()),
            Err(_) => return Ok(()),
        };
        prepare::for_search(&mut entry, &preparer)?;
        let figures = Figures::of(&entry, &mut analyst)?;
        match &mut writer {
            None => terminal::print(json::line(Some(&entry), figures.line())),
            Some(_) if arguments.format == TableFormat::Text => {
                terminal::print(mem::replace(&mut gap, "\n").to_owned() + &figures.text(&entry))
            }
            Some(writer) => terminal::print(writer.write(&Table {
                columns: COLUMNS.to_vec(),
                rows: vec![figures.row(&entry)],
            })),
        }
    })?;
    Ok(analyst.status)
}

/// Searches of one case that share its time.
struct Stages<'a> {
    entry: &'a Entry,
    analyst: &'a mut Analyst,
    budget: Option<Budget>,
}

impl Stages<'_> {
    fn ask<T>(&mut self, ask: impl FnOnce(&Request<'_>, &mut dyn Watcher) -> T) -> T {
        self.analyst.ask(self.entry, |request, watcher| {
            let limits = &self
                .budget
                .get_or_insert_with(|| request.limits.start())
                .left();
            ask(&Request { limits, ..*request }, watcher)
        })
    }
}

/// Each is `None` if a limit left it unknown.
struct Figures {
    /// The optimum, and how many routes have it.
    routes: Option<(Option<AnyCost>, Option<u128>)>,
    is_unique: Option<bool>,
    states: u64,
    landscape: Option<Landscape>,
    stopped: Option<StopReason>,
}

impl Figures {
    fn of(entry: &Entry, analyst: &mut Analyst) -> Result<Self, Failure> {
        let (case, mut stages) = (
            &entry.case,
            Stages {
                entry,
                analyst,
                budget: None,
            },
        );
        // The optimum comes first, as it can often be had where there are too many states.
        let routes = stages.ask(|request, watcher| case.count_routes(request, watcher));
        let is_unique = match &routes {
            Ok((_, Some(count @ ..=1))) => Ok(Some(*count == 1)),
            Ok(_) => stages.ask(|request, watcher| case.is_solution_unique(request, watcher)),
            Err(end) => Err(end.clone()),
        };
        let survey = stages.ask(|request, watcher| case.survey(request, watcher));
        if interrupt::is_halted() {
            return Err(Failure::Halted);
        }
        let ends = [is_unique.as_ref().err(), survey.landscape.as_ref().err()];
        let ends = ends.into_iter().flatten();
        let gravest = ends.min_by_key(|end| matches!(end, Unfinished::Stopped(_)));
        let note = |end| analyst.note_unfinished(entry, end, "the figures are not final");
        Ok(Self {
            stopped: gravest.cloned().map(note).transpose()?,
            routes: routes.ok(),
            is_unique: is_unique.ok().flatten(),
            states: survey.states,
            landscape: survey.landscape.ok(),
        })
    }

    fn line(&self) -> Line<'_> {
        let landscape = self.landscape.as_ref();
        let (cost, optimal_routes) = self.routes.unwrap_or_default();
        let ruin = landscape.and_then(|it| it.ruin.as_ref());
        Line {
            states: self.states,
            dead_ends: landscape.map(|it| it.dead_ends),
            cost: cost.map(Number),
            optimal_routes,
            unique: self.is_unique,
            farthest: landscape.and_then(|it| Some(Number(it.hardest.as_ref()?.0))),
            ruin_cost: ruin.map(|it| Number(it.cost)),
            ruin_moves: ruin.map(|it| &it.moves[..]),
            r#final: self.stopped.is_none(),
            reason: self.stopped.map(StopReason::name),
        }
    }

    fn row(&self, entry: &Entry) -> Vec<Cell> {
        let line = self.line();
        let amount = |it: Option<Number<AnyCost>>| it.map(|it| Cell::plain(it.0));
        let cells = [
            Some(Cell::count(entry.number)),
            Some(Cell::text(&entry.title)),
            Some(Cell::count(line.states)),
            line.dead_ends.map(Cell::count),
            amount(line.cost),
            line.optimal_routes.map(|it| Cell::new(grouped(it), it)),
            line.unique.map(Cell::plain),
            amount(line.farthest),
            amount(line.ruin_cost),
            Some(Cell::plain(line.r#final)),
        ];
        cells.map(Option::unwrap_or_default).into()
    }

    fn text(&self, entry: &Entry) -> String {
        let states = grouped(self.states);
        let mut rows = match &self.landscape {
            Some(Landscape { dead_ends, .. }) => {
                let share = 100.0 * dead_ends.to_f64() / self.states.max(1).to_f64();
                let dead_ends = format!("{} ({share:.1}%)", grouped(dead_ends));
                vec![("states", states), ("dead ends", dead_ends)]
            }
            None => vec![("states", format!("at least {states}"))],
        };
        match self.routes {
            Some((Some(cost), count)) => {
                rows.extend([
                    ("optimum", cost.to_string()),
                    ("solution", self.solution(count)),
                ]);
            }
            Some((None, _)) => rows.push(("optimum", "none: it is unsolvable".to_owned())),
            None => rows.push(("optimum", "not known".to_owned())),
        }
        let mut panels = Vec::new();
        if let Some(Landscape {
            hardest: Some((farthest, frame)),
            ruin,
            ..
        }) = &self.landscape
        {
            rows.push(("hardest position", format!("{farthest} from a goal")));
            panels.push(("hardest position", frame));
            let moves = ruin.as_ref().map(|ruin| {
                panels.push(("ruined", &ruin.frame));
                let are_letters = ruin.moves.iter().all(|name| name.chars().count() == 1);
                let names = ruin.moves.join(if are_letters { "" } else { ", " });
                format!("cost {}: {}", ruin.cost, truncated(&names, 300))
            });
            rows.push(("quickest ruin", moves.unwrap_or("none".to_owned())));
        }
        let row = |(name, value): &(&str, String)| format!("{name:18}{}", printable(value));
        let mut lines = vec![palette().heading(&printable(&entry.label()))];
        lines.extend(rows.iter().map(row));
        let opening = entry.case.opening().filter(|_| !panels.is_empty());
        if let Some(opening) = &opening {
            panels.insert(0, ("start", opening));
            lines.push(String::new());
        }
        lines.join("\n") + "\n" + &Scenery::of(entry).draw(&panels, palette())
    }

    fn solution(&self, count: Option<u128>) -> String {
        let routes = match count {
            Some(count) => counted(count, "optimal route"),
            None => "too many optimal routes to count".to_owned(),
        };
        match self.is_unique {
            Some(true) if count == Some(1) => format!("unique: {routes}"),
            Some(true) => format!("unique apart from the order of independent moves: {routes}"),
            Some(false) => format!("not unique: {routes}"),
            None => format!("not known to be unique: {routes}"),
        }
    }
}

/// The fields of a JSON line.
#[derive(Serialize)]
struct Line<'a> {
    states: u64,
    dead_ends: Option<u64>,
    cost: Option<Number<AnyCost>>,
    optimal_routes: Option<u128>,
    unique: Option<bool>,
    farthest: Option<Number<AnyCost>>,
    ruin_cost: Option<Number<AnyCost>>,
    ruin_moves: Option<&'a [String]>,
    r#final: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}
