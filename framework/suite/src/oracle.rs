//! Random directed graphs, and their right answers by `pathfinding`, called directly.

use pathfinding::prelude::dijkstra_all;
use proptest::collection::vec;
use proptest::prelude::{Strategy, any, prop_oneof};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use statewalk::{Cost, Guarantee, Outcome};

use crate::graph::{Fuel, Graph};

/// The least total `weight` from any of `sources` to each node, along or against the edges.
pub fn distances(
    graph: &Graph<u32>,
    sources: &[usize],
    backward: bool,
    weight: fn(u32) -> u32,
) -> Vec<Option<u32>> {
    // `pathfinding` has one source, so this node leads to them all for nothing.
    let root = graph.edges.len();
    let mut moves = vec![Vec::new(); root];
    moves.push(sources.iter().map(|&source| (source, 0)).collect());
    for (from, to, cost) in graph.all_edges() {
        let (near, far) = if backward { (to, from) } else { (from, to) };
        moves[near].push((far, weight(cost)));
    }
    let reached = dijkstra_all(&root, |&node| moves[node].clone());
    (0..root).map(|node| Some(reached.get(&node)?.1)).collect()
}

/// Adds heuristics that are random shares of the truth, and so admissible but not consistent.
fn informed(mut graph: Graph<u32>, shares: &[u32]) -> Graph<u32> {
    let to_goals = distances(&graph, &graph.goals, true, |cost| cost);
    let from_starts = distances(&graph, &graph.starts, false, |cost| cost);
    for node in 0..graph.edges.len() {
        let share = shares[node % shares.len()];
        graph.heuristic[node] = to_goals[node].unwrap_or(40) * share / 4;
        graph.backward_heuristic[node] = from_starts[node].unwrap_or(40) * (4 - share) / 4;
        if to_goals[node].is_none() && share < 2 {
            graph.dead_ends.push(node);
        }
    }
    graph
}

pub fn plain_graphs() -> impl Strategy<Value = Graph<u32>> {
    let costs = || prop_oneof![0..2_u32, 0..10_u32, 0..5000_u32];
    let parts = (1..11_usize).prop_flat_map(move |nodes| {
        let edges = vec((0..nodes, 0..nodes, costs()), 0..3 * nodes);
        let ends = (vec(0..nodes, 0..3), vec(0..nodes, 1..3));
        (edges, ends, vec(0..=4_u32, nodes), 0..12_u32)
    });
    parts.prop_map(|(mut edges, (starts, goals), shares, step)| {
        let (uniform_cost, nodes) = ((step < 3).then_some(step), shares.len());
        for edge in &mut edges {
            edge.2 = uniform_cost.unwrap_or(edge.2);
        }
        let mut graph = Graph::with_nodes(nodes, &edges);
        (graph.starts, graph.goals, graph.uniform_cost) = (starts, goals, uniform_cost);
        // One share for all makes the heuristics consistent, where no dead end is near.
        informed(graph, &shares[..if step % 3 == 0 { 1 } else { nodes }])
    })
}

/// Three copies of a graph, whose moves may lead to the next copy or the last. Neither the starts nor
/// the heuristics are symmetric.
pub fn symmetric_graphs() -> impl Strategy<Value = Graph<u32>> {
    (plain_graphs(), vec(0..3_usize, 7), vec(0..=4_u32, 1..6)).prop_map(|(base, shifts, shares)| {
        let (period, mut shifts) = (base.edges.len(), shifts.into_iter().cycle());
        let in_copy = |node: usize, copy: usize| node + copy % 3 * period;
        let mut edges = Vec::new();
        for ((from, to, cost), shift) in base.all_edges().zip(&mut shifts) {
            edges.extend((0..3).map(|copy| (in_copy(from, copy), in_copy(to, copy + shift), cost)));
        }
        let mut graph = Graph::with_nodes(3 * period, &edges);
        let starts = base.starts.iter().zip(shifts);
        graph.starts = starts.map(|(&it, copy)| in_copy(it, copy)).collect();
        let is_goal = |node: &usize| base.goals.contains(&(node % period));
        graph.goals = (0..3 * period).filter(is_goal).collect();
        (graph.uniform_cost, graph.period) = (base.uniform_cost, Some(period));
        informed(graph, &shares)
    })
}

