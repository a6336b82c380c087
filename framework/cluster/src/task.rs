//! What a cluster is asked, and what it finds.

use std::time::Duration;

use statewalk::{Capability, Stats, StopReason};
use statewalk_erased::{AnyCost, Case};

/// One breadth-first search. All but `max_memory` must be the same on every process.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// Whether to end at the nearest goal, or to count every state.
    pub seeks_goal: bool,
    /// The capabilities that are switched off. Only dead ends, a uniform cost and symmetry are ever used.
    pub without: Vec<Capability>,
    /// It is tested once a round.
    pub time_limit: Option<Duration>,
    /// A layer that would pass this is not begun.
    pub max_expanded: Option<u64>,
    /// The bytes for this process's states. It is tested once a round.
    pub max_memory: Option<usize>,
    /// It holds only where the cost [is uniform](Self::is_uniform).
    pub max_cost: Option<AnyCost>,
}

impl Task {
    /// Whether states of `case` that are alike count as one. A route needs the real states.
    pub fn counts_classes(&self, case: &dyn Case) -> bool {
        !self.seeks_goal && !self.without.contains(&Capability::Symmetry) && case.has_symmetry()
    }

    /// Whether all moves of `case` are taken to cost the same, so that the fewest are optimal.
    pub fn is_uniform(&self, case: &dyn Case) -> bool {
        !self.without.contains(&Capability::UniformCost) && case.costs_by_depth(None).is_some()
    }
}

/// How a search ended, which is the same on every process.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// Every reachable state was expanded.
    Exhausted,
    /// A route with the fewest moves, as packed states. It is the same for any number of workers.
    Route(Vec<u8>),
    /// A limit was reached.
    Stopped {
        /// Which limit.
        reason: StopReason,
        /// A process that reached it, unless all did together.
        process: Option<usize>,
        /// If a goal was sought, no route costs less.
        lower_bound: AnyCost,
    },
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct Findings {
    /// How it ended.
    pub end: End,
    /// The states at each depth. Every count is exact, even after a stop.
    pub by_depth: Vec<u64>,
    /// The counters, summed over all processes.
    pub stats: Stats,
    /// The states that this process held.
    pub held: u64,
}
