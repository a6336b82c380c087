//! How the rows compare, gathered case by case in memory that does not grow with the cases.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use statewalk::Guarantee;
use statewalk_erased::{AnyCost, Ending};

use super::{Record, Row, agreement};

/// The sum of some results of one row.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub(super) cases: u64,
    pub(super) solved: u64,
    pub(super) unsolvable: u64,
    pub(super) untried: u64,
    /// The cases that were stopped for each reason, unless for being behind. One that was not tried
    /// has the reason `total-time`.
    pub(super) stops: IndexMap<String, u64>,
    /// Whether any was cut short or left out, since the row was hopelessly behind.
    pub(super) is_behind: bool,
    /// What holds of all its routes.
    pub(super) guarantee: Option<Guarantee>,
    /// The sum of its costs, and of the lowest known for the same cases.
    pub(crate) cost: f64,
    best_cost: f64,
    /// For each option that the puzzle settled, the cases that had each value.
    pub(super) chosen: BTreeMap<String, IndexMap<String, u64>>,
    pub(super) expanded: u64,
    pub(super) generated: u64,
    pub(super) peak_bytes: u64,
    pub(super) seconds: f64,
    pub(crate) fair_seconds: f64,
    /// It is NaN unless all the searches have it.
    pub(super) cpu_seconds: f64,
    pub(super) preparing_seconds: Option<f64>,
    /// The seconds of the searches that have a spread, and what they may be out by.
    repeated: f64,
    deviation: f64,
}

impl Tally {
    /// `best` is the lowest cost that is known for the case.
    pub(crate) fn add(&mut self, result: &Record, best: Option<AnyCost>) {
        let stats = &result.stats;
        self.cases += 1;
        self.untried += u64::from(!result.was_tried());
        match result.ending() {
            Ending::Solved(cost, guarantee) => {
                self.solved += 1;
                self.cost += cost.to_f64();
                self.best_cost += best.unwrap_or(cost).to_f64();
                self.guarantee = Some(weaker(self.guarantee.unwrap_or(guarantee), guarantee));
            }
            Ending::Unsolvable => self.unsolvable += 1,
            Ending::Stopped(..) if result.behind => self.is_behind = true,
            Ending::Stopped(..) => {
                let reason = result.reason.as_deref().filter(|_| result.was_tried());
                let reason = reason.unwrap_or("total-time").to_owned();
                *self.stops.entry(reason).or_default() += 1;
            }
        }
        for (key, value) in result.chosen() {
            let values = self.chosen.entry(key).or_default();
            *values.entry(value).or_default() += 1;
        }
        self.expanded = self.expanded.saturating_add(stats.expanded);
        self.generated = self.generated.saturating_add(stats.generated);
        self.peak_bytes = self.peak_bytes.max(stats.peak_bytes);
        self.seconds += stats.seconds;
        self.fair_seconds += result.fair_seconds();
        self.cpu_seconds += stats.cpu_seconds.unwrap_or(f64::NAN);
        if let Some(seconds) = stats.preparing_seconds {
            *self.preparing_seconds.get_or_insert(0.0) += seconds;
        }
        if let Some(spread) = result.spread {
            self.repeated += stats.seconds;
            self.deviation += stats.seconds * spread;
        }
    }

    pub(crate) fn decided(&self) -> u64 {
        self.solved + self.unsolvable
    }

    /// The searches' spreads, weighted by their times, unless most of the time was timed once.
    pub(crate) fn spread(&self) -> Option<f64> {
        let is_known = self.repeated > 0.0 && self.repeated * 2.0 >= self.seconds;
        is_known.then(|| self.deviation / self.repeated)
    }

    /// Its cost over the best, rounded up to thousandths so that only the best shows as 1.000; and exactly.
    pub(super) fn cost_ratio(&self) -> Option<(f64, f64)> {
        let ratio = (self.cost / self.best_cost).max(1.0);
        let rounded = (ratio * 1000.0 - 1e-3).ceil() / 1000.0;
        (self.solved > 0 && ratio.is_finite()).then_some((rounded, ratio))
    }
}

