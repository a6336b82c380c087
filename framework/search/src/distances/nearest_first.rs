//! Dijkstra's search from the starts with no goal, a state at a time. It keeps no moves, so the
//! engines' own table serves it, and is faster than a graph.

use std::fmt;
use std::iter::FusedIterator;

use crate::cost::is_infinite;
use crate::graph::total;
use crate::{
    Context, Cost, Frontier, Keep, NodeId, Reached, Route, Search, SearchProblem, StopReason,
    Unfinished,
};

impl<'a, P: SearchProblem> Search<'a, P> {
    /// The states of [`distances`](Self::distances) with their costs, the cheapest first, each found
    /// only when it is asked for.
    ///
    /// ```
    /// use statewalk::{Search, problem};
    ///
    /// let fares = problem(0, |&n| [(n + 1, 2), (n + 3, 3)], |_| false);
    /// let nearest: Vec<_> = Search::new(&fares).nearest_first().take(4).collect::<Result<_, _>>()?;
    /// assert_eq!(nearest, [(0, 0), (1, 2), (3, 3), (2, 4)]);
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    pub fn nearest_first(self) -> NearestFirst<'a, P> {
        let mut context = Context::begin(self.0);
        let (mut reached, mut frontier) = (Reached::new(), Frontier::new());
        (reached.begin(&context, Keep::CHEAPEST.unpruned())).add_starts(
            &mut context,
            |_, start, _, zero| {
                frontier.push(zero, zero, start);
            },
        );
        NearestFirst {
            context,
            reached,
            frontier: Some(frontier),
            current: None,
        }
    }
}

/// States with their costs from the starts, in order of cost.
///
/// The limits cover the whole listing, and the clock runs between states too. A limit or an error is
/// the last item, so an end without one says that no more states lie within the cost limit.
#[must_use = "no state is found until it is asked for"]
pub struct NearestFirst<'a, P: SearchProblem> {
    context: Context<'a, P>,
    pub(super) reached: Reached<P::State, P::Cost>,
    /// It is gone after the last item.
    frontier: Option<Frontier<P::Cost>>,
    /// The node that was given last, and is the next to be expanded.
    current: Option<NodeId>,
}

impl<P: SearchProblem> NearestFirst<'_, P> {
    /// A cheapest route to `state`, if that has been given.
    pub fn route(&self, state: &P::State) -> Option<Route<P>> {
        route(self.context.problem(), &self.reached, state)
    }

    /// The next nearest node.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<Option<NodeId>, Unfinished> {
        let (context, Some(frontier)) = (&mut self.context, &mut self.frontier) else {
            return Ok(None);
        };
        let mut reached = self.reached.resume(context);
        if let Some(node) = self.current {
            let bytes = || total([reached.bytes(), frontier.bytes()]);
            if let Err(reason) = context.checkpoint(frontier.len() + 1, bytes) {
                return self.end(Err(reason));
            }
            reached.expand(context, node, |_, next, _, cost| {
                frontier.push(cost, P::Cost::ZERO, next);
            });
        }
        self.current = reached.close_next(frontier).map(|(_, node)| node);
        if self.current.is_none() || context.has_failed() {
            return self.end(Ok(()));
        }
        Ok(self.current)
    }

    #[cold]
    fn end(&mut self, end: Result<(), StopReason>) -> Result<Option<NodeId>, Unfinished> {
        self.frontier = None;
        let end = end.and_then(|()| self.test_overflow());
        self.context.settle(end.map(|()| None))
    }

    /// A sum that overflowed is harmless if its state has been reached in another way.
    fn test_overflow(&mut self) -> Result<(), StopReason> {
        let (context, reached) = (&mut self.context, &self.reached);
        if context.max_cost() < P::Cost::MAX || context.proves_exhaustion().is_ok() {
            return Ok(());
        }
        let (problem, mut is_whole) = (context.problem(), true);
        for node in reached.nodes() {
            context.test_limits(reached.bytes())?;
            problem.successors(&reached.state(node), |_, next, step| {
                is_whole &= is_infinite(step) || settled(problem, reached, &next).is_some();
            });
        }
        is_whole.then_some(()).ok_or(StopReason::Cost)
    }
}

impl<P: SearchProblem> Iterator for NearestFirst<'_, P> {
    type Item = Result<(P::State, P::Cost), Unfinished>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (node, reached) = (self.advance().transpose()?, &self.reached);
        Some(node.map(|node| (reached.state(node).into_owned(), reached.cost(node))))
    }
}

impl<P: SearchProblem> FusedIterator for NearestFirst<'_, P> {}

impl<P: SearchProblem> fmt::Debug for NearestFirst<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("NearestFirst { .. }")
    }
}

/// The node of `state`, if its distance is known.
#[inline]
pub(super) fn settled<P: SearchProblem>(
    problem: &P,
    reached: &Reached<P::State, P::Cost>,
    state: &P::State,
) -> Option<NodeId> {
    let node = reached.find_by(problem.indexing().as_ref(), state)?;
    // The user may ask for any state, and only reachable ones have an index of their own.
    (reached.is_closed(node) && *reached.state(node) == *state).then_some(node)
}

pub(super) fn route<P: SearchProblem>(
    problem: &P,
    reached: &Reached<P::State, P::Cost>,
    state: &P::State,
) -> Option<Route<P>> {
    Route::through(problem, reached.path(settled(problem, reached, state)?)).ok()
}
