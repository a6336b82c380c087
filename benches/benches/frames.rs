//! How much longer than the median the slowest slice of a search takes, on a map of 1024 × 1024.
//!
//! A slice counts at its fastest of several runs, so that the system's own hiccups drop out.

#[path = "users/terrain.rs"]
mod terrain;

use std::time::{Duration, Instant};

use statewalk::engines::{AStar, Bfs};
use statewalk::{Limits, Ongoing, Resume, Search, SearchProblem};
use statewalk_benches::arguments::{self, sized};
use terrain::Terrain;

fn main() {
    if !arguments::choose("frames") {
        return;
    }
    let city = terrain::city(sized(1024, 64));
    for is_prepared in [false, true] {
        let (indexed, hashed) = (
            Terrain::<true>(city.clone()),
            Terrain::<false>(city.clone()),
        );
        report("astar, indexed", &indexed, is_prepared, AStar::new);
        report("bfs, indexed", &indexed, is_prepared, Bfs::new);
        report("astar, hashed", &hashed, is_prepared, AStar::new);
        report("bfs, hashed", &hashed, is_prepared, Bfs::new);
    }
}

fn report<const IS_INDEXED: bool, E: Resume<Terrain<IS_INDEXED>>>(
    name: &str,
    terrain: &Terrain<IS_INDEXED>,
    is_prepared: bool,
    engine: fn() -> E,
) {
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

fn slices<P: SearchProblem>(terrain: &P, plan: &mut Ongoing<impl Resume<P>>) -> Vec<Duration> {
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
