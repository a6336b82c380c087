//! What a check found, and how it reads.

use std::fmt::{self, Debug, Display, Formatter};

use super::fault::Fault;
use super::promise::{Promise, Status};
use crate::Unfinished;
use crate::wording::counted;

/// What a check found of one promise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(super) promise: Promise,
    pub(super) status: Status,
    pub(super) detail: String,
    pub(super) fault: Option<Fault>,
}

impl Finding {
    /// The promise.
    pub fn promise(&self) -> Promise {
        self.promise
    }

    /// Whether it holds.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What was covered and what was left out, for people to read. It may be empty.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// The counterexample, if the promise is broken.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }
}

/// The promise and its status, and on further lines the detail or the counterexample.
impl Display for Finding {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (status, promise, statement) = (self.status, self.promise, self.promise.statement());
        write!(
            formatter,
            "{status} {promise}: the promise that {statement}"
        )?;
        let body = (self.fault.as_ref()).map_or_else(|| self.detail.clone(), Fault::to_string);
        (body.lines()).try_for_each(|line| write!(formatter, "\n  {line}"))
    }
}

/// The findings of a check. It displays as a table, followed by each counterexample.
#[derive(Clone, PartialEq, Eq)]
#[must_use = "a report does not fail a test by itself: call `assert_sound`"]
pub struct CheckReport {
    pub(super) findings: Vec<Finding>,
    pub(super) states: usize,
    pub(super) moves: usize,
    pub(super) left_out: Option<String>,
    pub(super) unfinished: Option<Unfinished>,
}

impl CheckReport {
    pub(super) fn untested() -> Self {
        let untested = |&promise| Finding {
            promise,
            status: Status::Untested,
            detail: String::new(),
            fault: None,
        };
        Self {
            findings: Promise::ALL.iter().map(untested).collect(),
            states: 0,
            moves: 0,
            left_out: None,
            unfinished: None,
        }
    }

    /// One finding for each of [`Promise::ALL`], in that order.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The finding for `promise`.
    pub fn finding(&self, promise: Promise) -> &Finding {
        &self.findings[promise as usize]
    }

    /// Why every promise is untested, if the rules [failed](crate::SearchProblem::failure) or
    /// [held a move back](crate::SearchProblem::stop_reason).
    pub fn unfinished(&self) -> Option<&Unfinished> {
        self.unfinished.as_ref()
    }

    /// Whether the promises were tested, and none was found broken.
    pub fn is_sound(&self) -> bool {
        self.unfinished.is_none() && self.findings.iter().all(|it| it.status != Status::Broken)
    }

    /// How many states were reached.
    pub fn states(&self) -> usize {
        self.states
    }

    /// How many moves were listed.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// What part of the space was not explored, and why. `None` if all of it was.
    pub fn left_out(&self) -> Option<&str> {
        self.left_out.as_deref()
    }

    /// Fails a test if a promise is broken.
    ///
    /// # Panics
    ///
    /// With the whole report, unless it [`is_sound`](Self::is_sound).
    #[track_caller]
    pub fn assert_sound(&self) {
        let failure = "the problem is not shown to keep its promises";
        assert!(self.is_sound(), "{failure}\n\n{self}");
    }
}

impl Display for CheckReport {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let size = [counted(self.states, "state"), counted(self.moves, "move")].join(" and ");
        match &self.left_out {
            None => writeln!(formatter, "Explored the whole space: {size}.")?,
            Some(rest) => writeln!(formatter, "Explored {size}; {rest}.")?,
        }
        let widest = |width: fn(&Finding) -> usize| self.findings.iter().map(width).max();
        let names = widest(|it| it.promise.name().len()).unwrap_or(0);
        let statuses = widest(|it| it.status.to_string().len()).unwrap_or(0);
        for finding in &self.findings {
            let (promise, status, detail) = (finding.promise, finding.status, &finding.detail);
            let row = format!("  {promise:names$}  {status:statuses$}  {detail}");
            write!(formatter, "\n{}", row.trim_end())?;
        }
        let mut broken = self.findings.iter().filter(|it| it.fault.is_some());
        broken.try_for_each(|finding| write!(formatter, "\n\n{finding}"))
    }
}

/// As `Display`, so that a failed assertion on a report can be read.
impl Debug for CheckReport {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}
