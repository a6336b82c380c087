//! One thread's searches, kept within the limits and stopped by Ctrl-C.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use statewalk::wording::{counted, grouped};
use statewalk::{Limits, Stats, StopReason, Unfinished};
use statewalk_erased::{
    Answer, AnyCost, Detail, Ending, EngineCache, Entry, Preparer, Reach, Recorder, Request,
    SolveError, Watcher, is_optimal,
};
use statewalk_views::units::{bytes, duration};
use statewalk_views::{Rerun, Run};

use super::interrupt;
use super::runner::Runner;
use super::watchdog::Work;
use crate::output::{Failure, terminal};

/// The most memory for finding how far one can get in an unsolvable case.
const REACH_MEMORY: usize = 512 << 20;

/// The engines of one thread, and the limits that they search under.
pub(crate) struct Searcher {
    pub(crate) runner: Runner,
    cache: EngineCache,
    pub(crate) preparer: Preparer,
    /// This searcher's part of the run's memory.
    pub(crate) share: usize,
    /// Engines are kept for the next case while they hold no more than this.
    pub(crate) most_kept: usize,
    /// Ends searches sooner than their time limit.
    pub(crate) cap: Option<Duration>,
    /// Whether threads of the pool would stand idle while this one searches.
    pub(crate) has_spare_threads: bool,
    /// The most that any engine in the cache has used.
    held: u64,
    /// All but the time, which depends on the case.
    limits: Limits,
    work: Arc<Work>,
}

impl Searcher {
    /// A searcher that is one of `sharers` at work at once.
    pub(crate) fn new(runner: &Runner, sharers: usize) -> Self {
        let (share, work) = (runner.memory() / sharers, runner.watch_searches());
        let limits = Limits::new().expanded(runner.limits.max_expanded.unwrap_or(u64::MAX));
        Self {
            runner: runner.clone(),
            cache: EngineCache::default(),
            preparer: runner.preparer(),
            share,
            most_kept: share / 16,
            cap: None,
            has_spare_threads: false,
            held: 0,
            limits: limits.memory(share).cancelled_by(&work.cancel),
            work,
        }
    }

    pub(crate) fn has_all_memory(&self) -> bool {
        self.share == self.runner.memory()
    }

    /// Whether the watchdog ended the last search, because the process had passed the memory limit.
    pub(crate) fn was_over_memory(&self) -> bool {
        self.work.cancel.is_cancelled() && !interrupt::is_halted()
    }

    /// What preparing has left of the time limit for `entry`.
    #[inline]
    fn own_time(&self, entry: &Entry) -> Option<Duration> {
        let limit = self.runner.limits.time_limit?;
        Some(limit.saturating_sub(entry.preparing.own))
    }

    /// Whether a search of `entry` used up its time.
    pub(crate) fn is_out_of_time(&self, entry: &Entry, stats: &Stats) -> bool {
        self.own_time(entry).is_some_and(|it| stats.time >= it) || self.runner.is_late()
    }

    /// Why `engine` cannot search `entry`, if it cannot.
    pub(crate) fn suits(&mut self, entry: &Entry, engine: &str) -> Result<(), String> {
        (entry.case).suits(&mut self.cache, engine, &self.runner.limits.without)
    }

    /// Searches `entry` with `engine`, or else for a proved optimum.
    #[inline]
    pub(crate) fn solve(
        &mut self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut impl Watcher,
    ) -> Result<Answer, SolveError> {
        // A limit on expansions needs one order.
        let has_threads = self.has_spare_threads && self.runner.limits.max_expanded.is_none();
        self.search(entry, engine, detail, |cache, request| match engine {
            Some(_) => entry.case.solve(cache, request, watcher),
            None => entry
                .case
                .solve_optimally(cache, request, has_threads, watcher),
        })
    }

