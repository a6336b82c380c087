//! The step between reading a case and searching it, in which tables are built.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use statewalk::{Budget, Limits, StopReason};

use crate::printable;

/// The limits and the progress bar for [`Puzzle::prepare`](crate::Puzzle::prepare).
/// The default has neither.
#[derive(Debug, Default)]
pub struct Preparation<'a> {
    preparer: Option<&'a Preparer>,
    /// The time that the work may take, and a clock that started with it.
    timer: Option<(Duration, Budget)>,
    shared_time: Duration,
}

impl<'a> Preparation<'a> {
    /// For work that no case pays for. Without a preparer it has no limits, and reads no clock.
    pub(crate) fn new(preparer: Option<&'a Preparer>) -> Self {
        Self {
            preparer,
            ..Self::default()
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
        match self.time_left() {
            Some(Duration::ZERO) => Err(StopReason::Time),
            _ => Ok(()),
        }
    }

    fn time_left(&self) -> Option<Duration> {
        let (allowed, clock) = self.timer.as_ref()?;
        let allowed = allowed.saturating_add(self.shared_time);
        Some(allowed.saturating_sub(clock.elapsed()))
    }

    /// What is left of the limits, for a [`Search`](statewalk::Search) or a
    /// [pattern database](statewalk::pattern).
    pub fn limits(&self) -> Limits {
        let limits = (self.preparer).map_or_else(Limits::new, |it| it.budget.left());
        match self.time_left() {
            Some(left) => limits.time(left),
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
        let clock = self.preparer.map(|_| Limits::new().start());
        let limit = self.preparer.and_then(|it| it.shared_time_left);
        let result = work(&Self {
            timer: limit.zip(clock.clone()),
            ..Self::new(self.preparer)
        });
        self.shared_time += clock.map_or(Duration::ZERO, |clock| clock.elapsed());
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
    /// The tables of abstractions that cases share, or `None` if no such tables are to be built.
    pub shared_tables: Option<Arc<SharedTables>>,
}

/// Each has the types of its own puzzle.
type SharedTables = Mutex<Vec<Box<dyn Any + Send>>>;

/// No limits, and no report of progress.
impl Default for Preparer {
    fn default() -> Self {
        Self {
            budget: Limits::new().start(),
            time_limit: None,
            shared_time_left: None,
            resident: || 0,
            progress: |_, _, _| {},
            shared_tables: Some(Arc::default()),
        }
    }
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
    ///
    /// # Errors
    ///
    /// That of `work`.
    pub fn run(
        &self,
        time: &mut PreparingTime,
        work: &mut dyn FnMut(&mut Preparation<'_>) -> Result<(), PrepareError>,
    ) -> Result<(), PrepareError> {
        let mut preparation = Preparation::new(Some(self));
        let Some(limit) = self.time_limit else {
            return work(&mut preparation);
        };
        let clock = Limits::new().start();
        preparation.timer = Some((limit, clock.clone()));
        let result = work(&mut preparation);
        time.shared = preparation.shared_time;
        time.own = clock.elapsed().saturating_sub(time.shared);
        result
    }
}
