//! Sharing the time among the parts of a check.

use std::cell::Cell;

use crate::{Budget, StopReason};

/// A pass over the states may take this part of the time that is left, since most need far less.
const PASS_PART: usize = 3;

pub(super) struct Clock {
    pub(super) budget: Budget,
    /// Whether a pass of the running test was cut short.
    pub(super) ran_out: Cell<bool>,
}

impl Clock {
    /// As many of `items` as one pass has time for.
    pub(super) fn each<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let share = share(&self.budget, PASS_PART);
        items.into_iter().take_while(move |_| {
            let is_up = share.test(0).is_err();
            self.ran_out.set(self.ran_out.get() || is_up);
            !is_up
        })
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.budget.test(0) == Err(StopReason::Cancelled)
    }
}

/// One of `parts` equal parts of the time that `budget` has left.
pub(super) fn share(budget: &Budget, parts: usize) -> Budget {
    let (mut limits, parts) = (budget.left(), u32::try_from(parts).unwrap_or(u32::MAX));
    limits.time = limits.time.map(|left| left / parts);
    limits.start()
}