/// Roads between six places burn fuel, and some end at a pump.
pub fn fuel_graphs() -> impl Strategy<Value = Graph<u32>> {
    const PLACES: usize = 6;
    const LEVELS: usize = 4;
    let road = (0..PLACES, 0..PLACES, 0..6_u32, 0..3_usize, 0..4_u32);
    let parts = (vec(road, 4..14), any::<[bool; 2]>(), vec(0..=4_u32, 7));
    parts.prop_map(|(roads, [is_ranked, is_dense], shares)| {
        let mut edges = Vec::new();
        for (from, to, cost, burn, pump) in roads {
            for level in burn..LEVELS {
                let left = if pump == 0 { LEVELS - 1 } else { level - burn };
                edges.push((from * LEVELS + level, to * LEVELS + left, cost));
            }
        }
        let mut graph = Graph::with_nodes(PLACES * LEVELS, &edges);
        graph.starts = vec![LEVELS - 2];
        graph.goals = ((PLACES - 1) * LEVELS..PLACES * LEVELS).collect();
        graph.fuel = Some(Fuel {
            levels: LEVELS,
            is_ranked,
            is_dense,
        });
        informed(graph, &shares)
    })
}

pub fn for_all(graphs: impl Strategy<Value = Graph<u32>>, cases: u32, check: impl Fn(&Graph<u32>)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1072),
        failure_persistence: None,
        ..Config::default()
    };
    let run = TestRunner::new(config).run(&graphs, |graph| {
        check(&graph);
        Ok(())
    });
    run.unwrap();
}

/// The right answers for one graph.
pub struct Truth {
    pub cost: Option<u32>,
    moves: Option<u32>,
}

impl Truth {
    pub fn of(graph: &Graph<u32>) -> Self {
        let [cost, moves] = [|cost| cost, |_| 1].map(|weight: fn(u32) -> u32| {
            let from_starts = distances(graph, &graph.starts, false, weight);
            graph.goals.iter().filter_map(|&it| from_starts[it]).min()
        });
        Self { cost, moves }
    }

    /// Whatever an engine says, stopped or not, must be true.
    pub fn allows<C: Cost>(&self, graph: &Graph<C>, outcome: &Outcome<Graph<C>>) {
        let optimum = self.cost.map_or(f64::INFINITY, f64::from);
        let holds = match outcome {
            Outcome::Unsolvable => self.cost.is_none(),
            Outcome::Stopped(stop) => stop.lower_bound().to_f64() <= optimum,
            Outcome::Solved(solution) => {
                let route = solution.route();
                let (cost, moves) = (route.cost().to_f64(), route.actions().len());
                assert_eq!(route.replay(graph), Ok(()));
                match solution.guarantee() {
                    Guarantee::Optimal => cost <= optimum,
                    Guarantee::FewestMoves => u32::try_from(moves).ok() == self.moves,
                    Guarantee::WithinFactor(factor) => cost <= optimum * factor + 1e-9,
                    _ => true,
                }
            }
        };
        assert!(holds, "{outcome:?}, but the optimum is {optimum}");
    }
}

pub fn with_costs<C: Cost>(graph: &Graph<u32>, convert: fn(u32) -> C) -> Graph<C> {
    let all = |costs: &[u32]| costs.iter().copied().map(convert).collect();
    let priced = |(from, to, cost)| (from, to, convert(cost));
    let edges: Vec<_> = graph.all_edges().map(priced).collect();
    Graph {
        starts: graph.starts.clone(),
        goals: graph.goals.clone(),
        heuristic: all(&graph.heuristic),
        backward_heuristic: all(&graph.backward_heuristic),
        ..Graph::with_nodes(graph.edges.len(), &edges)
    }
}
