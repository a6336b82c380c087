//! Setting up one search, and turning an engine's verdict into an outcome.

use crate::{
    Capability, Context, Cost, Engine, Error, Guarantee, Limits, Observer, Outcome, Report,
    SearchProblem, StopReason, Verdict,
};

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
pub struct Search<'a, P: SearchProblem> {
    pub(crate) problem: &'a P,
    pub(crate) limits: &'a Limits,
    pub(crate) max_cost: P::Cost,
    pub(crate) switched_off: u32,
    pub(crate) is_timed: bool,
    pub(crate) observer: Option<&'a mut dyn Observer<P::State, P::Cost>>,
}

impl<'a, P: SearchProblem> Search<'a, P> {
    /// A search with every capability, no limits and no observer.
    pub fn new(problem: &'a P) -> Self {
        Self {
            problem,
            limits: Limits::NONE,
            max_cost: P::Cost::MAX,
            switched_off: 0,
            is_timed: true,
            observer: None,
        }
    }

    /// Sets the limits on time, expansions and memory, and the switch that cancels.
    pub fn limits(mut self, limits: &'a Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Leaves out every route that costs more than `cost`.
    pub fn max_cost(mut self, cost: P::Cost) -> Self {
        self.max_cost = cost;
        self
    }

    /// Searches as if the problem lacked `capability`, to see what it buys.
    pub fn without(mut self, capability: Capability) -> Self {
        self.switched_off |= capability.bit();
        self
    }

    /// Spares a tiny search the cost of reading the clock. [`Stats::time`](crate::Stats::time) may
    /// then be too low, or zero. A time limit still holds.
    pub fn untimed(mut self) -> Self {
        self.is_timed = false;
        self
    }

    /// Sends the search's events to `observer`.
    pub fn observer(mut self, observer: &'a mut dyn Observer<P::State, P::Cost>) -> Self {
        self.observer = Some(observer);
        self
    }

    /// Runs `engine`.
    ///
    /// # Errors
    ///
    /// If the engine needs a capability that is not there, the problem gives an invalid cost or
    /// index, or the only routes left have costs that overflow.
    pub fn run<E: Engine<P> + ?Sized>(self, engine: &mut E) -> Result<Report<P>, Error> {
        let mut context = Context::begin(self);
        if let Some(&missing) = engine.needs().iter().find(|&&need| !context.has(need)) {
            return Err(Error::Missing(missing));
        }
        let verdict = engine.search(&mut context);
        let outcome = judge(verdict, &mut context);
        let stats = context.finish()?;
        Ok(Report { outcome, stats })
    }
}

/// Holds what an engine claims against what the context knows.
fn judge<P: SearchProblem>(verdict: Verdict<P>, context: &mut Context<'_, P>) -> Outcome<P> {
    let reason = match verdict {
        Ok(Some(solution)) if solution.route.cost() > context.max_cost() => StopReason::Cost,
        Ok(Some(mut solution)) => {
            if solution.guarantee == Guarantee::FewestMoves {
                if context.has(Capability::UniformCost) {
                    solution.guarantee = Guarantee::Optimal;
                } else if context.left_routes_out() {
                    // A route that was too dear may have had fewer moves.
                    solution.guarantee = Guarantee::None;
                }
            }
            return Outcome::Solved(solution);
        }
        Ok(None) => match context.exhausted() {
            Ok(()) => return Outcome::Unsolvable,
            Err(reason) => reason,
        },
        Err(reason) => reason,
    };
    Outcome::Stopped(context.stop(reason))
}
