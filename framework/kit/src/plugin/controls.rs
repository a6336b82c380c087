//! The moves of a person, where they are not those of a search.

use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

use statewalk::{Route, SearchProblem};

/// The moves that a player may make in `verify` and `play`. [`Puzzle::controls`](crate::Puzzle::controls) gives them.
///
/// They may include moves that no search needs, such as a step into a wall, or split one move of a
/// search into single steps.
pub trait Controls<P: SearchProblem> {
    /// Where a player has come to: a state, and whatever else their moves depend on.
    type Situation: Clone + Eq + Hash + Debug + Send + Sync + 'static;

    /// The situation at one of the puzzle's starts.
    fn start(&self, start: P::State) -> Self::Situation;

    /// Calls `emit` with the name, the result and the cost of each move from `situation`.
    ///
    /// A move that [`Puzzle::moves`](crate::Puzzle::moves) lists as several has a line for each in its name.
    fn moves(&self, situation: &Self::Situation, emit: impl FnMut(&str, Self::Situation, P::Cost));

    /// The state that is drawn, tested for a goal, and searched from for a hint.
    fn state<'a>(&self, situation: &'a Self::Situation) -> &'a P::State;

    /// The names of the moves that follow `route`, which begins in the state of a situation.
    fn plan(&self, route: &Route<P>) -> Vec<String>;

    /// Called by `play` before [`start`](Self::start): from now on `seed` decides whatever is left
    /// to chance. A game with a clock gives the time between its [ticks](Self::tick).
    fn go_live(&mut self, _seed: u64) -> Option<Duration> {
        None
    }

    /// What becomes of `situation` in one tick of the clock, if anything. It is no move, and is free.
    fn tick(&self, _situation: &Self::Situation) -> Option<Self::Situation> {
        None
    }
}
