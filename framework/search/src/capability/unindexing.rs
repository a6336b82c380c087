//! The way back from a number to its state.

/// Undoes an [`Indexing`](super::Indexing). Any `Fn(usize) -> S` is one.
///
/// ```
/// use statewalk::{Indexing, Unindexing, capability::indexed};
///
/// let squares = indexed(64, |&(rank, file): &(usize, usize)| rank * 8 + file);
/// let back = |index: usize| (index / 8, index % 8);
/// assert_eq!(back.state(squares.index(&(1, 2))), (1, 2));
/// ```
pub trait Unindexing<S> {
    /// The state that has `index`. It is asked only for the indices of reachable states.
    fn state(&self, index: usize) -> S;
}

impl<S, F: Fn(usize) -> S> Unindexing<S> for F {
    #[inline]
    fn state(&self, index: usize) -> S {
        self(index)
    }
}
