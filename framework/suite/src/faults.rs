//! Kinds of fault that search libraries are known to have, each on its smallest input.

use statewalk::{Cost, Error, Fixed, Guarantee, Outcome};

use crate::graph::{Fuel, Graph};
use crate::subject::Subject;

/// It finds a route, and of `cost` if it is optimal.
fn optimum_is<T: Subject, C: Cost>(graph: &Graph<C>, cost: C) {
    if let Some(result) = T::solve(graph) {
        let found = result.unwrap().cost().expect("there is a route");
        let is_right = found == cost || T::GUARANTEE != Guarantee::Optimal;
        assert!(is_right, "{found} is not {cost}");
    }
}

fn cost_is<T: Subject, C: Cost>(graph: &Graph<C>, cost: C) {
    if let Some(result) = T::solve(graph) {
        assert_eq!(result.map(|it| it.cost()), Ok(Some(cost)));
    }
}

fn is_unsolvable<T: Subject, C: Cost>(graph: &Graph<C>) {
    if let Some(result) = T::solve(graph) {
        assert!(matches!(result.unwrap().outcome(), Outcome::Unsolvable));
    }
}

pub fn an_inconsistent_heuristic_reopens_a_state<T: Subject>() {
    let graph = Graph::new(&[(0, 1, 2_u32), (0, 2, 7), (1, 2, 2), (2, 3, 10)]);
    optimum_is::<T, _>(&graph.with_heuristic(1, 11), 14);
}

pub fn deepening_accepts_no_goal_past_its_bound<T: Subject>() {
    optimum_is::<T, _>(&Graph::new(&[(0, 2, 9_u32), (0, 1, 2), (1, 2, 3)]), 5);
}

pub fn bidirectional_search_looks_past_the_first_meeting<T: Subject>() {
    optimum_is::<T, _>(&Graph::new(&[(0, 1, 4_u32), (1, 2, 4), (0, 2, 7)]), 7);
}

pub fn a_cycle_that_costs_nothing_ends<T: Subject>() {
    cost_is::<T, _>(&Graph::new(&[(0, 1, 2_u32), (1, 1, 0), (1, 2, 3)]), 5);
    let ring = Graph::new(&[(0, 1, 0_u32), (1, 2, 0), (2, 0, 0), (2, 3, 5)]);
    cost_is::<T, _>(&ring, 5);
}

pub fn a_cycle_with_no_way_out_is_unsolvable<T: Subject>() {
    let ring = Graph::with_nodes(4, &[(0, 1, 1_u32), (1, 2, 1), (2, 0, 1)]);
    is_unsolvable::<T, _>(&ring);
}

pub fn overflow_on_a_route_that_does_not_matter_is_ignored<T: Subject>() {
    let graph = Graph::new(&[(0, 1, 200_u8), (1, 3, 100), (0, 2, 120), (2, 3, 130)]);
    cost_is::<T, _>(&graph, 250);
}

pub fn overflow_on_the_only_route_is_an_error<T: Subject>() {
    if let Some(result) = T::solve(&Graph::new(&[(0, 1, 200_u8), (1, 2, 100)])) {
        assert!(matches!(result, Err(Error::Overflow { .. })), "{result:?}");
    }
}

pub fn the_highest_cost_that_fits_is_a_cost_like_any_other<T: Subject>() {
    let graph = Graph::new(&[(0, 1, 200_u8), (1, 2, 55)]);
    cost_is::<T, _>(&graph, 255);
    cost_is::<T, _>(&graph.with_heuristic(0, 255), 255);
}

pub fn fractional_and_very_large_costs_add_up<T: Subject>() {
    cost_is::<T, _>(&Graph::chain(3, 0.5_f64), 1.5);
    cost_is::<T, _>(&Graph::chain(3, Fixed::from_f64(0.5)), Fixed::from_f64(1.5));
    let vast = Graph::new(&[(0, 1, 3_u128), (0, 2, 1 << 90), (1, 2, 1 << 70)]);
    optimum_is::<T, _>(&vast, (1 << 70) + 3);
}

pub fn a_negative_or_nan_cost_is_an_error_that_names_the_state_and_the_action<T: Subject>() {
    for cost in [-1.0, f64::NAN] {
        match T::solve(&Graph::new(&[(0, 1, cost)])) {
            Some(Err(Error::InvalidCost { state, action, .. })) => {
                assert_eq!([state, action], ["0", "0"]);
            }
            other => assert!(other.is_none(), "{other:?}"),
        }
    }
}

pub fn an_infinite_cost_is_no_move_at_all<T: Subject>() {
    is_unsolvable::<T, _>(&Graph::new(&[(0, 1, f64::INFINITY)]));
}

pub fn fewest_moves_on_unequal_costs_is_never_called_optimal<T: Subject>() {
    if let Some(result) = T::solve(&Graph::new(&[(0, 2, 9_u32), (0, 1, 2), (1, 2, 3)])) {
        let report = result.unwrap();
        assert_eq!(report.solution().unwrap().guarantee(), T::GUARANTEE);
        assert!(T::GUARANTEE != Guarantee::FewestMoves || report.cost() == Some(9));
    }
}

pub fn of_parallel_edges_the_cheaper_is_named<T: Subject>() {
    if let Some(result) = T::solve(&Graph::new(&[(0, 1, 5_u32), (0, 1, 2)])) {
        assert_eq!(result.unwrap().solution().unwrap().route().actions(), [1]);
    }
}

pub fn a_start_that_is_a_goal_costs_nothing<T: Subject>() {
    if let Some(result) = T::solve(&Graph::<u32>::new(&[])) {
        let route = result.unwrap().solution().unwrap().route().clone();
        assert_eq!((route.cost(), route.into_parts()), (0, (vec![0], vec![])));
    }
}

pub fn there_may_be_several_starts_or_none<T: Subject>() {
    let from = |starts| Graph::chain(7, 1_u32).with(|it| it.starts = starts);
    optimum_is::<T, _>(&from(vec![0, 5]), 2);
    is_unsolvable::<T, _>(&from(vec![]));
}

pub fn dominance_keeps_a_cheaper_way_with_less_fuel<T: Subject>() {
    // Places have two levels of fuel. Place 2 is one costly move away with more fuel, or two cheap
    // moves with less, and either is enough for the goal.
    let edges = [(0, 5, 10_u32), (0, 2, 1), (2, 4, 1), (4, 7, 1), (5, 7, 1)];
    for (is_ranked, is_dense) in [(true, true), (true, false), (false, true), (false, false)] {
        let fuel = Some(Fuel {
            levels: 2,
            is_ranked,
            is_dense,
        });
        optimum_is::<T, _>(&Graph::new(&edges).with(|it| it.fuel = fuel), 3);
    }
}

pub fn an_index_out_of_range_is_an_error_that_names_the_state<T: Subject>() {
    // An engine that searched from the goal would name the last node.
    let miscounted = Graph::chain(9, 1_u32).with(|it| (it.indices, it.is_reversible) = (5, false));
    match T::solve(&miscounted) {
        Some(Err(Error::OutOfRange { state, .. })) => assert_eq!(state, "5"),
        // It never asks for an index.
        other => assert!(other.is_none_or(|it| it.unwrap().cost() == Some(9))),
    }
}
