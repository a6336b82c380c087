//! The rules give the same answers again, and the same for equal states.

use std::ops::Range;

use super::Fault;
use super::clock::Clock;
use super::fault::guarded;
use super::report::{Pass, Tested};
use super::space::Space;
use crate::graph::{Move, is_same_action, moves_from};
use crate::wording::{listed, shown};
use crate::{Cost, SearchProblem};

pub(super) fn test_determinism<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    // Asking twice more catches answers that alternate.
    for _ in 0..2 {
        let (first, again) = (
            space.starts.iter().map(|&id| space.state(id)),
            space.list_starts()?,
        );
        if !first.clone().eq(&again) {
            let (first, again) = (listed(first.map(shown)), listed(again.iter().map(shown)));
            return Err(Fault::new(format!(
                "`starts` gave [{first}], and later [{again}]"
            )));
        }
    }
    for id in clock.each(space.all()) {
        ask_again(space, id)?;
        ask_again(space, id)?;
        if let Some(twin) = &space.nodes[id].twin {
            test_copy(space, id, twin)?;
        }
    }
    Ok(Pass::covering(space.has_all, ""))
}

fn ask_again<P: SearchProblem>(space: &Space<'_, P>, id: usize) -> Result<(), Fault> {
    let (problem, node) = (space.problem, &space.nodes[id]);
    let is_goal = space.ask(id, "`is_goal`", |it| problem.is_goal(it))?;
    if is_goal != node.is_goal {
        let message = format!("`is_goal` said {}, and later {is_goal}", node.is_goal);
        return Err(space.fault(id, message));
    }
    let Some(edges) = node.edges.clone() else {
        return Ok(());
    };
    let moves = space.ask(id, "`successors`", |it| moves_from(problem, it))?;
    let agreed = edges
        .clone()
        .zip(&moves)
        .take_while(|&(edge, it)| is_same_move(space, edge, it))
        .count();
    if agreed == edges.len().max(moves.len()) {
        return Ok(());
    }
    let first = edges
        .clone()
        .nth(agreed)
        .map(|edge| space.describe_move(edge));
    let [first, again] = [first, moves.get(agreed).map(Move::to_string)]
        .map(|it| it.unwrap_or("missing".to_owned()));
    let hint = match unshared_move(space, edges, &moves) {
        None => " (the same moves in another order, as from a `HashSet`)",
        Some(_) => "",
    };
    let number = agreed + 1;
    Err(space.fault(
        id,
        format!("move {number} of `successors` was {first}, and later {again}{hint}"),
    ))
}

fn is_same_move<P: SearchProblem>(space: &Space<'_, P>, edge: usize, it: &Move<P>) -> bool {
    it.next == *space.state(space.edges[edge].to())
        && it.cost.is_close_to(space.edges[edge].cost)
        && is_same_action(&it.action, &space.actions[edge])
}

/// A move that is among `edges` or among `moves`, but not both.
fn unshared_move<P: SearchProblem>(
    space: &Space<'_, P>,
    edges: Range<usize>,
    moves: &[Move<P>],
) -> Option<String> {
    if edges.len() == moves.len()
        && edges
            .clone()
            .zip(moves)
            .all(|(edge, it)| is_same_move(space, edge, it))
    {
        return None;
    }
    let own = edges
        .clone()
        .find(|&edge| !moves.iter().any(|it| is_same_move(space, edge, it)));
    let its = || {
        moves
            .iter()
            .find(|it| !edges.clone().any(|edge| is_same_move(space, edge, it)))
    };
    own.map(|edge| space.describe_move(edge))
        .or_else(|| its().map(Move::to_string))
}

/// Tests that `copy`, which equals node `id`, behaves as it does. It may order its moves differently.
pub(super) fn test_copy<P: SearchProblem>(
    space: &Space<'_, P>,
    id: usize,
    copy: &P::State,
) -> Result<(), Fault> {
    let (problem, node) = (space.problem, &space.nodes[id]);
    let stray = |message| Fault::stray(copy, message);
    let how = if guarded("`is_goal`", || problem.is_goal(copy)).map_err(stray)? != node.is_goal {
        "only one of them is a goal".to_owned()
    } else if let Some(edges) = node.edges.clone()
        && let moves = guarded("`successors`", || moves_from(problem, copy)).map_err(stray)?
        && let Some(unshared) = unshared_move(space, edges, &moves)
    {
        format!("equal states have different moves: only one has {unshared}")
    } else {
        return Ok(());
    };
    let advice = "`Eq` ignores too much; states that are only alike want a `symmetry`";
    Err(space.fault(
        id,
        format!("this state equals {}, but {how}. {advice}", shown(copy)),
    ))
}

pub(super) fn test_uniform_cost<P: SearchProblem>(space: &Space<'_, P>, _: &Clock) -> Tested {
    let Some(uniform) = space.problem.uniform_cost() else {
        return Ok(Pass::not_offered());
    };
    let edges = space.edges_in_play();
    let Some(odd) = edges
        .iter()
        .position(|edge| !edge.cost.is_close_to(uniform))
    else {
        return Ok(space.pass(format!("every move costs {uniform}")));
    };
    let (edge, action) = (edges[odd], shown(&space.actions[odd]));
    let (next, cost) = (shown(space.state(edge.to())), edge.cost);
    let message =
        format!("the move {action} to {next} costs {cost}, but the uniform cost is {uniform}");
    Err(space.fault(edge.from(), message))
}
