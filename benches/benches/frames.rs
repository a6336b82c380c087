//! How much longer than the median the slowest slice of a search takes, on a map of 1024 × 1024.
//!
//! A slice counts at its fastest of several runs, so that the system's own hiccups drop out.

use std::time::{Duration, Instant};

use statewalk::engines::{AStar, Bfs};
use statewalk::{Limits, Ongoing, Resume, Search};
use statewalk_benches::arguments;
use statewalk_kit::Random;
use statewalk_kit::prelude::*;

/// Entering a cell costs 1 to 9. It may have an indexing.
struct Terrain(Grid<u32>, bool);

impl SearchProblem for Terrain {
    type State = Position;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [Position::new(0, 0)]
    }

    fn is_goal(&self, &cell: &Position) -> bool {
        cell == self.0.bottom_right()
    }

    fn successors(&self, &from: &Position, mut emit: impl FnMut(Direction, Position, u32)) {
        for (direction, cell) in self.0.neighbors(from) {
            emit(direction, cell, self.0[cell]);
        }
    }

    fn heuristic(&self, cell: &Position) -> u32 {
        cell.manhattan(self.0.bottom_right())
    }

    fn indexing(&self) -> Option<impl Indexing<Position>> {
        self.1.then(|| index_by(&self.0, |&cell| cell))
    }
}

fn main() {
    if !arguments::choose("frames") {
        return;
    }
    // Without `--bench`, or with `--test`, cargo only tests that a benchmark runs.
    let side = if arguments::has("--bench") && !arguments::has("--test") {
        1024
    } else {
        64
    };
    let mut random = Random::new(25);
    let grid =
        Grid::filled(side, side, ()).map(|()| *random.pick(&[1, 2, 3, 4, 5, 6, 7, 8, 9]).unwrap());
    for (store, is_indexed) in [("indexed", true), ("hashed", false)] {
        let terrain = Terrain(grid.clone(), is_indexed);
        for is_prepared in [false, true] {
            report(
                &format!("astar, {store}"),
                &terrain,
                is_prepared,
                AStar::new,
            );
            report(&format!("bfs, {store}"), &terrain, is_prepared, Bfs::new);
        }
    }
}

fn report<E: Resume<Terrain>>(name: &str, terrain: &Terrain, is_prepared: bool, engine: fn() -> E) {
    let run = |_| {
        let mut plan = Ongoing::new(engine());
        if is_prepared {
            plan = plan.assume_unchanged();
            plan.prepare(terrain, terrain.0.len()).unwrap();
        }
        slices(terrain, &mut plan)
    };
    let fastest =
        |a: Vec<Duration>, b: Vec<_>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    let mut times = (0..5).map(run).reduce(fastest).unwrap_or_default();
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    let (way, ratio) = (
        if is_prepared { "prepared" } else { "plain" },
        slowest.div_duration_f64(median),
    );
    println!("{name:15} {way:9} median {median:9.1?}  slowest {slowest:9.1?}  ratio {ratio:5.1}");
}

fn slices(terrain: &Terrain, plan: &mut Ongoing<impl Resume<Terrain>>) -> Vec<Duration> {
    let (limits, mut times) = (Limits::new().expanded(1000), Vec::new());
    loop {
        let started = Instant::now();
        let report = Search::new(terrain).limits(&limits).advance(plan).unwrap();
        times.push(started.elapsed());
        if report.is_some() {
            return times;
        }
    }
}
