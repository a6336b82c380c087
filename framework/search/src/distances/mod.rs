//! The cheapest way from the starts to every state, or from every state to a goal.

mod field;
mod flood;
mod nearest_first;
mod survey;

use std::fmt;

pub use field::{DistanceField, GoalDistances};
pub use nearest_first::NearestFirst;
pub use survey::{Findings, Survey};

use crate::{NodeId, Reached, Route, Search, SearchProblem, Unfinished};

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
        self.nearest_first().finish()
    }
}

/// The answer of [`Search::distances`].
pub struct Distances<'a, P: SearchProblem> {
    problem: &'a P,
    /// The closed nodes are those with a distance.
    reached: Reached<P::State, P::Cost>,
}

impl<P: SearchProblem> Distances<'_, P> {
    /// The distance of `state`, if it has one.
    #[inline]
    pub fn cost(&self, state: &P::State) -> Option<P::Cost> {
        Some(
            self.reached
                .cost(settled(self.problem, &self.reached, state)?),
        )
    }

    /// A route that costs just that: from a start to `state`.
    pub fn route(&self, state: &P::State) -> Option<Route<P>> {
        let states = (self.reached).path(settled(self.problem, &self.reached, state)?);
        Route::through(self.problem, states).ok()
    }

    /// Every state that has a distance, with that, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        let reached = &self.reached;
        let nodes = reached.nodes().filter(|&node| reached.is_closed(node));
        nodes.map(|node| (reached.state(node).into_owned(), reached.cost(node)))
    }
}

#[inline]
fn settled<P: SearchProblem>(
    problem: &P,
    reached: &Reached<P::State, P::Cost>,
    state: &P::State,
) -> Option<NodeId> {
    let node = reached.find_by(problem.indexing().as_ref(), state)?;
    // The user may ask for any state, and only reachable ones have an index of their own.
    (reached.is_closed(node) && *reached.state(node) == *state).then_some(node)
}

impl<P: SearchProblem> fmt::Debug for Distances<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}
