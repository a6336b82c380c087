//! Shortening a route, by A* among the states near it (Nakhost and Müller, 2010).
//!
//! Each pass may stray further from the best route than the last. All together they expand a
//! fraction of what finding the route did, so shortening never takes most of the time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::{Context, Cost, Guarantee, Keep, NodeId, Reached, SearchProblem, Solution, Verdict};

/// The passes may expand one state for this many that the search did, and this many for each move.
const SHARE: u64 = 2;
const FOR_EACH_MOVE: u64 = 64;

/// The verdict on a route that costs no more than the one through `states`, as `table` keeps them.
pub(super) fn shorten<P: SearchProblem>(
    context: &mut Context<'_, P>,
    table: &mut Reached<P::State, P::Cost>,
    mut states: Vec<P::State>,
) -> Verdict<P> {
    let expanded = context.stats_mut().expanded;
    let budget = expanded + expanded / SHARE + FOR_EACH_MOVE * states.len() as u64;
    let Some(first) = context.solved(states.clone(), Guarantee::None)? else {
        return Ok(None);
    };
    let (mut shorter, mut radius, mut may_go_on) = (None::<Solution<P>>, 2, true);
    while may_go_on {
        let found;
        (found, may_go_on) = pass(context, table, &states, radius, budget);
        let best = shorter.as_ref().unwrap_or(&first).route().cost();
        let solution = context.solved(found.clone(), Guarantee::None)?;
        if solution.as_ref().is_some_and(|it| it.route().cost() < best) {
            (shorter, states) = (solution, found);
        }
        radius += radius / 2;
    }
    if let Some(shorter) = &shorter {
        for route in [first.route(), shorter.route()] {
            context.note_improved(route.states(), route.cost(), P::Cost::ZERO);
        }
    }
    Ok(shorter.or(Some(first)))
}

/// The best route that is never more than `radius` moves off `route`, and whether a wider pass could
/// do better. A pass that is cut short gives its way to the furthest state of `route`, and the rest.
fn pass<P: SearchProblem>(
    context: &mut Context<'_, P>,
    table: &mut Reached<P::State, P::Cost>,
    route: &[P::State],
    radius: u32,
    budget: u64,
) -> (Vec<P::State>, bool) {
    let mut places = HashMap::with_hasher(foldhash::fast::FixedState::default());
    places.extend(route.iter().zip(1..));
    // Dominance could drop the route's own states.
    let mut reached = table.begin(context, Keep::CHEAPEST.unpruned().symmetry(true));
    let (mut open, mut added) = (BinaryHeap::new(), Vec::new());
    let (mut furthest, mut was_narrow, mut strayed) = (None::<(usize, NodeId)>, false, 0);
    reached.add_starts(context, |_, start, _, _| added.push(start));
    let is_complete = loop {
        for node in added.drain(..) {
            let state = reached.state(node);
            let strayed = places.get(&*state).map_or(strayed + 1, |_| 0);
            if let Some((total, heuristic)) = context.estimate(&state, reached.cost(node)) {
                let rank = [total, heuristic].map(|it| it.to_f64().abs().to_bits());
                open.push(Reverse((rank, strayed, node)));
            }
        }
        let Some(Reverse((_, off_route, node))) = open.pop() else {
            break false;
        };
        if !reached.close(node) {
            continue;
        }
        if context.problem().is_goal(&reached.state(node)) {
            furthest = Some((route.len(), node));
            break true;
        } else if off_route == 0 {
            furthest = furthest.max(Some((places[&*reached.state(node)], node)));
        } else if off_route >= radius {
            was_narrow = true;
            continue;
        }
        let bytes = || (reached.bytes()).saturating_add(size_of_val(open.as_slice()));
        let is_spent = context.stats_mut().expanded >= budget;
        if is_spent || context.checkpoint(open.len() + 1, bytes).is_err() {
            break false;
        }
        strayed = off_route;
        reached.expand(context, node, |_, successor, _, _| added.push(successor));
    };
    let (place, mut found) = furthest.map_or((0, Vec::new()), |(at, it)| (at, reached.path(it)));
    found.extend_from_slice(&route[place..]);
    reached.clear();
    (found, is_complete && was_narrow)
}
