//! Deciding whether a state that has just been reached is worth keeping.

use std::fmt::Debug;
use std::hash::Hash;

use super::fronts::Standing;
use super::lookup::{Keys, Lookup};
use super::{Layout, Node, NodeId, Nodes, Reached};
use crate::cost::{is_whole, rank};
use crate::slots::hash_of;
use crate::{Compact, Context, Cost, Dominance, Error, Indexing, SearchProblem};

/// The layout that a copy of a loop is compiled for, as its number, or that it serves any.
pub(super) const HASHED: u8 = Layout::Hashed as u8;
pub(super) const SEEN: u8 = Layout::Seen as u8;
pub(super) const BEST_RANK: u8 = Layout::BestRank as u8;
pub(super) const INDEXED: u8 = Layout::Indexed as u8;
pub(super) const RANKED_FRONTS: u8 = Layout::RankedFronts as u8;
pub(super) const ANY: u8 = u8::MAX;
/// How many states are looked up together.
pub(super) const BATCH: usize = 96;

impl<I, D> Keys<I, D> {
    /// A capability that a problem lacks has no values, so no copy is compiled for it.
    pub(super) const MAY_INDEX: bool = size_of::<Option<I>>() > 0;
    pub(super) const MAY_DOMINATE: bool = size_of::<Option<D>>() > 0;
}

