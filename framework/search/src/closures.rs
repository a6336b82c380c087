//! Problems made from closures.

use std::cell::RefCell;
use std::convert::Infallible;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::iter::{self, Repeat, Zip};

use crate::{Cost, SearchProblem};

/// A problem made by [`problem`] or one of its relatives. Its actions are `()`.
///
/// `E` keeps an error of the successors. It is `()` unless the closures may change what they capture,
/// and then the problem serves one thread at a time.
pub struct ClosureProblem<S, C, N, G, H = fn(&S) -> C, E = ()> {
    start: S,
    successors: N,
    is_goal: G,
    heuristic: H,
    uniform_cost: Option<C>,
    error: E,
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
pub fn problem<S, C: Cost, I: IntoIterator<Item = (S, C)>, G: Fn(&S) -> bool>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: G,
) -> ClosureProblem<S, C, impl Fn(&S) -> Result<I, Infallible>, G> {
    ClosureProblem::new(start, move |state: &S| Ok(successors(state)), is_goal, ())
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
pub fn unweighted_problem<S, I: IntoIterator<Item = S>, G: Fn(&S) -> bool>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: G,
) -> ClosureProblem<S, u32, impl Fn(&S) -> Result<Zip<I::IntoIter, Repeat<u32>>, Infallible>, G> {
    let with_costs = move |state: &S| iter::zip(successors(state), iter::repeat(1));
    ClosureProblem {
        uniform_cost: Some(1),
        ..problem(start, with_costs, is_goal)
    }
}

/// A problem whose closures may change what they capture, and may fail with an `E`.
type Changing<S, C, N, G, E> = ClosureProblem<S, C, N, G, fn(&S) -> C, RefCell<Option<E>>>;

/// As [`problem`], from closures that may change what they capture. They must still
/// give the same answer each time that they are asked the same question.
///
/// What they capture is free again once the problem is dropped, and its report is no longer used.
///
/// ```
/// use std::collections::HashMap;
/// use statewalk::{Engine, engines::Dijkstra, problem_mut};
///
/// let mut divisors = HashMap::new();
/// let moves = |&n: &u32| {
///     let known = divisors.entry(n).or_insert_with(|| (1..=n).filter(|it| n % it == 0).collect::<Vec<_>>());
///     known.iter().map(|divisor| (n + divisor, 1)).collect::<Vec<_>>()
/// };
/// let cost = Dijkstra::new().solve(&problem_mut(1, moves, |&n| n == 12))?.cost();
/// assert_eq!((cost, &divisors[&4]), (Some(4), &vec![1, 2, 4]));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[expect(clippy::type_complexity, reason = "an alias cannot name a closure")]
pub fn problem_mut<S, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Changing<S, C, impl Fn(&S) -> Result<I, Infallible>, impl Fn(&S) -> bool, Infallible> {
    try_problem(start, move |state| Ok(successors(state)), is_goal)
}

/// As [`problem_mut`], with successors that may fail. An error ends the search with
/// [`Error::Rules`](crate::Error::Rules), and [`take_error`](ClosureProblem::take_error) gives it back.
///
/// ```
/// use std::io::{Error, ErrorKind};
/// use statewalk::{Engine, engines::Bfs, try_problem};
///
/// let links = |&page: &u32| match page {
///     3 => Err(Error::from(ErrorKind::NotFound)),
///     _ => Ok([(page + 1, 1)]),
/// };
/// let site = try_problem(0, links, |&page| page == 5);
/// assert!(Bfs::new().solve(&site).is_err());
/// assert_eq!(site.take_error().map(|error| error.kind()), Some(ErrorKind::NotFound));
/// ```
#[expect(clippy::type_complexity, reason = "an alias cannot name a closure")]
pub fn try_problem<S, C: Cost, E, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> Result<I, E>,
    is_goal: impl FnMut(&S) -> bool,
) -> Changing<S, C, impl Fn(&S) -> Result<I, E>, impl Fn(&S) -> bool, E> {
    ClosureProblem::new(
        start,
        in_cell(successors),
        in_cell(is_goal),
        RefCell::new(None),
    )
}

