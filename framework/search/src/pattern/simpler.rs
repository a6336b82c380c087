//! The problem that one of a puzzle's [`Abstractions`] leaves.

use crate::cost::is_infinite;
use crate::graph::moves_from;
use crate::wording::shown;
use crate::{Abstractions, Cost, Reversal, SearchProblem};

pub(crate) struct Simpler<'a, P: SearchProblem, A> {
    problem: &'a P,
    abstractions: &'a A,
    which: usize,
    /// What is left of the named goal.
    goal: Option<P::State>,
    /// Whether it is explored from the goals, by the reversal, and not from the starts.
    pub(super) is_backward: bool,
}

impl<'a, P: SearchProblem, A: Abstractions<P::State>> Simpler<'a, P, A> {
    pub(crate) fn new(
        problem: &'a P,
        abstractions: &'a A,
        which: usize,
        may_reverse: bool,
    ) -> Self {
        Self {
            problem,
            abstractions,
            which,
            goal: (abstractions.goal()).map(|(goal, _)| abstractions.simplify(which, &goal)),
            is_backward: may_reverse && problem.reversal().is_some(),
        }
    }

    pub(crate) fn forget(&self, state: &P::State) -> P::State {
        self.abstractions.simplify(self.which, state)
    }

    /// The simpler states that exploring begins with.
    pub(super) fn roots(&self) -> Vec<P::State> {
        let forget = |state| self.forget(&state);
        match self.problem.reversal().filter(|_| self.is_backward) {
            Some(reversal) => reversal.goals().into_iter().map(forget).collect(),
            None => self
                .problem
                .starts()
                .into_iter()
                .map(forget)
                .chain(self.goal.clone())
                .collect(),
        }
    }

    /// Whether `simple` is a goal, going forward. Going backward, the roots are.
    pub(super) fn is_goal(&self, simple: &P::State) -> bool {
        self.goal.as_ref() == Some(simple) || self.problem.is_goal(simple)
    }

    /// Gives `emit` the other end and the cost of each move that exploring follows from `simple`.
    pub(super) fn neighbors(&self, simple: &P::State, mut emit: impl FnMut(P::State, P::Cost)) {
        let mut emit = |other, cost| {
            if !is_infinite(cost) {
                emit(self.forget(&other), cost);
            }
        };
        match self.problem.reversal().filter(|_| self.is_backward) {
            Some(reversal) => reversal.predecessors(simple, emit),
            None => self
                .problem
                .successors(simple, |_, next, cost| emit(next, cost)),
        }
    }

    /// What the real `state` has that its simpler state has lost, if anything.
    pub(crate) fn refute(&self, state: &P::State) -> Option<String> {
        let simple = self.forget(state);
        let claim = || {
            format!(
                "abstraction {} takes {} to {}",
                self.which + 1,
                shown(state),
                shown(&simple)
            )
        };
        if self.problem.is_goal(state) {
            let advice = "which is no goal though the first is one (`towards` can name the goal)";
            return (!self.is_backward && !self.is_goal(&simple))
                .then(|| format!("{}, {advice}", claim()));
        }
        let lost = moves_from(self.problem, state).into_iter().find(|real| {
            let next = self.forget(&real.next);
            let (near, far) = if self.is_backward {
                (&next, &simple)
            } else {
                (&simple, &next)
            };
            let mut is_matched = near == far;
            self.neighbors(near, |other, cost| {
                is_matched |= other == *far && (cost <= real.cost || cost.is_close_to(real.cost));
            });
            !is_matched
        })?;
        let next = shown(&self.forget(&lost.next));
        Some(format!(
            "{}, which has no move to {next} to match {lost}",
            claim()
        ))
    }
}
