//! The promises about distance: both heuristics, and dead ends.

use super::Fault;
use super::clock::Clock;
use super::distances::{Sources, Way, Ways, exceeds};
use super::report::{Pass, Tested};
use super::space::Space;
use crate::cost::lesser;
use crate::wording::{counted, shown};
use crate::{Cost, Reversal, SearchProblem};

pub(super) fn test_heuristic<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let ask = |state: &P::State| space.problem.heuristic(state);
    test_bound(space, clock, Sources::Goals, "`heuristic`", ask)
}

pub(super) fn test_backward_heuristic<P: SearchProblem>(
    space: &Space<'_, P>,
    clock: &Clock,
) -> Tested {
    let Some(reversal) = space.problem.reversal() else {
        return Ok(Pass::not_offered());
    };
    let ask = |state: &P::State| reversal.backward_heuristic(state);
    test_bound(space, clock, Sources::Starts, "`backward_heuristic`", ask)
}

fn test_bound<P: SearchProblem>(
    space: &Space<'_, P>,
    clock: &Clock,
    sources: Sources,
    method: &str,
    ask: impl Fn(&P::State) -> P::Cost,
) -> Tested {
    let is_same = |&first: &P::Cost, &again: &P::Cost| {
        first == again || first.is_close_to(again) || !(first.is_valid() || again.is_valid())
    };
    let values = space.answers(space.in_play(), clock, method, ask, is_same)?;
    if let Some(id) = values.iter().position(|value| !value.is_valid()) {
        let message = format!("{method} is {}: it cannot be negative or NaN", values[id]);
        return Err(space.fault(id, message));
    }
    if values.iter().all(|&value| value == P::Cost::ZERO) {
        return Ok(absent(space, "zero on every state explored"));
    }
    let ways = Ways::cheapest(space, sources);
    let known = (0..values.len()).filter_map(|id| Some((id, ways.of(id)?)));
    let mut over = known
        .clone()
        .filter(|&(id, way)| exceeds(values[id], way.cost, way.moves));
    if let Some((id, way)) = over.next() {
        let claim = format!("{method} is {}, but", values[id]);
        let others = also(over.count());
        return Err(match sources {
            Sources::Goals => {
                let truth = way_onward(space, &ways, id, way, space.has_all_in_play);
                space.fault(id, format!("{claim} {truth}{others}"))
            }
            Sources::Starts => {
                let message = format!("{claim} the route to this state costs {}{others}", way.cost);
                space.fault_after(ways.edges(id), id, message)
            }
        });
    }
    let detail = format!(
        "{}; {}",
        consistency(space, &values, sources, method)?,
        tightness(space, &values, known, sources)
    );
    Ok(space.pass(detail))
}

fn consistency<P: SearchProblem>(
    space: &Space<'_, P>,
    values: &[P::Cost],
    sources: Sources,
    method: &str,
) -> Result<String, Fault> {
    let falls_too_fast = |far: usize, near: usize, step: P::Cost| {
        let pair = values.get(far).zip(values.get(near));
        pair.is_some_and(|(&far, &near)| {
            near.checked_add(step)
                .is_some_and(|most| exceeds(far, most, 1))
        })
    };
    let edges = space.edges_in_play().iter().enumerate();
    let mut steep = edges.filter(|(_, edge)| match sources {
        Sources::Goals => falls_too_fast(edge.from(), edge.to(), edge.cost),
        Sources::Starts => falls_too_fast(edge.to(), edge.from(), edge.cost),
    });
    if (space.problem.reversal()).is_some_and(|it| it.is_consistent())
        && let Some((number, edge)) = steep.next()
    {
        let (before, after) = (values[edge.from()], values[edge.to()]);
        let (action, cost) = (shown(&space.actions[number]), edge.cost);
        let message = format!(
            "`is_consistent` is true, but the move {action}, which costs {cost}, takes {method} from {before} to {after}"
        );
        return Err(space.fault(edge.from(), message));
    }
    Ok(match steep.count() {
        0 => "consistent".to_owned(),
        count => format!(
            "inconsistent on {}, which is allowed",
            counted(count, "move")
        ),
    })
}

