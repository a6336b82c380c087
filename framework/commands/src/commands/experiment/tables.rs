//! An experiment's tables.

use statewalk::Guarantee;
use statewalk::wording::truncated;
use statewalk_erased::{AnyCost, Ending};
use statewalk_views::table::{Cell, Column, Table};

use super::row::pairs;
use super::standings::{Standings, ratio};
use super::tally::{self, Effort};
use super::{Record, Row};

/// A table's columns, each with its cell in one row.
pub(super) type Cells = Vec<(Column, Cell)>;

/// Programs find a column by its place, so for them later additions come last, in this order.
const ADDED: [&str; 5] = [
    "config",
    "not_tried",
    "cpu_seconds",
    "preparing_seconds",
    "speed_cases",
];

/// The page holds more cases without these.
const LEFT_OFF_THE_PAGE: [&str; 5] = [
    "file",
    "guarantee",
    "preparing_seconds",
    "cpu_seconds",
    "spread",
];

/// Who a table is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    People,
    Programs,
    /// People at a narrow window, where one column names the row.
    Page,
}

/// A line for each row that had any case.
pub(super) fn by_row(standings: &Standings, audience: Audience) -> Table {
    let leader = standings.ranking().first().copied().unwrap_or_default();
    let line = |index: usize| {
        let (row, tally) = (&standings.rows[index], &standings.tallies[index]);
        let count = |name, count| (Column::number(name, name), Cell::count(count));
        let stated = || Cell::text(row.stated_guarantee);
        let claim = tally.guarantee.map_or_else(stated, guarantee);
        let stopped = match audience {
            Audience::People | Audience::Page => tally.stopped(),
            Audience::Programs => tally.stopped() + tally.untried,
        };
        let chosen = tally.chosen.iter().map(|(key, values)| {
            let values: Vec<_> = values.keys().map(String::as_str).collect();
            (key.clone(), values.join("/"))
        });
        let mut cells = names(row, chosen, audience);
        cells.extend([
            (Column::text("guarantee"), claim),
            count("solved", tally.solved),
            count("unsolvable", tally.unsolvable),
            count("stopped", stopped),
            (
                Column::number("not tried", "not_tried"),
                Cell::count(tally.untried),
            ),
            cost_ratio((tally.solved > 0).then_some((tally.cost, tally.best_cost))),
        ]);
        let (speed, cases) = standings.speed(index, leader).unzip();
        cells.extend(effort(Some(&tally.effort), speed));
        let cases = cases.map(Cell::count).unwrap_or_default();
        cells.push((Column::number("on cases", "speed_cases"), cases));
        cells
    };
    let tallies = || standings.tallies.iter().filter(|it| it.cases() > 0);
    let is_needed = |key: &str| match key {
        "config" => {
            standings.rows.iter().any(|it| !it.varied.is_empty())
                || tallies().any(|it| !it.chosen.is_empty())
        }
        "not_tried" => tallies().any(|it| it.untried > 0),
        "speed_cases" => tallies().any(|it| it.decided() < standings.cases),
        _ => true,
    };
    let mut rows = standings.ranking();
    if audience != Audience::Page {
        rows.sort_unstable();
    }
    let mut lines: Vec<Cells> = rows.into_iter().map(line).collect();
    for line in lines.iter_mut().filter(|_| audience != Audience::Programs) {
        line.retain(|(column, _)| is_needed(column.key));
    }
    of(lines, audience)
}

/// The lines of one case, for [`of`]. `bests` and `results` have a place for each row.
pub(super) fn case_lines(
    rows: &[Row],
    results: &[Option<&Record>],
    bests: &[Option<AnyCost>],
    shows_files: bool,
    audience: Audience,
) -> Vec<Cells> {
    let decided = results.iter().flatten().filter(|it| it.is_decided());
    let fastest = decided.map(|it| it.fair_seconds()).reduce(f64::min);
    let line = |((row, result), best): ((&Row, Option<&Record>), &Option<AnyCost>)| {
        let result = result?;
        let title = match audience {
            Audience::Page => Cell::text(&truncated(&result.title, 72)),
            _ => Cell::text(&result.title),
        };
        let mut file = Cell::text(&result.file);
        if !shows_files {
            file.shown.clear();
        }
        let mut cells = vec![
            (Column::number("case", "case"), Cell::plain(result.case)),
            (Column::text("file"), file),
            (Column::text("title"), title),
        ];
        cells.extend(names(row, result.chosen(), audience));
        cells.extend(outcome(result, *best));
        let mut work = Effort::default();
        work.add(result);
        let fastest = fastest.filter(|_| result.is_decided());
        let speed = fastest.map(|fastest| ratio(fastest, result.fair_seconds()));
        cells.extend(effort(result.was_tried().then_some(&work), speed));
        if audience == Audience::Page {
            cells.retain(|(column, _)| !LEFT_OFF_THE_PAGE.contains(&column.key));
        }
        Some(cells)
    };
    let all = rows.iter().zip(results.iter().copied()).zip(bests);
    all.filter_map(line).collect()
}

