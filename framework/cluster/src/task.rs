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
#[derive(Clone, Debug, Default, PartialEq)]
pub enum End {
    /// Every reachable state was expanded.
    #[default]
    Exhausted,
    /// A route with the fewest moves, as packed states. It is the same for any number of workers.
    Route(Vec<u8>),
    /// This limit was reached: by this process, unless by all together. If a goal was sought, no route
    /// costs less than this.
    Stopped(StopReason, Option<usize>, AnyCost),
}

/// What a search found.
#[derive(Clone, Debug, Default)]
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

/// Why a cluster gives no result. A message may quote a peer, so it is not yet safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClusterError {
    /// The processes cannot work together, or one of them is gone.
    Failed(String),
    /// The puzzle broke a promise, here or on a peer.
    Broken(String),
    /// The wait for the peers was cancelled.
    Cancelled,
}
