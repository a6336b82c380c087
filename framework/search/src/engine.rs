//! What every engine is.

use crate::{Capability, Context, Error, Report, Search, SearchProblem, Solution, StopReason};

/// What an engine concludes: a solution, `None` if it ran out of states, or why it stopped.
///
/// `None` becomes [`Outcome::Unsolvable`](crate::Outcome::Unsolvable) only if the [`Context`]
/// left out no route for its cost. An engine that drops states itself must return
/// [`StopReason::GaveUp`] instead.
pub type Verdict<P> = Result<Option<Solution<P>>, StopReason>;

/// A way to search problems of type `P`.
///
/// An engine keeps its tables between searches, so reusing one is faster and gives the same results.
///
/// ```
/// use statewalk::engines::{AStar, Bfs, Iddfs};
/// use statewalk::{Engine, unweighted_problem};
///
/// let doubling = unweighted_problem(1_u32, |&n| [n + 1, n * 2], |&n| n == 100);
/// let engines: [Box<dyn Engine<_>>; 3] =
///     [Box::new(Bfs::new()), Box::new(AStar::new()), Box::new(Iddfs::new())];
/// for mut engine in engines {
///     assert_eq!(engine.solve(&doubling)?.cost(), Some(8));
/// }
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Engine<P: SearchProblem> {
    /// Searches the context's problem. This is for [`Search::run`] to call.
    ///
    /// # Errors
    ///
    /// The reason for stopping, usually passed on from [`Context::checkpoint`].
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P>;

    /// The capabilities without which this engine cannot start.
    fn needs(&self) -> &[Capability] {
        &[]
    }

    /// Searches `problem` with no limits and no observer.
    ///
    /// # Errors
    ///
    /// As for [`Search::run`].
    fn solve(&mut self, problem: &P) -> Result<Report<P>, Error> {
        Search::new(problem).run(self)
    }
}

impl<P: SearchProblem, E: Engine<P> + ?Sized> Engine<P> for Box<E> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        E::search(self, context)
    }

    fn needs(&self) -> &[Capability] {
        E::needs(self)
    }
}
