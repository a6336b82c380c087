//! How one row's results differ from those of a baseline.

use std::collections::HashMap;

use statewalk::wording::{counted, grouped};
use statewalk_erased::{AnyCost, Ending};
use statewalk_views::units::duration;

use crate::commands::experiment::agreement::false_claim;
use crate::commands::experiment::{Case, Effort, Measurement, ratio};

/// A short time may grow by this many seconds, or by this many times itself if that is less.
const JITTER_SECONDS: f64 = 0.005;
const JITTER_TIMES: f64 = 3.0;
/// The noise is this many spreads, but no more than the time itself.
const SPREADS: f64 = 3.0;

/// Each pair has the baseline's figure first.
#[derive(Default)]
pub(super) struct Change {
    /// The cases that both runs decided, which the sums are over.
    pub(super) common: u64,
    pub(super) gained: u64,
    /// The labels of the cases that only the baseline decided.
    pub(super) lost: Vec<String>,
    /// A case's label and its contradiction.
    pub(super) wrong: Vec<String>,
    pub(super) cost: [f64; 2],
    /// It leaves out the searches that are not repeatable.
    pub(super) expanded: [u64; 2],
    effort: [Effort; 2],
    /// The share by which time may grow, apart from the measured noise.
    tolerance: f64,
}

impl Change {
    pub(super) fn new(
        results: [&HashMap<usize, Measurement>; 2],
        cases: &[Case],
        tolerance: f64,
    ) -> Self {
        let mut change = Self {
            tolerance,
            ..Self::default()
        };
        for (place, case) in cases.iter().enumerate() {
            match results.map(|it| it.get(&place).filter(|it| it.is_decided())) {
                [Some(old), Some(new)] => change.add(case, [old, new]),
                [Some(_), None] => change.lost.push(case.label()),
                [None, Some(_)] => change.gained += 1,
                [None, None] => {}
            }
        }
        change
    }

    fn add(&mut self, case: &Case, results: [&Measurement; 2]) {
        let [old, new] = results.map(|it| it.answer.ending);
        let disproves = |route: Ending, claim| {
            false_claim(claim, route.cost()?, true)
                .is_some()
                .then_some(())
        };
        if disproves(old, new).or(disproves(new, old)).is_some() {
            let [old, new] =
                [old, new].map(|it| it.cost().map_or("-1".to_owned(), |it| it.to_string()));
            (self.wrong).push(format!(
                "{}, whose cost was {old} and is {new}",
                case.label()
            ));
        }
        self.common += 1;
        let is_repeatable = results.iter().all(|it| it.is_repeatable);
        for (side, result) in results.into_iter().enumerate() {
            self.cost[side] += result.answer.ending.cost().map_or(0.0, AnyCost::to_f64);
            self.effort[side].add(result);
            if is_repeatable {
                self.expanded[side] =
                    self.expanded[side].saturating_add(result.answer.stats.expanded);
            }
        }
    }

    /// The new time over the old.
    pub(super) fn time(&self) -> f64 {
        ratio(self.effort[1].fair_seconds, self.effort[0].fair_seconds)
    }

    /// The most that [`time`](Self::time) could be from noise alone.
    pub(super) fn noise(&self) -> f64 {
        let spreads: f64 = self.effort.iter().filter_map(Effort::spread).sum();
        let jitter = ratio(JITTER_SECONDS, self.effort[0].fair_seconds).min(JITTER_TIMES);
        1.0 + self.tolerance + (SPREADS * spreads).clamp(0.0, 1.0) + jitter
    }

    /// The name of each regression, and what it is in full.
    pub(super) fn regressions(&self) -> Vec<(&'static str, String)> {
        let cases = |list: &[String]| {
            let first = list.first()?;
            Some(format!("{}, such as {first}", counted(list.len(), "case")))
        };
        let [old, new] = self.expanded;
        let expansions = (new > old).then(|| format!("{} against {}", grouped(new), grouped(old)));
        let slowdown = (self.time() > self.noise()).then(|| {
            let [old, new] = self.effort.map(|it| duration(it.fair_seconds));
            let (time, noise) = (self.time(), self.noise());
            format!("{new} against {old}, which is {time:.2}x where noise explains {noise:.2}x")
        });
        let all = [
            ("wrong cost", cases(&self.wrong)),
            ("lost coverage", cases(&self.lost)),
            ("more expansions", expansions),
            ("slower", slowdown),
        ];
        (all.into_iter()
            .filter_map(|(name, detail)| Some((name, detail?))))
        .collect()
    }

    /// What changed, in a few words.
    pub(super) fn verdict(&self) -> String {
        let others = [
            ("more coverage", self.gained > 0),
            (
                "dearer routes",
                self.wrong.is_empty() && self.cost[1] > self.cost[0] * 1.000_01,
            ),
            (
                "cheaper routes",
                self.wrong.is_empty() && self.cost[0] > self.cost[1] * 1.000_01,
            ),
            ("fewer expansions", self.expanded[1] < self.expanded[0]),
            ("faster", self.time() * self.noise() < 1.0),
        ];
        let others = others
            .into_iter()
            .filter_map(|(name, holds)| holds.then_some(name));
        let regressions = self.regressions().into_iter().map(|(name, _)| name);
        match regressions.chain(others).collect::<Vec<_>>().join(" + ") {
            words if words.is_empty() => "same".to_owned(),
            words => words,
        }
    }
}
