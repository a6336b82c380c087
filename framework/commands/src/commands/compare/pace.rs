//! The quick default: a row that is hopelessly behind gets no more time.
//!
//! Only a proof sets the pace, so an optimal engine is never behind a greedy one, and a case that no
//! row has proved costs no row anything.

use statewalk::StopReason;
use statewalk_erased::Ending;

use super::contender::Contender;
use crate::commands::experiment::Record;
use crate::commands::experiment::agreement::is_proof;

/// A row may take this many times as long as the fastest proofs of the same cases, after its grace.
const FACTOR: f64 = 20.0;
/// In seconds, for a row that the user did not ask for by name.
pub(super) const GRACE: f64 = 0.25;

/// For each case of the group, the seconds that it earns `row`, if any row in the race proved it.
pub(super) fn earnings(contenders: &[Contender], row: usize, cases: usize) -> Vec<Option<f64>> {
    let is_rival = |it: &&Contender| !it.is_behind && it.variant == contenders[row].variant;
    let earning = |case: usize| {
        let rivals = contenders.iter().filter(is_rival);
        let results = rivals.filter_map(|it| it.result(case));
        let proofs = results.filter(|it| is_proof(it.ending()));
        proofs.map(|it| it.fair_seconds() * FACTOR).reduce(f64::min)
    };
    (0..cases).map(earning).collect()
}

/// The seconds that `result` costs its row. One that the clock ended might have taken any time.
pub(super) fn charge(result: &Record) -> f64 {
    match result.ending() {
        Ending::Stopped(StopReason::Time, _) => result.stats.seconds,
        _ => result.fair_seconds(),
    }
}

/// The seconds that `contender` has in hand after its results so far.
pub(super) fn balance(contender: &Contender, earnings: &[Option<f64>]) -> Option<f64> {
    let results = contender.results.iter().zip(earnings);
    let gains = results.filter_map(|(result, earning)| {
        let result = result.as_ref().filter(|it| it.was_tried())?;
        Some((*earning)? - charge(result))
    });
    Some(contender.credit? + gains.sum::<f64>())
}

/// Carries each row's balance over to the next group.
pub(super) fn settle(contenders: &mut [Contender], cases: usize) {
    // One by one, so that two rows cannot each put the other out.
    for row in 0..contenders.len() {
        if contenders[row].credit.is_some() {
            let balance = balance(&contenders[row], &earnings(contenders, row, cases));
            contenders[row].credit = balance;
            contenders[row].is_behind |= balance.is_some_and(|it| it < 0.0);
        }
    }
}
