//! Exploring: the speed-up from a second thread, and the peak resident memory for each state.
//!
//! A run is too long for criterion, so this prints a table of its own. The 4x3 sliding puzzle
//! takes minutes, and runs only when asked for: `cargo bench --bench explore -- 4x3`.

use arrayvec::ArrayVec;
use statewalk::{Capability, Search, SearchProblem, unweighted_problem};
use statewalk_benches::arguments::sized;
use statewalk_benches::resident::Usage;
use statewalk_benches::{arguments, resident};

const LARGEST: &str = "explore/tiles-4x3/marks";
const WAYS: [&str; 3] = ["one thread", "two threads", "bfs_reach"];

fn main() {
    if !resident::serve(|words| job(&words[0], &words[1])) {
        return;
    }
    if arguments::choose(LARGEST) && arguments::filter().is_some_and(|it| it.contains("4x3")) {
        compare(LARGEST, &WAYS[..2]);
    }
    let boards =
        ["marks", "hashed"].map(|store| format!("explore/tiles-{}/{store}", sized("5x2", "3x2")));
    // These sizes span one doubling, so some end just after the tables have grown.
    let graphs =
        (0..6).map(|step| format!("explore/directed/{}", (5 + step) * sized(800_000, 800)));
    for name in boards.into_iter().chain(graphs) {
        if arguments::choose(&name) {
            compare(&name, &WAYS);
        }
    }
}

/// Prints the fastest of a few runs of each way. A test run only has to show that they work.
fn compare(name: &str, ways: &[&str]) {
    let rounds = sized(3, 1);
    let mut first: Option<Usage> = None;
    println!("{name}");
    for way in ways {
        let runs = (0..rounds).map(|_| resident::measure(&[name, way]));
        let run = runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap();
        let baseline = first.get_or_insert(run);
        assert!(run.result.total_cmp(&baseline.result).is_eq());
        println!(
            "  {way:11} {} states {:7.3} s {:5.2}x {:7.1} MB {:6.2} bytes a state",
            run.result,
            run.seconds,
            baseline.seconds / run.seconds,
            run.bytes / 1e6,
            run.bytes / run.result
        );
    }
}

/// Counts the states of the space with this name.
fn job(name: &str, way: &str) -> u64 {
    if let Some(size) = name.strip_prefix("explore/directed/") {
        let size: u64 = size.parse().unwrap();
        let steps = move |&node: &u64| [(node + 1) % size, node * 7 % size, node / 3];
        return count(&unweighted_problem(0, steps, |_| false), None, way);
    }
    let board = match name {
        LARGEST => "_ 1 2 3\n4 5 6 7\n8 9 10 11",
        _ if name.contains("3x2") => "_ 1 2\n3 4 5",
        _ => "_ 1 2 3 4\n5 6 7 8 9",
    };
    let cases = statewalk_kit::read_text::<tiles::Tiles>(board, &[("heuristic", "manhattan")]);
    let off = name.ends_with("hashed").then_some(Capability::Indexing);
    count(&cases.expect("the board is valid")[0], off, way)
}

fn count<P>(problem: &P, off: Option<Capability>, way: &str) -> u64
where
    P: SearchProblem<State: Send> + Sync,
{
    let threads = match way {
        "one thread" => 1,
        "two threads" => 2,
        _ => return bfs_reach(problem),
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.expect("threads can start").install(|| {
        let search = off.into_iter().fold(Search::new(problem), Search::without);
        search.explore().expect("the problem is sound").states()
    })
}

fn bfs_reach<P: SearchProblem>(problem: &P) -> u64 {
    let start = problem.starts().into_iter().next();
    let successors = |state: &P::State| {
        let mut list = ArrayVec::<_, 4>::new();
        problem.successors(state, |_, next, _| list.push(next));
        list
    };
    pathfinding::prelude::bfs_reach(start.expect("there is a start"), successors).count() as u64
}
