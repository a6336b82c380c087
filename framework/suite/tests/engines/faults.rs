//! Kinds of fault that search libraries are known to have, each on its smallest input.

use statewalk::engines::{AStar, Dfs, IdaStar};
use statewalk::{Cost, Engine, Error, Fixed, Guarantee, Outcome, Report, SearchProblem};

use crate::graph::{Fuel, Graph};
use crate::roster::{Entry, engines};

/// Runs every engine, replays every route, and hands each result to `check`.
fn each<C: Cost>(
    graph: &Graph<C>,
    check: impl Fn(&Entry<Graph<C>>, Result<Report<Graph<C>>, Error>),
) {
    for mut entry in engines() {
        let result = entry.engine.solve(graph);
        if let Some(solution) = result.as_ref().ok().and_then(Report::solution) {
            assert_eq!(solution.route().replay(graph), Ok(()), "{}", entry.name);
        }
        check(&entry, result);
    }
}

/// Every engine finds a route, and the optimal ones find `cost`.
fn optimum_is<C: Cost>(graph: &Graph<C>, cost: C) {
    each(graph, |entry, result| {
        let found = result
            .unwrap()
            .cost()
            .unwrap_or_else(|| panic!("{} found no route", entry.name));
        if entry.guarantee == Guarantee::Optimal {
            assert_eq!(found, cost, "{}", entry.name);
        }
    });
}

fn all_find<C: Cost>(graph: &Graph<C>, cost: C) {
    each(graph, |entry, result| {
        assert_eq!(result.map(|it| it.cost()), Ok(Some(cost)), "{}", entry.name);
    });
}

#[test]
fn an_inconsistent_heuristic_reopens_a_state() {
    let graph =
        Graph::new(&[(0, 1, 2_u32), (0, 2, 7), (1, 2, 2), (2, 3, 10)]).with_heuristic(1, 11);
    optimum_is(&graph, 14);
    assert_eq!(AStar::new().solve(&graph).unwrap().stats().reopened, 1);
}

#[test]
fn deepening_accepts_no_goal_past_its_bound() {
    optimum_is(&Graph::new(&[(0, 2, 9_u32), (0, 1, 2), (1, 2, 3)]), 5);
}

#[test]
fn bidirectional_search_looks_past_the_first_meeting() {
    all_find(&Graph::new(&[(0, 1, 4_u32), (1, 2, 4), (0, 2, 7)]), 7);
}

#[test]
fn a_cycle_that_costs_nothing_ends() {
    all_find(&Graph::new(&[(0, 1, 2_u32), (1, 1, 0), (1, 2, 3)]), 5);
    all_find(
        &Graph::new(&[(0, 1, 0_u32), (1, 2, 0), (2, 0, 0), (2, 3, 5)]),
        5,
    );
}

#[test]
fn a_cycle_with_no_way_out_is_unsolvable() {
    let graph = Graph::with_nodes(4, &[(0, 1, 1_u32), (1, 2, 1), (2, 0, 1)]);
    each(&graph, |entry, result| {
        assert!(
            matches!(result.unwrap().outcome(), Outcome::Unsolvable),
            "{}",
            entry.name
        );
    });
}

#[test]
fn overflow_on_a_route_that_does_not_matter_is_ignored() {
    all_find(
        &Graph::new(&[(0, 1, 200_u8), (1, 3, 100), (0, 2, 120), (2, 3, 130)]),
        250,
    );
}

#[test]
fn overflow_on_the_only_route_is_an_error() {
    each(
        &Graph::new(&[(0, 1, 200_u8), (1, 2, 100)]),
        |entry, result| {
            assert!(
                matches!(result, Err(Error::Overflow { .. })),
                "{}: {result:?}",
                entry.name
            );
        },
    );
}

#[test]
fn the_highest_cost_that_fits_is_a_cost_like_any_other() {
    all_find(
        &Graph::new(&[(0, 1, 200_u8), (1, 2, 55)]).with_heuristic(0, 255),
        255,
    );
    all_find(&Graph::new(&[(0, 1, 200_u8), (1, 2, 55)]), 255);
}

#[test]
fn fractional_and_very_large_costs_add_up() {
    all_find(&Graph::chain(3, 0.5_f64), 1.5);
    all_find(&Graph::chain(3, Fixed::from_f64(0.5)), Fixed::from_f64(1.5));
    optimum_is(
        &Graph::new(&[(0, 1, 3_u128), (0, 2, 1 << 90), (1, 2, 1 << 70)]),
        (1 << 70) + 3,
    );
}

