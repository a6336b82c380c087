//! Holding each row against the same row of an earlier run.

use std::collections::HashSet;

use statewalk::Cost;
use statewalk::wording::{counted, grouped};
use statewalk_erased::Ending;
use statewalk_views::{table::Cell, units::duration};

use crate::commands::experiment::agreement::false_claim;
use crate::commands::experiment::{Optimum, Record, Row, Tally, ratio, row::pairs};
use crate::commands::formats::{Field, count, number, text};
use crate::output::{Failure, Object};

/// A short time may grow by this many seconds, or by this many times itself if that is less.
const JITTER_SECONDS: f64 = 0.005;
const JITTER_TIMES: f64 = 3.0;
/// The noise is this many spreads, but no more than the time itself.
const SPREADS: f64 = 3.0;
/// Sums of costs that differ by less than this factor are the same.
const ROUNDING: f64 = 1.000_01;

/// Each row of either run, with its counterpart. Without a `tolerance`, times are not compared.
pub(super) fn pair<'a>(old: &'a [Row], new: &'a [Row], tolerance: Option<f64>) -> Vec<Change<'a>> {
    let change = |row, places| Change {
        row,
        places,
        tolerance,
        sums: Sums::default(),
    };
    let (mut changes, mut matched, mut limits_differ) = (Vec::new(), HashSet::new(), false);
    for row in new {
        // One with the very same limits comes first, and then one that is still free.
        let before = old.iter().filter(|it| is_alike(it, row)).min_by_key(|it| {
            let is_taken = matched.contains(&it.place);
            (it.spec != row.spec, it.config != row.config, is_taken)
        });
        if let Some(Row { place, config, .. }) = before {
            matched.insert(*place);
            let are_whole = config.is_whole() && row.config.is_whole();
            limits_differ |= are_whole && config.limits != row.config.limits;
        }
        changes.push(change(row, [before.map(|it| it.place), Some(row.place)]));
    }
    for row in old.iter().filter(|it| !matched.contains(&it.place)) {
        let label = row.label();
        warning!("no row has the engine and options of the baseline's {label}");
        changes.push(change(row, [Some(row.place), None]));
    }

    if limits_differ {
        warning!("the baseline had other limits");
    }
    changes
}

/// Whether two rows run the same, as far as their lines say.
fn is_alike(old: &Row, new: &Row) -> bool {
    let (then, now) = (old.config, new.config);
    let are_whole = then.is_whole() && now.is_whole();
    let has_engine = (&then.engine, &then.engine_options) == (&now.engine, &now.engine_options);
    (old.spec == new.spec || are_whole && has_engine)
        && (then.without == now.without || !are_whole)
        && old.has_rules_of(new)
}

/// What became of one row. Each pair has the baseline's first.
pub(super) struct Change<'a> {
    row: &'a Row,
    places: [Option<usize>; 2],
    /// The share by which time may grow, apart from the measured noise.
    tolerance: Option<f64>,
    sums: Sums,
}

#[derive(Default)]
struct Sums {
    /// Over the cases that both runs decided.
    tallies: [Tally; 2],
    /// The same, but for the searches that are not repeatable.
    expanded: [u64; 2],
    gained: u64,
    /// The cases that only the baseline decided, and those on which the runs contradict each other.
    lost: Sample,
    wrong: Sample,
}

/// A count of cases, and the first of them.
type Sample = Option<(u64, String)>;

