//! Searching one case with an engine chosen by name.

use std::time::Duration;

use statewalk::wording::counted;
use statewalk::{
    Capability, Cost, Error, Event, Guarantee, Limits, Observer, Outcome, Report, Search,
    SearchProblem, Stats, StopReason,
};

use crate::host::{Built, general_engine};
use crate::tables::CaseTables;
use crate::walk::{fits, is_long};
use crate::{AnyCost, Case, EngineCache, Preparer, Typed, Walk};
use statewalk_kit::Puzzle;

/// A search that ends within these is not worth waking threads for.
const FEW_EXPANSIONS: u64 = 4096;

/// How to search a case.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// An engine's spec, or `None` for the case's default.
    pub engine: Option<&'a str>,
    /// The limits on time, expansions and memory.
    pub limits: &'a Limits,
    /// Bounds the building of an engine's tables.
    pub preparer: &'a Preparer,
    /// The limit on cost.
    pub max_cost: Option<AnyCost>,
    /// The capabilities that are switched off.
    pub without: &'a [Capability],
    /// How much the answer must tell.
    pub detail: Detail,
}

impl<'a> Request<'a> {
    /// A search of `problem` with these limits and capabilities. `cost` makes one of its costs.
    #[inline]
    pub(crate) fn search<P: SearchProblem>(
        &self,
        problem: &'a P,
        cost: impl FnOnce(AnyCost) -> P::Cost,
        observer: &'a mut dyn Observer<P::State, P::Cost>,
    ) -> Search<'a, P> {
        let mut search = Search::new(problem).limits(self.limits).observer(observer);
        if let Some(most) = self.max_cost {
            search = search.max_cost(cost(most));
        }
        if self.detail == Detail::CostAlone {
            search = search.untimed();
        }
        self.without.iter().copied().fold(search, Search::without)
    }
}

/// What is wanted of a search. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Not even the time, which costs a tiny search much.
    CostAlone,
    /// The cost and the time.
    Cost,
    /// The route's moves are named.
    Moves,
    /// The scenes of the route are kept, or of the nearest that a stopped search came.
    Scenes,
}

/// An [`Outcome`] without states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// A route of this cost was found.
    Solved(AnyCost, Guarantee),
    /// There is no route.
    Unsolvable,
    /// The search ended early, with this lower bound.
    Stopped(StopReason, AnyCost),
}

impl Ending {
    /// The word for it in tables and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved(..) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped(..) => "stopped",
        }
    }

    /// The cost of the route, if there is one.
    pub fn cost(self) -> Option<AnyCost> {
        match self {
            Self::Solved(cost, _) => Some(cost),
            _ => None,
        }
    }
}

/// What one search found out.
#[derive(Clone, Debug)]
pub struct Answer {
    /// What came before the search.
    pub setup: Setup,
    /// How the search ended.
    pub ending: Ending,
    /// The counters.
    pub stats: Stats,
    /// The route's moves, if they were asked for and there is no `walk` to hold them.
    pub moves: Vec<String>,
    /// The scenes, if there are any and they were asked for.
    pub walk: Option<Box<Walk>>,
    /// From [`Puzzle::warning`], and not yet safe for a terminal.
    pub warning: Option<String>,
    /// The routes that an anytime engine found, in order.
    pub improvements: Vec<Improvement>,
}

/// A better route, and the work that had been done when it was found.
#[derive(Clone, Copy, Debug)]
pub struct Improvement {
    /// Its cost.
    pub cost: AnyCost,
    /// No route costs less.
    pub lower_bound: AnyCost,
    /// The expansions so far.
    pub expanded: u64,
    /// The time so far.
    pub time: Duration,
}

/// How the engine of a search was chosen and prepared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// The engine that was chosen, if the request named none.
    pub default_engine: Option<&'static str>,
    /// What building the engine's tables took.
    pub time: Duration,
}

impl Answer {
    /// An answer that tells nothing but its ending.
    pub fn new(ending: Ending) -> Self {
        Self {
            setup: Setup::default(),
            ending,
            stats: Stats::default(),
            moves: Vec::new(),
            walk: None,
            warning: None,
            improvements: Vec::new(),
        }
    }

    /// The names of the moves, wherever they are held.
    pub fn move_names(&self) -> &[String] {
        self.walk.as_ref().map_or(&self.moves, |walk| &walk.moves)
    }
}

