//! What a reader of the table should know.

use statewalk::wording::counted;
use statewalk_views::units::duration;

use super::Row;
use super::standings::Standings;
use super::tally::Tally;

/// Wall time and processor time disagree if one is this many times the other.
const DISAGREEMENT: f64 = 1.25;
/// Less than this many seconds between them says nothing of the machine.
const LEAST_DISAGREEMENT: f64 = 0.01;

pub(super) fn about(standings: &Standings) -> Vec<String> {
    let rows = || standings.rows.iter().zip(&standings.tallies);
    let mut notes: Vec<_> = rows().filter_map(|(row, it)| stops(row, it)).collect();
    notes.extend(behind(standings));
    notes.extend(common_cases(standings));
    notes.extend(mixed_choices(standings));
    if standings.unproved > 0 {
        notes.push(format!(
            "cost/best may be too low: no row proved the optimum of {}; --answers can give it",
            counted(standings.unproved, "case")
        ));
    }
    notes.extend(processor_time(standings));
    notes
}

/// Why a row stopped, and on how many cases.
fn stops(row: &Row, tally: &Tally) -> Option<String> {
    let limit = |key| row.config.seconds(key).map(duration);
    let cause = |(reason, count): (&String, &u64)| {
        let cause = match (reason.as_str(), limit("time_limit")) {
            ("time-limit", Some(time)) => format!("at {time} (--time-limit)"),
            ("cancelled", _) => "interrupted".to_owned(),
            ("gave-up", _) => "given up".to_owned(),
            (limit, _) if limit.contains('-') => format!("at --{limit}"),
            (other, _) => format!("for {other}"),
        };
        format!("{} {cause}", counted(count, "case"))
    };
    let mut causes: Vec<_> = tally.stops.iter().map(cause).collect();
    if let untried @ 1.. = tally.untried - tally.untried_behind {
        let after = limit("total_time").map(|time| format!(", after {time} in all"));
        let (untried, after) = (counted(untried, "case"), after.unwrap_or_default());
        causes.push(format!("{untried} not tried{after} (--total-time)"));
    }
    (!causes.is_empty()).then(|| format!("{} stopped: {}", row.label(), causes.join("; ")))
}

fn behind(standings: &Standings) -> Option<String> {
    let rows = standings.rows.iter().zip(&standings.tallies);
    let behind = rows.filter(|(_, it)| it.cut_behind + it.untried_behind > 0);
    let label = |(row, tally): (&Row, &Tally)| match tally.untried_behind {
        0 => row.label(),
        cases => format!("{} ({} not tried)", row.label(), counted(cases, "case")),
    };
    let names = behind.map(label).collect::<Vec<_>>().join(", ");
    (!names.is_empty()).then(|| {
        format!("stopped early, as hopelessly behind: {names}; give a --time-limit to run them on")
    })
}

fn common_cases(standings: &Standings) -> Option<String> {
    let ranking = standings.ranking();
    let &leader = ranking.first()?;
    let mut speeds = (ranking[1..].iter()).filter_map(|&row| standings.speed(row, leader));
    speeds.any(|(_, cases)| cases < standings.cases).then(|| {
        format!(
            "the rows solved different cases, so speed compares each with {} on the cases that both solved or proved unsolvable",
            standings.rows[leader].label()
        )
    })
}

/// The options that did not come to the same for every case.
fn mixed_choices(standings: &Standings) -> Vec<String> {
    let mut notes = Vec::new();
    for (key, values) in standings.tallies.iter().flat_map(|it| &it.chosen) {
        let share = |(value, cases)| format!("{value} for {}", counted(cases, "case"));
        let shares: Vec<_> = values.iter().map(share).collect();
        let shares = shares.join(", and ");
        let note = format!("the {key} was {shares}; --set {key}=VALUE gives all cases the same");
        if values.len() > 1 && !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}

fn processor_time(standings: &Standings) -> Vec<String> {
    let disagree = |more: f64, less: f64| {
        more > less * DISAGREEMENT && more - less > LEAST_DISAGREEMENT && less > 0.0
    };
    let (mut notes, mut waits) = (Vec::new(), Vec::new());
    for (row, tally) in standings.rows.iter().zip(&standings.tallies) {
        let (wall, cpu) = (tally.effort.seconds, tally.effort.cpu_seconds());
        match cpu {
            Some(cpu) if disagree(wall, cpu) => waits.push((cpu / wall, row)),
            Some(cpu) if disagree(cpu, wall) => notes.push(format!(
                "{} kept {:.1} processors at work; its speed is by wall time",
                row.label(),
                cpu / wall
            )),
            _ => {}
        }
    }
    let worst = waits.iter().min_by(|one, other| one.0.total_cmp(&other.0));
    notes.extend(worst.map(|(share, row)| {
        format!(
            "wall time and processor time disagree for {}, as on a busy machine: {} ran for {:.0}% of its time; speed leaves out the waiting",
            counted(waits.len(), "row"),
            row.label(),
            share * 100.0
        )
    }));
    notes
}
