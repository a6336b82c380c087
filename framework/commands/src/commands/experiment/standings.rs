//! How the rows compare, gathered case by case in memory that does not grow with the cases.

use statewalk_erased::AnyCost;

use super::agreement::Rivals;
use super::tally::Tally;
use super::{Record, Row};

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
    pub(super) fn new(rows: Vec<Row>) -> Self {
        let mut families: Vec<Vec<usize>> = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let is_kin = |family: &&mut Vec<usize>| {
                (family.iter()).all(|&other| rows[other].has_rules_of(row))
            };
            match families.iter_mut().find(is_kin) {
                Some(family) => family.push(index),
                None => families.push(vec![index]),
            }
        }
        Self {
            tallies: vec![Tally::default(); rows.len()],
            common: vec![vec![(0, 0.0); rows.len()]; rows.len()],
            cases: 0,
            unproved: 0,
            families,
            rows,
        }
    }

    /// Counts a case. `results` has a place for each row. Gives for each row the lowest cost that is
    /// known under its rules, and the claims that cannot all be true.
    pub(super) fn add(
        &mut self,
        results: &[Option<&Record>],
    ) -> (Vec<Option<AnyCost>>, Vec<String>) {
        let (mut bests, mut disputes) = (vec![None; results.len()], Vec::new());
        let mut is_unproved = false;
        for family in &self.families {
            let present = |&row: &usize| Some((&self.rows[row], results[row]?));
            let rivals = Rivals(family.iter().filter_map(present).collect());
            disputes.extend(rivals.dispute());
            if let Some((best, is_proved)) = rivals.best() {
                is_unproved |= !is_proved;
                for &row in family {
                    bests[row] = Some(best);
                }
            }
        }
        self.cases += 1;
        self.unproved += u64::from(is_unproved);
        let decided = |result: Option<&Record>| result.is_some_and(Record::is_decided);
        for (row, result) in results.iter().enumerate() {
            let Some(result) = result else { continue };
            self.tallies[row].add(result, bests[row]);
            let seconds = result.fair_seconds();
            for (common, &other) in self.common[row].iter_mut().zip(results) {
                if result.is_decided() && decided(other) {
                    *common = (common.0 + 1, common.1 + seconds);
                }
            }
        }
        (bests, disputes)
    }

    /// The rows that had any case: those that decided the most first, and then the fastest.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let rows = 0..self.rows.len();
        let mut rows: Vec<_> = rows.filter(|&it| self.tallies[it].cases() > 0).collect();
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
