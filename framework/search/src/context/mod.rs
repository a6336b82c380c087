//! What all engines share during a search, so that they stop, count and report alike.

mod conclusion;
mod expansion;
mod notes;
mod parallel;
mod replay;
mod schedule;

pub(crate) use expansion::invalid_cost;
pub(crate) use replay::Asked;
use schedule::Schedule;

use crate::pattern::Lookups;
use crate::{
    Capability, Cost, Dominance, Error, Guidance, Indexing, Limits, Observer, Reversal,
    SearchProblem, Stats, StopReason, Symmetry,
};

/// What the user asked of one search.
pub(crate) struct Settings<'a, P: SearchProblem> {
    pub(crate) problem: &'a P,
    pub(crate) limits: &'a Limits,
    pub(crate) max_cost: P::Cost,
    pub(crate) switched_off: u32,
    pub(crate) is_timed: bool,
    pub(crate) tables: Option<&'a (dyn Lookups<P> + Sync)>,
    /// The number of states for which tables take their memory at once.
    pub(crate) reserved: usize,
    pub(crate) observer: Option<&'a mut dyn Observer<P::State, P::Cost>>,
}

impl<'a, P: SearchProblem> Settings<'a, P> {
    #[inline]
    pub(crate) fn new(problem: &'a P) -> Self {
        Self {
            problem,
            limits: Limits::NONE,
            max_cost: P::Cost::MAX,
            switched_off: 0,
            is_timed: true,
            tables: None,
            reserved: 0,
            observer: None,
        }
    }
}

/// An engine's view of one search: the problem, the limits, the counters and the observer.
///
/// An engine calls [`checkpoint`](Self::checkpoint) and then [`expand`](Self::expand) for each
/// state, and ends with [`solved`](Self::solved). It asks the context for capabilities, not the
/// problem, because the user may have switched some off. An engine that remembers states expands
/// them through a [`Reached`](crate::Reached).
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
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Context<'a, P: SearchProblem> {
    settings: Settings<'a, P>,
    stats: Stats,
    schedule: Schedule,
    follows_steps: bool,
    backward: bool,
    /// Whether a route was left out because it overflowed or passed the cost limit.
    pub(crate) left_routes_out: bool,
    /// The first limit that the engine was told of.
    pub(crate) stopped: Option<StopReason>,
    /// Whether the search can be advanced again after its limit on time or expansions.
    pub(crate) may_pause: bool,
    pub(crate) asked: Asked,
    /// Whether the engine has held its table against the problem as it is now. `None` while the
    /// problem cannot have changed.
    pub(crate) is_confirmed: Option<bool>,
    fault: Option<Box<Error>>,
    lower_bound: P::Cost,
    /// The path that ends nearest to a goal, with the heuristic of its end.
    nearest: Option<(Vec<P::State>, P::Cost)>,
    /// Memory that is held beside the tables of the running search.
    pub(crate) other_bytes: usize,
}

impl<'a, P: SearchProblem> Context<'a, P> {
    #[inline]
    pub(crate) fn begin(settings: Settings<'a, P>) -> Self {
        settings.problem.begin(settings.limits);
        Self::new(settings)
    }

    #[inline]
    fn new(settings: Settings<'a, P>) -> Self {
        Self {
            follows_steps: (settings.observer.as_ref()).is_some_and(|it| it.follows_steps()),
            schedule: Schedule::new(settings.limits, settings.is_timed),
            settings,
            stats: Stats::default(),
            backward: false,
            left_routes_out: false,
            stopped: None,
            may_pause: false,
            asked: Asked::default(),
            is_confirmed: None,
            fault: None,
            lower_bound: P::Cost::ZERO,
            nearest: None,
            other_bytes: 0,
        }
    }

