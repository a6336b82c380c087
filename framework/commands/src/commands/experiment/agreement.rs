//! Holding each row's claim against the known optimum, and the cheapest route that any row found.

use statewalk::Guarantee;
use statewalk_erased::{AnyCost, Ending, is_optimal};

use super::{Record, Row};

/// Rounding in the product of a cost and a factor, and in a cost that was written down.
const TOLERANCE: f64 = 1e-5;
/// A `Fixed` is written with six decimals.
const LAST_DECIMAL: f64 = 1e-6;

/// Whether `first` is lower by more than rounding. `was_read` says that either comes from a file.
pub(crate) fn is_below(first: AnyCost, second: AnyCost, was_read: bool) -> bool {
    let (one, other) = (first.to_f64(), second.to_f64());
    match (first, second) {
        (AnyCost::Whole(first), AnyCost::Whole(second)) => first < second,
        _ if was_read => one < other * (1.0 - TOLERANCE) - LAST_DECIMAL,
        _ => one < other && !first.is_close_to(second),
    }
}

/// What `ending` claims, if a route of cost `best` disproves it.
pub(crate) fn false_claim(ending: Ending, best: AnyCost, was_read: bool) -> Option<String> {
    match ending {
        Ending::Unsolvable => Some("says that it is unsolvable".to_owned()),
        Ending::Solved(cost, claim) if is_optimal(claim) => {
            is_below(best, cost, was_read).then(|| format!("calls {cost} optimal"))
        }
        Ending::Solved(cost, claim @ Guarantee::WithinFactor(factor)) => {
            let most = best.to_f64() * factor * (1.0 + TOLERANCE);
            (cost.to_f64() > most).then(|| format!("calls {cost} {claim}"))
        }
        _ => None,
    }
}

/// Whether `ending` settles the optimum.
pub(crate) fn is_proof(ending: Ending) -> bool {
    ending == Ending::Unsolvable || matches!(ending, Ending::Solved(_, it) if is_optimal(it))
}

/// The results for one case of the rows that have the same rules.
type Rivals<'a> = &'a [(&'a Row, &'a Record)];

/// The first row with the lowest cost, and that cost.
fn cheapest(rivals: Rivals<'_>) -> Option<(&Row, AnyCost)> {
    let costs = (rivals.iter()).filter_map(|&(row, it)| Some((row, it.ending().cost()?)));
    let is_cheaper = |one: (_, _), other: (_, _)| is_below(one.1, other.1, false);
    costs.reduce(|best, next| if is_cheaper(next, best) { next } else { best })
}

/// The lowest cost that is known, and whether it is known to be the optimum.
pub(super) fn best(rivals: Rivals<'_>) -> Option<(AnyCost, bool)> {
    let known = rivals.iter().find_map(|(_, it)| it.optimum?.0.0);
    let is_proved = known.is_some() || rivals.iter().any(|(_, it)| is_proof(it.ending()));
    Some((known.or_else(|| Some(cheapest(rivals)?.1))?, is_proved))
}

/// The claims that cannot all be true, if there are any.
pub(super) fn dispute(rivals: Rivals<'_>) -> Option<String> {
    let claims = |claim: &dyn Fn(Ending) -> Option<String>| {
        let disproved = (rivals.iter()).filter_map(|(row, it)| Some((row, claim(it.ending())?)));
        let named = disproved.map(|(row, claim)| format!("{} {claim}", row.label()));
        named.reduce(|all, it| all + ", and " + &it)
    };
    let answer = rivals.iter().find_map(|(_, it)| it.optimum);
    let against_answer = answer.and_then(|answer| {
        let claims = claims(&|ending| match (answer.0.0, ending.cost()) {
            (best, Some(cost)) if best.is_none_or(|best| is_below(cost, best, true)) => {
                Some(format!("found a route of cost {cost}"))
            }
            (best, _) => false_claim(ending, best?, true),
        })?;
        Some(format!("the answer given is {}, but {claims}", answer.0))
    });
    let dispute = against_answer.or_else(|| {
        let (finder, best) = cheapest(rivals)?;
        let was_read = rivals.iter().any(|(_, it)| it.was_read());
        let claims = claims(&|ending| false_claim(ending, best, was_read))?;
        let found = format!("{} found a route of cost {best}", finder.label());
        Some(format!(
            "the engines disagree: {found}, but {claims}; `check` may find the cause"
        ))
    })?;
    Some(format!("{}: {dispute}", rivals[0].1.label()))
}
