//! Small explicit graphs as problems, and brute-force answers about them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use statewalk::capability::packed;
use statewalk::{Cost, Dominance, Indexing, Packing, Reversal, SearchProblem};

/// From, to and cost. An edge's action is its position in the list.
pub(crate) type Edge<C> = (usize, usize, C);

#[derive(Clone, Debug)]
pub(crate) struct Graph<C = u32> {
    pub(crate) edges: Vec<Edge<C>>,
    pub(crate) starts: Vec<usize>,
    pub(crate) goals: Vec<usize>,
    pub(crate) heuristic: Vec<(usize, C)>,
    pub(crate) dead_ends: Vec<usize>,
    pub(crate) uniform_cost: Option<C>,
    /// The count, and each node's index.
    pub(crate) indices: Option<(usize, Vec<usize>)>,
    /// Each index's node.
    pub(crate) unindices: Option<Vec<usize>>,
    /// How many low bits of a node are packed.
    pub(crate) packed_bits: Option<u8>,
    pub(crate) order: Option<Order>,
    pub(crate) mirror: Option<Mirror<C>>,
}

impl<C: Cost> Graph<C> {
    /// A graph from node 0 to its highest node, with no capabilities.
    pub(crate) fn new(edges: &[Edge<C>]) -> Self {
        let highest = edges.iter().map(|&(from, to, _)| from.max(to)).max();
        Self {
            edges: edges.to_vec(),
            starts: vec![0],
            goals: vec![highest.unwrap_or(0)],
            heuristic: Vec::new(),
            dead_ends: Vec::new(),
            uniform_cost: None,
            indices: None,
            unindices: None,
            packed_bits: None,
            order: None,
            mirror: None,
        }
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Offers a true indexing and unindexing.
    pub(crate) fn numbered(mut self) -> Self {
        self.indices = Some((NODES, (0..NODES).collect()));
        self.unindices = Some((0..NODES).collect());
        self
    }

    /// Offers a true reversal, and then spoils it.
    pub(crate) fn mirrored(mut self, spoil: impl FnOnce(&mut Mirror<C>)) -> Self {
        let (edges, goals) = (self.edges.clone(), self.goals.clone());
        spoil(self.mirror.insert(Mirror {
            edges,
            goals,
            heuristic: Vec::new(),
        }));
        self
    }

    /// Offers a dominance that holds of these pairs, the better first.
    pub(crate) fn ordered(mut self, pairs: &[(usize, usize)]) -> Self {
        let own = (0..NODES).map(|node| (node, node));
        let pairs = pairs.iter().copied().chain(own).collect();
        self.order = Some(Order {
            pairs,
            group: 0,
            ranks: None,
        });
        self
    }
}

impl Graph {
    /// The cost and actions of every loop-free route from `start` to its first goal.
    pub(crate) fn routes_from(&self, start: usize) -> Vec<(u32, Vec<usize>)> {
        let mut found = Vec::new();
        let mut waiting = vec![(vec![start], Vec::new(), 0)];
        while let Some((nodes, actions, cost)) = waiting.pop() {
            let here = nodes[nodes.len() - 1];
            if self.goals.contains(&here) {
                found.push((cost, actions));
                continue;
            }
            for (action, &(from, to, step)) in self.edges.iter().enumerate() {
                if from == here && !nodes.contains(&to) {
                    let actions = [actions.as_slice(), &[action]].concat();
                    waiting.push(([nodes.as_slice(), &[to]].concat(), actions, cost + step));
                }
            }
        }
        found
    }

    pub(crate) fn distance(&self, node: usize) -> Option<u32> {
        self.routes_from(node).iter().map(|route| route.0).min()
    }

