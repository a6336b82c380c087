//! One thread's searches, kept within the limits and stopped by Ctrl-C.

use std::time::Duration;

use statewalk::{Cancel, Limits, Stats, StopReason};
use statewalk_kit::erased::{
    Amount, Answer, Case, Detail, Ending, EngineCache, Recorder, Request, SolveError, Watcher,
};

use crate::arguments::LimitArguments;
use crate::interrupt;
use crate::memory::{Ceiling, SAMPLE_INTERVAL};

/// The engines of one thread, and the limits that they search under.
pub(crate) struct Searcher {
    pub(crate) cache: EngineCache,
    pub(crate) arguments: LimitArguments,
    /// This searcher's part of the memory.
    pub(crate) share: usize,
    limits: Limits,
    cancel: Cancel,
    /// The memory for the whole process.
    whole: usize,
    /// The most that any engine in the cache has used.
    held: u64,
}

impl Searcher {
    /// A searcher that is one of `sharers` at work at once.
    pub(crate) fn new(arguments: &LimitArguments, sharers: usize) -> Self {
        let (whole, cancel) = (arguments.memory(), Cancel::new());
        let share = whole / sharers;
        Self {
            cache: EngineCache::default(),
            arguments: arguments.clone(),
            share,
            limits: arguments.limits(share).cancelled_by(&cancel),
            cancel,
            whole,
            held: 0,
        }
    }

    /// Searches `case` with `engine`, or with its default.
    #[inline]
    pub(crate) fn solve(
        &mut self,
        case: &dyn Case,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut impl Watcher,
    ) -> Result<Answer, SolveError> {
        self.search(engine, detail, watcher, |cache, request, watcher| {
            case.solve(cache, request, watcher)
        })
    }

    /// As [`solve`](Self::solve), for `recorder`. In place of the time limit it has `most` expansions.
    pub(crate) fn record(
        &mut self,
        case: &dyn Case,
        engine: Option<&str>,
        most: u64,
        watcher: &mut impl Watcher,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, SolveError> {
        let mut arguments = self.arguments.clone();
        arguments.time_limit = None;
        arguments.max_expanded = Some(arguments.max_expanded.unwrap_or(most).min(most));
        let limits = &arguments.limits(self.share).cancelled_by(&self.cancel);
        self.search(
            engine,
            Detail::Scenes,
            watcher,
            |cache, request, watcher| {
                case.record(cache, &Request { limits, ..*request }, watcher, recorder)
            },
        )
    }

    /// As [`solve`](Self::solve), for any search that takes a request.
    #[inline]
    pub(crate) fn search(
        &mut self,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut impl Watcher,
        search: impl FnOnce(
            &mut EngineCache,
            &Request<'_>,
            &mut dyn Watcher,
        ) -> Result<Answer, SolveError>,
    ) -> Result<Answer, SolveError> {
        let mut answer = self.guarded(engine, detail, watcher, search);
        if let Ok(answer) = &answer {
            self.held = self.held.max(answer.stats.peak_bytes);
        }
        if self.recover()
            && let Ok(answer) = &mut answer
        {
            answer.stats.peak_bytes = answer.stats.peak_bytes.max(self.share as u64);
            if let Ending::Stopped(reason @ StopReason::Cancelled, _) = &mut answer.ending {
                *reason = StopReason::Memory;
            }
        }
        answer
    }

    /// Runs `work` with the request for these limits. Call [`recover`](Self::recover) after it.
    #[inline]
    pub(crate) fn guarded<T>(
        &mut self,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut impl Watcher,
        work: impl FnOnce(&mut EngineCache, &Request<'_>, &mut dyn Watcher) -> T,
    ) -> T {
        let request = Request {
            engine,
            limits: &self.limits,
            max_cost: self.arguments.max_cost,
            without: &self.arguments.without,
            detail,
        };
        let mut guard = Guard {
            watcher,
            cancel: &self.cancel,
            ceiling: Ceiling::new(self.whole),
            next_sample: SAMPLE_INTERVAL,
        };
        work(&mut self.cache, &request, &mut guard)
    }

    /// Frees the engines if they may hold more than one part in `parts` of this searcher's share.
    #[inline]
    pub(crate) fn trim(&mut self, parts: u64) {
        if self.held.saturating_mul(parts) > self.share as u64 {
            self.clear();
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.cache, self.held) = (EngineCache::default(), 0);
    }

    /// Whether the guard stopped the last search for the process's real memory. If so, starts afresh.
    #[inline]
    pub(crate) fn recover(&mut self) -> bool {
        let was_stopped = self.cancel.is_cancelled() && !interrupt::is_halted();
        if was_stopped {
            self.clear();
            self.cancel = Cancel::new();
            self.limits = self.arguments.limits(self.share).cancelled_by(&self.cancel);
        }
        was_stopped
    }
}

/// Cancels a search on Ctrl-C, or when the process outgrows the memory before the engine's tables do.
struct Guard<'a, W> {
    watcher: &'a mut W,
    cancel: &'a Cancel,
    ceiling: Ceiling,
    next_sample: Duration,
}

impl<W: Watcher> Watcher for Guard<'_, W> {
    fn progress(&mut self, stats: &Stats) {
        if interrupt::is_halted() {
            self.cancel.cancel();
        }
        let counted = usize::try_from(stats.peak_bytes).unwrap_or(usize::MAX);
        if stats.time >= self.next_sample || self.ceiling.has_leapt(counted) {
            self.next_sample = stats.time + SAMPLE_INTERVAL;
            if self.ceiling.is_passed(counted) {
                self.cancel.cancel();
            }
            self.watcher.progress(stats);
        }
    }

    fn improved(&mut self, cost: Amount, lower_bound: Amount) {
        self.watcher.improved(cost, lower_bound);
    }
}
