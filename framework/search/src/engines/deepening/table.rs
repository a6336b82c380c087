//! The transposition table of a deepening search: the store of this pass, and that of the last.
//!
//! This pass's store prunes a state that was reached as cheaply before. The last pass's store
//! prunes one that is known to have a strictly cheaper way, which this pass will take too. Without
//! that, a pass would expand each state again for every improvement on the way to its best cost.

use std::hash::Hash;

use crate::store::{Keep, Lease, NO_NODE, Node, Store, Tables};
use crate::{Context, Cost, Dominance, Indexing, SearchProblem};

const LARGEST_STORE_BYTES: usize = 128 << 20;
/// What a hash slot or a front's link adds to a node, at the most.
const LOOKUP_BYTES: usize = 16;

pub(super) struct Table<'t, S: Clone + Eq + Hash, K: Cost, I: Indexing<S>, D: Dominance<S>> {
    current: Lease<'t, S, K, I, D>,
    previous: Lease<'t, S, K, I, D>,
    most_nodes: usize,
}

pub(super) fn open<'t, 'a, P: SearchProblem, K: Cost>(
    tables: &'t mut [Tables<P::State, K>; 2],
    context: &Context<'a, P>,
) -> Table<
    't,
    P::State,
    K,
    impl Indexing<P::State> + use<'a, P, K>,
    impl Dominance<P::State> + use<'a, P, K>,
> {
    let problem = context.problem();
    let budget = LARGEST_STORE_BYTES.min(context.max_bytes() / 4);
    let [current, previous] = tables.each_mut().map(|tables| {
        Store::open(
            tables,
            Keep::Cheapest,
            context.indexing(),
            context.dominance(),
            budget,
        )
    });
    let owned = problem
        .starts()
        .into_iter()
        .next()
        .map_or(0, |start| problem.heap_bytes(&start));
    let node_bytes = size_of::<Node<P::State, K>>() + LOOKUP_BYTES + owned;
    let most_nodes = budget.saturating_sub(current.bytes(problem)) / node_bytes;
    Table {
        current,
        previous,
        most_nodes,
    }
}

impl<S: Clone + Eq + Hash + std::fmt::Debug, K: Cost, I: Indexing<S>, D: Dominance<S>>
    Table<'_, S, K, I, D>
{
    /// Whether `state` is worth expanding when the path to it measures `so_far`.
    #[inline(never)]
    pub(super) fn admits(
        &mut self,
        context: &mut Context<'_, impl SearchProblem>,
        state: &S,
        so_far: K,
    ) -> bool {
        let is_covered = self
            .previous
            .covers(state, |known| known < so_far && !known.is_close_to(so_far))
            || (self.is_full() && self.current.covers(state, |known| known <= so_far));
        if is_covered {
            context.stats_mut().duplicates += 1;
            return false;
        }
        self.is_full()
            || self
                .current
                .admit(Node::new(state.clone(), so_far, NO_NODE))
                .count(context)
                .is_some()
    }

    /// A full table takes no more states, so it no longer keeps loops off the path.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.current.len() as usize >= self.most_nodes
    }

    pub(super) fn next_pass(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
    }

    pub(super) fn bytes(&self, problem: &impl SearchProblem<State = S>) -> usize {
        self.current.bytes(problem) + self.previous.bytes(problem)
    }
}

/// A type for a table that is not there.
#[cfg(feature = "parallel")]
pub(super) type NoTable<'t, S, K> =
    Table<'t, S, K, crate::capability::Unsupported, crate::capability::Unsupported>;
