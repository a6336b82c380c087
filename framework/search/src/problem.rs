//! What a puzzle tells the engines.

use std::fmt::Debug;
use std::hash::Hash;

use crate::capability::Unsupported;
use crate::memory::owned_bytes;
use crate::{
    Abstractions, Cost, Dominance, Guidance, Indexing, Limits, Packing, Pruning, Reversal,
    StopReason, Symmetry,
};

/// A space of states, the moves between them, and the states that end a search.
///
/// Three methods give a problem every engine that needs no capability. Each further method is a
/// *capability*: a promise that makes search faster or opens another engine, and that an engine
/// may ignore. Every method must give the same answer each time it is asked the same question.
///
/// ```
/// use statewalk::{Engine, SearchProblem, engines::Bfs};
///
/// /// Measure four litres with jugs of three and five.
/// struct Jugs;
///
/// impl SearchProblem for Jugs {
///     type State = (u8, u8);
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = (u8, u8)> {
///         [(0, 0)]
///     }
///
///     fn is_goal(&self, &(_, large): &(u8, u8)) -> bool {
///         large == 4
///     }
///
///     fn successors(&self, state: &(u8, u8), mut emit: impl FnMut(&'static str, (u8, u8), u32)) {
///         let (small, large) = *state;
///         let poured = large.min(3 - small);
///         emit("fill the large jug", (small, 5), 1);
///         emit("empty the small jug", (0, large), 1);
///         emit("pour", (small + poured, large - poured), 1);
///     }
/// }
///
/// assert_eq!(Bfs::new().solve(&Jugs)?.cost(), Some(6));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait SearchProblem {
    /// One situation. Engines store many of these, so smaller is faster.
    type State: Clone + Eq + Hash + Debug;
    /// The name of one move.
    type Action: Clone + Debug;
    /// What a move costs.
    type Cost: Cost;

    /// The states that a route may begin in. With none, the problem is unsolvable.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Whether a route ends here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit` with the action, the next state and the cost of each move from `state`.
    ///
    /// A cost may be zero. A negative or NaN cost fails the search with an error. There must be
    /// finitely many moves, since limits are tested between calls.
    fn successors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// A bound that is never above the cheapest cost from `state` to a goal.
    ///
    /// It need not be consistent: engines reopen a state when they find a cheaper way to it.
    fn heuristic(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// What may be forgotten of a state, so that [tables](crate::pattern::Tables) give a heuristic.
    fn abstractions(&self) -> Option<impl Abstractions<Self::State>> {
        None::<Unsupported>
    }

    /// True only if no goal can be reached from `state`. Engines do not expand such a state.
    fn is_dead_end(&self, _state: &Self::State) -> bool {
        false
    }

    /// The cost of every move, if all cost the same. The fewest moves are then optimal.
    fn uniform_cost(&self) -> Option<Self::Cost> {
        None
    }

    /// A number of its own for each state, so that arrays replace hashing.
    fn indexing(&self) -> Option<impl Indexing<Self::State>> {
        None::<Unsupported>
    }

    /// Which states make others pointless, so that those are pruned.
    fn dominance(&self) -> Option<impl Dominance<Self::State>> {
        None::<Unsupported>
    }

    /// One form for all states that are alike, such as mirror images, so that one of them is searched.
    fn symmetry(&self) -> Option<impl Symmetry<Self::State>> {
        None::<Unsupported>
    }

    /// Which moves can wait, so that a search for one route tries only the others.
    fn pruning(&self) -> Option<impl Pruning<Self::State, Self::Action, Self::Cost>> {
        None::<Unsupported>
    }

    /// The goals and the moves into a state, for searching from both ends.
    fn reversal(&self) -> Option<impl Reversal<Self::State, Self::Cost>> {
        None::<Unsupported>
    }

    /// What looks promising, for the engines that seek a route soon. It may be wrong.
    fn guidance(&self) -> Option<impl Guidance<Self::State>> {
        None::<Unsupported>
    }

    /// Calls `emit` with a number for each thing that is true of `state`, such as "a box is on this
    /// cell". [`Novelty`](crate::engines::Novelty) tries states with new or rare facts first.
    ///
    /// The default is the bytes that the state's `Hash` writes, each with its place. Any list is safe.
    #[inline]
    fn facts(&self, state: &Self::State, emit: impl FnMut(u64)) {
        crate::facts::hashed_bytes(state, emit);
    }

    /// A state as bytes and back, so that several machines can share a search.
    fn packing(&self) -> Option<impl Packing<Self::State>> {
        None::<Unsupported>
    }

    /// The bytes that `state` owns on the heap, such as a `Vec`'s buffer, for the memory limit.
    ///
    /// The default estimates them from what the state's `Hash` writes, which suits a grid, a `Vec` or a
    /// `String`. Give your own if states share memory, or hash only a part of what they own.
    #[inline]
    fn heap_bytes(&self, state: &Self::State) -> usize {
        owned_bytes(state)
    }

    /// What went wrong, once the rules have failed to answer a question. A search then ends with
    /// [`Error::Rules`](crate::Error::Rules), and claims nothing. It asks before each expansion.
    ///
    /// To get an error of your own back whole, keep it in the problem, as
    /// [`try_problem`](crate::try_problem) does.
    #[inline]
    fn failure(&self) -> Option<String> {
        None
    }

    /// Told of the limits as each search or slice begins, for rules that must test them within one long
    /// move. They report one that is reached as their [`stop_reason`](Self::stop_reason).
    #[inline]
    fn begin(&self, _limits: &Limits) {}

    /// Whether some moves are outcomes of chance, among which the search has been free to choose. It is
    /// asked at the end, and an optimal route is then [optimal with luck](crate::Guarantee::OptimalWithLuck).
    #[inline]
    fn needs_luck(&self) -> bool {
        false
    }

    /// Why the search must stop, once the rules have had to hold a move back: it reached a limit, say,
    /// or depends on chance. A search treats it as a limit, and asks before each expansion.
    #[inline]
    fn stop_reason(&self) -> Option<StopReason> {
        None
    }
}
