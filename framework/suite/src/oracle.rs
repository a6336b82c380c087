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
    let root = graph.edges.len();
    let edges = || {
        graph
            .edges
            .iter()
            .enumerate()
            .flat_map(|(from, list)| list.iter().map(move |&(to, cost)| (from, to, cost)))
    };
    let reached = dijkstra_all(&root, |&node| -> Vec<_> {
        if node == root {
            return sources.iter().map(|&source| (source, 0)).collect();
        }
        let oriented = edges().map(|(from, to, cost)| {
            if backward {
                (to, from, cost)
            } else {
                (from, to, cost)
            }
        });
        oriented
            .filter(|edge| edge.0 == node)
            .map(|(_, to, cost)| (to, weight(cost)))
            .collect()
    });
    (0..root)
        .map(|node| reached.get(&node).map(|&(_, distance)| distance))
        .collect()
}

fn best(graph: &Graph<u32>, weight: fn(u32) -> u32) -> Option<u32> {
    let from_starts = distances(graph, &graph.starts, false, weight);
    graph
        .goals
        .iter()
        .filter_map(|&goal| from_starts[goal])
        .min()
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
    (1..11_usize)
        .prop_flat_map(move |nodes| {
            let ends = (vec(0..nodes, 0..3), vec(0..nodes, 1..3));
            (
                vec((0..nodes, 0..nodes, costs()), 0..3 * nodes),
                ends,
                vec(0..=4_u32, nodes),
                0..12_u32,
            )
        })
        .prop_map(|(mut edges, (starts, goals), shares, step)| {
            let uniform_cost = (step < 3).then_some(step);
            for edge in &mut edges {
                edge.2 = uniform_cost.unwrap_or(edge.2);
            }
            // One share for all makes the heuristics consistent, where no dead end is near.
            let nodes = shares.len();
            let shares = &shares[..if step % 3 == 0 { 1 } else { nodes }];
            informed(
                Graph {
                    starts,
                    goals,
                    uniform_cost,
                    ..Graph::with_nodes(nodes, &edges)
                },
                shares,
            )
        })
}

/// Three copies of a graph, whose moves may lead to the next copy or the last. Neither the starts nor
/// the heuristics are symmetric.
pub fn symmetric_graphs() -> impl Strategy<Value = Graph<u32>> {
    (plain_graphs(), vec(0..3_usize, 7), vec(0..=4_u32, 1..6)).prop_map(|(base, shifts, shares)| {
        let (period, mut shifts) = (base.edges.len(), shifts.into_iter().cycle());
        let in_copy = |node: usize, copy: usize| node + copy % 3 * period;
        let mut edges = Vec::new();
        for (from, moves) in base.edges.iter().enumerate() {
            for (&(to, cost), shift) in moves.iter().zip(&mut shifts) {
                edges.extend(
                    (0..3).map(|copy| (in_copy(from, copy), in_copy(to, copy + shift), cost)),
                );
            }
        }
        let graph = Graph {
            starts: base
                .starts
                .iter()
                .zip(shifts)
                .map(|(&it, copy)| in_copy(it, copy))
                .collect(),
            goals: (0..3 * period)
                .filter(|it| base.goals.contains(&(it % period)))
                .collect(),
            uniform_cost: base.uniform_cost,
            period: Some(period),
            ..Graph::with_nodes(3 * period, &edges)
        };
        informed(graph, &shares)
    })
}

/// Roads between six places burn fuel, and some end at a pump.
pub fn fuel_graphs() -> impl Strategy<Value = Graph<u32>> {
    const PLACES: usize = 6;
    const LEVELS: usize = 4;
    let roads = vec(
        (0..PLACES, 0..PLACES, 0..6_u32, 0..3_usize, 0..4_u32),
        4..14,
    );
    (roads, any::<[bool; 2]>(), vec(0..=4_u32, 7)).prop_map(
        |(roads, [is_ranked, is_dense], shares)| {
            let mut edges = Vec::new();
            for (from, to, cost, burn, pump) in roads {
                for level in burn..LEVELS {
                    let left = if pump == 0 { LEVELS - 1 } else { level - burn };
                    edges.push((from * LEVELS + level, to * LEVELS + left, cost));
                }
            }
            let graph = Graph {
                starts: vec![LEVELS - 2],
                goals: ((PLACES - 1) * LEVELS..PLACES * LEVELS).collect(),
                fuel: Some(Fuel {
                    levels: LEVELS,
                    is_ranked,
                    is_dense,
                }),
                ..Graph::with_nodes(PLACES * LEVELS, &edges)
            };
            informed(graph, &shares)
        },
    )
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
        Self {
            cost: best(graph, |cost| cost),
            moves: best(graph, |_| 1),
        }
    }

    /// Whatever an engine says, stopped or not, must be true.
    pub fn allows<C: Cost>(&self, graph: &Graph<C>, outcome: &Outcome<Graph<C>>) {
        let optimum = self.cost.map_or(f64::INFINITY, f64::from);
        let holds = match outcome {
            Outcome::Unsolvable => self.cost.is_none(),
            Outcome::Stopped(stop) => stop.lower_bound().to_f64() <= optimum,
            Outcome::Solved(solution) => {
                let route = solution.route();
                route.replay(graph).is_ok()
                    && match solution.guarantee() {
                        Guarantee::Optimal => route.cost().to_f64() <= optimum,
                        Guarantee::FewestMoves => {
                            u32::try_from(route.actions().len()).ok() == self.moves
                        }
                        Guarantee::WithinFactor(factor) => {
                            route.cost().to_f64() <= optimum * factor + 1e-9
                        }
                        _ => true,
                    }
            }
        };
        assert!(holds, "{outcome:?}, but the optimum is {optimum}");
    }
}

pub fn with_costs<C: Cost>(graph: &Graph<u32>, convert: fn(u32) -> C) -> Graph<C> {
    let all = |costs: &[u32]| costs.iter().copied().map(convert).collect();
    let edges = (graph.edges.iter())
        .map(|list| list.iter().map(|&(to, cost)| (to, convert(cost))).collect());
    Graph {
        edges: edges.collect(),
        starts: graph.starts.clone(),
        goals: graph.goals.clone(),
        heuristic: all(&graph.heuristic),
        backward_heuristic: all(&graph.backward_heuristic),
        ..Graph::new(&[])
    }
}
