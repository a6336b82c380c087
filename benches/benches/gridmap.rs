//! Moving AI scenarios from the folder that `STATEWALK_DATA` names, or else generated ones.

use std::path::PathBuf;

use arrayvec::ArrayVec;
use criterion::{BatchSize, Criterion};
use gridmap::{Cell, JumpPointSearch, Map, Query};
use statewalk::engines::AStar;
use statewalk::{Engine, Fixed, SearchProblem};
use statewalk_benches::arguments::sized;
use statewalk_benches::{each, settings};
use statewalk_kit::{Generation, read_file, read_text};

/// Scenarios are sorted by length, so every fifth row is a fair sample.
const STRIDE: usize = 5;

fn main() {
    let mut criterion = settings().configure_from_args();
    if let Some(data) = std::env::var_os("STATEWALK_DATA").map(PathBuf::from) {
        for name in ["den520d", "brc202d", "random512-10-0"] {
            let all = read_file(data.join(format!("movingai/{name}.map.scen")), &[]).unwrap();
            let queries: Vec<Query> = all.into_iter().step_by(sized(STRIDE, 500)).collect();
            scenario(&mut criterion, name, &queries);
        }
    } else {
        for (name, side, walls, block) in [
            ("blocks256", 256, "0.3", "24"),
            ("noise512", 512, "0.1", "1"),
        ] {
            let request = Generation::new(sized(200, 2)).with_size(side, side);
            let text = request
                .text::<Query>(1, &[("walls", walls), ("block", block)])
                .unwrap();
            scenario(&mut criterion, name, &read_text(text, &[]).unwrap());
        }
    }
    criterion.final_summary();
}

fn scenario(criterion: &mut Criterion, name: &str, queries: &[Query]) {
    let map = queries[0].map();
    JumpPointSearch::prepare(map);
    let last = &queries[queries.len() - 1];
    let cost = AStar::new().solve(last).unwrap().cost();
    assert_eq!(
        pathfinding_astar(last).map(|(_, bits)| bits),
        cost.map(Fixed::to_bits)
    );

    let mut group = statewalk_bench::cases(criterion, name, queries, &["jps", "astar"]);
    each(&mut group, "pathfinding-astar", queries, pathfinding_astar);
    group.finish();

    criterion.bench_function(&format!("gridmap/{name}/jps-tables"), |bencher| {
        let fresh = || Map::new(map.terrain().clone()).unwrap();
        bencher.iter_batched_ref(
            fresh,
            |map| JumpPointSearch::prepare(map),
            BatchSize::PerIteration,
        );
    });
}

/// The peer adds up the same fixed-point costs, as plain integers.
fn pathfinding_astar(query: &Query) -> Option<(Vec<Cell>, u64)> {
    let successors = |cell: &Cell| {
        let mut list = ArrayVec::<_, 8>::new();
        query.successors(cell, |_, next, cost| list.push((next, cost.to_bits())));
        list
    };
    let heuristic = |cell: &Cell| query.heuristic(cell).to_bits();
    pathfinding::prelude::astar(&query.from(), successors, heuristic, |cell| {
        query.is_goal(cell)
    })
}
