//! Distances, and the states on optimal routes, against `pathfinding`.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{astar_bag, dijkstra, dijkstra_all};
use proptest::prelude::*;
use statewalk::{
    DistanceField, Error, Limits, Pair, Search, StopReason, Unfinished, problem, unweighted_problem,
};

use crate::graph::{Graph, NODES, graphs, seeded};

/// `pathfinding` has one start, so this node leads to all of ours for nothing.
const SOURCE: usize = NODES;

fn moves(graph: &Graph, node: usize) -> Vec<(usize, u32)> {
    if node == SOURCE {
        return graph.starts.iter().map(|&start| (start, 0)).collect();
    }
    let leaving = graph.edges.iter().filter(|edge| edge.0 == node);
    leaving.map(|&(_, to, cost)| (to, cost)).collect()
}

fn from_starts(graph: &Graph) -> BTreeMap<usize, u32> {
    let all = dijkstra_all(&SOURCE, |&node| moves(graph, node));
    all.into_iter().map(|(node, it)| (node, it.1)).collect()
}

/// With an indexing or without, and with a dominance and dead ends that must hide nothing.
fn tempting_graphs() -> impl Strategy<Value = Graph> {
    (graphs(), any::<bool>()).prop_map(|(graph, is_numbered)| {
        let graph = graph.ordered(&[(0, 1), (0, 2), (3, 4)]);
        let graph = graph.with(|it| it.dead_ends = vec![2, 5]);
        if is_numbered { graph.numbered() } else { graph }
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn distances_are_those_of_dijkstra_all(graph in tempting_graphs(), bound in 0..9_u32) {
        let mut expected = from_starts(&graph);
        expected.retain(|_, cost| *cost <= bound);
        let found = Search::new(&graph).max_cost(bound).distances().unwrap();
        prop_assert_eq!(&found.iter().collect::<BTreeMap<_, _>>(), &expected);
        for node in 0..NODES {
            prop_assert_eq!(found.cost(&node), expected.get(&node).copied());
            let ends = found.route(&node).map(|route| {
                let states = route.states();
                (graph.starts.contains(&states[0]), states[states.len() - 1], route.cost())
            });
            prop_assert_eq!(ends, found.cost(&node).map(|cost| (true, node, cost)));
        }
    }

    #[test]
    fn states_come_once_each_in_order_of_cost(graph in tempting_graphs()) {
        let (mut nearest, mut listed) = (Search::new(&graph).nearest_first(), Vec::new());
        while let Some((node, cost)) = nearest.next().transpose().unwrap() {
            prop_assert_eq!(nearest.route(&node).map(|route| route.cost()), Some(cost));
            listed.push((node, cost));
        }
        prop_assert!(listed.is_sorted_by_key(|it| it.1));
        listed.sort_unstable();
        prop_assert_eq!(listed, Vec::from_iter(from_starts(&graph)));
    }

    #[test]
    fn distances_to_goals_are_those_of_a_search_from_each_state(
        graph in tempting_graphs(),
        bound in 0..9_u32,
    ) {
        let found = Search::new(&graph).max_cost(bound).distances_to_goals().unwrap();
        let reachable = from_starts(&graph);
        for node in 0..NODES {
            let best = dijkstra(&node, |&it| moves(&graph, it), |it| graph.goals.contains(it));
            let expected = best.map(|it| it.1).filter(|&it| it <= bound && reachable.contains_key(&node));
            prop_assert_eq!(found.cost(&node), expected);
            let ends = found.route(&node).map(|route| {
                let states = route.states();
                (states[0], graph.goals.contains(&states[states.len() - 1]), route.cost())
            });
            prop_assert_eq!(ends, expected.map(|cost| (node, true, cost)));
        }
    }

    #[test]
    fn optimal_states_are_those_of_astar_bag(graph in graphs()) {
        // With a free cycle, `astar_bag` would list routes for ever.
        let graph = graph.with(|it| it.edges.iter_mut().for_each(|edge| edge.2 += 1));
        let bag = astar_bag(&SOURCE, |&it| moves(&graph, it), |_| 0, |it| graph.goals.contains(it));
        let expected = bag.map(|(routes, cost)| {
            let states: BTreeSet<_> = routes.flatten().filter(|&it| it != SOURCE).collect();
            (cost, Vec::from_iter(states))
        });
        let mut found = Search::new(&graph).optimal_states().unwrap();
        if let Some((_, states)) = &mut found {
            states.sort_unstable();
        }
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn a_limit_stops_distances_in_an_endless_space() {
    let endless = unweighted_problem(0_u64, |&n| [n + 1], |&n| n == 3);
    for (limits, reason) in [
        (Limits::new().expanded(50), StopReason::Expansions),
        (Limits::new().memory(1 << 16), StopReason::Memory),
    ] {
        let (search, stop) = (
            || Search::new(&endless).limits(&limits),
            Unfinished::Stopped(reason),
        );
        assert_eq!(search().distances().unwrap_err(), stop);
        assert_eq!(search().distances_to_goals().unwrap_err(), stop);
        assert_eq!(search().nearest_first().last(), Some(Err(stop)));
    }
}

#[test]
fn an_overflow_fails_distances_only_if_it_hides_a_state() {
    let there_and_back = Graph::new(&[(0, 1, 200_u8), (1, 0, 200)]);
    let found = Search::new(&there_and_back).distances().unwrap();
    assert_eq!(found.cost(&1), Some(200));

    let onward = Graph::new(&[(0, 1, 200_u8), (1, 2, 200)]);
    for found in [
        Search::new(&onward).distances().map(drop),
        Search::new(&onward).distances_to_goals().map(drop),
    ] {
        assert!(matches!(
            found,
            Err(Unfinished::Failed(Error::Overflow { .. }))
        ));
    }
}

#[test]
fn a_pair_whose_second_part_overflows_fails_distances_in_both_directions() {
    // The way through 1 is the cheapest, and cannot be summed.
    let edges = [
        (0, 1, Pair(1_u8, 200_u8)),
        (1, 2, Pair(1, 200)),
        (0, 2, Pair(9, 0)),
    ];
    let graph = Graph::new(&edges);
    for found in [
        Search::new(&graph).distances(),
        Search::new(&graph).distances_to_goals(),
    ] {
        assert!(matches!(
            found,
            Err(Unfinished::Failed(Error::Overflow { .. }))
        ));
    }
}

#[test]
fn a_negative_step_fails_distances() {
    let downhill = problem(0, |&n| [((n + 1) % 9, 2 - n)], |_| false);
    let error = Search::new(&downhill).nearest_first().last().unwrap();
    assert!(matches!(
        error,
        Err(Unfinished::Failed(Error::InvalidCost { .. }))
    ));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_field_filled_in_slices_leads_every_state_to_a_goal(
        graph in tempting_graphs(),
        is_mirrored: bool,
        bound in 0..9_u32,
        slice in 1..4_u64,
    ) {
        let reachable = from_starts(&graph);
        let graph = if is_mirrored { graph.mirrored(|_| {}) } else { graph };
        let expected = |node| {
            let best = dijkstra(&node, |&it| moves(&graph, it), |it| graph.goals.contains(it));
            best.map(|it| it.1).filter(|&it| it <= bound && (is_mirrored || reachable.contains_key(&node)))
        };
        let (mut field, limits) = (DistanceField::new(), Limits::new().expanded(slice));
        while !Search::new(&graph).max_cost(bound).limits(&limits).flood(&mut field).unwrap() {
            prop_assert!(field.iter().all(|(&node, cost)| expected(node) == Some(cost)));
        }
        for node in 0..NODES {
            prop_assert_eq!(field.cost(&graph, &node), expected(node));
            let (mut here, mut cost) = (node, 0);
            while let Some((edge, next)) = field.next_step(&graph, &here) {
                (here, cost) = (next, cost + graph.edges[edge].2);
            }
            prop_assert_eq!(graph.goals.contains(&here).then_some(cost).filter(|_| expected(here).is_some()), expected(node));
        }
    }

    #[test]
    fn a_survey_finds_the_dead_ends_the_hardest_state_and_the_quickest_ruin(graph in tempting_graphs()) {
        let (survey, in_play) = (Search::new(&graph).survey(), graph.layers(false).concat());
        let is_dead = |node: &usize| *node != SOURCE && graph.distance(*node).is_none();
        let found = survey.findings.unwrap();
        prop_assert_eq!(survey.states, in_play.len() as u64);
        prop_assert_eq!(found.dead_ends, in_play.iter().filter(|it| is_dead(it)).count() as u64);
        prop_assert_eq!(found.hardest.map(|it| it.1), in_play.iter().filter_map(|&it| graph.distance(it)).max());
        let onward = |&node: &usize| {
            let mut moves = moves(&graph, node);
            moves.retain(|(to, _)| if node == SOURCE { !is_dead(to) } else { !graph.goals.contains(&node) });
            moves
        };
        prop_assert_eq!(found.ruin.map(|it| it.cost()), dijkstra(&SOURCE, onward, is_dead).map(|it| it.1));
    }
}

#[test]
fn a_field_begins_again_when_its_goal_moves() {
    let corridor =
        |goal| Graph::new(&[(0, 1, 1_u32), (1, 2, 1), (2, 3, 1)]).with(|it| it.goals = vec![goal]);
    for corridors in [
        [3, 1].map(corridor),
        [3, 1].map(|it| corridor(it).mirrored(|_| {})),
    ] {
        let mut field = DistanceField::new();
        let costs = corridors.map(|it| {
            Search::new(&it)
                .flood(&mut field)
                .map(|_| field.cost(&it, &0))
        });
        assert_eq!(costs, [Ok(Some(3)), Ok(Some(1))]);
    }
}
