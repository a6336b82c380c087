//! Deciding whether a state that has just been reached is worth keeping.

use std::hash::Hash;

use super::fronts::{LONGEST_PARTIAL_WALK, Walk};
use super::{Keep, Layout, NO_NODE, Node, NodeId, Store, Variant, hash_of, variant};
use crate::{Context, Cost, Dominance, Error, Indexing, SearchProblem};

pub(crate) enum Admission<S> {
    /// A new state, or a cheaper way to one that still waits.
    Open(NodeId),
    /// A cheaper way to a state that was closed.
    Reopened(NodeId),
    Duplicate,
    Dominated,
    /// The problem gave this state an index that it had not announced.
    OutOfRange(S),
}

impl<S: std::fmt::Debug> Admission<S> {
    /// Counts the admission, and gives the node if it is to be expanded.
    #[inline(always)]
    pub(crate) fn count(self, context: &mut Context<'_, impl SearchProblem>) -> Option<NodeId> {
        match self {
            Self::Open(id) => return Some(id),
            Self::Reopened(id) => {
                context.stats_mut().reopened += 1;
                return Some(id);
            }
            Self::Duplicate => context.stats_mut().duplicates += 1,
            Self::Dominated => context.stats_mut().dominated += 1,
            Self::OutOfRange(state) => {
                context.fail(move || Error::OutOfRange {
                    state: format!("{state:?}"),
                });
            }
        }
        None
    }
}

