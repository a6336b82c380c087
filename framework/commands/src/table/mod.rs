//! Tables, and writing them as text, CSV or Markdown.

mod escape;
mod writer;

use std::fmt::Display;

use clap::ValueEnum;
use statewalk_kit::printable;
pub(crate) use writer::TableWriter;

use crate::wording;

/// The formats of a command that prints a table. JSON is lines of the command's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum TableFormat {
    #[default]
    Text,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    /// For people.
    pub(crate) heading: &'static str,
    /// For programs: lower case, with its unit.
    pub(crate) key: &'static str,
    pub(crate) is_numeric: bool,
}

impl Column {
    pub(crate) const fn text(heading: &'static str) -> Self {
        Self {
            heading,
            key: heading,
            is_numeric: false,
        }
    }

    pub(crate) const fn number(heading: &'static str, key: &'static str) -> Self {
        Self {
            heading,
            key,
            is_numeric: true,
        }
    }
}

/// One value, in two forms. Both are free of control characters, and empty if there is no value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    /// Rounded, and with its unit.
    pub(crate) shown: String,
    /// For programs, and for sorting.
    pub(crate) exact: String,
}

impl Cell {
    pub(crate) fn text(text: &str) -> Self {
        let text = printable(text);
        Self::new(text.clone(), text)
    }

    /// Neither form may hold users' text: that takes [`text`](Self::text).
    pub(crate) fn new(shown: impl Into<String>, exact: impl Display) -> Self {
        Self {
            shown: shown.into(),
            exact: exact.to_string(),
        }
    }

    pub(crate) fn count(count: u64) -> Self {
        Self::new(wording::grouped(count), count)
    }

    pub(crate) fn bytes(count: u64) -> Self {
        Self::new(wording::bytes(count), count)
    }

    pub(crate) fn seconds(seconds: f64) -> Self {
        Self::new(wording::duration(seconds), format_args!("{seconds:.9}"))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) columns: Vec<Column>,
    /// Each has a cell for each column.
    pub(crate) rows: Vec<Vec<Cell>>,
}
