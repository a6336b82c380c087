//! For each dominance group, the nodes that nothing in it has beaten, newest first.
//!
//! The lists are linked through one array: 4 bytes a node, and 4 a group if groups are indexed.

use std::collections::HashMap;
use std::hash::Hash;

use foldhash::fast::FixedState;

use super::arrays::Array;
use super::hashed::Hashed;
use super::keys::{Admit, Keys};
use super::nodes::{Admission, Node, Nodes};
use crate::memory::List;
use crate::slots::hash_of;
use crate::{Cost, Dominance, Indexing};

/// Under a partial order a front can grow without bound. Comparing with only this many of its
/// nodes loses some pruning, but keeps the search from turning quadratic.
const LONGEST_PARTIAL_WALK: usize = 256;

/// Links are indices plus one, and zero ends a list.
pub(super) struct Fronts {
    dense_heads: Array<u32>,
    sparse_heads: HashMap<usize, u32, FixedState>,
    is_dense: bool,
    longest_walk: usize,
    links: List<u32>,
    /// Under a partial order, which is slow to test, this finds the duplicates first.
    pub(super) hashed: Option<Hashed>,
}

impl Admit for Fronts {
    #[inline(always)]
    fn admit<S: Clone + Eq + Hash, C: Cost>(
        &mut self,
        keys: &Keys<impl Indexing<S>, impl Dominance<S>>,
        nodes: &mut Nodes<S, C>,
        node: Node<S, C>,
    ) -> Admission<S> {
        let Some(dominance) = &keys.dominance else {
            return Admission::OutOfRange(node.state);
        };
        let vacancy = match self
            .hashed
            .as_ref()
            .map(|it| it.probe(nodes, hash_of(&node.state), &node.state))
        {
            Some(Ok(known)) => return nodes.revisit(known, node.way),
            probe => probe.and_then(Result::err),
        };
        let admission = self.join(nodes, dominance, node);
        if let (Some(hashed), Some(vacancy), Admission::Kept(_) | Admission::Reopened(_)) =
            (&mut self.hashed, vacancy, &admission)
        {
            hashed.fill(vacancy, nodes);
        }
        admission
    }
}

impl Fronts {
    pub(super) const fn new() -> Self {
        Self {
            dense_heads: Array::new(),
            sparse_heads: HashMap::with_hasher(FixedState::with_seed(0)),
            is_dense: false,
            longest_walk: 0,
            links: List::new(),
            hashed: None,
        }
    }

    pub(super) fn open(&mut self, groups: usize, is_ranked: bool, budget: usize) {
        self.is_dense = self.dense_heads.open(groups, budget);
        if !self.is_dense {
            self.dense_heads = Array::new();
        }
        self.longest_walk = if is_ranked {
            usize::MAX
        } else {
            LONGEST_PARTIAL_WALK
        };
        let hashed = self.hashed.take();
        self.hashed = (!is_ranked).then(|| hashed.unwrap_or_else(|| Hashed::with_room(0)));
    }

    pub(super) fn clear(&mut self, len: usize, groups: Option<impl Iterator<Item = usize>>) {
        self.dense_heads.clear(len, groups);
        self.sparse_heads = HashMap::default();
        self.links.clear();
        if let Some(hashed) = &mut self.hashed {
            hashed.clear(len);
        }
    }

    pub(super) fn reserve(&mut self, len: usize) {
        self.dense_heads.touch();
        self.links.reserve(len);
        self.hashed = self.hashed.take().map(|_| Hashed::with_room(len));
    }

    pub(super) fn bytes(&self, len: usize) -> usize {
        // A map that grows holds its old and its new table at once.
        let sparse = self.sparse_heads.len() * 3 * size_of::<(usize, u32)>();
        let hashed = self.hashed.as_ref().map_or(0, |it| it.bytes(len));
        (self.links.bytes().saturating_add(hashed))
            .saturating_add(self.dense_heads.bytes() + sparse)
    }

    /// The indices of the nodes in the front of `group`.
    #[inline(always)]
    pub(super) fn of(&self, group: usize) -> impl Iterator<Item = usize> {
        let head = (self.dense_heads.0.get(group)).or_else(|| self.sparse_heads.get(&group));
        let index = |&link: &u32| (link as usize).checked_sub(1);
        std::iter::successors(head.and_then(index), move |&at| index(&self.links[at]))
            .take(self.longest_walk)
    }

    /// Unless its front beats `node`, takes out what it beats, and adds it.
    #[inline(always)]
    fn join<S: Clone + Eq, C: Cost>(
        &mut self,
        nodes: &mut Nodes<S, C>,
        dominance: &impl Dominance<S>,
        node: Node<S, C>,
    ) -> Admission<S> {
        let (costs_count, new_cost) = (nodes.keep.is_cheapest, node.way.cost);
        let group = dominance.group(&node.state);
        let head = if self.is_dense {
            let Some(head) = self.dense_heads.0.get_mut(group) else {
                return Admission::OutOfRange(node.state);
            };
            head
        } else {
            self.sparse_heads.entry(group).or_default()
        };
        let (mut link, mut before, mut reopens) = (*head, None::<usize>, false);
        for _ in 0..self.longest_walk {
            let Some(old) = (link as usize).checked_sub(1) else {
                break;
            };
            let (state, cost) = (nodes.state(old), nodes.cost(old));
            if (!costs_count || cost <= new_cost) && dominance.dominates(&state, &node.state) {
                return if *state == node.state {
                    Admission::Duplicate
                } else {
                    Admission::Dominated
                };
            }
            link = self.links[old];
            if (!costs_count || new_cost <= cost) && dominance.dominates(&node.state, &state) {
                // Where costs are not compared, the old node may be the nearer, and stays open.
                if costs_count {
                    reopens |= nodes.is_closed(old) && *state == node.state;
                    nodes.close(old);
                }
                *before.map_or(&mut *head, |before| &mut self.links[before]) = link;
            } else {
                before = Some(old);
            }
        }
        #[expect(clippy::cast_possible_truncation, reason = "ids fit 31 bits")]
        self.links
            .push(std::mem::replace(head, nodes.len() as u32 + 1));
        let id = nodes.push(node);
        if reopens {
            Admission::Reopened(id)
        } else {
            Admission::Kept(id)
        }
    }
}
