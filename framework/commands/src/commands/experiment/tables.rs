//! An experiment's tables.

use statewalk::wording::truncated;
use statewalk_erased::AnyCost;
use statewalk_views::table::{Cell, Table};

use super::standings::Standings;
use super::{Record, Row, Tally, ratio, row::pairs};
use crate::commands::formats::{Field, count, number, text};

/// Programs find a column by its place, so for them later additions come last, in this order.
const ADDED: &str = "config not_tried cpu_seconds preparing_seconds speed_cases";
/// The page holds more cases without these.
const LEFT_OFF_THE_PAGE: &str = "file guarantee preparing_seconds cpu_seconds spread";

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
    let (mut rows, is_for_programs) = (standings.ranking(), audience == Audience::Programs);
    let (leader, tallies) = (rows.first().copied(), &standings.tallies);
    let any = |test: &dyn Fn(&Tally) -> bool| tallies.iter().any(|it| it.cases > 0 && test(it));
    let has_varied = standings.rows.iter().any(|it| !it.varied.is_empty());
    let is_needed = |(column, _): &Field| match column.key {
        _ if is_for_programs => true,
        "config" => has_varied || any(&|it| !it.chosen.is_empty()),
        "not_tried" => any(&|it| it.untried > 0),
        "speed_cases" => any(&|it| it.decided() < standings.cases),
        _ => true,
    };
    let line = |index: usize| {
        let (row, tally) = (&standings.rows[index], &tallies[index]);
        let claim = (tally.guarantee).map_or(row.stated_guarantee.into(), |it| it.to_string());
        let left_out = if is_for_programs { 0 } else { tally.untried };
        let (speed, cases) = leader.and_then(|it| standings.speed(index, it)).unzip();
        let mut line = names(row, tally, audience);
        line.extend([
            text("guarantee", &claim),
            count("solved", tally.solved),
            count("unsolvable", tally.unsolvable),
            count("stopped", tally.cases - tally.decided() - left_out),
            number("not tried", "not_tried", Some(Cell::count(tally.untried))),
        ]);
        line.extend(figures(Some(tally), speed));
        line.push(number("on cases", "speed_cases", cases.map(Cell::count)));
        line.into_iter().filter(is_needed).collect()
    };
    if audience != Audience::Page {
        rows.sort_unstable();
    }
    of(rows.into_iter().map(line).collect(), audience)
}

/// One case: for each row, any result, and the lowest cost that is known under its rules.
pub(super) struct Case<'a> {
    pub(super) rows: &'a [Row],
    pub(super) results: Vec<Option<&'a Record>>,
    pub(super) bests: Vec<Option<AnyCost>>,
}

/// A line for each result of `case`, for [`of`].
pub(super) fn by_result(case: &Case<'_>, shows_files: bool, audience: Audience) -> Vec<Vec<Field>> {
    let decided = case.results.iter().flatten().filter(|it| it.is_decided());
    let fastest = decided.map(|it| it.fair_seconds()).reduce(f64::min);
    let is_page = audience == Audience::Page;
    let line = |index: usize| {
        let (result, mut tally) = (case.results[index]?, Tally::default());
        let (ending, was_tried) = (result.ending(), result.was_tried());
        tally.add(result, case.bests[index]);
        let title = truncated(&result.title, if is_page { 72 } else { usize::MAX });
        let mut line = vec![
            number("case", "case", Some(Cell::plain(result.case))),
            shown_as((!shows_files).then_some(""), text("file", &result.file)),
            text("title", &title),
        ];
        line.extend(names(&case.rows[index], &tally, audience));
        let claim = tally.guarantee.map(|it| it.to_string());
        let reason = text("reason", result.reason.as_deref().unwrap_or_default());
        let other_reason = result.behind.then_some("behind");
        let other_outcome = (!was_tried).then_some("not tried");
        line.extend([
            text("guarantee", &claim.unwrap_or_default()),
            shown_as(other_outcome, text("outcome", ending.name())),
            shown_as(other_reason.or(other_outcome.map(|_| "")), reason),
            number("cost", "cost", ending.cost().map(Cell::plain)),
        ]);
        let fastest = fastest.filter(|_| result.is_decided());
        let speed = fastest.map(|fastest| ratio(fastest, result.fair_seconds()));
        line.extend(figures(was_tried.then_some(&tally), speed));
        line.retain(|it| !is_page || place_in(LEFT_OFF_THE_PAGE, it).is_none());
        Some(line)
    };
    (0..case.rows.len()).filter_map(line).collect()
}

pub(super) fn of(mut lines: Vec<Vec<Field>>, audience: Audience) -> Table {
    for line in lines.iter_mut().filter(|_| audience == Audience::Programs) {
        line.sort_by_cached_key(|it| place_in(ADDED, it));
    }
    Table::of(lines)
}

fn place_in(keys: &str, (column, _): &Field) -> Option<usize> {
    keys.split(' ').position(|key| key == column.key)
}

/// `field`, with any other `words` for people.
fn shown_as(words: Option<&str>, mut field: Field) -> Field {
    words.inspect(|&it| it.clone_into(&mut field.1.shown));
    field
}

/// The engine, and the settings that set the row apart or that the puzzle chose.
fn names(row: &Row, tally: &Tally, audience: Audience) -> Vec<Field> {
    let mut settings = row.varied.clone();
    for (key, values) in &tally.chosen {
        let chosen = values.keys().cloned().collect::<Vec<_>>().join("/");
        let given = (settings.get(key)).filter(|it| !it.eq_ignore_ascii_case(&chosen));
        let both = given.map(|given| format!("{given}({chosen})"));
        settings.insert(key.clone(), both.unwrap_or(chosen));
    }
    let (engine, config) = (&row.spec, pairs(&settings));
    match audience {
        Audience::Page => vec![text("engine", format!("{engine} {config}").trim_end())],
        _ => vec![text("engine", engine), text("config", &config)],
    }
}

fn figures(tally: Option<&Tally>, speed: Option<f64>) -> [Field; 9] {
    let count = |count: fn(&Tally) -> u64| tally.map(count).map(Cell::count);
    let time = |time: fn(&Tally) -> Option<f64>| tally.and_then(time).map(Cell::seconds);
    let ratio = |(shown, exact)| Cell::new(format!("{shown:.3}"), format!("{exact:.6}"));
    let percent = |it: f64| Cell::new(format!("±{:.0}%", it * 100.0), format!("{it:.4}"));
    let cost = tally.and_then(Tally::cost_ratio).map(ratio);
    let memory = tally.map(|it| Cell::bytes(it.peak_bytes));
    let preparing = time(|it| it.preparing_seconds);
    let cpu = time(|it| Some(it.cpu_seconds).filter(|it| !it.is_nan()));
    let spread = tally.and_then(Tally::spread).map(percent);
    [
        number("cost/best", "cost_ratio", cost),
        number("expanded", "expanded", count(|it| it.expanded)),
        number("generated", "generated", count(|it| it.generated)),
        number("memory", "peak_bytes", memory),
        number("preparing", "preparing_seconds", preparing),
        number("time", "seconds", time(|it| Some(it.seconds))),
        number("cpu", "cpu_seconds", cpu),
        number("spread", "spread", spread),
        number("speed", "relative_speed", speed.map(Cell::factor)),
    ]
}
