//! One HTML file that holds its style, its script and its data.
//!
//! Users' text travels only as JSON, and the script puts it into the page only as text, or as part
//! of a drawing that has escaped it. `page/script/data.d.ts` describes the JSON.

mod board;
mod cause;
mod charts;
mod playback;

use serde::Serialize;
use serde_json::json;

pub use board::{opening, position};
pub use playback::playback;

use crate::abridge::brief;
use crate::plot::{Point, Series};
use crate::run::{Rerun, Run, file_name};
use crate::table::{Cell, Column, Table};

const TEMPLATE: &str = include_str!("../../page/page.html");
/// The style of the page, and of its parts.
pub const STYLE: &str = concat!(
    include_str!("../../page/picture.css"),
    include_str!("../../page/page.css"),
);
/// The script that defines `Board` and `Player`, which another page can use too.
pub const PARTS: &str = concat!(
    "\"use strict\";\n",
    include_str!("../../page/script/dom.js"),
    include_str!("../../page/script/board.js"),
    include_str!("../../page/script/tip.js"),
    include_str!("../../page/script/panel.js"),
    include_str!("../../page/script/player.js"),
);
const SCRIPT: &str = concat!(
    include_str!("../../page/script/memory.js"),
    include_str!("../../page/script/table.js"),
    include_str!("../../page/script/axis.js"),
    include_str!("../../page/script/chart.js"),
    include_str!("../../page/script/summary.js"),
    include_str!("../../page/script/main.js"),
);

const MOST_ROW_BYTES: usize = 1_000_000;
const MOST_PLAYBACKS: usize = 20;
const MOST_PLAYBACK_BYTES: usize = 8_000_000;
/// No more cases are recorded after this many expansions, so that a page does not take long.
const ENOUGH_EXPANSIONS: u64 = 30_000_000;

/// What a comparison adds to a page.
#[derive(Serialize)]
pub struct Findings<'a> {
    /// Who won and by how much, in sentences.
    pub answer: Vec<String>,
    /// A line for each row.
    pub summary: Table,
    /// What changed since a baseline.
    pub changes: Option<Table>,
    /// What a reader of those should know.
    pub notes: &'a [String],
    /// Each row's results. The best has style 0.
    #[serde(skip)]
    pub series: &'a [Series],
}

/// A page that grows case by case. It keeps the first cases, for as long as there is room.
#[derive(Default)]
pub struct Page {
    puzzle: String,
    files: Vec<String>,
    cases: u64,
    tabled_cases: usize,
    lines: Vec<Vec<(Column, Cell)>>,
    /// What `lines` and `files` take as JSON.
    row_bytes: usize,
    /// The results of [`add`](Self::add), by engine.
    series: Vec<Series>,
    /// The JSON of each recorded case.
    playbacks: Vec<String>,
    has_recorded_enough: bool,
    expansions: u64,
}

impl Page {
    /// A page with no cases of `puzzle` yet.
    pub fn new(puzzle: &str) -> Self {
        Self {
            puzzle: brief(puzzle),
            ..Self::default()
        }
    }

    /// Adds a case that was solved, with the searcher that can record it.
    pub fn add<R: Rerun>(&mut self, run: Run<'_>, searcher: &mut R) -> Result<(), R::Error> {
        let (name, place) = (run.engine_name(), self.tabled_cases);
        self.tabulate(run.entry.file, || vec![line(run)]);
        if self.tabled_cases > place {
            let known = self.series.iter().position(|it| it.name == name);
            let style = known.unwrap_or(self.series.len());
            if known.is_none() {
                let (name, points) = (name.to_owned(), Vec::new());
                self.series.push(Series {
                    name,
                    style,
                    points,
                });
            }
            let seconds = run.answer.stats.time.as_secs_f64();
            let point = Point::new((place, run.entry.number), run.answer, seconds, None);
            self.series[style].points.push(point);
            self.record(&mut [(style, run, searcher)])?;
        }
        Ok(())
    }

    /// Counts a case of `file`, and puts its `lines` in the table if there is room.
    pub fn tabulate(&mut self, file: &str, lines: impl FnOnce() -> Vec<Vec<(Column, Cell)>>) {
        self.cases += 1;
        if self.row_bytes >= MOST_ROW_BYTES {
            return;
        }
        let file = file_name(file);
        if self.files.last() != Some(&file) {
            self.row_bytes += inert(&file).len();
            self.files.push(file);
        }
        self.tabled_cases += 1;
        for line in lines() {
            self.row_bytes += line.iter().map(|it| inert(&it.1).len()).sum::<usize>();
            self.lines.push(line);
        }
    }

    /// Searches one case again for the player, if there is room. Each run has the place of its
    /// series, and the searcher that can record it.
    pub fn record<R: Rerun>(
        &mut self,
        runs: &mut [(usize, Run<'_>, &mut R)],
    ) -> Result<(), R::Error> {
        if self.has_recorded_enough || runs.is_empty() {
            return Ok(());
        }
        let playback = playback(runs)?;
        for run in playback["runs"].as_array().into_iter().flatten() {
            self.expansions += run["recorded"].as_u64().unwrap_or(0);
        }
        let playback = inert(&playback);
        let bytes = self.playbacks.iter().map(String::len).sum::<usize>() + playback.len();
        let fits = self.playbacks.is_empty() || bytes <= MOST_PLAYBACK_BYTES;
        self.playbacks.extend(fits.then_some(playback));
        self.has_recorded_enough =
            !fits || self.playbacks.len() >= MOST_PLAYBACKS || self.expansions >= ENOUGH_EXPANSIONS;
        Ok(())
    }

    /// The file's text.
    pub fn document(&self, findings: Option<&Findings<'_>>) -> String {
        let series = findings.map_or(&self.series[..], |it| it.series);
        let report = json!({
            "puzzle": self.puzzle,
            "files": self.files,
            "cases": self.cases,
            "tabledCases": self.tabled_cases,
            "findings": findings,
            "rows": charts::rows(series),
            "results": Table::of(self.lines.clone()),
        });
        let (report, playbacks) = (inert(&report), self.playbacks.join(","));
        let data = format!(r#"{{"report":{report},"playbacks":[{playbacks}]}}"#);
        // The data goes in last, so that nothing in it is taken for a slot.
        let page = TEMPLATE.replacen("/*style*/", STYLE, 1);
        let page = page.replacen("/*script*/", &[PARTS, SCRIPT].concat(), 1);
        page.replacen("/*data*/", &data, 1)
    }
}

/// JSON that cannot end the element that holds it.
fn inert(value: &impl Serialize) -> String {
    json!(value).to_string().replace('<', "\\u003c")
}

fn line(run: Run<'_>) -> Vec<(Column, Cell)> {
    let (stats, ending) = (run.answer.stats, run.answer.ending);
    let cost = ending.cost().map(Cell::plain);
    let text = |heading, text| (Column::text(heading), Cell::text(&brief(text)));
    let number = |heading, key, cell| (Column::number(heading, key), cell);
    vec![
        number("case", "case", Cell::plain(run.entry.number)),
        text("title", &run.entry.title),
        text("engine", run.engine_name()),
        text("outcome", ending.name()),
        number("cost", "cost", cost.unwrap_or_default()),
        number("expanded", "expanded", Cell::count(stats.expanded)),
        number("generated", "generated", Cell::count(stats.generated)),
        number("memory", "peak_bytes", Cell::bytes(stats.peak_bytes)),
        number("time", "seconds", Cell::seconds(stats.time.as_secs_f64())),
    ]
}
