//! Replaying the moves that a user typed.

use std::fmt;

use statewalk::{IllegalMove, Limits, Search, SearchProblem, Unfinished};

use crate::{AnyCost, Frame, Typed};
use statewalk_kit::{Controls, Puzzle};

/// Where typed moves lead.
#[derive(Clone, Debug)]
pub struct Verified {
    /// Whether all are legal, and end in a goal.
    pub is_solved: bool,
    /// The first that is not legal.
    pub illegal: Option<IllegalMove>,
    /// How many come before that one.
    pub played: usize,
    /// What those cost.
    pub cost: AnyCost,
    /// How many had been played when a goal was first reached.
    pub first_goal: Option<usize>,
    /// The `Debug` form of the state that they lead to.
    pub state: String,
    /// Its [`Puzzle::state_json`].
    pub json: Option<String>,
    /// Its scene.
    pub frame: Frame,
}

/// The part of [`Case`](crate::Case) that `verify` uses.
pub trait Verify {
    /// [`Search::verify`], over [`Puzzle::controls`].
    fn verify(&self, moves: &str, limits: &Limits) -> Result<Verified, Unfinished>;
}

impl<P: Puzzle> Verify for Typed<P> {
    fn verify(&self, moves: &str, limits: &Limits) -> Result<Verified, Unfinished> {
        let problem = &self.problem;
        let by_hand = ByHand(problem, problem.controls());
        let verification = Search::new(&by_hand).limits(limits).verify(moves)?;
        let route = verification.route();
        let (states, names) = (route.states(), route.actions());
        let first_goal = states.iter().position(|it| by_hand.is_goal(it));
        let last = by_hand.1.state(&states[names.len()]);
        Ok(Verified {
            is_solved: verification.is_solved(),
            illegal: verification.illegal().cloned(),
            played: listed(names),
            cost: AnyCost::of(route.cost()),
            first_goal: first_goal.map(|index| listed(&names[..index])),
            state: format!("{last:?}"),
            json: problem.state_json(last),
            frame: crate::host::frame(problem.scene(last)),
        })
    }
}

/// How many moves `solve` lists for these.
fn listed(names: &[Name]) -> usize {
    names.iter().map(|name| name.0.lines().count()).sum()
}

/// A puzzle with the moves that a player makes.
struct ByHand<'a, P, C>(&'a P, C);

#[derive(Clone)]
struct Name(String);

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The replay takes one pair of quotes off, and the name may have its own.
        write!(formatter, "\"{}\"", self.0.replace('\n', " "))
    }
}

impl<P: Puzzle, C: Controls<P>> SearchProblem for ByHand<'_, P, C> {
    type State = C::Situation;
    type Action = Name;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        self.0.starts().into_iter().map(|start| self.1.start(start))
    }

    fn is_goal(&self, situation: &Self::State) -> bool {
        self.0.is_goal(self.1.state(situation))
    }

    fn successors(
        &self,
        situation: &Self::State,
        mut emit: impl FnMut(Name, Self::State, P::Cost),
    ) {
        self.1.moves(situation, |name, next, cost| {
            emit(Name(name.to_owned()), next, cost);
        });
    }

    fn failure(&self) -> Option<String> {
        self.0.failure()
    }

    fn heap_bytes(&self, situation: &Self::State) -> usize {
        self.0.heap_bytes(self.1.state(situation))
    }
}