    /// The reachable nodes, depth by depth.
    pub(crate) fn layers(&self, passes_goals: bool) -> Vec<Vec<usize>> {
        let mut layers = vec![
            (0..NODES)
                .filter(|it| self.starts.contains(it))
                .collect::<Vec<_>>(),
        ];
        while let Some(last) = layers.last().filter(|last| !last.is_empty()) {
            let leaves =
                |from| last.contains(&from) && (passes_goals || !self.goals.contains(&from));
            let is_next = |node| {
                self.edges
                    .iter()
                    .any(|&(from, to, _)| to == node && leaves(from))
            };
            let seen = layers.concat();
            layers.push(
                (0..NODES)
                    .filter(|&it| is_next(it) && !seen.contains(&it))
                    .collect(),
            );
        }
        layers.pop();
        layers
    }
}

/// More than the nodes of any graph here.
pub(crate) const NODES: usize = 8;

/// Directed graphs with parallel edges, zero-cost cycles, several starts and goals, and a
/// heuristic that is admissible but seldom consistent.
pub(crate) fn graphs() -> impl Strategy<Value = Graph> {
    let node = || 0..NODES - 1;
    let edges = vec((node(), node(), 0..3_u32), 0..24);
    (
        edges,
        vec(node(), 0..4),
        vec(node(), 0..3),
        vec(0..=4_u32, NODES),
    )
        .prop_map(|(edges, starts, goals, quarters)| {
            let graph = Graph::new(&edges).with(|it| (it.starts, it.goals) = (starts, goals));
            let estimate = |node| (node, graph.distance(node).unwrap_or(9) * quarters[node] / 4);
            let heuristic = (0..NODES).map(estimate).collect();
            graph.with(|it| it.heuristic = heuristic)
        })
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn look_up<C: Cost>(values: &[(usize, C)], node: usize) -> C {
    values
        .iter()
        .find(|it| it.0 == node)
        .map_or(C::ZERO, |it| it.1)
}

impl<C: Cost> SearchProblem for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, node: &usize, mut emit: impl FnMut(usize, usize, C)) {
        for (action, &(from, to, cost)) in self.edges.iter().enumerate() {
            if from == *node {
                emit(action, to, cost);
            }
        }
    }

    fn heuristic(&self, &node: &usize) -> C {
        look_up(&self.heuristic, node)
    }

    fn is_dead_end(&self, node: &usize) -> bool {
        self.dead_ends.contains(node)
    }

    fn uniform_cost(&self) -> Option<C> {
        self.uniform_cost
    }

    fn indexing(&self) -> Option<impl Indexing<usize>> {
        self.indices.as_ref().map(|_| self)
    }

    fn packing(&self) -> Option<impl Packing<usize>> {
        let count = 1 << self.packed_bits?;
        Some(packed(
            move |node: &usize| u8::try_from(node % count).unwrap(),
            usize::from,
        ))
    }

    fn dominance(&self) -> Option<impl Dominance<usize>> {
        self.order.clone()
    }

    fn reversal(&self) -> Option<impl Reversal<usize, C>> {
        self.mirror.as_ref()
    }
}

impl<C> Indexing<usize> for Graph<C> {
    fn count(&self) -> usize {
        self.indices.as_ref().unwrap().0
    }

    fn index(&self, &node: &usize) -> usize {
        self.indices.as_ref().unwrap().1[node]
    }

    fn state(&self, index: usize) -> Option<usize> {
        Some(self.unindices.as_ref()?[index])
    }
}

/// A dominance with one group.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) pairs: Vec<(usize, usize)>,
    pub(crate) group: usize,
    /// The highest rank, and each node's.
    pub(crate) ranks: Option<(u32, Vec<u32>)>,
}

impl Dominance<usize> for Order {
    fn group(&self, _: &usize) -> usize {
        self.group
    }

    fn dominates(&self, &better: &usize, &worse: &usize) -> bool {
        self.pairs.contains(&(better, worse))
    }

    fn groups(&self) -> usize {
        1
    }

    fn highest_rank(&self) -> Option<u32> {
        self.ranks.as_ref().map(|ranks| ranks.0)
    }

    fn rank(&self, &node: &usize) -> u32 {
        self.ranks.as_ref().map_or(0, |ranks| ranks.1[node])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Mirror<C> {
    pub(crate) edges: Vec<Edge<C>>,
    pub(crate) goals: Vec<usize>,
    pub(crate) heuristic: Vec<(usize, C)>,
}

impl<C: Cost> Reversal<usize, C> for Mirror<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.clone()
    }

    fn predecessors(&self, node: &usize, mut emit: impl FnMut(usize, C)) {
        for &(from, _, cost) in self.edges.iter().filter(|edge| edge.1 == *node) {
            emit(from, cost);
        }
    }

    fn backward_heuristic(&self, &node: &usize) -> C {
        look_up(&self.heuristic, node)
    }
}
