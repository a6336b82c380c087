//! No engine or rule can turn a stop into a proof, and memory is counted truly.

use std::cell::Cell;

use statewalk::engines::{
    AStar, AnytimeAStar, Beam, Bfs, Dfs, Dijkstra, Fringe, Greedy, IdaStar, Iddfs, WeightedAStar,
};
use statewalk::{
    Cancel, Context, Engine, Error, Guarantee, Limits, Reason, Report, Route, Search,
    SearchProblem, Solution, StopReason, Unfinished, Verdict, problem, unweighted_problem,
};

fn engines<P: SearchProblem + 'static>() -> Vec<Box<dyn Engine<P>>> {
    vec![
        Box::new(Bfs::new()),
        Box::new(AStar::new()),
        Box::new(Dijkstra::new()),
        Box::new(Dfs::new()),
        Box::new(Greedy::new()),
        Box::new(WeightedAStar::new(2.0)),
        Box::new(AnytimeAStar::new(2.0)),
        Box::new(Fringe::new()),
        Box::new(Beam::new(10)),
        Box::new(Iddfs::new()),
        Box::new(IdaStar::new()),
    ]
}

fn reason<P: SearchProblem>(report: &Report<P>) -> Option<StopReason> {
    report.stop().map(statewalk::Stop::reason)
}

/// Leaves its loop at a limit as if the states had run out, or as if its route were the best.
struct Careless(Option<Vec<u32>>);

impl<P: SearchProblem<State = u32, Cost = u32>> Engine<P> for Careless {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut bytes = 0;
        while context.checkpoint(1, || bytes).is_ok() {
            context.expand(&0, 0, |_, _, _| bytes += 1);
        }
        match self.0.clone() {
            Some(states) => context.solved(states, Guarantee::Optimal),
            None => Ok(None),
        }
    }
}

#[test]
fn an_engine_that_ignores_a_limit_proves_nothing() {
    let line = unweighted_problem(0_u32, |&n| [n + 1, n + 2], |&n| n == 2);
    let cancelled = Cancel::new();
    cancelled.cancel();
    for (limits, expected) in [
        (Limits::new().expanded(5), StopReason::Expansions),
        (
            Limits::new().time(std::time::Duration::from_millis(1)),
            StopReason::Time,
        ),
        (Limits::new().memory(1000), StopReason::Memory),
        (
            Limits::new().cancelled_by(&cancelled),
            StopReason::Cancelled,
        ),
    ] {
        let run = |route| {
            Search::new(&line)
                .limits(&limits)
                .run(&mut Careless(route))
                .unwrap()
        };
        assert_eq!(reason(&run(None)), Some(expected));
        let detour = run(Some(vec![0, 1, 2]));
        assert_eq!(detour.solution().unwrap().guarantee(), Guarantee::None);
    }
}

/// A line whose rules cancel the search at the third state, and give no moves there.
struct Quitting(Cancel);

impl SearchProblem for Quitting {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn is_goal(&self, &state: &u32) -> bool {
        state == 9
    }

    fn successors(&self, &state: &u32, mut emit: impl FnMut((), u32, u32)) {
        if state == 2 {
            self.0.cancel();
        } else {
            emit((), state + 1, 1);
        }
    }
}

