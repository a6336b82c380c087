//! How a command ends.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use statewalk::Error;
use statewalk_erased::{Entry, SolveError};
use statewalk_kit::{ReadError, printable};

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// What the exit code tells of, from the mildest to the gravest.
#[derive(Clone, Copy)]
pub(crate) enum Status {
    Stopped = 1,
    BadInput,
    Broken,
    Interrupted,
}

static GRAVEST: AtomicUsize = AtomicUsize::new(0);

impl Status {
    /// Makes this the program's status, unless something graver happens.
    pub(crate) fn raise(self) {
        GRAVEST.fetch_max(self as usize, Relaxed);
    }

    /// Makes this the program's status, whatever happened before.
    pub(crate) fn set(self) {
        GRAVEST.store(self as usize, Relaxed);
    }

    pub(crate) fn exit_code() -> u8 {
        [0, 3, 2, 1, 130][GRAVEST.load(Relaxed)]
    }
}

/// Why a command ends early. Each message is safe to print on a terminal.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad usage, bad input, or a file that cannot be read or written.
    BadInput(String),
    /// A puzzle or an engine broke a promise.
    Broken(String),
    /// A limit ended the run, and left work undone that has no line of its own.
    Stopped(String),
    /// Ctrl-C, or nobody reads the output any more: there is nothing to say.
    Halted,
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(printable(&cause.to_string()).into_owned())
    }

    pub(crate) fn broken(cause: impl Display) -> Self {
        Self::Broken(printable(&cause.to_string()).into_owned())
    }

    /// A failed write to standard output.
    pub(crate) fn output(error: io::Error) -> Self {
        match error {
            closed if closed.kind() == io::ErrorKind::BrokenPipe => Self::Halted,
            other => Self::bad_input(format!("the output cannot be written: {other}")),
        }
    }

    /// A temporary file that cannot be made, written or read.
    pub(crate) fn temporary(error: impl Display) -> Self {
        let folder = std::env::temp_dir().display().to_string();
        Self::bad_input(format!("a temporary file in {folder} failed: {error}"))
    }

    /// A search of `entry` that gave no answer.
    pub(crate) fn search(entry: &Entry, engine: &str, error: impl Into<SolveError>) -> Self {
        let who = format!("{}: {engine}", entry.label());
        match error.into() {
            SolveError::Unsuited(why) => Self::bad_input(format!("{who} cannot search it: {why}")),
            SolveError::Search(error @ (Error::Overflow { .. } | Error::Missing(_))) => {
                Self::bad_input(format!("{who}: {error}"))
            }
            error => Self::broken(format!("{who}: {error}")),
        }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        match error {
            stop if stop.is_stop() => Self::Halted,
            fault => Self::BadInput(fault.to_string()),
        }
    }
}

/// The first failure, unless that is only a halt.
pub(crate) fn graver(first: Result, second: Result) -> Result {
    match first {
        Err(Failure::Halted) => second.and(first),
        first => first.and(second),
    }
}

/// Does `work`, and makes a panic in it a failure of the case that `label` names. The panic's own
/// message has given its line of code.
#[inline]
pub(crate) fn contain<T>(label: impl FnOnce() -> String, work: impl FnOnce() -> T) -> Result<T> {
    let failure = |_| Failure::broken(label() + ": the puzzle or an engine panicked");
    catch_unwind(AssertUnwindSafe(work)).map_err(failure)
}
