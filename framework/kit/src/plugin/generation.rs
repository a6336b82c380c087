//! What a puzzle's generator is asked for.

use std::{fmt, io};

use crate::{OptionError, Options, printable};

/// A request for random cases, as [`Puzzle::generate`](crate::Puzzle::generate) receives it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generation {
    count: u64,
    size: Option<(u32, u32)>,
    options: Options,
}

impl Generation {
    /// Asks for `count` cases of the puzzle's usual size.
    pub fn new(count: u64) -> Self {
        Self {
            count,
            size: None,
            options: Options::default(),
        }
    }

    /// Asks for this size. Zero counts as one.
    pub fn with_size(mut self, rows: u32, columns: u32) -> Self {
        self.size = Some((rows.max(1), columns.max(1)));
        self
    }

    /// Gives values to the generator's options and the puzzle's.
    pub fn with_options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// How many cases to write.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The rows and columns, if the user gave them. Each is at least 1, and may be far too great.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.size
    }

    /// The values of the puzzle's options, and of its generator's.
    pub fn options(&self) -> &Options {
        &self.options
    }
}

/// Why cases could not be generated. `?` makes one from an [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The request cannot be met, for this reason.
    #[error("{0}")]
    Refused(String),
    /// The cases could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl GenerateError {
    /// Refuses a request. `cause` should say what to ask for instead.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::Refused(printable(&cause.to_string()).into_owned())
    }
}

impl From<OptionError> for GenerateError {
    fn from(error: OptionError) -> Self {
        Self::new(error)
    }
}
