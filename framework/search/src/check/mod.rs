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

mod bounds;
mod clock;
mod copies;
mod dominance;
mod exploring;
mod fault;
mod forms;
mod guidance;
mod hashing;
mod promise;
mod pruning;
mod report;
mod reversal;
mod rules;
mod space;
mod trials;
mod ways;

use std::cell::Cell;
use std::fmt;
use std::time::Duration;

use clock::Clock;
pub use fault::Fault;
use fault::{Halt, guarded};
pub use promise::{Promise, Status};
pub use report::{CheckReport, Finding};
use space::{Space, Tested};
use trials::{Named, Trial};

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
        let limits = Limits::new().time(Duration::from_secs(10));
        Self {
            problem,
            limits: limits.expanded(200_000),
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
        let (budget, ran_out) = (self.limits.start(), Cell::new(false));
        let clock = Clock { budget, ran_out };
        let mut checker = Checker {
            space: Space::new(self.problem, &self.limits, &clock),
            report: CheckReport::untested(),
        };
        checker.test_all(self.engines);
        let Checker { space, mut report } = checker;
        (report.states, report.moves) = (space.reached, space.edges.len());
        report.left_out = report.left_out.take().or_else(|| space.left_out());
        report
    }
}

impl<P: SearchProblem> fmt::Debug for Check<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Check").finish_non_exhaustive()
    }
}

/// A check under way.
struct Checker<'a, P: SearchProblem> {
    space: Space<'a, P>,
    report: CheckReport,
}

impl<'a, P: SearchProblem> Checker<'a, P> {
    fn test_all(&mut self, engines: Vec<Named<'_, P>>) -> Option<()> {
        self.test(Promise::Rules, &|it| Ok((it.explore(), String::new())))?;
        self.test(Promise::Costs, &|it| it.test_costs())?;
        self.test(Promise::Hashing, &|it| it.test_hashing())?;
        self.test(Promise::Determinism, &|it| it.test_determinism())?;

        // The engines' routes lead to more states, which have costs too.
        let trials = self.space.run_engines(engines);
        let routes: Vec<_> = trials.iter().filter_map(Trial::route).collect();
        self.test(Promise::Rules, &|it| {
            Ok((it.follow(&routes), String::new()))
        })?;
        self.test(Promise::Costs, &|it| it.test_costs())?;

        self.test(Promise::UniformCost, &|it| it.test_uniform_cost())?;
        self.test(Promise::Heuristic, &|it| it.test_heuristic())?;
        self.test(Promise::DeadEnds, &|it| it.test_dead_ends())?;
        self.test(Promise::Reversal, &Space::test_reversal)?;
        self.test(Promise::BackwardHeuristic, &|it| {
            it.test_backward_heuristic()
        })?;
        self.test(Promise::Symmetry, &Space::test_symmetry)?;
        self.test(Promise::Abstractions, &|it| it.test_abstractions())?;
        // This needs the strays of the reversal and the symmetry.
        self.test(Promise::Indexing, &|it| it.test_indexing())?;
        self.test(Promise::Unindexing, &|it| it.test_unindexing())?;
        self.test(Promise::Pruning, &|it| it.test_pruning())?;
        self.test(Promise::Packing, &|it| it.test_packing())?;
        self.test(Promise::Guidance, &|it| it.test_guidance())?;
        self.test(Promise::Dominance, &|it| it.test_dominance())?;
        self.test(Promise::Engines, &|it| it.judge(&trials))
    }

    /// Records what `test` finds of `promise`. It gives nothing if the check must end.
    fn test(&mut self, promise: Promise, test: &dyn Fn(&mut Space<'a, P>) -> Tested) -> Option<()> {
        let Self { space, report } = self;
        let known = space.nodes.len();
        let tested = guarded(|| test(space)).unwrap_or_else(|panic| Err(space.blame(&panic)));
        if let Some(unfinished) = space.unfinished() {
            // Rules that hold moves back would raise false alarms, and hide true ones.
            *report = CheckReport::untested();
            report.left_out = Some(format!("nothing was tested, because {unfinished}"));
            report.unfinished = Some(unfinished);
            return None;
        }
        let (mut status, mut detail, fault) = match tested {
            Ok((true, detail)) => (Status::Holds, detail, None),
            Ok((false, detail)) => (Status::HoldsSoFar, detail, None),
            Err(Halt::NotOffered(detail)) => (Status::NotOffered, detail.to_owned(), None),
            Err(Halt::Broken(fault)) => (Status::Broken, String::new(), Some(fault)),
        };
        if space.clock.ran_out.take() && fault.is_none() {
            status = Status::HoldsSoFar;
            detail += if detail.is_empty() { "" } else { "; " };
            detail += "time ran out during this test";
        }
        report.findings[promise as usize] = Finding {
            promise,
            status,
            detail,
            fault,
        };
        // A false capability's strays, or a graph of false rules, would raise false alarms.
        if status == Status::Broken {
            space.nodes.truncate(known.max(space.reached));
        }
        if status == Status::Broken && promise as usize <= Promise::Determinism as usize {
            let rest = format!("the other tests must wait until `{promise}` is mended");
            report.left_out = Some(rest);
        } else if space.clock.is_cancelled() && promise != Promise::Engines {
            // Even with no time, a test would first go through the whole graph.
            report.left_out = Some("cancelling left the other tests out".to_owned());
        }
        report.left_out.is_none().then_some(())
    }
}
