//! The explicit graph, for the questions that need every move and not just one route.
//!
//! A [`Numbering`] turns states into nodes, a [`Graph`] holds the moves between them, and a [`Tree`]
//! the cheapest ways through them.

mod moves;
mod numbering;
mod tree;

pub(crate) use moves::{Move, Step, each_move, moves_from, push_steps, route_of};
pub(crate) use numbering::{Form, Numbering};
pub(crate) use tree::Tree;

use crate::memory::List;
use crate::{Context, Cost, Search, SearchProblem, StopReason, Unfinished};

/// Work that expands nothing tests the limits once for this many nodes.
pub(crate) const TEST_INTERVAL: usize = 256;

impl<'a, P: SearchProblem> Search<'a, P> {
    /// What `question` makes of the search, unless a fault or a limit comes first.
    pub(crate) fn answer<T>(
        self,
        question: impl FnOnce(&mut Context<'a, P>) -> Result<T, StopReason>,
    ) -> Result<T, Unfinished> {
        let mut context = Context::begin(self.0);
        let answer = question(&mut context);
        context.settle(answer)
    }
}

/// A sum of sizes. A table that cannot grow gives its own as `usize::MAX`.
pub(crate) fn total<const N: usize>(bytes: [usize; N]) -> usize {
    bytes.into_iter().fold(0, usize::saturating_add)
}

/// Whether `claim` is above `sum`, a sum of `moves` costs, by more than rounding explains.
pub(crate) fn exceeds<C: Cost>(claim: C, sum: C, moves: usize) -> bool {
    /// Each addition rounds, and [`Cost::is_close_to`] allows for about this many.
    const ADDITIONS: f64 = 128.0;
    if claim <= sum || claim.is_close_to(sum) {
        return false;
    }
    let is_exact = C::ZERO.to_key().is_some();
    let gap = (claim.to_f64() - sum.to_f64()) / (1.0 + moves.to_f64() / ADDITIONS);
    is_exact || !C::from_f64(sum.to_f64() + gap).is_close_to(sum)
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "nodes fit 31 bits")]
fn narrow(node: usize) -> u32 {
    node as u32
}

/// Edges in the order of their finding, each with a label such as its cost.
pub(crate) struct Edges<T>(List<(u32, u32, T)>);

impl<T: Copy> Edges<T> {
    pub(crate) const fn new() -> Self {
        Self(List::new())
    }

    #[inline]
    pub(crate) fn push(&mut self, from: usize, to: usize, label: T) {
        self.0.push((narrow(from), narrow(to), label));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, usize, T)> + Clone {
        (self.0.iter()).map(|&(from, to, label)| (from as usize, to as usize, label))
    }

    /// What they take, and what a [`Graph`] of them will.
    pub(crate) fn bytes(&self) -> usize {
        total([self.0.bytes(), self.0.len() * size_of::<(u32, T)>()])
    }
}

/// For each node, the edges that leave it.
pub(crate) struct Graph<T> {
    /// Node `n` has `edges[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    edges: Vec<(u32, T)>,
}

impl<T: Copy> Graph<T> {
    /// The edges are `(from, to, label)`, and those of one node keep their order.
    pub(crate) fn new(nodes: usize, all: impl Iterator<Item = (usize, usize, T)> + Clone) -> Self {
        let (mut bounds, mut edges) = (vec![0; nodes + 2], Vec::with_capacity(all.size_hint().0));
        for (from, _, label) in all.clone() {
            bounds[from + 2] += 1;
            edges.push((0, label));
        }
        for node in 2..bounds.len() {
            bounds[node] += bounds[node - 1];
        }
        for (from, to, label) in all {
            edges[bounds[from + 1]] = (narrow(to), label);
            bounds[from + 1] += 1;
        }
        Self { bounds, edges }
    }

    /// The other end and the label of each edge from `node`.
    #[inline]
    pub(crate) fn of(&self, node: usize) -> impl Iterator<Item = (usize, T)> + Clone {
        let edges = &self.edges[self.bounds[node]..self.bounds[node + 1]];
        edges.iter().map(|&(to, label)| (to as usize, label))
    }

    /// The number of nodes.
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 2
    }

    pub(crate) fn reversed(&self) -> Self {
        let turned = |from| self.of(from).map(move |(to, label)| (to, from, label));
        Self::new(self.len(), (0..self.len()).flat_map(turned))
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.bounds.as_slice()) + size_of_val(self.edges.as_slice())
    }

    /// The new nodes that `root` leads to, as a depth-first search finishes them. Unless there is a
    /// cycle, each comes after all that it leads to.
    pub(crate) fn postorder(&self, root: usize, is_new: &mut [bool]) -> Vec<usize> {
        let mut claim = |node: usize| std::mem::take(&mut is_new[node]);
        let mut stack = Vec::from_iter(claim(root).then(|| (root, self.of(root))));
        let mut order = Vec::new();
        while let Some((node, edges)) = stack.last_mut() {
            if let Some((next, _)) = edges.find(|&(next, _)| claim(next)) {
                stack.push((next, self.of(next)));
            } else {
                order.push(*node);
                stack.pop();
            }
        }
        order
    }
}
