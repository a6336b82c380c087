//! What all engines share during a search, so that they stop, count and report alike.

mod checkpoint;
mod conclusion;
mod expansion;
#[cfg(feature = "parallel")]
mod fork;
mod terms;

use std::time::Instant;

pub(crate) use checkpoint::Deadline;
pub(crate) use expansion::invalid_cost;
#[cfg(feature = "parallel")]
pub(crate) use fork::{Fork, Tally};
pub(crate) use terms::Terms;

use crate::{
    Capability, Cost, Dominance, Error, Event, Indexing, Reversal, Search, SearchProblem, Stats,
};

/// An engine's view of one search: the problem, the limits, the counters and the observer.
///
/// An engine calls [`checkpoint`](Self::checkpoint) and then [`expand`](Self::expand) for each
/// state, and ends with [`solved`](Self::solved). It asks the context for capabilities, not the
/// problem, because the user may have switched some off.
///
/// ```
/// use statewalk::{Context, Cost, Engine, Guarantee, SearchProblem, StopReason, Verdict};
///
/// /// Always takes the move that looks best, and never turns back.
/// struct HillClimbing;
///
/// impl<P: SearchProblem> Engine<P> for HillClimbing {
///     fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
///         let problem = context.problem();
///         let mut path = Vec::new();
///         let mut next = problem.starts().into_iter().next().map(|start| (start, P::Cost::ZERO));
///         while let Some((state, cost)) = next.take() {
///             path.push(state.clone());
///             if problem.is_goal(&state) {
///                 return context.solved(path, Guarantee::None);
///             }
///             context.checkpoint(1, || size_of_val(path.as_slice()))?;
///             let mut lowest = context.heuristic(&state);
///             context.expand(&state, cost, |context, successor, total| {
///                 let estimate = context.heuristic(&successor);
///                 if estimate < lowest {
///                     (lowest, next) = (estimate, Some((successor, total)));
///                 }
///             });
///         }
///         Err(StopReason::GaveUp)
///     }
/// }
///
/// let line = statewalk::unweighted_problem(0_i32, |&n| [n - 1, n + 1], |&n| n == 5)
///     .with_heuristic(|n| n.abs_diff(5));
/// assert_eq!(HillClimbing.solve(&line)?.cost(), Some(5));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub struct Context<'a, P: SearchProblem> {
    search: Search<'a, P>,
    stats: Stats,
    /// An untimed search starts its clock only when an observer first hears of its progress.
    started: Option<Instant>,
    /// The amount of work at which the limits are next tested.
    next_test: u64,
    follows_steps: bool,
    backward: bool,
    /// Whether a route was left out because it overflowed or passed the cost limit.
    left_routes_out: bool,
    fault: Option<Box<Error>>,
    lower_bound: P::Cost,
    /// The path that ends nearest to a goal, with the heuristic of its end.
    nearest: Option<(Vec<P::State>, P::Cost)>,
}

impl<'a, P: SearchProblem> Context<'a, P> {
    #[inline]
    pub(crate) fn begin(search: Search<'a, P>) -> Self {
        Self {
            follows_steps: search
                .observer
                .as_ref()
                .is_some_and(|it| it.follows_steps()),
            started: (search.is_timed || search.limits.time.is_some()).then(Instant::now),
            search,
            stats: Stats::default(),
            next_test: 0,
            backward: false,
            left_routes_out: false,
            fault: None,
            lower_bound: P::Cost::ZERO,
            nearest: None,
        }
    }