impl<S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>> Store<'_, S, C, I, D> {
    /// Offers `state`, counts what became of it and tells the observer. Gives its node if it is kept.
    #[inline(always)]
    pub(crate) fn offer<V: Variant, P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        state: S,
        cost: C,
        parent: NodeId,
    ) -> Option<NodeId>
    where
        S: std::fmt::Debug,
    {
        let node = Node::new(state, cost, parent);
        match V::LAYOUT {
            None => self.offer_in_any_layout(context, node),
            Some(layout @ (Layout::Seen | Layout::BestRank)) => self.mark(layout, context, node),
            Some(layout) => self.admit_in(layout, node).count(context),
        }
    }

    /// Offers a state that the search begins in.
    pub(crate) fn offer_root<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        state: S,
    ) -> Option<NodeId>
    where
        S: std::fmt::Debug,
    {
        self.offer::<variant::General, P>(context, state, C::ZERO, NO_NODE)
    }

    /// One copy serves every engine that is not compiled for a layout, which keeps builds short.
    #[inline(never)]
    fn offer_in_any_layout<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        node: Node<S, C>,
    ) -> Option<NodeId>
    where
        S: std::fmt::Debug,
    {
        let id = match self.layout {
            Layout::Seen | Layout::BestRank => self.mark(self.layout, context, node),
            _ => self.admit(node).count(context),
        }?;
        if context.is_observed() {
            let node = self.node(id);
            let parent = node.parent().map(|parent| &self.node(parent).state);
            context.note_reached(&node.state, parent, node.cost);
        }
        Some(id)
    }

    /// Keeps `node` if it is new or better. The store must not be one of marks.
    #[inline]
    pub(crate) fn admit(&mut self, node: Node<S, C>) -> Admission<S> {
        self.admit_in(self.layout, node)
    }

    #[inline(always)]
    fn admit_in(&mut self, layout: Layout, node: Node<S, C>) -> Admission<S> {
        let walk = self.walk(layout);
        let tables = &mut *self.tables;
        let id = tables.nodes.next_id();
        match (layout, &self.indexing, &self.dominance) {
            (Layout::RankedFronts, _, Some(dominance)) => {
                tables
                    .fronts
                    .admit(&mut tables.nodes, dominance, walk, node)
            }
            (Layout::Indexed, Some(indexing), _) => {
                match tables.ids.get_mut(indexing.index(&node.state)) {
                    None => Admission::OutOfRange(node.state),
                    Some(entry @ 0) => {
                        *entry = id + 1;
                        tables.nodes.push(node);
                        Admission::Open(id)
                    }
                    Some(&mut id_plus_one) => self.revisit(id_plus_one - 1, &node),
                }
            }
            (_, _, dominance) => {
                let vacancy =
                    match tables
                        .hashed
                        .find(&tables.nodes, hash_of(&node.state), &node.state)
                    {
                        Ok(known) => return self.revisit(known, &node),
                        Err(vacancy) => vacancy,
                    };
                if let (Layout::PartialFronts, Some(dominance)) = (layout, dominance) {
                    let admission = tables
                        .fronts
                        .admit(&mut tables.nodes, dominance, walk, node);
                    if tables.nodes.next_id() == id {
                        return admission;
                    }
                } else {
                    tables.nodes.push(node);
                }
                tables.hashed.insert(&tables.nodes, vacancy);
                Admission::Open(id)
            }
        }
    }

    #[inline(always)]
    fn revisit(&mut self, id: NodeId, new: &Node<S, C>) -> Admission<S> {
        if self.keep != Keep::Cheapest {
            return Admission::Duplicate;
        }
        let old = self.tables.nodes.at_mut(id as usize);
        if old.cost <= new.cost {
            return Admission::Duplicate;
        }
        let was_closed = old.is_closed();
        old.reroute(new.cost, new.parent().unwrap_or(NO_NODE));
        if was_closed {
            Admission::Reopened(id)
        } else {
            Admission::Open(id)
        }
    }

    /// Admission by marks, counted in place so that nothing branches on the answer.
    #[inline(always)]
    fn mark<P: SearchProblem<State = S>>(
        &mut self,
        layout: Layout,
        context: &mut Context<'_, P>,
        node: Node<S, C>,
    ) -> Option<NodeId>
    where
        S: std::fmt::Debug,
    {
        let (index, rank) = match (layout, &self.indexing, &self.dominance) {
            (Layout::BestRank, _, Some(it)) => (it.group(&node.state), it.rank(&node.state)),
            (Layout::Seen, Some(indexing), _) => (indexing.index(&node.state), 0),
            _ => (usize::MAX, 0),
        };
        let tables = &mut *self.tables;
        let (Some(entry), Ok(mark)) = (
            tables.marks.get_mut(index),
            u8::try_from(u64::from(rank) + 1),
        ) else {
            return Admission::OutOfRange(node.state).count(context);
        };
        let (best, id) = (*entry, tables.nodes.next_id());
        *entry = best.max(mark);
        // Side by side, the two sums would be vectorised, which is slower.
        context.stats_mut().dominated += u64::from(mark < best);
        tables.nodes.push_if(mark > best, node);
        context.stats_mut().duplicates += u64::from(mark == best);
        (mark > best).then_some(id)
    }

    /// The node of exactly `state`, in a store that has neither marks nor dominance.
    #[inline]
    pub(crate) fn find(&self, state: &S) -> Option<NodeId> {
        match (self.layout, &self.indexing) {
            (Layout::Indexed, Some(it)) => self.tables.ids.get(it.index(state))?.checked_sub(1),
            _ => self
                .tables
                .hashed
                .find(&self.tables.nodes, hash_of(state), state)
                .ok(),
        }
    }

    /// Whether `state`, or one that dominates it, was reached at a cost that passes `is_cheap`.
    pub(crate) fn covers(&self, state: &S, is_cheap: impl Fn(C) -> bool + Copy) -> bool {
        let Self { tables, layout, .. } = self;
        let longest = self.walk(*layout).longest;
        (*layout != Layout::RankedFronts
            && self
                .find(state)
                .is_some_and(|id| is_cheap(self.node(id).cost)))
            || (self.dominance.as_ref()).is_some_and(|it| {
                tables
                    .fronts
                    .covers(&tables.nodes, it, longest, state, is_cheap)
            })
    }

    #[inline(always)]
    fn walk(&self, layout: Layout) -> Walk {
        let longest = if layout == Layout::PartialFronts {
            LONGEST_PARTIAL_WALK
        } else {
            usize::MAX
        };
        Walk {
            keep: self.keep,
            longest,
        }
    }
}
