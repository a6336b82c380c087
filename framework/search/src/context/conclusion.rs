//! How a search ends, and what is kept of one that stops early.

use super::Context;
use crate::cost::{greater, lesser};
use crate::{
    Capability, Cost, Error, Guarantee, Limits, Outcome, Report, Route, SearchProblem, Stats, Stop,
    StopReason, Unfinished, Verdict,
};

impl<P: SearchProblem> Context<'_, P> {
    /// Records that no route costs less than `bound`, in case the search stops.
    #[inline]
    pub fn note_lower_bound(&mut self, bound: P::Cost) {
        // A move that the rules held back may begin a cheaper route.
        if self.problem().stop_reason().is_none() {
            self.lower_bound = greater(self.lower_bound, bound);
        }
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

    /// Records the size of the engine's tables. Call it once more when the search ends.
    #[inline]
    pub fn note_bytes(&mut self, bytes: usize) {
        // Tables that cannot grow claim more than any limit.
        if bytes < usize::MAX {
            self.stats.peak_bytes = self.stats.peak_bytes.max(bytes as u64);
        }
    }

    /// The verdict of an engine that has run out of states, and whose routes have `guarantee`.
    ///
    /// # Errors
    ///
    /// If routes were left out for their cost. That proves a bound only for an engine that promises
    /// a cost. Any other may have kept a dear way to a state in place of a cheap one, and gives up.
    #[inline]
    pub fn exhausted(&mut self, guarantee: Guarantee) -> Verdict<P> {
        if !self.left_routes_out {
            return Ok(None);
        }
        let is_uniform = self.has(Capability::UniformCost);
        match guarantee {
            Guarantee::FewestMoves | Guarantee::None if !is_uniform && self.has_cost_limit() => {
                return Err(StopReason::GaveUp);
            }
            Guarantee::None => {}
            _ => self.note_lower_bound(self.max_cost()),
        }
        Err(StopReason::Cost)
    }

    /// Whether the limit that was reached only pauses the search, so that the engine must keep its
    /// tables for [`Resume::resume`](crate::Resume::resume).
    pub fn is_paused(&self) -> bool {
        let is_pause = matches!(
            self.stopped,
            Some(StopReason::Time | StopReason::Expansions)
        );
        self.may_pause && is_pause && !self.has_failed() && self.problem().stop_reason().is_none()
    }

    /// Whether the user expects this call to end in a pause, and the problem to stay as it is.
    pub(crate) fn is_sliced(&self) -> bool {
        let Limits { time, expanded, .. } = self.limits();
        self.may_pause && self.is_confirmed.is_none() && (time.is_some() || expanded.is_some())
    }

    pub(crate) fn has_cost_limit(&self) -> bool {
        self.max_cost() < P::Cost::MAX
    }

    /// Why running out of states proves nothing, if so.
    #[inline]
    pub(crate) fn proves_exhaustion(&self) -> Result<(), StopReason> {
        let left_out = self.left_routes_out.then_some(StopReason::Cost);
        (self.stopped.or_else(|| self.held_back()).or(left_out)).map_or(Ok(()), Err)
    }

    /// Why the rules may have held moves back, if so: they can cancel a search, too.
    #[inline]
    fn held_back(&self) -> Option<StopReason> {
        let was_cancelled = self.stats.expanded > 0 && self.settings.limits.is_cancelled();
        (self.problem().stop_reason()).or(was_cancelled.then_some(StopReason::Cancelled))
    }

    /// Holds what an engine claims against what the context knows.
    #[inline]
    pub(crate) fn judge(&mut self, verdict: Verdict<P>) -> Result<Report<P>, Error> {
        let verdict = match verdict {
            Ok(Some(solution)) if !solution.is_replayed => self.replay(&solution),
            verdict => verdict,
        };
        let own_reason = self.problem().stop_reason();
        self.stopped = own_reason.or(self.stopped);
        let outcome = match verdict {
            Ok(Some(solution)) if solution.route.cost() > self.max_cost() => {
                self.stop(StopReason::Cost)
            }
            Ok(Some(mut solution)) => {
                solution.guarantee = match self.proved(solution.guarantee, solution.route.cost()) {
                    Guarantee::Optimal if self.problem().needs_luck() => Guarantee::OptimalWithLuck,
                    guarantee => guarantee,
                };
                Outcome::Solved(solution)
            }
            Ok(None) => {
                (self.proves_exhaustion()).map_or_else(|it| self.stop(it), |()| Outcome::Unsolvable)
            }
            Err(reason) => self.stop(own_reason.unwrap_or(reason)),
        };
        let stats = self.finish()?;
        Ok(Report { outcome, stats })
    }

    /// What is left of `claim` for a route of `cost`.
    #[inline]
    fn proved(&self, claim: Guarantee, cost: P::Cost) -> Guarantee {
        let is_cut_short = self.stopped.is_some();
        match claim {
            _ if !is_cut_short && self.held_back().is_some() => Guarantee::None,
            Guarantee::WithinFactor(_) if self.problem().stop_reason().is_some() => Guarantee::None,
            Guarantee::Optimal | Guarantee::FewestMoves
                if is_cut_short && self.lower_bound < cost =>
            {
                Guarantee::None
            }
            Guarantee::FewestMoves if self.has(Capability::UniformCost) => Guarantee::Optimal,
            // A route that was too dear may have had fewer moves.
            Guarantee::FewestMoves if self.left_routes_out => Guarantee::None,
            _ => claim,
        }
    }

    /// What is known at a stop.
    #[cold]
    fn stop(&mut self, reason: StopReason) -> Outcome<P> {
        self.fail_if_overflow(reason);
        if self.left_routes_out {
            // The engine's bound speaks only of the routes that it was shown.
            self.lower_bound = lesser(self.lower_bound, self.max_cost());
        }
        let problem = self.problem();
        let starts = problem.starts().into_iter();
        let from_starts = starts.map(|start| self.heuristic(&start)).reduce(lesser);
        Outcome::Stopped(Stop {
            reason,
            lower_bound: greater(self.lower_bound, from_starts.unwrap_or(P::Cost::ZERO)),
            nearest: self.take_nearest(),
        })
    }

    /// The best of the paths that were offered, as a route.
    pub(crate) fn take_nearest(&mut self) -> Option<Route<P>> {
        let (path, _) = self.nearest.take()?;
        Route::through(self.problem(), self.real_states(path).ok()?).ok()
    }

    /// With no cost limit, only overflow can have left routes out.
    fn fail_if_overflow(&mut self, reason: StopReason) {
        if reason == StopReason::Cost && !self.has_cost_limit() {
            self.fail(Error::overflow::<P::Cost>);
        }
    }

    /// The answer to a question other than one route, unless a fault or a limit came first.
    pub(crate) fn settle<T>(&mut self, end: Result<T, StopReason>) -> Result<T, Unfinished> {
        if let Err(reason) = end {
            self.fail_if_overflow(reason);
        }
        self.finish()?;
        (self.held_back().map_or(end, Err)).map_err(Unfinished::Stopped)
    }

    #[inline]
    pub(crate) fn finish(&mut self) -> Result<Stats, Error> {
        if let Some(cause) = self.problem().failure() {
            return Err(Error::Rules { cause });
        } else if let Some(fault) = self.fault.take() {
            return Err(*fault);
        }
        self.stats.time = self.schedule.total().unwrap_or_default();
        Ok(self.stats)
    }
}
