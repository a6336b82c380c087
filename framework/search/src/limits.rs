//! When a search must give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::StopReason;
use crate::clock::Stopwatch;

/// Limits on one search. There are none by default.
///
/// The limit on expansions is exact. Time, memory and cancelling are tested after every 4,096
/// expansions and successors, and sooner where those are slow or a limit is near. The limit on cost
/// has the problem's own type: see [`Search::max_cost`](crate::Search::max_cost).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) expanded: Option<u64>,
    pub(crate) memory: Option<usize>,
    pub(crate) cancel: Option<Cancel>,
}

impl Limits {
    pub(crate) const NONE: &Self = &Self::new();

    /// No limits.
    pub const fn new() -> Self {
        Self {
            time: None,
            expanded: None,
            memory: None,
            cancel: None,
        }
    }

    /// Stops once the search has run this long.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops rather than expand more than `count` states.
    pub fn expanded(mut self, count: u64) -> Self {
        self.expanded = Some(count);
        self
    }

    /// Stops when the engine's tables reach this many bytes.
    ///
    /// What states own on the heap counts too: see [`heap_bytes`](crate::SearchProblem::heap_bytes).
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops when `cancel`, or any clone of it, is cancelled.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(cancel.clone());
        self
    }

    /// Starts the clock for work that is not one search, such as building tables.
    pub fn start(&self) -> Budget {
        Budget {
            limits: self.clone(),
            started: Stopwatch::start(),
        }
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The limit that work has reached, if it holds `bytes` and has taken the time `elapsed`.
    #[inline]
    pub(crate) fn test(
        &self,
        bytes: usize,
        elapsed: impl FnOnce() -> Duration,
    ) -> Result<(), StopReason> {
        if self.is_cancelled() {
            Err(StopReason::Cancelled)
        } else if bytes >= self.memory.unwrap_or(usize::MAX) {
            Err(StopReason::Memory)
        } else if self.time.is_some_and(|most| elapsed() >= most) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }
}

/// [`Limits`] whose clock is running. Any thread may test it.
///
/// ```
/// use statewalk::{Limits, StopReason};
///
/// let budget = Limits::new().memory(1000).start();
/// assert_eq!((budget.test(10), budget.test(2000)), (Ok(()), Err(StopReason::Memory)));
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    started: Stopwatch,
}

impl Budget {
    /// Asks whether work that holds `bytes` may go on.
    ///
    /// # Errors
    ///
    /// The limit on time or memory that was reached, or that the work was cancelled.
    pub fn test(&self, bytes: usize) -> Result<(), StopReason> {
        self.limits.test(bytes, || self.started.elapsed())
    }

    /// The time since the clock started.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The same limits with the time that is left, for a part of the work.
    pub fn left(&self) -> Limits {
        let left = |time: Duration| time.saturating_sub(self.started.elapsed());
        Limits {
            time: self.limits.time.map(left),
            ..self.limits.clone()
        }
    }

    /// The memory limit, or `usize::MAX`.
    pub fn max_bytes(&self) -> usize {
        self.limits.memory.unwrap_or(usize::MAX)
    }
}

/// A switch that stops searches from another thread. Clones share it.
///
/// ```
/// use statewalk::{Cancel, Limits, Search, StopReason, engines::Bfs, unweighted_problem};
///
/// let cancel = Cancel::new();
/// let limits = Limits::new().cancelled_by(&cancel);
/// std::thread::spawn(move || cancel.cancel());
///
/// let endless = unweighted_problem(0_u64, |&n| [n + 1], |_| false);
/// let report = Search::new(&endless).limits(&limits).run(&mut Bfs::new())?;
/// assert_eq!(report.stop().map(|stop| stop.reason()), Some(StopReason::Cancelled));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that watches this switch, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
