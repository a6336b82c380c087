//! For each state, the routes onward that no other beats in both cost and moves.

use super::clock::Clock;
use super::distances::exceeds;
use super::space::Space;
use crate::graph::Adjacency;
use crate::{Cost, SearchProblem};

/// Bounds the memory: a state can have a tradeoff for every number of moves.
const MOST_A_STATE: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Tradeoff<C> {
    pub(super) moves: usize,
    pub(super) cost: C,
    first_edge: Option<usize>,
}

pub(super) struct Tradeoffs<C> {
    /// For each node, by rising moves and falling cost.
    lists: Vec<Vec<Tradeoff<C>>>,
    /// The lists are whole up to this many moves.
    longest: usize,
}

impl<C: Cost> Tradeoffs<C> {
    /// Works back from `ends`, one move a round.
    pub(super) fn new(
        space: &Space<'_, impl SearchProblem<Cost = C>>,
        ends: impl Iterator<Item = usize>,
        clock: &Clock,
    ) -> Self {
        let (edges, len) = (space.edges_in_play(), space.in_play().len());
        let incoming = Adjacency::incoming(len, edges);
        let mut lists = vec![Vec::<Tradeoff<C>>::new(); len];
        let mut improved: Vec<_> = ends.collect();
        for &end in &improved {
            lists[end].push(Tradeoff {
                moves: 0,
                cost: C::ZERO,
                first_edge: None,
            });
        }
        let (mut moves, mut total) = (0, 0);
        while !improved.is_empty() {
            total += improved.len();
            let is_full = total > space.max_bytes / 2 / size_of::<Tradeoff<C>>();
            if is_full || total / MOST_A_STATE > space.budget || clock.is_up() {
                return Self {
                    lists,
                    longest: moves,
                };
            }
            moves += 1;
            let last = |node: usize| Some((node, lists[node].last()?.cost));
            let round: Vec<_> = improved.drain(..).filter_map(last).collect();
            for (node, onward) in round {
                for &edge in incoming.of(node) {
                    let (from, cost) =
                        (edges[edge].from(), onward.saturating_add(edges[edge].cost));
                    let new = Tradeoff {
                        moves,
                        cost,
                        first_edge: Some(edge),
                    };
                    match lists[from].last_mut() {
                        Some(old) if old.cost <= cost => {}
                        Some(old) if old.moves == moves => *old = new,
                        _ => {
                            lists[from].push(new);
                            improved.push(from);
                        }
                    }
                }
            }
        }
        Self {
            lists,
            longest: usize::MAX,
        }
    }

    pub(super) fn of(&self, node: usize) -> &[Tradeoff<C>] {
        &self.lists[node]
    }

    pub(super) fn is_complete(&self) -> bool {
        self.longest == usize::MAX
    }

    /// False only if `node` surely has no route as good as `route`.
    pub(super) fn matches(&self, node: usize, route: &Tradeoff<C>) -> bool {
        route.moves > self.longest
            || self
                .within(node, route.moves)
                .is_some_and(|best| !exceeds(best.cost, route.cost, route.moves))
    }

    /// The edges of `route`, which is one of these.
    pub(super) fn edges(
        &self,
        space: &Space<'_, impl SearchProblem<Cost = C>>,
        route: &Tradeoff<C>,
    ) -> impl Iterator<Item = usize> {
        let rest =
            |route: &Tradeoff<C>| self.within(space.edges[route.first_edge?].to(), route.moves - 1);
        std::iter::successors(Some(*route), rest).filter_map(|route| route.first_edge)
    }

    fn within(&self, node: usize, moves: usize) -> Option<Tradeoff<C>> {
        let list = &self.lists[node];
        list[..list.partition_point(|it| it.moves <= moves)]
            .last()
            .copied()
    }
}