pub(super) fn of(mut lines: Vec<Cells>, audience: Audience) -> Table {
    for line in lines.iter_mut().filter(|_| audience == Audience::Programs) {
        line.sort_by_key(|(column, _)| ADDED.iter().position(|&key| key == column.key));
    }
    Table::of(lines)
}

/// The engine, and the settings that set the row apart or that the puzzle chose.
fn names(
    row: &Row,
    chosen: impl IntoIterator<Item = (String, String)>,
    audience: Audience,
) -> Cells {
    let mut settings = row.varied.clone();
    for (key, value) in chosen {
        match settings.get_mut(&key) {
            Some(given) if !given.eq_ignore_ascii_case(&value) => {
                *given = format!("{given}({value})");
            }
            _ => drop(settings.insert(key, value)),
        }
    }
    if audience == Audience::Page {
        let name = format!("{} {}", row.spec, pairs(&settings));
        return vec![(Column::text("engine"), Cell::text(name.trim_end()))];
    }
    vec![
        (Column::text("engine"), Cell::text(&row.spec)),
        (Column::text("config"), Cell::text(&pairs(&settings))),
    ]
}

fn outcome(result: &Record, best: Option<AnyCost>) -> [(Column, Cell); 5] {
    let ending = result.ending();
    let claim = match ending {
        Ending::Solved(_, claim) => guarantee(claim),
        _ => Cell::default(),
    };
    let mut name = Cell::text(ending.name());
    let mut reason = Cell::text(result.reason.as_deref().unwrap_or_default());
    if !result.was_tried() {
        "not tried".clone_into(&mut name.shown);
        reason.shown.clear();
    }
    if result.behind {
        "behind".clone_into(&mut reason.shown);
    }
    let cost = ending.cost();
    [
        (Column::text("guarantee"), claim),
        (Column::text("outcome"), name),
        (Column::text("reason"), reason),
        (
            Column::number("cost", "cost"),
            cost.map(Cell::plain).unwrap_or_default(),
        ),
        cost_ratio(cost.map(|cost| (cost.to_f64(), best.unwrap_or(cost).to_f64()))),
    ]
}

fn guarantee(guarantee: Guarantee) -> Cell {
    Cell::text(&guarantee.to_string())
}

fn cost_ratio(costs: Option<(f64, f64)>) -> (Column, Cell) {
    let ratio = costs.and_then(|(cost, best)| tally::cost_ratio(cost, best));
    let cell =
        ratio.map(|(shown, exact)| Cell::new(format!("{shown:.3}"), format_args!("{exact:.6}")));
    (
        Column::number("cost/best", "cost_ratio"),
        cell.unwrap_or_default(),
    )
}

fn effort(effort: Option<&Effort>, speed: Option<f64>) -> [(Column, Cell); 8] {
    let column =
        |heading, key, cell: Option<Cell>| (Column::number(heading, key), cell.unwrap_or_default());
    let count = |count: fn(&Effort) -> u64| effort.map(count).map(Cell::count);
    let time = |time: fn(&Effort) -> Option<f64>| effort.and_then(time).map(Cell::seconds);
    let percent = |it: f64| Cell::new(format!("±{:.0}%", it * 100.0), format_args!("{it:.4}"));
    let memory = effort.map(|it| Cell::bytes(it.peak_bytes));
    let preparing = time(|it| it.preparing_seconds);
    let spread = effort.and_then(Effort::spread).map(percent);
    [
        column("expanded", "expanded", count(|it| it.expanded)),
        column("generated", "generated", count(|it| it.generated)),
        column("memory", "peak_bytes", memory),
        column("preparing", "preparing_seconds", preparing),
        column("time", "seconds", time(|it| Some(it.seconds))),
        column("cpu", "cpu_seconds", time(Effort::cpu_seconds)),
        column("spread", "spread", spread),
        column("speed", "relative_speed", speed.map(Cell::factor)),
    ]
}
