//! One expansion: testing the limits, and listing successors with their costs summed and counted.
//!
//! A rare path gets a copy of a state, since a reference would make the hot loop keep it in memory.

use std::time::Duration;

use super::Context;
use crate::clock::has_clock;
use crate::cost::{greater, is_infinite, overflows_within};
use crate::hint::always_inlined;
use crate::{Capability, Cost, Error, Event, Pruning, Reversal, SearchProblem, StopReason};

impl<P: SearchProblem> Context<'_, P> {
    /// Asks whether one more state may be expanded. Call it before each expansion.
    ///
    /// `frontier` is the number of entries waiting. `bytes` gives the size of the engine's tables,
    /// and is called only now and then.
    ///
    /// # Errors
    ///
    /// The limit that was reached. The engine should return it.
    #[inline(always)]
    pub fn checkpoint(
        &mut self,
        frontier: usize,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), StopReason> {
        if self.is_due(frontier) {
            return self.test_before_expanding(bytes());
        }
        Ok(())
    }

    /// Notes the size of the frontier, and says whether the limits are to be tested now.
    #[inline(always)]
    pub(crate) fn is_due(&mut self, frontier: usize) -> bool {
        self.stats.peak_frontier = self.stats.peak_frontier.max(frontier as u64);
        self.stats.expanded + self.stats.generated >= self.schedule.next_test
            || self.problem().failure().is_some()
            || self.problem().stop_reason().is_some()
    }

    #[cold]
    #[inline(never)]
    fn test_before_expanding(&mut self, bytes: usize) -> Result<(), StopReason> {
        let work = self.stats.expanded + self.stats.generated;
        // A search that has only begun has nothing to report, and a tiny one would feel the clock.
        let elapsed = if work == 0 {
            Duration::ZERO
        } else {
            self.report_progress()
        };
        self.test(bytes, elapsed)?;
        // An expansion is at least one unit of work, so the last one allowed is never missed.
        match self.max_expanded().saturating_sub(self.stats.expanded) {
            0 => self.halt(StopReason::Expansions),
            most => {
                self.schedule
                    .plan(self.settings.limits, work, elapsed, bytes, most);
                Ok(())
            }
        }
    }

    /// Tests time, memory and cancelling now, during long work that expands nothing.
    ///
    /// # Errors
    ///
    /// The limit that was reached. The engine should return it.
    pub fn test_limits(&mut self, bytes: usize) -> Result<(), StopReason> {
        let elapsed = self.report_progress();
        self.test(bytes, elapsed)
    }

    /// It comes before each test, so that an observer that cancels is obeyed at once.
    fn report_progress(&mut self) -> Duration {
        self.stats.time = self.schedule.elapsed();
        if let Some(observer) = &mut self.settings.observer {
            observer.observe(Event::Progress(&self.stats));
        }
        self.stats.time
    }

    fn test(&mut self, bytes: usize, elapsed: Duration) -> Result<(), StopReason> {
        if !has_clock() && self.settings.limits.time.is_some() {
            self.fail(|| Error::NoClock);
        }
        if self.has_failed() {
            // The search reports the fault, so this reason is never seen.
            return Err(StopReason::GaveUp);
        }
        let bytes = bytes.saturating_add(self.other_bytes);
        if bytes < self.max_bytes() {
            self.note_bytes(bytes);
        }
        let by_rules = self.problem().stop_reason().map_or(Ok(()), Err);
        (by_rules.and_then(|()| self.settings.limits.test(bytes, || elapsed)))
            .or_else(|reason| self.halt(reason))
    }

    /// Remembers a stop, so that an engine which ignores it can prove nothing.
    pub(crate) fn halt(&mut self, reason: StopReason) -> Result<(), StopReason> {
        self.stopped.get_or_insert(reason);
        Err(reason)
    }

    /// Expands `state`, which was reached at `cost`: calls `visit` with each successor and its total.
    ///
    /// It counts the expansion and the successors, tells the observer, fails the search on an
    /// invalid cost, and leaves out successors whose total overflows or passes the cost limit.
    #[inline]
    pub fn expand(
        &mut self,
        state: &P::State,
        cost: P::Cost,
        mut visit: impl FnMut(&mut Self, P::State, P::Cost),
    ) {
        self.expand_with_steps(state, cost, |context, next, _, total| {
            visit(context, next, total);
        });
    }

    /// As [`expand`](Self::expand), but `visit` gets the move's own cost and then the total.
    #[inline]
    pub fn expand_with_steps(
        &mut self,
        state: &P::State,
        cost: P::Cost,
        mut visit: impl FnMut(&mut Self, P::State, P::Cost, P::Cost),
    ) {
        self.note_expanded(state, cost);
        self.each_move(
            self.problem(),
            false,
            state,
            cost,
            |context, next, step, total| {
                context.stats.generated += 1;
                visit(context, next, step, total);
            },
        );
    }

    /// As [`expand`](Self::expand), but only by the moves that the problem's pruning keeps. That
    /// suits a search from the starts for one route.
    #[inline(always)]
    pub fn expand_pruned(
        &mut self,
        state: &P::State,
        cost: P::Cost,
        mut visit: impl FnMut(&mut Self, P::State, P::Cost),
    ) {
        self.note_expanded(state, cost);
        let mut generated = 0;
        self.each_move(
            self.problem(),
            true,
            state,
            cost,
            #[inline(always)]
            |context, next, _, total| {
                generated += 1;
                visit(context, next, total);
            },
        );
        self.stats.generated += generated;
    }

    /// As [`expand`](Self::expand), over the moves that lead into `state`.
    #[inline]
    pub fn expand_backward(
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

    /// The caller counts the successors that it is given.
    #[inline(always)]
    pub(crate) fn each_move(
        &mut self,
        problem: &P,
        prunes: bool,
        state: &P::State,
        cost: P::Cost,
        mut visit: impl FnMut(&mut Self, P::State, P::Cost, P::Cost),
    ) {
        if let Some(tables) = self.tables().filter(|_| self.asked.heuristic)
            && let Err(error) = tables.test(problem, state)
        {
            self.fail(|| error);
        }
        let (prunes, max_cost) = (prunes && self.is_on(Capability::Pruning), self.max_cost());
        let emit = always_inlined(
            #[inline(always)]
            move |action, next, step: P::Cost| match cost.checked_add(step) {
                _ if !step.is_valid() => {
                    let state = state.clone();
                    self.fail(move || invalid_cost(&state, format!("{action:?}"), step));
                }
                Some(total) if total <= max_cost => visit(self, next, step, total),
                _ => {
                    self.stats.generated += 1;
                    self.note_left_out(cost, step);
                }
            },
        );
        match problem.pruning() {
            Some(pruning) if prunes => pruning.kept_successors(state, emit),
            _ => problem.successors(state, emit),
        }
    }

    #[cold]
    #[inline(never)]
    fn note_left_out(&mut self, cost: P::Cost, more: P::Cost) {
        // An infinite step or heuristic says that there is no route, so none is lost.
        self.left_routes_out |= !is_infinite(more);
        if overflows_within(cost, more) {
            self.fail(Error::overflow::<P::Cost>);
        }
    }

    /// The sum of two parts of a route, or `None` if the route overflows or passes the cost limit.
    ///
    /// After a `None`, the search can no longer end as unsolvable.
    #[inline(always)]
    pub fn add(&mut self, cost: P::Cost, more: P::Cost) -> Option<P::Cost> {
        let total = cost.checked_add(more).filter(|&it| it <= self.max_cost());
        if total.is_none() {
            self.note_left_out(cost, more);
        }
        total
    }

    /// The least that a route can cost which comes to `state` at `cost`, and the heuristic's part of
    /// that: f and h. A dead end has neither, nor has a state that cannot stay within the cost limit.
    #[inline(always)]
    pub fn estimate(&mut self, state: &P::State, cost: P::Cost) -> Option<(P::Cost, P::Cost)> {
        if self.is_dead_end(state) {
            return None;
        }
        let heuristic = self.heuristic(state);
        Some((self.add(cost, heuristic)?, heuristic))
    }

    /// Whether `state` need not be expanded because it leads to no goal.
    #[inline(always)]
    pub fn is_dead_end(&self, state: &P::State) -> bool {
        self.is_on(Capability::DeadEnds) && self.problem().is_dead_end(state)
    }

    /// The problem's heuristic or that of its tables, whichever is higher and switched on. An invalid
    /// value fails the search.
    #[inline(always)]
    pub fn heuristic(&mut self, state: &P::State) -> P::Cost {
        let mut estimate = P::Cost::ZERO;
        if self.is_on(Capability::Heuristic) {
            self.asked.heuristic = true;
            estimate = self.validated(state, self.problem().heuristic(state));
        }
        if let Some(tables) = self.tables() {
            self.asked.heuristic = true;
            estimate = greater(estimate, tables.estimate(self.problem(), state));
        }
        estimate
    }

    /// As [`heuristic`](Self::heuristic), for the cost from a start to `state`. Under a symmetry it is
    /// zero, since a state that is alike may be nearer to a start.
    #[inline]
    pub fn backward_heuristic(
        &mut self,
        reversal: &impl Reversal<P::State, P::Cost>,
        state: &P::State,
    ) -> P::Cost {
        if !self.is_on(Capability::Heuristic) || self.has(Capability::Symmetry) {
            return P::Cost::ZERO;
        }
        self.asked.backward_heuristic = true;
        self.validated(state, reversal.backward_heuristic(state))
    }

    #[inline(always)]
    pub(crate) fn out_of_range(&mut self, state: P::State) {
        self.fail(move || Error::OutOfRange {
            state: format!("{state:?}"),
        });
    }

    #[inline(always)]
    fn validated(&mut self, state: &P::State, value: P::Cost) -> P::Cost {
        if value.is_valid() {
            return value;
        }
        let state = state.clone();
        self.fail(move || Error::InvalidHeuristic {
            state: format!("{state:?}"),
            value: format!("{value:?}"),
        });
        P::Cost::ZERO
    }
}

pub(crate) fn invalid_cost(state: &impl std::fmt::Debug, action: String, cost: impl Cost) -> Error {
    Error::InvalidCost {
        state: format!("{state:?}"),
        action,
        cost: format!("{cost:?}"),
    }
}
