//! Who won, and by how much.

use statewalk::Guarantee;
use statewalk::wording::{counted, grouped};
use statewalk_views::units::duration;

use super::standings::Standings;
use super::tally::cost_ratio;

/// A lead of less than this is within what timing can tell.
const LEVEL: f64 = 1.05;

/// In sentences.
pub(super) fn of(standings: &Standings) -> Vec<String> {
    let ranking = standings.ranking();
    let Some((&winner, others)) = ranking.split_first() else {
        return Vec::new();
    };
    let (name, tally) = (standings.rows[winner].label(), &standings.tallies[winner]);
    let cases = counted(standings.cases, "case");
    let feat = match (tally.decided(), duration(tally.effort.fair_seconds)) {
        (0, _) => return vec!["No row decided any case within the limits.".to_owned()],
        (all, time) if all == standings.cases => format!("decided {cases} in {time}"),
        (some, time) => format!("decided {some} of {cases} in {time}"),
    };
    let mut sentences = vec![match others.first() {
        Some(&next) => format!("{name} won: it {feat}, {}.", lead(standings, winner, next)),
        None => format!("{name} {feat}."),
    }];
    let is_optimal = |row: usize| {
        matches!(
            standings.tallies[row].guarantee,
            Some(Guarantee::Optimal | Guarantee::OptimalWithLuck)
        )
    };
    if tally.solved > 0 && !is_optimal(winner) {
        sentences.push(match cost_ratio(tally.cost, tally.best_cost) {
            Some((ratio, _)) if ratio > 1.0 => {
                let excess = (ratio - 1.0) * 100.0;
                format!("Its routes cost {excess:.1}% more than the best known.")
            }
            _ => "It does not prove its routes optimal.".to_owned(),
        });
        sentences.extend(others.iter().find(|&&row| is_optimal(row)).map(|&row| {
            let (best, speed) = (standings.rows[row].label(), standings.speed(winner, row));
            let speed = speed.map(|(speed, _)| format!(", in {} the time", times(speed)));
            format!(
                "The best optimal row is {best}{}.",
                speed.unwrap_or_default()
            )
        }));
    }
    sentences.extend(thriftiest(standings, &ranking).filter(|_| !others.is_empty()));
    sentences
}

/// Who expanded least, of the rows that decided the most cases.
fn thriftiest(standings: &Standings, ranking: &[usize]) -> Option<String> {
    let tally = |row: usize| &standings.tallies[row];
    let equals =
        (ranking.iter().copied()).filter(|&it| tally(it).decided() == tally(ranking[0]).decided());
    let row = equals.min_by_key(|&row| tally(row).effort.expanded)?;
    let (name, count) = (
        standings.rows[row].label(),
        grouped(tally(row).effort.expanded),
    );
    Some(format!("{name} needed the fewest expansions: {count}."))
}

fn lead(standings: &Standings, winner: usize, next: usize) -> String {
    let name = standings.rows[next].label();
    let [first, second] = [winner, next].map(|row| standings.tallies[row].decided());
    match standings.speed(winner, next) {
        _ if first > second => format!("{} more than {name}", first - second),
        Some((speed @ LEVEL.., _)) => format!("{} as fast as {name}", times(speed)),
        _ => format!("though {name} is level with it"),
    }
}

fn times(factor: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|&&it| factor < it).count();
    format!("{factor:.decimals$}×")
}
