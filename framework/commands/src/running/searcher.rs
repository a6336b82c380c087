//! One thread's searches, kept within the limits and stopped by Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use statewalk::wording::{counted, grouped};
use statewalk::{Limits, Stats, StopReason, Unfinished};
use statewalk_erased::{Answer, AnyCost, Detail, Ending, EngineCache, Entry, Preparer, Purpose};
use statewalk_erased::{Reach, Recorder, Request, SolveError, Watcher, case_label, is_optimal};
use statewalk_kit::PrepareError;
use statewalk_views::units::{bytes, duration};
use statewalk_views::{Rerun, Run};

use super::{LimitArguments, run, watchdog::Work};
use crate::output::{Failure, Result, Status, contain, terminal};

/// The most memory for finding how far one can get in an unsolvable case.
const REACH_MEMORY: usize = 512 << 20;

/// Builds the tables of `entry`. A case whose time runs out here has none left for its search.
#[inline]
pub(crate) fn prepare(entry: &mut Entry, preparer: &Preparer, purpose: Purpose) -> Result {
    if preparer.budget.test(0) == Err(StopReason::Time) {
        return Ok(());
    }
    let label = || case_label(entry.file, entry.number, &entry.title);
    let build = || entry.case.prepare(preparer, purpose, &mut entry.preparing);
    let Err(error) = contain(label, build)? else {
        return Ok(());
    };
    let is_late = (preparer.shared_time_left).is_some_and(|it| entry.preparing.shared >= it);
    let cause = match error {
        PrepareError::Stopped(StopReason::Time) if !is_late => return Ok(()),
        PrepareError::Stopped(StopReason::Cancelled) => return Err(Failure::Halted),
        PrepareError::Stopped(StopReason::Time) => "were not built within --total-time",
        PrepareError::Stopped(StopReason::Memory) => "do not fit within --max-memory",
        PrepareError::Stopped(reason) => &format!("were not built ({reason})"),
        refusal => bail!("{}: {refusal}", label()),
    };
    warning!("{}: its tables {cause}, so the search is slower", label());
    Ok(())
}

/// The engines of one thread, and the limits that they search under.
pub(crate) struct Searcher {
    arguments: LimitArguments,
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
    pub(crate) fn new(arguments: &LimitArguments, sharers: usize) -> Self {
        let (share, work) = (run::memory() / sharers, Work::searches());
        let limits = Limits::new().expanded(arguments.max_expanded.unwrap_or(u64::MAX));
        Self {
            arguments: arguments.clone(),
            cache: EngineCache::default(),
            preparer: arguments.preparer(),
            share,
            most_kept: share / 16,
            cap: None,
            has_spare_threads: false,
            held: 0,
            limits: limits.memory(share).cancelled_by(&work.cancel),
            work,
        }
    }

    /// One for each thread of rayon's pool.
    pub(crate) fn for_threads(arguments: &LimitArguments, threads: usize) -> Vec<Mutex<Self>> {
        let searcher = |_| Mutex::new(Self::new(arguments, threads));
        (0..threads).map(searcher).collect()
    }

    pub(crate) fn has_all_memory(&self) -> bool {
        self.share == run::memory()
    }

    /// Whether the watchdog ended the last search, because the process had passed the memory limit.
    pub(crate) fn was_over_memory(&self) -> bool {
        self.work.cancel.is_cancelled() && !run::is_halted()
    }

    /// What preparing has left of the time limit for `entry`.
    #[inline]
    fn own_time(&self, entry: &Entry) -> Option<Duration> {
        (self.arguments.time_limit).map(|it| it.saturating_sub(entry.preparing.own))
    }

    /// Whether a search of `entry` used up its time.
    pub(crate) fn is_out_of_time(&self, entry: &Entry, stats: &Stats) -> bool {
        self.own_time(entry).is_some_and(|it| stats.time >= it) || run::is_late()
    }

    /// Why `engine` cannot search `entry`, if it cannot.
    pub(crate) fn suits(&mut self, entry: &Entry, engine: &str) -> Result<(), String> {
        (entry.case).suits(&mut self.cache, engine, &self.arguments.without)
    }