    /// The problem being searched.
    #[inline]
    pub fn problem(&self) -> &'a P {
        self.search.problem
    }

    /// Whether the problem offers `capability` and the user left it on.
    #[inline]
    pub fn has(&self, capability: Capability) -> bool {
        self.search.switched_off & capability.bit() == 0 && capability.is_offered_by(self.problem())
    }

    /// The problem's heuristic, or zero if it is switched off. An invalid value fails the search.
    #[inline]
    pub fn heuristic(&mut self, state: &P::State) -> P::Cost {
        self.heuristic_under(self.terms(), state)
    }

    #[inline(always)]
    pub(crate) fn heuristic_under(&mut self, terms: Terms<'_, P>, state: &P::State) -> P::Cost {
        if !terms.uses_heuristic {
            return P::Cost::ZERO;
        }
        self.validated(state, terms.problem.heuristic(state))
    }

    /// Passes on the `value` of a heuristic at `state`, or fails the search.
    #[inline(always)]
    pub(crate) fn validated(&mut self, state: &P::State, value: P::Cost) -> P::Cost {
        if value.is_valid() {
            return value;
        }
        self.fail(|| Error::InvalidHeuristic {
            state: format!("{state:?}"),
            value: format!("{value:?}"),
        });
        P::Cost::ZERO
    }

    /// Whether `state` need not be expanded because it leads to no goal.
    #[inline]
    pub fn is_dead_end(&self, state: &P::State) -> bool {
        self.terms().is_dead_end(state)
    }

    /// The problem's uniform cost, unless it is switched off.
    #[inline]
    pub fn uniform_cost(&self) -> Option<P::Cost> {
        self.problem()
            .uniform_cost()
            .filter(|_| self.has(Capability::UniformCost))
    }

    /// The problem's indexing, unless it is switched off.
    #[inline]
    pub fn indexing(&self) -> Option<impl Indexing<P::State> + use<'a, P>> {
        self.problem()
            .indexing()
            .filter(|_| self.has(Capability::Indexing))
    }

    /// The problem's dominance, unless it is switched off.
    #[inline]
    pub fn dominance(&self) -> Option<impl Dominance<P::State> + use<'a, P>> {
        self.problem()
            .dominance()
            .filter(|_| self.has(Capability::Dominance))
    }

    /// The problem's reversal, unless it is switched off.
    #[inline]
    pub fn reversal(&self) -> Option<impl Reversal<P::State, P::Cost> + use<'a, P>> {
        self.problem()
            .reversal()
            .filter(|_| self.has(Capability::Reversal))
    }

    /// The counters, for what [`expand`](Self::expand) and the checkpoints do not count themselves.
    #[inline]
    pub fn stats_mut(&mut self) -> &mut Stats {
        &mut self.stats
    }

    /// Whether an observer follows each step.
    #[inline]
    pub fn is_observed(&self) -> bool {
        self.follows_steps
    }

    /// Tells the observer that `state` joined the frontier.
    #[inline]
    pub fn note_reached(&mut self, state: &P::State, parent: Option<&P::State>, cost: P::Cost) {
        if self.follows_steps {
            self.notify(Event::Reached {
                state,
                parent,
                cost,
                backward: self.backward,
            });
        }
    }

    /// Counts an expansion that the engine makes without [`expand`](Self::expand), and reports it.
    #[inline]
    pub fn note_expanded(&mut self, state: &P::State, cost: P::Cost) {
        self.stats.expanded += 1;
        if self.follows_steps {
            self.notify(Event::Expanded {
                state,
                cost,
                backward: self.backward,
            });
        }
    }

    /// Counts the beginning of a pass, and reports it.
    pub fn note_iteration(&mut self) {
        self.stats.iterations += 1;
        self.notify(Event::Iteration);
    }

    /// Counts a better route found by an anytime engine, and reports it.
    pub fn note_improved(&mut self, states: &[P::State], cost: P::Cost, lower_bound: P::Cost) {
        self.stats.iterations += 1;
        self.notify(Event::Improved {
            states,
            cost,
            lower_bound,
        });
    }

    /// Says which half of a bidirectional search the next steps belong to.
    pub(crate) fn set_backward(&mut self, backward: bool) {
        self.backward = backward;
    }

    fn notify(&mut self, event: Event<'_, P::State, P::Cost>) {
        if let Some(observer) = &mut self.search.observer {
            observer.observe(event);
        }
    }

    /// Keeps the first fault, and makes the next checkpoint stop the engine.
    #[cold]
    #[inline(never)]
    pub(crate) fn fail(&mut self, error: impl FnOnce() -> Error) {
        self.fault.get_or_insert_with(|| Box::new(error()));
        self.next_test = 0;
    }
}
