//! Criterion benchmarks of a puzzle, in one call.
//!
//! Make this crate a dev-dependency, so that criterion stays out of normal builds. It re-exports
//! [`criterion`], whose version is therefore part of this crate's API.
//!
//! ```no_run
//! # fn wrap<Maze: statewalk_kit::Puzzle>() {
//! use statewalk_bench::criterion::Criterion;
//!
//! let mut criterion = Criterion::default().configure_from_args();
//! statewalk_bench::samples::<Maze>(&mut criterion, "samples", &["bfs", "astar"]);
//! criterion.final_summary();
//! # }
//! ```

use std::fmt::Display;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use criterion;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use statewalk::{Engine, Limits, Search, SearchProblem};
use statewalk_kit::{Engines, Puzzle};

/// A search that takes longer than this could not be sampled in any reasonable time.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Adds a group for the file at `path`, or for each file in that folder, named `puzzle/file`.
///
/// A group has one benchmark for each of `engines`, which are named as on the command line, such
/// as `idastar:table=off`. Its throughput is in cases.
///
/// # Panics
///
/// If there is no file, a file cannot be read, or as [`cases`] does.
pub fn samples<P: Puzzle>(criterion: &mut Criterion, path: impl AsRef<Path>, engines: &[&str]) {
    let path = path.as_ref();
    let files = or_panic(path.display(), files_at(path));
    assert!(!files.is_empty(), "{} holds no samples", path.display());
    for file in files {
        let read = or_panic("a bad sample", statewalk_kit::read_file::<P>(&file, &[]));
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        cases(criterion, &name, &read, engines).finish();
    }
}

/// Adds one group for cases that are already in memory, and returns it for more benchmarks.
///
/// # Panics
///
/// If an engine's name or option is wrong, or as [`engine`] does.
pub fn cases<'c, P: Puzzle>(
    criterion: &'c mut Criterion,
    name: &str,
    cases: &[P],
    engines: &[&str],
) -> BenchmarkGroup<'c, WallTime> {
    let mut group = criterion.benchmark_group(format!("{}/{name}", P::NAME));
    group.throughput(Throughput::Elements(cases.len() as u64));
    let known = Engines::<P>::new();
    for &spec in engines {
        engine(&mut group, spec, cases, or_panic(spec, known.make(spec)));
    }
    group
}

/// Adds a benchmark in which one `engine`, reused as a user would, searches all of `cases`.
///
/// # Panics
///
/// When the benchmark runs, if a search fails, gives up or takes over a minute. Its time would
/// not be that of an answer.
pub fn engine<P: SearchProblem>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    cases: &[P],
    mut engine: impl Engine<P>,
) {
    let limits = Limits::new().time(TIME_LIMIT);
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            for (number, case) in (1..).zip(cases) {
                let result = Search::new(black_box(case))
                    .limits(&limits)
                    .run(&mut engine);
                match black_box(&result).as_ref().map(statewalk::Report::stop) {
                    Ok(None) => {}
                    Ok(Some(stop)) => panic!("{name} stopped on case {number}: {}", stop.reason()),
                    Err(error) => panic!("{name} failed on case {number}: {error}"),
                }
            }
        });
    });
}

fn files_at(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in path.read_dir()? {
        let entry = entry?;
        // Editors and file managers leave hidden files behind.
        if entry.path().is_file() && !entry.file_name().to_string_lossy().starts_with('.') {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

fn or_panic<T>(subject: impl Display, result: Result<T, impl Display>) -> T {
    result.unwrap_or_else(|error| panic!("{subject}: {error}"))
}
