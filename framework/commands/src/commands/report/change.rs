//! How one row's results differ from those of a baseline.

use statewalk::wording::{counted, grouped};
use statewalk_erased::{AnyCost, Ending};
use statewalk_views::units::duration;

use crate::commands::experiment::agreement::false_claim;
use crate::commands::experiment::{Effort, Optimum, Record, ratio};

/// A short time may grow by this many seconds, or by this many times itself if that is less.
const JITTER_SECONDS: f64 = 0.005;
const JITTER_TIMES: f64 = 3.0;
/// The noise is this many spreads, but no more than the time itself.
const SPREADS: f64 = 3.0;
/// Sums of costs that differ by less than this factor are the same.
const ROUNDING: f64 = 1.000_01;

/// Each pair has the baseline's figure first.
#[derive(Default)]
pub(super) struct Change {
    /// The cases that both runs decided, which the sums are over.
    pub(super) common: u64,
    pub(super) gained: u64,
    /// Those that only the baseline decided.
    pub(super) lost: Sample,
    /// Those on which the runs contradict each other.
    pub(super) wrong: Sample,
    pub(super) cost: [f64; 2],
    /// It leaves out the searches that are not repeatable.
    pub(super) expanded: [u64; 2],
    effort: [Effort; 2],
    /// The share by which time may grow, apart from the measured noise.
    tolerance: Option<f64>,
}

/// A count of cases, and the first of them.
#[derive(Default)]
pub(super) struct Sample {
    pub(super) count: u64,
    first: Option<String>,
}

impl Sample {
    fn add(&mut self, label: String) {
        self.count += 1;
        self.first.get_or_insert(label);
    }

    fn in_words(&self) -> Option<String> {
        let first = self.first.as_ref()?;
        Some(format!("{}, such as {first}", counted(self.count, "case")))
    }
}

impl Change {
    pub(super) fn new(tolerance: Option<f64>) -> Self {
        Self {
            tolerance,
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, results: [Option<&Record>; 2]) {
        match results.map(|it| it.filter(|it| it.is_decided())) {
            [Some(old), Some(new)] => self.add_common([old, new]),
            [Some(old), None] => self.lost.add(old.label()),
            [None, new] => self.gained += u64::from(new.is_some()),
        }
    }

    fn add_common(&mut self, results: [&Record; 2]) {
        let [old, new] = results.map(Record::ending);
        let disproved = |route: Ending, claim| false_claim(claim, route.cost()?, true);
        if disproved(old, new).or(disproved(new, old)).is_some() {
            let (label, [old, new]) = (results[1].label(), [old, new].map(|it| Optimum(it.cost())));
            self.wrong
                .add(format!("{label}, whose cost was {old} and is {new}"));
        }
        self.common += 1;
        let is_repeatable = results.iter().all(|it| it.repeatable != Some(false));
        for (side, result) in results.into_iter().enumerate() {
            self.cost[side] += result.ending().cost().map_or(0.0, AnyCost::to_f64);
            self.effort[side].add(result);
            if is_repeatable {
                self.expanded[side] = self.expanded[side].saturating_add(result.stats.expanded);
            }
        }
    }

    /// The new time over the old, and the most that this could be from noise alone.
    pub(super) fn time(&self) -> Option<(f64, f64)> {
        let tolerance = self.tolerance.filter(|_| self.common > 0)?;
        let [old, new] = self.effort.map(|it| it.fair_seconds);
        let spreads: f64 = self.effort.iter().filter_map(Effort::spread).sum();
        let jitter = ratio(JITTER_SECONDS, old).min(JITTER_TIMES);
        let noise = 1.0 + tolerance + (SPREADS * spreads).clamp(0.0, 1.0) + jitter;
        Some((ratio(new, old), noise))
    }

    /// The name of each regression, and what it is in full.
    pub(super) fn regressions(&self) -> Vec<(&'static str, String)> {
        let [old, new] = self.expanded;
        let expansions = (new > old).then(|| format!("{} against {}", grouped(new), grouped(old)));
        let slowdown = self
            .time()
            .filter(|(time, noise)| time > noise)
            .map(|(time, noise)| {
                let [old, new] = self.effort.map(|it| duration(it.fair_seconds));
                format!("{new} against {old}, which is {time:.2}x where noise explains {noise:.2}x")
            });
        let all = [
            ("wrong cost", self.wrong.in_words()),
            ("lost coverage", self.lost.in_words()),
            ("more expansions", expansions),
            ("slower", slowdown),
        ];
        let found = |(name, detail): (_, Option<_>)| Some((name, detail?));
        all.into_iter().filter_map(found).collect()
    }

    /// What changed, in a few words.
    pub(super) fn verdict(&self) -> String {
        let ([old, new], is_sound) = (self.cost, self.wrong.count == 0);
        let others = [
            ("more coverage", self.gained > 0),
            ("dearer routes", is_sound && new > old * ROUNDING),
            ("cheaper routes", is_sound && old > new * ROUNDING),
            ("fewer expansions", self.expanded[1] < self.expanded[0]),
            (
                "faster",
                self.time().is_some_and(|(time, noise)| time * noise < 1.0),
            ),
        ];
        let others = others.into_iter().filter(|it| it.1).map(|it| it.0);
        let regressions = self.regressions().into_iter().map(|(name, _)| name);
        match regressions.chain(others).collect::<Vec<_>>().join(" + ") {
            words if words.is_empty() => "same".to_owned(),
            words => words,
        }
    }
}