fn tightness<P: SearchProblem>(
    space: &Space<'_, P>,
    values: &[P::Cost],
    known: impl Iterator<Item = (usize, Way<P::Cost>)> + Clone,
    sources: Sources,
) -> String {
    let telling = known
        .clone()
        .filter(|(_, way)| way.cost > P::Cost::ZERO && !way.overflows);
    let shares = telling.map(|(id, way)| values[id].to_f64() / way.cost.to_f64());
    let (sum, count) = shares.fold((0.0, 0_usize), |(sum, count), it| (sum + it, count + 1));
    if count == 0 {
        return "no route to a goal is known to hold it against".to_owned();
    }
    let percent = 100.0 * sum / count.to_f64();
    let mut text = if space.has_all_in_play {
        format!("on average {percent:.0}% of the true cost")
    } else {
        format!(
            "on average {percent:.0}% of the best known cost, from {}",
            counted(count, "state")
        )
    };
    if matches!(sources, Sources::Goals) {
        let starts = || space.starts.iter().copied();
        let lowest = starts()
            .filter_map(|id| values.get(id).copied())
            .reduce(lesser);
        let last = starts().max().unwrap_or(0);
        let best = known
            .take_while(|&(id, _)| id <= last)
            .map(|(_, way)| way.cost)
            .reduce(lesser);
        if let Some((lowest, best)) = lowest.zip(best) {
            text = format!("{text}; {lowest} of {best} at the start");
        }
    }
    text
}

pub(super) fn test_dead_ends<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let ask = |state: &P::State| space.problem.is_dead_end(state);
    let is_dead = space.answers(space.in_play(), clock, "`is_dead_end`", ask, PartialEq::eq)?;
    let dead = || (0..is_dead.len()).filter(|&id| is_dead[id]);
    if dead().next().is_none() {
        return Ok(absent(space, "none among the states explored"));
    }
    let ways = Ways::shortest(space, Sources::Goals);
    let mut alive = dead().filter_map(|id| Some((id, ways.of(id)?)));
    if let Some((id, way)) = alive.next() {
        let truth = way_onward(space, &ways, id, way, false);
        let others = also(alive.count());
        return Err(space.fault(id, format!("`is_dead_end` is true, but {truth}{others}")));
    }
    let hopeless = space.in_play().filter(|&id| ways.of(id).is_none()).count();
    let detail = if space.has_all_in_play {
        format!(
            "marks {} of the {} that cannot reach a goal",
            dead().count(),
            counted(hopeless, "state")
        )
    } else {
        format!("marks {}", counted(dead().count(), "state"))
    };
    Ok(space.pass(detail))
}

/// A default method cannot be told from one that gives the default answer so far.
fn absent<P: SearchProblem>(space: &Space<'_, P>, so_far: &str) -> Pass {
    let mut pass = Pass::not_offered();
    if !space.has_all_in_play {
        so_far.clone_into(&mut pass.1);
    }
    pass
}

fn way_onward<P: SearchProblem>(
    space: &Space<'_, P>,
    ways: &Ways<P::Cost>,
    id: usize,
    way: Way<P::Cost>,
    is_exact: bool,
) -> String {
    if way.moves == 0 {
        return "this state is a goal".to_owned();
    }
    let truth = if is_exact {
        "the true cost is"
    } else {
        "a route to a goal costs"
    };
    let (moves, names) = (counted(way.moves, "move"), space.describe(ways.edges(id)));
    format!("{truth} {} ({moves}: {names})", way.cost)
}

fn also(others: usize) -> String {
    match others {
        0 => String::new(),
        _ => format!("; it is wrong at {} too", counted(others, "other state")),
    }
}
