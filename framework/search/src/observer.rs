//! Watching a search as it runs.

use crate::Stats;

/// Something that happened in a search over states `S` with costs `C`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a, S, C> {
    /// A step: a state joined the frontier.
    #[non_exhaustive]
    Reached {
        /// The state.
        state: &'a S,
        /// The state that it was reached from, unless the search begins here.
        parent: Option<&'a S>,
        /// The cost of the way to it.
        cost: C,
        /// Whether this is the half of a search that runs from the goals.
        backward: bool,
    },
    /// A step: a state's successors are about to be listed.
    #[non_exhaustive]
    Expanded {
        /// The state.
        state: &'a S,
        /// The cost of the way to it.
        cost: C,
        /// Whether this is the half of a search that runs from the goals.
        backward: bool,
    },
    /// An engine that raises a bound began another pass.
    Iteration,
    /// An anytime engine found a better route.
    #[non_exhaustive]
    Improved {
        /// The route's states.
        states: &'a [S],
        /// Its cost.
        cost: C,
        /// No route costs less than this.
        lower_bound: C,
        /// The counters and the time so far.
        stats: &'a Stats,
    },
    /// The counters so far, sent whenever the limits are tested.
    Progress(&'a Stats),
}

/// Receives the [`Event`]s of a search. Any `FnMut(Event<S, C>)` is one.
///
/// A search whose steps are followed is slower; see [`follows_steps`](Self::follows_steps).
///
/// ```
/// use statewalk::{Event, Search, engines::Bfs, unweighted_problem};
///
/// let mut order = Vec::new();
/// let mut record = |event: Event<'_, u32, u32>| {
///     if let Event::Expanded { state, .. } = event {
///         order.push(*state);
///     }
/// };
/// let chain = unweighted_problem(0, |&n| [n + 1], |&n| n == 3);
/// Search::new(&chain).observer(&mut record).run(&mut Bfs::new())?;
/// assert_eq!(order, [0, 1, 2]);
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Observer<S, C> {
    /// Takes one event. A state that is reached again more cheaply is reported again.
    fn observe(&mut self, event: Event<'_, S, C>);

    /// Whether to be sent each step. Without them the search runs at full speed.
    fn follows_steps(&self) -> bool {
        true
    }
}

impl<S, C, F: FnMut(Event<'_, S, C>)> Observer<S, C> for F {
    fn observe(&mut self, event: Event<'_, S, C>) {
        self(event);
    }
}
