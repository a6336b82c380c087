//! Why a search stops.

use std::fmt::{self, Display, Formatter};

/// Why a search ended before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit.
    Time,
    /// The limit on expansions.
    Expansions,
    /// The memory limit.
    Memory,
    /// Every route left to try costs more than the cost limit.
    Cost,
    /// A [`Cancel`](crate::Cancel).
    Cancelled,
    /// An incomplete engine dropped states, and ran out of the rest.
    GaveUp,
    /// The problem has a [reason of its own](crate::SearchProblem::stop_reason).
    Rules(&'static Reason),
}

/// A problem's own reason for stopping a search, such as a move whose result depends on chance.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Reason {
    /// Its name for programs, in lower case with hyphens.
    pub name: &'static str,
    /// What it says to a person.
    pub message: &'static str,
}

impl StopReason {
    /// The name in lower case with hyphens, such as `time-limit`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Time => "time-limit",
            Self::Expansions => "max-expanded",
            Self::Memory => "max-memory",
            Self::Cost => "max-cost",
            Self::Cancelled => "cancelled",
            Self::GaveUp => "gave-up",
            Self::Rules(reason) => reason.name,
        }
    }
}

impl Display for StopReason {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Time => "the time limit was reached",
            Self::Expansions => "the limit on expansions was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cost => "the cost limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::GaveUp => "the engine dropped states and gave up",
            Self::Rules(reason) => reason.message,
        })
    }
}
