//! The findings of many cases on one screen. It reads the same in whatever order they came.

use std::collections::HashMap;
use std::sync::Arc;

use statewalk::check::Status::{self, Broken, Holds, HoldsSoFar, NotOffered, Untested};
use statewalk::check::{CheckReport, Promise};
use statewalk::wording::{counted, grouped};
use statewalk_erased::Entry;
use statewalk_kit::printable;

/// A promise has the first of these that it has in any case.
const WORST_FIRST: [Status; 5] = [Broken, Untested, HoldsSoFar, Holds, NotOffered];
const CASES_NAMED: usize = 5;

struct Checked {
    number: u64,
    label: String,
    report: CheckReport,
}

/// The cases that have something in common: how many, and the first few.
#[derive(Default)]
struct Tally {
    count: usize,
    first: Vec<Arc<Checked>>,
}

impl Tally {
    fn add(&mut self, case: &Arc<Checked>) {
        self.count += 1;
        self.first.push(Arc::clone(case));
        self.first.sort_by_key(|it| it.number);
        self.first.truncate(CASES_NAMED);
    }

    /// Such as `7 cases (1, 2, 4, 8, 9, ...)`.
    fn cases(&self) -> String {
        let numbers: Vec<_> = self.first.iter().map(|it| it.number.to_string()).collect();
        match (self.count, numbers.join(", ")) {
            (1, number) => format!("case {number}"),
            (..=CASES_NAMED, numbers) => format!("cases {numbers}"),
            (count, numbers) => format!("{} ({numbers}, ...)", counted(count, "case")),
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
        let case = Arc::new(Checked {
            number: entry.number,
            label: printable(&entry.label()).into_owned(),
            report,
        });
        self.all.add(&case);
        self.states += case.report.states() as u64;
        if case.report.left_out().is_some() {
            self.partly_explored.add(&case);
        }
        for finding in case.report.findings() {
            let key = (finding.promise(), finding.status());
            self.findings.entry(key).or_default().add(&case);
        }
    }

    pub(super) fn text(&self) -> String {
        let findings = match self.all.first.as_slice() {
            [] => return String::new(),
            [only] => format!("{}\n{}", only.label, only.report),
            _ => self.of_many().join("\n"),
        };
        let count = |status| self.findings.keys().filter(|it| it.1 == status).count();
        let verdict = match (count(Broken), count(HoldsSoFar), count(Untested)) {
            (0, 0, 0) => "Every promise holds.",
            (0, 0, _) => "Some promises were not tested.",
            (0, ..) => "No promise was found broken. --max-states and --time-limit cover more.",
            (broken, ..) => &format!("{} broken.", counted(broken, "promise")),
        };
        format!("{findings}\n\n{verdict}\n")
    }

    fn of_many(&self) -> Vec<String> {
        let (cases, size) = (counted(self.all.count, "case"), grouped(self.states));
        let rest = match self.partly_explored.first.first() {
            None => ", and explored every space whole".to_owned(),
            Some(case) => {
                let (cases, rest) = (self.partly_explored.cases(), case.report.left_out());
                let (first, rest) = (case.number, rest.unwrap_or_default());
                format!(".\nOnly partly explored: {cases}.\nIn case {first}, {rest}")
            }
        };
        let mut lines = vec![format!("Checked {cases}, {size} states in all{rest}.\n")];
        let worst = |&promise: &Promise| {
            let found = |&status| Some((promise, status, self.findings.get(&(promise, status))?));
            WORST_FIRST.iter().find_map(found)
        };
        let rows: Vec<_> = Promise::ALL.iter().filter_map(worst).collect();
        let names = rows.iter().map(|it| it.0.name().len()).fold(0, usize::max);
        let verdicts = (rows.iter().map(|it| it.1.to_string().len())).fold(0, usize::max);
        let mut faults = Vec::new();
        for (promise, status, tally) in rows {
            let (first, count) = (&tally.first[0], counted(tally.count, "case"));
            let (finding, cases) = (first.report.finding(promise), tally.cases());
            let remark = match (status, finding.detail()) {
                (NotOffered, _) => String::new(),
                (Holds, _) if tally.count == self.all.count => format!("in {count}"),
                (Holds, _) => format!("in {count}; not offered in the rest"),
                (_, "") => format!("in {cases}"),
                (_, detail) if tally.count == 1 => format!("in {cases}: {detail}"),
                (_, detail) => format!("in {cases}; in the first, {detail}"),
            };
            let row = format!("  {promise:names$}  {status:verdicts$}  {remark}");
            lines.push(row.trim_end().to_owned());
            faults.extend((finding.fault()).map(|_| format!("\n{}\n{finding}", first.label)));
        }
        [lines, faults].concat()
    }
}
