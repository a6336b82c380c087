//! For each dominance group, the nodes that nothing in it has beaten, newest first.
//!
//! The lists are linked through one array: 4 bytes a node, and 4 a group if groups are indexed.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::arrays::Array;
use super::nodes::{Admission, Node, Nodes};
use crate::memory::List;
use crate::{Cost, Dominance};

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
}

impl Fronts {
    pub(super) const fn new() -> Self {
        Self {
            dense_heads: Array::new(),
            sparse_heads: HashMap::with_hasher(FixedState::with_seed(0)),
            is_dense: false,
            longest_walk: 0,
            links: List::new(),
        }
    }

    pub(super) fn open(&mut self, groups: usize, is_ranked: bool, budget: usize) {
        self.is_dense = Array::<u32>::fits(groups, budget) && self.dense_heads.open(groups);
        if !self.is_dense {
            self.dense_heads = Array::new();
        }
        self.longest_walk = if is_ranked {
            usize::MAX
        } else {
            LONGEST_PARTIAL_WALK
        };
    }

    pub(super) fn clear(&mut self, len: usize, groups: Option<impl Iterator<Item = usize>>) {
        self.dense_heads.clear(len, groups);
        self.sparse_heads = HashMap::default();
        self.links.clear();
    }

    pub(super) fn reserve(&mut self, len: usize) {
        self.dense_heads.touch();
        self.links.reserve(len);
    }

    pub(super) fn bytes(&self) -> usize {
        // A map that grows holds its old and its new table at once.
        let sparse = self.sparse_heads.len() * 3 * size_of::<(usize, u32)>();
        self.links
            .bytes()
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
    pub(super) fn admit<S: Clone + Eq, C: Cost>(
        &mut self,
        dominance: &impl Dominance<S>,
        nodes: &mut Nodes<S, C>,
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
