//! The progress of a best-first search over nodes.

use super::{narrow, total};
use crate::memory::List;
use crate::{Cost, Frontier};

/// The cheapest known way to each node, and the nodes that wait to be expanded.
pub(crate) struct Tree<C> {
    ways: List<Way<C>>,
    pub(crate) frontier: Frontier<C, u32>,
    /// Counts the searches, so that emptying the tree touches no node.
    round: u16,
}

#[derive(Clone, Copy)]
struct Way<C> {
    cost: C,
    /// A root is its own parent.
    parent: u32,
    round: u16,
    is_closed: bool,
}

impl<C: Cost> Tree<C> {
    pub(crate) const fn new() -> Self {
        Self {
            ways: List::new(),
            frontier: Frontier::new(),
            round: 1,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.frontier.clear();
        self.round = self.round.checked_add(1).unwrap_or_else(|| {
            self.ways.clear();
            1
        });
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        total([self.ways.bytes(), self.frontier.bytes()])
    }

    #[inline]
    fn way(&self, node: usize) -> Option<&Way<C>> {
        self.ways.get(node).filter(|way| way.round == self.round)
    }

    /// The cost of the cheapest way to `node` so far.
    #[inline]
    pub(crate) fn cost(&self, node: usize) -> Option<C> {
        Some(self.way(node)?.cost)
    }

    /// The same, once `node` has left the frontier.
    #[inline]
    pub(crate) fn closed_cost(&self, node: usize) -> Option<C> {
        Some(self.way(node).filter(|way| way.is_closed)?.cost)
    }

    pub(crate) fn parent(&self, node: usize) -> Option<usize> {
        Some(self.way(node)?.parent as usize).filter(|&parent| parent != node)
    }

    /// The nodes from `node` back to its root.
    pub(crate) fn back_from(&self, node: usize) -> Vec<usize> {
        std::iter::successors(Some(node), |&node| self.parent(node)).collect()
    }

    /// Keeps this way to `node` if it is the cheapest so far, and then queues the node by the key
    /// and the tie that `estimate` gives, if any. A root has itself as its `parent`.
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        node: usize,
        cost: C,
        parent: usize,
        estimate: impl FnOnce() -> Option<(C, C)>,
    ) {
        if self.cost(node).is_some_and(|known| known <= cost) {
            return;
        }
        let way = |round| Way {
            cost,
            parent: narrow(parent),
            round,
            is_closed: false,
        };
        while self.ways.len() <= node {
            self.ways.push(way(0));
        }
        self.ways[node] = way(self.round);
        if let Some((key, tie)) = estimate() {
            self.frontier.push(key, tie, narrow(node));
        }
    }

    /// Makes `node` a root of a search with no heuristic.
    pub(crate) fn plant(&mut self, node: usize) {
        self.offer(node, C::ZERO, node, || Some((C::ZERO, C::ZERO)));
    }

    /// Takes out the first node that is still open, closes it, and gives its key and its cost too.
    #[inline(always)]
    pub(crate) fn close_next(&mut self) -> Option<(C, usize, C)> {
        loop {
            let (key, node) = self.frontier.pop()?;
            let way = &mut self.ways[node as usize];
            if !std::mem::replace(&mut way.is_closed, true) {
                return Some((key, node as usize, way.cost));
            }
        }
    }
}