fn with_quitting<T>(ask: impl FnOnce(Search<'_, Quitting>) -> T) -> T {
    let line = Quitting(Cancel::new());
    ask(Search::new(&line).limits(&Limits::new().cancelled_by(&line.0)))
}

#[test]
fn rules_that_cancel_and_hold_their_moves_back_stop_every_question() {
    let cancelled = Some(StopReason::Cancelled);
    for (index, mut engine) in engines().into_iter().enumerate() {
        let report = with_quitting(|search| search.run(&mut *engine)).unwrap();
        assert_eq!(reason(&report), cancelled, "engine {index}");
    }
    assert_eq!(
        with_quitting(|it| it.explore().unwrap().stopped()),
        cancelled
    );
    for end in [
        with_quitting(|it| it.count_optimal_routes().err()),
        with_quitting(|it| it.optimal_routes().last()?.err()),
        with_quitting(|it| it.cheapest_routes().last()?.err()),
        with_quitting(|it| it.dot(100).err()),
    ] {
        assert!(
            matches!(end, Some(Unfinished::Stopped(StopReason::Cancelled))),
            "{end:?}"
        );
    }
}

/// A line on which the third state's shortcut depends on chance.
struct Dicey(Cell<bool>);

const CHANCE: StopReason = StopReason::Rules(&Reason {
    name: "chance",
    message: "a move depends on chance",
});

impl SearchProblem for Dicey {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn is_goal(&self, &state: &u32) -> bool {
        state == 9
    }

    fn successors(&self, &state: &u32, mut emit: impl FnMut((), u32, u32)) {
        self.0.set(self.0.get() || state == 2);
        emit((), state + 1, 1);
    }

    fn stop_reason(&self) -> Option<StopReason> {
        self.0.get().then_some(CHANCE)
    }
}

#[test]
fn rules_stop_a_search_for_a_reason_of_their_own() {
    for mut engine in engines() {
        let report = engine.solve(&Dicey(Cell::new(false))).unwrap();
        assert_eq!(reason(&report), Some(CHANCE));
        assert!(report.stop().unwrap().lower_bound() <= 3);
    }
    let count = Search::new(&Dicey(Cell::new(false))).count_optimal_routes();
    assert_eq!(count.err(), Some(Unfinished::Stopped(CHANCE)));
    assert_eq!(CHANCE.name(), "chance");
}

/// Returns a route that it has made up.
struct Inventive(Vec<u32>, u32);

impl<P: SearchProblem<State = u32, Action = (), Cost = u32>> Engine<P> for Inventive {
    fn search(&mut self, _: &mut Context<'_, P>) -> Verdict<P> {
        let route = Route::new(self.0.clone(), vec![(); self.0.len() - 1], self.1);
        Ok(Some(Solution::new(route, Guarantee::None)))
    }
}

#[test]
fn every_route_is_replayed() {
    let line = Quitting(Cancel::new());
    for (states, cost) in [(vec![0, 9], 1), (vec![8, 9], 1), (vec![0, 1], 1)] {
        let result = Inventive(states, cost).solve(&line);
        assert!(matches!(result, Err(Error::Replay { .. })), "{result:?}");
    }
    let run = |cost| Inventive((0..10).collect(), cost).solve(&Dicey(Cell::new(false)));
    assert_eq!(run(9).unwrap().cost(), Some(9));
    assert!(matches!(run(8), Err(Error::Replay { .. })));
}

#[test]
fn what_a_state_owns_is_counted_unasked() {
    let grow = |(cells, count): &(Vec<char>, u32)| [(cells.clone(), count + 1)];
    let chain = unweighted_problem((vec!['.'; 500], 0), grow, |state| state.1 == 999);
    let bytes = Bfs::new().solve(&chain).unwrap().stats().peak_bytes;
    assert!((2_000_000..2_200_000).contains(&bytes), "{bytes}");
}

#[test]
fn the_cost_limit_is_a_proof_only_from_an_engine_that_keeps_the_cheapest_ways() {
    fn run_each<P: SearchProblem<Cost = u32> + 'static>(graph: &P) {
        for (index, mut engine) in engines().into_iter().enumerate() {
            let report = Search::new(graph).max_cost(3).run(&mut *engine).unwrap();
            let gave_up = |stop: &statewalk::Stop<P>| {
                stop.reason() == StopReason::GaveUp && stop.lower_bound() <= 3
            };
            assert!(
                report.cost() == Some(3) || report.stop().is_some_and(gave_up),
                "engine {index}: {report:?}"
            );
        }
    }
    // The direct way to 2 is so dear that the goal is then beyond the limit.
    let moves = |&n: &u32| {
        if n == 0 {
            vec![(2, 3_u32), (1, 1)]
        } else {
            vec![(n + 1, 1)]
        }
    };
    run_each(&problem(0_u32, moves, |&n| n == 3));
}

thread_local! {
    /// The bytes that all living `Load`s own, and the most that they have.
    static OWNED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// A state that stands for one with memory on the heap. One in 16 has much, and the rest little.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Load(u64);

impl Load {
    fn new(number: u64) -> Self {
        let (load, (now, most)) = (Self(number), OWNED.get());
        OWNED.set((now + load.bytes(), most.max(now + load.bytes())));
        load
    }

    fn bytes(&self) -> usize {
        if self.0 % 16 == 6 { 16 << 10 } else { 8 }
    }
}

impl Clone for Load {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        let (now, most) = OWNED.get();
        OWNED.set((now - self.bytes(), most));
    }
}

/// An endless binary tree of loads.
struct Tree;

impl SearchProblem for Tree {
    type State = Load;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Load> {
        [Load::new(1)]
    }

    fn is_goal(&self, _: &Load) -> bool {
        false
    }

    fn successors(&self, state: &Load, mut emit: impl FnMut((), Load, u32)) {
        for child in 0..2 {
            emit((), Load::new(state.0 * 2 + child), 1);
        }
    }

    fn heap_bytes(&self, state: &Load) -> usize {
        state.bytes()
    }
}

#[test]
fn states_of_unequal_size_are_summed_as_they_are_stored() {
    const LIMIT: usize = 4 << 20;
    let limits = Limits::new().memory(LIMIT).expanded(200_000);
    let held_by = |name: &str, ask: &mut dyn FnMut(Search<'_, Tree>) -> Option<StopReason>| {
        OWNED.set((OWNED.get().0, 0));
        assert_eq!(
            ask(Search::new(&Tree).limits(&limits)),
            Some(StopReason::Memory),
            "{name}"
        );
        let most = OWNED.get().1;
        assert!(
            (LIMIT / 8..LIMIT * 6 / 5).contains(&most),
            "{name} held {most}"
        );
    };
    let stop = |end: Option<Unfinished>| match end {
        Some(Unfinished::Stopped(reason)) => Some(reason),
        _ => None,
    };
    held_by("bfs", &mut |it| reason(&it.run(&mut Bfs::new()).unwrap()));
    held_by("astar", &mut |it| {
        reason(&it.run(&mut AStar::new()).unwrap())
    });
    held_by("fringe", &mut |it| {
        reason(&it.run(&mut Fringe::new()).unwrap())
    });
    held_by("beam", &mut |it| {
        reason(&it.run(&mut Beam::new(1 << 20)).unwrap())
    });
    held_by("count", &mut |it| stop(it.count_optimal_routes().err()));
    held_by("best", &mut |it| stop(it.cheapest_routes().next()?.err()));
    held_by("dot", &mut |it| stop(it.dot(usize::MAX).err()));
}
