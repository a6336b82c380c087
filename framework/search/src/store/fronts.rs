//! For each dominance group, the nodes that nothing in it has beaten, newest first.
//!
//! The lists are linked through one array: 4 bytes a node, and 4 a group if groups are dense.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::dense::Dense;
use super::nodes::{Node, NodeId, Nodes};
use super::{Admission, Keep};
use crate::arena::Arena;
use crate::{Cost, Dominance};

/// Under a partial order a front can grow without bound. Comparing with only this many of its
/// nodes loses some pruning, but keeps the search from turning quadratic.
pub(super) const LONGEST_PARTIAL_WALK: usize = 256;

/// Links are ids plus one, and zero ends a list.
pub(crate) struct Fronts {
    dense_heads: Dense<u32>,
    sparse_heads: HashMap<usize, u32, FixedState>,
    is_dense: bool,
    links: Arena<u32>,
}

/// How far to walk a front, and whether costs count.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub(super) keep: Keep,
    pub(super) longest: usize,
}

impl Fronts {
    pub(super) const fn new() -> Self {
        Self {
            dense_heads: Dense::new(),
            sparse_heads: HashMap::with_hasher(FixedState::with_seed(0)),
            is_dense: false,
            links: Arena::new(),
        }
    }

    pub(super) fn open(&mut self, groups: usize, budget: usize) {
        self.is_dense = Dense::<u32>::suits(groups, budget);
        self.dense_heads
            .open(if self.is_dense { groups } else { 0 });
    }

    pub(super) fn clear(&mut self, groups: impl ExactSizeIterator<Item = usize>) {
        self.dense_heads.clear(groups);
        self.sparse_heads = HashMap::default();
        self.links.clear();
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        // A map that grows holds its old and its new table at once.
        let sparse = self.sparse_heads.len() * 3 * size_of::<(usize, u32)>();
        self.dense_heads.bytes() + sparse + self.links.bytes()
    }

    /// Whether a node that passes `is_cheap` dominates `state`.
    pub(super) fn covers<S, C: Cost>(
        &self,
        nodes: &[Node<S, C>],
        dominance: &impl Dominance<S>,
        longest: usize,
        state: &S,
        is_cheap: impl Fn(C) -> bool,
    ) -> bool {
        let group = dominance.group(state);
        let head = self
            .dense_heads
            .get(group)
            .or_else(|| self.sparse_heads.get(&group).copied());
        let previous = |link: u32| (link as usize).checked_sub(1);
        std::iter::successors(head.and_then(previous), |&id| previous(self.links[id]))
            .take(longest)
            .any(|id| is_cheap(nodes[id].cost) && dominance.dominates(&nodes[id].state, state))
    }

    /// Adds `node` unless its front beats it, and takes out what it beats.
    #[inline(always)]
    pub(super) fn admit<S: Clone + Eq, C: Cost>(
        &mut self,
        nodes: &mut Nodes<S, C>,
        dominance: &impl Dominance<S>,
        walk: Walk,
        node: Node<S, C>,
    ) -> Admission<S> {
        let group = dominance.group(&node.state);
        let head = if self.is_dense {
            let Some(head) = self.dense_heads.get_mut(group) else {
                return Admission::OutOfRange(node.state);
            };
            head
        } else {
            self.sparse_heads.entry(group).or_default()
        };
        let costs_count = walk.keep == Keep::Cheapest;
        let (mut link, mut before, mut reopens) = (*head, None::<usize>, false);
        for _ in 0..walk.longest {
            let Some(id) = (link as usize).checked_sub(1) else {
                break;
            };
            let old = nodes.at_mut(id);
            if (!costs_count || old.cost <= node.cost)
                && dominance.dominates(&old.state, &node.state)
            {
                return if old.state == node.state {
                    Admission::Duplicate
                } else {
                    Admission::Dominated
                };
            }
            link = *self.links.at(id);
            if (!costs_count || node.cost <= old.cost)
                && dominance.dominates(&node.state, &old.state)
            {
                // Where costs are not compared, the old node may be the nearer, and stays open.
                if costs_count {
                    reopens |= old.is_closed() && old.state == node.state;
                    old.close();
                }
                *before.map_or(&mut *head, |before| self.links.at_mut(before)) = link;
            } else {
                before = Some(id);
            }
        }
        let id: NodeId = nodes.next_id();
        nodes.push(node);
        self.links.push(std::mem::replace(head, id + 1));
        if reopens {
            Admission::Reopened(id)
        } else {
            Admission::Open(id)
        }
    }
}
