//! What is asked of a search, and who hears of it as it runs.

use statewalk::{Capability, Cost, Event, Limits, Observer, Search, SearchProblem, Stats};
use statewalk_kit::host::Preparer;

use crate::answer::Improvement;
use crate::cost::AnyCost;
use crate::value::{AnyState, State};

/// How to search a case.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// An engine's spec, or `None` for the case's default.
    pub engine: Option<&'a str>,
    /// The limits on time, expansions and memory.
    pub limits: &'a Limits,
    /// Bounds the building of an engine's tables.
    pub preparer: &'a Preparer,
    /// The limit on cost.
    pub max_cost: Option<AnyCost>,
    /// The capabilities that are switched off.
    pub without: &'a [Capability],
    /// How much the answer must tell.
    pub detail: Detail,
}

impl<'a> Request<'a> {
    /// This request, with other `limits`.
    #[inline]
    #[must_use]
    pub fn within(self, limits: &'a Limits) -> Self {
        Self { limits, ..self }
    }

    /// This request for `engine`, if that is one.
    pub(crate) fn with_engine(mut self, engine: Option<&'a str>) -> Self {
        self.engine = engine.or(self.engine);
        self
    }

    /// A search of `problem` with these limits and capabilities. `cost` makes one of its costs.
    #[inline]
    pub(crate) fn search<P: SearchProblem>(
        &self,
        problem: &'a P,
        cost: impl FnOnce(AnyCost) -> P::Cost,
        observer: &'a mut dyn Observer<P::State, P::Cost>,
    ) -> Search<'a, P> {
        let mut search = Search::new(problem).limits(self.limits).observer(observer);
        if let Some(most) = self.max_cost {
            search = search.max_cost(cost(most));
        }
        if self.detail == Detail::CostAlone {
            search = search.untimed();
        }
        self.without.iter().copied().fold(search, Search::without)
    }
}

/// What is wanted of a search. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Not even the time, which costs a tiny search much.
    CostAlone,
    /// The cost and the time.
    Cost,
    /// The route's moves are named.
    Moves,
    /// The scenes of the route are kept, or of the nearest that a stopped search came.
    Scenes,
}

/// Hears of a search without slowing it. `()` hears nothing.
pub trait Watcher {
    /// [`Event::Progress`]
    fn progress(&mut self, _stats: &Stats) {}

    /// [`Event::Improved`]
    fn improved(&mut self, _cost: AnyCost, _lower_bound: AnyCost) {}
}

impl Watcher for () {}

/// A closure hears of progress.
impl<F: FnMut(&Stats)> Watcher for F {
    fn progress(&mut self, stats: &Stats) {
        self(stats);
    }
}

/// One step of a search.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// The state that is reached or expanded.
    pub state: &'a AnyState,
    /// The cost of the way to it.
    pub cost: f64,
    /// Whether this is the half of a search that runs from the goals.
    pub backward: bool,
}

impl<'a> Step<'a> {
    /// A step whose `cost` has any type.
    pub fn new(state: &'a AnyState, cost: impl Cost, backward: bool) -> Self {
        let cost = cost.to_f64();
        Self {
            state,
            cost,
            backward,
        }
    }
}

/// Hears of each step of a search, for pictures.
pub trait Recorder {
    /// [`Event::Reached`]
    fn reached(&mut self, step: Step<'_>, parent: Option<&AnyState>);

    /// [`Event::Expanded`]
    fn expanded(&mut self, step: Step<'_>);

    /// [`Event::Iteration`]
    fn iteration(&mut self) {}

    /// Each state of the solution in turn, once the search is over.
    fn on_route(&mut self, _step: Step<'_>) {}
}

/// The one observer. It passes a search's events on without their types, and keeps its improvements.
pub(crate) struct Relay<'a> {
    watcher: &'a mut dyn Watcher,
    pub(crate) recorder: Option<&'a mut dyn Recorder>,
    pub(crate) improvements: Vec<Improvement>,
}

impl<'a> Relay<'a> {
    pub(crate) fn new(watcher: &'a mut dyn Watcher) -> Self {
        Self {
            watcher,
            recorder: None,
            improvements: Vec::new(),
        }
    }

    fn record(&mut self, tell: impl FnOnce(&mut (dyn Recorder + 'a))) {
        if let Some(recorder) = &mut self.recorder {
            tell(*recorder);
        }
    }

    fn improved(&mut self, cost: AnyCost, lower_bound: AnyCost, stats: &Stats) {
        self.watcher.improved(cost, lower_bound);
        self.improvements.push(Improvement {
            cost,
            lower_bound,
            expanded: stats.expanded,
            time: stats.time,
        });
    }
}

impl<S: State, C: Cost> Observer<S, C> for Relay<'_> {
    fn observe(&mut self, event: Event<'_, S, C>) {
        match event {
            Event::Progress(stats) => self.watcher.progress(stats),
            Event::Improved {
                cost,
                lower_bound,
                stats,
                ..
            } => self.improved(AnyCost::of(cost), AnyCost::of(lower_bound), stats),
            Event::Reached {
                state,
                parent,
                cost,
                backward,
                ..
            } => self.record(|recorder| {
                let (state, parent) = (state.erased(), parent.map(S::erased));
                recorder.reached(Step::new(&state, cost, backward), parent.as_ref());
            }),
            Event::Expanded {
                state,
                cost,
                backward,
                ..
            } => self.record(|it| it.expanded(Step::new(&state.erased(), cost, backward))),
            Event::Iteration => self.record(Recorder::iteration),
            _ => {}
        }
    }

    fn follows_steps(&self) -> bool {
        self.recorder.is_some()
    }
}
