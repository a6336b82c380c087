//! The explicit graph, for the questions that need every move and not just one route.
//!
//! A [`Numbering`] turns states into nodes, a [`Graph`] keeps the moves between them, and a [`Tree`]
//! the cheapest ways through them.

mod moves;
mod numbering;
mod tree;

pub(crate) use moves::{Move, is_same_action, moves_from, valid_moves};
pub(crate) use numbering::{Numbering, Step};
pub(crate) use tree::Tree;

use crate::memory::List;

/// A move between two nodes.
#[derive(Clone, Copy)]
pub(crate) struct Edge<C> {
    from: u32,
    to: u32,
    pub(crate) cost: C,
}

impl<C> Edge<C> {
    #[inline]
    pub(crate) fn new(from: usize, to: usize, cost: C) -> Self {
        let (from, to) = (narrow(from), narrow(to));
        Self { from, to, cost }
    }

    #[inline]
    pub(crate) fn from(&self) -> usize {
        self.from as usize
    }

    #[inline]
    pub(crate) fn to(&self) -> usize {
        self.to as usize
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "nodes fit 31 bits")]
fn narrow(node: usize) -> u32 {
    node as u32
}

/// Moves between numbered states, and which of those are goals.
pub(crate) struct Graph<C> {
    pub(crate) edges: List<Edge<C>>,
    pub(crate) goals: Vec<usize>,
}

impl<C> Graph<C> {
    pub(crate) const fn new() -> Self {
        Self {
            edges: List::new(),
            goals: Vec::new(),
        }
    }

    /// What it holds, and what one [`Adjacency`] of its edges will.
    pub(crate) fn bytes(&self) -> usize {
        let numbers = (self.edges.len() + self.goals.len()) * size_of::<usize>();
        self.edges.bytes().saturating_add(numbers)
    }
}

/// For each node, the numbers of the edges that end there, or that begin there, in rising order.
pub(crate) struct Adjacency {
    /// Node `n` has `edges[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    edges: Vec<usize>,
}

impl Adjacency {
    pub(crate) fn incoming<C>(nodes: usize, edges: &[Edge<C>]) -> Self {
        Self::new(nodes, edges.iter().map(Edge::to))
    }

    pub(crate) fn outgoing<C>(nodes: usize, edges: &[Edge<C>]) -> Self {
        Self::new(nodes, edges.iter().map(Edge::from))
    }

    /// Files edge `i` under the `i`th of `owners`, which are all below `nodes`.
    fn new(nodes: usize, owners: impl Iterator<Item = usize> + Clone) -> Self {
        let mut bounds = vec![0; nodes + 2];
        for owner in owners.clone() {
            bounds[owner + 2] += 1;
        }
        for node in 2..bounds.len() {
            bounds[node] += bounds[node - 1];
        }
        let mut edges = vec![0; bounds[nodes + 1]];
        for (edge, owner) in owners.enumerate() {
            edges[bounds[owner + 1]] = edge;
            bounds[owner + 1] += 1;
        }
        Self { bounds, edges }
    }

    #[inline]
    pub(crate) fn of(&self, node: usize) -> &[usize] {
        &self.edges[self.bounds[node]..self.bounds[node + 1]]
    }
}

/// The nodes from which `edges` lead to one of `goals`: those first, and then by their fewest moves.
pub(crate) fn leading_to<C>(nodes: usize, edges: &[Edge<C>], goals: &[usize]) -> Vec<usize> {
    let (incoming, mut is_new) = (Adjacency::incoming(nodes, edges), vec![true; nodes]);
    let mut is_new = |&node: &usize| std::mem::take(&mut is_new[node]);
    let mut found: Vec<_> = goals.iter().copied().filter(&mut is_new).collect();
    let mut done = 0;
    while let Some(&node) = found.get(done) {
        let earlier = incoming.of(node).iter().map(|&edge| edges[edge].from());
        found.extend(earlier.filter(&mut is_new));
        done += 1;
    }
    found
}
