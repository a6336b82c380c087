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
pub(super) struct Backward<S> {
    pub(super) states: IndexSet<S, FixedState>,
    pub(super) has_all: bool,
}

impl<S> Backward<S> {
    pub(super) fn new() -> Self {
        Self {
            states: IndexSet::default(),
            has_all: true,
        }
    }
}

pub(super) fn test<P: SearchProblem>(
    space: &Space<'_, P>,
    backward: &mut Backward<P::State>,
    clock: &Clock,
) -> Tested {
    let Some(reversal) = space.problem.reversal() else {
        return Ok(Pass::not_offered());
    };
    backward.has_all = false;
    let has_all_goals = test_goals(space, &reversal, backward)?;
    let goals = backward.states.len();

    let edges = space.edges_in_play();
    let incoming = Adjacency::new(space.in_play().len(), edges.iter().map(|edge| edge.to));
    let mut had_time = clock.share(2).each(space.in_play(), |id| {
        let earlier = predecessors(space, &reversal, space.state(id))?;
        for edge in incoming.of(id).iter().map(|&edge| &edges[edge]) {
            // Of parallel moves, only the cheapest matters.
            let is_mirror = |(state, cost): &Claim<P>| {
                state == space.state(edge.from) && (*cost <= edge.cost || cost.is_close_to(edge.cost))
            };
            if !earlier.iter().any(is_mirror) {
                let (action, from, cost) = (shown(&edge.action), shown(space.state(edge.from)), edge.cost);
                let message = format!("the move {action} leads here from {from} at cost {cost}, but `predecessors` leaves it out");
                return Err(space.fault(id, message));
            }
        }
        Ok(())
    })?;

    let mut next = 0;
    while next < backward.states.len() && backward.states.len() <= space.budget && had_time {
        let earlier = predecessors(space, &reversal, &backward.states[next])?;
        backward
            .states
            .extend(earlier.into_iter().map(|(state, _)| state));
        (next, had_time) = (next + 1, !clock.is_up());
    }
    backward.has_all = has_all_goals && next == backward.states.len();
    let detail = format!(
        "{} listed, and {} met backward{}",
        counted(goals, "goal"),
        counted(backward.states.len(), "state"),
        if backward.has_all {
            ""
        } else {
            " before the budget ended"
        }
    );
    Ok(Pass::timed(
        space.has_all_in_play && backward.has_all,
        had_time,
        detail,
    ))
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
        backward.states.insert(goal);
    }
    match space
        .goals()
        .find(|&id| !backward.states.contains(space.state(id)))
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
