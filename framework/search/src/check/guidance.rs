//! How well the guidance predicts. Being wrong is no fault.

use std::collections::BTreeSet;

use super::clock::Clock;
use super::distances::{Sources, Ways, exceeds};
use super::report::{Pass, Tested};
use super::space::Space;
use crate::wording::counted;
use crate::{Cost, Guidance, SearchProblem};

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(guidance) = space.problem.guidance() else {
        return Ok(Pass::not_offered());
    };
    let ask = |state: &P::State| (guidance.estimate(state), guidance.features(state));
    let answers = space.answers(space.in_play(), clock, "`guidance`", ask, PartialEq::eq)?;
    let (estimates, cells): (Vec<_>, BTreeSet<_>) = answers.into_iter().unzip();
    let mut detail = foresight(space, &estimates);
    if cells.len() > 1 {
        detail = format!("{detail}; {} of features", counted(cells.len(), "cell"));
    }
    Ok(space.pass(detail))
}

/// How often the move to the lowest estimate begins a cheapest route, where the choice matters.
fn foresight<P: SearchProblem>(space: &Space<'_, P>, estimates: &[u32]) -> String {
    let ways = Ways::cheapest(space, Sources::Goals);
    let (mut choices, mut by_estimate, mut by_chance) = (0_usize, 0.0, 0.0);
    for id in 0..estimates.len() {
        let (Some(way), Some(edges)) = (ways.of(id), space.nodes[id].edges.clone()) else {
            continue;
        };
        let rated = space.edges[edges].iter().map(|edge| {
            let estimate = *estimates.get(edge.to())?;
            let total = (ways.of(edge.to())).and_then(|rest| rest.cost.checked_add(edge.cost));
            let is_best = total.is_some_and(|total| !exceeds(total, way.cost, way.moves));
            Some((estimate, is_best))
        });
        let mut moves = rated.collect::<Option<Vec<_>>>().unwrap_or_default();
        if way.moves > 0 && moves.iter().any(|&(_, is_best)| !is_best) {
            choices += 1;
            by_chance += percent_best(&moves);
            let lowest = moves.iter().map(|&(estimate, _)| estimate).min();
            moves.retain(|&(estimate, _)| Some(estimate) == lowest);
            by_estimate += percent_best(&moves);
        }
    }
    if choices == 0 {
        return "no choice on a route to a goal is known to hold it against".to_owned();
    }
    format!(
        "picks a best move in {:.0}% of {}, where chance picks {:.0}%",
        by_estimate / choices.to_f64(),
        counted(choices, "choice"),
        by_chance / choices.to_f64()
    )
}

fn percent_best(moves: &[(u32, bool)]) -> f64 {
    let best = moves.iter().filter(|&&(_, is_best)| is_best).count();
    100.0 * best.to_f64() / moves.len().to_f64()
}
