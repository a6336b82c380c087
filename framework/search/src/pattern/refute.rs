//! Holding one of a problem's [`Abstractions`] against a real state.

use crate::graph::moves_from;
use crate::wording::shown;
use crate::{Abstractions, Cost, Reversal, SearchProblem};

/// What `state` has that abstraction `which` has lost, if anything. A table that `is_backward` is
/// filled by the problem's reversal.
pub(crate) fn refute<P: SearchProblem>(
    problem: &P,
    abstractions: &impl Abstractions<P::State>,
    which: usize,
    is_backward: bool,
    state: &P::State,
) -> Option<String> {
    let forget = |state: &P::State| abstractions.simplify(which, state);
    let (simple, reversal) = (forget(state), problem.reversal().filter(|_| is_backward));
    let loss = if problem.is_goal(state) {
        let is_named = (abstractions.goal()).is_some_and(|(goal, _)| forget(&goal) == simple);
        if reversal.is_some() || is_named || problem.is_goal(&simple) {
            return None;
        }
        "is no goal though the first is one (`towards` can name the goal)".to_owned()
    } else {
        let lost = moves_from(problem, state).into_iter().find(|real| {
            let next = forget(&real.next);
            let mut is_matched = next == simple;
            let mut compare = |end: P::State, wanted: &P::State, cost: P::Cost| {
                let is_cheap = cost <= real.cost || cost.is_close_to(real.cost);
                is_matched |= is_cheap && forget(&end) == *wanted;
            };
            match &reversal {
                Some(it) => it.predecessors(&next, |end, cost| compare(end, &simple, cost)),
                None => problem.successors(&simple, |_, end, cost| compare(end, &next, cost)),
            }
            !is_matched
        })?;
        format!(
            "has no move to {} to match {lost}",
            shown(&forget(&lost.next))
        )
    };
    let (number, state, simple) = (which + 1, shown(state), shown(&simple));
    Some(format!(
        "abstraction {number} takes {state} to {simple}, which {loss}"
    ))
}
