//! True distances in the explored graph. In a part of a space they are upper bounds.
//!
//! This search shares nothing with the engines, so it can judge them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use super::space::{Edge, Space};
use crate::cost::Ordered;
use crate::graph::exceeds;
use crate::{Cost, SearchProblem};

/// Bounds the memory: a state can have a tradeoff for every number of moves.
const MOST_A_STATE: usize = 64;

/// Where the ways end, or begin.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sources {
    Starts,
    Goals,
    /// The goals, and the nodes that were not expanded.
    Hopes,
}

/// Which ways of a node are sought.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Best {
    Cheapest,
    Shortest,
    /// All that no other beats in both cost and moves.
    Tradeoffs,
}

/// A way between a node and a source.
#[derive(Clone, Copy)]
pub(super) struct Way<C> {
    /// [`Cost::MAX`] if the sum overflows.
    pub(super) cost: C,
    pub(super) moves: usize,
    /// The first edge toward the source, and the way from there.
    step: Option<(usize, usize)>,
    /// The way that the node had before.
    earlier: Option<usize>,
}

impl<C: Cost> Way<C> {
    /// Whether `claim` is above its cost.
    pub(super) fn is_below(&self, claim: C) -> bool {
        exceeds(claim, self.cost, self.moves)
    }
}

pub(super) struct Ways<C> {
    best: Best,
    all: Vec<Way<C>>,
    /// The last way of each node in play.
    last: Vec<Option<usize>>,
    /// If the budget left tradeoffs out, none of those has this many moves or fewer.
    pub(super) whole_up_to: Option<usize>,
}

impl<C: Cost> Ways<C> {
    /// Dijkstra's search, in which a node keeps each way that improved on its last.
    pub(super) fn new(
        space: &Space<'_, impl SearchProblem<Cost = C>>,
        best: Best,
        sources: Sources,
    ) -> Self {
        let hopes = (space.in_play()).filter(|&id| sources == Sources::Hopes && space.is_open(id));
        let (graph, roots) = match sources {
            Sources::Starts => (space.incoming().reversed(), space.starts.clone()),
            _ => (space.incoming(), space.goals().chain(hopes).collect()),
        };
        let key =
            |cost, moves| Ordered((if best == Best::Cheapest { 0 } else { moves }, cost, moves));
        let most = (space.max_bytes / 2 / size_of::<Way<C>>())
            .min(space.budget.saturating_mul(MOST_A_STATE));
        let mut time = space.clock.each(0..);
        let (mut all, mut last) = (Vec::<Way<C>>::new(), vec![None::<usize>; graph.len()]);
        let mut offers: Vec<_> = roots.into_iter().map(|it| (it, C::ZERO, 0, None)).collect();
        let mut heap = BinaryHeap::new();
        let whole_up_to = loop {
            for (node, cost, moves, step) in offers.drain(..) {
                let earlier = last[node];
                let is_better = earlier.map(|it| all[it]).is_none_or(|old| match best {
                    Best::Tradeoffs => cost < old.cost,
                    _ => key(cost, moves) < key(old.cost, old.moves),
                });
                if is_better {
                    heap.push(Reverse((key(cost, moves), node, all.len())));
                    last[node] = Some(all.len());
                    all.push(Way {
                        cost,
                        moves,
                        step,
                        earlier,
                    });
                }
            }
            let Some(Reverse((Ordered((_, cost, moves)), node, way))) = heap.pop() else {
                break None;
            };
            if best == Best::Tradeoffs && (all.len() > most || time.next().is_none()) {
                break Some(moves);
            }
            for (next, edge) in graph.of(node) {
                let total = cost.saturating_add(space.edges[edge].cost);
                offers.push((next, total, moves + 1, Some((edge, way))));
            }
        };
        Self {
            best,
            all,
            last,
            whole_up_to,
        }
    }

    /// The best way of `node`.
    pub(super) fn of(&self, node: usize) -> Option<&Way<C>> {
        Some(&self.all[(*self.last.get(node)?)?])
    }

    /// Whether a best way to a goal begins with `edge`.
    pub(super) fn begins_with(&self, edge: &Edge<impl SearchProblem<Cost = C>>) -> bool {
        let ends = self.of(edge.from).zip(self.of(edge.to));
        ends.is_some_and(|(here, rest)| match self.best {
            Best::Cheapest => !here.is_below(rest.cost.saturating_add(edge.cost)),
            _ => rest.moves < here.moves,
        })
    }

    /// The tradeoffs of `node`, by falling moves and rising cost.
    pub(super) fn tradeoffs(&self, node: usize) -> impl Iterator<Item = &Way<C>> {
        successors(self.of(node), |way| Some(&self.all[way.earlier?]))
    }

    /// The edges of `way`, from its node to its source.
    pub(super) fn edges(&self, way: &Way<C>) -> impl Iterator<Item = usize> {
        successors(way.step, |&(_, rest)| self.all[rest].step).map(|(edge, _)| edge)
    }
}
