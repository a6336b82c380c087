//! Dense numbers for states.

/// Gives each reachable state its own number below [`count`](Self::count).
///
/// Engines then keep arrays in place of a hash table, unless those would be too large.
pub trait Indexing<S> {
    /// One more than the highest index. `usize::MAX` says that there are too many for an array.
    fn count(&self) -> usize;

    /// The number of `state`. One that is out of range fails the search with an error.
    fn index(&self, state: &S) -> usize;
}

impl<S, I: Indexing<S>> Indexing<S> for &I {
    #[inline]
    fn count(&self) -> usize {
        I::count(self)
    }

    #[inline]
    fn index(&self, state: &S) -> usize {
        I::index(self, state)
    }
}

/// An [`Indexing`] from a count and a function.
///
/// ```
/// use statewalk::{Indexing, capability::indexed};
///
/// let squares = indexed(64, |&(rank, file): &(usize, usize)| rank * 8 + file);
/// assert_eq!(squares.index(&(1, 2)), 10);
/// ```
#[inline]
pub fn indexed<S>(count: usize, index: impl Fn(&S) -> usize) -> impl Indexing<S> {
    Indexed { count, index }
}

struct Indexed<F> {
    count: usize,
    index: F,
}

impl<S, F: Fn(&S) -> usize> Indexing<S> for Indexed<F> {
    #[inline]
    fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn index(&self, state: &S) -> usize {
        (self.index)(state)
    }
}
