//! Tests that a problem keeps its promises.
//!
//! Engines trust a heuristic, an indexing or a dominance blindly, so a mistake in one gives a
//! wrong answer and no error. A check explores the space without them, and holds each against
//! what it finds. In a test, it is one line:
//!
//! ```
//! use statewalk::{check::Check, unweighted_problem};
//!
//! let line = unweighted_problem(0_u32, |&n| [n.saturating_sub(1), (n + 1).min(9)], |&n| n == 9)
//!     .with_heuristic(|n| 9 - n);
//! Check::new(&line).run().assert_sound();
//! ```

mod abstractions;
mod answers;
mod bounds;
mod clock;
mod copies;
mod distances;
mod dominance;
mod fault;
mod guidance;
mod hashing;
mod indexing;
mod promise;
mod pruning;
mod report;
mod reversal;
mod rules;
mod space;
mod symmetry;
mod tradeoffs;
mod trials;

use std::time::Duration;

use clock::Clock;
pub(crate) use distances::exceeds;
pub use fault::Fault;
use fault::guarded;
pub use promise::{Promise, Status};
pub use report::{CheckReport, Finding};
use report::{Pass, Tested};
use space::{Fatal, Space};
use trials::{Named, Trials};

use crate::{Engine, Limits, SearchProblem};

/// One check of a problem, with its budget.
///
/// ```
/// use statewalk::check::{Check, Promise, Status};
///
/// let hasty = statewalk::unweighted_problem(0_u32, |&n| [n + 1], |&n| n == 3)
///     .with_heuristic(|&n| if n == 1 { 9 } else { 0 });
/// let report = Check::new(&hasty).max_states(1000).run();
///
/// assert_eq!(report.finding(Promise::UniformCost).status(), Status::Holds);
/// let fault = report.finding(Promise::Heuristic).fault().expect("9 is too high");
/// assert_eq!(fault.state(), Some("1"));
/// assert_eq!(fault.message(), "`heuristic` is 9, but the true cost is 2 (2 moves: 2, 3)");
/// ```
#[must_use]
pub struct Check<'a, P: SearchProblem> {
    problem: &'a P,
    limits: Limits,
    engines: Vec<Named<'a, P>>,
}

impl<'a, P: SearchProblem> Check<'a, P> {
    /// A check with a budget of 200,000 states and ten seconds.
    pub fn new(problem: &'a P) -> Self {
        Self {
            engines: trials::standard_engines(),
            ..Self::without_engines(problem)
        }
    }

    /// The same, but it runs only the engines that are [added](Self::engine).
    pub fn without_engines(problem: &'a P) -> Self {
        Self {
            problem,
            limits: Limits::new()
                .expanded(200_000)
                .time(Duration::from_secs(10)),
            engines: Vec::new(),
        }
    }

    /// Takes each of `limits` that is set. The limit on expansions is the
    /// [budget of states](Self::max_states), and a limit on memory lowers that.
    pub fn limits(mut self, limits: &Limits) -> Self {
        let mut limits = limits.clone();
        limits.time = limits.time.or(self.limits.time);
        limits.expanded = limits.expanded.or(self.limits.expanded);
        self.limits = limits;
        self
    }

    /// Explores about this many states from the starts, and a quarter as many around routes that
    /// engines find beyond them. Each run of an engine may expand twice as many.
    pub fn max_states(mut self, count: usize) -> Self {
        self.limits.expanded = Some(count as u64);
        self
    }

    /// Ends after about this long. Each test gets its share, and says if that was too little.
    pub fn time(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Holds `engine` to its guarantee too. It replaces any engine of the same name.
    pub fn engine(mut self, name: &str, engine: impl Engine<P> + 'a) -> Self {
        match self.engines.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = Box::new(engine),
            None => self.engines.push((name.to_owned(), Box::new(engine))),
        }
        self
    }

