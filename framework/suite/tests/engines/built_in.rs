//! What the built-in engines do beyond what every engine must.

use proptest::collection::vec;
use proptest::prelude::{Strategy, prop_oneof};
use statewalk::engines::{
    AStar, AnytimeAStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs, Dfs, Dijkstra, Fringe,
    Greedy, IdaStar, Iddfs, ParallelIdaStar, WeightedAStar,
};
use statewalk::{Capability, Engine, Error, Fixed, Guarantee, Limits, Search};
use statewalk_suite::graph::{Fuel, Graph};
use statewalk_suite::oracle::{distances, for_all, with_costs};

type Engines = Vec<Box<dyn Engine<Graph<u32>>>>;

fn those_that_pass_once() -> Engines {
    vec![
        Box::new(Bfs::new()),
        Box::new(AStar::new()),
        Box::new(Dijkstra::new()),
        Box::new(Dfs::new()),
        Box::new(Greedy::new()),
        Box::new(WeightedAStar::new(1.5)),
        Box::new(Beam::new(9)),
        Box::new(Fringe::new()),
        Box::new(AnytimeAStar::new(3.0)),
        Box::new(BidirectionalBfs::new()),
    ]
}

#[test]
fn a_limit_gives_a_lower_bound_and_the_best_prefix() {
    let (chain, limits) = (Graph::chain(10, 1_u32), Limits::new().expanded(4));
    let others: Engines = vec![
        Box::new(Iddfs::new()),
        Box::new(IdaStar::new().table(false)),
        Box::new(ParallelIdaStar::new()),
        Box::new(BidirectionalAStar::new()),
    ];
    for mut engine in those_that_pass_once().into_iter().chain(others) {
        let promises = engine
            .solve(&chain)
            .unwrap()
            .solution()
            .unwrap()
            .guarantee()
            != Guarantee::None;
        let report = Search::new(&chain)
            .limits(&limits)
            .run(&mut engine)
            .unwrap();
        let stop = report.stop().unwrap();
        assert_eq!(stop.lower_bound() > 0, promises, "{report:?}");
        let states = stop.nearest().unwrap().states();
        assert!(
            states.len() > 1 && states.iter().copied().eq(0..states.len()),
            "{states:?}"
        );
    }
}

#[test]
fn engines_that_pass_once_count_a_chain_alike() {
    for mut engine in those_that_pass_once() {
        let stats = *engine.solve(&Graph::chain(9, 1_u32)).unwrap().stats();
        assert_eq!(
            (stats.expanded, stats.generated, stats.duplicates),
            (9, 9, 0)
        );
    }
}

#[test]
fn depth_first_engines_do_not_count_the_move_straight_back() {
    let engines: Engines = vec![
        Box::new(Dfs::new()),
        Box::new(IdaStar::new()),
        Box::new(IdaStar::new().table(false)),
        Box::new(AStar::new()),
        Box::new(Bfs::new()),
    ];
    let line = Graph::open_grid(1, 10);
    let counts = engines
        .into_iter()
        .map(|mut it| it.solve(&line).unwrap().stats().generated);
    assert_eq!(counts.collect::<Vec<_>>(), [9, 9, 9, 17, 17]);
}

#[test]
fn a_nan_heuristic_is_an_error() {
    let result = AStar::new().solve(&Graph::chain(2, 1.0).with_heuristic(1, f64::NAN));
    assert!(matches!(result, Err(Error::InvalidHeuristic { state, .. }) if state == "1"));
}

#[test]
fn a_million_moves_fit_a_small_stack() {
    let mut chain = Graph::chain(1_000_000, 1_u32);
    chain.heuristic = (0..=1_000_000).rev().collect();
    let search = move || {
        let engines: [Box<dyn Engine<_>>; 3] = [
            Box::new(Dfs::new()),
            Box::new(IdaStar::new()),
            Box::new(IdaStar::new().table(false)),
        ];
        engines.map(|mut engine| engine.solve(&chain).unwrap().cost())
    };
    let thread = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(search)
        .unwrap();
    assert_eq!(thread.join().unwrap(), [Some(1_000_000); 3]);
}

#[test]
fn ties_do_not_spread_the_search() {
    assert_eq!(
        AStar::new()
            .solve(&Graph::open_grid(10, 10))
            .unwrap()
            .stats()
            .expanded,
        18
    );
    assert_eq!(
        AStar::new()
            .solve(&Graph::open_grid(70, 90))
            .unwrap()
            .stats()
            .expanded,
        158
    );
}

#[test]
fn astar_counts_a_reopened_state() {
    let graph =
        Graph::new(&[(0, 1, 2_u32), (0, 2, 7), (1, 2, 2), (2, 3, 10)]).with_heuristic(1, 11);
    assert_eq!(AStar::new().solve(&graph).unwrap().stats().reopened, 1);
}

