//! Listing successors with their costs summed, tested and counted.

use super::{Context, Terms};
use crate::hint::rarely;
use crate::{Cost, Error, Reversal, SearchProblem};

impl<P: SearchProblem> Context<'_, P> {
    /// Expands `state`, which was reached at `cost`: calls `visit` with each successor and its total.
    ///
    /// It counts the expansion and the successors, tells the observer, fails the search on an
    /// invalid cost, and leaves out successors whose total overflows or passes the cost limit.
    #[inline]
    pub fn expand(
        &mut self,
        state: &P::State,
        cost: P::Cost,
        visit: impl FnMut(&mut Self, P::State, P::Cost),
    ) {
        self.expand_under(self.terms().with_every_move(), state, cost, visit);
    }

    /// As [`expand`](Self::expand), but `visit` gets the move's own cost and then the total.
    #[inline]
    pub fn expand_with_steps(
        &mut self,
        state: &P::State,
        cost: P::Cost,
        visit: impl FnMut(&mut Self, P::State, P::Cost, P::Cost),
    ) {
        self.note_expanded(state, cost);
        self.visit_successors(self.terms().with_every_move(), state, cost, visit);
    }

    /// As `expand`, but only by the moves that pruning keeps, if `terms` use it.
    #[inline(always)]
    pub(crate) fn expand_under(
        &mut self,
        terms: Terms<'_, P>,
        state: &P::State,
        cost: P::Cost,
        mut visit: impl FnMut(&mut Self, P::State, P::Cost),
    ) {
        if terms.may_be_observed {
            self.note_expanded(state, cost);
        } else {
            self.stats.expanded += 1;
        }
        self.visit_successors(
            terms,
            state,
            cost,
            #[inline(always)]
            |context, next, _, total| visit(context, next, total),
        );
    }

    #[inline(always)]
    fn visit_successors(
        &mut self,
        terms: Terms<'_, P>,
        state: &P::State,
        cost: P::Cost,
        mut visit: impl FnMut(&mut Self, P::State, P::Cost, P::Cost),
    ) {
        let mut generated = 0;
        terms.successors(
            state,
            #[inline(always)]
            |action, next, step| {
                generated += 1;
                if !step.is_valid() {
                    self.fail(|| invalid_cost(state, format!("{action:?}"), step));
                } else if let Some(total) = self.add_under(terms, cost, step) {
                    visit(self, next, step, total);
                }
            },
        );
        self.stats.generated += generated;
    }

    /// As `expand`, over the moves that lead into `state`.
    #[inline]
    pub(crate) fn expand_backward(
        &mut self,
        reversal: &impl Reversal<P::State, P::Cost>,
        state: &P::State,
        cost: P::Cost,
        mut visit: impl FnMut(&mut Self, P::State, P::Cost),
    ) {
        self.note_expanded(state, cost);
        reversal.predecessors(state, |earlier, step| {
            self.stats.generated += 1;
            if !step.is_valid() {
                self.fail(|| invalid_cost(&earlier, format!("to {state:?}"), step));
            } else if let Some(total) = self.add(cost, step) {
                visit(self, earlier, total);
            }
        });
    }

    /// The sum of two parts of a route, or `None` if the route overflows or passes the cost limit.
    ///
    /// After a `None`, the search can no longer end as unsolvable.
    #[inline(always)]
    pub fn add(&mut self, cost: P::Cost, more: P::Cost) -> Option<P::Cost> {
        self.add_under(self.terms(), cost, more)
    }

    #[inline(always)]
    pub(crate) fn add_under(
        &mut self,
        terms: Terms<'_, P>,
        cost: P::Cost,
        more: P::Cost,
    ) -> Option<P::Cost> {
        match cost.checked_add(more) {
            Some(total) if total <= terms.max_cost => Some(total),
            _ => {
                rarely();
                // An infinite step or heuristic says that there is no route, so none is lost.
                self.left_routes_out |= more <= P::Cost::MAX;
                None
            }
        }
    }

    /// The least that a route through `state` can cost, and the heuristic's part of that.
    /// A dead end, or a state that cannot stay within the cost limit, has no prospect.
    #[inline]
    pub(crate) fn prospect(
        &mut self,
        state: &P::State,
        cost: P::Cost,
    ) -> Option<(P::Cost, P::Cost)> {
        if self.is_dead_end(state) {
            return None;
        }
        let estimate = self.heuristic(state);
        Some((self.add(cost, estimate)?, estimate))
    }

    /// The cost limit, or [`Cost::MAX`].
    #[inline]
    pub fn max_cost(&self) -> P::Cost {
        self.search.max_cost
    }
}

pub(crate) fn invalid_cost(state: &impl std::fmt::Debug, action: String, cost: impl Cost) -> Error {
    Error::InvalidCost {
        state: format!("{state:?}"),
        action,
        cost: format!("{cost:?}"),
    }
}
