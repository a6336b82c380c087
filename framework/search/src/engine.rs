//! What every engine is.

use crate::context::Settings;
use crate::{Capability, Context, Error, Report, SearchProblem, Verdict};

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
    /// Searches the context's problem. This is for [`Search::run`](crate::Search::run) to call.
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
    /// As for [`Search::run`](crate::Search::run).
    fn solve(&mut self, problem: &P) -> Result<Report<P>, Error> {
        run(Settings::new(problem), self)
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

/// An engine whose search can go on after a limit has stopped it.
pub trait Resume<P: SearchProblem>: Engine<P> {
    /// Goes on from where [`search`](Engine::search), or this method, was
    /// [paused](Context::is_paused), as if it had not been.
    ///
    /// # Errors
    ///
    /// As for `search`.
    fn resume(&mut self, context: &mut Context<'_, P>) -> Verdict<P>;

    /// Offers the best paths of a paused search to [`Context::note_path`].
    fn note_paths(&self, _context: &mut Context<'_, P>) {}
}

#[inline]
pub(crate) fn run<P: SearchProblem, E: Engine<P> + ?Sized>(
    settings: Settings<'_, P>,
    engine: &mut E,
) -> Result<Report<P>, Error> {
    let mut context = Context::begin(settings);
    context.require(engine.needs())?;
    let verdict = engine.search(&mut context);
    context.judge(verdict)
}
