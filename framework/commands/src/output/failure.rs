//! How a command ends.

use std::fmt::Display;
use std::io;

use statewalk::Error;
use statewalk_erased::{Entry, SolveError};
use statewalk_kit::{ReadError, printable};

/// The exit codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Status {
    #[default]
    Success = 0,
    Broken = 1,
    BadInput = 2,
    Stopped = 3,
    Interrupted = 130,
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
    pub(crate) fn output(error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Halted,
            _ => Self::bad_input(format_args!("the output cannot be written: {error}")),
        }
    }

    /// A temporary file that cannot be made, written or read.
    pub(crate) fn temporary(error: &io::Error) -> Self {
        let folder = std::env::temp_dir();
        Self::bad_input(format_args!(
            "a temporary file in {} failed: {error}",
            folder.display()
        ))
    }

    /// A search of `entry` that gave no answer.
    pub(crate) fn search(entry: &Entry, engine: &str, error: &SolveError) -> Self {
        let label = entry.label();
        match error {
            SolveError::Unsuited(reason) => {
                Self::bad_input(format_args!("{label}: {engine} cannot search it: {reason}"))
            }
            SolveError::Search(Error::Overflow { .. } | Error::Missing(_)) => {
                Self::bad_input(format_args!("{label}: {engine}: {error}"))
            }
            SolveError::Search(_) | SolveError::Panicked => {
                Self::broken(format_args!("{label}: {engine}: {error}"))
            }
        }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        if error.is_stop() {
            Self::Halted
        } else {
            Self::BadInput(error.to_string())
        }
    }
}
