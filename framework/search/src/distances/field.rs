//! Distances to the goals.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::flood::Flood;
use crate::{Capability, Context, Cost, Route, Search, SearchProblem, StopReason, Unfinished};

/// The distance to a goal and the next step from each state, for any number of walkers.
///
/// It borrows nothing, so a game can keep it, and [`Search::flood`] fills it a slice at a time. Every
/// answer that it gives is final, even before it is complete.
///
/// ```
/// use statewalk::{DistanceField, Limits, Search, unweighted_problem};
///
/// let dial = unweighted_problem(0, |&n| [(n + 3) % 10], |&n| n == 2);
/// let (mut field, frame) = (DistanceField::new(), Limits::new().expanded(4));
/// while !Search::new(&dial).limits(&frame).flood(&mut field)? {}
/// assert_eq!((field.cost(&dial, &6), field.next_step(&dial, &6)), (Some(2), Some(((), 9))));
/// # Ok::<(), statewalk::Unfinished>(())
/// ```
pub struct DistanceField<S, C>(Option<Box<Flood<S, C>>>);

impl<S, C> DistanceField<S, C> {
    /// An empty field.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Empties it, as it must be when the moves have changed.
    pub fn restart(&mut self) {
        self.0 = None;
    }
}

/// These take the problem that filled the field, or one with the same rules.
impl<S: Clone + Eq + Hash + Debug, C: Cost> DistanceField<S, C> {
    #[inline]
    fn find(
        &self,
        problem: &impl SearchProblem<State = S>,
        state: &S,
    ) -> Option<(&Flood<S, C>, usize, C)> {
        let flood = self.0.as_deref()?;
        let node = flood.numbering.find(problem, state)?;
        Some((flood, node, flood.tree.closed_cost(node)?))
    }

    /// The cost from `state` to the nearest goal, if that is known.
    #[inline]
    pub fn cost(&self, problem: &impl SearchProblem<State = S>, state: &S) -> Option<C> {
        Some(self.find(problem, state)?.2)
    }

    /// The first move of a cheapest route from `state`, and where it leads. A goal has none.
    pub fn next_step<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        state: &S,
    ) -> Option<(P::Action, S)> {
        let (flood, node, _) = self.find(problem, state)?;
        let taken = flood
            .numbering
            .move_to(problem, state, flood.tree.parent(node)?)?;
        Some((taken.action, taken.next))
    }

    /// That whole route.
    pub fn route<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> Option<Route<P>> {
        let (flood, node, _) = self.find(problem, state)?;
        let nodes = flood.tree.back_from(node);
        flood
            .numbering
            .route_through(problem, state.clone(), &nodes[1..])
            .ok()
    }

    /// Every state that has a distance, with that. Under a symmetry it gives one of each class.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        self.0.iter().flat_map(|flood| {
            let nodes = flood.numbering.states().iter().enumerate();
            nodes.filter_map(|(node, state)| Some((state, flood.tree.closed_cost(node)?)))
        })
    }
}

impl<S, C> Default for DistanceField<S, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> Debug for DistanceField<S, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

impl<'a, P: SearchProblem> Search<'a, P> {
    /// Fills `field` until the limit on time or expansions, and says whether it is complete: whether
    /// it has every state within the [cost limit](Self::max_cost) of a goal.
    ///
    /// With a reversal it floods from the goals, the nearest states first, and the starts play no
    /// part. Without one it covers the states that the starts lead to, which must be finitely many.
    /// If a goal has moved, or the cost limit has changed, it begins again.
    ///
    /// # Errors
    ///
    /// If another limit is reached, or for the reasons of [`run`](Self::run). The field is then empty.
    pub fn flood(
        mut self,
        field: &mut DistanceField<P::State, P::Cost>,
    ) -> Result<bool, Unfinished> {
        let max_cost = std::mem::replace(&mut self.0.max_cost, P::Cost::MAX);
        let mut context = Context::begin(self.0);
        let earlier = field.0.take().filter(|it| it.suits(&context, max_cost));
        let mut flood = earlier.unwrap_or_else(|| Box::new(Flood::new(&mut context, max_cost)));
        let end = match (flood.record(&mut context, true))
            .and_then(|()| flood.spread(&mut context, true))
        {
            Err(StopReason::Time | StopReason::Expansions) => Ok(false),
            end => end.map(|()| true),
        };
        context.settle(end).inspect(|_| field.0 = Some(flood))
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
    pub fn distances_to_goals(mut self) -> Result<GoalDistances<'a, P>, Unfinished> {
        let max_cost = std::mem::replace(&mut self.0.max_cost, P::Cost::MAX);
        let mut context = Context::begin(self.without(Capability::Reversal).0);
        let mut flood = Box::new(Flood::new(&mut context, max_cost));
        let end =
            (flood.record(&mut context, true)).and_then(|()| flood.spread(&mut context, false));
        context.settle(end)?;
        Ok(GoalDistances(context.problem(), DistanceField(Some(flood))))
    }
}

/// The answer of [`Search::distances_to_goals`]: a [`DistanceField`] with its problem.
pub struct GoalDistances<'a, P: SearchProblem>(&'a P, DistanceField<P::State, P::Cost>);

impl<P: SearchProblem> GoalDistances<'_, P> {
    /// The distance of `state`, if it has one.
    pub fn cost(&self, state: &P::State) -> Option<P::Cost> {
        self.1.cost(self.0, state)
    }

    /// A route from `state` to a goal that costs just that.
    pub fn route(&self, state: &P::State) -> Option<Route<P>> {
        self.1.route(self.0, state)
    }

    /// Every state that has a distance, with that. Under a symmetry it gives one of each class.
    pub fn iter(&self) -> impl Iterator<Item = (P::State, P::Cost)> {
        self.1.iter().map(|(state, cost)| (state.clone(), cost))
    }
}

impl<P: SearchProblem> Debug for GoalDistances<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(formatter)
    }
}
