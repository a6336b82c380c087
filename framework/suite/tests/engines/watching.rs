//! Every engine feeds the observer, and counts what it tells it.

use std::collections::HashSet;

use statewalk::{Event, Search};

use crate::graph::Graph;
use crate::roster::engines;

#[test]
fn an_observer_sees_each_expansion_after_its_state_was_reached() {
    let grid = Graph::open_grid(4, 3);
    for mut entry in engines() {
        let (mut reached, mut expanded) = (HashSet::new(), 0);
        let mut observer = |event: Event<'_, usize, u32>| match event {
            Event::Reached { state, parent, .. } => {
                assert!(
                    parent.is_none_or(|parent| reached.contains(parent)),
                    "{}",
                    entry.name
                );
                reached.insert(*state);
            }
            Event::Expanded { state, .. } => {
                assert!(reached.contains(state), "{}", entry.name);
                expanded += 1;
            }
            _ => {}
        };
        let watched = Search::new(&grid)
            .observer(&mut observer)
            .run(&mut entry.engine)
            .unwrap();
        let alone = entry.engine.solve(&grid).unwrap();
        assert!(expanded > 0, "{}", entry.name);
        let counts = |stats: &statewalk::Stats| (stats.expanded, stats.generated, stats.duplicates);
        assert_eq!(expanded, watched.stats().expanded, "{}", entry.name);
        assert_eq!(
            (watched.cost(), counts(watched.stats())),
            (alone.cost(), counts(alone.stats())),
            "{}",
            entry.name
        );
    }
}

#[test]
fn engines_that_pass_once_count_a_chain_alike() {
    let chain = Graph::chain(9, 1_u32);
    for mut entry in engines() {
        let stats = *entry.engine.solve(&chain).unwrap().stats();
        let repeats = ["iddfs", "idastar", "bidirectional-astar"];
        if !repeats.iter().any(|name| entry.name.contains(name)) {
            assert_eq!(
                (stats.expanded, stats.generated, stats.duplicates),
                (9, 9, 0),
                "{}",
                entry.name
            );
        }
    }
}

#[test]
fn depth_first_engines_do_not_count_the_move_straight_back() {
    let line = Graph::open_grid(1, 10);
    for mut entry in engines() {
        let expected = match entry.name {
            "dfs" | "idastar" | "idastar:table=off" => 9,
            "astar" | "bfs" => 17,
            _ => continue,
        };
        assert_eq!(
            entry.engine.solve(&line).unwrap().stats().generated,
            expected,
            "{}",
            entry.name
        );
    }
}
