//! Searching in a worker, which has one thread and a browser's memory.

use std::time::Duration;

use statewalk::Limits;
use statewalk_erased::{
    Answer, Detail, EngineCache, Entry, Preparer, Purpose, Reach, Recorder, Request, SolveError,
    Watcher,
};
use statewalk_kit::PrepareError;
use statewalk_views::{Rerun, Run};

/// For one search. Several workers may search at once, also on a phone.
const MEMORY: usize = 512 << 20;

#[derive(Clone)]
pub(super) struct Searcher {
    pub(super) limits: Limits,
    preparer: Preparer,
}

impl Searcher {
    /// It allows `time` for each search, and as much for its tables.
    pub(super) fn new(time: Duration) -> Self {
        let preparer = Preparer {
            budget: Limits::new().memory(MEMORY).start(),
            time_limit: Some(time),
            shared_time_left: Some(time),
            ..Preparer::default()
        };
        let limits = Limits::new().memory(MEMORY).time(time);
        Self { limits, preparer }
    }

    /// A case does without the tables that a limit cuts short.
    pub(super) fn prepare(&self, entry: &mut Entry, purpose: Purpose) -> Result<(), PrepareError> {
        match (entry.case).prepare(&self.preparer, purpose, &mut entry.preparing) {
            Err(PrepareError::Stopped(_)) => Ok(()),
            end => end,
        }
    }

    /// For `engine`, or else the case's default.
    pub(super) fn request<'a>(&'a self, engine: Option<&'a str>, detail: Detail) -> Request<'a> {
        Request {
            engine,
            limits: &self.limits,
            preparer: &self.preparer,
            max_cost: None,
            without: &[],
            detail,
        }
    }

    pub(super) fn solve(
        &self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, SolveError> {
        let request = self.request(engine, detail);
        (entry.case).solve(&mut EngineCache::default(), &request, watcher)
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
        let limits = (self.limits.clone()).expanded(most.min(run.answer.stats.expanded + 1));
        let request = self.request(Some(run.engine_name()), Detail::Cost);
        let cache = &mut EngineCache::default();
        (run.entry.case).record(cache, &request.within(&limits), &mut (), recorder)
    }

    fn reach(&self, entry: &Entry) -> Reach {
        entry.case.reach(&self.limits, &self.preparer)
    }
}
