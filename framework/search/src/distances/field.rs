//! Distances to the goals, which a game fills a slice at a time.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::flood::Flood;
use crate::graph::Form;
use crate::{Context, Cost, Reversal, Route, Search, SearchProblem, StopReason, Unfinished};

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
pub struct DistanceField<S, C>(pub(super) Option<Flood<S, C>>);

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
    /// The node of `state`, if its distance is known.
    #[inline]
    fn find(
        &self,
        problem: &impl SearchProblem<State = S>,
        state: &S,
    ) -> Option<(&Flood<S, C>, usize)> {
        let flood = self.0.as_ref()?;
        let node = flood.numbering.find(problem, state)?;
        flood.tree.closed_cost(node).map(|_| (flood, node))
    }

    /// The cost from `state` to the nearest goal, if that is known.
    #[inline]
    pub fn cost(&self, problem: &impl SearchProblem<State = S>, state: &S) -> Option<C> {
        let (flood, node) = self.find(problem, state)?;
        flood.tree.cost(node)
    }

    /// The first move of a cheapest route from `state`, and where it leads. A goal has none.
    pub fn next_step<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        state: &S,
    ) -> Option<(P::Action, S)> {
        let (flood, node) = self.find(problem, state)?;
        let taken = (flood.numbering).move_to(problem, state, flood.tree.parent(node)?)?;
        Some((taken.action, taken.next))
    }

    /// That whole route.
    pub fn route<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> Option<Route<P>> {
        let (flood, node) = self.find(problem, state)?;
        (flood.numbering).route(problem, Some(state), &flood.tree.back_from(node))
    }

    /// Every state that has a distance, with that. Under a symmetry it gives one of each class.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        self.0.iter().flat_map(|flood| {
            let nodes = flood.numbering.states.iter().enumerate();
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

impl<P: SearchProblem> Search<'_, P> {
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
    pub fn flood(self, field: &mut DistanceField<P::State, P::Cost>) -> Result<bool, Unfinished> {
        let (mut context, max_cost) = self.for_flood();
        let suits = |it: &Flood<_, _>| it.max_cost == max_cost && has_same_goals(&context, it);
        let earlier = field.0.take().filter(suits);
        let begin = || Flood::new(&mut context, Form::Canonical, max_cost);
        let mut flood = earlier.unwrap_or_else(begin);
        flood.is_sliced = true;
        let end = match flood.spread(&mut context) {
            Err(StopReason::Time | StopReason::Expansions) => Ok(false),
            end => end.and_then(|()| flood.test_overflow()).map(|()| true),
        };
        context.settle(end).inspect(|_| field.0 = Some(flood))
    }
}

/// Whether the search could be the one that began `flood`, as far as its goals tell.
fn has_same_goals<P: SearchProblem>(
    context: &Context<'_, P>,
    flood: &Flood<P::State, P::Cost>,
) -> bool {
    let (problem, mut goals) = (context.problem(), flood.goals.iter().copied());
    let Some(reversal) = context.reversal() else {
        return goals.all(|goal| problem.is_goal(&flood.numbering.states[goal]));
    };
    let find = |goal| flood.numbering.find(problem, &goal);
    reversal.goals().into_iter().map(find).eq(goals.map(Some))
}
