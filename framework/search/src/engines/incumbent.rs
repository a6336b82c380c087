//! What an anytime engine has to show so far.

use crate::{Context, Cost, Guarantee, SearchProblem, Solution, StopReason, Verdict};

/// The best route, and how good it is proved to be.
pub(super) struct Incumbent<S, C> {
    route: Option<(Vec<S>, C)>,
    lower_bound: C,
}

impl<S, C: Cost> Incumbent<S, C> {
    pub(super) const NONE: Self = Self {
        route: None,
        lower_bound: C::ZERO,
    };

    /// The cost to beat.
    pub(super) fn cost(&self) -> Option<C> {
        self.route.as_ref().map(|(_, cost)| *cost)
    }

    pub(super) fn states(&self) -> Option<&[S]> {
        self.route.as_ref().map(|(states, _)| states.as_slice())
    }

    /// Notes that no better route costs less than `bound`.
    pub(super) fn raise(&mut self, bound: C) {
        if bound > self.lower_bound {
            self.lower_bound = self.cost().filter(|&cost| cost < bound).unwrap_or(bound);
        }
    }

    /// Takes a better route, and tells the observer.
    pub(super) fn replace<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        states: Vec<S>,
    ) -> Result<(), StopReason> {
        // Cheaper ways to its earlier states may have made the route cheaper than its last node.
        let solution = context.solved(states, Guarantee::None)?;
        if let Some(route) = solution.map(Solution::into_route) {
            let cost = route.cost();
            context.note_improved(route.states(), cost, self.lower_bound);
            self.route = Some((route.into_parts().0, cost));
        }
        Ok(())
    }

    /// The verdict on the route, unless there is none or the search will go on. If a limit has left
    /// better ones possible, it is within the factor proved, or within `factor` if that is less.
    pub(super) fn conclude<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        is_finished: bool,
        factor: f64,
    ) -> Option<Verdict<P>> {
        context.note_lower_bound(self.lower_bound);
        let (states, cost) = self.route.take_if(|_| !context.is_paused())?;
        let guarantee = match factor.min(cost.to_f64() / self.lower_bound.to_f64()) {
            _ if is_finished || cost <= self.lower_bound => Guarantee::Optimal,
            factor if factor.is_finite() => Guarantee::WithinFactor(factor),
            _ => Guarantee::None,
        };
        Some(context.solved(states, guarantee))
    }
}
