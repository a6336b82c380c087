//! One thread's searches, kept within the limits and stopped by Ctrl-C.

use std::time::Duration;

use statewalk::wording::{counted, grouped};
use statewalk::{Cancel, Guarantee, Limits, Stats, StopReason};
use statewalk_erased::{
    Answer, AnyCost, Detail, Ending, EngineCache, Entry, Preparer, Reach, Recorder, Request,
    SolveError, Watcher,
};
use statewalk_views::units::{bytes, duration};
use statewalk_views::{Rerun, Run};

use super::limits::LimitArguments;
use super::memory::{Ceiling, SAMPLE_INTERVAL, paced};
use super::{interrupt, total_time};
use crate::output::{Failure, terminal};

/// The most memory for finding how far one can get in an unsolvable case.
const REACH_MEMORY: usize = 512 << 20;

/// The engines of one thread, and the limits that they search under.
pub(crate) struct Searcher {
    cache: EngineCache,
    arguments: LimitArguments,
    pub(crate) preparer: Preparer,
    /// The memory for the whole process, and this searcher's part of it.
    pub(crate) whole: usize,
    pub(crate) share: usize,
    /// Engines are kept for the next case while they hold no more than this.
    pub(crate) most_kept: usize,
    /// Ends searches sooner than their time limit.
    pub(crate) cap: Option<Duration>,
    /// The most that any engine in the cache has used.
    held: u64,
    limits: Limits,
    cancel: Cancel,
}

impl Searcher {
    /// A searcher that is one of `sharers` at work at once.
    pub(crate) fn new(arguments: &LimitArguments, sharers: usize) -> Self {
        let (whole, cancel) = (arguments.memory(), Cancel::new());
        let share = whole / sharers;
        Self {
            cache: EngineCache::default(),
            arguments: arguments.clone(),
            preparer: arguments.preparer(),
            whole,
            share,
            most_kept: share / 16,
            cap: None,
            held: 0,
            limits: arguments.limits(share).cancelled_by(&cancel),
            cancel,
        }
    }

    /// How long a search of `entry` may take, if it begins now.
    #[inline]
    pub(crate) fn time_limit(&self, entry: &Entry) -> Option<Duration> {
        total_time::cap(
            self.own_time(entry)
                .map(|it| it.min(self.cap.unwrap_or(it))),
        )
    }

    /// What preparing has left of the time limit for `entry`.
    #[inline]
    fn own_time(&self, entry: &Entry) -> Option<Duration> {
        let limit = self.arguments.time_limit?;
        Some(limit.saturating_sub(entry.preparing.own))
    }

    /// Whether a search of `entry` used up its time.
    pub(crate) fn is_out_of_time(&self, entry: &Entry, stats: &Stats) -> bool {
        self.own_time(entry).is_some_and(|it| stats.time >= it) || total_time::is_over()
    }

    /// Why `engine` cannot search `entry`, if it cannot.
    pub(crate) fn suits(&mut self, entry: &Entry, engine: &str) -> Result<(), String> {
        (entry.case).suits(&mut self.cache, engine, &self.arguments.without)
    }

    /// Searches `entry` with `engine`, or with its default.
    #[inline]
    pub(crate) fn solve(
        &mut self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut impl Watcher,
    ) -> Result<Answer, SolveError> {
        let mut answer = self.guarded(entry, engine, detail, watcher, |cache, request, watcher| {
            entry.case.solve(cache, request, watcher)
        });
        self.settle(answer.as_mut().ok());
        answer
    }

    /// Runs `ask`, a question about `entry` that needs no engine, within the limits.
    pub(crate) fn ask<T>(
        &mut self,
        entry: &Entry,
        watcher: &mut impl Watcher,
        ask: impl FnOnce(&Request<'_>, &mut dyn Watcher) -> T,
    ) -> T {
        let ask =
            |_: &mut _, request: &Request<'_>, watcher: &mut dyn Watcher| ask(request, watcher);
        let answer = self.guarded(entry, None, Detail::Cost, watcher, ask);
        self.settle(None);
        answer
    }

    /// Runs `work` with the request for these limits. Call [`settle`](Self::settle) after it.
    #[inline]
    pub(super) fn guarded<T>(
        &mut self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut impl Watcher,
        work: impl FnOnce(&mut EngineCache, &Request<'_>, &mut dyn Watcher) -> T,
    ) -> T {
        let timed = (self.time_limit(entry)).map(|time| self.limits.clone().time(time));
        let request = Request {
            engine,
            limits: timed.as_ref().unwrap_or(&self.limits),
            preparer: &self.preparer,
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

    /// Notes what the engine holds. If the guard stopped it for the process's real memory, says so
    /// in `answer` and starts afresh.
    #[inline]
    pub(super) fn settle(&mut self, answer: Option<&mut Answer>) {
        let peak_bytes = answer.as_ref().map_or(0, |it| it.stats.peak_bytes);
        self.held = self.held.max(peak_bytes);
        if self.cancel.is_cancelled() && !interrupt::is_halted() {
            self.clear();
            self.cancel = Cancel::new();
            self.limits = self.limits.clone().cancelled_by(&self.cancel);
            if let Some(answer) = answer {
                answer.stats.peak_bytes = peak_bytes.max(self.share as u64);
                if let Ending::Stopped(reason @ StopReason::Cancelled, _) = &mut answer.ending {
                    *reason = StopReason::Memory;
                }
            }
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
        match reason {
            StopReason::Memory => format!("{reason} (--max-memory {})", bytes(self.share as u64)),
            StopReason::Time if total_time::is_over() => format!("{reason} (--total-time)"),
            StopReason::Cost => "the cost limit was reached".to_owned(),
            _ => reason.to_string(),
        }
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
            Ending::Unsolvable | Ending::Solved(_, Guarantee::Optimal) => false,
            Ending::Solved(..) => self.is_out_of_time(entry, stats),
            Ending::Stopped(..) => true,
        };
        let bounds = [
            self.arguments.max_expanded,
            was_cut_short.then_some(stats.expanded),
        ];
        let most = bounds.into_iter().flatten().fold(most, u64::min);
        let limits = &total_time::timed(self.limits.clone().expanded(most), self.own_time(entry));
        let record = |cache: &mut _, request: &Request<'_>, watcher: &mut dyn Watcher| {
            (entry.case).record(cache, &Request { limits, ..*request }, watcher, recorder)
        };
        let mut progress = |now: &Stats| {
            let work = || format!("recording {}, case {}", run.engine_name(), entry.number);
            terminal::progress(Some((now.expanded, stats.expanded)), work);
        };
        let detail = match run.answer.walk {
            Some(_) => Detail::Cost,
            None => Detail::Scenes,
        };
        let mut answer = self.guarded(entry, engine, detail, &mut progress, record);
        self.settle(answer.as_mut().ok());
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
            &total_time::timed(limits, self.own_time(entry)),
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
            let (is_passed, wait) = paced(|| self.ceiling.is_passed(counted));
            self.next_sample = stats.time + wait;
            if is_passed {
                self.cancel.cancel();
            }
            self.watcher.progress(stats);
        }
    }

    fn improved(&mut self, cost: AnyCost, lower_bound: AnyCost) {
        self.watcher.improved(cost, lower_bound);
    }
}
