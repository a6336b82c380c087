//! What is asked of a search, and who hears of it as it runs.

use statewalk::{Capability, Cost, Event, Limits, Observer, Search, SearchProblem, Stats};
use statewalk_kit::host::Preparer;

use crate::answer::Improvement;
use crate::cost::AnyCost;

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

/// Passes a search's progress on to a watcher, and keeps its improvements.
pub(crate) struct Relay<'a> {
    watcher: &'a mut dyn Watcher,
    pub(crate) improvements: Vec<Improvement>,
}

impl<'a> Relay<'a> {
    #[inline]
    pub(crate) fn new(watcher: &'a mut dyn Watcher) -> Self {
        let improvements = Vec::new();
        Self {
            watcher,
            improvements,
        }
    }
}

impl<S, C: Cost> Observer<S, C> for Relay<'_> {
    fn observe(&mut self, event: Event<'_, S, C>) {
        match event {
            Event::Progress(stats) => self.watcher.progress(stats),
            Event::Improved {
                cost,
                lower_bound,
                stats,
                ..
            } => {
                let [cost, lower_bound] = [cost, lower_bound].map(AnyCost::of);
                self.watcher.improved(cost, lower_bound);
                self.improvements.push(Improvement {
                    cost,
                    lower_bound,
                    expanded: stats.expanded,
                    time: stats.time,
                });
            }
            _ => {}
        }
    }

    fn follows_steps(&self) -> bool {
        false
    }
}
