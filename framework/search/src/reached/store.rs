//! How a state that has been reached before is recognised. The store is chosen once for a search.

use std::hash::Hash;

use super::Keep;
use super::arrays::{Indexed, Marks};
use super::fronts::Fronts;
use super::hashed::Hashed;
use super::keys::{Admit, Keys};
use super::nodes::{Admission, Node, Nodes};
use crate::{Cost, Dominance, Indexing};

#[repr(u8)]
pub(super) enum Store {
    /// By its hash. This suits any problem.
    Hashed(Hashed),
    /// By its index, which leads to its node and its cost.
    Indexed(Indexed),
    /// By its index or its group, which leads to one byte.
    Marks(Marks),
    /// By the unbeaten nodes of its dominance group.
    Fronts(Box<Fronts>),
}

impl Store {
    /// Turns this empty store into the fastest whose array fits `budget`. One of that kind is reused.
    #[inline]
    pub(super) fn choose<S>(
        &mut self,
        keys: &Keys<impl Indexing<S>, impl Dominance<S>>,
        keep: Keep,
        budget: usize,
    ) {
        let marks_suit = !keep.is_cheapest && keep.prunes;
        match (&keys.dominance, &keys.indexing) {
            (Some(dominance), _) => match (dominance.groups(), dominance.highest_rank()) {
                (groups, Some(..255)) if marks_suit && self.open_marks(groups, budget) => {}
                (groups, rank) => self.open_fronts(groups, rank.is_some(), budget),
            },
            (_, Some(it)) if marks_suit && self.open_marks(it.count(), budget) => {}
            (_, Some(it)) if self.open_indexed(it.count(), budget) => {}
            _ => self.open_hashed(),
        }
    }

    fn open_hashed(&mut self) {
        match self {
            Self::Hashed(hashed) => hashed.open(),
            _ => *self = Self::Hashed(Hashed::with_room(0)),
        }
    }

    fn open_indexed(&mut self, count: usize, budget: usize) -> bool {
        if let Self::Indexed(indexed) = self {
            return indexed.open(count, budget);
        }
        let mut indexed = Indexed::new();
        let fits = indexed.open(count, budget);
        fits.then(|| *self = Self::Indexed(indexed)).is_some()
    }

    fn open_marks(&mut self, count: usize, budget: usize) -> bool {
        if let Self::Marks(marks) = self {
            return marks.open(count, budget);
        }
        let mut marks = Marks::new();
        let fits = marks.open(count, budget);
        fits.then(|| *self = Self::Marks(marks)).is_some()
    }

    fn open_fronts(&mut self, groups: usize, is_ranked: bool, budget: usize) {
        if !matches!(self, Self::Fronts(_)) {
            *self = Self::Fronts(Box::new(Fronts::new()));
        }
        if let Self::Fronts(fronts) = self {
            fronts.open(groups, is_ranked, budget);
        }
    }

    /// As [`Admit::admit`], for whichever store this is.
    #[inline(never)]
    pub(super) fn admit<S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>>(
        &mut self,
        keys: &Keys<I, D>,
        nodes: &mut Nodes<S, C>,
        node: Node<S, C>,
    ) -> Admission<S> {
        match self {
            Self::Hashed(hashed) => hashed.admit(keys, nodes, node),
            Self::Indexed(indexed) if const { Keys::<I, D>::MAY_INDEX } => {
                indexed.admit(keys, nodes, node)
            }
            Self::Fronts(fronts) if const { Keys::<I, D>::MAY_DOMINATE } => {
                fronts.admit(keys, nodes, node)
            }
            Self::Marks(marks) => marks.admit(keys, nodes, node),
            _ => Admission::OutOfRange(node.state),
        }
    }

    /// The position in `nodes` of exactly `state`.
    #[inline]
    pub(super) fn find<S: Clone + Eq + Hash, C: Copy>(
        &self,
        indexing: Option<&impl Indexing<S>>,
        nodes: &Nodes<S, C>,
        state: &S,
    ) -> Option<usize> {
        match (self, self.hashed(), indexing) {
            (_, Some(hashed), _) => hashed.find(nodes, state),
            (Self::Indexed(indexed), _, Some(indexing)) => indexed.find(indexing.index(state)),
            _ => (0..nodes.len()).rev().find(|&at| nodes.holds(at, state)),
        }
    }

    #[inline(always)]
    pub(super) fn as_hashed(&self) -> Option<&Hashed> {
        if let Self::Hashed(hashed) = self {
            Some(hashed)
        } else {
            None
        }
    }

    /// The hash table of all the nodes, if there is one.
    #[inline(always)]
    pub(super) fn hashed(&self) -> Option<&Hashed> {
        match self {
            Self::Hashed(hashed) => Some(hashed),
            Self::Fronts(fronts) => fronts.hashed.as_ref(),
            _ => None,
        }
    }

    /// Forgets `len` nodes. If their `places` are not known, it zeroes the whole of an array.
    #[inline]
    pub(super) fn clear(&mut self, len: usize, places: Option<impl Iterator<Item = usize>>) {
        match self {
            Self::Hashed(hashed) => hashed.clear(len),
            Self::Indexed(indexed) => indexed.clear(len, places),
            Self::Marks(marks) => marks.clear(len, places),
            Self::Fronts(fronts) => fronts.clear(len, places),
        }
    }

    /// Takes all the memory that `len` nodes will need, while it is empty.
    pub(super) fn reserve(&mut self, len: usize) {
        match self {
            Self::Hashed(hashed) => *hashed = Hashed::with_room(len),
            Self::Indexed(indexed) => indexed.touch(),
            Self::Marks(marks) => marks.touch(),
            Self::Fronts(fronts) => fronts.reserve(len),
        }
    }

    /// The bytes in use with `len` nodes.
    pub(super) fn bytes(&self, len: usize) -> usize {
        match self {
            Self::Hashed(hashed) => hashed.bytes(len),
            Self::Indexed(indexed) => indexed.bytes(),
            Self::Marks(marks) => marks.bytes(),
            Self::Fronts(fronts) => fronts.bytes(len),
        }
    }
}
