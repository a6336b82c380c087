//! The moves of a real state, with their actions.
//!
//! A node may stand for many states: those of one class under a symmetry, or those that `Eq` takes
//! for equal. So a route is never read off the nodes. It is made of real moves, from a real start.

use std::fmt::{self, Debug};

use crate::context::invalid_cost;
use crate::cost::{is_infinite, lesser};
use crate::wording::shown;
use crate::{Context, Cost, Route, SearchProblem};

/// Up to this many steps are compared pair by pair. More are first sorted by where they lead.
const FEW_STEPS: usize = 32;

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

/// Gives `visit` the same moves during a search, which an invalid cost fails. It counts nothing.
#[inline]
pub(crate) fn each_move<P: SearchProblem>(
    context: &mut Context<'_, P>,
    state: &P::State,
    mut visit: impl FnMut(&mut Context<'_, P>, P::Action, P::State, P::Cost),
) {
    context.problem().successors(state, |action, next, cost| {
        if !cost.is_valid() {
            context.fail(|| invalid_cost(state, format!("{action:?}"), cost));
        } else if !is_infinite(cost) {
            visit(context, action, next, cost);
        }
    });
}

impl<P: SearchProblem> PartialEq for Move<P> {
    fn eq(&self, other: &Self) -> bool {
        self.next == other.next
            && (self.cost == other.cost || self.cost.is_close_to(other.cost))
            && is_same_action(&self.action, &other.action)
    }
}

impl<P: SearchProblem> fmt::Display for Move<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (action, next, cost) = (shown(&self.action), shown(&self.next), self.cost);
        write!(formatter, "the move {action} to {next} at cost {cost}")
    }
}

/// Actions need not be `Eq`, so they are told apart as a replay tells them apart.
fn is_same_action<A: Debug>(first: &A, second: &A) -> bool {
    format!("{first:?}") == format!("{second:?}")
}

/// A part of a route: its start, which has no action, or a move.
pub(crate) struct Step<P: SearchProblem> {
    pub(crate) action: Option<P::Action>,
    pub(crate) state: P::State,
    pub(crate) node: usize,
    pub(crate) cost: P::Cost,
}

/// Adds to `steps` the moves `from` a state, or else the starts, to which `node_of` gives a node.
/// Each makes a different route: of moves with one action and one end, the cheapest stands.
#[inline]
pub(crate) fn push_steps<P: SearchProblem>(
    context: &mut Context<'_, P>,
    from: Option<&P::State>,
    steps: &mut Vec<Step<P>>,
    mut node_of: impl FnMut(&mut Context<'_, P>, &P::State, P::Cost) -> Option<usize>,
) {
    let first = steps.len();
    let mut push = |context: &mut Context<'_, P>, action, state, cost| {
        if let Some(node) = node_of(context, &state, cost) {
            steps.push(Step {
                action,
                state,
                node,
                cost,
            });
        }
    };
    match from {
        Some(from) => each_move(context, from, |it, action, next, cost| {
            push(it, Some(action), next, cost);
        }),
        None => (context.problem().starts().into_iter())
            .for_each(|start| push(context, None, start, P::Cost::ZERO)),
    }
    let (is_few, mut kept) = (steps.len() - first <= FEW_STEPS, first);
    if !is_few {
        steps[first..].sort_by_key(|step| step.node);
    }
    for at in first..steps.len() {
        let (earlier, [new, ..]) = steps.split_at_mut(at) else {
            break;
        };
        let near =
            (earlier[first..kept].iter_mut().rev()).take_while(|it| is_few || it.node == new.node);
        let mut equal = near.filter(|it| it.node == new.node && it.state == new.state);
        if let Some(twin) = equal.find(|it| is_same_action(&it.action, &new.action)) {
            twin.cost = lesser(twin.cost, new.cost);
        } else {
            steps.swap(kept, at);
            kept += 1;
        }
    }
    steps.truncate(kept);
}

/// The route that takes `steps`.
pub(crate) fn route_of<'s, P: SearchProblem + 's>(
    steps: impl Iterator<Item = &'s Step<P>> + Clone,
) -> Route<P> {
    let states: Vec<_> = steps.clone().map(|step| step.state.clone()).collect();
    let (mut actions, mut cost) = (Vec::with_capacity(states.len()), P::Cost::ZERO);
    for step in steps {
        actions.extend(step.action.clone());
        cost = cost.saturating_add(step.cost);
    }
    Route::new(states, actions, cost)
}