fn in_cell<S, T>(closure: impl FnMut(&S) -> T) -> impl Fn(&S) -> T {
    let closure = RefCell::new(closure);
    move |state| closure.borrow_mut()(state)
}

impl<S, C: Cost, N, G, E> ClosureProblem<S, C, N, G, fn(&S) -> C, E> {
    fn new(start: S, successors: N, is_goal: G, error: E) -> Self {
        let (heuristic, uniform_cost): (fn(&S) -> C, _) = (|_| C::ZERO, None);
        Self {
            start,
            successors,
            is_goal,
            heuristic,
            uniform_cost,
            error,
        }
    }
}

impl<S, C, N, G, H, E> ClosureProblem<S, C, N, G, H, E> {
    fn estimated_by<F>(self, heuristic: F) -> ClosureProblem<S, C, N, G, F, E> {
        ClosureProblem {
            start: self.start,
            successors: self.successors,
            is_goal: self.is_goal,
            heuristic,
            uniform_cost: self.uniform_cost,
            error: self.error,
        }
    }
}

impl<S, C, N, G, H> ClosureProblem<S, C, N, G, H> {
    /// Adds a bound that is never above the cheapest cost from a state to a goal.
    pub fn with_heuristic<F: Fn(&S) -> C>(self, heuristic: F) -> ClosureProblem<S, C, N, G, F> {
        self.estimated_by(heuristic)
    }
}

impl<S, C, N, G, H, E> ClosureProblem<S, C, N, G, H, RefCell<Option<E>>> {
    /// Adds a bound that is never above the cheapest cost from a state to a goal.
    #[expect(clippy::type_complexity, reason = "an alias cannot name a closure")]
    pub fn with_heuristic(
        self,
        heuristic: impl FnMut(&S) -> C,
    ) -> ClosureProblem<S, C, N, G, impl Fn(&S) -> C, RefCell<Option<E>>> {
        self.estimated_by(in_cell(heuristic))
    }

    /// The error that ended a search. Until it is taken, every search of this problem fails.
    pub fn take_error(&self) -> Option<E> {
        self.error.take()
    }
}

mod sealed {
    /// Where a problem keeps an error of its successors.
    pub trait Slot {
        type Error: std::fmt::Debug;

        fn cell(&self) -> Option<&std::cell::RefCell<Option<Self::Error>>> {
            None
        }
    }
}

impl sealed::Slot for () {
    type Error = Infallible;
}

impl<E: Debug> sealed::Slot for RefCell<Option<E>> {
    type Error = E;

    fn cell(&self) -> Option<&Self> {
        Some(self)
    }
}

impl<S, C, N, I, G, H, E> SearchProblem for ClosureProblem<S, C, N, G, H, E>
where
    S: Clone + Eq + Hash + Debug,
    C: Cost,
    E: sealed::Slot,
    N: Fn(&S) -> Result<I, E::Error>,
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
        let slot = self.error.cell();
        if slot.is_some_and(|it| it.borrow().is_some()) {
            return;
        }
        match (self.successors)(state) {
            Ok(moves) => (moves.into_iter()).for_each(|(next, cost)| emit((), next, cost)),
            Err(error) => _ = slot.map(|it| it.replace(Some(error))),
        }
    }

    #[inline]
    fn heuristic(&self, state: &S) -> C {
        (self.heuristic)(state)
    }

    fn uniform_cost(&self) -> Option<C> {
        self.uniform_cost
    }

    #[inline]
    fn failure(&self) -> Option<String> {
        (self.error.cell()?.borrow().as_ref()).map(|error| format!("{error:?}"))
    }
}

impl<S: Debug, C, N, G, H, E> Debug for ClosureProblem<S, C, N, G, H, E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("ClosureProblem")
            .field("start", &self.start)
            .finish_non_exhaustive()
    }
}
