//! The search tree: each reached state with its cost and its parent, in the order of arrival.
//!
//! A node takes the sizes of a state and a cost, and 4 bytes. Actions are not stored: the rules are
//! asked again along the one route that is returned.

use std::borrow::Cow;
use std::hash::Hash;

use super::arena::Arena;
use super::{Keep, NodeId};
use crate::hint::{prefetch, prefetch_owned, rarely};
use crate::memory::List;
use crate::{Compact, SearchProblem};

const CLOSED: u32 = 1 << 31;
/// Ids have 31 bits. The margin is for the nodes added between two tests of the limits.
const MOST_NODES: usize = 7 << 28;

pub(super) struct Node<S, C> {
    pub(super) state: S,
    pub(super) way: Way<C>,
}

/// How a state was reached. Packed, a cost of 8 bytes leaves no gap.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Way<C> {
    pub(super) cost: C,
    /// The parent's id, and in the top bit whether the node needs no expansion.
    link: u32,
}

impl<S, C> Node<S, C> {
    #[inline(always)]
    pub(super) fn new(state: S, cost: C, parent: NodeId) -> Self {
        let way = Way {
            cost,
            link: parent.0,
        };
        Self { state, way }
    }
}

/// What became of a node that was offered to a store.
pub(super) enum Admission<S> {
    /// It is new, or a cheaper way to an open state.
    Kept(NodeId),
    /// It is a cheaper way to a closed state.
    Reopened(NodeId),
    Duplicate,
    Dominated,
    /// The state's index, group or rank is beyond what the problem announced.
    OutOfRange(S),
}

pub(super) struct Nodes<S, C> {
    whole: List<Node<S, C>>,
    /// [`Compact`] states lie in the arena instead, and the ways to them here.
    ways: List<Way<C>>,
    arena: Arena,
    /// What the states own on the heap.
    heap_bytes: usize,
    pub(super) keep: Keep,
}

impl<S, C> Nodes<S, C> {
    pub(super) const fn new() -> Self {
        Self {
            whole: List::new(),
            ways: List::new(),
            arena: Arena::new(),
            heap_bytes: 0,
            keep: Keep::FIRST,
        }
    }
}

impl<S: Clone + Eq, C: Copy> Nodes<S, C> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        if Compact::is::<S>() {
            self.ways.len()
        } else {
            self.whole.len()
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: Node<S, C>) -> NodeId {
        let id = NodeId::at(self.len());
        match Compact::of(&node.state) {
            None => self.whole.push(node),
            Some(state) => {
                self.arena.push(state);
                self.ways.push(node.way);
            }
        }
        id
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, is_kept: bool, node: Node<S, C>) {
        if !Compact::is::<S>() {
            self.whole.push_if(is_kept, node);
        } else if is_kept {
            self.push(node);
        }
    }

    /// Deals with a further way to the state at `known`. Taking it opens the node.
    #[inline(always)]
    pub(super) fn revisit(&mut self, known: usize, way: Way<C>) -> Admission<S>
    where
        C: PartialOrd,
    {
        if !self.keep.is_cheapest || self.cost(known) <= { way.cost } {
            return Admission::Duplicate;
        }
        if std::mem::replace(self.way_mut(known), way).link & CLOSED != 0 {
            rarely();
            return Admission::Reopened(NodeId::at(known));
        }
        Admission::Kept(NodeId::at(known))
    }

    /// Counts what the states from `first` on own.
    #[inline(always)]
    pub(super) fn weigh(&mut self, problem: &impl SearchProblem<State = S>, first: usize) {
        for node in self.whole.get(first..).unwrap_or_default() {
            self.heap_bytes += problem.heap_bytes(&node.state);
        }
    }

    #[inline(always)]
    pub(super) fn state(&self, at: usize) -> Cow<'_, S> {
        if Compact::is::<S>()
            && let Some(state) = self.arena.get(at).into_state()
        {
            return Cow::Owned(state);
        }
        Cow::Borrowed(&self.whole[at].state)
    }

    #[inline(always)]
    pub(super) fn holds(&self, at: usize, state: &S) -> bool {
        match Compact::of(state) {
            None => self.whole[at].state == *state,
            Some(state) => self.arena.holds(at, state),
        }
    }

    #[inline(always)]
    fn way(&self, at: usize) -> Way<C> {
        if Compact::is::<S>() {
            self.ways[at]
        } else {
            self.whole[at].way
        }
    }

    #[inline(always)]
    fn way_mut(&mut self, at: usize) -> &mut Way<C> {
        if Compact::is::<S>() {
            &mut self.ways[at]
        } else {
            &mut self.whole[at].way
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, at: usize) -> C {
        self.way(at).cost
    }

    #[inline]
    pub(super) fn parent(&self, at: usize) -> Option<NodeId> {
        Some(NodeId(self.way(at).link & !CLOSED)).filter(|&parent| parent != NodeId::NONE)
    }

    #[inline(always)]
    pub(super) fn is_closed(&self, at: usize) -> bool {
        self.way(at).link & CLOSED != 0
    }

    #[inline(always)]
    pub(super) fn close(&mut self, at: usize) {
        self.way_mut(at).link |= CLOSED;
    }

    /// Begins to load the node at `at`.
    #[inline(always)]
    pub(super) fn prefetch(&self, at: usize) {
        if Compact::is::<S>() {
            self.arena.prefetch(at);
            if self.keep.is_cheapest {
                prefetch(&self.ways, at);
            }
        } else {
            prefetch(&self.whole, at);
        }
    }

    /// Begins to load what the state at `at` owns.
    #[inline(always)]
    pub(super) fn prefetch_owned(&self, at: usize)
    where
        S: Hash,
    {
        if let Some(node) = self.whole.get(at) {
            prefetch_owned(&node.state);
        }
    }

    /// Takes the memory for `len` nodes, apart from the bytes of compact states.
    pub(super) fn reserve(&mut self, len: usize) {
        // A sweep writes a node before it knows whether to keep it.
        let len = len.saturating_add(1);
        if Compact::is::<S>() {
            self.ways.reserve(len);
        } else {
            self.whole.reserve(len);
        }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.whole.clear();
        self.ways.clear();
        self.arena.clear();
        self.heap_bytes = 0;
    }

    /// The bytes in use, or more than any limit when ids run out.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        if self.len() > MOST_NODES {
            return usize::MAX;
        }
        let lists = [self.whole.bytes(), self.ways.bytes(), self.arena.bytes()];
        lists
            .into_iter()
            .fold(self.heap_bytes, usize::saturating_add)
    }
}
