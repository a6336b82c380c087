//! Problems made from closures.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::iter::{self, Repeat, Zip};

use crate::{Cost, SearchProblem};

/// A problem made by [`problem`] or [`unweighted_problem`]. Its actions are `()`.
pub struct ClosureProblem<S, C, N, G, H = fn(&S) -> C> {
    start: S,
    successors: N,
    is_goal: G,
    heuristic: H,
    uniform_cost: Option<C>,
}

/// A problem from a start, a function that lists `(next state, cost)`, and a goal test.
///
/// ```
/// use statewalk::{Engine, engines::AStar, problem};
///
/// let steps = |&(x, y): &(u32, u32)| [((x + 1, y), 2), ((x, y + 1), 2), ((x + 1, y + 1), 3)];
/// let walk = problem((0, 0), steps, |&at| at == (4, 6))
///     .with_heuristic(|&(x, y)| 2 * x.abs_diff(4).max(y.abs_diff(6)));
/// assert_eq!(AStar::new().solve(&walk)?.cost(), Some(16));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn problem<S, C, N, I, G>(start: S, successors: N, is_goal: G) -> ClosureProblem<S, C, N, G>
where
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
{
    ClosureProblem {
        start,
        successors,
        is_goal,
        heuristic: |_| C::ZERO,
        uniform_cost: None,
    }
}

/// A problem whose moves all cost 1, from a start, a function that lists next states, and a goal test.
///
/// ```
/// use statewalk::{Engine, engines::Bfs, unweighted_problem};
///
/// let doubling = unweighted_problem(1_u32, |&n| [n + 1, n * 2], |&n| n == 100);
/// assert_eq!(Bfs::new().solve(&doubling)?.cost(), Some(8));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[expect(clippy::type_complexity, reason = "an alias cannot name a closure")]
pub fn unweighted_problem<S, I, G>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: G,
) -> ClosureProblem<S, u32, impl Fn(&S) -> Zip<I::IntoIter, Repeat<u32>>, G>
where
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    let with_costs = move |state: &S| iter::zip(successors(state), iter::repeat(1));
    ClosureProblem {
        uniform_cost: Some(1),
        ..problem(start, with_costs, is_goal)
    }
}

impl<S, C, N, G, H> ClosureProblem<S, C, N, G, H> {
    /// Adds a bound that is never above the cheapest cost from a state to a goal.
    pub fn with_heuristic<F: Fn(&S) -> C>(self, heuristic: F) -> ClosureProblem<S, C, N, G, F> {
        let Self {
            start,
            successors,
            is_goal,
            uniform_cost,
            ..
        } = self;
        ClosureProblem {
            start,
            successors,
            is_goal,
            heuristic,
            uniform_cost,
        }
    }
}

impl<S, C, N, I, G, H> SearchProblem for ClosureProblem<S, C, N, G, H>
where
    S: Clone + Eq + Hash + Debug,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
    H: Fn(&S) -> C,
{
    type State = S;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut((), S, C)) {
        for (next, cost) in (self.successors)(state) {
            emit((), next, cost);
        }
    }

    #[inline]
    fn heuristic(&self, state: &S) -> C {
        (self.heuristic)(state)
    }

    fn uniform_cost(&self) -> Option<C> {
        self.uniform_cost
    }
}

impl<S: Debug, C, N, G, H> Debug for ClosureProblem<S, C, N, G, H> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("ClosureProblem")
            .field("start", &self.start)
            .finish_non_exhaustive()
    }
}
