//! An experiment's tables.

use statewalk::Guarantee;
use statewalk::wording::truncated;
use statewalk_erased::{AnyCost, Ending};
use statewalk_views::table::{Cell, Column, Table};

use super::row::pairs;
use super::standings::{Standings, ratio};
use super::tally::Effort;
use super::{Case, Measurement, Row};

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
    table(rows.into_iter().map(line).collect(), audience, is_needed)
}

/// The lines of one case, for [`by_case`]. `bests` and `results` have a place for each row.
pub(super) fn case_lines(
    rows: &[Row],
    case: &Case,
    results: &[Option<&Measurement>],
    bests: &[Option<AnyCost>],
    shows_files: bool,
    audience: Audience,
) -> Vec<Cells> {
    let decided = results.iter().flatten().filter(|it| it.is_decided());
    let fastest = decided.map(|it| it.fair_seconds()).reduce(f64::min);
    let title = match audience {
        Audience::Page => Cell::text(&truncated(&case.title, 72)),
        _ => Cell::text(&case.title),
    };
    let mut file = Cell::text(&case.file);
    if !shows_files {
        file.shown.clear();
    }
    let line = |((row, result), best): ((&Row, Option<&Measurement>), &Option<AnyCost>)| {
        let result = result?;
        let mut cells = vec![
            (Column::number("case", "case"), Cell::plain(case.number)),
            (Column::text("file"), file.clone()),
            (Column::text("title"), title.clone()),
        ];
        cells.extend(names(row, result.chosen.clone(), audience));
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

pub(super) fn by_case(lines: Vec<Cells>, audience: Audience) -> Table {
    table(lines, audience, |_| true)
}

fn table(mut lines: Vec<Cells>, audience: Audience, is_needed: impl Fn(&str) -> bool) -> Table {
    for line in &mut lines {
        match audience {
            Audience::People | Audience::Page => line.retain(|(column, _)| is_needed(column.key)),
            Audience::Programs => {
                line.sort_by_key(|(column, _)| ADDED.iter().position(|&key| key == column.key));
            }
        }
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

fn outcome(result: &Measurement, best: Option<AnyCost>) -> [(Column, Cell); 5] {
    let ending = result.answer.ending;
    let (claim, reason) = match ending {
        Ending::Solved(_, claim) => (guarantee(claim), ""),
        Ending::Unsolvable => (Cell::default(), ""),
        Ending::Stopped(reason, _) => (Cell::default(), reason.name()),
    };
    let (mut name, mut reason) = (Cell::text(ending.name()), Cell::text(reason));
    if !result.was_tried() {
        "not tried".clone_into(&mut name.shown);
        reason.shown.clear();
    }
    if result.is_behind {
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
    let ratio = costs.map(|(cost, best)| if cost <= best { 1.0 } else { cost / best });
    let cell = ratio.filter(|ratio| ratio.is_finite()).map(|ratio| {
        // Rounded up, so that only the best shows as 1.000.
        let shown = (ratio * 1000.0 - 1e-3).ceil() / 1000.0;
        Cell::new(format!("{shown:.3}"), format_args!("{ratio:.6}"))
    });
    (
        Column::number("cost/best", "cost_ratio"),
        cell.unwrap_or_default(),
    )
}

fn effort(effort: Option<&Effort>, speed: Option<f64>) -> [(Column, Cell); 8] {
    let cell = |heading, key, value: &dyn Fn(&Effort) -> Option<Cell>| {
        let cell = effort.and_then(value).unwrap_or_default();
        (Column::number(heading, key), cell)
    };
    let percent = |it: f64| Cell::new(format!("±{:.0}%", it * 100.0), format_args!("{it:.4}"));
    [
        cell("expanded", "expanded", &|it| Some(Cell::count(it.expanded))),
        cell("generated", "generated", &|it| {
            Some(Cell::count(it.generated))
        }),
        cell("memory", "peak_bytes", &|it| {
            Some(Cell::bytes(it.peak_bytes))
        }),
        cell("preparing", "preparing_seconds", &|it| {
            it.preparing_seconds.map(Cell::seconds)
        }),
        cell("time", "seconds", &|it| Some(Cell::seconds(it.seconds))),
        cell("cpu", "cpu_seconds", &|it| {
            it.cpu_seconds().map(Cell::seconds)
        }),
        cell("spread", "spread", &|it| it.spread().map(percent)),
        cell("speed", "relative_speed", &|_| speed.map(Cell::factor)),
    ]
}
