//! Twenty cases with no heuristic written: blind search, and A* with tables that the time includes.

// The gallery's crate would bring the whole command line with it.
#[path = "../../puzzles/examples/src/cube.rs"]
pub mod cube;
#[path = "../../puzzles/examples/src/sliding.rs"]
pub mod sliding;

use criterion::Criterion;
use statewalk::engines::{AStar, Bfs};
use statewalk::{Engine, Search};
use statewalk_benches::arguments::{is_trial, sized};
use statewalk_benches::{each, settings};
use statewalk_kit::{Generation, Puzzle, read_text};

/// This and the next give their expansions.
fn blind<P: Puzzle>(cases: &[P]) -> u64 {
    let mut engine = Bfs::new();
    cases
        .iter()
        .map(|case| engine.solve(case).unwrap().stats().expanded)
        .sum()
}

fn informed<P: Puzzle>(cases: &[P]) -> u64 {
    let (tables, mut engine) = (Search::new(&cases[0]).build_tables().unwrap(), AStar::new());
    let solve = |case| {
        assert!(tables.serve(case));
        Search::new(case)
            .tables(&tables)
            .run(&mut engine)
            .unwrap()
            .stats()
            .expanded
    };
    cases.iter().map(solve).sum()
}

fn race<P: Puzzle>(criterion: &mut Criterion) {
    let text = Generation::new(sized(20, 1)).text::<P>(1, &[]).unwrap();
    let file = [read_text::<P>(text, &[]).unwrap()];
    let (by_bfs, by_tables) = (blind(&file[0]), informed(&file[0]));
    println!(
        "{}: bfs expands {by_bfs} states, and astar with tables {by_tables}",
        P::NAME
    );
    let mut group = criterion.benchmark_group(P::NAME);
    each(&mut group, "bfs", &file, |cases| blind(cases));
    each(&mut group, "tables-and-astar", &file, |cases| {
        informed(cases)
    });
    group.finish();
}

fn main() {
    let mut criterion = settings().configure_from_args();
    race::<sliding::Sliding>(&mut criterion);
    // Blind search of a cube takes minutes in an unoptimised build.
    if !is_trial() {
        race::<cube::Scramble>(&mut criterion);
    }
    criterion.final_summary();
}
