//! Testing the limits, seldom enough to cost nothing.

use std::time::{Duration, Instant};

use super::Context;
use crate::{Cancel, Event, Limits, SearchProblem, StopReason};

/// Tests begin close together, in case expansions are slow. They follow the work done, not the
/// clock, so that a search stops at its memory limit in the same place every time.
const FIRST_INTERVAL: u64 = 512;
const LONGEST_INTERVAL: u64 = 4096;

/// The limits on time and cancelling, which other threads can test too.
#[derive(Clone, Copy)]
pub(crate) struct Deadline<'a> {
    limits: &'a Limits,
    started: Option<Instant>,
}

impl Deadline<'_> {
    #[inline]
    pub(crate) fn test(self) -> Result<(), StopReason> {
        let Self { limits, started } = self;
        if limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if limits
            .time
            .zip(started)
            .is_some_and(|(limit, started)| started.elapsed() >= limit)
        {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }
}

impl<'a, P: SearchProblem> Context<'a, P> {
    /// Asks whether one more state may be expanded. Call it before each expansion.
    ///
    /// `frontier` is the number of entries waiting. `bytes` gives the size of the engine's tables,
    /// and is called only now and then.
    ///
    /// # Errors
    ///
    /// The limit that was reached. The engine should return it.
    #[inline]
    pub fn checkpoint(
        &mut self,
        frontier: usize,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), StopReason> {
        self.stats.peak_frontier = self.stats.peak_frontier.max(frontier as u64);
        if self.work() < self.next_test {
            return Ok(());
        }
        self.test_before_expanding(bytes())
    }

    /// Tests time, memory and cancelling now, during long work that expands nothing.
    ///
    /// # Errors
    ///
    /// The limit that was reached. The engine should return it.
    pub fn test_limits(&mut self, bytes: usize) -> Result<(), StopReason> {
        self.report_progress();
        self.test_quietly(bytes, self.deadline())
    }

    /// It comes before each test, so that an observer that cancels is obeyed at once.
    fn report_progress(&mut self) {
        if let Some(observer) = &mut self.search.observer {
            self.stats.time = self.started.get_or_insert_with(Instant::now).elapsed();
            observer.observe(Event::Progress(&self.stats));
        }
    }

    fn test_quietly(&mut self, bytes: usize, deadline: Deadline<'_>) -> Result<(), StopReason> {
        if self.fault.is_some() {
            // The search reports the fault, so this reason is never seen.
            return Err(StopReason::GaveUp);
        }
        if bytes >= self.max_bytes() {
            return Err(StopReason::Memory);
        }
        self.note_bytes(bytes);
        deadline.test()
    }

    /// Records the size of the engine's tables. Call it once more when the search ends.
    #[inline]
    pub fn note_bytes(&mut self, bytes: usize) {
        self.stats.peak_bytes = self.stats.peak_bytes.max(bytes as u64);
    }

    /// The memory limit, or `usize::MAX`.
    #[inline]
    pub fn max_bytes(&self) -> usize {
        self.search.limits.memory.unwrap_or(usize::MAX)
    }

    pub(crate) fn max_expanded(&self) -> u64 {
        self.search.limits.expanded.unwrap_or(u64::MAX)
    }

    #[inline]
    pub(crate) fn deadline(&self) -> Deadline<'a> {
        Deadline {
            limits: self.search.limits,
            started: self.started,
        }
    }

    /// Successors count too, because one state may have very many.
    #[inline]
    fn work(&self) -> u64 {
        self.stats.expanded + self.stats.generated
    }

    #[cold]
    #[inline(never)]
    fn test_before_expanding(&mut self, bytes: usize) -> Result<(), StopReason> {
        // A search that has only begun has nothing to report, and a tiny one would feel the clock.
        let mut deadline = self.deadline();
        if self.work() > 0 {
            self.report_progress();
        } else if deadline.limits.time != Some(Duration::ZERO) {
            deadline.started = None;
        }
        self.test_quietly(bytes, deadline)?;
        let (expanded, most) = (self.stats.expanded, self.max_expanded());
        if expanded >= most {
            return Err(StopReason::Expansions);
        }
        // An expansion is at least one unit of work, so the last one allowed is never missed.
        let interval = self.work().clamp(FIRST_INTERVAL, LONGEST_INTERVAL);
        self.next_test = self.work() + interval.min(most - expanded);
        Ok(())
    }
}
