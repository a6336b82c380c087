//! Sharing the time among the parts of a check.

use std::cell::Cell;
use std::rc::Rc;

use crate::{Budget, Limits, StopReason};

pub(super) struct Clock {
    budget: Budget,
    /// Whether this clock, or a share of it, has cut some work short.
    ran_out: Rc<Cell<bool>>,
}

impl Clock {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            budget: limits.start(),
            ran_out: Rc::default(),
        }
    }

    /// A clock for one of `parts` equal parts of the time that is left.
    pub(super) fn share(&self, parts: usize) -> Self {
        let parts = u32::try_from(parts.max(1)).unwrap_or(u32::MAX);
        let mut limits = self.limits();
        limits.time = limits.time.map(|left| left / parts);
        Self {
            budget: limits.start(),
            ran_out: Rc::clone(&self.ran_out),
        }
    }

    /// Whether the caller must cut its work short.
    pub(super) fn is_up(&self) -> bool {
        let is_up = self.budget.test(0).is_err();
        self.ran_out.set(self.ran_out.get() || is_up);
        is_up
    }

    pub(super) fn ran_out(&self) -> bool {
        self.ran_out.get()
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.budget.test(0) == Err(StopReason::Cancelled)
    }

    pub(super) fn limits(&self) -> Limits {
        self.budget.left()
    }

    /// As many of `items` as there is time for.
    pub(super) fn each<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().take_while(|_| !self.is_up())
    }
}
