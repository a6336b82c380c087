//! The findings of many cases on one screen. It reads the same in whatever order they came.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use statewalk::check::{CheckReport, Promise, Status};
use statewalk::wording::{counted, grouped};
use statewalk_erased::Entry;
use statewalk_kit::printable;

/// A promise has the first of these that it has in any case.
const WORST_FIRST: [Status; 5] = [
    Status::Broken,
    Status::Untested,
    Status::HoldsSoFar,
    Status::Holds,
    Status::NotOffered,
];
const CASES_NAMED: usize = 5;

struct Checked {
    number: u64,
    label: String,
    report: CheckReport,
}

/// The cases that have something in common: how many, and the first few.
#[derive(Default)]
struct Tally {
    count: u64,
    first: Vec<Arc<Checked>>,
}

impl Tally {
    fn add(&mut self, case: &Arc<Checked>) {
        self.count += 1;
        let place = self
            .first
            .partition_point(|other| other.number < case.number);
        self.first.insert(place, Arc::clone(case));
        self.first.truncate(CASES_NAMED);
    }
}

/// Such as `7 cases (1, 2, 4, 8, 9, ...)`.
impl Display for Tally {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self
            .first
            .iter()
            .map(|case| case.number.to_string())
            .collect();
        match numbers.join(", ") {
            number if self.count == 1 => write!(formatter, "case {number}"),
            numbers if self.count == self.first.len() as u64 => {
                write!(formatter, "cases {numbers}")
            }
            numbers => write!(
                formatter,
                "{} ({numbers}, ...)",
                counted(self.count, "case")
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Summary {
    all: Tally,
    partly_explored: Tally,
    states: u64,
    findings: HashMap<(Promise, Status), Tally>,
}

impl Summary {
    pub(super) fn add(&mut self, entry: &Entry, report: CheckReport) {
        let label = printable(&entry.label()).into_owned();
        let case = Arc::new(Checked {
            number: entry.number,
            label,
            report,
        });
        self.all.add(&case);
        self.states += case.report.states() as u64;
        if case.report.left_out().is_some() {
            self.partly_explored.add(&case);
        }
        for finding in case.report.findings() {
            self.findings
                .entry((finding.promise(), finding.status()))
                .or_default()
                .add(&case);
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.findings
            .keys()
            .all(|&(_, status)| status != Status::Broken)
    }

    fn worst(&self, promise: Promise) -> Option<(Status, &Tally)> {
        WORST_FIRST
            .into_iter()
            .find_map(|status| Some((status, self.findings.get(&(promise, status))?)))
    }

    fn write_many(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (cases, size) = (counted(self.all.count, "case"), grouped(self.states));
        write!(formatter, "Checked {cases}, {size} states in all")?;
        match self.partly_explored.first.first() {
            None => writeln!(formatter, ", and explored every space whole.")?,
            Some(case) => {
                let (number, rest) = (case.number, case.report.left_out().unwrap_or_default());
                writeln!(
                    formatter,
                    ".\nOnly partly explored: {}.\nIn case {number}, {rest}.",
                    self.partly_explored
                )?;
            }
        }
        let rows = || {
            Promise::ALL
                .iter()
                .filter_map(|&promise| Some((promise, self.worst(promise)?)))
        };
        let names = rows()
            .map(|(promise, _)| promise.name().len())
            .max()
            .unwrap_or(0);
        let verdicts = rows()
            .map(|(_, (status, _))| status.to_string().len())
            .max()
            .unwrap_or(0);
        for (promise, (status, tally)) in rows() {
            let detail = tally.first[0].report.finding(promise).detail();
            let remark = match status {
                Status::NotOffered => String::new(),
                Status::Holds if tally.count < self.all.count => format!(
                    "in {}; not offered in the rest",
                    counted(tally.count, "case")
                ),
                Status::Holds => format!("in {}", counted(tally.count, "case")),
                _ if detail.is_empty() => format!("in {tally}"),
                _ if tally.count == 1 => format!("in {tally}: {detail}"),
                _ => format!("in {tally}; in the first, {detail}"),
            };
            let row = format!("  {promise:names$}  {status:verdicts$}  {remark}");
            write!(formatter, "\n{}", row.trim_end())?;
        }
        for (promise, (_, tally)) in rows() {
            let case = &tally.first[0];
            let finding = case.report.finding(promise);
            if finding.fault().is_some() {
                write!(formatter, "\n\n{}\n{finding}", case.label)?;
            }
        }
        Ok(())
    }
}

impl Display for Summary {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self.all.first.as_slice() {
            [] => return Ok(()),
            [only] => write!(formatter, "{}\n{}", only.label, only.report)?,
            _ => self.write_many(formatter)?,
        }
        let count = |status| {
            Promise::ALL
                .iter()
                .filter(|&&it| self.findings.contains_key(&(it, status)))
                .count() as u64
        };
        let verdict = match (count(Status::Broken), count(Status::HoldsSoFar)) {
            (0, 0) if count(Status::Untested) > 0 => "Some promises were not tested.".to_owned(),
            (0, 0) => "Every promise holds.".to_owned(),
            (0, _) => {
                "No promise was found broken. --max-states and --time-limit cover more.".to_owned()
            }
            (broken, _) => format!("{} broken.", counted(broken, "promise")),
        };
        writeln!(formatter, "\n\n{verdict}")
    }
}
