//! Naming the case on which a puzzle's code panics.

use std::panic::{self, AssertUnwindSafe};

use crate::output::Failure;

/// Does `work` on the case that `label` names. The panic's own message has given its line of code.
#[inline]
pub(crate) fn contain<T>(
    label: impl FnOnce() -> String,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure::broken(format_args!("{}: {CAUSE}", label()))))
}

const CAUSE: &str = "the puzzle or an engine panicked";
