//! Moves that need not be tried, as others can come first.

/// Leaves out moves that can wait, as when several orders of the same moves come to the same end.
///
/// From every state, the moves that are kept must still give a cheapest route to a goal, and a
/// route of the fewest moves. The engines that search from the starts alone use them in place of
/// [`successors`](crate::SearchProblem::successors). Exploring, listing routes and
/// [`Context::expand`](crate::Context::expand) use every move.
///
/// A problem usually implements this itself, and its `pruning` returns `Some(self)`.
pub trait Pruning<S, A, C> {
    /// Calls `emit` as `successors` does, but only for the moves that are kept.
    fn kept_successors(&self, state: &S, emit: impl FnMut(A, S, C));
}

impl<S, A, C, P: Pruning<S, A, C>> Pruning<S, A, C> for &P {
    #[inline]
    fn kept_successors(&self, state: &S, emit: impl FnMut(A, S, C)) {
        P::kept_successors(self, state, emit);
    }
}
