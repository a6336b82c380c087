//! The ways to lay out a file of grids.

use std::fmt::Display;

use crate::Setting;

/// How the grids of a file are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Told from the file.
    #[default]
    Auto,
    /// The number of cases, then for each a `rows columns` header and its cells.
    Counted,
    /// Headers and cells, without a count.
    Sized,
    /// Rows without headers, and a blank line between grids.
    Bare,
    /// Headers, with or without a count, and line ends mean nothing.
    Flow,
    /// Headers that say `columns rows`, with or without a count.
    ColumnsFirst,
}

impl Layout {
    /// The option `layout`, for a puzzle to list and pass to
    /// [`GridReader::layout`](super::GridReader::layout).
    pub const SETTING: Setting<Self> = Setting::choice(
        "layout",
        "how the file is laid out, where it could be read two ways",
        &[
            ("auto", Self::Auto),
            ("counted", Self::Counted),
            ("sized", Self::Sized),
            ("bare", Self::Bare),
            ("flow", Self::Flow),
            ("columns-first", Self::ColumnsFirst),
        ],
    );
}

/// What a puzzle says of its files, beside the legend.
#[derive(Clone, Copy, Debug)]
pub(super) struct Format {
    pub(super) noun: &'static str,
    pub(super) extras: &'static [&'static str],
    pub(super) layout: Layout,
    /// Whether users can choose the layout.
    pub(super) has_option: bool,
}

impl Default for Format {
    fn default() -> Self {
        Self {
            noun: "grid",
            extras: &[],
            layout: Layout::Auto,
            has_option: false,
        }
    }
}

impl Format {
    /// `advice` that names a layout, to end a message with, if the user can choose one.
    pub(super) fn advice(&self, advice: impl Display) -> String {
        if self.has_option {
            format!("; {advice}")
        } else {
            String::new()
        }
    }
}
