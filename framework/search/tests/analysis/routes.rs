//! All optimal routes, their count, and the cheapest few.

use std::time::Duration;

use proptest::prelude::*;
use statewalk::{
    Cancel, Error, Limits, Route, Search, SearchProblem, StopReason, Unfinished, problem,
    unweighted_problem,
};

use crate::graph::{Graph, graphs, seeded};

fn open_grid(side: i32, step: u32) -> impl SearchProblem<Cost = u32> {
    let steps = move |&(x, y): &(i32, i32)| {
        let inside = move |&(x, y): &(i32, i32)| (0..side).contains(&x) && (0..side).contains(&y);
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            .into_iter()
            .filter(inside)
            .map(move |at| (at, step))
    };
    problem((0, 0), steps, move |&at| at == (side - 1, side - 1))
}

fn costs<P: SearchProblem>(
    routes: impl Iterator<Item = Result<Route<P>, Unfinished>>,
) -> Vec<Result<P::Cost, Unfinished>> {
    routes.map(|route| Ok(route?.cost())).collect()
}

/// Each route's cost, start and actions, once it has been replayed.
fn listed(graph: &Graph, routes: statewalk::Routes<'_, Graph>) -> Vec<(u32, usize, Vec<usize>)> {
    let routes = routes
        .map(Result::unwrap)
        .inspect(|route| route.replay(graph).unwrap());
    routes
        .map(|it| (it.cost(), it.states()[0], it.actions().to_vec()))
        .collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn routes_match_brute_force_whatever_dominates(graph in graphs(), is_numbered: bool) {
        let from = |&start: &usize| graph.routes_from(start).into_iter().map(move |(cost, actions)| (cost, start, actions));
        let mut expected: Vec<_> = graph.starts.iter().flat_map(from).collect();
        expected.sort();
        expected.dedup();
        let graph = if is_numbered { graph.numbered() } else { graph }.ordered(&[(1, 2), (2, 1)]);

        let mut all = listed(&graph, Search::new(&graph).cheapest_routes());
        prop_assert!(all.is_sorted_by_key(|route| route.0));
        all.sort();
        prop_assert_eq!(&all, &expected);

        let best = expected.first().map(|route| route.0);
        expected.retain(|route| Some(route.0) == best);
        let mut optimal = listed(&graph, Search::new(&graph).optimal_routes());
        optimal.sort();
        prop_assert_eq!(&optimal, &expected);
        let count = Search::new(&graph).count_optimal_routes().unwrap();
        prop_assert_eq!((count.cost(), count.exact()), (best, Some(expected.len() as u128)));
    }

    #[test]
    fn a_limit_cuts_the_list_short_and_says_so(graph in graphs(), most in 0..12_u64, dearest in 0..4_u32) {
        let limits = Limits::new().expanded(most);
        let search = || Search::new(&graph);
        for (whole, mut cut) in [
            (search().cheapest_routes(), search().limits(&limits).cheapest_routes()),
            (search().cheapest_routes(), search().max_cost(dearest).cheapest_routes()),
            (search().optimal_routes(), search().limits(&limits).optimal_routes()),
            (search().optimal_routes(), search().max_cost(dearest).optimal_routes()),
        ].map(|(whole, cut)| (costs(whole), costs(cut))) {
            if cut.pop_if(|last| matches!(last, Err(Unfinished::Stopped(_)))).is_some() {
                prop_assert!(whole.starts_with(&cut));
            } else {
                prop_assert_eq!(whole, cut);
            }
        }
    }
}

#[test]
fn an_open_grid_has_a_binomial_count_which_may_overflow() {
    let count = |side| {
        Search::new(&open_grid(side, 1))
            .count_optimal_routes()
            .unwrap()
    };
    assert_eq!(Search::new(&open_grid(4, 1)).optimal_routes().count(), 20);
    assert_eq!(count(4).to_string(), "20");
    assert_eq!(
        count(51).exact(),
        Some(100_891_344_545_564_193_334_812_497_256)
    );
    assert_eq!((count(100).cost(), count(100).exact()), (Some(198), None));
    assert!(count(100).to_string().starts_with("more than 3402"));
}

#[test]
fn routes_come_lazily_from_a_grid_that_has_too_many() {
    let grid = open_grid(100, 1);
    assert_eq!(
        costs(Search::new(&grid).optimal_routes().take(50)),
        vec![Ok(198); 50]
    );
    assert_eq!(
        costs(Search::new(&grid).cheapest_routes().take(50)),
        vec![Ok(198); 50]
    );
    let free = open_grid(30, 0);
    assert_eq!(
        costs(Search::new(&free).optimal_routes().take(50)),
        vec![Ok(0); 50]
    );
}

#[test]
fn a_grid_of_free_moves_counts_its_self_avoiding_walks() {
    assert_eq!(
        Search::new(&open_grid(5, 0))
            .count_optimal_routes()
            .unwrap()
            .exact(),
        Some(8512)
    );
    assert_eq!(Search::new(&open_grid(4, 1)).cheapest_routes().count(), 184);
    let limits = Limits::new().expanded(10_000);
    let hopeless = Search::new(&open_grid(20, 0))
        .limits(&limits)
        .count_optimal_routes();
    assert_eq!(hopeless, Err(Unfinished::Stopped(StopReason::Expansions)));
}

