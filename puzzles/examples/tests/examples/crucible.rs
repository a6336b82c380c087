use std::collections::HashMap;

use statewalk_examples::crucible::City;
use statewalk_kit::prelude::*;

use crate::assert_solves;

const ENGINES: &[&str] = &["astar", "dijkstra", "fringe", "pathfinding-astar"];

/// Relaxes whole straight runs until nothing changes. A key is a cell and the axis of the next run.
fn least_loss(text: &str, shortest: i32, longest: i32) -> Option<u32> {
    let mut losses = HashMap::new();
    for (row, line) in (0..).zip(text.lines()) {
        losses.extend(
            (0..)
                .zip(line.chars())
                .map(|(column, digit)| ((row, column), digit.to_digit(10).unwrap())),
        );
    }
    let mut best = HashMap::from([(((0, 0), 0), 0), (((0, 0), 1), 0)]);
    let mut changed: Vec<_> = best.keys().copied().collect();
    while let Some(key @ ((row, column), axis)) = changed.pop() {
        for sign in [-1, 1] {
            let mut total = best[&key];
            for run in 1..=longest {
                let cell = (row + sign * run * axis, column + sign * run * (1 - axis));
                let Some(loss) = losses.get(&cell) else { break };
                total += loss;
                let next = (cell, 1 - axis);
                if run >= shortest && best.get(&next).is_none_or(|&known| total < known) {
                    best.insert(next, total);
                    changed.insert(0, next);
                }
            }
        }
    }
    let end = *losses.keys().max().unwrap();
    [0, 1]
        .iter()
        .filter_map(|&axis| best.get(&(end, axis)).copied())
        .min()
}

fn assert_agrees(text: &str) {
    for (shortest, longest) in [(1, 3), (4, 10)] {
        let (low, high) = (shortest.to_string(), longest.to_string());
        let options = [("shortest", low.as_str()), ("longest", high.as_str())];
        assert_solves::<City>(text, &options, ENGINES, least_loss(text, shortest, longest));
    }
}

#[test]
fn the_sample_costs_what_whole_runs_cost() {
    assert_agrees(include_str!("../../samples/crucible.txt"));
}

#[test]
fn generated_cities_cost_what_whole_runs_cost() {
    for seed in 0..6 {
        let text = Generation::new(1)
            .with_size(3 + seed, 6)
            .text::<City>(seed.into(), &[])
            .unwrap();
        let rows: Vec<_> = text.lines().skip(2).collect();
        assert_agrees(&rows.join("\n"));
    }
}

#[test]
fn a_bad_digit_or_option_is_an_error() {
    let error = read_text::<City>("1234\n1204\n1234\n", &[]).err().unwrap();
    assert!(error.to_string().contains(":2:3"), "{error}");
    assert!(read_text::<City>("123\n456\n", &[("longest", "0")]).is_err());
}
