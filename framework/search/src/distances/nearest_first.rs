//! Dijkstra's search with no goal, a state at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::{Distances, settled};
use crate::cost::is_infinite;
use crate::engines::best_first::BestFirst;
use crate::engines::order::Order;
use crate::{
    Capability, Context, Cost, Keep, NodeId, Route, Search, SearchProblem, StopReason, Unfinished,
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
        let mut context = Context::begin(self.without(Capability::DeadEnds).0);
        let mut search = BestFirst::new(Order::Cost);
        search.begin(&mut context, Keep::CHEAPEST.unpruned());
        NearestFirst {
            context,
            search,
            has_ended: false,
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
    search: BestFirst<P::State, P::Cost>,
    has_ended: bool,
}

impl<'a, P: SearchProblem> NearestFirst<'a, P> {
    /// A cheapest route to `state`, if that has been given.
    pub fn route(&self, state: &P::State) -> Option<Route<P>> {
        let (problem, reached) = (self.context.problem(), &self.search.reached);
        Route::through(problem, reached.path(settled(problem, reached, state)?)).ok()
    }

    pub(super) fn finish(mut self) -> Result<Distances<'a, P>, Unfinished> {
        self.run(false)?;
        Ok(Distances {
            problem: self.context.problem(),
            reached: self.search.reached,
        })
    }

    /// Goes on to the end, or else only to the next state.
    #[inline]
    fn run(&mut self, is_one_step: bool) -> Result<Option<NodeId>, Unfinished> {
        match (self.search).run_until(&mut self.context, |_| is_one_step) {
            Ok(Some(node)) if !self.context.has_failed() => {
                self.search.current = Some(node);
                Ok(Some(node))
            }
            end => {
                self.has_ended = true;
                let end = end.and_then(|_| self.is_whole());
                self.context.settle(end.map(|()| None))
            }
        }
    }

    /// A sum that overflowed is harmless if its state has been reached in another way.
    #[cold]
    fn is_whole(&mut self) -> Result<(), StopReason> {
        let Self {
            context, search, ..
        } = self;
        if !context.left_routes_out || context.max_cost() < P::Cost::MAX {
            return Ok(());
        }
        let (problem, reached, mut is_whole) = (context.problem(), &search.reached, true);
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
        if self.has_ended {
            return None;
        }
        let (node, reached) = (self.run(true).transpose()?, &self.search.reached);
        Some(node.map(|node| (reached.state(node).into_owned(), reached.cost(node))))
    }
}

impl<P: SearchProblem> FusedIterator for NearestFirst<'_, P> {}

impl<P: SearchProblem> fmt::Debug for NearestFirst<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("NearestFirst")
            .finish_non_exhaustive()
    }
}
