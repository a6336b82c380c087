use std::time::Duration;

use gridmap::{Cell, JumpPointSearch, Query};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::engines::AStar;
use statewalk::{Cancel, Cost, Engine, Event, Fixed, Limits, Outcome, Search, StopReason};
use statewalk_kit::{Puzzle, read_text};

use crate::{generated, query};

fn assert_agrees(jumps: &mut JumpPointSearch, query: &Query) {
    let report = jumps.solve(query).unwrap();
    assert_eq!(
        report.cost(),
        AStar::new().solve(query).unwrap().cost(),
        "{query:?}"
    );
    match report.outcome() {
        Outcome::Solved(solution) => solution.route().replay(query).unwrap(),
        Outcome::Unsolvable => {}
        Outcome::Stopped(stop) => panic!("stopped: {}", stop.reason()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn jumps_cost_what_astar_does_and_replay(
        seed: u64,
        size in (1..28_u32, 1..28_u32),
        walls in 0.0..0.45,
        water in prop::sample::select(&["0", "0", "0.3"][..]),
        block in prop::sample::select(&["1", "1", "2", "6"][..]),
        directions in prop::sample::select(&["8", "8", "8", "4"][..]),
    ) {
        let walls = format!("{walls:.2}");
        let options = [("walls", walls.as_str()), ("water", water), ("block", block)];
        // Two maps, so that the engine must also forget one for the other.
        let text = generated(seed, size, 10, &options) + &generated(!seed, (12, 12), 3, &options);
        let mut jumps = JumpPointSearch::new();
        for query in read_text(text, &[("directions", directions)]).unwrap() {
            assert_agrees(&mut jumps, &query);
        }
    }
}

#[test]
fn runs_of_hundreds_of_cells_are_seen_to_their_ends() {
    let mut rows = vec![".".repeat(530); 270];
    rows[0].replace_range(400..401, "@");
    rows[260].replace_range(260..261, "@");
    let rows = rows.join(" ");
    for to in [
        "255,0", "256,0", "399,0", "529,0", "259,259", "269,269", "529,269",
    ] {
        assert_agrees(&mut JumpPointSearch::new(), &query(&rows, "0,0", to, "8"));
    }
}

fn winding() -> Query {
    query(".@..... .@.@@@. .@...@. .@@@.@. .....@.", "0,0", "6,4", "8")
}

fn stop_reason(query: &Query, limits: &Limits) -> Option<StopReason> {
    let report = Search::new(query)
        .limits(limits)
        .run(&mut JumpPointSearch::new())
        .unwrap();
    report.stop().map(statewalk::Stop::reason)
}

#[test]
fn limits_hold_while_tables_are_built_and_afterwards() {
    let query = winding();
    let cancel = Cancel::new();
    cancel.cancel();
    for _ in 0..2 {
        assert_eq!(
            stop_reason(&query, &Limits::new().memory(100)),
            Some(StopReason::Memory)
        );
        assert_eq!(
            stop_reason(&query, &Limits::new().time(Duration::ZERO)),
            Some(StopReason::Time)
        );
        assert_eq!(
            stop_reason(&query, &Limits::new().cancelled_by(&cancel)),
            Some(StopReason::Cancelled)
        );
        assert_eq!(stop_reason(&query, &Limits::new()), None);
    }
}

#[test]
fn a_stopped_search_has_a_true_bound_and_a_route_so_far() {
    let (query, limits) = (winding(), Limits::new().expanded(3));
    let report = Search::new(&query)
        .limits(&limits)
        .run(&mut JumpPointSearch::new())
        .unwrap();
    let stop = report.stop().unwrap();
    assert_eq!(
        (stop.reason(), report.stats().expanded),
        (StopReason::Expansions, 3)
    );
    assert!(Fixed::whole(10) < stop.lower_bound() && stop.lower_bound() <= Fixed::whole(22));
    assert_eq!(
        stop.nearest().unwrap().states().last(),
        Some(&Cell::new(4, 4))
    );
}

#[test]
fn a_cost_limit_stops_the_search_only_below_the_answer() {
    for (query, cost) in [(winding(), 22), (query("....", "0,0", "3,0", "8"), 3)] {
        let within = |most| {
            Search::new(&query)
                .max_cost(Fixed::whole(most))
                .run(&mut JumpPointSearch::new())
                .unwrap()
        };
        assert_eq!(within(cost).cost(), Some(Fixed::whole(cost)));
        assert_eq!(within(cost - 1).stop().unwrap().reason(), StopReason::Cost);
    }
}

#[test]
fn an_observer_sees_the_bends() {
    let mut expanded = Vec::new();
    let mut record = |event: Event<'_, Cell, Fixed>| {
        if let Event::Expanded { state, cost, .. } = event {
            expanded.push(format!("{state:?} {}", cost.to_f64()));
        }
    };
    Search::new(&winding())
        .observer(&mut record)
        .run(&mut JumpPointSearch::new())
        .unwrap();
    let bends = [
        "(0, 0) 0",
        "(0, 4) 4",
        "(4, 4) 8",
        "(4, 2) 10",
        "(2, 2) 12",
        "(2, 0) 14",
        "(6, 0) 18",
    ];
    assert_eq!(expanded, bends);
}

#[test]
fn jumps_are_the_default_only_once_a_map_has_had_several_queries() {
    let text = generated(3, (20, 20), 12, &[]);
    let engines = |options| {
        read_text::<Query>(text.as_str(), options)
            .unwrap()
            .iter()
            .map(Query::default_engine)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        engines(&[]),
        [["astar"; 8].as_slice(), &["jps"; 4]].concat()
    );
    assert_eq!(engines(&[("directions", "4")]), ["astar"; 12]);
    assert_eq!(winding().default_engine(), "astar");
}
