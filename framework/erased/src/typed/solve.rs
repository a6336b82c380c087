//! Searching one case with an engine chosen by name.

use statewalk::wording::counted;
use statewalk::{Capability, Outcome, Report, StopReason};
use statewalk_kit::Puzzle;
use statewalk_kit::host::{Built, general_engine};

use crate::answer::{Answer, Ending, Setup, SolveError, is_optimal};
use crate::cost::AnyCost;
use crate::request::{Detail, Relay, Request, Watcher};
use crate::typed::cache::EngineCache;
use crate::typed::puzzle::Typed;
use crate::typed::tables::CaseTables;
use crate::walk::{Walk, fits, is_long};

/// The part of [`Case`](crate::Case) that `solve` and `compare` use.
pub trait Solve {
    /// Tests whether the engine that `spec` names can search this case.
    ///
    /// # Errors
    ///
    /// The reason why it cannot.
    fn suits(
        &self,
        cache: &mut EngineCache,
        spec: &str,
        without: &[Capability],
    ) -> Result<(), String>;

    /// An engine that does the work of the default one on several threads, if any is faster.
    fn parallel_engine(&self) -> Option<&'static str>;

    /// [`Puzzle::quick_engine`]
    fn quick_engine(&self) -> &'static str;

    /// Searches this case.
    ///
    /// # Errors
    ///
    /// If the engine does not suit it, the search fails, or the route does not replay.
    fn solve(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, SolveError>;
}

impl<P: Puzzle> Solve for Typed<P> {
    fn parallel_engine(&self) -> Option<&'static str> {
        // With either of these, one thread outruns several that hash.
        let has_arrays = self.problem.indexing().is_some() || self.problem.dominance().is_some();
        match self.default_engine() {
            "bfs" if !has_arrays && self.problem.uniform_cost().is_some() => Some("parallel-bfs"),
            "idastar:table=off" => Some("parallel-idastar"),
            _ => None,
        }
    }

    fn quick_engine(&self) -> &'static str {
        self.problem.quick_engine()
    }

    #[inline]
    fn suits(
        &self,
        cache: &mut EngineCache,
        spec: &str,
        without: &[Capability],
    ) -> Result<(), String> {
        let slot = cache.slot(self, spec).map_err(|error| error.to_string())?;
        let engine = cache.engine(slot);
        engine.suits(&self.problem, without)
    }

    fn solve(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, SolveError> {
        let (engine, setup) = self.engine(cache, request)?;
        let mut relay = Relay::new(watcher);
        // A tiny search would feel a copy of its report.
        let report = &request
            .search(&self.problem, AnyCost::to_cost, &mut relay)
            .tables(&self.tables)
            .run(engine);
        let mut answer = self.answer(report.as_ref().map_err(Clone::clone)?, setup, request);
        answer.improvements = relay.improvements;
        Ok(answer)
    }
}

impl<P: Puzzle> Typed<P> {
    fn default_engine(&self) -> &'static str {
        match self.problem.default_engine() {
            "bfs" if !matches!(self.tables, CaseTables::None) => "astar",
            engine => engine,
        }
    }

    /// Chooses the engine for `request`, and prepares it.
    #[inline]
    pub(crate) fn engine<'a>(
        &self,
        cache: &'a mut EngineCache,
        request: &Request<'_>,
    ) -> Result<(&'a mut Built<P>, Setup), SolveError> {
        let mut default_engine = request.engine.is_none().then(|| self.default_engine());
        let slot = loop {
            let slot = cache.slot(self, request.engine.or(default_engine).unwrap_or_default())?;
            let Err(reason) = cache.engine(slot).suits(&self.problem, request.without) else {
                break slot;
            };
            let general = general_engine(&self.problem);
            if default_engine.is_none_or(|tried| tried == general) {
                return Err(SolveError::Unsuited(reason));
            }
            default_engine = Some(general);
        };
        let engine = cache.engine(slot);
        let time = engine.prepare(&self.problem, request.preparer);
        Ok((
            engine,
            Setup {
                default_engine,
                time,
            },
        ))
    }

    /// Erases a report's types.
    #[inline]
    pub(crate) fn answer(&self, report: &Report<P>, setup: Setup, request: &Request<'_>) -> Answer {
        let (ending, route) = match report.outcome() {
            Outcome::Solved(solution) => {
                let route = solution.route();
                let cost = AnyCost::of(route.cost());
                (Ending::Solved(cost, solution.guarantee()), Some(route))
            }
            Outcome::Unsolvable => (Ending::Unsolvable, None),
            Outcome::Stopped(stop) => {
                let lower_bound = AnyCost::of(stop.lower_bound());
                (Ending::Stopped(stop.reason(), lower_bound), stop.nearest())
            }
        };
        let bare = |warning| Answer {
            setup,
            ending,
            stats: *report.stats(),
            moves: Vec::new(),
            walk: None,
            warning,
            improvements: Vec::new(),
        };
        let warning = self.problem.warning(report.outcome());
        let Some(route) = route.filter(|_| request.detail >= Detail::Moves) else {
            return bare(warning);
        };
        let mut answer = bare(warning);
        match (fits(route, request.preparer), ending) {
            (_, Ending::Stopped(StopReason::Time | StopReason::Cancelled, _)) if is_long(route) => {
            }
            (Ok(()), _) if request.detail == Detail::Scenes => {
                let walk = Walk::of(&self.problem, route, request.limits, request.preparer);
                answer.walk = Some(Box::new(walk));
            }
            (Ok(()), Ending::Solved(..)) => answer.moves = self.problem.moves(route),
            (Err(bytes), Ending::Solved(cost, guarantee)) => {
                let bound = if is_optimal(guarantee) {
                    cost
                } else {
                    AnyCost::Whole(0)
                };
                answer.ending = Ending::Stopped(StopReason::Memory, bound);
                answer.warning = Some(format!(
                    "a route of cost {cost} was found, but listing its {} takes about {} MiB",
                    counted(route.actions().len(), "move"),
                    (bytes >> 20) + 1
                ));
            }
            _ => {}
        }
        answer
    }
}
