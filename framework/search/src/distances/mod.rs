//! The cheapest way from the starts to every state, or from every state to a goal.

mod field;
mod flood;
mod survey;

use std::fmt;
use std::iter::FusedIterator;

pub use field::DistanceField;
pub(crate) use flood::Flood;
pub use survey::{Findings, Survey};

use crate::graph::Form;
use crate::{Capability, Context, Cost, Route, Search, SearchProblem, Unfinished};

impl<'a, P: SearchProblem> Search<'a, P> {
    /// The cost and a cheapest route from the starts to every state within the
    /// [cost limit](Self::max_cost).
    ///
    /// Goals are states like any other. The indexing is used, and nothing that would hide a state.
    /// Nor is a symmetry, since states that are alike need not be equally far from the starts.
    ///
    /// ```
    /// use statewalk::{Search, problem};
    ///
    /// let fares = problem(0, |&n| [(n + 1, 2), (n + 3, 5)], |_| false);
    /// let distances = Search::new(&fares).max_cost(10).distances()?;
    /// assert_eq!((distances.cost(&4), distances.cost(&7)), (Some(7), None));
    /// assert_eq!(distances.route(&6).unwrap().states(), [0, 3, 6]);
    /// assert_eq!(distances.iter().count(), 7);
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit other than the cost is reached, or for the reasons of [`run`](Self::run).
    pub fn distances(self) -> Result<Distances<'a, P>, Unfinished> {
        self.complete(Flood::from_starts)
    }

    /// The cost and a cheapest route to a goal from every state that the starts lead to. A state has
    /// none if it reaches no goal within the [cost limit](Self::max_cost).
    ///
    /// It keeps every move, so the space must be finite. [`flood`](Self::flood) uses a reversal.
    ///
    /// ```
    /// use statewalk::{Search, unweighted_problem};
    ///
    /// let dial = unweighted_problem(0, |&n| [(n + 3) % 10], |&n| n == 2);
    /// let distances = Search::new(&dial).distances_to_goals()?;
    /// assert_eq!((distances.cost(&0), distances.cost(&5)), (Some(4), Some(9)));
    /// assert_eq!(distances.route(&6).unwrap().states(), [6, 9, 2]);
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`distances`](Self::distances).
    pub fn distances_to_goals(self) -> Result<Distances<'a, P>, Unfinished> {
        let search = self.without(Capability::Reversal);
        search.complete(|context, max_cost| Flood::from_goals(context, Form::Canonical, max_cost))
    }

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
        let (mut context, max_cost) = self.for_flood();
        NearestFirst {
            flood: Flood::from_starts(&mut context, max_cost),
            context,
            has_ended: false,
        }
    }

    /// A context with no cost limit, and that limit.
    pub(crate) fn for_flood(mut self) -> (Context<'a, P>, P::Cost) {
        let max_cost = std::mem::replace(&mut self.0.max_cost, P::Cost::MAX);
        (Context::begin(self.0), max_cost)
    }

    fn complete(
        self,
        begin: fn(&mut Context<'_, P>, P::Cost) -> Flood<P::State, P::Cost>,
    ) -> Result<Distances<'a, P>, Unfinished> {
        let (mut context, max_cost) = self.for_flood();
        let (problem, mut flood) = (context.problem(), begin(&mut context, max_cost));
        let end = (flood.spread(&mut context)).and_then(|()| flood.test_overflow());
        context.settle(end.map(|()| Distances { problem, flood }))
    }
}

/// The answer of [`Search::distances`] or [`Search::distances_to_goals`].
pub struct Distances<'a, P: SearchProblem> {
    problem: &'a P,
    flood: Flood<P::State, P::Cost>,
}

impl<P: SearchProblem> Distances<'_, P> {
    /// The distance of `state`, if it has one.
    #[inline]
    pub fn cost(&self, state: &P::State) -> Option<P::Cost> {
        Some(self.flood.find(self.problem, state)?.1)
    }

    /// A route that costs just that: from a start to `state`, or from `state` to a goal.
    pub fn route(&self, state: &P::State) -> Option<Route<P>> {
        self.flood.route(self.problem, state)
    }

    /// Every state that has a distance, with that, in no particular order. Under a symmetry, the
    /// distances to the goals give one state of each class.
    pub fn iter(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        self.flood.iter().map(|(state, cost)| (state.clone(), cost))
    }
}

impl<P: SearchProblem> fmt::Debug for Distances<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.flood.iter()).finish()
    }
}

/// States with their costs from the starts, in order of cost.
///
/// The limits cover the whole listing, and the clock runs between states too. A limit or an error is
/// the last item, so an end without one says that no more states lie within the cost limit.
#[must_use = "no state is found until it is asked for"]
pub struct NearestFirst<'a, P: SearchProblem> {
    context: Context<'a, P>,
    flood: Flood<P::State, P::Cost>,
    has_ended: bool,
}

impl<P: SearchProblem> NearestFirst<'_, P> {
    /// A cheapest route to `state`, if that has been given.
    pub fn route(&self, state: &P::State) -> Option<Route<P>> {
        self.flood.route(self.context.problem(), state)
    }
}

impl<P: SearchProblem> Iterator for NearestFirst<'_, P> {
    type Item = Result<(P::State, P::Cost), Unfinished>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        match self.flood.next(&mut self.context) {
            Ok(Some((node, cost))) if !self.context.has_failed() => {
                Some(Ok((self.flood.numbering.states[node].clone(), cost)))
            }
            end => {
                self.has_ended = true;
                let end = end.and_then(|_| self.flood.test_overflow());
                self.context.settle(end).err().map(Err)
            }
        }
    }
}

impl<P: SearchProblem> FusedIterator for NearestFirst<'_, P> {}

impl<P: SearchProblem> fmt::Debug for NearestFirst<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.flood.iter()).finish()
    }
}
