//! Expanding a node: listing its successors, and taking in those that are new or better.
//!
//! An expansion is compiled for the store that suits the problem best, and for the hash table, with the
//! rules and the engine's own step in one piece. Any other goes by way of a batch.

use std::fmt::Debug;
use std::hash::Hash;

use super::keys::Keys;
use super::nodes::{Admission, Node, Nodes};
use super::store::{Kind, Store};
use super::{Lookup, NodeId, Reached};
use crate::{Context, Cost, Dominance, Indexing, SearchProblem};

/// From this many nodes on, a batch gains more by overlapping its cache misses than its copies cost.
const BATCHED_NODES: usize = 1 << 19;

impl<S: Clone + Eq + Hash + Debug, C: Cost, I: Indexing<S>, D: Dominance<S>>
    Lookup<'_, S, C, I, D>
{
    /// Takes in the problem's starts, and calls `visit` with the node, the state and the cost of each.
    #[inline]
    pub fn add_starts<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        mut visit: impl FnMut(&mut Context<'_, P>, NodeId, &S, C),
    ) {
        for start in context.problem().starts() {
            if let Some(node) = self.insert(context, start, C::ZERO, None) {
                let state = self.state(node);
                context.note_reached(&state, None, C::ZERO);
                visit(context, node, &state, C::ZERO);
            }
        }
    }

    /// Expands `node` as [`Context::expand_pruned`] does, and takes in the successors that are new
    /// or better. It calls `visit` with the node, the state and the cost of each of those.
    #[inline(always)]
    pub fn expand<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        node: NodeId,
        mut visit: impl FnMut(&mut Context<'_, P>, NodeId, &S, C),
    ) {
        let Reached { nodes, store, .. } = &mut *self.reached;
        let (problem, keys) = (context.problem(), &self.keys);
        match store.kind {
            _ if context.is_observed() => {}
            Kind::Fronts | Kind::HashedFronts if const { Keys::<I, D>::MAY_DOMINATE } => {
                return problem.expand_in(
                    context,
                    (store, || Kind::Fronts),
                    keys,
                    nodes,
                    node,
                    visit,
                );
            }
            _ if const { Keys::<I, D>::MAY_DOMINATE } => {}
            Kind::Indexed if const { Keys::<I, D>::MAY_INDEX } => {
                return problem.expand_in(
                    context,
                    (store, || Kind::Indexed),
                    keys,
                    nodes,
                    node,
                    visit,
                );
            }
            Kind::Hashed if nodes.len() < BATCHED_NODES => {
                return problem.expand_in(
                    context,
                    (store, || Kind::Hashed),
                    keys,
                    nodes,
                    node,
                    visit,
                );
            }
            _ => {}
        }
        let mut added = std::mem::take(&mut self.added);
        self.expand_into(context, node, &mut added);
        for node in added.drain(..) {
            visit(context, node, &self.state(node), self.cost(node));
        }
        self.added = added;
    }

    /// Takes in `state`, reached at `cost`, and gives its node if it is new or better. The context
    /// counts what became of it, but the observer is not told.
    #[inline(never)]
    pub fn insert<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        state: S,
        cost: C,
        parent: Option<NodeId>,
    ) -> Option<NodeId> {
        let Reached { store, nodes, .. } = &mut *self.reached;
        let node = Node::new(
            nodes.keep.form(context, state),
            cost,
            parent.unwrap_or(NodeId::NONE),
        );
        let known = nodes.len();
        let admission = store.admit_any(&self.keys, nodes, node);
        nodes.weigh(context.problem(), known);
        counted(context, admission)
    }
}

/// These are methods of the problem, so that they are compiled in one unit with its rules. Those are
/// then inlined although the user has not asked for it.
pub(super) trait Expansion: SearchProblem + Sized {
    /// The store's kind comes from a closure, so that it is a constant in each copy of this.
    #[inline(never)]
    fn expand_in(
        &self,
        context: &mut Context<'_, Self>,
        (store, kind): (&mut Store, impl Fn() -> Kind),
        keys: &Keys<impl Indexing<Self::State>, impl Dominance<Self::State>>,
        nodes: &mut Nodes<Self::State, Self::Cost>,
        parent: NodeId,
        mut visit: impl FnMut(&mut Context<'_, Self>, NodeId, &Self::State, Self::Cost),
    ) {
        let (state, cost) = (
            nodes.state(parent.index()).into_owned(),
            nodes.cost(parent.index()),
        );
        let (known, keep, mut generated) = (nodes.len(), nodes.keep, 0);
        context.each_move(
            self,
            keep.prunes,
            &state,
            cost,
            #[inline(always)]
            |context, next, _, total| {
                generated += 1;
                let node = Node::new(keep.form(context, next), total, parent);
                if let Some(node) = counted(context, store.admit(kind(), keys, nodes, node)) {
                    visit(context, node, &nodes.state(node.index()), total);
                }
            },
        );
        nodes.weigh(self, known);
        context.stats_mut().expanded += 1;
        context.stats_mut().generated += generated;
    }
}

impl<P: SearchProblem> Expansion for P {}

/// Counts what became of a state, and gives its node if it was kept.
#[inline(always)]
pub(super) fn counted<S>(
    context: &mut Context<'_, impl SearchProblem<State = S>>,
    admission: Admission<S>,
) -> Option<NodeId> {
    match admission {
        Admission::Kept(node) => return Some(node),
        Admission::Reopened(node) => {
            context.stats_mut().reopened += 1;
            return Some(node);
        }
        Admission::Duplicate => context.stats_mut().duplicates += 1,
        Admission::Dominated => context.stats_mut().dominated += 1,
        Admission::OutOfRange(state) => context.out_of_range(state),
    }
    None
}
