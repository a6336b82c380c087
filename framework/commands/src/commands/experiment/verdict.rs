//! Who won, and by how much.

use statewalk::wording::{counted, grouped};
use statewalk_erased::is_optimal;
use statewalk_views::units::duration;

use super::standings::Standings;

/// A lead of less than this is within what timing can tell.
const LEVEL: f64 = 1.05;

/// In sentences.
pub(super) fn of(standings: &Standings) -> Vec<String> {
    let (ranking, tallies) = (standings.ranking(), &standings.tallies);
    let Some(&winner) = ranking.first().filter(|&&it| tallies[it].decided() > 0) else {
        return vec!["No row decided any case within the limits.".to_owned()];
    };
    let (name, best) = (|row: usize| standings.rows[row].label(), &tallies[winner]);
    let cases = counted(standings.cases, "case");
    let time = duration(best.fair_seconds);
    let feat = match best.decided() {
        all if all == standings.cases => format!("decided {cases} in {time}"),
        some => format!("decided {some} of {cases} in {time}"),
    };
    let lead = |next: usize| match standings.speed(winner, next) {
        _ if tallies[next].decided() < best.decided() => {
            let more = best.decided() - tallies[next].decided();
            format!("{more} more than {}", name(next))
        }
        Some((speed @ LEVEL.., _)) => format!("{} as fast as {}", times(speed), name(next)),
        _ => format!("though {} is level with it", name(next)),
    };
    let mut sentences = vec![match ranking.get(1) {
        Some(&next) => format!("{} won: it {feat}, {}.", name(winner), lead(next)),
        None => format!("{} {feat}.", name(winner)),
    }];
    let is_optimal = |row: &usize| tallies[*row].guarantee.is_some_and(is_optimal);
    if best.solved > 0 && !is_optimal(&winner) {
        let ratio = best.cost_ratio().map_or(1.0, |it| it.0);
        sentences.push(match (ratio - 1.0) * 100.0 {
            ..=0.0 => "It does not prove its routes optimal.".to_owned(),
            excess => format!("Its routes cost {excess:.1}% more than the best known."),
        });
        if let Some(row) = ranking.iter().copied().find(is_optimal) {
            let speed = standings.speed(winner, row).map(|it| times(it.0));
            let speed = speed.map_or(String::new(), |it| format!(", in {it} the time"));
            sentences.push(format!("The best optimal row is {}{speed}.", name(row)));
        }
    }
    let equals = (ranking.iter().copied()).filter(|&it| tallies[it].decided() == best.decided());
    if let (Some(row), 2..) = (equals.min_by_key(|&it| tallies[it].expanded), ranking.len()) {
        let (row, count) = (name(row), grouped(tallies[row].expanded));
        sentences.push(format!("{row} needed the fewest expansions: {count}."));
    }
    sentences
}

fn times(factor: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|&&it| factor < it).count();
    format!("{factor:.decimals$}×")
}