impl Change<'_> {
    /// Counts one case.
    pub(super) fn add(&mut self, results: &[Option<Record>]) {
        let decided = |place: Option<usize>| results[place?].as_ref().filter(|it| it.is_decided());
        let sums = &mut self.sums;
        match self.places.map(decided) {
            [None, new] => sums.gained += u64::from(new.is_some()),
            [Some(old), None] => sums.lost.get_or_insert_with(|| (0, old.label())).0 += 1,
            [Some(old), Some(new)] => {
                let (then, now) = (old.ending(), new.ending());
                let disproved = |route: Ending, claim| false_claim(claim, route.cost()?, true);
                if disproved(then, now).or(disproved(now, then)).is_some() {
                    let (then, now) = (Optimum(then.cost()), Optimum(now.cost()));
                    let case = format!("{}, whose cost was {then} and is {now}", new.label());
                    sums.wrong.get_or_insert((0, case)).0 += 1;
                }
                for (side, result) in [old, new].into_iter().enumerate() {
                    sums.tallies[side].add(result, None);
                    if ![old.repeatable, new.repeatable].contains(&Some(false)) {
                        let sum = &mut sums.expanded[side];
                        *sum = sum.saturating_add(result.stats.expanded);
                    }
                }
            }
        }
    }

    /// The new time over the old, and the most that this could be from noise alone.
    fn time(&self) -> Option<(f64, f64)> {
        let [old, new] = &self.sums.tallies;
        let tolerance = self.tolerance.filter(|_| old.decided() > 0)?;
        let spreads = old.spread().unwrap_or(0.0) + new.spread().unwrap_or(0.0);
        let jitter = ratio(JITTER_SECONDS, old.fair_seconds).min(JITTER_TIMES);
        let noise = 1.0 + tolerance + (SPREADS * spreads).clamp(0.0, 1.0) + jitter;
        Some((ratio(new.fair_seconds, old.fair_seconds), noise))
    }

    /// The name of each regression, and what it is in full.
    fn regressions(&self) -> impl Iterator<Item = (&'static str, String)> {
        let cases =
            |(count, first): &(u64, _)| format!("{}, such as {first}", counted(count, "case"));
        let [old, new] = self.sums.expanded;
        let expansions = (new > old).then(|| format!("{} against {}", grouped(new), grouped(old)));
        let [old, new] = [0, 1].map(|side| duration(self.sums.tallies[side].fair_seconds));
        let slowdown = (self.time().filter(|(time, noise)| time > noise)).map(|(time, noise)| {
            format!("{new} against {old}, which is {time:.2}x where noise explains {noise:.2}x")
        });
        let all = [
            ("wrong cost", self.sums.wrong.as_ref().map(cases)),
            ("lost coverage", self.sums.lost.as_ref().map(cases)),
            ("more expansions", expansions),
            ("slower", slowdown),
        ];
        all.into_iter().filter_map(|it| Some((it.0, it.1?)))
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = Failure> {
        let row = self.row.label();
        (self.regressions()).map(move |(name, it)| Failure::broken(format!("{row}: {name}: {it}")))
    }

    /// What changed, in a few words.
    fn verdict(&self) -> String {
        let (sums, [old, new]) = (&self.sums, self.sums.tallies.each_ref().map(|it| it.cost));
        let is_faster = self.time().is_some_and(|(time, noise)| time * noise < 1.0);
        let is_sound = sums.wrong.is_none();
        let others = [
            ("more coverage", sums.gained > 0),
            ("dearer routes", is_sound && new > old * ROUNDING),
            ("cheaper routes", is_sound && old > new * ROUNDING),
            ("fewer expansions", sums.expanded[1] < sums.expanded[0]),
            ("faster", is_faster),
        ];
        let others = others.into_iter().filter(|it| it.1).map(|it| it.0);
        let all: Vec<_> = self.regressions().map(|it| it.0).chain(others).collect();
        (all.first()).map_or("same".to_owned(), |_| all.join(" + "))
    }

    fn counts(&self) -> [(&'static str, u64); 4] {
        let size = |sample: &Sample| sample.as_ref().map_or(0, |it| it.0);
        [
            ("common", self.sums.tallies[0].decided()),
            ("gained", self.sums.gained),
            ("lost", size(&self.sums.lost)),
            ("wrong", size(&self.sums.wrong)),
        ]
    }

    /// Each has its heading and its key.
    fn factors(&self) -> [(&'static str, &'static str, Option<f64>); 4] {
        let growth = |[old, new]: [f64; 2]| (old > 0.0).then(|| new / old);
        let cost = growth(self.sums.tallies.each_ref().map(|it| it.cost));
        let expanded = growth(self.sums.expanded.map(Cost::to_f64));
        [
            ("cost", "cost_ratio", cost),
            ("expanded", "expanded_ratio", expanded),
            ("time", "seconds_ratio", self.time().map(|it| it.0)),
            ("noise", "noise", self.time().map(|it| it.1)),
        ]
    }

    pub(super) fn fields(&self) -> Vec<Field> {
        let Row { spec, varied, .. } = self.row;
        let mut line = vec![text("engine", spec), text("config", &pairs(varied))];
        line.extend(self.counts().map(|it| count(it.0, it.1)));
        line.extend((self.factors()).map(|it| number(it.0, it.1, it.2.map(Cell::factor))));
        line.push(text("change", &self.verdict()));
        line
    }

    pub(super) fn json(&self) -> Object {
        let names: Vec<_> = self.regressions().map(|it| it.0).collect();
        let line = Object::versioned().with("engine", &self.row.spec);
        let line = line.with("config", self.row.config);
        let line = (self.counts().into_iter()).fold(line, |line, it| line.with(it.0, it.1));
        let line = (self.factors().into_iter()).fold(line, |line, it| line.with(it.1, it.2));
        line.with("regressions", names)
    }
}
