//! `--html`: one file that holds its style, its script and its data.
//!
//! Users' text travels only as JSON, and the script puts it into the page only as text.
//! `page/script/data.d.ts` describes the JSON.

mod reel;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use statewalk_kit::erased::Ending;

use super::abridge::brief;
use super::{Take, destination};
use crate::failure::Failure;
use crate::searcher::Searcher;
use crate::source::Source;
use crate::table::{Cell, Column, Table};
use crate::{interrupt, output_file};

const TEMPLATE: &str = include_str!("../../../page/page.html");
const STYLE: &str = include_str!("../../../page/page.css");
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../../../page/script/dom.js"),
    include_str!("../../../page/script/table.js"),
    include_str!("../../../page/script/chart.js"),
    include_str!("../../../page/script/board.js"),
    include_str!("../../../page/script/panel.js"),
    include_str!("../../../page/script/player.js"),
    include_str!("../../../page/script/main.js"),
);

const MOST_ROW_BYTES: usize = 1_500_000;
const MOST_REELS: usize = 20;
const MOST_REEL_BYTES: usize = 8_000_000;
/// No more cases are recorded after this many expansions, so that a page does not take long.
const ENOUGH_EXPANSIONS: u64 = 30_000_000;

const COLUMNS: [Column; 9] = [
    Column::number("case", "case"),
    Column::text("title"),
    Column::text("engine"),
    Column::text("outcome"),
    Column::number("cost", "cost"),
    Column::number("expanded", "expanded"),
    Column::number("generated", "generated"),
    Column::number("memory", "peak_bytes"),
    Column::number("time", "seconds"),
];

/// A page that grows case by case. It keeps the first cases, for as long as there is room.
pub(crate) struct Page {
    path: PathBuf,
    puzzle: &'static str,
    files: Vec<&'static str>,
    cases: u64,
    tabled_cases: u64,
    rows: Vec<Vec<Cell>>,
    /// What `rows` and `files` take as JSON.
    row_bytes: usize,
    /// The JSON of each recorded case.
    reels: Vec<String>,
    is_recording: bool,
    expansions: u64,
}

impl Page {
    pub(crate) fn new(path: &Path, source: &mut Source) -> Result<Self, Failure> {
        destination::check(source, &[path])?;
        source.keep_sketches();
        Ok(Self {
            path: path.to_owned(),
            puzzle: source.plugin.name,
            files: Vec::new(),
            cases: 0,
            tabled_cases: 0,
            rows: Vec::new(),
            row_bytes: 0,
            reels: Vec::new(),
            is_recording: true,
            expansions: 0,
        })
    }

    /// Adds each engine's take of one case, with the searcher that can record it.
    pub(crate) fn add(&mut self, takes: &mut [(Take<'_>, &mut Searcher)]) -> Result<(), Failure> {
        self.cases += 1;
        let Some(&(first, _)) = takes.first().filter(|_| self.row_bytes < MOST_ROW_BYTES) else {
            return Ok(());
        };
        if self.files.last() != Some(&first.entry.file) {
            self.files.push(first.entry.file);
            self.row_bytes += inert(&brief(first.entry.file).into()).len();
        }
        self.tabled_cases += 1;
        for row in takes.iter().map(|&(take, _)| row(take)) {
            self.row_bytes += inert(&cells(&row)).len();
            self.rows.push(row);
        }
        if self.is_recording && !interrupt::is_halted() {
            self.expansions += takes
                .iter()
                .map(|(take, _)| take.answer.stats.expanded)
                .sum::<u64>();
            let reel = inert(&reel::record(first, takes)?);
            let bytes = self.reels.iter().map(String::len).sum::<usize>() + reel.len();
            let fits = self.reels.is_empty() || bytes <= MOST_REEL_BYTES;
            self.reels.extend(fits.then_some(reel));
            self.is_recording =
                fits && self.reels.len() < MOST_REELS && self.expansions < ENOUGH_EXPANSIONS;
        }
        Ok(())
    }

    /// Writes the file, unless Ctrl-C has left it incomplete. `summary` has a row for each engine.
    pub(crate) fn write(&self, summary: Option<&Table>) -> Result<(), Failure> {
        if interrupt::is_halted() {
            return Ok(());
        }
        let report = json!({
            "puzzle": self.puzzle,
            "files": self.files.iter().map(|file| brief(file)).collect::<Vec<_>>(),
            "cases": self.cases,
            "tabledCases": self.tabled_cases,
            "summary": summary.map(|it| table(&it.columns, &it.rows)),
            "results": table(&COLUMNS, &self.rows),
        });
        let data = format!(
            r#"{{"report":{},"reels":[{}]}}"#,
            inert(&report),
            self.reels.join(",")
        );
        // The data goes in last, so that nothing in it is taken for a slot.
        let page = TEMPLATE
            .replacen("/*style*/", STYLE, 1)
            .replacen("/*script*/", SCRIPT, 1);
        output_file::write(&self.path, page.replacen("/*data*/", &data, 1))
    }
}

/// JSON that cannot end the element that holds it.
fn inert(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn row(take: Take<'_>) -> Vec<Cell> {
    let (number, stats) = (take.entry.number, take.answer.stats);
    let (outcome, cost) = match take.answer.ending {
        Ending::Solved(cost, _) => ("solved", Cell::new(cost.to_string(), cost)),
        Ending::Unsolvable => ("unsolvable", Cell::default()),
        Ending::Stopped(..) => ("stopped", Cell::default()),
    };
    vec![
        Cell::new(number.to_string(), number),
        Cell::text(&brief(&take.entry.title)),
        Cell::text(&brief(take.engine_name())),
        Cell::text(outcome),
        cost,
        Cell::count(stats.expanded),
        Cell::count(stats.generated),
        Cell::bytes(stats.peak_bytes),
        Cell::seconds(stats.time.as_secs_f64()),
    ]
}

fn cells(row: &[Cell]) -> Value {
    row.iter()
        .map(|cell| json!([cell.shown, cell.exact]))
        .collect()
}

fn table(columns: &[Column], rows: &[Vec<Cell>]) -> Value {
    let column =
        |it: &Column| json!({"heading": it.heading, "key": it.key, "isNumeric": it.is_numeric});
    json!({
        "columns": columns.iter().map(column).collect::<Value>(),
        "rows": rows.iter().map(|row| cells(row)).collect::<Value>(),
    })
}
