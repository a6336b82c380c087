//! Carrying on one search on other threads.

use super::Context;
use super::checkpoint::Deadline;
use crate::{Cancel, Error, Event, Limits, Observer, Search, SearchProblem, Stats};

/// What another thread needs for a context of its own.
pub(crate) struct Fork<'a, P: SearchProblem> {
    problem: &'a P,
    max_cost: P::Cost,
    switched_off: u32,
    max_bytes: usize,
    deadline: Deadline<'a>,
}

impl<P: SearchProblem> Clone for Fork<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: SearchProblem> Copy for Fork<'_, P> {}

/// What a forked context has to hand back.
pub(crate) struct Tally {
    stats: Stats,
    left_routes_out: bool,
    fault: Option<Box<Error>>,
}

impl<'a, P: SearchProblem> Context<'a, P> {
    pub(crate) fn fork(&self) -> Fork<'a, P> {
        Fork {
            problem: self.problem(),
            max_cost: self.max_cost(),
            switched_off: self.search.switched_off,
            max_bytes: self.max_bytes() / rayon::current_num_threads(),
            deadline: self.deadline(),
        }
    }

    pub(crate) fn join(&mut self, tally: Tally) {
        self.stats.merge(&tally.stats);
        self.left_routes_out |= tally.left_routes_out;
        if let Some(fault) = tally.fault {
            self.fail(|| *fault);
        }
    }
}

impl<P: SearchProblem> Fork<'_, P> {
    /// Does `work`, which is cancelled at the search's deadline or once it `is_needless`.
    pub(crate) fn run<T>(
        self,
        is_needless: impl Fn() -> bool,
        work: impl FnOnce(&mut Context<'_, P>) -> T,
    ) -> (T, Tally) {
        let cancel = Cancel::new();
        let limits = Limits::new().memory(self.max_bytes).cancelled_by(&cancel);
        let mut watchdog = AtProgress(|| {
            if is_needless() || self.deadline.test().is_err() {
                cancel.cancel();
            }
        });
        let mut search = Search::new(self.problem)
            .limits(&limits)
            .max_cost(self.max_cost)
            .untimed();
        search.switched_off = self.switched_off;
        let mut context = Context::begin(search.observer(&mut watchdog));
        let result = work(&mut context);
        let Context {
            mut stats,
            left_routes_out,
            fault,
            ..
        } = context;
        // The threads run side by side, so their times do not add up.
        stats.time = std::time::Duration::ZERO;
        (
            result,
            Tally {
                stats,
                left_routes_out,
                fault,
            },
        )
    }
}

struct AtProgress<F>(F);

impl<S, C, F: FnMut()> Observer<S, C> for AtProgress<F> {
    fn observe(&mut self, _: Event<'_, S, C>) {
        (self.0)();
    }

    fn follows_steps(&self) -> bool {
        false
    }
}
