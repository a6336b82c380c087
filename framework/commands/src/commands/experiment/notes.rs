//! What a reader of the table should know.

use serde_json::Value;
use statewalk::wording::counted;
use statewalk_views::units::duration;

use super::standings::Standings;
use super::{Row, Tally};

/// Wall time and processor time disagree if one is this many times the other.
const DISAGREEMENT: f64 = 1.25;
/// Less than this many seconds between them says nothing of the machine.
const LEAST_DISAGREEMENT: f64 = 0.01;

pub(super) fn about(standings: &Standings) -> Vec<String> {
    let rows = || standings.rows.iter().zip(&standings.tallies);
    let mut notes: Vec<_> = rows().filter_map(|(row, it)| stops(row, it)).collect();
    let behind = rows().filter(|it| it.1.is_behind).map(|it| it.0.label());
    if let Some(rows) = behind.reduce(|all, it| all + ", " + &it) {
        let advice = "give a --time-limit to run them on";
        notes.push(format!(
            "stopped early, as hopelessly behind: {rows}; {advice}"
        ));
    }
    if let [leader, others @ ..] = &standings.ranking()[..]
        && let mut speeds = others.iter().filter_map(|&it| standings.speed(it, *leader))
        && speeds.any(|(_, cases)| cases < standings.cases)
    {
        notes.push(format!(
            "the rows solved different cases, so speed compares each with {} on the cases that both solved or proved unsolvable",
            standings.rows[*leader].label()
        ));
    }
    for (key, values) in standings.tallies.iter().flat_map(|it| &it.chosen) {
        let share = |(value, cases)| format!("{value} for {}", counted(cases, "case"));
        let shares = values.iter().map(share).collect::<Vec<_>>().join(", and ");
        let note = format!("the {key} was {shares}; --set {key}=VALUE gives all cases the same");
        if values.len() > 1 && !notes.contains(&note) {
            notes.push(note);
        }
    }
    if standings.unproved > 0 {
        notes.push(format!(
            "cost/best may be too low: no row proved the optimum of {}; --answers can give it",
            counted(standings.unproved, "case")
        ));
    }
    let shares: Vec<_> = rows()
        .filter_map(|(row, it)| Some((processors(it)?, row.label())))
        .collect();
    for (share, row) in shares.iter().filter(|it| it.0 > 1.0) {
        notes.push(format!(
            "{row} kept {share:.1} processors at work; its speed is by wall time"
        ));
    }
    let waits = shares.iter().filter(|it| it.0 < 1.0);
    if let Some((share, row)) = waits.clone().min_by(|one, other| one.0.total_cmp(&other.0)) {
        let (rows, percent) = (counted(waits.count(), "row"), share * 100.0);
        notes.push(format!(
            "wall time and processor time disagree for {rows}, as on a busy machine: {row} ran for {percent:.0}% of its time; speed leaves out the waiting"
        ));
    }
    notes
}

/// Why a row stopped, and on how many cases.
fn stops(row: &Row, tally: &Tally) -> Option<String> {
    let cause = |(reason, count): (&String, &u64)| {
        let limit = row.config.limits.get(&reason.replace('-', "_"));
        let cause = match (reason.as_str(), limit.and_then(Value::as_f64).map(duration)) {
            ("total-time", Some(time)) => format!("not tried, after {time} in all (--total-time)"),
            ("total-time", None) => "not tried (--total-time)".to_owned(),
            ("time-limit", Some(time)) => format!("at {time} (--time-limit)"),
            ("cancelled", _) => "interrupted".to_owned(),
            ("gave-up", _) => "given up".to_owned(),
            (limit, _) if limit.contains('-') => format!("at --{limit}"),
            (other, _) => format!("for {other}"),
        };
        format!("{} {cause}", counted(count, "case"))
    };
    let causes: Vec<_> = tally.stops.iter().map(cause).collect();
    (!causes.is_empty()).then(|| format!("{} stopped: {}", row.label(), causes.join("; ")))
}

/// How many processors were at work for a row, if that is plainly not one.
fn processors(tally: &Tally) -> Option<f64> {
    let (cpu, wall) = (tally.cpu_seconds, tally.seconds);
    let (less, gap) = (cpu.min(wall), (cpu - wall).abs());
    let disagree = less > 0.0 && gap > LEAST_DISAGREEMENT && less + gap > less * DISAGREEMENT;
    disagree.then_some(cpu / wall)
}
