//! Breadth-first search. The store's nodes, in order of arrival, are the queue.

use super::{conclude, engine_basics, open_store};
use crate::store::{Keep, NodeId, Tables, Variant, specialise, store_for};
use crate::{Capability, Context, Cost, Engine, Guarantee, SearchProblem, StopReason, Verdict};

/// Breadth-first search: finds the fewest moves, which is optimal if the cost is uniform.
///
/// It is the fastest engine for each state, and it ignores the heuristic.
pub struct Bfs<S, C> {
    tables: Tables<S, C>,
}

impl<S, C: Cost> Bfs<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self {
            tables: Tables::new(),
        }
    }
}

engine_basics!(Bfs, Default);

impl<P: SearchProblem> Engine<P> for Bfs<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut store = open_store(&mut self.tables, Keep::Marks, context);
        let end = specialise!(
            context,
            store,
            [Hashed, Seen, BestRank],
            run(context, &mut store)
        );
        let is_uniform = context.has(Capability::UniformCost);
        let guarantee = if is_uniform {
            Guarantee::Optimal
        } else {
            Guarantee::FewestMoves
        };
        conclude(context, &store, end, guarantee)
    }
}

#[inline(never)]
fn run<V: Variant, P: SearchProblem>(
    context: &mut Context<'_, P>,
    store: &mut store_for!(P),
) -> Result<Option<NodeId>, StopReason> {
    let problem = context.problem();
    for start in problem.starts() {
        let is_goal = problem.is_goal(&start);
        if let (Some(id), true) = (store.offer_root(context, start), is_goal) {
            return Ok(Some(id));
        }
    }
    let mut goal = None;
    let mut current = 0;
    while current < store.len() && goal.is_none() {
        let (state, cost) = (store.node(current).state.clone(), store.node(current).cost);
        if !context.is_dead_end(&state) {
            let frontier = (store.len() - current) as usize;
            if let Err(reason) = context.checkpoint(frontier, || store.bytes(problem)) {
                if let Some(step) = context.uniform_cost() {
                    context.note_lower_bound(cost.saturating_add(step));
                }
                return Err(reason);
            }
            context.expand_if_observed(
                V::MAY_BE_OBSERVED,
                &state,
                cost,
                #[inline(always)]
                |context, next, total| {
                    // Testing on arrival saves a whole layer.
                    let is_goal = problem.is_goal(&next);
                    let kept = store.offer::<V, P>(context, next, total, current);
                    if is_goal {
                        goal = goal.or(kept);
                    }
                },
            );
        }
        current += 1;
    }
    Ok(goal)
}
