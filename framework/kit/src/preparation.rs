//! The step between reading a case and searching it, in which tables are built.

use std::fmt;
use std::time::{Duration, Instant};

use statewalk::{Budget, Limits, StopReason};

use crate::printable;

/// The limits and the progress bar for [`Puzzle::prepare`](crate::Puzzle::prepare).
/// The default has neither.
#[derive(Debug, Default)]
pub struct Preparation<'a> {
    preparer: Option<&'a Preparer>,
    /// When the case's own time is up.
    deadline: Option<Instant>,
    shared_time: Duration,
}

impl<'a> Preparation<'a> {
    /// For work that no case pays for. Without a preparer it has no limits, and reads no clock.
    pub(crate) fn new(preparer: Option<&'a Preparer>) -> Self {
        Self {
            preparer,
            deadline: None,
            shared_time: Duration::ZERO,
        }
    }

    /// Asks whether work that holds `bytes` may go on. Call it at least ten times a second.
    ///
    /// # Errors
    ///
    /// The limit on time or memory that was reached, or that the user cancelled.
    pub fn test(&self, bytes: usize) -> Result<(), StopReason> {
        if let Some(preparer) = self.preparer {
            preparer.budget.test(bytes)?;
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(StopReason::Time),
            _ => Ok(()),
        }
    }

    /// What is left of the limits, for a [`Search`](statewalk::Search) or a
    /// [pattern database](statewalk::pattern).
    pub fn limits(&self) -> Limits {
        let limits = (self.preparer).map_or_else(Limits::new, |it| it.budget.left());
        match self.deadline {
            Some(deadline) => limits.time(deadline.saturating_duration_since(Instant::now())),
            None => limits,
        }
    }

    /// The memory limit, or `usize::MAX`.
    pub fn max_bytes(&self) -> usize {
        (self.preparer).map_or(usize::MAX, |it| it.budget.max_bytes())
    }

    /// Shows that `done` of the `total` steps of some work are over, such as `building tables`.
    pub fn progress(&self, work: &str, done: u64, total: u64) {
        if let Some(preparer) = self.preparer {
            (preparer.progress)(work, done, total);
        }
    }

    /// Does `work` that serves many cases, and so is left out of this case's time limit.
    pub fn shared<T>(&mut self, work: impl FnOnce(&Preparation<'_>) -> T) -> T {
        let started = self.preparer.map(|_| Instant::now());
        let limit = self.preparer.and_then(|it| it.shared_time_left);
        let result = work(&Self {
            deadline: limit.and_then(|limit| started?.checked_add(limit)),
            ..Self::new(self.preparer)
        });
        let time = started.map_or(Duration::ZERO, |started| started.elapsed());
        self.deadline = self.deadline.and_then(|it| it.checked_add(time));
        self.shared_time += time;
        result
    }
}

/// Why a case was not prepared. `?` makes one from a [`StopReason`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrepareError {
    /// A limit was reached. The case is searched as it is, in whatever time it has left.
    #[error("{0}")]
    Stopped(StopReason),
    /// The user's options cannot be met, for this reason. It counts as bad input.
    #[error("{0}")]
    Refused(String),
}

impl PrepareError {
    /// Refuses a case. `cause` should say what to ask for instead.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::Refused(printable(&cause.to_string()).into_owned())
    }
}

impl From<StopReason> for PrepareError {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

/// What bounds all the preparing of one run.
#[derive(Clone, Debug)]
pub struct Preparer {
    /// For shared work too.
    pub budget: Budget,
    /// For one case's own work.
    pub time_limit: Option<Duration>,
    /// For shared work, where the budget's one clock will not do.
    pub shared_time_left: Option<Duration>,
    /// The bytes that the process really holds, or 0 if the system does not say.
    pub resident: fn() -> usize,
    /// Serves [`Preparation::progress`].
    pub progress: fn(&str, u64, u64),
}

/// How long a case took to prepare.
#[derive(Clone, Copy, Debug, Default)]
pub struct PreparingTime {
    /// What counts towards its time limit.
    pub own: Duration,
    /// What it spent on [tables for many cases](Preparation::shared).
    pub shared: Duration,
}

impl Preparer {
    /// Does one case's `work`, and notes its `time` if there is a time limit. Otherwise the clock
    /// is not read, since a tiny case would feel that.
    #[inline]
    pub fn run<T>(
        &self,
        time: &mut PreparingTime,
        work: impl FnOnce(&mut Preparation<'_>) -> T,
    ) -> T {
        let mut preparation = Preparation::new(Some(self));
        let Some(limit) = self.time_limit else {
            return work(&mut preparation);
        };
        let started = Instant::now();
        preparation.deadline = started.checked_add(limit);
        let result = work(&mut preparation);
        time.shared = preparation.shared_time;
        time.own = started.elapsed().saturating_sub(time.shared);
        result
    }
}
