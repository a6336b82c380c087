//! How a state that has been reached before is recognised. The kind of store is chosen once for a search.

use std::hash::Hash;

use super::Keep;
use super::arrays::{Indexed, Marks};
use super::fronts::Fronts;
use super::hashed::Hashed;
use super::keys::Keys;
use super::nodes::{Admission, Node, Nodes};
use crate::slots::hash_of;
use crate::{Cost, Dominance, Indexing};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// By its hash. This suits any problem.
    Hashed,
    /// By its index, which leads to its node and its cost.
    Indexed,
    /// By its index or its group, which leads to one byte.
    Marks,
    /// By the unbeaten nodes of its group, under a ranked dominance.
    Fronts,
    /// By its hash and then as `Fronts`, since a partial order is slow to test.
    HashedFronts,
}

/// The parts that its kind does not use hold no memory.
pub(super) struct Store {
    pub(super) kind: Kind,
    pub(super) hashed: Hashed,
    indexed: Indexed,
    pub(super) marks: Marks,
    pub(super) fronts: Fronts,
}

impl Store {
    pub(super) const fn new(kind: Kind) -> Self {
        Self {
            kind,
            hashed: Hashed::new(),
            indexed: Indexed::new(),
            marks: Marks::new(),
            fronts: Fronts::new(),
        }
    }

    /// Turns this empty store into the fastest whose array fits `budget`. One of that kind is reused.
    #[inline]
    pub(super) fn choose<S>(
        &mut self,
        keys: &Keys<impl Indexing<S>, impl Dominance<S>>,
        keep: Keep,
        budget: usize,
    ) {
        let marks_suit = !keep.is_cheapest && keep.prunes;
        let (kind, count, marks_suit) = match (&keys.dominance, &keys.indexing) {
            (Some(it), _) => match it.highest_rank() {
                Some(rank) => (Kind::Fronts, it.groups(), marks_suit && rank < 255),
                None => (Kind::HashedFronts, it.groups(), false),
            },
            (_, Some(it)) => (Kind::Indexed, it.count(), marks_suit),
            _ => (Kind::Hashed, 0, false),
        };
        _ = (marks_suit && self.open(Kind::Marks, count, budget))
            || self.open(kind, count, budget)
            || self.open(Kind::Hashed, 0, budget);
    }

    fn open(&mut self, kind: Kind, count: usize, budget: usize) -> bool {
        match kind {
            Kind::Indexed if !Indexed::fits(count, budget) => return false,
            Kind::Marks if !Marks::fits(count, budget) => return false,
            _ if kind != self.kind => *self = Self::new(kind),
            _ => {}
        }
        match kind {
            Kind::Indexed => return self.indexed.open(count),
            Kind::Marks => return self.marks.open(count),
            Kind::Hashed => {}
            _ => self.fronts.open(count, kind == Kind::Fronts, budget),
        }
        if self.hashes() {
            self.hashed.open();
        }
        true
    }

    /// Whether the hash table has all the nodes.
    #[inline(always)]
    pub(super) fn hashes(&self) -> bool {
        matches!(self.kind, Kind::Hashed | Kind::HashedFronts)
    }

    /// Adds `node` to `nodes` if it is new, or takes its way if that is better. A hot loop gives the
    /// store's `kind` as a constant, and so is compiled for that alone.
    #[inline(always)]
    pub(super) fn admit<S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>>(
        &mut self,
        kind: Kind,
        keys: &Keys<I, D>,
        nodes: &mut Nodes<S, C>,
        node: Node<S, C>,
    ) -> Admission<S> {
        match (kind, &keys.dominance) {
            (Kind::Hashed, _) => self.hashed.admit(nodes, hash_of(&node.state), node),
            (Kind::Indexed, _) if const { Keys::<I, D>::MAY_INDEX } => {
                self.indexed.admit(keys.place(&node.state).0, nodes, node)
            }
            (Kind::Marks, _) => self.marks.admit(keys.place(&node.state), nodes, node),
            (_, Some(dominance)) if const { Keys::<I, D>::MAY_DOMINATE } => {
                let probe = || self.hashed.probe(nodes, hash_of(&node.state), &node.state);
                let probe = self.hashes().then(probe);
                if let Some(Ok(known)) = probe {
                    return nodes.revisit(known, node.way);
                }
                let (known, admission) = (nodes.len(), self.fronts.admit(dominance, nodes, node));
                if let Some(Err(vacancy)) = probe.filter(|_| nodes.len() > known) {
                    self.hashed.fill(vacancy, nodes);
                }
                admission
            }
            // The problem has withdrawn the capability that the search began with.
            _ => Admission::OutOfRange(node.state),
        }
    }

    /// As [`admit`](Self::admit), for whichever kind this is.
    #[inline(never)]
    pub(super) fn admit_any<S: Clone + Eq + Hash, C: Cost>(
        &mut self,
        keys: &Keys<impl Indexing<S>, impl Dominance<S>>,
        nodes: &mut Nodes<S, C>,
        node: Node<S, C>,
    ) -> Admission<S> {
        self.admit(self.kind, keys, nodes, node)
    }

    /// The position in `nodes` of exactly `state`.
    #[inline]
    pub(super) fn find<S: Clone + Eq + Hash, C: Copy>(
        &self,
        indexing: Option<&impl Indexing<S>>,
        nodes: &Nodes<S, C>,
        state: &S,
    ) -> Option<usize> {
        match (self.kind, indexing) {
            _ if self.hashes() => self.hashed.probe(nodes, hash_of(state), state).ok(),
            (Kind::Indexed, Some(indexing)) => self.indexed.find(indexing.index(state)),
            _ => (0..nodes.len()).rev().find(|&at| nodes.holds(at, state)),
        }
    }

    /// Forgets `len` nodes. If their `places` are not known, it zeroes the whole of an array.
    #[inline]
    pub(super) fn clear(&mut self, len: usize, places: Option<impl Iterator<Item = usize>>) {
        match self.kind {
            Kind::Hashed => {}
            Kind::Indexed => self.indexed.clear(len, places),
            Kind::Marks => self.marks.clear(len, places),
            Kind::Fronts | Kind::HashedFronts => self.fronts.clear(len, places),
        }
        if self.hashes() {
            self.hashed.clear(len);
        }
    }

    /// Takes all the memory that `len` nodes will need, while it is empty.
    pub(super) fn reserve(&mut self, len: usize) {
        self.indexed.touch();
        self.marks.touch();
        if matches!(self.kind, Kind::Fronts | Kind::HashedFronts) {
            self.fronts.reserve(len);
        }
        if self.hashes() {
            self.hashed.reserve(len);
        }
    }

    /// The bytes in use with `len` nodes.
    pub(super) fn bytes(&self, len: usize) -> usize {
        let hashed = if self.hashes() {
            self.hashed.bytes(len)
        } else {
            0
        };
        (hashed.saturating_add(self.fronts.bytes()))
            .saturating_add(self.indexed.bytes() + self.marks.bytes())
    }
}
