//! A* and its relatives, each of which is best-first search in one order.

use super::best_first::BestFirst;
use super::engine_basics;
use super::order::Order;
use crate::{Context, Cost, Engine, Resume, SearchProblem, Verdict};

/// A*: expands the lowest cost so far plus heuristic. Optimal, even if the heuristic is inconsistent.
///
/// ```
/// use statewalk::{Engine, engines::AStar, unweighted_problem};
///
/// let line = unweighted_problem(0_i32, |&n| [n - 1, n + 1], |&n| n == 50)
///     .with_heuristic(|n| n.abs_diff(50));
/// let report = AStar::new().solve(&line)?;
/// assert_eq!((report.cost(), report.stats().expanded), (Some(50), 50));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub struct AStar<S, C: Cost>(BestFirst<S, C>);

impl<S, C: Cost> AStar<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self(BestFirst::new(Order::Total))
    }
}

/// Dijkstra's search: expands the lowest cost so far, and ignores the heuristic. Optimal.
pub struct Dijkstra<S, C: Cost>(BestFirst<S, C>);

impl<S, C: Cost> Dijkstra<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self(BestFirst::new(Order::Cost))
    }
}

/// Greedy best-first search: expands the lowest heuristic. It promises nothing of the cost.
pub struct Greedy<S, C: Cost>(BestFirst<S, C>);

impl<S, C: Cost> Greedy<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self(BestFirst::new(Order::Heuristic))
    }
}

/// Weighted A*: multiplies the heuristic, and finds a route within that factor of the optimum.
pub struct WeightedAStar<S, C: Cost>(BestFirst<S, C>);

impl<S, C: Cost> WeightedAStar<S, C> {
    /// An engine with this weight. A weight that is not above 1 counts as 1, which is A*.
    pub const fn new(weight: f64) -> Self {
        Self(BestFirst::new(Order::weighted(weight)))
    }
}

engine_basics!(AStar, Default);
engine_basics!(Dijkstra, Default);
engine_basics!(Greedy, Default);
engine_basics!(WeightedAStar);

macro_rules! best_first_engines {
    ($($name:ident),*) => {$(
        impl<P: SearchProblem> Engine<P> for $name<P::State, P::Cost> {
            fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
                self.0.search(context)
            }
        }

        impl<P: SearchProblem> Resume<P> for $name<P::State, P::Cost> {
            fn resume(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
                self.0.resume(context)
            }

            fn note_paths(&self, context: &mut Context<'_, P>) {
                self.0.note_paths(context);
            }
        }
    )*};
}

best_first_engines!(AStar, Dijkstra, Greedy, WeightedAStar);
