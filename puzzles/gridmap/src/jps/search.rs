//! A* over the corners of a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use statewalk::{Context, Cost, Fixed, Guarantee, Route, Solution, StopReason, Verdict};
use statewalk_kit::Heading;

use crate::jump::{CanonicalPath, Graph, Jump};
use crate::{Cell, Query};

/// Stands for the query's first cell, which need not be a corner.
const START: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Node {
    cost: Fixed,
    parent: u32,
}

const UNREACHED: Node = Node {
    cost: Fixed::MAX,
    parent: START,
};

/// A corner on the frontier, ordered by its total and then by its nearness to the goal. As one
/// number it compares without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry(u128);

#[expect(clippy::cast_possible_truncation, reason = "it takes the number apart")]
impl QueueEntry {
    #[inline]
    fn new(total: Fixed, estimate: Fixed, jump: Jump) -> Self {
        let low = estimate.to_bits() >> 32 << 32 | u64::from(jump.0);
        Self(u128::from(total.to_bits()) << 64 | u128::from(low))
    }

    #[inline]
    fn jump(self) -> Jump {
        Jump(self.0 as u32)
    }

    #[inline]
    fn is_above(self, total: Fixed) -> bool {
        (self.0 >> 64) as u64 > total.to_bits()
    }
}

/// A cell that is being expanded.
#[derive(Clone, Copy)]
struct Origin {
    corner: u32,
    cell: Cell,
    cost: Fixed,
}

/// What one search knows. It is kept, so that the next need only undo what this one touched.
#[derive(Debug, Default)]
pub(super) struct Tables {
    /// One for each corner.
    nodes: Vec<Node>,
    reached: Vec<u32>,
    frontier: BinaryHeap<Reverse<QueueEntry>>,
}

impl Tables {
    pub(super) fn search(
        &mut self,
        graph: &Graph,
        context: &mut Context<'_, Query>,
    ) -> Verdict<Query> {
        self.reset(graph);
        let query = context.problem();
        let end = self.last_corner(graph, context);
        context.note_bytes(self.bytes(graph));
        if let Ok(Some(last)) = end {
            let route = route_through(query.to(), self.bends(graph, query, last));
            return Ok(Some(Solution::new(route, Guarantee::Optimal)));
        }
        if end.is_err() || context.max_cost() < Fixed::MAX {
            self.note_nearest(graph, context);
        }
        if end.is_ok() {
            context.note_lower_bound(context.max_cost());
        }
        end.map(|_| None)
    }

    fn reset(&mut self, graph: &Graph) {
        for corner in self.reached.drain(..) {
            self.nodes[corner as usize] = UNREACHED;
        }
        if self.nodes.len() < graph.corner_count() {
            self.nodes.resize(graph.corner_count(), UNREACHED);
        }
        self.frontier.clear();
    }

    /// Searches until it takes a corner that has a clear path to the goal. The heuristic is exact
    /// there, so no other way can be shorter.
    fn last_corner(
        &mut self,
        graph: &Graph,
        context: &mut Context<'_, Query>,
    ) -> Result<Option<u32>, StopReason> {
        let query = context.problem();
        let (ground, goal) = (&query.map().ground, query.to());
        let start = Origin {
            corner: START,
            cell: query.from(),
            cost: Fixed::ZERO,
        };
        context.note_reached(&start.cell, None, start.cost);
        if start.cell == goal {
            return Ok(Some(START));
        }
        context.checkpoint(1, || self.bytes(graph))?;
        context.note_expanded(&start.cell, start.cost);
        if graph.cell_sees(ground, start.cell, goal) {
            return Ok(Some(START));
        }
        for heading in Heading::EIGHT {
            graph.scan(ground, start.cell, heading, |jump| {
                self.reach(graph, context, start, jump);
            });
        }
        while let Some(Reverse(entry)) = self.frontier.pop() {
            let corner = entry.jump().corner();
            let (cell, cost) = (graph.cell(corner), self.nodes[corner as usize].cost);
            let total = cost.saturating_add(cell.octile(goal));
            if entry.is_above(total) {
                continue;
            }
            context.note_lower_bound(total);
            context.checkpoint(self.frontier.len() + 1, || self.bytes(graph))?;
            context.note_expanded(&cell, cost);
            if graph.corner_sees(ground, corner, goal) {
                return Ok(Some(corner));
            }
            for next in graph.jumps_after(entry.jump()) {
                self.reach(graph, context, Origin { corner, cell, cost }, next);
            }
        }
        Ok(None)
    }

