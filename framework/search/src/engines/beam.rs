//! Breadth-first search that keeps only the most promising states of each layer.

use std::cmp::Ordering;

use super::engine_basics;
use crate::{
    Context, Cost, Engine, Guarantee, Keep, NodeId, Reached, SearchProblem, StopReason, Verdict,
};

/// Beam search: of each layer, expands the states with the lowest cost so far plus heuristic.
///
/// It promises nothing of the cost. Once it has dropped a state it can only solve or give up.
pub struct Beam<S, C> {
    width: usize,
    reached: Reached<S, C>,
}

impl<S, C: Cost> Beam<S, C> {
    /// An engine that expands at most `width` states of each layer. Zero counts as 1.
    pub fn new(width: usize) -> Self {
        Self {
            width: width.max(1),
            reached: Reached::new(),
        }
    }
}

engine_basics!(Beam);

impl<P: SearchProblem> Engine<P> for Beam<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let end = first_goal(context, &mut self.reached, self.width);
        self.reached.conclude(context, end, Guarantee::None)
    }
}

fn first_goal<P: SearchProblem>(
    context: &mut Context<'_, P>,
    reached: &mut Reached<P::State, P::Cost>,
    width: usize,
) -> Result<Option<NodeId>, StopReason> {
    let mut reached = reached.begin(context, Keep::FIRST);
    let (mut layer, mut added) = (Vec::new(), Vec::new());
    reached.add_starts(context, |_, start, _, _| added.push(start));
    let mut has_dropped = false;
    while !added.is_empty() {
        // A layer is sorted by the total, and then by the heuristic.
        layer.clear();
        for node in added.drain(..) {
            let rating = context.estimate(&reached.state(node), reached.cost(node));
            layer.extend(rating.map(|rating| (rating, node)));
            if layer.len() % 64 == 63 {
                context.test_limits(reached.bytes())?;
            }
        }
        sort(&mut layer);
        let mut nodes = layer.iter().map(|&(_, node)| node);
        if let Some(goal) = nodes.find(|&node| context.problem().is_goal(&reached.state(node))) {
            return Ok(Some(goal));
        }
        has_dropped |= layer.len() > width;
        layer.truncate(width);
        for &(_, node) in &layer {
            let layers = size_of_val(layer.as_slice()) + size_of_val(added.as_slice());
            let waiting = layer.len().max(added.len());
            context.checkpoint(waiting, || reached.bytes().saturating_add(layers))?;
            reached.expand_into(context, node, &mut added);
        }
    }
    if has_dropped {
        Err(StopReason::GaveUp)
    } else {
        Ok(None)
    }
}

/// It names only the cost, so that puzzles share its code.
fn sort<C: Cost>(layer: &mut [((C, C), NodeId)]) {
    layer.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
}
