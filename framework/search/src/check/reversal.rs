//! Predecessors mirror successors, and the listed goals are the goals.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::Fault;
use super::clock::Clock;
use super::fault::guarded;
use super::report::{Pass, Tested};
use super::space::Space;
use crate::cost::is_infinite;
use crate::graph::{Adjacency, moves_from};
use crate::wording::{counted, listed, shown};
use crate::{Cost, Reversal, SearchProblem};

/// An earlier state, and the cost of the move from it.
type Claim<P> = (<P as SearchProblem>::State, <P as SearchProblem>::Cost);

/// The states that a search from the goals meets. A start need not lead to them.
type Backward<S> = IndexSet<S, FixedState>;

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(reversal) = space.problem.reversal() else {
        return Ok(Pass::not_offered());
    };
    let mut backward = Backward::default();
    space.has_all_strays.set(false);
    let has_all_goals = test_goals(space, &reversal, &mut backward)?;
    let goals = backward.len();

    let incoming = Adjacency::incoming(space.in_play().len(), space.edges_in_play());
    for id in clock.share(2).each(space.in_play()) {
        let earlier = predecessors(space, &reversal, space.state(id))?;
        for &number in incoming.of(id) {
            let (from, step) = (
                space.state(space.edges[number].from()),
                space.edges[number].cost,
            );
            // Of parallel moves, only the cheapest matters.
            let is_mirror = |(state, cost): &Claim<P>| {
                state == from && (*cost <= step || cost.is_close_to(step))
            };
            if !earlier.iter().any(is_mirror) {
                let (action, from) = (shown(&space.actions[number]), shown(from));
                let message = format!(
                    "the move {action} leads here from {from} at cost {step}, but `predecessors` leaves it out"
                );
                return Err(space.fault(id, message));
            }
        }
    }

    let mut next = 0;
    while next < backward.len() && backward.len() <= space.budget && !clock.is_up() {
        let earlier = predecessors(space, &reversal, &backward[next])?;
        backward.extend(earlier.into_iter().map(|(state, _)| state));
        next += 1;
    }
    let has_all = has_all_goals && next == backward.len();
    let (goals, met) = (counted(goals, "goal"), counted(backward.len(), "state"));
    let end = if has_all {
        ""
    } else {
        " before the budget ended"
    };
    space.has_all_strays.set(has_all);
    let strays = backward
        .into_iter()
        .filter(|state| space.id(state).is_none());
    (space.strays.borrow_mut()).extend(strays.map(|it| (it, "`goals` or `predecessors`")));
    let detail = format!("{goals} listed, and {met} met backward{end}");
    Ok(Pass::covering(space.has_all_in_play && has_all, detail))
}

/// Puts the listed goals in `backward`, and says whether the budget had room for all.
fn test_goals<P: SearchProblem>(
    space: &Space<'_, P>,
    reversal: &impl Reversal<P::State, P::Cost>,
    backward: &mut Backward<P::State>,
) -> Result<bool, Fault> {
    let list = || {
        reversal
            .goals()
            .into_iter()
            .take(space.budget.saturating_add(1))
            .collect()
    };
    let goals: Vec<_> = guarded("`goals`", list).map_err(Fault::new)?;
    let has_all = goals.len() <= space.budget;
    for goal in goals {
        let fault = |message: String| fault_at(space, &goal, message);
        if !guarded("`is_goal`", || space.problem.is_goal(&goal)).map_err(fault)? {
            return Err(fault(
                "`goals` lists this state, but `is_goal` is false".to_owned(),
            ));
        }
        backward.insert(goal);
    }
    match space
        .goals()
        .find(|&id| !backward.contains(space.state(id)))
    {
        Some(id) if has_all => {
            Err(space.fault(id, "this state is a goal, but `goals` leaves it out"))
        }
        _ => Ok(has_all),
    }
}

/// The predecessors of `state`, each of which the forward rules confirm.
fn predecessors<P: SearchProblem>(
    space: &Space<'_, P>,
    reversal: &impl Reversal<P::State, P::Cost>,
    state: &P::State,
) -> Result<Vec<Claim<P>>, Fault> {
    let fault = |message: String| fault_at(space, state, message);
    let mut claims = Vec::new();
    let list = || reversal.predecessors(state, |earlier, cost| claims.push((earlier, cost)));
    guarded("`predecessors`", list).map_err(fault)?;
    claims.retain(|&(_, cost)| !is_infinite(cost));
    for (earlier, cost) in &claims {
        let deny = |truth: String| {
            fault(format!(
                "`predecessors` gives {} at cost {cost}, but {truth}",
                shown(earlier)
            ))
        };
        let moves = guarded("for that state `successors`", || {
            moves_from(space.problem, earlier)
        })
        .map_err(deny)?;
        let mut costs = moves
            .iter()
            .filter(|it| it.next == *state)
            .map(|it| it.cost)
            .peekable();
        if costs.peek().is_none() {
            return Err(deny("no move leads here from that state".to_owned()));
        }
        if !costs.clone().any(|it| it.is_close_to(*cost)) {
            return Err(deny(format!(
                "the move from that state costs {}",
                listed(costs.map(|it| it.to_string()))
            )));
        }
    }
    Ok(claims)
}

fn fault_at<P: SearchProblem>(space: &Space<'_, P>, state: &P::State, message: String) -> Fault {
    match space.id(state) {
        Some(id) => space.fault(id, message),
        None => Fault::stray(state, message),
    }
}
