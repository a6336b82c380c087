//! What a store knows states by.

use crate::{Dominance, Indexing};

/// The capabilities by which a store knows states. Where there is a dominance, it comes first.
pub(super) struct Keys<I, D> {
    pub(super) indexing: Option<I>,
    pub(super) dominance: Option<D>,
}

impl<I, D> Keys<I, D> {
    /// A capability that a problem lacks has no values, so no code is compiled for it.
    pub(super) const MAY_INDEX: bool = size_of::<Option<I>>() > 0;
    pub(super) const MAY_DOMINATE: bool = size_of::<Option<D>>() > 0;

    /// The place of `state` in an array, and its rank there.
    #[inline(always)]
    pub(super) fn place<S>(&self, state: &S) -> (usize, u32)
    where
        I: Indexing<S>,
        D: Dominance<S>,
    {
        match (&self.dominance, &self.indexing) {
            (Some(dominance), _) => {
                let rank = dominance
                    .highest_rank()
                    .map_or(0, |_| dominance.rank(state));
                (dominance.group(state), rank)
            }
            (_, Some(indexing)) => (indexing.index(state), 0),
            // The problem has withdrawn the capability that the search began with.
            _ => (usize::MAX, 0),
        }
    }
}
