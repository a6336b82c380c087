//! A way through a problem's states.

use std::fmt;

use crate::{Cost, Error, SearchProblem};

/// States from a start onward, the actions between them, and their total cost.
pub struct Route<P: SearchProblem> {
    states: Vec<P::State>,
    actions: Vec<P::Action>,
    cost: P::Cost,
}

impl<P: SearchProblem> Route<P> {
    /// A route as an engine knows it. Nothing is tested until [`replay`](Self::replay).
    pub fn new(states: Vec<P::State>, actions: Vec<P::Action>, cost: P::Cost) -> Self {
        Self {
            states,
            actions,
            cost,
        }
    }

    /// The route through `states`, taking the cheapest move from each to the next.
    ///
    /// Engines store neither actions nor step costs: asking again along the one route is cheaper.
    ///
    /// # Errors
    ///
    /// [`Error::Replay`] if a state does not follow from the one before it, and
    /// [`Error::Overflow`] if the total does not fit the cost type.
    pub fn through(problem: &P, states: Vec<P::State>) -> Result<Self, Error> {
        Self::follow(problem, states, |_| {})
    }

    /// As [`through`](Self::through). It shows `visit` the cost of each move.
    #[inline]
    pub(crate) fn follow(
        problem: &P,
        states: Vec<P::State>,
        mut visit: impl FnMut(P::Cost),
    ) -> Result<Self, Error> {
        let mut actions = Vec::with_capacity(states.len().saturating_sub(1));
        let mut cost = P::Cost::ZERO;
        for (from, to) in states.iter().zip(states.iter().skip(1)) {
            let (action, step) =
                (problem.cheapest_move(from, to)).ok_or_else(|| no_move(from, to))?;
            cost = cost
                .checked_add(step)
                .ok_or_else(Error::overflow::<P::Cost>)?;
            actions.push(action);
            visit(step);
        }
        Ok(Self::new(states, actions, cost))
    }

    /// The states, from the start to the end.
    pub fn states(&self) -> &[P::State] {
        &self.states
    }

    /// The actions. Action `i` leads from state `i` to state `i + 1`.
    pub fn actions(&self) -> &[P::Action] {
        &self.actions
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> P::Cost {
        self.cost
    }

    /// Takes the route apart into its states and its actions.
    pub fn into_parts(self) -> (Vec<P::State>, Vec<P::Action>) {
        (self.states, self.actions)
    }

    /// Tests by the rules alone that this leads from a start to a goal, at the cost that it claims.
    ///
    /// Actions are compared by their `Debug` form.
    ///
    /// # Errors
    ///
    /// [`Error::Replay`], which names the first thing that is wrong.
    pub fn replay(&self, problem: &P) -> Result<(), Error> {
        let fail = |cause| Err(Error::Replay { cause });
        self.test_ends(problem)?;
        if self.actions.len() + 1 != self.states.len() {
            return fail(format!(
                "{} actions join {} states",
                self.actions.len(),
                self.states.len()
            ));
        }
        let mut cost = P::Cost::ZERO;
        let (mut claimed, mut offered) = (String::new(), String::new());
        for (pair, action) in self.states.windows(2).zip(&self.actions) {
            describe(action, &mut claimed);
            let mut cheapest = None;
            problem.successors(&pair[0], |action, next, step| {
                if next == pair[1]
                    && cheapest.is_none_or(|best| step < best)
                    && describe(&action, &mut offered) == claimed
                {
                    cheapest = Some(step);
                }
            });
            let Some(step) = cheapest else {
                return fail(format!(
                    "{claimed} does not lead from {:?} to {:?}",
                    pair[0], pair[1]
                ));
            };
            cost = cost
                .checked_add(step)
                .ok_or_else(Error::overflow::<P::Cost>)?;
        }
        if !cost.is_close_to(self.cost) {
            return fail(format!("its moves cost {cost}, not {}", self.cost));
        }
        Ok(())
    }

    /// Tests that it begins at a start and ends at a goal.
    pub(crate) fn test_ends(&self, problem: &P) -> Result<(), Error> {
        let cause = match (self.states.first(), self.states.last()) {
            (Some(first), _) if !problem.starts().into_iter().any(|start| start == *first) => {
                format!("{first:?} is not a start")
            }
            (_, Some(last)) if problem.is_goal(last) => return Ok(()),
            (_, Some(last)) => format!("{last:?} is not a goal"),
            (_, None) => "it has no states".to_owned(),
        };
        Err(Error::Replay { cause })
    }
}

/// As a method of the problem, this is compiled in one unit with its rules.
trait Moves: SearchProblem {
    #[inline(never)]
    fn cheapest_move(
        &self,
        from: &Self::State,
        to: &Self::State,
    ) -> Option<(Self::Action, Self::Cost)> {
        let mut cheapest: Option<(Self::Action, Self::Cost)> = None;
        self.successors(
            from,
            #[inline(always)]
            |action, next, step| {
                if next == *to && cheapest.as_ref().is_none_or(|(_, best)| step < *best) {
                    cheapest = Some((action, step));
                }
            },
        );
        cheapest
    }
}

impl<P: SearchProblem> Moves for P {}

fn describe<'a>(action: &impl fmt::Debug, text: &'a mut String) -> &'a str {
    text.clear();
    // Writing to a string fails only if `Debug` does, and then both sides fail alike.
    let _ = fmt::write(text, format_args!("{action:?}"));
    text
}

#[cold]
fn no_move(from: &impl fmt::Debug, to: &impl fmt::Debug) -> Error {
    Error::Replay {
        cause: format!("no move leads from {from:?} to {to:?}"),
    }
}

impl<P: SearchProblem> Clone for Route<P> {
    fn clone(&self) -> Self {
        Self::new(self.states.clone(), self.actions.clone(), self.cost)
    }
}

impl<P: SearchProblem> fmt::Debug for Route<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Route")
            .field("cost", &self.cost)
            .field("actions", &self.actions)
            .field("states", &self.states)
            .finish()
    }
}
