//! The rules give the same answers again, and the same for equal states.

use super::Fault;
use super::clock::Clock;
use super::fault::guarded;
use super::report::{Pass, Tested};
use super::space::Space;
use crate::graph::{Edge, Move, is_same_action, moves_from};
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
    let had_time = clock.each(space.all(), |id| {
        ask_again(space, id)?;
        ask_again(space, id)?;
        let mut twin = space.nodes[id].twin.iter();
        twin.try_for_each(|twin| test_copy(space, id, twin))
    })?;
    Ok(Pass::timed(space.has_all, had_time, ""))
}

fn ask_again<P: SearchProblem>(space: &Space<'_, P>, id: usize) -> Result<(), Fault> {
    let (problem, node) = (space.problem, &space.nodes[id]);
    let is_goal = space.ask(id, "`is_goal`", |it| problem.is_goal(it))?;
    if is_goal != node.is_goal {
        let message = format!("`is_goal` said {}, and later {is_goal}", node.is_goal);
        return Err(space.fault(id, message));
    }
    let Some(edges) = node.edges.clone().map(|range| &space.edges[range]) else {
        return Ok(());
    };
    let moves = space.ask(id, "`successors`", |it| moves_from(problem, it))?;
    let is_same = |(edge, again): (&Edge<P>, &Move<P>)| {
        again.next == *space.state(edge.to)
            && again.cost == edge.cost
            && is_same_action(&again.action, &edge.action)
    };
    let agreed = edges
        .iter()
        .zip(&moves)
        .take_while(|&pair| is_same(pair))
        .count();
    if agreed == edges.len().max(moves.len()) {
        return Ok(());
    }
    let first = edges
        .get(agreed)
        .map(|it| (&it.action, space.state(it.to), it.cost));
    let again = moves.get(agreed).map(|it| (&it.action, &it.next, it.cost));
    let [first, again] = [first, again].map(|it| match it {
        Some((action, next, cost)) => {
            format!("{} to {} at cost {cost}", shown(action), shown(next))
        }
        None => "missing".to_owned(),
    });
    let is_reordered = edges.len() == moves.len()
        && edges
            .iter()
            .all(|edge| moves.iter().any(|it| is_same((edge, it))));
    let hint = if is_reordered {
        " (the same moves in another order, as from a `HashSet`)"
    } else {
        ""
    };
    let message = format!(
        "move {} of `successors` was {first}, and later {again}{hint}",
        agreed + 1
    );
    Err(space.fault(id, message))
}

/// Tests that `twin`, which equals node `id`, behaves as it does.
///
/// Equal states may name and order their moves differently, as mirror images do.
pub(super) fn test_copy<P: SearchProblem>(
    space: &Space<'_, P>,
    id: usize,
    twin: &P::State,
) -> Result<(), Fault> {
    let (problem, node) = (space.problem, &space.nodes[id]);
    let differs = |how: String| {
        let message = format!(
            "this state equals {}, but {how}: `Eq` ignores too much",
            shown(twin)
        );
        Err(space.fault(id, message))
    };
    let stray = |message| Fault::stray(twin, message);
    if guarded("`is_goal`", || problem.is_goal(twin)).map_err(stray)? != node.is_goal {
        return differs("only one of them is a goal".to_owned());
    }
    let Some(edges) = node.edges.clone() else {
        return Ok(());
    };
    let moves = guarded("`successors`", || moves_from(problem, twin)).map_err(stray)?;
    let own: Vec<_> = space.edges[edges]
        .iter()
        .map(|it| (space.state(it.to), it.cost))
        .collect();
    let its: Vec<_> = moves.iter().map(|it| (&it.next, it.cost)).collect();
    if own == its {
        return Ok(());
    }
    let is_in = |list: &[(&P::State, P::Cost)], (next, cost): (&P::State, P::Cost)| {
        list.iter()
            .any(|other| other.0 == next && other.1.is_close_to(cost))
    };
    match own
        .iter()
        .chain(&its)
        .find(|&&it| !is_in(&own, it) || !is_in(&its, it))
    {
        Some((next, cost)) => differs(format!(
            "only one of them leads to {} at cost {cost}",
            shown(next)
        )),
        None => Ok(()),
    }
}

pub(super) fn test_uniform_cost<P: SearchProblem>(space: &Space<'_, P>) -> Tested {
    let ask = || guarded("`uniform_cost`", || space.problem.uniform_cost()).map_err(Fault::new);
    let Some(uniform) = ask()? else {
        return Ok(Pass::not_offered());
    };
    match space
        .edges_in_play()
        .iter()
        .find(|edge| !edge.cost.is_close_to(uniform))
    {
        Some(Edge {
            from,
            to,
            action,
            cost,
        }) => {
            let (action, next) = (shown(action), shown(space.state(*to)));
            let message = format!(
                "the move {action} to {next} costs {cost}, but the uniform cost is {uniform}"
            );
            Err(space.fault(*from, message))
        }
        None => Ok(space.pass(true, format!("every move costs {uniform}"))),
    }
}
