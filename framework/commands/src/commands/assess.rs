//! `assess`: what a level is like.

use std::mem;

use clap::Args;
use serde::Serialize;
use statewalk::wording::{counted, grouped, truncated};
use statewalk::{Budget, Cost, StopReason, Unfinished};
use statewalk_erased::{AnyCost, Catalog, Entry, Findings, Purpose, Request, Watcher};
use statewalk_kit::printable;
use statewalk_views::table::{Cell, Column, Table};
use statewalk_views::text::Scenery;

use super::formats::TableFormat;
use crate::output::json::{self, Number};
use crate::output::{Failure, Status, terminal};
use crate::running::driver::{self, CaseArguments};
use crate::running::pictures::{self, palette};
use crate::running::searcher::Searcher;
use crate::running::{faults::FaultyCase, interrupt};

const EXAMPLES: &str = "\
Examples:
  {program} assess {puzzle} cases.txt --case 1
  {program} assess {puzzle} cases.txt --format csv --time-limit 10s > levels.csv";

const COLUMNS: [Column; 11] = [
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
    Column::text("classes"),
];

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// How to print the figures
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    #[command(flatten)]
    cases: CaseArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let mut source = arguments.cases.start(catalog)?;
    if arguments.format == TableFormat::Text {
        pictures::plan(&mut source, &[])?;
    }
    let (mut writer, mut gap) = (arguments.format.writer(), "");
    let stand_in = |faulty: &FaultyCase| match arguments.format {
        TableFormat::Json => faulty.json_line(),
        _ => Vec::new(),
    };
    let end = driver::each(&source, Purpose::Routes, stand_in, |entry, searcher| {
        let figures = Figures::of(entry, searcher)?;
        match &mut writer {
            None => terminal::print(json::line(Some(entry), figures.line())),
            Some(_) if arguments.format == TableFormat::Text => {
                terminal::print(mem::replace(&mut gap, "\n").to_owned() + &figures.text(entry))
            }
            Some(writer) => {
                let width = COLUMNS.len() - usize::from(!figures.counts_classes);
                terminal::print(writer.write(&Table {
                    columns: COLUMNS[..width].to_vec(),
                    rows: vec![figures.row(entry)[..width].to_vec()],
                }))
            }
        }
    });
    source.runner.status(end)
}

/// Searches of one case that share its time.
struct Stages<'a> {
    entry: &'a Entry,
    searcher: &'a mut Searcher,
    budget: Option<Budget>,
}

impl Stages<'_> {
    fn ask<T>(&mut self, ask: impl FnOnce(&Request<'_>, &mut dyn Watcher) -> T) -> T {
        self.searcher.ask(self.entry, |request, watcher| {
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
    counts_classes: bool,
    findings: Option<Findings>,
    stopped: Option<StopReason>,
}

impl Figures {
    fn of(entry: &Entry, searcher: &mut Searcher) -> Result<Self, Failure> {
        let (case, mut stages) = (
            &entry.case,
            Stages {
                entry,
                searcher,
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
        let ends = [is_unique.as_ref().err(), survey.findings.as_ref().err()];
        let ends = ends.into_iter().flatten();
        let gravest = ends.min_by_key(|end| matches!(end, Unfinished::Stopped(_)));
        let note =
            |end| searcher.note_unfinished(entry, "assess", end, "the figures are not final");
        Ok(Self {
            stopped: gravest.cloned().map(note).transpose()?,
            routes: routes.ok(),
            is_unique: is_unique.ok().flatten(),
            states: survey.states,
            counts_classes: survey.counts_classes,
            findings: survey.findings.ok(),
        })
    }

    fn line(&self) -> Line<'_> {
        let findings = self.findings.as_ref();
        let (cost, optimal_routes) = self.routes.unwrap_or_default();
        let ruin = findings.and_then(|it| it.ruin.as_ref());
        Line {
            states: self.states,
            classes: self.counts_classes,
            dead_ends: findings.map(|it| it.dead_ends),
            cost: cost.map(Number),
            optimal_routes,
            unique: self.is_unique,
            farthest: findings.and_then(|it| Some(Number(it.hardest.as_ref()?.0))),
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
            Some(Cell::plain(line.classes)),
        ];
        cells.map(Option::unwrap_or_default).into()
    }

    fn text(&self, entry: &Entry) -> String {
        let unit = if self.counts_classes {
            " classes under symmetry"
        } else {
            ""
        };
        let states = grouped(self.states) + unit;
        let mut rows = match &self.findings {
            Some(Findings { dead_ends, .. }) => {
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
        if let Some(Findings {
            hardest: Some((farthest, frame)),
            ruin,
            ..
        }) = &self.findings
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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    classes: bool,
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
