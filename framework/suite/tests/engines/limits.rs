//! Every engine obeys every limit, and a stop is never mistaken for an answer.

use std::time::Duration;

use statewalk::{Cancel, Guarantee, Limits, Report, Search, SearchProblem, Stats, StopReason};

use crate::endless::Endless;
use crate::graph::Graph;
use crate::roster::engines;

fn reason<P: SearchProblem>(report: &Report<P>) -> Option<StopReason> {
    report.stop().map(statewalk::Stop::reason)
}

#[test]
fn a_limit_gives_a_lower_bound_and_the_best_prefix() {
    let (chain, limits) = (Graph::chain(10, 1_u32), Limits::new().expanded(4));
    for mut entry in engines() {
        let report = Search::new(&chain)
            .limits(&limits)
            .run(&mut entry.engine)
            .unwrap();
        let stop = report
            .stop()
            .unwrap_or_else(|| panic!("{}: {report:?}", entry.name));
        assert_eq!(
            (stop.reason(), report.stats().expanded),
            (StopReason::Expansions, 4),
            "{}",
            entry.name
        );
        assert!(stop.lower_bound() <= 10, "{}", entry.name);
        if entry.is_peer() {
            continue;
        }
        assert!(
            stop.lower_bound() > 0 || entry.guarantee == Guarantee::None,
            "{}",
            entry.name
        );
        let states = stop.nearest().unwrap().states();
        assert!(
            states.len() > 1 && states.iter().copied().eq(0..states.len()),
            "{}: {states:?}",
            entry.name
        );
    }
}

#[test]
fn a_limit_never_yields_a_false_optimum() {
    let graph = Graph::new(&[(0, 3, 10_u32), (0, 1, 1), (1, 2, 1), (2, 3, 1)]);
    let limits = Limits::new().expanded(1);
    for mut entry in engines() {
        let report = Search::new(&graph)
            .limits(&limits)
            .run(&mut entry.engine)
            .unwrap();
        assert_ne!(
            report.solution().map(statewalk::Solution::guarantee),
            Some(Guarantee::Optimal),
            "{}",
            entry.name
        );
        if entry.guarantee == Guarantee::Optimal {
            assert_eq!(
                reason(&report),
                Some(StopReason::Expansions),
                "{}",
                entry.name
            );
        }
    }
}

#[test]
fn a_cost_limit_ends_an_endless_space() {
    for mut entry in engines() {
        // Without a table the paths number 3 to the power of the limit, or far more for a peer.
        let limit = if !entry.is_tableless() {
            20
        } else if entry.is_peer() {
            2
        } else {
            7
        };
        let report = Search::new(&Endless)
            .max_cost(limit)
            .run(&mut entry.engine)
            .unwrap();
        assert_eq!(reason(&report), Some(StopReason::Cost), "{}", entry.name);
    }
}

#[test]
fn a_route_that_costs_exactly_the_limit_is_found() {
    let chain = Graph::chain(6, 2_u32);
    for mut entry in engines() {
        let mut run = |limit| {
            Search::new(&chain)
                .max_cost(limit)
                .run(&mut entry.engine)
                .unwrap()
        };
        assert_eq!(
            (run(12).cost(), reason(&run(11))),
            (Some(12), Some(StopReason::Cost)),
            "{}",
            entry.name
        );
    }
}

#[test]
fn a_time_limit_ends_an_endless_space() {
    let limits = Limits::new().time(Duration::from_millis(10));
    for mut entry in engines() {
        let report = Search::new(&Endless)
            .limits(&limits)
            .run(&mut entry.engine)
            .unwrap();
        assert_eq!(reason(&report), Some(StopReason::Time), "{}", entry.name);
    }
}

#[test]
fn another_thread_can_cancel_an_endless_search() {
    for mut entry in engines() {
        let cancel = Cancel::new();
        let limits = Limits::new().cancelled_by(&cancel);
        let canceller = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(5));
            cancel.cancel();
        });
        let report = Search::new(&Endless)
            .limits(&limits)
            .run(&mut entry.engine)
            .unwrap();
        assert_eq!(
            reason(&report),
            Some(StopReason::Cancelled),
            "{}",
            entry.name
        );
        canceller.join().unwrap();
    }
}

#[test]
fn a_memory_limit_stops_an_engine_or_bounds_its_table() {
    const LIMIT: usize = 200_000;
    let limits = Limits::new().memory(LIMIT).expanded(60_000);
    for mut entry in engines() {
        let report = Search::new(&Endless)
            .limits(&limits)
            .run(&mut entry.engine)
            .unwrap();
        let is_deepening = entry.name.contains("iddfs") || entry.name.contains("idastar");
        let expected = if is_deepening {
            StopReason::Expansions
        } else {
            StopReason::Memory
        };
        assert_eq!(reason(&report), Some(expected), "{}", entry.name);
        assert!(
            report.stats().peak_bytes < 2 * LIMIT as u64,
            "{}: {:?}",
            entry.name,
            report.stats()
        );
    }
}

#[test]
fn nothing_is_left_from_the_last_search() {
    let (large, small) = (Graph::open_grid(6, 5), Graph::chain(3, 1));
    let (none, few) = (Limits::new(), Limits::new().expanded(5));
    let searches = [
        (&large, &none),
        (&small, &none),
        (&large, &few),
        (&large, &none),
    ];
    let summary = |report: Report<_>| {
        let mut stats: Stats = *report.stats();
        stats.time = Duration::ZERO;
        (format!("{:?}", report.outcome()), stats)
    };
    for (index, mut reused) in engines().into_iter().enumerate() {
        // Its counters depend on how its threads happen to run.
        if reused.name == "parallel-idastar" {
            continue;
        }
        for (graph, limits) in searches {
            let search = || Search::new(graph).limits(limits);
            let fresh = search()
                .run(&mut engines().swap_remove(index).engine)
                .unwrap();
            assert_eq!(
                summary(search().run(&mut reused.engine).unwrap()),
                summary(fresh),
                "{}",
                reused.name
            );
        }
    }
}
