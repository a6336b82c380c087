//! Listing successors as a *batch*, and only then taking them in.
//!
//! That serves any store and any engine with one copy of the rules, and it lets the cache misses of a
//! hash table overlap.

use std::fmt::Debug;
use std::hash::Hash;

use super::expansion::counted;
use super::nodes::{Node, Nodes};
use super::store::{Kind, Store};
use super::{Lookup, NodeId, Reached};
use crate::hint::rarely;
use crate::slots::hash_of;
use crate::{Context, Cost, Dominance, Indexing, SearchProblem};

/// Successors that wait for the store, each with its hash if that needs one.
pub(super) type Batch<S, C> = Vec<(u64, Node<S, C>)>;

/// How many states are looked up together.
pub(super) const BATCH: usize = 96;

impl<S: Clone + Eq + Hash + Debug, C: Cost, I: Indexing<S>, D: Dominance<S>>
    Lookup<'_, S, C, I, D>
{
    /// As [`expand`](Self::expand), but it puts the nodes that are new or better into `added`. It is a
    /// little slower, and much quicker to compile.
    #[inline(never)]
    pub fn expand_into<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        node: NodeId,
        added: &mut Vec<NodeId>,
    ) {
        let Reached {
            nodes,
            store,
            batch,
            ..
        } = &mut *self.reached;
        let (problem, earlier) = (context.problem(), added.len());
        problem.list(context, nodes, node, store, batch, false);
        self.admit_batch(context, added);
        if context.is_observed() {
            for &new in &added[earlier..] {
                context.note_reached(&self.state(new), Some(&self.state(node)), self.cost(new));
            }
        }
    }

    /// As [`insert`](Self::insert) for each state, cost and parent of `ways`. In a large table a
    /// hundred or so at once are much faster than one by one.
    pub fn insert_all<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        ways: impl IntoIterator<Item = (S, C, Option<NodeId>)>,
    ) {
        let (mut ways, mut added) = (ways.into_iter().peekable(), Vec::new());
        while ways.peek().is_some() {
            let Reached {
                store,
                nodes,
                batch,
                ..
            } = &mut *self.reached;
            for (state, cost, parent) in ways.by_ref().take(BATCH) {
                let state = nodes.keep.form(context, state);
                add_to(
                    batch,
                    store,
                    Node::new(state, cost, parent.unwrap_or(NodeId::NONE)),
                );
            }
            added.clear();
            self.admit_batch(context, &mut added);
        }
    }

    /// Empties the batch into the store, and puts the nodes that are new or better into `added`.
    #[inline(never)]
    pub(super) fn admit_batch(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        added: &mut Vec<NodeId>,
    ) {
        let Reached {
            store,
            nodes,
            batch,
            ..
        } = &mut *self.reached;
        let known = nodes.len();
        if store.kind == Kind::Hashed {
            store.hashed.prefetch_nodes(nodes, batch);
            for (hash, node) in batch.drain(..) {
                if let Some(node) = counted(context, store.hashed.admit(nodes, hash, node)) {
                    added.push(node);
                }
            }
        }
        for (_, node) in batch.drain(..) {
            added.extend(counted(context, store.admit_any(&self.keys, nodes, node)));
        }
        nodes.weigh(context.problem(), known);
    }
}

/// As an expansion is, this is compiled in one unit with the problem's rules.
pub(super) trait Listing: SearchProblem + Sized {
    /// Adds the successors of `parent` to `batch`. If it `seeks_goal`, says whether one is a goal.
    #[inline(never)]
    fn list(
        &self,
        context: &mut Context<'_, Self>,
        nodes: &Nodes<Self::State, Self::Cost>,
        parent: NodeId,
        store: &Store,
        batch: &mut Batch<Self::State, Self::Cost>,
        seeks_goal: bool,
    ) -> bool {
        let (state, cost) = (nodes.state(parent.index()), nodes.cost(parent.index()));
        let (listed, mut has_goal) = (batch.len(), false);
        context.note_expanded(&state, cost);
        context.each_move(
            self,
            nodes.keep.prunes,
            &state,
            cost,
            #[inline(always)]
            |context, next, _, total| {
                if seeks_goal && self.is_goal(&next) {
                    rarely();
                    has_goal = true;
                }
                add_to(
                    batch,
                    store,
                    Node::new(nodes.keep.form(context, next), total, parent),
                );
            },
        );
        context.stats_mut().generated += (batch.len() - listed) as u64;
        has_goal
    }
}

impl<P: SearchProblem> Listing for P {}

#[inline(always)]
fn add_to<S: Hash, C>(batch: &mut Batch<S, C>, store: &Store, node: Node<S, C>) {
    let mut hash = 0;
    if store.kind == Kind::Hashed {
        hash = hash_of(&node.state);
        store.hashed.prefetch_slots(hash);
    }
    batch.push((hash, node));
}
