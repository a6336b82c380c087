//! Searches from the starts and from the goals at once. They differ only in how they find a junction.
//!
//! Neither half uses dominance. The halves meet only on an equal state, and pruning could remove
//! from one half the very state that the other holds.

mod halves;

use halves::{BACKWARD, FORWARD, Halves};

use super::engine_basics;
use crate::{
    Capability, Context, Cost, Dominance, Engine, Frontier, Guarantee, Indexing, Keep, Reached,
    Reversal, SearchProblem, StopReason, Verdict,
};

macro_rules! bidirectional_engines {
    ($($(#[$doc:meta])* $name:ident: $meet:ident, $keep:ident, $guarantee:ident;)*) => {$(
        $(#[$doc])*
        pub struct $name<S, C>([Reached<S, C>; 2]);

        impl<S, C: Cost> $name<S, C> {
            /// An engine with empty tables.
            pub const fn new() -> Self {
                Self([Reached::new(), Reached::new()])
            }
        }

        engine_basics!($name, Default);

        impl<P: SearchProblem> Engine<P> for $name<P::State, P::Cost> {
            fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
                // `needs` has ruled out a problem without it.
                let reversal = context.reversal().ok_or(StopReason::GaveUp)?;
                let keep = Keep::$keep.unpruned().symmetry(true).within(context.max_bytes() / 2);
                let reached = self.0.each_mut().map(|table| table.begin(context, keep));
                let mut halves = Halves::new(reached, reversal);
                let end = halves.add_ends(context).and_then(|()| halves.$meet(context));
                halves.conclude(context, end, Guarantee::$guarantee)
            }

            fn needs(&self) -> &[Capability] {
                &[Capability::Reversal]
            }
        }
    )*};
}

bidirectional_engines! {
    /// Bidirectional breadth-first search: finds the fewest moves, which is optimal if the cost is uniform.
    ///
    /// It needs [`Capability::Reversal`], and ignores the heuristic and dominance.
    BidirectionalBfs: meet_by_layers, FIRST, FewestMoves;

    /// Bidirectional A* with the stopping rule of MM. Optimal, even if a heuristic is inconsistent.
    ///
    /// It needs [`Capability::Reversal`], gains from a backward heuristic, and ignores dominance.
    BidirectionalAStar: meet_in_the_middle, CHEAPEST, Optimal;

    /// BAE*: optimal, and quick where the problem's heuristics [are consistent](Reversal::is_consistent).
    ///
    /// It needs [`Capability::Reversal`], gains from a backward heuristic, and ignores dominance.
    BaeStar: meet_by_errors, CHEAPEST, Optimal;
}

/// The keys of BAE* are floats, in which sums of whole costs below this are exact.
const EXACT: f64 = 1e15;

impl<P, I, D, R> Halves<'_, P, I, D, R>
where
    P: SearchProblem,
    I: Indexing<P::State>,
    D: Dominance<P::State>,
    R: Reversal<P::State, P::Cost>,
{
    /// Expands a whole layer of the smaller half at a time. The halves share no state before that, so the
    /// first junction in it is a shortest.
    fn meet_by_layers(&mut self, context: &mut Context<'_, P>) -> Result<(), StopReason> {
        let step = context.uniform_cost().unwrap_or(P::Cost::ZERO);
        let (mut lower_bound, mut expanded) = (P::Cost::ZERO, [0, 0]);
        while self.junction.is_none() {
            let sizes =
                [FORWARD, BACKWARD].map(|side| self.reached[side].nodes().len() - expanded[side]);
            let side = usize::from(sizes[BACKWARD] < sizes[FORWARD]);
            if sizes[side] == 0 {
                break;
            }
            lower_bound = lower_bound.saturating_add(step);
            context.note_lower_bound(lower_bound);
            for node in self.reached[side].nodes().skip(expanded[side]) {
                if self.junction.is_some() {
                    break;
                } else if side == BACKWARD || !context.is_dead_end(&self.reached[side].state(node))
                {
                    let waiting = self.reached[side].nodes().len() - node.index() + sizes[1 - side];
                    context.checkpoint(waiting, || self.bytes())?;
                    self.added[side].clear();
                    self.expand(context, side, node);
                }
            }
            expanded[side] += sizes[side];
        }
        Ok(())
    }

    /// MM. A node's key is the greater of its total and twice its cost. Until a
    /// cheapest route is known, some state in the nearer half of it waits with a key at most that route's
    /// cost. So the best junction is optimal once it costs no more than the lowest key of both halves.
    fn meet_in_the_middle(&mut self, context: &mut Context<'_, P>) -> Result<(), StopReason> {
        let mut frontiers = [Frontier::new(), Frontier::new()];
        loop {
            while let Some((side, node, total, _)) = self.next_added(context) {
                let cost = self.reached[side].cost(node);
                let twice = cost.saturating_add(cost);
                frontiers[side].push(
                    if twice > total { twice } else { total },
                    P::Cost::MAX,
                    node,
                );
            }
            // A half that runs out has tried every route, since the other holds all of its ends.
            let [Some(forward), Some(backward)] = frontiers.each_mut().map(Frontier::peek) else {
                return Ok(());
            };
            let side = usize::from(backward.0 < forward.0);
            let (key, node) = [forward, backward][side];
            if !self.may_improve(key) {
                return Ok(());
            }
            context.note_lower_bound(key);
            frontiers[side].pop();
            if self.reached[side].close(node) {
                self.checkpoint(context, &frontiers)?;
                self.expand(context, side, node);
            }
        }
    }

    /// BAE* (Sadhukhan, 2013). A node's key is its total plus an *error*: by how much the opposite
    /// heuristic falls short of the cost that the node is known to have. If both heuristics are
    /// consistent, no route that is still unknown costs less than the mean of the two lowest keys.
    ///
    /// Consistency cannot be seen from the states expanded, so the problem must promise it. If it does
    /// not, the search goes on until one half has nothing left that could beat the best junction.
    fn meet_by_errors(&mut self, context: &mut Context<'_, P>) -> Result<(), StopReason> {
        let mut frontiers = [Frontier::<f64>::new(), Frontier::new()];
        // A heuristic that is consistent on states need not be so on their canonical forms.
        let mut keys_are_bounds =
            self.reversal.is_consistent() && !context.has(Capability::Symmetry);
        let is_exact = |it: P::Cost| it.to_f64() < EXACT && P::Cost::from_f64(it.to_f64()) == it;
        loop {
            while let Some((side, node, total, heuristic)) = self.next_added(context) {
                let (state, cost) = (
                    self.reached[side].state(node),
                    self.reached[side].cost(node),
                );
                let opposite = match side {
                    FORWARD => context.backward_heuristic(&self.reversal, &state),
                    _ => context.heuristic(&state),
                };
                keys_are_bounds &= is_exact(total) && is_exact(cost) && is_exact(opposite);
                let key = total.to_f64() + (cost.to_f64() - opposite.to_f64()).max(0.0);
                frontiers[side].push(key.min(f64::MAX), heuristic.to_f64(), node);
            }
            let [Some(forward), Some(backward)] = frontiers.each_mut().map(Frontier::peek) else {
                return Ok(());
            };
            if keys_are_bounds {
                let bound = P::Cost::from_f64(f64::midpoint(forward.0, backward.0));
                if !self.may_improve(bound) {
                    return Ok(());
                }
                context.note_lower_bound(bound);
            }
            let side = usize::from(frontiers[BACKWARD].len() < frontiers[FORWARD].len());
            let (_, node) = [forward, backward][side];
            frontiers[side].pop();
            if self.reached[side].close(node)
                && (self.junction.is_none()
                    || (self.estimate(context, side, node))
                        .is_some_and(|it| self.may_improve(it.0)))
            {
                self.checkpoint(context, &frontiers)?;
                self.expand(context, side, node);
            }
        }
    }
}
