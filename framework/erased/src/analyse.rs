//! The questions about a case beyond its one answer.

use std::ops::ControlFlow;

use indexmap::IndexSet;
use statewalk::check::{Check, CheckReport};
use statewalk::{Cancel, Census, Error, StopReason, Unfinished};

use crate::solve::Watching;
use crate::walk::{fits, locator};
use crate::{AnyCost, Preparer, Request, SolveError, Typed, Watcher};
use statewalk_kit::{Engines, Position, Puzzle};

/// How much to check of a case.
#[derive(Clone, Copy, Debug)]
pub struct CheckRequest<'a> {
    /// As [`Check::max_states`].
    pub max_states: usize,
    /// As [`Check::time`].
    pub time: std::time::Duration,
    /// As [`Check::cancelled_by`].
    pub cancel: &'a Cancel,
    /// The specs of engines to check beside the standard ones and the puzzle's own.
    pub engines: &'a [String],
    /// Bounds the building of their tables.
    pub preparer: &'a Preparer,
}

/// Which routes to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// Every optimal route.
    Optimal,
    /// This many, the cheapest first.
    Cheapest(usize),
}

/// What lies on some optimal route.
#[derive(Clone, Debug)]
pub struct OptimalStates {
    /// The optimum, if there is a route.
    pub cost: Option<AnyCost>,
    /// How many states do.
    pub states: usize,
    /// Their cells, each once. `None` if the puzzle's states have none.
    pub cells: Option<Vec<Position>>,
}

/// The part of [`Case`](crate::Case) that `check`, `explore` and `routes` use.
///
/// Of a [`Request`], these read the limits and the capabilities that are switched off.
pub trait Analyse {
    /// Tests the promises. It fails only if an engine that `request` names does not suit the case.
    fn check(&self, request: &CheckRequest<'_>) -> Result<CheckReport, SolveError>;

    /// Counts the states by depth.
    fn explore(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Result<Census, Error>;

    /// Draws a space of at most `max_states` as DOT.
    fn dot(
        &self,
        request: &Request<'_>,
        max_states: usize,
        watcher: &mut dyn Watcher,
    ) -> Result<String, Unfinished>;

    /// The optimal cost, and how many routes have it unless that overflows.
    fn count_routes(
        &self,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<(Option<AnyCost>, Option<u128>), Unfinished>;

    /// [`statewalk::Search::optimal_states`]
    fn optimal_states(
        &self,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<OptimalStates, Unfinished>;

    /// Replays each route, and hands its cost and its moves to `take`.
    fn list_routes(
        &self,
        request: &Request<'_>,
        listing: Listing,
        watcher: &mut dyn Watcher,
        take: &mut dyn FnMut(AnyCost, &[String]) -> ControlFlow<()>,
    ) -> Result<(), Unfinished>;
}

impl<P: Puzzle> Analyse for Typed<P> {
    fn check(&self, request: &CheckRequest<'_>) -> Result<CheckReport, SolveError> {
        let problem = &self.problem;
        let mut check = Check::new(problem)
            .max_states(request.max_states)
            .time(request.time)
            .cancelled_by(request.cancel);
        let own = Engines::<P>::own_names();
        let named = request.engines.iter().map(|spec| (spec.as_str(), true));
        for (spec, is_named) in own.into_iter().map(|name| (name, false)).chain(named) {
            let built = (self.engines)().build(spec);
            let mut engine = built.map_err(|error| SolveError::Unsuited(error.to_string()))?;
            match engine.suits(problem, &[]) {
                Ok(()) => {
                    engine.prepare(problem, request.preparer);
                    check = check.engine(spec, engine);
                }
                Err(reason) if is_named => return Err(SolveError::Unsuited(reason)),
                Err(_) => {}
            }
        }
        Ok(check.run())
    }

    fn explore(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Result<Census, Error> {
        self.set_up(request, &mut Watching(watcher)).explore()
    }

    fn dot(
        &self,
        request: &Request<'_>,
        max_states: usize,
        watcher: &mut dyn Watcher,
    ) -> Result<String, Unfinished> {
        self.set_up(request, &mut Watching(watcher)).dot(max_states)
    }

    fn count_routes(
        &self,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<(Option<AnyCost>, Option<u128>), Unfinished> {
        let count = self
            .set_up(request, &mut Watching(watcher))
            .count_optimal_routes()?;
        Ok((count.cost().map(AnyCost::of), count.exact()))
    }

    fn optimal_states(
        &self,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<OptimalStates, Unfinished> {
        let found = (self.set_up(request, &mut Watching(watcher))).optimal_states()?;
        let (cost, states) = found.unzip();
        let (states, locate) = (states.unwrap_or_default(), locator(&self.problem));
        let cell = |state: &P::State| locate(&self.problem, state);
        let has_cells = (self.problem.starts().into_iter()).any(|it| cell(&it).is_some());
        let cells = || states.iter().filter_map(cell).collect::<IndexSet<_>>();
        Ok(OptimalStates {
            cost: cost.map(AnyCost::of),
            states: states.len(),
            cells: has_cells.then(|| cells().into_iter().collect()),
        })
    }

    fn list_routes(
        &self,
        request: &Request<'_>,
        listing: Listing,
        watcher: &mut dyn Watcher,
        take: &mut dyn FnMut(AnyCost, &[String]) -> ControlFlow<()>,
    ) -> Result<(), Unfinished> {
        let mut watching = Watching(watcher);
        let search = self.set_up(request, &mut watching);
        let routes = match listing {
            Listing::Optimal => search.optimal_routes().take(usize::MAX),
            Listing::Cheapest(count) => search.cheapest_routes().take(count),
        };
        for route in routes {
            let route = route?;
            fits(&route, request.preparer).map_err(|_| Unfinished::Stopped(StopReason::Memory))?;
            route.replay(&self.problem)?;
            if take(AnyCost::of(route.cost()), &self.problem.moves(&route)).is_break() {
                break;
            }
        }
        Ok(())
    }
}
