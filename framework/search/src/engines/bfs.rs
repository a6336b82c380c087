//! Breadth-first search. The store's nodes, in order of arrival, are the queue.

use super::{conclude, engine_basics, open_store};
use crate::hint::rarely;
use crate::store::{Keep, NO_NODE, NodeId, Shape, Tables, Variant, specialise};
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
        let problem = context.problem();
        let mut starts = problem.starts().into_iter();
        let goal = starts.find_map(|start| {
            store
                .offer_root(context, start)
                .filter(|&id| problem.is_goal(&store.node(id).state))
        });
        let end = if goal.is_some() {
            Ok(goal)
        } else {
            specialise!(run for [Hashed, Seen, BestRank], context, store)
        };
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
    problem: &P,
    context: &mut Context<'_, P>,
    tables: &mut Tables<P::State, P::Cost>,
    shape: Shape,
) -> Result<Option<NodeId>, StopReason> {
    let mut store = shape.store(tables, problem);
    let terms = context.terms().for_loop(problem, V::MAY_BE_OBSERVED);
    let mut goal = NO_NODE;
    let mut current = 0;
    while current < store.len() && goal == NO_NODE {
        let (state, cost) = (store.node(current).state.clone(), store.node(current).cost);
        if !terms.is_dead_end(&state) {
            let frontier = (store.len() - current) as usize;
            if let Err(reason) = context.checkpoint(frontier, || store.bytes(problem)) {
                if let Some(step) = context.uniform_cost() {
                    context.note_lower_bound(cost.saturating_add(step));
                }
                return Err(reason);
            }
            context.expand_under(
                terms,
                &state,
                cost,
                #[inline(always)]
                |context, next, total| {
                    // Testing on arrival saves a whole layer.
                    let (is_goal, id) = (problem.is_goal(&next), store.len());
                    store.offer::<V, P>(context, next, total, current);
                    if is_goal {
                        rarely();
                        if store.len() > id {
                            goal = goal.min(id);
                        }
                    }
                },
            );
        }
        current += 1;
    }
    Ok((goal != NO_NODE).then_some(goal))
}