impl<S: Clone + Eq + Hash + Debug, C: Cost, I: Indexing<S>, D: Dominance<S>>
    Lookup<'_, S, C, I, D>
{
    /// Takes in `state`, reached at `cost`, and gives its node if it is new or better. The context
    /// counts what became of it, but the observer is not told.
    pub fn insert<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        state: S,
        cost: C,
        parent: Option<NodeId>,
    ) -> Option<NodeId> {
        let state = self.stored_form(context, state);
        let node = Node::new(state, cost, parent.unwrap_or(NodeId::NONE));
        self.reached.admit_in_any(&self.keys, context, node)
    }

    /// As [`insert`](Self::insert) for each state, cost and parent of `ways`. In a large table a
    /// hundred or so at once are much faster than one by one.
    pub fn insert_all<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        ways: impl IntoIterator<Item = (S, C, Option<NodeId>)>,
    ) {
        let (ways, mut batch) = (ways.into_iter(), Vec::new());
        batch.reserve(ways.size_hint().0.min(BATCH));
        for (state, cost, parent) in ways {
            if self.layout == Layout::Hashed {
                let state = self.stored_form(context, state);
                self.add_to_batch(
                    &mut batch,
                    Node::new(state, cost, parent.unwrap_or(NodeId::NONE)),
                );
            } else {
                self.insert(context, state, cost, parent);
            }
            if batch.len() == BATCH {
                self.admit_batch(context, &mut batch);
            }
        }
        self.admit_batch(context, &mut batch);
    }
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> Reached<S, C> {
    #[inline(always)]
    pub(super) fn stored_form(
        &self,
        context: &Context<'_, impl SearchProblem<State = S>>,
        state: S,
    ) -> S {
        if self.keep.is_symmetric {
            context.canonical(state)
        } else {
            state
        }
    }

    /// Keeps `node` if it is new or better, and counts it if not.
    #[inline(always)]
    pub(super) fn admit<const LAYOUT: u8, I: Indexing<S>, D: Dominance<S>>(
        &mut self,
        keys: &Keys<I, D>,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        node: Node<S, C>,
    ) -> Option<NodeId> {
        if LAYOUT == ANY {
            return self.admit_in_any(keys, context, node);
        }
        self.admit_in(LAYOUT, keys, context, node)
    }

    #[inline(always)]
    pub(super) fn add_to_batch(&self, batch: &mut Vec<(u64, Node<S, C>)>, node: Node<S, C>) {
        let hash = hash_of(&node.state);
        self.hashed.slots.prefetch(hash);
        batch.push((hash, node));
    }

    /// Their slots have been asked for. Asking for their likely nodes too, and then for what those
    /// own, lets all the cache misses overlap.
    #[inline(never)]
    pub(super) fn admit_batch(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        batch: &mut Vec<(u64, Node<S, C>)>,
    ) {
        for &(hash, _) in &*batch {
            self.nodes.prefetch_state(self.hashed.slots.guess(hash));
        }
        if Nodes::<S, C>::may_own() {
            for &(hash, _) in &*batch {
                self.nodes.prefetch_owned(self.hashed.slots.guess(hash));
            }
        }
        for (hash, node) in batch.drain(..) {
            self.admit_by_hash(context, hash, node);
        }
    }

    #[inline(never)]
    fn admit_in_any<I: Indexing<S>, D: Dominance<S>>(
        &mut self,
        keys: &Keys<I, D>,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        node: Node<S, C>,
    ) -> Option<NodeId> {
        self.admit_in(self.layout as u8, keys, context, node)
    }

    #[inline(always)]
    fn admit_in<I: Indexing<S>, D: Dominance<S>>(
        &mut self,
        layout: u8,
        keys: &Keys<I, D>,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        node: Node<S, C>,
    ) -> Option<NodeId> {
        let state = &node.state;
        match (layout, &keys.indexing, &keys.dominance) {
            (HASHED, ..) => self.admit_by_hash(context, hash_of(state), node),
            (INDEXED, Some(it), _) => self.admit_by_index(context, it.index(state), node),
            (SEEN, Some(it), _) => self.admit_by_mark(context, it.index(state), 0, node),
            (BEST_RANK, _, Some(it)) => {
                self.admit_by_mark(context, it.group(state), it.rank(state), node)
            }
            (RANKED_FRONTS, _, Some(it)) => self.admit_by_front(context, it, node),
            (_, _, Some(dominance)) => {
                let is_it = |index| self.nodes.holds(index, state);
                match self.hashed.slots.find(hash_of(state), is_it) {
                    Ok(known) => self.revisit(context, known, &node),
                    Err(vacancy) => (self.admit_by_front(context, dominance, node))
                        .inspect(|_| self.hashed.fill(vacancy, &self.nodes)),
                }
            }
            // The problem has withdrawn the capability that the search began with.
            _ => out_of_range(context, node.state),
        }
    }

    #[inline(always)]
    fn admit_by_hash(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        hash: u64,
        node: Node<S, C>,
    ) -> Option<NodeId> {
        let is_it = |index| self.nodes.holds(index, &node.state);
        match self.hashed.slots.find(hash, is_it) {
            Ok(known) => self.revisit(context, known, &node),
            Err(vacancy) => {
                let id = self.push_if(true, context, node);
                self.hashed.fill(vacancy, &self.nodes);
                id
            }
        }
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "ids fit 31 bits")]
    fn admit_by_index(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        index: usize,
        node: Node<S, C>,
    ) -> Option<NodeId> {
        let Some([known, ceiling]) = self.indexed.0.get_mut(index) else {
            return out_of_range(context, node.state);
        };
        // Equal keys prove equal costs only if there is no fraction.
        let key = rank(node.cost).min(u32::MAX.into()) as u32;
        if key > !*ceiling {
            context.stats_mut().duplicates += 1;
            return None;
        }
        let is_exact = is_whole::<C>() && key < u32::MAX && key > 0;
        *ceiling = !(key - u32::from(is_exact));
        match known.checked_sub(1).map(|known| known as usize) {
            Some(known) if is_exact && self.keep.is_cheapest => {
                return Some(self.improve(context, known, &node));
            }
            Some(known) => return self.revisit(context, known, &node),
            None => {}
        }
        *known = self.nodes.len() as u32 + 1;
        self.push_if(true, context, node)
    }

    /// Nothing here branches on whether the node is kept, which a processor could not predict.
    #[inline(always)]
    fn admit_by_mark(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        index: usize,
        rank: u32,
        node: Node<S, C>,
    ) -> Option<NodeId> {
        let mark = u8::try_from(u64::from(rank) + 1);
        let (Some(entry), Ok(mark)) = (self.marks.0.get_mut(index), mark) else {
            return out_of_range(context, node.state);
        };
        let best = *entry;
        *entry = best.max(mark);
        // Side by side, the two sums would be vectorised, which is slower.
        context.stats_mut().dominated += u64::from(mark < best);
        let id = self.push_if(mark > best, context, node);
        context.stats_mut().duplicates += u64::from(mark == best);
        id
    }

    #[inline(always)]
    fn admit_by_front(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        dominance: &impl Dominance<S>,
        node: Node<S, C>,
    ) -> Option<NodeId> {
        match (self.fronts).admit(&mut self.nodes, dominance, self.keep.is_cheapest, &node) {
            Standing::Unbeaten => return self.push_if(true, context, node),
            Standing::Reopens => {
                context.stats_mut().reopened += 1;
                return self.push_if(true, context, node);
            }
            Standing::Duplicate => context.stats_mut().duplicates += 1,
            Standing::Dominated => context.stats_mut().dominated += 1,
            Standing::OutOfRange => return out_of_range(context, node.state),
        }
        None
    }

    /// Deals with a further way to the state of the node at `known`.
    #[inline(always)]
    fn revisit(
        &mut self,
        context: &mut Context<'_, impl SearchProblem>,
        known: usize,
        way: &Node<S, C>,
    ) -> Option<NodeId> {
        if !self.keep.is_cheapest || self.nodes.cost(known) <= way.cost {
            context.stats_mut().duplicates += 1;
            return None;
        }
        Some(self.improve(context, known, way))
    }

    #[inline(always)]
    fn improve(
        &mut self,
        context: &mut Context<'_, impl SearchProblem>,
        known: usize,
        way: &Node<S, C>,
    ) -> NodeId {
        context.stats_mut().reopened += u64::from(self.nodes.is_closed(known));
        self.nodes.reroute(known, way);
        NodeId::at(known)
    }

    #[inline(always)]
    fn push_if(
        &mut self,
        is_kept: bool,
        context: &Context<'_, impl SearchProblem<State = S>>,
        node: Node<S, C>,
    ) -> Option<NodeId> {
        let id = NodeId::at(self.nodes.len());
        if !Compact::is::<S>() {
            self.nodes.heap_bytes +=
                usize::from(is_kept) * context.problem().heap_bytes(&node.state);
        }
        self.nodes.push_if(is_kept, node);
        is_kept.then_some(id)
    }
}

/// It takes the state by value, so that a hot loop need not keep it in memory.
#[inline(always)]
fn out_of_range(
    context: &mut Context<'_, impl SearchProblem>,
    state: impl Debug,
) -> Option<NodeId> {
    context.fail(move || Error::OutOfRange {
        state: format!("{state:?}"),
    });
    None
}
