//! BAE*, bidirectional A* with error (Sadhukhan, 2013).
//!
//! A node's key is its total plus an *error*: by how much the opposite heuristic falls short of the
//! cost that the node is known to have. If both heuristics are consistent, no route that is still
//! unknown costs less than the mean of the two halves' lowest keys, and the search ends there.
//!
//! Consistency cannot be seen from the states expanded, so the problem must promise it. If it does
//! not, the search goes on until one half has nothing left that could beat the best junction.

use super::halves::{self, BACKWARD, FORWARD, Halves, Junction};
use crate::engines::engine_basics;
use crate::{
    Capability, Context, Cost, Dominance, Engine, Frontier, Guarantee, Indexing, Keep, Reached,
    Reversal, SearchProblem, StopReason, Verdict,
};

/// Keys are floats, in which sums of whole costs below this are exact.
const EXACT: f64 = 1e15;

/// BAE*: optimal, and quick where the problem's heuristics [are consistent](Reversal::is_consistent).
///
/// It needs [`Capability::Reversal`], gains from a backward heuristic, and ignores dominance.
pub struct BaeStar<S, C> {
    tables: [Reached<S, C>; 2],
}

impl<S, C: Cost> BaeStar<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self {
            tables: [Reached::new(), Reached::new()],
        }
    }
}

engine_basics!(BaeStar, Default);

impl<P: SearchProblem> Engine<P> for BaeStar<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut halves = halves::begin(&mut self.tables, context, Keep::CHEAPEST)?;
        let end = best_junction(context, &mut halves);
        halves.conclude(context, end, Guarantee::Optimal)
    }

    fn needs(&self) -> &[Capability] {
        &[Capability::Reversal]
    }
}

fn best_junction<P: SearchProblem>(
    context: &mut Context<'_, P>,
    halves: &mut Halves<
        '_,
        P,
        impl Indexing<P::State>,
        impl Dominance<P::State>,
        impl Reversal<P::State, P::Cost>,
    >,
) -> Result<Option<Junction<P::Cost>>, StopReason> {
    let mut frontiers = [Frontier::<f64>::new(), Frontier::new()];
    let mut best: Option<Junction<P::Cost>> = None;
    // A heuristic that is consistent on states need not be so on their canonical forms.
    let mut keys_are_bounds = halves.reversal.is_consistent() && !context.has(Capability::Symmetry);
    let is_exact = |it: P::Cost| it.to_f64() < EXACT && P::Cost::from_f64(it.to_f64()) == it;
    let (mut side, mut has_begun) = (FORWARD, false);
    halves.added.extend(halves.reached[FORWARD].nodes());
    loop {
        for &node in &halves.added {
            halves.join_if_better(context, side, node, &mut best);
            let Some((total, heuristic)) = halves.estimate(context, side, node) else {
                continue;
            };
            let reached = &halves.reached[side];
            let (state, cost) = (reached.state(node), reached.cost(node));
            let opposite = match side {
                FORWARD => context.backward_heuristic(&halves.reversal, &state),
                _ => context.heuristic(&state),
            };
            keys_are_bounds &= is_exact(total) && is_exact(cost) && is_exact(opposite);
            let key = total.to_f64() + (cost.to_f64() - opposite.to_f64()).max(0.0);
            frontiers[side].push(key.min(f64::MAX), heuristic.to_f64(), node);
        }
        halves.added.clear();
        if !std::mem::replace(&mut has_begun, true) {
            side = BACKWARD;
            halves.added.extend(halves.reached[BACKWARD].nodes());
            continue;
        }
        // A half that runs out has tried every route, since the other holds all of its ends.
        let [Some(forward), Some(backward)] = frontiers.each_mut().map(Frontier::peek) else {
            return Ok(best);
        };
        if keys_are_bounds {
            let bound = P::Cost::from_f64(f64::midpoint(forward.0, backward.0));
            if best.is_some_and(|(_, cost)| cost <= bound) {
                return Ok(best);
            }
            context.note_lower_bound(bound);
        }
        side = usize::from(frontiers[BACKWARD].len() < frontiers[FORWARD].len());
        let (_, node) = [forward, backward][side];
        frontiers[side].pop();
        if halves.reached[side].close(node)
            && best.is_none_or(|(_, cost)| {
                (halves.estimate(context, side, node)).is_some_and(|(total, _)| total < cost)
            })
        {
            halves.checkpoint(context, &frontiers)?;
            halves.expand(context, side, node);
        }
    }
}
