//! Holding each row against the same row of an earlier run.

use serde_json::json;
use statewalk::Cost;
use statewalk_views::table::{Cell, Column, Table};

use super::change::Change;
use crate::commands::experiment::row::pairs;
use crate::commands::experiment::{Record, Row};
use crate::output::{Failure, json, terminal};

/// Each row of either run, with what became of it.
pub(super) struct Changes<'a> {
    /// With its place among a case's results in the baseline, and in the new run.
    rows: Vec<(&'a Row, [Option<usize>; 2], Change)>,
    has_common_case: bool,
}

impl<'a> Changes<'a> {
    /// Each row comes with its place. Without a `tolerance`, times are not compared.
    pub(super) fn new(
        old: &'a [(usize, Row)],
        new: &'a [(usize, Row)],
        tolerance: Option<f64>,
    ) -> Self {
        let (mut rows, mut is_matched, mut limits_differ) =
            (Vec::new(), vec![false; old.len()], false);
        for (place, row) in new {
            let before = counterpart(row, old, &is_matched).map(|index| {
                let [then, now] = [old[index].1.config, row.config];
                is_matched[index] = true;
                limits_differ |= then.is_whole() && now.is_whole() && then.limits != now.limits;
                old[index].0
            });
            rows.push((row, [before, Some(*place)], Change::new(tolerance)));
        }
        for ((place, row), _) in old.iter().zip(is_matched).filter(|it| !it.1) {
            let label = row.label();
            terminal::warning(&format!(
                "no row has the engine and options of the baseline's {label}"
            ));
            rows.push((row, [Some(*place), None], Change::new(tolerance)));
        }
        if limits_differ {
            terminal::warning("the baseline had other limits");
        }
        Self {
            rows,
            has_common_case: false,
        }
    }

    /// Counts one case.
    pub(super) fn add(&mut self, results: &[Option<Record>]) {
        let mut is_in = [false; 2];
        for (_, places, change) in &mut self.rows {
            let pair = places.map(|place| results[place?].as_ref());
            is_in = [0, 1].map(|side| is_in[side] || pair[side].is_some());
            change.add(pair);
        }
        self.has_common_case |= is_in == [true; 2];
    }

    pub(super) fn require_common_case(&self) -> Result<(), Failure> {
        let cause = "the baseline has no case in common with the results: it is from other input";
        (self.has_common_case.then_some(())).ok_or_else(|| Failure::bad_input(cause))
    }

    pub(super) fn table(&self) -> Table {
        let line = |(row, _, change): &(&Row, _, Change)| {
            let count = |(key, count)| (Column::number(key, key), Cell::count(count));
            let factor = |(heading, key, factor): (_, _, Option<f64>)| {
                (
                    Column::number(heading, key),
                    factor.map(Cell::factor).unwrap_or_default(),
                )
            };
            let mut cells = vec![
                (Column::text("engine"), Cell::text(&row.spec)),
                (Column::text("config"), Cell::text(&pairs(&row.varied))),
            ];
            cells.extend(counts(change).map(count));
            cells.extend(factors(change).map(factor));
            cells.push((Column::text("change"), Cell::text(&change.verdict())));
            cells
        };
        Table::of(self.rows.iter().map(line).collect())
    }

    pub(super) fn json_lines(&self) -> Vec<u8> {
        let line = |(row, _, change): &(&Row, _, Change)| {
            let names: Vec<_> = change.regressions().into_iter().map(|it| it.0).collect();
            let mut fields =
                json!({"engine": row.spec, "config": row.config, "regressions": names});
            for (key, count) in counts(change) {
                fields[key] = json!(count);
            }
            for (_, key, factor) in factors(change) {
                fields[key] = json!(factor);
            }
            json::line(None, fields)
        };
        self.rows.iter().flat_map(line).collect()
    }

    pub(super) fn regressions(&self) -> impl Iterator<Item = Failure> {
        self.rows.iter().flat_map(|(row, _, change)| {
            (change.regressions().into_iter()).map(|(name, detail)| {
                Failure::broken(format_args!("{}: {name}: {detail}", row.label()))
            })
        })
    }
}

fn counts(change: &Change) -> [(&'static str, u64); 4] {
    [
        ("common", change.common),
        ("gained", change.gained),
        ("lost", change.lost.count),
        ("wrong", change.wrong.count),
    ]
}

/// Each has its heading and its key.
fn factors(change: &Change) -> [(&'static str, &'static str, Option<f64>); 4] {
    let growth = |[old, new]: [f64; 2]| (old > 0.0).then(|| new / old);
    let (time, noise) = change.time().unzip();
    [
        ("cost", "cost_ratio", growth(change.cost)),
        (
            "expanded",
            "expanded_ratio",
            growth(change.expanded.map(Cost::to_f64)),
        ),
        ("time", "seconds_ratio", time),
        ("noise", "noise", noise),
    ]
}

/// The row of the baseline that ran what `row` runs. One with the very same limits comes first.
fn counterpart(row: &Row, old: &[(usize, Row)], is_matched: &[bool]) -> Option<usize> {
    let is_alike = |&index: &usize| {
        let (other, then, now) = (&old[index].1, old[index].1.config, row.config);
        let are_whole = then.is_whole() && now.is_whole();
        let has_engine = (&then.engine, &then.engine_options) == (&now.engine, &now.engine_options);
        (other.spec == row.spec || are_whole && has_engine)
            && (then.without == now.without || !are_whole)
            && other.has_rules_of(row)
    };
    (0..old.len()).filter(is_alike).min_by_key(|&index| {
        let other = &old[index].1;
        (
            other.spec != row.spec,
            other.config != row.config,
            is_matched[index],
        )
    })
}
