//! What a puzzle tells the builder of a pattern database.

/// A simpler problem, made by leaving some of a state out, and small enough to solve completely.
///
/// Its distances never overestimate if each real goal maps to a goal here, and each real move to
/// a move here that costs no more. Those of several abstractions may be added if they share out
/// the cost of each real move, as when only one of them charges for it.
///
/// Four methods are required: see [`PatternDatabase`](super::PatternDatabase) for an example.
pub trait Abstraction {
    /// What is left of a state.
    type State: Clone;

    /// One more than the highest entry. The table takes a byte for each, in use or not.
    fn entries(&self) -> usize;

    /// The place of `state` in the table. Two states share one only if their variants differ.
    fn entry(&self, state: &Self::State) -> usize;

    /// The states whose distance is zero.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `emit` with the earlier state and the cost of each move that leads to `state`.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State, u32));

    /// Whether `predecessors` may give a cost of zero. A build is faster and smaller if not.
    fn has_free_moves(&self) -> bool {
        true
    }

    /// How many states may share an entry, from 1 to 64. The entry holds their least distance.
    ///
    /// A detail that decides which moves are legal can so be kept for the build, at a bit a
    /// state, and left out of the table.
    fn variants(&self) -> u32 {
        1
    }

    /// Which of its entry's variants `state` is, counted from 0.
    fn variant(&self, _state: &Self::State) -> u32 {
        0
    }

    /// The variants of its entry that `state` stands for besides its own, as bits: those that it
    /// can change into and back at no cost. Only one of them is expanded, so `predecessors` must
    /// give the moves into them all.
    fn equivalent_variants(&self, _state: &Self::State) -> u64 {
        0
    }
}
