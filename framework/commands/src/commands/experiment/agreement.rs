//! Holding each row's claim against the known optimum, and the cheapest route that any row found.

use statewalk::Guarantee;
use statewalk_erased::{AnyCost, Ending};

use super::answers::Optimum;
use super::{Record, Row};

/// Rounding in the product of a cost and a factor, and in a cost that was written down.
const TOLERANCE: f64 = 1e-5;
/// A `Fixed` is written with six decimals.
const LAST_DECIMAL: f64 = 1e-6;

/// Whether `first` is lower by more than rounding. `was_read` says that either comes from a file.
fn is_below(first: AnyCost, second: AnyCost, was_read: bool) -> bool {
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
        Ending::Solved(cost, _) if is_proof(ending) && is_below(best, cost, was_read) => {
            Some(format!("calls {cost} optimal"))
        }
        Ending::Solved(cost, guarantee @ Guarantee::WithinFactor(factor))
            if cost.to_f64() > best.to_f64() * factor * (1.0 + TOLERANCE) =>
        {
            Some(format!("calls {cost} {guarantee}"))
        }
        _ => None,
    }
}

/// Whether `ending` settles the optimum.
pub(crate) fn is_proof(ending: Ending) -> bool {
    matches!(
        ending,
        Ending::Unsolvable | Ending::Solved(_, Guarantee::Optimal | Guarantee::OptimalWithLuck)
    )
}

/// The results for one case of the rows that have the same rules.
pub(super) struct Rivals<'a>(pub(super) Vec<(&'a Row, &'a Record)>);

impl Rivals<'_> {
    /// The first row with the lowest cost, and that cost.
    fn cheapest(&self) -> Option<(&Row, AnyCost)> {
        let costs = (self.0.iter()).filter_map(|&(row, it)| Some((row, it.ending().cost()?)));
        costs.reduce(|best, next| {
            let is_cheaper = is_below(next.1, best.1, false);
            if is_cheaper { next } else { best }
        })
    }

    /// What `--answers` says.
    fn optimum(&self) -> Option<Optimum> {
        self.0.iter().find_map(|(_, it)| Some(it.optimum?.0))
    }

    /// The lowest cost that is known, and whether it is known to be the optimum.
    pub(super) fn best(&self) -> Option<(AnyCost, bool)> {
        let known = self.optimum().and_then(|it| it.0);
        let is_proved = known.is_some() || self.0.iter().any(|(_, it)| is_proof(it.ending()));
        Some((known.or_else(|| Some(self.cheapest()?.1))?, is_proved))
    }

    /// The claims that cannot all be true, if there are any.
    pub(super) fn dispute(&self) -> Option<String> {
        let against_answers = self.optimum().and_then(|it| self.against_answer(it));
        let dispute = against_answers.or_else(|| self.among_rows())?;
        Some(format!("{}: {dispute}", self.0[0].1.label()))
    }

    fn against_answer(&self, optimum: Optimum) -> Option<String> {
        let claims = self.claims(|ending| match (optimum.0, ending.cost()) {
            (best, Some(cost)) if best.is_none_or(|best| is_below(cost, best, true)) => {
                Some(format!("found a route of cost {cost}"))
            }
            (best, _) => false_claim(ending, best?, true),
        })?;
        Some(format!("the answer given is {optimum}, but {claims}"))
    }

    fn among_rows(&self) -> Option<String> {
        let (finder, best) = self.cheapest()?;
        let was_read = self.0.iter().any(|(_, it)| it.was_read());
        let claims = self.claims(|ending| false_claim(ending, best, was_read))?;
        Some(format!(
            "the engines disagree: {} found a route of cost {best}, but {claims}; `check` may find the cause",
            finder.label(),
        ))
    }

    fn claims(&self, claim: impl Fn(Ending) -> Option<String>) -> Option<String> {
        let claims = (self.0.iter())
            .filter_map(|(row, it)| claim(it.ending()).map(|it| format!("{} {it}", row.label())));
        Some(claims.collect::<Vec<_>>().join(", and ")).filter(|it| !it.is_empty())
    }
}