/// Why a search has no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SolveError {
    /// The engine cannot search this case, for this reason.
    #[error("{0}")]
    Unsuited(String),
    /// The puzzle or the engine is at fault.
    #[error(transparent)]
    Search(#[from] Error),
    /// The puzzle or the engine panicked, and the caller caught that.
    #[error("it panicked")]
    Panicked,
}

/// Hears of a search without slowing it. `()` hears nothing.
pub trait Watcher {
    /// [`Event::Progress`]
    fn progress(&mut self, _stats: &Stats) {}

    /// [`Event::Improved`]
    fn improved(&mut self, _cost: AnyCost, _lower_bound: AnyCost) {}
}

impl Watcher for () {}

/// A closure hears of progress.
impl<F: FnMut(&Stats)> Watcher for F {
    fn progress(&mut self, stats: &Stats) {
        self(stats);
    }
}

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

impl dyn Case {
    /// Searches for a proved optimum, whatever engine `request` names: with the default engine, or
    /// with its parallel form if that pays and the case `has_spare_threads`.
    #[inline]
    pub fn solve_optimally(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        has_spare_threads: bool,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, SolveError> {
        let parallel = has_spare_threads.then(|| self.parallel_engine()).flatten();
        let brief = parallel.map(|_| request.limits.clone().expanded(FEW_EXPANSIONS));
        let limits = brief.as_ref().unwrap_or(request.limits);
        let first = self.solve(
            cache,
            &Request {
                engine: None,
                limits,
                ..*request
            },
            watcher,
        );
        let next = match first.as_ref().map(|answer| answer.ending) {
            Ok(Ending::Stopped(StopReason::Expansions, _)) => parallel,
            // A default engine that proves less than it should gives way.
            Ok(Ending::Solved(_, guarantee)) if !is_optimal(guarantee) => Some("astar"),
            _ => None,
        };
        let Some(engine) = next else {
            return first;
        };
        let mut answer = self.solve(
            cache,
            &Request {
                engine: next,
                ..*request
            },
            watcher,
        )?;
        answer.setup.default_engine = Some(engine);
        Ok(answer)
    }
}

/// Whether no route costs less than one with this `guarantee`.
pub fn is_optimal(guarantee: Guarantee) -> bool {
    matches!(guarantee, Guarantee::Optimal | Guarantee::OptimalWithLuck)
}

impl<P: Puzzle> Solve for Typed<P> {
    fn parallel_engine(&self) -> Option<&'static str> {
        // With either of these, one thread outruns several that hash.
        let has_arrays = self.problem.indexing().is_some() || self.problem.dominance().is_some();
        match self.problem.default_engine() {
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
    /// Chooses the engine for `request`, and prepares it.
    #[inline]
    pub(crate) fn engine<'a>(
        &self,
        cache: &'a mut EngineCache,
        request: &Request<'_>,
    ) -> Result<(&'a mut Built<P>, Setup), SolveError> {
        let mut default_engine =
            request
                .engine
                .is_none()
                .then(|| match self.problem.default_engine() {
                    "bfs" if !matches!(self.tables, CaseTables::None) => "astar",
                    engine => engine,
                });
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

/// Passes a search's progress on to a watcher, and keeps its improvements.
pub(crate) struct Relay<'a> {
    watcher: &'a mut dyn Watcher,
    improvements: Vec<Improvement>,
}

impl<'a> Relay<'a> {
    #[inline]
    pub(crate) fn new(watcher: &'a mut dyn Watcher) -> Self {
        let improvements = Vec::new();
        Self {
            watcher,
            improvements,
        }
    }
}

impl<S, C: Cost> Observer<S, C> for Relay<'_> {
    fn observe(&mut self, event: Event<'_, S, C>) {
        match event {
            Event::Progress(stats) => self.watcher.progress(stats),
            Event::Improved {
                cost,
                lower_bound,
                stats,
                ..
            } => {
                let [cost, lower_bound] = [cost, lower_bound].map(AnyCost::of);
                self.watcher.improved(cost, lower_bound);
                self.improvements.push(Improvement {
                    cost,
                    lower_bound,
                    expanded: stats.expanded,
                    time: stats.time,
                });
            }
            _ => {}
        }
    }

    fn follows_steps(&self) -> bool {
        false
    }
}
