//! Searching in a worker, which has one thread and a browser's memory.

use std::time::Duration;

use statewalk::Limits;
use statewalk_erased::{
    Answer, Detail, EngineCache, Entry, Preparer, Purpose, Reach, Recorder, Request, SolveError,
    Watcher,
};
use statewalk_kit::PrepareError;
use statewalk_views::{Rerun, Run};

use super::Failure;

/// For one search. Several workers may search at once, also on a phone.
const MEMORY: usize = 512 << 20;

pub(super) fn limits(time: Duration) -> Limits {
    Limits::new().memory(MEMORY).time(time)
}

pub(super) struct Searcher {
    limits: Limits,
    preparer: Preparer,
    cache: EngineCache,
}

impl Searcher {
    pub(super) fn new(time: Duration) -> Self {
        let budget = Limits::new().memory(MEMORY).start();
        let (preparer, cache) = (
            Preparer {
                budget,
                ..Preparer::default()
            },
            EngineCache::default(),
        );
        let mut searcher = Self {
            limits: Limits::new(),
            preparer,
            cache,
        };
        searcher.allow(time);
        searcher
    }

    /// Sets the time for each search, and as much for its tables.
    pub(super) fn allow(&mut self, time: Duration) {
        self.limits = limits(time);
        (self.preparer.time_limit, self.preparer.shared_time_left) = (Some(time), Some(time));
    }

    /// A case does without the tables that a limit cuts short.
    pub(super) fn prepare(&self, entry: &mut Entry, purpose: Purpose) -> Result<(), Failure> {
        match entry
            .case
            .prepare(&self.preparer, purpose, &mut entry.preparing)
        {
            Err(PrepareError::Stopped(_)) => Ok(()),
            end => Ok(end?),
        }
    }

    /// Lends `ask` the engines, and a request for `engine` or else the case's default.
    pub(super) fn ask<T>(
        &mut self,
        engine: Option<&str>,
        detail: Detail,
        ask: impl FnOnce(&mut EngineCache, Request<'_>) -> T,
    ) -> T {
        let (limits, preparer) = (&self.limits, &self.preparer);
        ask(
            &mut self.cache,
            Request {
                engine,
                limits,
                preparer,
                max_cost: None,
                without: &[],
                detail,
            },
        )
    }

    pub(super) fn solve(
        &mut self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, SolveError> {
        self.ask(engine, detail, |cache, request| {
            entry.case.solve(cache, &request, watcher)
        })
    }
}

impl Rerun for Searcher {
    type Error = SolveError;

    fn record(
        &mut self,
        run: Run<'_>,
        most: u64,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, SolveError> {
        // A search that the clock ended must get no further the second time.
        let limits = &self
            .limits
            .clone()
            .expanded(most.min(run.answer.stats.expanded + 1));
        self.ask(Some(run.engine_name()), Detail::Cost, |cache, request| {
            run.entry
                .case
                .record(cache, &Request { limits, ..request }, &mut (), recorder)
        })
    }

    fn reach(&self, entry: &Entry) -> Reach {
        entry.case.reach(&self.limits, &self.preparer)
    }
}
