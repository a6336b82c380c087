//! A state's moves as a list.

use std::fmt::{self, Debug};

use crate::context::invalid_cost;
use crate::cost::is_infinite;
use crate::wording::shown;
use crate::{Context, Cost, SearchProblem};

/// A move from a state that the caller knows.
pub(crate) struct Move<P: SearchProblem> {
    pub(crate) action: P::Action,
    pub(crate) next: P::State,
    pub(crate) cost: P::Cost,
}

/// The moves from `state`. Engines take an infinite cost to mean no move, so it is left out.
pub(crate) fn moves_from<P: SearchProblem>(problem: &P, state: &P::State) -> Vec<Move<P>> {
    let mut moves = Vec::new();
    problem.successors(state, |action, next, cost| {
        if !is_infinite(cost) {
            moves.push(Move { action, next, cost });
        }
    });
    moves
}

/// The same, during a search. An invalid cost fails it.
pub(crate) fn valid_moves<P: SearchProblem>(
    context: &mut Context<'_, P>,
    state: &P::State,
) -> Vec<Move<P>> {
    let mut moves = moves_from(context.problem(), state);
    if let Some(it) = moves.iter().find(|it| !it.cost.is_valid()) {
        context.fail(|| invalid_cost(state, format!("{:?}", it.action), it.cost));
        moves.clear();
    }
    moves
}

/// Actions need not be `Eq`, so they are told apart as a replay tells them apart.
pub(crate) fn is_same_action<A: Debug>(first: &A, second: &A) -> bool {
    format!("{first:?}") == format!("{second:?}")
}

impl<P: SearchProblem> fmt::Display for Move<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (action, next) = (shown(&self.action), shown(&self.next));
        write!(
            formatter,
            "the move {action} to {next} at cost {}",
            self.cost
        )
    }
}
