//! Sharing the time budget among the parts of a check.

use std::time::{Duration, Instant};

use crate::{Cancel, Limits};

#[derive(Clone)]
pub(super) struct Clock {
    started: Instant,
    allowed: Duration,
    cancel: Cancel,
}

impl Clock {
    pub(super) fn start(allowed: Duration, cancel: &Cancel) -> Self {
        Self {
            started: Instant::now(),
            allowed,
            cancel: cancel.clone(),
        }
    }

    /// A clock for one of `parts` equal parts of the time that is left.
    pub(super) fn share(&self, parts: usize) -> Self {
        let parts = u32::try_from(parts.max(1)).unwrap_or(u32::MAX);
        Self::start(self.left() / parts, &self.cancel)
    }

    pub(super) fn is_up(&self) -> bool {
        self.is_cancelled() || self.left().is_zero()
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub(super) fn limits(&self) -> Limits {
        Limits::new().time(self.left()).cancelled_by(&self.cancel)
    }

    /// Tests `items` in turn, and says whether there was time for all of them.
    pub(super) fn each<T, E>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(T) -> Result<(), E>,
    ) -> Result<bool, E> {
        for item in items {
            if self.is_up() {
                return Ok(false);
            }
            test(item)?;
        }
        Ok(true)
    }

    fn left(&self) -> Duration {
        self.allowed.saturating_sub(self.started.elapsed())
    }
}