#[test]
fn a_negative_or_nan_cost_is_an_error_that_names_the_state_and_the_action() {
    for cost in [-1.0, f64::NAN] {
        each(&Graph::new(&[(0, 1, cost)]), |entry, result| {
            let Err(Error::InvalidCost { state, action, .. }) = result else {
                panic!("{}: {result:?}", entry.name)
            };
            assert_eq!(
                (state.as_str(), action.as_str()),
                ("0", "0"),
                "{}",
                entry.name
            );
        });
    }
}

#[test]
fn a_nan_heuristic_is_an_error() {
    let result = AStar::new().solve(&Graph::chain(2, 1.0).with_heuristic(1, f64::NAN));
    assert!(matches!(result, Err(Error::InvalidHeuristic { state, .. }) if state == "1"));
}

#[test]
fn an_infinite_cost_is_no_move_at_all() {
    each(&Graph::new(&[(0, 1, f64::INFINITY)]), |entry, result| {
        assert!(
            matches!(result.unwrap().outcome(), Outcome::Unsolvable),
            "{}",
            entry.name
        );
    });
}

#[test]
fn fewest_moves_on_unequal_costs_is_never_called_optimal() {
    each(
        &Graph::new(&[(0, 2, 9_u32), (0, 1, 2), (1, 2, 3)]),
        |entry, result| {
            let report = result.unwrap();
            assert_eq!(
                report.solution().unwrap().guarantee(),
                entry.guarantee,
                "{}",
                entry.name
            );
            if entry.guarantee == Guarantee::FewestMoves {
                assert_eq!(report.cost(), Some(9), "{}", entry.name);
            }
        },
    );
}

#[test]
fn of_parallel_edges_the_cheaper_is_named() {
    const JUMP: usize = 1;
    each(&Graph::new(&[(0, 1, 5_u32), (0, 1, 2)]), |entry, result| {
        assert_eq!(
            result.unwrap().solution().unwrap().route().actions(),
            [JUMP],
            "{}",
            entry.name
        );
    });
}

#[test]
fn a_start_that_is_a_goal_costs_nothing() {
    each(&Graph::<u32>::new(&[]), |entry, result| {
        let report = result.unwrap();
        let route = report.solution().unwrap().route();
        assert_eq!(
            (route.cost(), route.states(), route.actions()),
            (0, &[0][..], &[][..]),
            "{}",
            entry.name
        );
    });
}

#[test]
fn there_may_be_several_starts_or_none() {
    optimum_is(
        &Graph {
            starts: vec![0, 5],
            ..Graph::chain(7, 1_u32)
        },
        2,
    );
    each(
        &Graph {
            starts: vec![],
            ..Graph::chain(7, 1_u32)
        },
        |entry, result| {
            assert!(
                matches!(result.unwrap().outcome(), Outcome::Unsolvable),
                "{}",
                entry.name
            );
        },
    );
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
fn dominance_keeps_a_cheaper_way_with_less_fuel() {
    // Places have two levels of fuel. Place 2 is one dear move away with more fuel, or two cheap
    // moves with less, and either is enough for the goal.
    let edges = [(0, 5, 10_u32), (0, 2, 1), (2, 4, 1), (4, 7, 1), (5, 7, 1)];
    for (is_ranked, is_dense) in [(true, true), (true, false), (false, true), (false, false)] {
        let fuel = Some(Fuel {
            levels: 2,
            is_ranked,
            is_dense,
        });
        optimum_is(
            &Graph {
                fuel,
                ..Graph::new(&edges)
            },
            3,
        );
    }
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
fn an_index_out_of_range_is_an_error_that_names_the_state() {
    struct Miscounted;

    impl SearchProblem for Miscounted {
        type State = usize;
        type Action = ();
        type Cost = u32;

        fn starts(&self) -> impl IntoIterator<Item = usize> {
            [0]
        }

        fn is_goal(&self, state: &usize) -> bool {
            *state == 9
        }

        fn successors(&self, state: &usize, mut emit: impl FnMut((), usize, u32)) {
            emit((), state + 1, 1);
        }

        fn indexing(&self) -> Option<impl statewalk::Indexing<usize>> {
            Some(statewalk::capability::indexed(5, |&state| state))
        }
    }

    for mut entry in engines()
        .into_iter()
        .filter(|entry| entry.engine.needs().is_empty())
    {
        match entry.engine.solve(&Miscounted) {
            Err(Error::OutOfRange { state, .. }) => assert_eq!(state, "5", "{}", entry.name),
            other => {
                assert!(entry.ignores_indexing(), "{}: {other:?}", entry.name);
                assert_eq!(other.unwrap().cost(), Some(9), "{}", entry.name);
            }
        }
    }
}
