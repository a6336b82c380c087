//! Rules that keep a cache, or fail.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use statewalk::check::{Check, Status};
use statewalk::engines::{AStar, Bfs, Dfs, Dijkstra, IdaStar};
use statewalk::{DistanceField, Engine, Error, Search, Unfinished, problem_mut, try_problem};

use crate::graph::{graphs, seeded};

/// It can be neither cloned nor compared.
#[derive(Debug)]
struct Offline(u32);

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn closures_that_change_things_find_the_optimum(graph in graphs()) {
        let moves = |&node: &usize| {
            let leaving = graph.edges.iter().filter(move |edge| edge.0 == node);
            leaving.map(|&(_, to, cost)| (to, cost))
        };
        let is_goal = |node: &usize| graph.goals.contains(node);
        let (mut expanded, mut estimated) = (0, 0);
        let counting = problem_mut(0, |node| { expanded += 1; moves(node) }, is_goal)
            .with_heuristic(|_| { estimated += 1; 0 });
        let report = AStar::new().solve(&counting).unwrap();
        let stats = *report.stats();
        drop(counting);
        prop_assert_eq!(report.cost(), dijkstra(&0, moves, is_goal).map(|it| it.1));
        prop_assert!(expanded >= stats.expanded && estimated > 0);
    }
}

#[test]
fn an_error_ends_every_search_and_comes_back_whole() {
    // The odd numbers lead to the goal without an error.
    let moves = |&n: &u32| match n {
        2 => Err(Offline(n)),
        0 => Ok(vec![(1, 1), (2, 1)]),
        _ => Ok(vec![(n + 2, 1)]),
    };
    let site = try_problem(0, moves, |&n| n == 9);
    let engines: [&mut dyn Engine<_>; 4] = [
        &mut Bfs::new(),
        &mut Dijkstra::new(),
        &mut Dfs::new(),
        &mut IdaStar::new(),
    ];
    for engine in engines {
        let error = engine.solve(&site).unwrap_err();
        assert_eq!(error.to_string(), "the rules failed: Offline(2)");
        assert!(matches!(site.take_error(), Some(Offline(2))));
    }
    let listed = Search::new(&site).nearest_first().take(99).last();
    assert!(matches!(
        listed,
        Some(Err(Unfinished::Failed(Error::Rules { .. })))
    ));
}

#[test]
fn rules_that_failed_at_the_last_state_prove_nothing() {
    let site = try_problem(0, |&n| Err::<[(u32, u32); 0], _>(Offline(n)), |_| false);
    assert!(matches!(Bfs::new().solve(&site), Err(Error::Rules { .. })));
}

#[test]
fn no_question_is_answered_once_the_rules_have_failed() {
    // Without the moves of 2, there would seem to be one route, and few states.
    let site = || {
        let moves = |&n: &u32| match n {
            2 => Err(Offline(n)),
            0 => Ok(vec![(1, 1_u32), (2, 1)]),
            _ => Ok(vec![(3, 1)]),
        };
        try_problem(0, moves, |&n| n == 3)
    };
    let report = Check::new(&site()).run();
    assert!(
        !report.is_sound()
            && report
                .findings()
                .iter()
                .all(|it| it.status() == Status::Untested)
    );
    for end in [
        report.unfinished().cloned(),
        Search::new(&site()).count_optimal_routes().err(),
        Search::new(&site()).optimal_routes().next().unwrap().err(),
        Search::new(&site()).cheapest_routes().last().unwrap().err(),
        Search::new(&site()).is_solution_unique().err(),
        Search::new(&site()).distances().err(),
        Search::new(&site()).distances_to_goals().err(),
        Search::new(&site()).flood(&mut DistanceField::new()).err(),
        Search::new(&site()).survey().findings.err(),
        Search::new(&site()).dot(9).err(),
    ] {
        assert_eq!(end.unwrap().to_string(), "the rules failed: Offline(2)");
    }
}
