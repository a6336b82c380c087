//! The values of `--format`, and the cells of tables.

use clap::ValueEnum;
use statewalk_views::table::{Cell, Column, Markup, TableWriter};

use crate::output::{Result, palette};

/// The formats of a command that prints no table.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum LineFormat {
    #[default]
    Text,
    Json,
}

/// The formats of a command that prints a table.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum TableFormat {
    #[default]
    Text,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
}

impl LineFormat {
    /// Refuses JSON if the command also `shows` pictures.
    pub(super) fn is_json(self, shows: bool) -> Result<bool> {
        if shows && self == Self::Json {
            bail!("--show draws text, so it cannot go with --format json");
        }
        Ok(self == Self::Json)
    }
}

impl TableFormat {
    /// `None` for JSON, which is lines of the command's own.
    pub(super) fn writer(self) -> Option<TableWriter> {
        Some(TableWriter::new(match self {
            Self::Text => Markup::Text(palette()),
            Self::Json => return None,
            Self::Csv => Markup::Csv,
            Self::Markdown => Markup::Markdown,
        }))
    }
}

/// A cell with its column. A line of a table is a list of these.
pub(super) type Field = (Column, Cell);

pub(super) fn text(heading: &'static str, text: &str) -> Field {
    (Column::text(heading), Cell::text(text))
}

/// People see the `heading`, and programs the `key`.
pub(super) fn number(heading: &'static str, key: &'static str, cell: Option<Cell>) -> Field {
    (Column::number(heading, key), cell.unwrap_or_default())
}

pub(super) fn count(heading: &'static str, count: u64) -> Field {
    number(heading, heading, Some(Cell::count(count)))
}
