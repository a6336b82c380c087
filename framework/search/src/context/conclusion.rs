//! How a search ends, and what is kept of one that stops early.

use super::Context;
use crate::cost::{greater, lesser};
use crate::{
    Cost, Error, Guarantee, Route, SearchProblem, Solution, Stats, Stop, StopReason, Unfinished,
    Verdict,
};

impl<P: SearchProblem> Context<'_, P> {
    /// The verdict for a route through `states`, whose actions and cost are found by the rules.
    ///
    /// # Errors
    ///
    /// If the states are no route. The search then fails with [`Error::Replay`].
    pub fn solved(&mut self, states: Vec<P::State>, guarantee: Guarantee) -> Verdict<P> {
        match Route::through(self.problem(), states) {
            Ok(route) => Ok(Some(Solution::new(route, guarantee))),
            Err(error) => {
                self.fail(|| error);
                Err(StopReason::GaveUp)
            }
        }
    }

    /// Records that no route costs less than `bound`, in case the search stops.
    #[inline]
    pub fn note_lower_bound(&mut self, bound: P::Cost) {
        self.lower_bound = greater(self.lower_bound, bound);
    }

    /// Offers a path from a start, in case the search stops.
    ///
    /// Of all offers, the prefix whose end has the lowest heuristic is kept; of equals, the longest.
    pub fn note_path(&mut self, mut states: Vec<P::State>) {
        let mut best = self
            .nearest
            .as_ref()
            .map(|(path, estimate)| (*estimate, path.len()));
        let mut improved = false;
        for (length, state) in (1..).zip(&states) {
            let estimate = self.heuristic(state);
            if best.is_none_or(|(lowest, longest)| {
                estimate < lowest || (estimate == lowest && length > longest)
            }) {
                (best, improved) = (Some((estimate, length)), true);
            }
        }
        if let (Some((estimate, length)), true) = (best, improved) {
            states.truncate(length);
            self.nearest = Some((states, estimate));
        }
    }

    /// What the heuristic proves before any search.
    pub(crate) fn lower_bound_at_starts(&mut self) -> P::Cost {
        let starts = self.problem().starts().into_iter();
        starts
            .map(|start| self.heuristic(&start))
            .reduce(lesser)
            .unwrap_or(P::Cost::ZERO)
    }

    pub(crate) fn left_routes_out(&self) -> bool {
        self.left_routes_out
    }

    /// Whether running out of states proves that there is no route.
    pub(crate) fn exhausted(&self) -> Result<(), StopReason> {
        if self.left_routes_out {
            Err(StopReason::Cost)
        } else {
            Ok(())
        }
    }

    /// What is known at a stop.
    #[cold]
    pub(crate) fn stop(&mut self, reason: StopReason) -> Stop<P> {
        self.fail_if_overflow(reason);
        if self.left_routes_out {
            // The engine's bound speaks only of the routes that it was shown.
            self.lower_bound = lesser(self.lower_bound, self.max_cost());
        }
        let problem = self.problem();
        let from_starts = self.lower_bound_at_starts();
        let nearest = self
            .nearest
            .take()
            .and_then(|(path, _)| Route::through(problem, path).ok());
        Stop {
            reason,
            lower_bound: greater(self.lower_bound, from_starts),
            nearest,
        }
    }

    /// With no cost limit, only overflow can have left routes out.
    fn fail_if_overflow(&mut self, reason: StopReason) {
        if reason == StopReason::Cost && self.max_cost() >= P::Cost::MAX {
            self.fail(Error::overflow::<P::Cost>);
        }
    }

    /// The answer to a question other than one route, unless a fault or a limit came first.
    pub(crate) fn settle<T>(&mut self, end: Result<T, StopReason>) -> Result<T, Unfinished> {
        if let Err(reason) = end {
            self.fail_if_overflow(reason);
        }
        self.finish()?;
        end.map_err(Unfinished::Stopped)
    }

    #[inline]
    pub(crate) fn finish(&mut self) -> Result<Stats, Error> {
        if let Some(fault) = self.fault.take() {
            return Err(*fault);
        }
        if let Some(started) = self.started {
            self.stats.time = started.elapsed();
        }
        Ok(self.stats)
    }
}
