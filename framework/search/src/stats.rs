//! What a search counted.

use std::time::Duration;

/// The counters of one search. They mean the same for every engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were listed. The goal is not among them.
    pub expanded: u64,
    /// Successors listed. Depth-first engines leave out the move straight back.
    pub generated: u64,
    /// Successors dropped because the same state had been reached as well before.
    pub duplicates: u64,
    /// Successors dropped because a state that dominates them had been reached.
    pub dominated: u64,
    /// States put back on the frontier because a cheaper way to them was found.
    pub reopened: u64,
    /// Passes of an engine that raises a bound, or routes found by an anytime engine.
    pub iterations: u64,
    /// The most entries that waited for expansion at once.
    pub peak_frontier: u64,
    /// The most bytes that the engine's tables had in use.
    pub peak_bytes: u64,
    /// How long the search ran.
    pub time: Duration,
}

impl Stats {
    /// Takes in another search: counts and times add up, and each peak is the higher of the two.
    pub fn merge(&mut self, other: &Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.duplicates += other.duplicates;
        self.dominated += other.dominated;
        self.reopened += other.reopened;
        self.iterations += other.iterations;
        self.peak_frontier = self.peak_frontier.max(other.peak_frontier);
        self.peak_bytes = self.peak_bytes.max(other.peak_bytes);
        self.time += other.time;
    }
}
