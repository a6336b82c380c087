//! One case's findings as a JSON line.

use indexmap::IndexMap;
use serde::Serialize;
use statewalk::check::{self, CheckReport};

#[derive(Serialize)]
pub(super) struct Line<'a> {
    /// `None` unless it was proved or disproved.
    sound: Option<bool>,
    states: usize,
    moves: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<&'a str>,
    promises: IndexMap<&'a str, Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    status: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    detail: &'a str,
    #[serde(flatten)]
    fault: Option<Fault<'a>>,
}

#[derive(Serialize)]
struct Fault<'a> {
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'a str>,
    states: &'a [String],
    actions: &'a [String],
}

impl<'a> Line<'a> {
    pub(super) fn new(report: &'a CheckReport) -> Self {
        let fields = |finding: &'a check::Finding| Finding {
            status: finding.status().name(),
            detail: finding.detail(),
            fault: finding.fault().map(|fault| Fault {
                message: fault.message(),
                state: fault.state(),
                states: fault.states(),
                actions: fault.actions(),
            }),
        };
        let named = |finding: &'a check::Finding| (finding.promise().name(), fields(finding));
        let is_broken = report
            .findings()
            .iter()
            .any(|finding| finding.fault().is_some());
        Self {
            sound: (is_broken || report.left_out().is_none()).then_some(!is_broken),
            states: report.states(),
            moves: report.moves(),
            left_out: report.left_out(),
            promises: report.findings().iter().map(named).collect(),
        }
    }
}
