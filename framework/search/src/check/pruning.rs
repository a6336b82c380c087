//! The moves that pruning keeps are real ones, and still give the best routes.

use super::clock::Clock;
use super::distances::{Sources, Way, Ways, exceeds};
use super::report::{Pass, Tested};
use super::space::Space;
use crate::graph::{Edge, leading_to};
use crate::wording::{counted, shown};
use crate::{Cost, Pruning, SearchProblem};

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(pruning) = space.problem.pruning() else {
        return Ok(Pass::not_offered());
    };
    let (mut kept, mut all) = (Vec::new(), 0);
    for id in clock.each(space.in_play()) {
        let node = &space.nodes[id];
        let Some(edges) = node.edges.clone().filter(|_| !node.is_goal) else {
            continue;
        };
        all += edges.len();
        let mut moves = Vec::new();
        space.ask(id, "`kept_successors`", |state| {
            pruning.kept_successors(state, |action, next, cost| moves.push((action, next, cost)));
        })?;
        for (action, next, cost) in moves {
            let is_same = |edge: &&Edge<_>| *space.state(edge.to()) == next && edge.cost == cost;
            kept.push(*space.edges[edges.clone()].iter().find(is_same).ok_or_else(|| {
                let (action, next) = (shown(&action), shown(&next));
                space.fault(id, format!("the kept move {action} to {next} at cost {cost} is not among the successors"))
            })?);
        }
    }

    // In a part of a space, the best route by kept moves may lead through the rest.
    if !clock.ran_out() && space.has_all_in_play {
        let ways = Ways::cheapest(space, Sources::Goals);
        test_routes(space, &kept, &ways, "cheapest route", |here, step, next| {
            let total = next.cost.checked_add(step).unwrap_or(P::Cost::MAX);
            !exceeds(total, here.cost, here.moves)
        })?;
        let ways = Ways::shortest(space, Sources::Goals);
        test_routes(
            space,
            &kept,
            &ways,
            "route of the fewest moves",
            |here, _, next| next.moves < here.moves,
        )?;
    }
    let detail = format!("keeps {} of {}", kept.len(), counted(all, "move"));
    Ok(space.pass(detail))
}

/// Tests that each state which reaches a goal does so by kept moves that are all `is_best`.
fn test_routes<P: SearchProblem>(
    space: &Space<'_, P>,
    kept: &[Edge<P::Cost>],
    ways: &Ways<P::Cost>,
    route: &str,
    is_best: impl Fn(Way<P::Cost>, P::Cost, Way<P::Cost>) -> bool,
) -> Result<(), super::Fault> {
    let ends = |edge: &Edge<_>| ways.of(edge.from()).zip(ways.of(edge.to()));
    let best = kept
        .iter()
        .filter(|edge| ends(edge).is_some_and(|(here, next)| is_best(here, edge.cost, next)));
    let (best, goals): (Vec<_>, Vec<_>) = (best.copied().collect(), space.goals().collect());
    let mut is_served = vec![false; space.in_play().len()];
    for id in leading_to(is_served.len(), &best, &goals) {
        is_served[id] = true;
    }
    // The state nearest to a goal is the one whose own moves are at fault.
    let failed = space.in_play().filter(|&id| !is_served[id]);
    match failed.filter_map(|id| Some((ways.of(id)?.moves, id))).min() {
        Some((_, id)) => {
            let example = space.describe(ways.edges(id));
            Err(space.fault(
                id,
                format!("pruning keeps no {route} from here, such as: {example}"),
            ))
        }
        None => Ok(()),
    }
}
