//! Dense numbers for states.

/// Gives each reachable state its own number below [`count`](Self::count).
///
/// Engines then keep arrays in place of a hash table, unless those would be too large.
pub trait Indexing<S> {
    /// One more than the highest index. `usize::MAX` says that there are too many for an array.
    fn count(&self) -> usize;

    /// The number of `state`. One that is out of range fails the search with an error.
    fn index(&self, state: &S) -> usize;

    /// The state that has `index`, if there is a way back. Exploring then keeps two bits a state. It
    /// is asked only for the indices of reachable states.
    #[inline]
    fn state(&self, _index: usize) -> Option<S> {
        None
    }
}

impl<S, I: Indexing<S> + ?Sized> Indexing<S> for &I {
    #[inline]
    fn count(&self) -> usize {
        I::count(self)
    }

    #[inline]
    fn index(&self, state: &S) -> usize {
        I::index(self, state)
    }

    #[inline]
    fn state(&self, index: usize) -> Option<S> {
        I::state(self, index)
    }
}

/// An [`Indexing`] from a count and a function.
///
/// ```
/// use statewalk::{Indexing, capability::indexed};
///
/// let squares = indexed(64, |&(rank, file): &(usize, usize)| rank * 8 + file);
/// assert_eq!(squares.index(&(1, 2)), 10);
/// assert_eq!(squares.with_inverse(|index| (index / 8, index % 8)).state(10), Some((1, 2)));
/// ```
#[inline]
pub fn indexed<S, F: Fn(&S) -> usize>(count: usize, index: F) -> Indexed<F> {
    Indexed { count, index }
}

/// The [`Indexing`] that [`indexed`] makes.
pub struct Indexed<F> {
    count: usize,
    index: F,
}

impl<F> Indexed<F> {
    /// Adds the [way back](Indexing::state) from an index to its state.
    #[inline]
    pub fn with_inverse<S>(self, state: impl Fn(usize) -> S) -> impl Indexing<S>
    where
        F: Fn(&S) -> usize,
    {
        WithInverse(self, state)
    }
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

struct WithInverse<F, G>(Indexed<F>, G);

impl<S, F: Fn(&S) -> usize, G: Fn(usize) -> S> Indexing<S> for WithInverse<F, G> {
    #[inline]
    fn count(&self) -> usize {
        self.0.count
    }

    #[inline]
    fn index(&self, state: &S) -> usize {
        self.0.index(state)
    }

    #[inline]
    fn state(&self, index: usize) -> Option<S> {
        Some((self.1)(index))
    }
}