fn weaker(first: Guarantee, second: Guarantee) -> Guarantee {
    use Guarantee::{Optimal, WithinFactor};

    match (first, second) {
        (WithinFactor(one), WithinFactor(other)) => WithinFactor(one.max(other)),
        // This holds of the fewest moves too: an engine calls them optimal where the cost is uniform.
        (Optimal, other) | (other, Optimal) => other,
        _ if first == second => first,
        _ => Guarantee::None,
    }
}

#[derive(Default)]
pub(super) struct Standings {
    pub(super) rows: Vec<Row>,
    pub(super) tallies: Vec<Tally>,
    pub(super) cases: u64,
    /// The cases whose lowest cost is not known to be the optimum.
    pub(super) unproved: u64,
    /// The rows, in sets that have the same rules.
    families: Vec<Vec<usize>>,
    /// For each two rows: the cases that both decided, and the first row's seconds on them.
    common: Vec<Vec<(u64, f64)>>,
}

impl Standings {
    pub(super) fn new(rows: &[Row]) -> Self {
        let mut standings = Self::default();
        for (index, row) in rows.iter().enumerate() {
            let is_kin = |it: &&mut Vec<usize>| it.iter().all(|&it| rows[it].has_rules_of(row));
            match standings.families.iter_mut().find(is_kin) {
                Some(family) => family.push(index),
                None => standings.families.push(vec![index]),
            }
            standings.rows.push(row.clone());
            standings.tallies.push(Tally::default());
            standings.common.push(vec![(0, 0.0); rows.len()]);
        }
        standings
    }

    /// Counts a case, with a place in `results` for each row. Gives for each row the lowest cost that is
    /// known under its rules, and the claims that cannot all be true.
    pub(super) fn add(
        &mut self,
        results: &[Option<&Record>],
    ) -> (Vec<Option<AnyCost>>, Vec<String>) {
        let (mut bests, mut disputes) = (vec![None; results.len()], Vec::new());
        let mut is_unproved = false;
        for family in &self.families {
            let present = |&row: &usize| Some((&self.rows[row], results[row]?));
            let rivals: Vec<_> = family.iter().filter_map(present).collect();
            let (best, is_proved) = agreement::best(&rivals).unzip();
            is_unproved |= is_proved == Some(false);
            disputes.extend(agreement::dispute(&rivals));
            for &row in family {
                bests[row] = best;
                results[row].inspect(|it| self.tallies[row].add(it, best));
            }
        }
        self.cases += 1;
        self.unproved += u64::from(is_unproved);
        let decided = |row: usize| Some((row, results[row].filter(|it| it.is_decided())?));
        let decided: Vec<_> = (0..results.len()).filter_map(decided).collect();
        for &(row, result) in &decided {
            for &(other, _) in &decided {
                let (cases, seconds) = &mut self.common[row][other];
                (*cases, *seconds) = (*cases + 1, *seconds + result.fair_seconds());
            }
        }
        (bests, disputes)
    }

    /// The rows that had any case: those that decided the most first, and then the fastest.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let rows = (0..self.rows.len()).filter(|&it| self.tallies[it].cases > 0);
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by(|&first, &second| {
            let [first, second] = [first, second].map(|row| self.common[row][row]);
            second.0.cmp(&first.0).then(first.1.total_cmp(&second.1))
        });
        rows
    }

    /// How many times as fast `row` is as `other`, and on how many cases that both decided.
    pub(super) fn speed(&self, row: usize, other: usize) -> Option<(f64, u64)> {
        let ((cases, own), (_, theirs)) = (self.common[row][other], self.common[other][row]);
        (cases > 0).then(|| (ratio(theirs, own), cases))
    }
}

/// One time over another. A time too short for the clock counts as a nanosecond.
pub(crate) fn ratio(first: f64, second: f64) -> f64 {
    first.max(1e-9) / second.max(1e-9)
}
