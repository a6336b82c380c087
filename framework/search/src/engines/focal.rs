//! Focal search (Pearl and Kim, 1982).
//!
//! The lowest total on the frontier is a lower bound, as in A*. The *focal list* holds the states
//! whose totals are within the weight of that bound, and any goal among them is good enough. So the
//! search is free to take the one that looks nearest to a goal.
//!
//! A state that is reached more cheaply after its expansion stays off the list. It is expanded again
//! only when it holds the bound down.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::engine_basics;
use super::guess::guess;
use super::order::{Order, weighted};
use crate::{
    Context, Cost, Engine, Frontier, Keep, NodeId, Reached, SearchProblem, StopReason, Verdict,
};

/// Focal search: follows the problem's [`Guidance`](crate::Guidance), or else its heuristic, and
/// still proves that the route is within a factor of the optimum.
pub struct Focal<S, C> {
    order: Order,
    reached: Reached<S, C>,
}

impl<S, C: Cost> Focal<S, C> {
    /// An engine whose routes are within `weight` of the optimum. Less than 1 counts as 1.
    pub const fn new(weight: f64) -> Self {
        Self {
            order: Order::weighted(weight),
            reached: Reached::new(),
        }
    }
}

engine_basics!(Focal);

impl<P: SearchProblem> Engine<P> for Focal<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let end = first_goal(context, &mut self.reached, self.order.weight());
        self.reached.conclude(context, end, self.order.guarantee())
    }
}

fn first_goal<P: SearchProblem>(
    context: &mut Context<'_, P>,
    reached: &mut Reached<P::State, P::Cost>,
    weight: f64,
) -> Result<Option<NodeId>, StopReason> {
    let mut reached = reached.begin(context, Keep::CHEAPEST);
    // `waiting` holds the part of the frontier that has yet to join the focal list.
    let (mut frontier, mut waiting) = (Frontier::new(), Frontier::new());
    let (mut focal, mut was_expanded) = (BinaryHeap::new(), Vec::new());
    let (mut added, mut bound) = (Vec::new(), P::Cost::ZERO);
    reached.add_starts(context, |_, start, _, _| added.push(start));
    loop {
        was_expanded.resize(reached.nodes().len(), false);
        for node in added.drain(..) {
            let estimate = context.estimate(&reached.state(node), reached.cost(node));
            if let Some((total, heuristic)) = estimate {
                frontier.push(total, heuristic, node);
                if !was_expanded[node.index()] {
                    waiting.push(total, heuristic, node);
                }
            }
        }
        while (frontier.peek()).is_some_and(|(_, node)| reached.is_closed(node)) {
            frontier.pop();
        }
        let Some((lowest, first)) = frontier.peek() else {
            return Ok(None);
        };
        bound = if lowest > bound { lowest } else { bound };
        context.note_lower_bound(bound);
        while let Some((total, node)) = waiting.peek()
            && total <= weighted(bound, weight)
        {
            waiting.pop();
            let guess = guess(context, &reached.state(node));
            focal.push(Reverse((guess, total.to_f64().to_bits(), node)));
        }
        let mut nearest_first = std::iter::from_fn(|| Some(focal.pop()?.0.2));
        let node = (nearest_first.find(|&it| !reached.is_closed(it))).unwrap_or(first);
        if context.problem().is_goal(&reached.state(node)) {
            return Ok(Some(node));
        }
        let lists = size_of_val(focal.as_slice()) / 2 * 3 + was_expanded.len();
        let parts = || [reached.bytes(), frontier.bytes(), waiting.bytes()].into_iter();
        context.checkpoint(frontier.len(), || {
            parts().fold(lists, usize::saturating_add)
        })?;
        reached.close(node);
        was_expanded[node.index()] = true;
        reached.expand_into(context, node, &mut added);
    }
}