    /// The problem being searched.
    #[inline(always)]
    pub fn problem(&self) -> &'a P {
        self.settings.problem
    }

    /// Whether the problem offers `capability` and the user left it on.
    #[inline]
    pub fn has(&self, capability: Capability) -> bool {
        self.is_on(capability) && capability.is_offered_by(self.problem())
    }

    /// Fails unless the search has all of `needs`.
    #[inline]
    pub(crate) fn require(&self, needs: &[Capability]) -> Result<(), Error> {
        let missing = needs.iter().find(|&&need| !self.has(need));
        missing.map_or(Ok(()), |&need| Err(Error::Missing(need)))
    }

    #[inline(always)]
    fn is_on(&self, capability: Capability) -> bool {
        self.settings.switched_off & capability.bit() == 0
    }

    /// The problem's uniform cost, unless it is switched off.
    #[inline]
    pub fn uniform_cost(&self) -> Option<P::Cost> {
        (self.problem().uniform_cost()).filter(|_| self.is_on(Capability::UniformCost))
    }

    /// The problem's indexing, unless it is switched off.
    #[inline]
    pub fn indexing(&self) -> Option<impl Indexing<P::State> + use<'a, P>> {
        (self.problem().indexing()).filter(|_| self.is_on(Capability::Indexing))
    }

    /// The problem's dominance, unless it is switched off.
    #[inline]
    pub fn dominance(&self) -> Option<impl Dominance<P::State> + use<'a, P>> {
        (self.problem().dominance()).filter(|_| self.is_on(Capability::Dominance))
    }

    /// The problem's reversal, unless it is switched off.
    #[inline]
    pub fn reversal(&self) -> Option<impl Reversal<P::State, P::Cost> + use<'a, P>> {
        (self.problem().reversal()).filter(|_| self.is_on(Capability::Reversal))
    }

    /// The problem's symmetry, unless it is switched off.
    #[inline]
    pub fn symmetry(&self) -> Option<impl Symmetry<P::State> + use<'a, P>> {
        (self.problem().symmetry()).filter(|_| self.is_on(Capability::Symmetry))
    }

    /// The canonical form of `state`, or that itself without a symmetry.
    #[inline(always)]
    pub fn canonical(&self, state: P::State) -> P::State {
        match self.symmetry() {
            Some(symmetry) => symmetry.canonical(&state),
            None => state,
        }
    }

    /// The problem's guidance, unless it is switched off.
    #[inline]
    pub fn guidance(&self) -> Option<impl Guidance<P::State> + use<'a, P>> {
        (self.problem().guidance()).filter(|_| self.is_on(Capability::Guidance))
    }

    /// The limits, for an engine that runs another search inside its own.
    pub fn limits(&self) -> &'a Limits {
        self.settings.limits
    }

    /// The tables of the problem's abstractions, unless those are switched off.
    #[inline(always)]
    fn tables(&self) -> Option<&'a (dyn Lookups<P> + Sync)> {
        // For a problem without the capability, this leaves no code in a loop.
        (self.settings.tables).filter(|_| {
            self.is_on(Capability::Abstractions) && self.problem().abstractions().is_some()
        })
    }

    #[inline]
    pub(crate) fn reserved(&self) -> usize {
        self.settings.reserved
    }

    /// The cost limit, or [`Cost::MAX`].
    #[inline(always)]
    pub fn max_cost(&self) -> P::Cost {
        self.settings.max_cost
    }

    /// The memory limit, or `usize::MAX`.
    #[inline]
    pub fn max_bytes(&self) -> usize {
        self.settings.limits.memory.unwrap_or(usize::MAX)
    }

    /// The limit on expansions, or `u64::MAX`.
    #[inline]
    pub fn max_expanded(&self) -> u64 {
        self.settings.limits.expanded.unwrap_or(u64::MAX)
    }

    /// The counters, for what [`expand`](Self::expand) and the checkpoints do not count themselves.
    #[inline(always)]
    pub fn stats_mut(&mut self) -> &mut Stats {
        &mut self.stats
    }

    /// Whether the search can only end in an error.
    #[inline]
    pub(crate) fn has_failed(&self) -> bool {
        self.fault.is_some() || self.problem().failure().is_some()
    }

    /// Makes the search end with `error`, unless it has failed before. The next checkpoint stops the engine.
    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, error: impl FnOnce() -> Error) {
        self.fault.get_or_insert_with(|| Box::new(error()));
        self.schedule.next_test = 0;
    }
}