    /// Searches `entry` with `engine`, or else for a proved optimum.
    #[inline]
    pub(crate) fn solve(
        &mut self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer> {
        // A limit on expansions needs one order.
        let has_threads = self.has_spare_threads && self.arguments.max_expanded.is_none();
        self.search(entry, engine, detail, |cache, request| match engine {
            Some(_) => entry.case.solve(cache, request, watcher),
            None => (entry.case).solve_optimally(cache, request, has_threads, watcher),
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

    /// Warns that a limit left `what` unfinished, and gives its name. Any other `end` is a failure.
    pub(crate) fn stopped(
        &self,
        entry: &Entry,
        end: Unfinished,
        what: &str,
    ) -> Result<&'static str> {
        let reason = match end {
            Unfinished::Stopped(reason) => as_known(reason),
            Unfinished::Failed(error) => return Err(Failure::search(entry, what, error)),
        };
        Status::Stopped.raise();
        warning!("{}: {what}: {}", entry.label(), self.cause(reason));
        Ok(reason.name())
    }

    /// Runs a `search` by an engine, and notes what that holds.
    #[inline]
    fn search(
        &mut self,
        entry: &Entry,
        engine: Option<&str>,
        detail: Detail,
        search: impl FnOnce(&mut EngineCache, &Request<'_>) -> Result<Answer, SolveError>,
    ) -> Result<Answer> {
        let failure = |it| Failure::search(entry, engine.unwrap_or("the default engine"), it);
        let mut end = self.watched(entry, engine, detail, |cache, request| {
            let end = catch_unwind(AssertUnwindSafe(|| search(cache, request).map_err(failure)));
            end.unwrap_or_else(|_| Err(failure(SolveError::Panicked)))
        });
        if let Ok(Answer { ending, stats, .. }) = &mut end {
            if self.was_over_memory() {
                stats.peak_bytes = stats.peak_bytes.max(self.share as u64);
            }
            if let Ending::Stopped(reason, _) = ending {
                *reason = as_known(*reason);
            }
            self.held = self.held.max(stats.peak_bytes);
        } else {
            self.clear();
        }
        end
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
        if run::is_halted() {
            self.work.cancel.cancel();
        } else if self.work.cancel.is_cancelled() {
            // The watchdog has thrown the old switch.
            self.work = Work::searches();
            self.limits = self.limits.clone().cancelled_by(&self.work.cancel);
        }
        let time = run::cap(self.own_time(entry).into_iter().chain(self.cap).min());
        let timed = time.map(|time| self.limits.clone().time(time));
        let request = Request {
            engine,
            limits: timed.as_ref().unwrap_or(&self.limits),
            preparer: &self.preparer,
            max_cost: self.arguments.max_cost,
            without: &self.arguments.without,
            detail,
        };
        self.work.resume();
        let result = work(&mut self.cache, &request);
        self.work.pause();
        result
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
        run::cause(as_known(reason), self.share)
    }
}

/// Unless the run is halted, only the watchdog cancels, and only for memory.
fn as_known(reason: StopReason) -> StopReason {
    match reason {
        StopReason::Cancelled if !run::is_halted() => StopReason::Memory,
        reason => reason,
    }
}

impl Rerun for Searcher {
    type Error = Failure;

    fn record(&mut self, run: Run<'_>, most: u64, recorder: &mut dyn Recorder) -> Result<Answer> {
        let (entry, Answer { ending, stats, .. }) = (run.entry, run.answer);
        // A search that the clock ended must get no further the second time.
        let was_cut_short = match *ending {
            Ending::Unsolvable => false,
            Ending::Solved(_, claim) => !is_optimal(claim) && self.is_out_of_time(entry, stats),
            Ending::Stopped(..) => true,
        };
        let most = most.min(self.arguments.max_expanded.unwrap_or(most));
        let most = most.min(if was_cut_short { stats.expanded } else { most });
        let mut progress = |now: &Stats| {
            let work = || format!("recording {}, case {}", run.engine_name(), entry.number);
            terminal::progress(Some((now.expanded, stats.expanded)), work);
        };
        let detail = (run.answer.walk.as_ref()).map_or(Detail::Scenes, |_| Detail::Cost);
        let engine = run.engine.or(run.answer.setup.default_engine);
        let mut answer = self.search(entry, engine, detail, |cache, request| {
            let limits = &request.limits.clone().expanded(most);
            (entry.case).record(cache, &request.within(limits), &mut progress, recorder)
        })?;
        // Recording is slower, so it may run out of time before it comes to the route.
        if detail == Detail::Scenes && ending.cost().is_some() && answer.ending.cost().is_none() {
            let whole = self.solve(entry, engine, detail, &mut ()).ok();
            answer.walk = whole.and_then(|it| it.ending.cost().and(it.walk));
        }
        self.trim();
        Ok(answer)
    }

    fn reach(&self, entry: &Entry) -> Reach {
        // The other half is for the route and the picture.
        let limits = run::limits((self.share / 2).min(REACH_MEMORY), self.own_time(entry));
        entry.case.reach(&limits, &self.preparer)
    }
}

/// The warning for a search that was stopped.
pub(crate) fn explain_stop(entry: &Entry, stats: &Stats, cause: &str, bound: AnyCost) -> String {
    let (label, work) = (entry.label(), counted(stats.expanded, "expansion"));
    let proved = (bound.to_f64() > 0.0).then(|| format!("; no route costs less than {bound}"));
    format!("{label}: stopped after {work}: {cause}") + &proved.unwrap_or_default()
}

/// Shows the progress of the search of `entry`.
pub(crate) fn progress(entry: &Entry) -> impl FnMut(&Stats) {
    |stats| {
        terminal::progress(None, || {
            let (number, expanded) = (entry.number, grouped(stats.expanded));
            let (memory, time) = (bytes(stats.peak_bytes), duration(stats.time.as_secs_f64()));
            format!("case {number}: {expanded} expanded, {memory}, {time}")
        });
    }
}