#[test]
fn tables_notice_an_index_out_of_range() {
    let fuel = Some(Fuel {
        levels: 4,
        is_ranked: true,
        is_dense: true,
    });
    let miscounted = Graph {
        fuel,
        ..Graph::chain(5, 1_u32)
    };
    let engines: [Box<dyn Engine<_>>; 3] = [
        Box::new(Bfs::new()),
        Box::new(AStar::new()),
        Box::new(IdaStar::new()),
    ];
    for mut engine in engines {
        let mut graph = miscounted.clone();
        graph.edges[0][0].0 = 4;
        assert!(
            matches!(engine.solve(&graph), Err(Error::OutOfRange { state, .. }) if state == "4")
        );
    }
}

/// The frontier changes its method when steps are of many kinds, or costs are huge.
#[test]
fn dijkstra_expands_each_node_once_with_few_or_many_fixed_point_steps() {
    const NODES: usize = 80;
    let steps = vec(
        prop_oneof![9 => 0..30_u32, 1 => 1 << 27..1_u32 << 28],
        1..14,
    );
    let edges = vec((0..NODES, 0..NODES, 0..100_usize), 3 * NODES);
    let graphs = (steps, edges).prop_map(|(steps, edges)| {
        let priced = |&(from, to, kind): &(_, _, usize)| (from, to, steps[kind % steps.len()]);
        Graph {
            goals: Vec::new(),
            ..Graph::with_nodes(NODES, &edges.iter().map(priced).collect::<Vec<_>>())
        }
    });
    for_all(graphs, 300, |graph| {
        let reachable = distances(graph, &graph.starts, false, |_| 1);
        let report = Dijkstra::new()
            .solve(&with_costs(graph, Fixed::whole))
            .unwrap();
        let expanded = usize::try_from(report.stats().expanded).unwrap();
        assert_eq!(expanded, reachable.iter().flatten().count());
    });
}

#[test]
fn every_engine_with_a_table_gains_from_symmetry() {
    // Each of four copies of a chain leads into every other, and no goal is in reach.
    let links =
        (0..20).flat_map(|at| (0..16).map(move |it| (at + it / 4 * 22, at + 1 + it % 4 * 22, 1)));
    let copies = Graph {
        period: Some(22),
        goals: Vec::new(),
        ..Graph::with_nodes(88, &links.collect::<Vec<_>>())
    };
    let mut engines = those_that_pass_once();
    // With no goal, the backward half has nothing to do.
    engines.pop();
    engines.extend([
        Box::new(IdaStar::new()) as Box<dyn Engine<_>>,
        Box::new(Iddfs::new()),
    ]);
    engines.push(Box::new(statewalk::engines::ParallelBfs::new()));
    for mut engine in engines {
        for off in [Capability::Guidance, Capability::Indexing] {
            let search = || Search::new(&copies).without(off);
            let [with, without] = [search(), search().without(Capability::Symmetry)]
                .map(|search| search.run(&mut engine).unwrap().stats().expanded);
            assert!(with * 3 < without, "{with} against {without}");
        }
    }
}

#[test]
fn a_route_that_disproves_its_promise_is_an_error() {
    let disproved =
        |engine: &mut dyn Engine<Graph<u32>>, graph: &Graph<u32>| match engine.solve(graph) {
            Err(Error::Disproved { capability, .. }) => Some(capability),
            other => other.map(|_| None).unwrap(),
        };
    let too_high = Graph::chain(4, 1).with_heuristic(2, 3);
    let informed: Engines = vec![
        Box::new(AStar::new()),
        Box::new(WeightedAStar::new(1.5)),
        Box::new(Fringe::new()),
        Box::new(AnytimeAStar::new(3.0)),
        Box::new(IdaStar::new()),
        Box::new(ParallelIdaStar::new()),
        Box::new(BidirectionalAStar::new()),
    ];
    for mut engine in informed {
        assert_eq!(
            disproved(&mut engine, &too_high),
            Some(Capability::Heuristic)
        );
    }
    let unconcerned: Engines = vec![
        Box::new(Bfs::new()),
        Box::new(Dijkstra::new()),
        Box::new(Greedy::new()),
    ];
    for mut engine in unconcerned {
        assert_eq!(disproved(&mut engine, &too_high), None);
    }
    let mut behind = Graph::chain(4, 1);
    behind.backward_heuristic[2] = 3;
    let found = disproved(&mut BidirectionalAStar::new(), &behind);
    assert_eq!(found, Some(Capability::Heuristic));
    let uneven = Graph {
        uniform_cost: Some(1),
        ..Graph::new(&[(0, 1, 1), (1, 2, 5)])
    };
    assert_eq!(
        disproved(&mut Bfs::new(), &uneven),
        Some(Capability::UniformCost)
    );
    let unlike = Graph {
        period: Some(3),
        goals: vec![1, 4],
        ..Graph::with_nodes(6, &[(0, 5, 1), (2, 1, 1)])
    };
    assert_eq!(
        disproved(&mut Bfs::new(), &unlike),
        Some(Capability::Symmetry)
    );
}

#[test]
fn rounding_does_not_disprove_a_heuristic() {
    let mut chain = Graph::chain(5000, 0.1_f32);
    chain.heuristic = (0..=5000_u16)
        .rev()
        .map(|left| f32::from(left) * 0.1)
        .collect();
    assert!(AStar::new().solve(&chain).unwrap().solution().is_some());
}
