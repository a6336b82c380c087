//! One run of a command: its limits, its deadline, its watchdog, and the exit code so far.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use statewalk::{Capability, Limits, StopReason};
use statewalk_erased::Preparer;

use super::limits::LimitArguments;
use super::watchdog::{Watchdog, Work, memory_cause};
use super::{interrupt, memory};
use crate::output::{Failure, Status, terminal};

/// What reading and preparing may take under even a tiny limit on memory.
const LEAST_FOR_CASES: usize = 8 << 20;

/// Clones share all but their `limits`.
#[derive(Clone)]
pub(crate) struct Runner {
    pub(crate) limits: LimitArguments,
    watchdog: Arc<Watchdog>,
    was_stopped: Arc<AtomicBool>,
    has_ended_reading: Arc<AtomicBool>,
}

impl Runner {
    /// Starts the clock of `total_time`, and the watchdog. It is a command's first step.
    pub(crate) fn start(limits: &LimitArguments, total_time: Option<Duration>) -> Self {
        let deadline = total_time.and_then(|time| Instant::now().checked_add(time));
        Self {
            limits: limits.clone(),
            watchdog: Watchdog::start(limits.memory(), deadline),
            was_stopped: Arc::default(),
            has_ended_reading: Arc::default(),
        }
    }

    /// This run, for searches with other `limits`.
    pub(crate) fn with_limits(&self, limits: LimitArguments) -> Self {
        Self {
            limits,
            ..self.clone()
        }
    }

    /// The memory for the whole process.
    pub(crate) fn memory(&self) -> usize {
        self.watchdog.memory
    }

    /// The memory for reading and preparing.
    pub(super) fn memory_for_cases(&self) -> usize {
        self.memory().max(LEAST_FOR_CASES)
    }

    /// Whether the memory was found to be filling since this was last asked. The text of the cases
    /// that are read ahead is no guide: a few hundred bytes can become megabytes of tables.
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        let flag = &self.watchdog.is_crowded;
        flag.load(Ordering::Relaxed) && flag.swap(false, Ordering::Relaxed)
    }

    /// The time until the deadline, if there is one.
    #[inline]
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(
            self.watchdog
                .deadline?
                .saturating_duration_since(Instant::now()),
        )
    }

    #[inline]
    pub(crate) fn is_late(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }

    /// Whether reading is to end: on a halt, or once the deadline has passed by `grace`.
    #[inline]
    pub(super) fn ends_reading(&self, grace: Duration) -> bool {
        let is_late = self
            .watchdog
            .deadline
            .is_some_and(|it| it.elapsed() > grace);
        if is_late {
            self.has_ended_reading.store(true, Ordering::Relaxed);
        }
        is_late || interrupt::is_halted()
    }

    /// Whether the deadline has left some input unread.
    pub(super) fn has_ended_reading(&self) -> bool {
        self.has_ended_reading.load(Ordering::Relaxed)
    }

    /// `time`, or what is left if that is less.
    #[inline]
    pub(crate) fn cap(&self, time: Option<Duration>) -> Option<Duration> {
        time.into_iter().chain(self.time_left()).min()
    }

    /// `limits` with the time limit that [`cap`](Self::cap) makes of `time`.
    pub(crate) fn timed(&self, limits: Limits, time: Option<Duration>) -> Limits {
        self.cap(time).into_iter().fold(limits, Limits::time)
    }

    pub(crate) fn preparer(&self) -> Preparer {
        let limits = self.timed(Limits::new().memory(self.memory_for_cases()), None);
        let has_tables = !self.limits.without.contains(&Capability::Abstractions);
        Preparer {
            budget: limits.cancelled_by(interrupt::halt()).start(),
            time_limit: self.limits.time_limit,
            shared_time_left: self.limits.table_time,
            resident: || memory::usage().unwrap_or_default().resident,
            progress: terminal::progress_bar,
            shared_tables: has_tables.then(Arc::default),
        }
    }

    /// Has the watchdog cancel a thread's searches when they must stop.
    pub(super) fn watch_searches(&self) -> Arc<Work> {
        self.watchdog.watch(None)
    }

    /// Watches work that tests no limits, such as `reading a.txt`, for as long as the result is held.
    /// If one step of it passes a limit, the process ends.
    pub(crate) fn watch(&self, work: String) -> Arc<Work> {
        let work = self.watchdog.watch(Some(work));
        work.resume();
        work
    }

    /// `reason` in words, for work that had `memory` bytes.
    pub(crate) fn cause(&self, reason: StopReason, memory: usize) -> String {
        match reason {
            StopReason::Memory => memory_cause(memory),
            StopReason::Time if self.is_late() => format!("{reason} (--total-time)"),
            _ => reason.to_string(),
        }
    }

    /// Makes the exit code say that a limit stopped some work.
    pub(crate) fn note_stopped(&self) {
        self.was_stopped.store(true, Ordering::Relaxed);
    }

    /// The exit code of a run that came to `end`. A closed pipe hides no stop.
    pub(crate) fn status(&self, end: Result<(), Failure>) -> Result<Status, Failure> {
        match end {
            Ok(()) | Err(Failure::Halted) if self.was_stopped.load(Ordering::Relaxed) => {
                Ok(Status::Stopped)
            }
            end => end.map(|()| Status::Success),
        }
    }
}
