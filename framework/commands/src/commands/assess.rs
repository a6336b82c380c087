//! `assess`: what a level is like.

use std::mem;

use clap::Args;
use serde::Serialize;
use statewalk::StopReason;
use statewalk::wording::grouped;
use statewalk_erased::{AnyCost, Assessment, Catalog, Entry, Purpose};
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
                let width = COLUMNS.len() - usize::from(!figures.assessment.counts_classes);
                terminal::print(writer.write(&Table {
                    columns: COLUMNS[..width].to_vec(),
                    rows: vec![figures.row(entry)[..width].to_vec()],
                }))
            }
        }
    });
    source.runner.status(end)
}

struct Figures {
    assessment: Assessment,
    stopped: Option<StopReason>,
}

impl Figures {
    fn of(entry: &Entry, searcher: &mut Searcher) -> Result<Self, Failure> {
        let mut assessment = searcher.ask(entry, |request, watcher| {
            entry.case.assess(request, watcher)
        });
        if interrupt::is_halted() {
            return Err(Failure::Halted);
        }
        let note =
            |end| searcher.note_unfinished(entry, "assess", end, "the figures are not final");
        let stopped = assessment.unfinished.take().map(note).transpose()?;
        Ok(Self {
            assessment,
            stopped,
        })
    }

    fn line(&self) -> Line<'_> {
        let findings = self.assessment.findings.as_ref();
        let (cost, optimal_routes) = self.assessment.routes.unwrap_or_default();
        let ruin = findings.and_then(|it| it.ruin.as_ref());
        Line {
            states: self.assessment.states,
            classes: self.assessment.counts_classes,
            dead_ends: findings.map(|it| it.dead_ends),
            cost: cost.map(Number),
            optimal_routes,
            unique: self.assessment.is_unique,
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
        let (rows, mut panels) = (self.assessment.rows(), self.assessment.scenes());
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
