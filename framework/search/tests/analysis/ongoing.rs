//! A search in slices equals one run.

use std::time::Duration;

use proptest::prelude::*;
use statewalk::capability::indexed;
use statewalk::engines::{
    AStar, AnytimeAStar, Bfs, Dijkstra, Greedy, IdaStar, Iddfs, WeightedAStar,
};
use statewalk::{
    Engine, Error, Indexing, Limits, Ongoing, Report, Resume, Search, SearchProblem, Stats,
    unweighted_problem,
};

use crate::graph::{graphs, seeded};

fn summary<P: SearchProblem>(report: &Report<P>) -> (String, Stats) {
    let mut stats = *report.stats();
    (stats.time, stats.peak_bytes) = (Duration::ZERO, 0);
    (format!("{:?}", report.outcome()), stats)
}

fn assert_slices_add_up<P: SearchProblem<Cost = u32>, E: Resume<P>>(
    problem: &P,
    max_cost: u32,
    slice: &Limits,
    engine: fn() -> E,
) {
    let search = || Search::new(problem).max_cost(max_cost);
    let whole = search().run(&mut engine()).unwrap();
    let mut ongoing = Ongoing::new(engine());
    // One that is given up leaves nothing behind, and nor does one that has ended.
    search().limits(slice).advance(&mut ongoing).unwrap();
    ongoing.restart();
    for _ in 0..2 {
        let mut slices = std::iter::repeat_with(|| search().limits(slice).advance(&mut ongoing));
        let report = slices.find_map(Result::unwrap).unwrap();
        assert_eq!(summary(&report), summary(&whole));
    }
}

fn assert_for_every_engine<P: SearchProblem<Cost = u32>>(
    problem: &P,
    max_cost: u32,
    slice: &Limits,
) {
    assert_slices_add_up(problem, max_cost, slice, Bfs::new);
    assert_slices_add_up(problem, max_cost, slice, AStar::new);
    assert_slices_add_up(problem, max_cost, slice, Dijkstra::new);
    assert_slices_add_up(problem, max_cost, slice, Greedy::new);
    assert_slices_add_up(problem, max_cost, slice, || WeightedAStar::new(2.0));
    assert_slices_add_up(problem, max_cost, slice, || AnytimeAStar::new(3.0));
    assert_slices_add_up(problem, max_cost, slice, Iddfs::new);
    assert_slices_add_up(problem, max_cost, slice, IdaStar::new);
    // Without a table, each further unit of cost multiplies the work.
    assert_slices_add_up(problem, max_cost.min(3), slice, || {
        IdaStar::new().table(false)
    });
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn slices_of_expansions_give_the_result_of_one_run(
        graph in graphs(),
        is_numbered: bool,
        max_cost in prop_oneof![Just(u32::MAX), 0..4_u32],
        slice in 1..4_u64,
    ) {
        let graph = if is_numbered { graph.numbered() } else { graph };
        assert_for_every_engine(&graph, max_cost, &Limits::new().expanded(slice));
    }
}

#[test]
fn the_shortest_slices_of_time_still_make_progress() {
    let doubling = unweighted_problem(1_u32, |&n| [n + 1, n * 2 % 1000], |&n| n == 100);
    assert_for_every_engine(
        &doubling,
        u32::MAX,
        &Limits::new().time(Duration::from_nanos(1)),
    );
}

#[test]
fn a_slice_makes_just_the_expansions_that_it_may() {
    let endless = unweighted_problem(0_u32, |&n| [n + 1], |_| false);
    let (slice, mut ongoing) = (Limits::new().expanded(7), Ongoing::new(Bfs::new()));
    for expanded in [7, 14, 21] {
        let report = Search::new(&endless).limits(&slice).advance(&mut ongoing);
        assert!(report.unwrap().is_none());
        assert_eq!(ongoing.stats().map(|it| it.expanded), Some(expanded));
    }
}

/// The cost that slices find on a ring, if the first world turns into the second in frame `change`.
/// A world is a goal, and a cell that is shut.
fn cost_after_change<E>(
    mut ongoing: Ongoing<E>,
    size: u32,
    change: u32,
    worlds: [(u32, u32); 2],
) -> Result<Option<u32>, Error>
where
    E: Resume<Ring>,
{
    let slice = Limits::new().expanded(u64::from(size / 10));
    for frame in 0.. {
        let (goal, shut) = worlds[usize::from(frame >= change)];
        if let Some(report) = Search::new(&Ring { size, goal, shut })
            .limits(&slice)
            .advance(&mut ongoing)?
        {
            assert!(frame >= change && report.stop().is_none());
            return Ok(report.cost());
        }
    }
    unreachable!()
}

