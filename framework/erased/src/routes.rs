//! The questions about a case's routes, and its graph.

use std::ops::ControlFlow;

use indexmap::IndexSet;
use statewalk::{Search, StopReason, Unfinished};
use statewalk_kit::Position;

use crate::case::{AnyProblem, Case};
use crate::cost::AnyCost;
use crate::exact_cost::ExactCost;
use crate::request::{Relay, Request, Watcher};
use crate::walk::fits;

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

/// Of a [`Request`], these read the limits and the capabilities that are switched off.
#[expect(
    clippy::redundant_closure_for_method_calls,
    reason = "a path would fix the lifetime"
)]
impl dyn Case + '_ {
    /// Asks `question` of this case as an [`AnyProblem`].
    pub(crate) fn ask<'a, T>(
        &'a self,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
        question: impl FnOnce(Search<'_, AnyProblem<'a>>) -> T,
    ) -> T {
        let (problem, mut relay) = (AnyProblem::new(self), Relay::new(watcher));
        let search = request.search(&problem, ExactCost::from, &mut relay);
        question(search.tables(&problem))
    }

    /// Draws a space of at most `max_states` as DOT.
    pub fn dot(
        &self,
        request: &Request<'_>,
        max_states: usize,
        watcher: &mut dyn Watcher,
    ) -> Result<String, Unfinished> {
        self.ask(request, watcher, |search| search.dot(max_states))
    }

    /// The optimal cost, and how many routes have it unless that overflows.
    pub fn count_routes(
        &self,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<(Option<AnyCost>, Option<u128>), Unfinished> {
        let count = self.ask(request, watcher, |search| search.count_optimal_routes())?;
        Ok((count.cost().map(ExactCost::number), count.exact()))
    }

    /// [`Search::is_solution_unique`]
    pub fn is_solution_unique(
        &self,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<Option<bool>, Unfinished> {
        self.ask(request, watcher, |search| search.is_solution_unique())
    }

    /// [`Search::optimal_states`]
    pub fn optimal_states(
        &self,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<OptimalStates, Unfinished> {
        let found = self.ask(request, watcher, |search| search.optimal_states())?;
        let (cost, states) = found.unzip();
        let (states, cell) = (states.unwrap_or_default(), self.locator());
        let has_cells = self.starts().any(|start| cell(&start).is_some());
        let cells = || states.iter().filter_map(&cell).collect::<IndexSet<_>>();
        Ok(OptimalStates {
            cost: cost.map(ExactCost::number),
            states: states.len(),
            cells: has_cells.then(|| cells().into_iter().collect()),
        })
    }

    /// Replays each route, and hands its cost and its moves to `take`.
    pub fn list_routes(
        &self,
        request: &Request<'_>,
        listing: Listing,
        watcher: &mut dyn Watcher,
        take: &mut dyn FnMut(AnyCost, &[String]) -> ControlFlow<()>,
    ) -> Result<(), Unfinished> {
        self.ask(request, watcher, |search| {
            let routes = match listing {
                Listing::Optimal => search.optimal_routes().take(usize::MAX),
                Listing::Cheapest(count) => search.cheapest_routes().take(count),
            };
            for route in routes {
                let route = route?;
                let fitting = fits(route.actions().len(), request.preparer);
                fitting.map_err(|_| Unfinished::Stopped(StopReason::Memory))?;
                route.replay(&AnyProblem::new(self))?;
                if take(route.cost().number(), &self.typed(&route).moves()).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }
}
