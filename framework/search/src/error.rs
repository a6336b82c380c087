//! Why a search has no outcome.

use crate::{Capability, StopReason};

/// A fault in the problem, or in the pairing of problem and engine. A limit is not an error.
///
/// States, actions and costs appear in their `Debug` form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The engine needs a capability that the problem lacks, or that was switched off.
    #[error("this engine needs the {0} capability, which the problem lacks or has switched off")]
    Missing(Capability),

    /// A move has a negative or NaN cost.
    #[error("the move {action} from {state} costs {cost}: a cost cannot be negative or NaN")]
    #[non_exhaustive]
    InvalidCost {
        /// Where the move begins.
        state: String,
        /// The move.
        action: String,
        /// What it costs.
        cost: String,
    },

    /// The heuristic is negative or NaN.
    #[error("the heuristic of {state} is {value}: it cannot be negative or NaN")]
    #[non_exhaustive]
    InvalidHeuristic {
        /// The state asked about.
        state: String,
        /// The answer.
        value: String,
    },

    /// No route was found, and some were left out because their cost does not fit the cost type.
    #[error("a route's cost overflows {cost_type}, and no cheaper one was found: use a wider type")]
    #[non_exhaustive]
    Overflow {
        /// The name of the cost type.
        cost_type: &'static str,
    },

    /// An index, a dominance group or a rank is beyond what the problem announced.
    #[error("the index, group or rank of {state} is out of the range that the problem announced")]
    #[non_exhaustive]
    OutOfRange {
        /// The state at fault.
        state: String,
    },

    /// The space is too large to draw.
    #[error("the space has more than {most} states, which is too many to draw")]
    #[non_exhaustive]
    TooManyStates {
        /// The most that the caller allowed.
        most: usize,
    },

    /// A route does not follow the problem's rules.
    #[error("the route does not replay: {cause}")]
    #[non_exhaustive]
    Replay {
        /// The first step that is wrong.
        cause: String,
    },

    /// The route that was found shows a promise to be false, on which its guarantee would rest.
    #[error("{cause}, so the {capability} capability is wrong and nothing is proved")]
    #[non_exhaustive]
    Disproved {
        /// The promise.
        capability: Capability,
        /// Where on the route it fails.
        cause: String,
    },

    /// The rules gave up: see [`SearchProblem::failure`](crate::SearchProblem::failure).
    #[error("the rules failed: {cause}")]
    #[non_exhaustive]
    Rules {
        /// What the problem says.
        cause: String,
    },

    /// There is a time limit, but no [clock](crate::set_clock).
    #[error("a time limit needs a clock, and this target has none: call `statewalk::set_clock`")]
    NoClock,
}

impl Error {
    pub(crate) fn overflow<C>() -> Self {
        Self::Overflow {
            cost_type: std::any::type_name::<C>(),
        }
    }
}

/// Why a question that has no partial answer went unanswered. There will only ever be these two ways.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfinished {
    /// A limit was reached.
    #[error("{0}")]
    Stopped(StopReason),
    /// The problem is at fault.
    #[error(transparent)]
    Failed(#[from] Error),
}
