//! Fringe search: the passes of IDA*, each taken up where the last one ended.

use super::{conclude, engine_basics, open_store};
use crate::cost::lesser;
use crate::store::{Keep, NodeId, Tables, store_for, variant};
use crate::{Context, Cost, Engine, Guarantee, SearchProblem, StopReason, Verdict};

/// Fringe search: optimal like A*, with two unsorted lists in place of a priority queue.
///
/// It makes a pass for each distinct total, so it suits costs that take few values.
pub struct Fringe<S, C> {
    tables: Tables<S, C>,
}

impl<S, C: Cost> Fringe<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self {
            tables: Tables::new(),
        }
    }
}

engine_basics!(Fringe, Default);

impl<P: SearchProblem> Engine<P> for Fringe<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut store = open_store(&mut self.tables, Keep::Cheapest, context);
        let end = run(context, &mut store);
        conclude(context, &store, end, Guarantee::Optimal)
    }
}

fn run<P: SearchProblem>(
    context: &mut Context<'_, P>,
    store: &mut store_for!(P),
) -> Result<Option<NodeId>, StopReason> {
    let problem = context.problem();
    let (mut now, mut later) = (Vec::new(), Vec::new());
    for start in problem.starts() {
        if let Some(id) = store.offer_root(context, start) {
            later.extend(
                context
                    .prospect(&store.node(id).state, P::Cost::ZERO)
                    .map(|(total, _)| (total, id)),
            );
        }
    }
    while let Some(bound) = later.iter().map(|&(total, _)| total).reduce(lesser) {
        context.note_iteration();
        context.note_lower_bound(bound);
        now.extend(later.extract_if(.., |&mut (total, _)| total <= bound));
        while let Some((_, current)) = now.pop() {
            let Some((state, cost)) = store.close(current) else {
                continue;
            };
            if problem.is_goal(&state) {
                return Ok(Some(current));
            }
            let frontier = now.len() + later.len() + 1;
            let lists = frontier * size_of::<(P::Cost, NodeId)>();
            context.checkpoint(frontier, || store.bytes(problem).saturating_add(lists))?;
            context.expand_under(context.terms(), &state, cost, |context, next, cost| {
                if let Some(id) = store.offer::<variant::General, P>(context, next, cost, current)
                    && let Some((total, _)) = context.prospect(&store.node(id).state, cost)
                {
                    if total <= bound { &mut now } else { &mut later }.push((total, id));
                }
            });
        }
        // Entries left behind by a cheaper way would each cost a pass that expands nothing.
        later.retain(|&(_, id)| !store.node(id).is_closed());
    }
    Ok(None)
}
