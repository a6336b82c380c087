//! What a table of reached states is to keep.

use crate::{Context, SearchProblem};

/// Which of several ways to a state a [`Reached`](super::Reached) keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Keep {
    pub(super) is_cheapest: bool,
    pub(super) prunes: bool,
    pub(super) is_symmetric: bool,
    pub(super) budget: usize,
}

impl Keep {
    /// The first way, whatever later ones cost. No state is expanded twice.
    pub const FIRST: Self = Self {
        is_cheapest: false,
        prunes: true,
        is_symmetric: true,
        budget: usize::MAX,
    };

    /// The cheapest way so far. A cheaper one opens a closed state again.
    pub const CHEAPEST: Self = Self {
        is_cheapest: true,
        ..Self::FIRST
    };

    /// Uses none of the problem's dominance, pruning and symmetry, so that every state has its node.
    pub const fn unpruned(mut self) -> Self {
        self.prunes = false;
        self.symmetry(false)
    }

    /// Sets whether states that are alike by the problem's symmetry share one node, which then holds
    /// their canonical form.
    pub const fn symmetry(mut self, is_used: bool) -> Self {
        self.is_symmetric = is_used;
        self
    }

    /// Chooses no array that is large beside `bytes`, in place of the search's memory limit.
    pub const fn within(mut self, bytes: usize) -> Self {
        self.budget = bytes;
        self
    }

    /// The form in which `state` is kept.
    #[inline(always)]
    pub(super) fn form<P: SearchProblem>(
        self,
        context: &Context<'_, P>,
        state: P::State,
    ) -> P::State {
        if self.is_symmetric {
            context.canonical(state)
        } else {
            state
        }
    }
}
