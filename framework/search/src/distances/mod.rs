//! The cheapest way from the starts to every state, or from every state to a goal.

mod field;
mod flood;
mod nearest_first;
mod survey;

use std::fmt;

pub use field::DistanceField;
pub(crate) use flood::Flood;
pub use nearest_first::NearestFirst;
use nearest_first::{route, settled};
pub use survey::{Findings, Survey};

use crate::graph::Form;
use crate::{Capability, Reached, Route, Search, SearchProblem, Unfinished};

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
        let (problem, mut nearest) = (self.0.problem, self.nearest_first());
        while nearest.advance()?.is_some() {}
        Ok(Distances(problem, Table::FromStarts(nearest.reached)))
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
        let (mut context, max_cost) = self.without(Capability::Reversal).for_flood();
        let mut flood = Flood::new(&mut context, Form::Canonical, max_cost);
        let end = (flood.spread(&mut context)).and_then(|()| flood.test_overflow());
        context.settle(end)?;
        let field = DistanceField(Some(flood));
        Ok(Distances(context.problem(), Table::ToGoals(field)))
    }
}

/// The answer of [`Search::distances`] or [`Search::distances_to_goals`].
pub struct Distances<'a, P: SearchProblem>(&'a P, Table<P::State, P::Cost>);

enum Table<S, C> {
    FromStarts(Reached<S, C>),
    ToGoals(DistanceField<S, C>),
}

impl<P: SearchProblem> Distances<'_, P> {
    /// The distance of `state`, if it has one.
    #[inline]
    pub fn cost(&self, state: &P::State) -> Option<P::Cost> {
        match &self.1 {
            Table::FromStarts(reached) => Some(reached.cost(settled(self.0, reached, state)?)),
            Table::ToGoals(field) => field.cost(self.0, state),
        }
    }

    /// A route that costs just that: from a start to `state`, or from `state` to a goal.
    pub fn route(&self, state: &P::State) -> Option<Route<P>> {
        match &self.1 {
            Table::FromStarts(reached) => route(self.0, reached, state),
            Table::ToGoals(field) => field.route(self.0, state),
        }
    }

    /// Every state that has a distance, with that, in no particular order. Under a symmetry, the
    /// distances to the goals give one state of each class.
    pub fn iter(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        let states: Box<dyn Iterator<Item = _>> = match &self.1 {
            Table::FromStarts(it) => Box::new(
                it.nodes()
                    .map(|node| (it.state(node).into_owned(), it.cost(node))),
            ),
            Table::ToGoals(it) => Box::new(it.iter().map(|(state, cost)| (state.clone(), cost))),
        };
        states
    }
}

impl<P: SearchProblem> fmt::Debug for Distances<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}
