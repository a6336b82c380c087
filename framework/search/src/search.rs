//! Setting up one search.

use crate::context::Settings;
use crate::pattern::Lookups;
use crate::{Capability, Engine, Error, Limits, Observer, Report, SearchProblem, engine};

/// One search of a problem, with its limits and its observer.
///
/// ```
/// use statewalk::{Limits, Search, StopReason, engines::AStar, unweighted_problem};
///
/// let far = unweighted_problem(0_u32, |&n| [n + 1], |&n| n == 1000);
/// let limits = Limits::new().expanded(10);
/// let report = Search::new(&far).limits(&limits).run(&mut AStar::new())?;
///
/// let stop = report.stop().expect("ten expansions are too few");
/// assert_eq!((stop.reason(), stop.lower_bound()), (StopReason::Expansions, 10));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[must_use]
pub struct Search<'a, P: SearchProblem>(pub(crate) Settings<'a, P>);

impl<'a, P: SearchProblem> Search<'a, P> {
    /// A search with every capability, no limits and no observer.
    pub fn new(problem: &'a P) -> Self {
        Self(Settings::new(problem))
    }

    /// Sets the limits on time, expansions and memory, and the switch that cancels.
    pub fn limits(mut self, limits: &'a Limits) -> Self {
        self.0.limits = limits;
        self
    }

    /// Leaves out every route that costs more than `cost`.
    pub fn max_cost(mut self, cost: P::Cost) -> Self {
        self.0.max_cost = cost;
        self
    }

    /// Takes the [tables](crate::pattern::Tables) of the problem's abstractions as a heuristic. The
    /// search fails if it sees a move contradict one.
    pub fn tables(mut self, tables: &'a (dyn Lookups<P> + Sync)) -> Self {
        self.0.tables = Some(tables);
        self
    }

    /// Searches as if the problem lacked `capability`, to see what it buys.
    pub fn without(mut self, capability: Capability) -> Self {
        self.0.switched_off |= capability.bit();
        self
    }

    /// Spares a tiny search the cost of reading the clock. [`Stats::time`](crate::Stats::time) may
    /// then be too low, or zero. A time limit still holds.
    pub fn untimed(mut self) -> Self {
        self.0.is_timed = false;
        self
    }

    /// Sends the search's events to `observer`.
    pub fn observer(mut self, observer: &'a mut dyn Observer<P::State, P::Cost>) -> Self {
        self.0.observer = Some(observer);
        self
    }

    /// Runs `engine`.
    ///
    /// # Errors
    ///
    /// If the engine needs a capability that is not there, the problem gives an invalid cost or
    /// index, or the only routes left have costs that overflow.
    pub fn run<E: Engine<P> + ?Sized>(self, engine: &mut E) -> Result<Report<P>, Error> {
        engine::run(self.0, engine)
    }
}