#[test]
fn the_next_best_routes_come_in_order() {
    let graph = Graph::new(&[(0, 3, 5_u32), (0, 1, 1), (1, 3, 2), (0, 2, 1), (2, 3, 1)]);
    assert_eq!(
        costs(Search::new(&graph).cheapest_routes()),
        [Ok(2), Ok(3), Ok(5)]
    );
}

#[test]
fn a_move_that_is_listed_twice_makes_one_route() {
    let echo = problem(0, |_| [(1, 2_u32), (1, 1), (1, 1)], |&n| n == 1);
    assert_eq!(costs(Search::new(&echo).optimal_routes()), [Ok(1)]);
    assert_eq!(costs(Search::new(&echo).cheapest_routes()), [Ok(1)]);
}

#[test]
fn a_state_may_have_very_many_moves() {
    let fan = unweighted_problem(0, |_| (0..40_000).map(|n| 1 + n % 20_000), |&n| n > 0);
    assert_eq!(
        Search::new(&fan).count_optimal_routes().unwrap().exact(),
        Some(20_000)
    );
}

#[test]
fn rounding_hides_no_optimal_route() {
    let graph = Graph::new(&[
        (0, 1, 0.1),
        (1, 2, 0.2),
        (0, 2, 0.3),
        (2, 3, 0.0),
        (0, 3, 0.300_001),
    ]);
    assert_eq!(
        Search::new(&graph).count_optimal_routes().unwrap().exact(),
        Some(2)
    );
}

#[test]
fn overflow_and_invalid_costs_are_errors_only_where_they_matter() {
    let graph = Graph::new(&[(0, 1, 200_u8), (1, 3, 100), (0, 2, 120), (2, 3, 130)]);
    assert_eq!(costs(Search::new(&graph).optimal_routes()), [Ok(250)]);
    let all = costs(Search::new(&graph).cheapest_routes());
    assert!(matches!(
        all[..],
        [Ok(250), Err(Unfinished::Failed(Error::Overflow { .. }))]
    ));
    let negative = Graph::new(&[(0, 1, 1.0), (0, 1, -1.0)]);
    for routes in [
        Search::new(&negative).optimal_routes(),
        Search::new(&negative).cheapest_routes(),
    ] {
        assert!(matches!(
            costs(routes)[..],
            [Err(Unfinished::Failed(Error::InvalidCost { .. }))]
        ));
    }
}

#[test]
fn an_endless_branch_without_a_route_does_not_hold_up_the_others() {
    // Below zero lies an endless corridor.
    let steps = |&n: &i64| {
        if n < 0 {
            vec![(n - 1, 1_u32)]
        } else {
            vec![(-1, 1), (n + 1, 500), (2, 1500)]
        }
    };
    let trap = problem(0, steps, |&n| n == 2);
    let limits = Limits::new().expanded(100_000);
    assert_eq!(
        costs(Search::new(&trap).limits(&limits).cheapest_routes()),
        [
            Ok(1000),
            Ok(1500),
            Err(Unfinished::Stopped(StopReason::Expansions))
        ]
    );
}

#[test]
fn every_limit_ends_an_endless_search() {
    let (endless, cancel) = (
        unweighted_problem(0_u64, |&n| [n + 1], |_| false),
        Cancel::new(),
    );
    cancel.cancel();
    for (limits, reason) in [
        (
            Limits::new().time(Duration::from_millis(10)),
            StopReason::Time,
        ),
        (Limits::new().memory(100_000), StopReason::Memory),
        (Limits::new().cancelled_by(&cancel), StopReason::Cancelled),
    ] {
        let (search, stop) = (
            || Search::new(&endless).limits(&limits),
            Unfinished::Stopped(reason),
        );
        assert_eq!(costs(search().optimal_routes()), [Err(stop.clone())]);
        assert_eq!(costs(search().cheapest_routes()), [Err(stop.clone())]);
        assert_eq!(search().count_optimal_routes(), Err(stop));
    }
}

#[test]
fn a_long_route_needs_no_deep_stack() {
    let chain = unweighted_problem(0_u32, |&n| [n + 1], |&n| n == 100_000);
    assert_eq!(costs(Search::new(&chain).optimal_routes()), [Ok(100_000)]);
    assert_eq!(costs(Search::new(&chain).cheapest_routes()), [Ok(100_000)]);
    assert_eq!(
        Search::new(&chain).count_optimal_routes().unwrap().exact(),
        Some(1)
    );
}

#[test]
fn an_overestimate_on_a_route_is_an_error_and_not_a_count() {
    let graph = Graph::new(&[(0, 1, 1_u32), (1, 2, 1)]).with(|it| it.heuristic = vec![(1, 9)]);
    for routes in [
        Search::new(&graph).optimal_routes(),
        Search::new(&graph).cheapest_routes(),
    ] {
        assert!(matches!(
            costs(routes)[..],
            [Err(Unfinished::Failed(Error::Disproved { .. }))]
        ));
    }
}
