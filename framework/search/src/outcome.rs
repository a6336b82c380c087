//! What a search found out.

use std::fmt::{self, Debug, Display, Formatter};

use crate::{Cost, Route, SearchProblem, Stats, StopReason};

/// What an engine concludes: a solution, `None` if it ran out of states, or why it stopped.
///
/// `None` becomes [`Outcome::Unsolvable`] only if the [`Context`](crate::Context)
/// reported no limit, and left out no route for its cost. An engine that drops states itself must return
/// [`StopReason::GaveUp`] instead.
pub type Verdict<P> = Result<Option<Solution<P>>, StopReason>;

/// The outcome of a search, with its counters.
pub struct Report<P: SearchProblem> {
    pub(crate) outcome: Outcome<P>,
    pub(crate) stats: Stats,
}

impl<P: SearchProblem> Report<P> {
    /// How the search ended.
    pub fn outcome(&self) -> &Outcome<P> {
        &self.outcome
    }

    /// How the search ended, owned.
    pub fn into_outcome(self) -> Outcome<P> {
        self.outcome
    }

    /// The counters.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The solution. `None` means unsolvable *or* stopped: [`outcome`](Self::outcome) tells which.
    pub fn solution(&self) -> Option<&Solution<P>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// The cost of the [`solution`](Self::solution).
    pub fn cost(&self) -> Option<P::Cost> {
        self.solution().map(|solution| solution.route.cost())
    }

    /// What is known, if the search was stopped.
    pub fn stop(&self) -> Option<&Stop<P>> {
        match &self.outcome {
            Outcome::Stopped(stop) => Some(stop),
            _ => None,
        }
    }
}

/// How a search ended. There will only ever be these three ways.
pub enum Outcome<P: SearchProblem> {
    /// A route reaches a goal.
    Solved(Solution<P>),
    /// The whole space was ruled out.
    Unsolvable,
    /// The search ended before it knew.
    Stopped(Stop<P>),
}

/// A route to a goal, and how good it is known to be.
pub struct Solution<P: SearchProblem> {
    pub(crate) route: Route<P>,
    pub(crate) guarantee: Guarantee,
    /// Whether the context made the route by the rules.
    pub(crate) is_replayed: bool,
}

impl<P: SearchProblem> Solution<P> {
    /// Pairs a route with what its engine has proved. The search replays it before it ends.
    pub fn new(route: Route<P>, guarantee: Guarantee) -> Self {
        Self {
            route,
            guarantee,
            is_replayed: false,
        }
    }

    /// The route.
    pub fn route(&self) -> &Route<P> {
        &self.route
    }

    /// The route, owned.
    pub fn into_route(self) -> Route<P> {
        self.route
    }

    /// What holds of the route, provided that the problem keeps its promises.
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }
}

/// How a route compares with all others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// No route costs less.
    Optimal,
    /// No route costs less, but this one [needs luck](SearchProblem::needs_luck).
    OptimalWithLuck,
    /// No route has fewer moves, but one may cost less. With a uniform cost it becomes `Optimal`.
    FewestMoves,
    /// It costs at most this many times the optimum.
    WithinFactor(f64),
    /// It is a route, and no more is known.
    None,
}

impl Guarantee {
    /// What no route costs less than, once `key` has come first in a best-first search with this
    /// guarantee. Until a cheapest route is found, one of its states waits with a key within the factor.
    #[inline]
    pub fn lower_bound<C: Cost>(self, key: C) -> C {
        match self {
            Self::Optimal | Self::OptimalWithLuck => key,
            Self::WithinFactor(factor) => C::from_f64(key.to_f64() / factor),
            Self::FewestMoves | Self::None => C::ZERO,
        }
    }

    /// The name in lower case with hyphens, such as `fewest-moves`, without any factor.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::OptimalWithLuck => "optimal-with-luck",
            Self::FewestMoves => "fewest-moves",
            Self::WithinFactor(_) => "within-factor",
            Self::None => "none",
        }
    }
}

impl Display for Guarantee {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::OptimalWithLuck => formatter.pad("optimal with luck"),
            Self::FewestMoves => formatter.pad("fewest moves"),
            Self::WithinFactor(factor) => {
                // Rounded up, so that what is shown still holds; 1.1 must not become 1.101.
                let shown = (factor * 1000.0 - 1e-9).ceil() / 1000.0;
                formatter.pad(&format!("within {shown}x"))
            }
            Self::Optimal | Self::None => formatter.pad(self.name()),
        }
    }
}

/// What a stopped search knows.
pub struct Stop<P: SearchProblem> {
    pub(crate) reason: StopReason,
    pub(crate) lower_bound: P::Cost,
    pub(crate) nearest: Option<Route<P>>,
}

impl<P: SearchProblem> Stop<P> {
    /// Why it stopped.
    pub fn reason(&self) -> StopReason {
        self.reason
    }

    /// No route to a goal costs less than this.
    pub fn lower_bound(&self) -> P::Cost {
        self.lower_bound
    }

    /// The route to the state that looked nearest to a goal, if the engine kept one.
    pub fn nearest(&self) -> Option<&Route<P>> {
        self.nearest.as_ref()
    }
}

// A derived `Debug` would ask it of the problem itself, which these do not hold.
macro_rules! debug_fields {
    ($name:ident: $($field:ident),*) => {
        impl<P: SearchProblem> Debug for $name<P> {
            fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
                formatter.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))*.finish()
            }
        }
    };
}

debug_fields!(Report: outcome, stats);
debug_fields!(Solution: guarantee, route);
debug_fields!(Stop: reason, lower_bound, nearest);

impl<P: SearchProblem> Debug for Outcome<P> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => formatter.debug_tuple("Solved").field(solution).finish(),
            Self::Unsolvable => formatter.write_str("Unsolvable"),
            Self::Stopped(stop) => formatter.debug_tuple("Stopped").field(stop).finish(),
        }
    }
}
