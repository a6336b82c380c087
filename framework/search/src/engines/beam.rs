//! Breadth-first search that keeps only the most promising states of each layer.

use std::cmp::Ordering;

use super::{conclude, engine_basics, open_store};
use crate::store::{Keep, NodeId, Tables, store_for, variant};
use crate::{Context, Cost, Engine, Guarantee, SearchProblem, StopReason, Verdict};

/// Beam search: of each layer, expands the states with the lowest cost so far plus heuristic.
///
/// It promises nothing of the cost. Once it has dropped a state it can only solve or give up.
pub struct Beam<S, C> {
    width: usize,
    tables: Tables<S, C>,
}

impl<S, C: Cost> Beam<S, C> {
    /// An engine that expands at most `width` states of each layer. Zero counts as 1.
    pub fn new(width: usize) -> Self {
        Self {
            width: width.max(1),
            tables: Tables::new(),
        }
    }
}

engine_basics!(Beam);

impl<P: SearchProblem> Engine<P> for Beam<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut store = open_store(&mut self.tables, Keep::Marks, context);
        let end = run(context, &mut store, self.width);
        conclude(context, &store, end, Guarantee::None)
    }
}

fn run<P: SearchProblem>(
    context: &mut Context<'_, P>,
    store: &mut store_for!(P),
    width: usize,
) -> Result<Option<NodeId>, StopReason> {
    let problem = context.problem();
    let (mut layer, mut next_layer) = (Vec::new(), Vec::new());
    for start in problem.starts() {
        if let Some(id) = store.offer_root(context, start) {
            layer.extend(rate(context, store, id));
        }
    }
    let mut has_dropped = false;
    while !layer.is_empty() {
        layer.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        if let Some(&(.., goal)) = layer
            .iter()
            .find(|&&(.., id)| problem.is_goal(&store.node(id).state))
        {
            return Ok(Some(goal));
        }
        has_dropped |= layer.len() > width;
        layer.truncate(width);
        for &(.., current) in &layer {
            let layers = size_of_val(layer.as_slice()) + size_of_val(next_layer.as_slice());
            let frontier = layer.len().max(next_layer.len());
            context.checkpoint(frontier, || store.bytes(problem).saturating_add(layers))?;
            let (state, cost) = (store.node(current).state.clone(), store.node(current).cost);
            context.expand_under(context.terms(), &state, cost, |context, next, total| {
                if let Some(id) = store.offer::<variant::General, P>(context, next, total, current)
                {
                    next_layer.extend(rate(context, store, id));
                }
            });
        }
        std::mem::swap(&mut layer, &mut next_layer);
        next_layer.clear();
    }
    if has_dropped {
        Err(StopReason::GaveUp)
    } else {
        Ok(None)
    }
}

/// What a layer is sorted by: the total, then the heuristic. A hopeless node has no rating.
fn rate<P: SearchProblem>(
    context: &mut Context<'_, P>,
    store: &store_for!(P),
    id: NodeId,
) -> Option<(P::Cost, P::Cost, NodeId)> {
    let node = store.node(id);
    let (total, estimate) = context.prospect(&node.state, node.cost)?;
    Some((total, estimate, id))
}
