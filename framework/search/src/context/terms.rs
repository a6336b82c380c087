//! What stays fixed during a search, as a value that a hot loop can hold in registers.

use super::Context;
use crate::{Capability, Cost, Pruning, SearchProblem};

/// A copy of the context's settings. Where a loop is compiled for one setting, that field is a
/// constant, and its tests compile away.
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub(crate) struct Terms<'p, P: SearchProblem> {
    pub(super) problem: &'p P,
    pub(super) max_cost: P::Cost,
    pub(super) uses_heuristic: bool,
    uses_dead_ends: bool,
    uses_pruning: bool,
    pub(super) may_be_observed: bool,
}

impl<P: SearchProblem> Clone for Terms<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: SearchProblem> Copy for Terms<'_, P> {}

impl<'p, P: SearchProblem> Terms<'p, P> {
    /// No cost limit, no observer, and nothing switched off.
    #[inline(always)]
    pub(crate) fn plain(problem: &'p P) -> Self {
        Self {
            problem,
            max_cost: P::Cost::MAX,
            uses_heuristic: true,
            uses_dead_ends: true,
            uses_pruning: true,
            may_be_observed: false,
        }
    }

    pub(crate) fn is_plain(self) -> bool {
        self.max_cost >= P::Cost::MAX
            && self.uses_heuristic
            && self.uses_dead_ends
            && (self.uses_pruning || self.problem.pruning().is_none())
            && !self.may_be_observed
    }

    /// These terms for a loop that has `problem` as its own parameter: see `store::lease`.
    #[inline(always)]
    pub(crate) fn for_loop(self, problem: &'p P, may_be_observed: bool) -> Self {
        Self {
            problem,
            may_be_observed,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn with_every_move(self) -> Self {
        Self {
            uses_pruning: false,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn successors(
        self,
        state: &P::State,
        emit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        match self.problem.pruning() {
            Some(pruning) if self.uses_pruning => pruning.kept_successors(state, emit),
            _ => self.problem.successors(state, emit),
        }
    }

    #[inline(always)]
    pub(crate) fn problem(self) -> &'p P {
        self.problem
    }

    #[inline(always)]
    pub(crate) fn is_dead_end(self, state: &P::State) -> bool {
        self.uses_dead_ends && self.problem.is_dead_end(state)
    }
}

impl<'a, P: SearchProblem> Context<'a, P> {
    #[inline(always)]
    pub(crate) fn terms(&self) -> Terms<'a, P> {
        Terms {
            problem: self.problem(),
            max_cost: self.max_cost(),
            uses_heuristic: self.has(Capability::Heuristic),
            uses_dead_ends: self.has(Capability::DeadEnds),
            uses_pruning: self.has(Capability::Pruning),
            may_be_observed: self.follows_steps,
        }
    }
}
