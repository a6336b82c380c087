//! Where results go: the terminal, files, JSON lines and the exit code.

/// Returns a [`Failure::bad_input`], with a message as for `format!`.
macro_rules! bail {
    ($($words:tt)+) => { return Err($crate::output::Failure::bad_input(format!($($words)+))) };
}

/// Does `bail!` unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($words:tt)+) => { if !$condition { bail!($($words)+) } };
}

/// Prints a warning, as `eprintln!` would.
macro_rules! warning {
    ($($words:tt)+) => { $crate::output::terminal::warning(&format!($($words)+)) };
}

/// Prints a note, as `eprintln!` would.
macro_rules! note {
    ($($words:tt)+) => { $crate::output::terminal::note(&format!($($words)+)) };
}

mod failure;
pub(crate) mod file;
mod json;
mod kind;
pub(crate) mod repeats;
pub(crate) mod terminal;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use failure::{Failure, Result, Status, contain, graver};
pub(crate) use json::{Number, Object, VERSION};
pub(crate) use kind::Kind;
pub(crate) use terminal::{palette, print};

/// Locks a mutex whose data stays usable after a panic, as all in this crate do.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
