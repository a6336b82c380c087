//! Depth-first search over a stack of nodes.

use super::{conclude, engine_basics, open_store};
use crate::store::{Keep, NodeId, Tables, store_for, variant};
use crate::{Context, Cost, Engine, Guarantee, SearchProblem, StopReason, Verdict};

/// Depth-first search: follows the last move listed, and promises nothing of the cost.
///
/// It remembers every state, so it ends on any finite space. On an endless one it may never turn back.
pub struct Dfs<S, C> {
    tables: Tables<S, C>,
    stack: Vec<NodeId>,
}

impl<S, C: Cost> Dfs<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self {
            tables: Tables::new(),
            stack: Vec::new(),
        }
    }
}

engine_basics!(Dfs, Default);

impl<P: SearchProblem> Engine<P> for Dfs<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut store = open_store(&mut self.tables, Keep::Marks, context);
        let end = run(context, &mut store, &mut self.stack);
        conclude(context, &store, end, Guarantee::None)
    }
}

fn run<P: SearchProblem>(
    context: &mut Context<'_, P>,
    store: &mut store_for!(P),
    stack: &mut Vec<NodeId>,
) -> Result<Option<NodeId>, StopReason> {
    let problem = context.problem();
    stack.clear();
    stack.extend(
        problem
            .starts()
            .into_iter()
            .filter_map(|start| store.offer_root(context, start)),
    );
    let mut tested = 0;
    loop {
        // Testing on arrival keeps the search from diving past a goal that it has seen.
        if let Some(goal) = (tested..store.len()).find(|&id| problem.is_goal(&store.node(id).state))
        {
            return Ok(Some(goal));
        }
        tested = store.len();
        let Some(current) = stack.pop() else {
            return Ok(None);
        };
        let node = store.node(current);
        let (state, cost, parent) = (node.state.clone(), node.cost, node.parent());
        if context.is_dead_end(&state) {
            continue;
        }
        let stack_bytes = size_of_val(stack.as_slice());
        context.checkpoint(stack.len() + 1, || {
            store.bytes(problem).saturating_add(stack_bytes)
        })?;
        let mut moves_back = 0;
        context.expand_under(context.terms(), &state, cost, |context, next, total| {
            if parent.is_some_and(|parent| store.node(parent).state == next) {
                moves_back += 1;
            } else {
                stack.extend(store.offer::<variant::General, P>(context, next, total, current));
            }
        });
        context.stats_mut().generated -= moves_back;
    }
}