struct Ring {
    size: u32,
    goal: u32,
    shut: u32,
}

impl SearchProblem for Ring {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    /// The goal comes round twice.
    fn is_goal(&self, cell: &u32) -> bool {
        cell % (self.size / 2) == self.goal
    }

    fn successors(&self, cell: &u32, mut emit: impl FnMut((), u32, u32)) {
        let cells = [1, self.size - 1].map(|step| (cell + step) % self.size);
        cells
            .into_iter()
            .filter(|&it| it != self.shut)
            .for_each(|it| emit((), it, 1));
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    /// It changes with the world.
    fn indexing(&self) -> Option<impl Indexing<u32>> {
        Some(indexed(self.size as usize, |cell: &u32| {
            ((cell + self.shut) % self.size) as usize
        }))
    }
}

#[test]
fn a_problem_that_changes_in_a_pause_gives_the_true_answer_or_an_error() {
    fn try_each<E: Resume<Ring>>(size: u32, engine: fn() -> E) {
        let (far, last) = (size / 2 - 1, size - 1);
        for worlds in [
            [(far, last), (1, last)],
            [(size, last), (2, last)],
            [(far, last), (far, 1)],
            [(far, last), (size, last)],
        ] {
            let (goal, shut) = worlds[1];
            let truth = Bfs::new().solve(&Ring { size, goal, shut }).unwrap().cost();
            let found = cost_after_change(Ongoing::new(engine()), size, 2, worlds);
            assert!(
                found.is_err() || found == Ok(truth),
                "{worlds:?}: {found:?}, not {truth:?}"
            );
        }
    }
    for size in [60, 20_000] {
        try_each(size, Bfs::new);
        try_each(size, AStar::new);
        try_each(size, Dijkstra::new);
        try_each(size, || AnytimeAStar::new(3.0));
    }
    try_each(60, Iddfs::new);
    try_each(60, IdaStar::new);
}

#[test]
fn a_paused_search_gives_its_best_route_so_far() {
    fn assert_draws_nearer<P: SearchProblem<State = i32>>(line: &P, engine: impl Resume<P>) {
        let (slice, mut ongoing) = (Limits::new().expanded(10), Ongoing::new(engine));
        assert!(ongoing.best_route(line).is_none());
        let mut nearest = 0;
        for _ in 0..3 {
            assert!(
                Search::new(line)
                    .limits(&slice)
                    .advance(&mut ongoing)
                    .unwrap()
                    .is_none()
            );
            let route = ongoing.best_route(line).unwrap();
            let end = *route.states().last().unwrap();
            assert!(end > nearest && route.states().iter().copied().eq(0..=end));
            nearest = end;
        }
    }
    let line = unweighted_problem(0_i32, |&n| [n - 1, n + 1], |&n| n == 99)
        .with_heuristic(|n| n.abs_diff(99));
    assert_draws_nearer(&line, Bfs::new());
    assert_draws_nearer(&line, AStar::new());
    assert_draws_nearer(&line, Dijkstra::new());
    assert_draws_nearer(&line, AnytimeAStar::new(2.0));
    assert_draws_nearer(&line, IdaStar::new());
}

#[test]
fn a_prepared_search_gives_the_result_of_one_run_again_and_again() {
    fn assert_twice<E: Resume<Ring>>(engine: fn() -> E) {
        let (slice, mut ongoing) = (
            Limits::new().expanded(9),
            Ongoing::new(engine()).assume_unchanged(),
        );
        // The longest route is walked back over several slices.
        for (size, goal, shut) in [(200, 40, 199), (200, 70, 3), (200, 200, 5), (900, 70, 3)] {
            let ring = Ring { size, goal, shut };
            ongoing.prepare(&ring, 1000).unwrap();
            let mut slices =
                std::iter::repeat_with(|| Search::new(&ring).limits(&slice).advance(&mut ongoing));
            let report = slices.find_map(Result::unwrap).unwrap();
            assert_eq!(summary(&report), summary(&engine().solve(&ring).unwrap()));
        }
    }
    assert_twice(Bfs::new);
    assert_twice(AStar::new);
    assert_twice(IdaStar::new);
}
