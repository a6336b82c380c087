//! From an engine's path to a route that the rules have confirmed.

use std::fmt::Debug;

use super::Context;
use crate::cost::{greater, is_whole};
use crate::{
    Capability, Cost, Error, Guarantee, Reversal, Route, SearchProblem, Solution, StopReason,
    Symmetry, Verdict,
};

/// The heuristics that an engine has asked, and on which its guarantee may therefore rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Asked {
    pub(super) heuristic: bool,
    pub(super) backward_heuristic: bool,
}

impl<P: SearchProblem> Context<'_, P> {
    /// The verdict for a route through `states`, or through states that are like them by the
    /// problem's symmetry. Its actions and its cost are found by the rules.
    ///
    /// # Errors
    ///
    /// The search fails with [`Error::Replay`] if the states do not lead from a start to a goal, and
    /// with [`Error::Disproved`] if they disprove a promise on which `guarantee` rests.
    pub fn solved(&mut self, states: Vec<P::State>, guarantee: Guarantee) -> Verdict<P> {
        match self.confirmed(states, guarantee) {
            Ok(route) => Ok(Some(Solution {
                route,
                guarantee,
                is_replayed: true,
            })),
            // Rules that hold moves back cannot confirm a route.
            Err(error) => Err(self.problem().stop_reason().unwrap_or_else(|| {
                self.fail(|| error);
                StopReason::GaveUp
            })),
        }
    }

    /// Replays a route that an engine has put together itself.
    pub(super) fn replay(&mut self, solution: &Solution<P>) -> Verdict<P> {
        let verdict = self.solved(solution.route.states().to_vec(), solution.guarantee)?;
        let cost = verdict.as_ref().map(|it| it.route.cost());
        // An engine that promises nothing may take the dearer of two parallel moves.
        if !cost.is_some_and(|cost| cost.is_close_to(solution.route.cost()))
            && let Err(error) = solution.route.replay(self.problem())
        {
            self.fail(|| error);
        }
        Ok(verdict)
    }

    fn confirmed(&self, states: Vec<P::State>, claim: Guarantee) -> Result<Route<P>, Error> {
        let (problem, mut steps) = (self.problem(), Vec::new());
        let rests_on_heuristic = matches!(claim, Guarantee::Optimal | Guarantee::WithinFactor(_))
            && (self.asked.heuristic || self.asked.backward_heuristic);
        steps.reserve(usize::from(rests_on_heuristic) * states.len());
        let states = self.real_states(states)?;
        let route = Route::follow(problem, states, |step| {
            if rests_on_heuristic {
                steps.push(step);
            }
        })?;
        route.test_ends(problem)?;
        if rests_on_heuristic {
            self.test_heuristics(route.states(), &steps, route.cost())?;
        } else if let (Guarantee::FewestMoves, Some(step)) = (claim, self.uniform_cost()) {
            test_uniform_cost(step, route.actions().len(), route.cost())?;
        }
        Ok(route)
    }

    /// The states that a start really leads through, if `path` holds states that are like them.
    pub(super) fn real_states(&self, mut path: Vec<P::State>) -> Result<Vec<P::State>, Error> {
        let (problem, Some(symmetry)) = (self.problem(), self.symmetry()) else {
            return Ok(path);
        };
        for at in 0..path.len() {
            let (form, mut cheapest) = (symmetry.canonical(&path[at]), None);
            let mut offer = |state: P::State, step: P::Cost| {
                if cheapest.as_ref().is_none_or(|(_, best)| step < *best)
                    && symmetry.canonical(&state) == form
                {
                    cheapest = Some((state, step));
                }
            };
            match at.checked_sub(1) {
                None => (problem.starts().into_iter()).for_each(|it| offer(it, P::Cost::ZERO)),
                Some(last) => problem.successors(&path[last], |_, next, step| offer(next, step)),
            }
            let Some((state, _)) = cheapest else {
                let cause = match path[..at].last() {
                    None => format!("no start is like {form:?}"),
                    Some(last) => format!("no move from {last:?} leads to a state like {form:?}"),
                };
                return Err(disproved(Capability::Symmetry, cause));
            };
            path[at] = state;
        }
        Ok(path)
    }

    /// No heuristic may exceed its part of the route, nor one that is said to be consistent a move.
    fn test_heuristics(
        &self,
        states: &[P::State],
        steps: &[P::Cost],
        total: P::Cost,
    ) -> Result<(), Error> {
        let problem = self.problem();
        let reversal = self.reversal().filter(|_| self.asked.backward_heuristic);
        let is_above = |value, bound| is_above(value, bound, total, steps.len());
        let mut left = P::Cost::ZERO;
        for (at, state) in states.iter().enumerate().rev() {
            left = left.saturating_add(steps.get(at).copied().unwrap_or(P::Cost::ZERO));
            let estimate = self
                .is_on(Capability::Heuristic)
                .then(|| problem.heuristic(state));
            let by_tables = self.tables().map(|tables| tables.estimate(problem, state));
            let estimate = estimate
                .into_iter()
                .chain(by_tables)
                .fold(P::Cost::ZERO, greater);
            if is_above(estimate, left) {
                return Err(overestimate(state, &estimate, "to a goal", &left));
            }
        }
        let Some(reversal) = reversal else {
            return Ok(());
        };
        let (mut so_far, is_consistent) = (P::Cost::ZERO, reversal.is_consistent());
        for (pair, &step) in states.windows(2).zip(steps) {
            so_far = so_far.saturating_add(step);
            let ahead = [0, 1].map(|end| problem.heuristic(&pair[end]));
            let behind = [0, 1].map(|end| reversal.backward_heuristic(&pair[end]));
            if is_above(behind[1], so_far) {
                return Err(overestimate(&pair[1], &behind[1], "from a start", &so_far));
            } else if is_consistent
                && (is_above(ahead[0], ahead[1].saturating_add(step))
                    || is_above(behind[1], behind[0].saturating_add(step)))
            {
                let cause = format!(
                    "a heuristic is not consistent on the move from {:?}",
                    pair[0]
                );
                return Err(disproved(Capability::Reversal, cause));
            }
        }
        Ok(())
    }
}

fn test_uniform_cost<C: Cost>(step: C, moves: usize, cost: C) -> Result<(), Error> {
    let expected = (0..moves).fold(C::ZERO, |sum, _| sum.saturating_add(step));
    if expected.is_close_to(cost) {
        return Ok(());
    }
    let cause =
        format!("a route of {moves} moves costs {cost}, though each is said to cost {step}");
    Err(disproved(Capability::UniformCost, cause))
}

/// Whether `value` is above `bound` by more than rounding explains, on a route of `moves` and `total`.
fn is_above<C: Cost>(value: C, bound: C, total: C, moves: usize) -> bool {
    let rounding = || total.to_f64().max(1.0) * f64::from(f32::EPSILON) * (moves + 8).to_f64();
    value > bound && (is_whole::<C>() || value.to_f64() > bound.to_f64() + rounding())
}

#[cold]
fn overestimate(state: &dyn Debug, estimate: &dyn Debug, way: &str, cost: &dyn Debug) -> Error {
    let cause =
        format!("the estimate for {state:?} is {estimate:?}, but a route {way} costs {cost:?}");
    disproved(Capability::Heuristic, cause)
}

fn disproved(capability: Capability, cause: String) -> Error {
    Error::Disproved { capability, cause }
}