    /// Runs `question`, which needs no engine, within the limits, and shows its progress.
    pub(crate) fn ask<T>(
        &mut self,
        entry: &Entry,
        question: impl FnOnce(&Request<'_>, &mut dyn Watcher) -> T,
    ) -> T {
        self.watched(entry, None, Detail::Cost, |_, request| {
            question(request, &mut progress(entry))
        })
    }

    /// Warns that a limit left `what` unfinished, and gives the limit as the user knows it. Any
    /// other cause is a failure of `command`.
    pub(crate) fn note_unfinished(
        &self,
        entry: &Entry,
        command: &str,
        unfinished: Unfinished,
        what: &str,
    ) -> Result<StopReason, Failure> {
        let reason = match unfinished {
            Unfinished::Stopped(reason) => as_known(reason),
            Unfinished::Failed(error) => {
                return Err(Failure::search(entry, command, &error.into()));
            }
        };
        self.runner.note_stopped();
        terminal::warning(&format!(
            "{}: {what}: {}",
            entry.label(),
            self.cause(reason)
        ));
        Ok(reason)
    }

    /// Runs a `search` by an engine, and notes what that holds.
    #[inline]
    fn search(
        &mut self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        search: impl FnOnce(&mut EngineCache, &Request<'_>) -> Result<Answer, SolveError>,
    ) -> Result<Answer, SolveError> {
        let mut answer = self.watched(entry, engine, detail, |cache, request| {
            panic::catch_unwind(AssertUnwindSafe(|| search(cache, request)))
                .unwrap_or(Err(SolveError::Panicked))
        });
        match &mut answer {
            Ok(Answer { ending, stats, .. }) => {
                if self.was_over_memory() {
                    stats.peak_bytes = stats.peak_bytes.max(self.share as u64);
                }
                if let Ending::Stopped(reason, _) = ending {
                    *reason = as_known(*reason);
                }
                self.held = self.held.max(stats.peak_bytes);
            }
            Err(_) => self.clear(),
        }
        answer
    }

    /// Runs `work` under the watchdog, with the request for these limits.
    #[inline]
    fn watched<T>(
        &mut self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        work: impl FnOnce(&mut EngineCache, &Request<'_>) -> T,
    ) -> T {
        if self.work.cancel.is_cancelled() || interrupt::is_halted() {
            self.renew();
        }
        let time = self
            .runner
            .cap(self.own_time(entry).into_iter().chain(self.cap).min());
        let timed = time.map(|time| self.limits.clone().time(time));
        let request = Request {
            engine,
            limits: timed.as_ref().unwrap_or(&self.limits),
            preparer: &self.preparer,
            max_cost: self.runner.limits.max_cost,
            without: &self.runner.limits.without,
            detail,
        };
        self.work.resume();
        let result = work(&mut self.cache, &request);
        self.work.pause();
        result
    }

    /// Replaces a switch that the watchdog has thrown. After a halt the new one is thrown too.
    #[cold]
    fn renew(&mut self) {
        self.work = self.runner.watch_searches();
        self.limits = self.limits.clone().cancelled_by(&self.work.cancel);
        if interrupt::is_halted() {
            self.work.cancel.cancel();
        }
    }

    /// Frees the engines if they may hold too much to keep.
    #[inline]
    pub(crate) fn trim(&mut self) {
        if self.held > self.most_kept as u64 {
            self.clear();
        }
    }

    pub(super) fn clear(&mut self) {
        (self.cache, self.held) = (EngineCache::default(), 0);
    }

    /// `reason` in words, with this searcher's memory if that is the reason.
    pub(crate) fn cause(&self, reason: StopReason) -> String {
        self.runner.cause(reason, self.share)
    }
}

/// Unless the run is halted, only the watchdog cancels, and only for memory.
pub(crate) fn as_known(reason: StopReason) -> StopReason {
    match reason {
        StopReason::Cancelled if !interrupt::is_halted() => StopReason::Memory,
        reason => reason,
    }
}

impl Rerun for Searcher {
    type Error = Failure;

    fn record(
        &mut self,
        run: Run<'_>,
        most: u64,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, Failure> {
        let Run { entry, engine, .. } = run;
        let Answer { ending, stats, .. } = run.answer;
        // A search that the clock ended must get no further the second time.
        let was_cut_short = match ending {
            Ending::Unsolvable => false,
            Ending::Solved(_, guarantee) => {
                !is_optimal(*guarantee) && self.is_out_of_time(entry, stats)
            }
            Ending::Stopped(..) => true,
        };
        let bounds = [
            self.runner.limits.max_expanded,
            was_cut_short.then_some(stats.expanded),
        ];
        let most = bounds.into_iter().flatten().fold(most, u64::min);
        let mut progress = |now: &Stats| {
            let work = || format!("recording {}, case {}", run.engine_name(), entry.number);
            terminal::progress(Some((now.expanded, stats.expanded)), work);
        };
        let detail = match run.answer.walk {
            Some(_) => Detail::Cost,
            None => Detail::Scenes,
        };
        let engine = engine.or(run.answer.setup.default_engine);
        let mut answer = self.search(entry, engine, detail, |cache, request| {
            let limits = &request.limits.clone().expanded(most);
            (entry.case).record(cache, &request.within(limits), &mut progress, recorder)
        });
        // Recording is slower, so it may run out of time before it comes to the route.
        if let Ok(cut) = &mut answer
            && detail == Detail::Scenes
            && ending.cost().is_some()
            && cut.ending.cost().is_none()
        {
            let whole = self.solve(entry, engine, detail, &mut ()).ok();
            cut.walk = whole.and_then(|it| it.ending.cost().and(it.walk));
        }
        self.trim();
        answer.map_err(|error| Failure::search(entry, run.engine_name(), &error))
    }

    fn reach(&self, entry: &Entry) -> Reach {
        // The other half is for the route and the picture.
        let limits = Limits::new().memory((self.share / 2).min(REACH_MEMORY));
        let limits = limits.cancelled_by(interrupt::halt());
        (entry.case).reach(
            &self.runner.timed(limits, self.own_time(entry)),
            &self.preparer,
        )
    }
}

/// The warning for a search that was stopped.
pub(crate) fn explain_stop(entry: &Entry, stats: &Stats, cause: &str, bound: AnyCost) -> String {
    let (label, work) = (entry.label(), counted(stats.expanded, "expansion"));
    if bound.to_f64() > 0.0 {
        format!("{label}: stopped after {work}: {cause}; no route costs less than {bound}")
    } else {
        format!("{label}: stopped after {work}: {cause}")
    }
}

/// Shows the progress of the search of `entry`.
pub(crate) fn progress(entry: &Entry) -> impl Watcher {
    |stats: &Stats| {
        terminal::progress(None, || {
            let (number, expanded) = (entry.number, grouped(stats.expanded));
            let (memory, time) = (bytes(stats.peak_bytes), duration(stats.time.as_secs_f64()));
            format!("case {number}: {expanded} expanded, {memory}, {time}")
        });
    }
}
