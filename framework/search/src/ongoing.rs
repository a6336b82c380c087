//! A search that is run a slice at a time.

use crate::context::{Asked, Settings};
use crate::{
    Context, Error, Guarantee, Limits, Outcome, Report, Resume, Route, Search, SearchProblem,
    Stats, StopReason,
};

/// A search between two calls of [`Search::advance`]. It borrows nothing, so a game can keep it from
/// one frame to the next.
///
/// ```
/// use std::time::Duration;
/// use statewalk::{Limits, Ongoing, Search, engines::AStar, unweighted_problem};
///
/// struct Guard {
///     plan: Ongoing<AStar<u32, u32>>,
/// }
///
/// let mut guard = Guard { plan: Ongoing::new(AStar::new()) };
/// let frame = Limits::new().expanded(100).time(Duration::from_micros(500));
/// let report = loop {
///     let corridor = unweighted_problem(0, |&n| [n + 1], |&n| n == 1000);
///     if let Some(report) = Search::new(&corridor).limits(&frame).advance(&mut guard.plan)? {
///         break report;
///     }
/// };
/// assert_eq!((report.cost(), report.stats().expanded), (Some(1000), 1000));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Ongoing<E> {
    engine: E,
    paused: Option<Pause>,
    is_unchanging: bool,
}

/// A search of up to this many expansions is quick to make again, which is the surest test of it.
const FEW_EXPANSIONS: u64 = 4096;

/// What a context knew when its search was paused.
#[derive(Clone, Copy, Debug, Default)]
struct Pause {
    stats: Stats,
    left_routes_out: bool,
    asked: Asked,
    switched_off: u32,
}

impl<E> Ongoing<E> {
    /// A search by `engine` that has not begun.
    pub const fn new(engine: E) -> Self {
        Self {
            engine,
            paused: None,
            is_unchanging: false,
        }
    }

    /// Promises to [`restart`](Self::restart) whenever the problem changes. The last slice then has
    /// nothing to confirm, and takes no longer than the others.
    #[must_use]
    pub const fn assume_unchanged(mut self) -> Self {
        self.is_unchanging = true;
        self
    }

    /// Begins a search of `problem` anew, and takes the memory for this many `states` now, so that no
    /// slice has to grow or clear a table. That may take milliseconds: call it between levels, say.
    ///
    /// # Errors
    ///
    /// If the engine needs a capability that the problem lacks, or a start is at fault.
    pub fn prepare<P: SearchProblem>(&mut self, problem: &P, states: usize) -> Result<(), Error>
    where
        E: Resume<P>,
    {
        self.restart();
        let limits = Limits::new().expanded(0);
        let settings = Settings {
            limits: &limits,
            reserved: states,
            ..Settings::new(problem)
        };
        self.slice(settings).map(drop)
    }

    /// The counters so far, while the search is paused.
    pub fn stats(&self) -> Option<&Stats> {
        self.paused.as_ref().map(|pause| &pause.stats)
    }

    /// While the search is paused, the route to the state that looks nearest to a goal. For an anytime
    /// engine that is its best solution, once it has one.
    pub fn best_route<P: SearchProblem>(&self, problem: &P) -> Option<Route<P>>
    where
        E: Resume<P>,
    {
        let mut settings = Settings::new(problem);
        settings.switched_off = self.paused?.switched_off;
        let mut context = Context::begin(settings);
        self.engine.note_paths(&mut context);
        context.take_nearest()
    }

    /// Gives the search up, so that the next slice begins a new one.
    pub fn restart(&mut self) {
        self.paused = None;
    }

    /// Runs a slice. With the report comes whether the engine has confirmed its route.
    fn slice<P: SearchProblem>(
        &mut self,
        settings: Settings<'_, P>,
    ) -> Result<Option<(Report<P>, bool)>, Error>
    where
        E: Resume<P>,
    {
        let switched_off = settings.switched_off;
        let earlier = (self.paused.take()).filter(|it| it.switched_off == switched_off);
        let (mut context, mut pause) = (Context::begin(settings), earlier.unwrap_or_default());
        context.require(self.engine.needs())?;
        context.may_pause = true;
        (context.left_routes_out, context.asked) = (pause.left_routes_out, pause.asked);
        context.is_confirmed = (earlier.is_some() && !self.is_unchanging).then_some(false);
        let verdict = match earlier {
            None => self.engine.search(&mut context),
            Some(_) => self.engine.resume(&mut context),
        };
        if verdict.is_err() && context.is_paused() {
            pause.stats.merge(&context.finish()?);
            self.paused = Some(Pause {
                stats: pause.stats,
                left_routes_out: context.left_routes_out,
                asked: context.asked,
                switched_off,
            });
            return Ok(None);
        }
        let mut report = context.judge(verdict)?;
        report.stats.merge(&pause.stats);
        let is_sure = context
            .is_confirmed
            .is_none_or(|is_confirmed| match &report.outcome {
                _ if context.stopped.is_some() => true,
                Outcome::Solved(solution) if solution.guarantee == Guarantee::None => true,
                Outcome::Solved(_) => is_confirmed && report.stats.expanded > FEW_EXPANSIONS,
                Outcome::Stopped(stop) => stop.reason != StopReason::Cost,
                Outcome::Unsolvable => false,
            });
        Ok(Some((report, is_sure)))
    }
}

impl<P: SearchProblem> Search<'_, P> {
    /// Runs one slice of `search`, until the limit on time or expansions, and then gives `None`. The
    /// last slice gives the report that one [`run`](Self::run) would. After it, or after an error,
    /// the next slice begins a new search.
    ///
    /// If the problem changes, [`restart`](Ongoing::restart). In case you have not, the last slice
    /// confirms the answer on the problem as it is then, and so may pass its limit. It replays a route,
    /// and looks over the states reached for a goal that has moved. If that leaves a doubt, or there
    /// is no route, it makes the whole search again. Only a new shortcut among the states that a long
    /// search has expanded goes unseen.
    ///
    /// # Errors
    ///
    /// As for `run`. A route that the problem no longer allows is one.
    pub fn advance<E: Resume<P>>(
        self,
        search: &mut Ongoing<E>,
    ) -> Result<Option<Report<P>>, Error> {
        let Settings {
            problem,
            limits,
            max_cost,
            switched_off,
            tables,
            ..
        } = self.0;
        let doubted = match search.slice(self.0)? {
            Some((report, false)) => report.stats,
            end => return Ok(end.map(|(report, _)| report)),
        };
        // If the same work no longer ends the search, the problem has changed, and slices go on.
        let mut limits = limits.clone().expanded(doubted.expanded + 1);
        limits.time = None;
        let again = Settings {
            limits: &limits,
            max_cost,
            switched_off,
            tables,
            ..Settings::new(problem)
        };
        Ok(search.slice(again)?.map(|(mut report, _)| {
            report.stats.time += doubted.time;
            report
        }))
    }
}
