//! One row's results over all the cases.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use statewalk::Guarantee;
use statewalk_erased::{AnyCost, Ending};

use super::Record;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(super) solved: u64,
    pub(super) unsolvable: u64,
    /// The searches that ended for each reason.
    pub(super) stops: IndexMap<String, u64>,
    pub(super) untried: u64,
    /// The cases that were cut short, and that were not tried, for being hopelessly behind.
    pub(super) cut_behind: u64,
    pub(super) untried_behind: u64,
    /// What holds of all its routes.
    pub(super) guarantee: Option<Guarantee>,
    /// The sum of its costs, and of the lowest known for the same cases.
    pub(super) cost: f64,
    pub(super) best_cost: f64,
    /// For each option that the puzzle settled, the cases that had each value.
    pub(super) chosen: BTreeMap<String, IndexMap<String, u64>>,
    pub(crate) effort: Effort,
}

/// The work of some searches.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) expanded: u64,
    pub(super) generated: u64,
    pub(super) peak_bytes: u64,
    pub(super) seconds: f64,
    pub(crate) fair_seconds: f64,
    /// The processor's time, where all the searches have it.
    cpu_seconds: f64,
    lacks_cpu: bool,
    pub(super) preparing_seconds: Option<f64>,
    /// The seconds of the searches that have a spread, and what they may be out by.
    repeated: f64,
    deviation: f64,
}

impl Effort {
    pub(crate) fn add(&mut self, result: &Record) {
        let (stats, seconds) = (&result.stats, result.stats.seconds);
        self.expanded = self.expanded.saturating_add(stats.expanded);
        self.generated = self.generated.saturating_add(stats.generated);
        self.peak_bytes = self.peak_bytes.max(stats.peak_bytes);
        self.seconds += seconds;
        self.fair_seconds += result.fair_seconds();
        self.cpu_seconds += stats.cpu_seconds.unwrap_or(0.0);
        self.lacks_cpu |= stats.cpu_seconds.is_none();
        if let Some(seconds) = stats.preparing_seconds {
            *self.preparing_seconds.get_or_insert(0.0) += seconds;
        }
        if let Some(spread) = result.spread {
            self.repeated += seconds;
            self.deviation += seconds * spread;
        }
    }

    pub(super) fn cpu_seconds(&self) -> Option<f64> {
        (!self.lacks_cpu).then_some(self.cpu_seconds)
    }

    /// The searches' spreads, weighted by their times, unless most of the time was timed once.
    pub(crate) fn spread(&self) -> Option<f64> {
        (self.repeated > 0.0 && self.repeated * 2.0 >= self.seconds)
            .then(|| self.deviation / self.repeated)
    }
}

impl Tally {
    pub(super) fn add(&mut self, result: &Record, best: Option<AnyCost>) {
        self.effort.add(result);
        match result.ending() {
            Ending::Solved(cost, guarantee) => {
                self.solved += 1;
                self.cost += cost.to_f64();
                self.best_cost += best.unwrap_or(cost).to_f64();
                self.guarantee = Some(weaker(self.guarantee.unwrap_or(guarantee), guarantee));
            }
            Ending::Unsolvable => self.unsolvable += 1,
            Ending::Stopped(..) if !result.was_tried() => {
                self.untried += 1;
                self.untried_behind += u64::from(result.behind);
            }
            Ending::Stopped(..) if result.behind => self.cut_behind += 1,
            Ending::Stopped(..) => {
                let reason = result.reason.as_deref().unwrap_or_default();
                *self.stops.entry(reason.to_owned()).or_default() += 1;
            }
        }
        for (key, value) in result.chosen() {
            *self
                .chosen
                .entry(key)
                .or_default()
                .entry(value)
                .or_default() += 1;
        }
    }

    pub(super) fn decided(&self) -> u64 {
        self.solved + self.unsolvable
    }

    /// The searches that began, and did not decide their cases.
    pub(super) fn stopped(&self) -> u64 {
        self.cut_behind + self.stops.values().sum::<u64>()
    }

    pub(super) fn cases(&self) -> u64 {
        self.decided() + self.stopped() + self.untried
    }
}

fn weaker(first: Guarantee, second: Guarantee) -> Guarantee {
    match (first, second) {
        _ if first == second => first,
        (Guarantee::WithinFactor(one), Guarantee::WithinFactor(other)) => {
            Guarantee::WithinFactor(one.max(other))
        }
        (Guarantee::Optimal, factor @ Guarantee::WithinFactor(_))
        | (factor @ Guarantee::WithinFactor(_), Guarantee::Optimal) => factor,
        (Guarantee::Optimal, Guarantee::OptimalWithLuck)
        | (Guarantee::OptimalWithLuck, Guarantee::Optimal) => Guarantee::OptimalWithLuck,
        // An engine that counts moves calls them optimal where the cost is uniform.
        (Guarantee::Optimal, Guarantee::FewestMoves)
        | (Guarantee::FewestMoves, Guarantee::Optimal) => Guarantee::FewestMoves,
        _ => Guarantee::None,
    }
}

/// `cost` over `best`, rounded up to thousandths so that only the best shows as 1.000; and exactly.
pub(super) fn cost_ratio(cost: f64, best: f64) -> Option<(f64, f64)> {
    let ratio = if cost <= best { 1.0 } else { cost / best };
    (ratio.is_finite()).then(|| ((ratio * 1000.0 - 1e-3).ceil() / 1000.0, ratio))
}