    #[inline(always)]
    #[expect(
        clippy::inline_always,
        reason = "it is the body of the hot loop, and has a second caller"
    )]
    fn reach(
        &mut self,
        graph: &Graph,
        context: &mut Context<'_, Query>,
        origin: Origin,
        jump: Jump,
    ) {
        context.stats_mut().generated += 1;
        let (corner, goal) = (jump.corner(), context.problem().to());
        let (cell, node) = (graph.cell(corner), &mut self.nodes[corner as usize]);
        let cost = origin.cost.saturating_add(origin.cell.octile(cell));
        if cost >= node.cost {
            context.stats_mut().duplicates += 1;
            return;
        }
        let estimate = cell.octile(goal);
        if let Some(total) = context.add(cost, estimate) {
            *node = Node {
                cost,
                parent: origin.corner,
            };
            self.reached.push(corner);
            self.frontier
                .push(Reverse(QueueEntry::new(total, estimate, jump)));
            context.note_reached(&cell, Some(&origin.cell), cost);
        }
    }

    /// The cells where the way to `last` bends, from it back to the start.
    fn bends(&self, graph: &Graph, query: &Query, last: u32) -> impl Iterator<Item = Cell> + Clone {
        let parent = |&corner: &u32| self.nodes.get(corner as usize).map(|node| node.parent);
        let cell = |corner| {
            if corner == START {
                query.from()
            } else {
                graph.cell(corner)
            }
        };
        std::iter::successors(Some(last), parent).map(cell)
    }

    #[cold]
    fn note_nearest(&self, graph: &Graph, context: &mut Context<'_, Query>) {
        let query = context.problem();
        let corners = self
            .reached
            .iter()
            .map(|&corner| (corner, graph.cell(corner)));
        let nearest = corners.min_by_key(|(_, cell)| cell.octile(query.to()));
        let (corner, cell) = nearest.unwrap_or((START, query.from()));
        context.note_path(
            route_through(cell, self.bends(graph, query, corner))
                .into_parts()
                .0,
        );
    }

    fn bytes(&self, graph: &Graph) -> usize {
        graph.bytes()
            + graph.corner_count() * size_of::<Node>()
            + size_of_val(self.reached.as_slice())
            + size_of_val(self.frontier.as_slice())
    }
}

/// Every step of the way to `end`, whose `bends` are given from the last back to the start.
fn route_through(end: Cell, bends: impl Iterator<Item = Cell> + Clone) -> Route<Query> {
    let (mut steps, mut cost, mut to) = (0, Fixed::ZERO, end);
    for from in bends.clone() {
        steps += from.position().chebyshev(to.position()) as usize;
        (cost, to) = (cost.saturating_add(from.octile(to)), from);
    }
    let (mut cells, mut directions) = (vec![end; steps + 1], vec![Heading::Up; steps]);
    to = end;
    for from in bends {
        for (heading, count) in CanonicalPath::between(from, to).parts().into_iter().rev() {
            let part = steps - count as usize..steps;
            (to, steps) = (to.advance(heading.opposite(), count), part.start);
            directions[part.clone()].fill(heading);
            for (cell, taken) in cells[part].iter_mut().zip(0..) {
                *cell = to.advance(heading, taken);
            }
        }
    }
    Route::new(cells, directions, cost)
}
