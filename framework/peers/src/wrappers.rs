//! States and costs in the form that `pathfinding` asks for.

use std::cell::Cell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Add;

use pathfinding::num_traits::{Bounded, Zero};
use statewalk::Cost;

thread_local! {
    /// How often two [`Node`]s were found equal on this thread.
    pub(crate) static MATCHES: Cell<u64> = const { Cell::new(0) };
}

/// A state that counts its matches. That is the only sign `pathfinding` gives of a duplicate,
/// and so of how many states it holds.
#[derive(Clone)]
pub(crate) struct Node<S>(pub(crate) S);

impl<S: PartialEq> PartialEq for Node<S> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_equal = self.0 == other.0;
        if is_equal {
            MATCHES.set(MATCHES.get() + 1);
        }
        is_equal
    }
}

impl<S: Eq> Eq for Node<S> {}

impl<S: Hash> Hash for Node<S> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// A cost with a total order, whose sums neither wrap nor panic.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Total<C>(pub(crate) C);

impl<C: Cost> Eq for Total<C> {}

impl<C: Cost> Ord for Total<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // The context lets no NaN through.
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

impl<C: Cost> PartialOrd for Total<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Add for Total<C> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl<C: Cost> Zero for Total<C> {
    #[inline]
    fn zero() -> Self {
        Self(C::ZERO)
    }

    fn is_zero(&self) -> bool {
        self.0 == C::ZERO
    }
}

impl<C: Cost> Bounded for Total<C> {
    fn min_value() -> Self {
        Self(C::ZERO)
    }

    fn max_value() -> Self {
        Self(C::MAX)
    }
}
