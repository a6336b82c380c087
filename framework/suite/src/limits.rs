//! An engine obeys every limit, a stop is never mistaken for an answer, and an observer sees it all.

use std::collections::HashSet;
use std::time::Duration;

use statewalk::{Cancel, Event, Guarantee, Limits, Report, Search, Stats, StopReason};

use crate::endless::Endless;
use crate::graph::Graph;
use crate::subject::{Subject, reason};

fn stops_for<T: Subject>(search: Search<'_, Endless>, expected: StopReason) {
    if let Some(report) = T::report(search) {
        assert_eq!(reason(&report), Some(expected));
    }
}

pub fn the_limit_on_expansions_is_exact<T: Subject>() {
    let (chain, limits) = (Graph::chain(10, 1_u32), Limits::new().expanded(4));
    if let Some(report) = T::report(Search::new(&chain).limits(&limits)) {
        assert_eq!(reason(&report), Some(StopReason::Expansions));
        assert_eq!(report.stats().expanded, 4);
        assert!(report.stop().is_some_and(|stop| stop.lower_bound() <= 10));
    }
}

pub fn a_limit_never_yields_a_false_optimum<T: Subject>() {
    let graph = Graph::new(&[(0, 3, 10_u32), (0, 1, 1), (1, 2, 1), (2, 3, 1)]);
    let limits = Limits::new().expanded(1);
    if let Some(report) = T::report(Search::new(&graph).limits(&limits)) {
        match report.solution() {
            Some(solution) => assert_ne!(solution.guarantee(), Guarantee::Optimal),
            None => assert_eq!(reason(&report), Some(StopReason::Expansions)),
        }
    }
}

pub fn a_cost_limit_ends_an_endless_space<T: Subject>() {
    // Without a table the paths number 3 to the power of the limit, or more.
    let limit = if T::is_tableless() { 2 } else { 20 };
    stops_for::<T>(Search::new(&Endless).max_cost(limit), StopReason::Cost);
}

pub fn a_route_that_costs_exactly_the_limit_is_found<T: Subject>() {
    let chain = Graph::chain(6, 2_u32);
    let within = |limit| T::report(Search::new(&chain).max_cost(limit));
    if let [Some(enough), Some(short)] = [12, 11].map(within) {
        assert_eq!(enough.cost(), Some(12));
        assert_eq!(reason(&short), Some(StopReason::Cost));
    }
}

pub fn a_time_limit_ends_an_endless_space<T: Subject>() {
    let limits = Limits::new().time(Duration::from_millis(10));
    stops_for::<T>(Search::new(&Endless).limits(&limits), StopReason::Time);
}

pub fn another_thread_can_cancel_an_endless_search<T: Subject>() {
    let cancel = Cancel::new();
    let limits = Limits::new().cancelled_by(&cancel);
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(5));
        cancel.cancel();
    });
    stops_for::<T>(Search::new(&Endless).limits(&limits), StopReason::Cancelled);
}

pub fn a_memory_limit_stops_the_engine_or_bounds_its_table<T: Subject>() {
    const LIMIT: usize = 200_000;
    let limits = Limits::new().memory(LIMIT).expanded(60_000);
    if let Some(report) = T::report(Search::new(&Endless).limits(&limits)) {
        let (reason, stats) = (reason(&report).unwrap(), report.stats());
        assert!([StopReason::Memory, StopReason::Expansions].contains(&reason));
        assert!(stats.peak_bytes < 2 * LIMIT as u64, "{stats:?}");
    }
}

/// The outcome and the counters.
fn summary(report: &Report<Graph<u32>>) -> (String, Stats) {
    let mut stats = *report.stats();
    stats.time = Duration::ZERO;
    (format!("{:?}", report.outcome()), stats)
}

pub fn nothing_is_left_from_the_last_search<T: Subject>() {
    let (large, small) = (Graph::open_grid(6, 5), Graph::chain(3, 1));
    // A limit on expansions keeps threads in one order.
    let (many, few) = (Limits::new().expanded(1 << 40), Limits::new().expanded(5));
    let mut reused = T::engine();
    let graphs = [&large, &small, &large, &large];
    for (graph, limits) in graphs.into_iter().zip([&many, &many, &few, &many]) {
        let search = || Search::new(graph).limits(limits);
        let [again, fresh] = [search().run(&mut reused), search().run(&mut T::engine())];
        assert_eq!(again.as_ref().map(summary), fresh.as_ref().map(summary));
    }
}

pub fn an_observer_sees_each_expansion_after_its_state_was_reached<T: Subject>() {
    let (grid, limits) = (Graph::open_grid(4, 3), Limits::new().expanded(1 << 40));
    let (mut reached, mut expanded) = (HashSet::new(), 0);
    let mut observer = |event: Event<'_, usize, u32>| match event {
        Event::Reached { state, parent, .. } => {
            assert!(parent.is_none_or(|parent| reached.contains(parent)));
            reached.insert(*state);
        }
        Event::Expanded { state, .. } => {
            assert!(reached.contains(state));
            expanded += 1;
        }
        _ => {}
    };
    let search = || Search::new(&grid).limits(&limits);
    let watched = T::report(search().observer(&mut observer));
    if let Some((watched, alone)) = watched.zip(T::report(search())) {
        assert!(expanded > 0);
        assert_eq!(expanded, watched.stats().expanded);
        assert_eq!(watched.cost(), alone.cost());
        let counts = |it: &Stats| [it.expanded, it.generated, it.duplicates];
        assert_eq!(counts(watched.stats()), counts(alone.stats()));
    }
}