    /// Tests every promise. A panic in the problem's code is caught, and reported with its state.
    pub fn run(self) -> CheckReport {
        let (mut space, clock) = (
            Space::new(self.problem, &self.limits),
            Clock::new(&self.limits),
        );
        let untested = |&promise| Finding::new(promise, Ok(Pass(Status::Untested, String::new())));
        let mut findings: Vec<_> = Promise::ALL.iter().map(untested).collect();
        let mut record =
            |promise, tested| findings[promise as usize] = Finding::new(promise, tested);
        let tested = guarded("`Debug`, `Clone`, `Eq` or `Hash`", || {
            test_all(&mut space, self.engines, &clock, &mut record)
        });
        let (mut left_out, unfinished) = (space.left_out(), space.unfinished.take());
        if let Some(unfinished) = &unfinished {
            // Rules that hold moves back would raise false alarms, and hide true ones.
            findings = Promise::ALL.iter().map(untested).collect();
            left_out = Some(format!("nothing was tested, because {unfinished}"));
        } else if let Err((broken, fault)) =
            tested.unwrap_or_else(|it| Err((Promise::Rules, Fault::new(it))))
        {
            record(broken, Err(fault));
            left_out = Some(format!(
                "the other tests must wait until `{broken}` is mended"
            ));
        }
        CheckReport {
            findings,
            states: space.nodes.len(),
            moves: space.edges.len(),
            left_out,
            unfinished,
        }
    }
}

type Test<'t, P> = &'t dyn Fn(&Space<'_, P>, &Clock) -> Tested;

/// Stops at a fault in the rules themselves, after which the graph would raise false alarms.
fn test_all<P: SearchProblem>(
    space: &mut Space<'_, P>,
    engines: Vec<Named<'_, P>>,
    clock: &Clock,
    record: &mut dyn FnMut(Promise, Tested),
) -> Result<(), Fatal> {
    space.problem.begin(&clock.limits());
    space.explore(&clock.share(5))?;
    for promise in [Promise::Rules, Promise::Costs] {
        record(promise, Ok(Pass::covering(space.has_all, "")));
    }
    let basic: [(_, _, Test<'_, P>); 2] = [
        (Promise::Hashing, 5, &hashing::test),
        (Promise::Determinism, 4, &rules::test_determinism),
    ];
    for (promise, parts, test) in basic {
        let pass = run(space, &clock.share(parts), test)?.map_err(|fault| (promise, fault))?;
        record(promise, Ok(pass));
    }

    let trials = Trials::run(space, engines, &clock.share(2));
    // An engine's own limit may have cut a move short, which is no failure of the check.
    space.problem.begin(&clock.limits());
    space.test_failure()?;
    space.follow(trials.routes(), &clock.share(4))?;

    // A test may take a good part of the time left, since most need far less.
    let tests: [(_, _, Test<'_, P>); 14] = [
        (Promise::UniformCost, 1, &rules::test_uniform_cost),
        (Promise::Heuristic, 3, &bounds::test_heuristic),
        (Promise::DeadEnds, 3, &bounds::test_dead_ends),
        (Promise::Reversal, 2, &reversal::test),
        (
            Promise::BackwardHeuristic,
            3,
            &bounds::test_backward_heuristic,
        ),
        (Promise::Symmetry, 2, &symmetry::test),
        (Promise::Abstractions, 2, &abstractions::test),
        (Promise::Indexing, 2, &indexing::test),
        (Promise::Unindexing, 2, &copies::test_unindexing),
        (Promise::Pruning, 2, &pruning::test),
        (Promise::Packing, 2, &copies::test_packing),
        (Promise::Guidance, 2, &guidance::test),
        (Promise::Dominance, 1, &dominance::test),
        (Promise::Engines, 1, &|space, _| trials.judge(space)),
    ];
    // Even with no time, a test would first go through the whole graph.
    for (promise, parts, test) in tests.into_iter().take_while(|_| !clock.is_cancelled()) {
        record(promise, run(space, &clock.share(parts), test)?);
    }
    Ok(())
}

/// Runs one test in `share` of the time, and notes it if that was too little.
fn run<P: SearchProblem>(
    space: &Space<'_, P>,
    share: &Clock,
    test: Test<'_, P>,
) -> Result<Tested, Fatal> {
    let clock = Clock::new(&share.limits());
    let tested = guarded("the problem", || test(space, &clock));
    space.test_failure()?;
    let tested = tested.unwrap_or_else(|panic| Err(Fault::new(panic)));
    Ok(tested.map(|pass| {
        if clock.ran_out() {
            pass.cut_short()
        } else {
            pass
        }
    }))
}

impl<P: SearchProblem> std::fmt::Debug for Check<'_, P> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Check")
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
