//! Puzzles as users write them, each beside two hand-written loops and the peer. Every engine is fresh.

mod by_hand;
mod cases;
mod own_rules;
mod puzzles;
mod terrain;
#[expect(unreachable_pub, reason = "only the engine is raced")]
#[path = "../../../docs/tutorial/src/textbook.rs"]
mod textbook;

use by_hand::{Found, Walled};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};
use puzzles::{Coins, Eight, Pancakes, Pegs, Robots, Runs, Sliders, Tools, Turns, Words};
use statewalk::engines::{AStar, Bfs, IdaStar, ParallelBfs};
use statewalk::{Compact, Engine, Search, SearchProblem};
use statewalk_benches::arguments::sized;
use statewalk_benches::{
    each, pathfinding_astar, pathfinding_bfs, pathfinding_dijkstra_all, pathfinding_idastar,
    settings,
};
use terrain::Terrain;

type Group<'a> = BenchmarkGroup<'a, WallTime>;
/// A loop with a representation of its own, and one on the user's rules.
type Loops<'a, P> = (&'a dyn Fn(&P) -> Found, fn(&P) -> Found);

fn main() {
    let mut criterion = settings().configure_from_args();
    sized(pancakes::<10> as fn(&mut _), pancakes::<5>)(&mut criterion);
    hashed(&mut criterion);
    indexed(&mut criterion);
    let (boards, ours) = (cases::boards(sized(300, 9)), || IdaStar::new().table(false));
    let loops: Loops<'_, Eight> = (&|it| by_hand::eight(it.0), own_rules::deepening);
    let mut group = race(&mut criterion, "eight", &boards, ("idastar", ours), loops);
    each(
        &mut group,
        "pathfinding-idastar",
        &boards,
        pathfinding_idastar::<4, _>,
    );
    group.finish();
    criterion.final_summary();
}

fn pancakes<const COUNT: u32>(criterion: &mut Criterion) {
    let loops: Loops<'_, _> = (&|_| by_hand::pancakes::<COUNT>(), own_rules::hashed);
    let mut group = breadth_first::<9, _>(criterion, "pancakes", Pancakes::<COUNT>, loops);
    each(&mut group, "parallel-bfs", &[Pancakes::<COUNT>], |it| {
        ParallelBfs::new().solve(it)
    });
    group.finish();
}

fn hashed(criterion: &mut Criterion) {
    let word = &cases::WORD[sized(0, 6)..];
    let loops: Loops<'_, _> = (&|_| by_hand::words(word), own_rules::hashed);
    let mut group = breadth_first::<11, _>(criterion, "words", Words(word.to_vec()), loops);
    each(
        &mut group,
        "bfs-compact",
        &[Words(Compact::from(word))],
        |it| Bfs::new().solve(it),
    );
    group.finish();

    let (maze, room) = (cases::maze(sized(48, 9)), cases::room(sized(6, 4)));
    let [walled_maze, walled_room] = [&maze, &room].map(|it| Walled::new(it, cases::cell_value));
    let loops: Loops<'_, _> = (&|_| by_hand::robots(&walled_maze), own_rules::hashed);
    breadth_first::<8, _>(criterion, "robots", Robots(maze), loops).finish();
    let loops: Loops<'_, _> = (&|_| by_hand::sliders(&walled_room), own_rules::hashed);
    breadth_first::<16, _>(criterion, "sliders", Sliders(room), loops).finish();
    let loops: Loops<'_, Pegs> = (&|it| by_hand::pegs(it.0), own_rules::hashed);
    breadth_first::<38, _>(criterion, "pegs", Pegs(cases::pegs(sized(9, 20))), loops).finish();
}

fn indexed(criterion: &mut Criterion) {
    let maze = cases::maze(sized(200, 12));
    let walled = Walled::new(&maze, cases::cell_value);
    let loops: Loops<'_, _> = (&|_| by_hand::coins(&walled), own_rules::marked);
    breadth_first::<4, _>(criterion, "coins", Coins(maze), loops).finish();

    let city = terrain::city(sized(400, 20));
    let walled = Walled::new(&city, |cost| cost);
    let loops: Loops<'_, _> = (&|_| by_hand::runs(&walled), own_rules::buckets::<128, _>);
    best_first::<14, _>(criterion, "runs", Runs(city.clone()), loops);
    let loops: Loops<'_, _> = (&|_| by_hand::terrain(&walled), own_rules::buckets::<16, _>);
    best_first::<4, _>(criterion, "terrain", Terrain::<true>(city), loops);

    let maze = cases::maze(sized(400, 20));
    let walled = Walled::new(&maze, cases::cell_value);
    let loops: Loops<'_, _> = (&|_| by_hand::turns(&walled), own_rules::buckets::<1024, _>);
    best_first::<3, _>(criterion, "turns", Turns(maze), loops);

    let cave = cases::cave(sized(400, 20));
    let walled = Walled::new(&cave, |forbidden| 0b111 ^ (1 << forbidden));
    let loops: Loops<'_, _> = (&|_| by_hand::tools(&walled), own_rules::buckets::<16, _>);
    best_first::<5, _>(criterion, "tools", Tools(cave), loops);
}

/// A group with `ours` and the hand-written loops, which must agree.
fn race<'a, P: SearchProblem<Cost = u32>, E: Engine<P>>(
    criterion: &'a mut Criterion,
    name: &str,
    cases: &[P],
    (engine, ours): (&str, impl Fn() -> E),
    (by_hand, on_own_rules): Loops<'_, P>,
) -> Group<'a> {
    let mut group = criterion.benchmark_group(format!("users/{name}"));
    group.sampling_mode(SamplingMode::Flat);
    each(&mut group, engine, cases, |it| ours().solve(it));
    for (name, search) in [("hand-written", by_hand), ("own-rules", &on_own_rules)] {
        let mut has_agreed = false;
        group.bench_function(name, |bencher| {
            for case in cases.iter().filter(|_| !has_agreed) {
                let report = ours().solve(case).unwrap();
                let states = usize::try_from(report.stats().expanded).unwrap();
                assert_eq!(search(case), report.cost().ok_or(states));
            }
            has_agreed = true;
            bencher.iter(|| cases.iter().map(search).collect::<Vec<_>>());
        });
    }
    group
}

fn breadth_first<'a, const MOST_MOVES: usize, P: SearchProblem<Cost = u32>>(
    criterion: &'a mut Criterion,
    name: &str,
    problem: P,
    loops: Loops<'_, P>,
) -> Group<'a> {
    let cases = &[problem];
    let mut group = race(criterion, name, cases, ("bfs", Bfs::new), loops);
    each(
        &mut group,
        "pathfinding-bfs",
        cases,
        pathfinding_bfs::<MOST_MOVES, P>,
    );
    group
}

fn best_first<const MOST_MOVES: usize, P: SearchProblem<Cost = u32>>(
    criterion: &mut Criterion,
    name: &str,
    problem: P,
    loops: Loops<'_, P>,
) {
    let cases = &[problem];
    let mut group = race(criterion, name, cases, ("astar", AStar::new), loops);
    each(&mut group, "textbook", cases, |it| {
        textbook::Textbook.solve(it)
    });
    each(
        &mut group,
        "pathfinding-astar",
        cases,
        pathfinding_astar::<MOST_MOVES, P>,
    );
    each(&mut group, "distances", cases, |it| {
        Search::new(it).distances().is_ok()
    });
    each(
        &mut group,
        "pathfinding-dijkstra-all",
        cases,
        pathfinding_dijkstra_all::<MOST_MOVES, P>,
    );
    group.finish();
}
