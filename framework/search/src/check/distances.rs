//! True distances in the explored graph. In a part of a space they are upper bounds.
//!
//! This search shares nothing with the engines, so it can judge them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::space::Space;
use crate::cost::Ordered;
use crate::graph::Adjacency;
use crate::{Cost, SearchProblem};

/// The best way between a node and the nearest source.
#[derive(Clone, Copy)]
pub(super) struct Way<C> {
    /// [`Cost::MAX`] if the sum overflows.
    pub(super) cost: C,
    pub(super) overflows: bool,
    pub(super) moves: usize,
    /// The first edge toward the source, and the node at its other end.
    step: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub(super) enum Sources {
    Starts,
    Goals,
}

pub(super) struct Ways<C>(Vec<Option<Way<C>>>);

impl<C: Cost> Ways<C> {
    pub(super) fn cheapest<P: SearchProblem<Cost = C>>(
        space: &Space<'_, P>,
        from: Sources,
    ) -> Self {
        Self::by(space, from, |way| (0, way.overflows, way.cost, way.moves))
    }

    pub(super) fn shortest<P: SearchProblem<Cost = C>>(
        space: &Space<'_, P>,
        from: Sources,
    ) -> Self {
        Self::by(space, from, |way| (way.moves, way.overflows, way.cost, 0))
    }

    fn by(
        space: &Space<'_, impl SearchProblem<Cost = C>>,
        sources: Sources,
        key: fn(&Way<C>) -> (usize, bool, C, usize),
    ) -> Self {
        let (edges, len) = (space.edges_in_play(), space.in_play().len());
        let ends = |edge: usize| match sources {
            Sources::Starts => (edges[edge].from(), edges[edge].to()),
            Sources::Goals => (edges[edge].to(), edges[edge].from()),
        };
        let (adjacent, roots) = match sources {
            Sources::Starts => (Adjacency::outgoing(len, edges), space.starts.clone()),
            Sources::Goals => (Adjacency::incoming(len, edges), space.goals().collect()),
        };
        let (mut ways, mut heap) = (vec![None; len], BinaryHeap::new());
        for root in roots {
            let way = Way {
                cost: C::ZERO,
                overflows: false,
                moves: 0,
                step: None,
            };
            ways[root] = Some(way);
            heap.push(Reverse((Ordered(key(&way)), root)));
        }
        while let Some(Reverse((Ordered(popped), node))) = heap.pop() {
            let Some(here) = ways[node].filter(|way| key(way) == popped) else {
                continue;
            };
            for &edge in adjacent.of(node) {
                let (next, sum) = (ends(edge).1, here.cost.checked_add(edges[edge].cost));
                let way = Way {
                    cost: sum.unwrap_or(C::MAX),
                    overflows: here.overflows || sum.is_none(),
                    moves: here.moves + 1,
                    step: Some((edge, node)),
                };
                if ways[next].is_none_or(|known| key(&way) < key(&known)) {
                    ways[next] = Some(way);
                    heap.push(Reverse((Ordered(key(&way)), next)));
                }
            }
        }
        Self(ways)
    }

    pub(super) fn of(&self, node: usize) -> Option<Way<C>> {
        self.0[node]
    }

    /// The edges from `node` to its source.
    pub(super) fn edges(&self, node: usize) -> impl Iterator<Item = usize> {
        let step = |node: usize| self.0[node]?.step;
        std::iter::successors(step(node), move |&(_, node)| step(node)).map(|(edge, _)| edge)
    }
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
