//! A case as its file draws it.

use std::ops::Range;
use std::sync::Arc;

use super::symbols::Legend;
use crate::{Grid, Lattice, Place};

/// A case as its file draws it: what pictures show, and what a designer varies.
///
/// A [`Legend`] makes one for each grid that it reads. Any other reader may give its own to
/// [`Input::drawn`](crate::Input::drawn).
#[derive(Clone, Debug)]
pub struct Drawing {
    lattice: Lattice<char>,
    legend: Legend,
    span: Range<Place>,
    preamble: Arc<str>,
    header: String,
    /// Whether spaces separate the cells, as is usual for digits.
    pub(super) is_spaced: bool,
}

impl Drawing {
    /// A drawing in the symbols of `legend`, which takes up `span` of the text.
    pub fn new<T: Copy>(
        cells: impl Into<Lattice<char>>,
        legend: &Legend<T>,
        span: Range<Place>,
    ) -> Self {
        Self {
            lattice: cells.into(),
            legend: legend.characters(),
            span,
            preamble: Arc::default(),
            header: String::new(),
            is_spaced: false,
        }
    }

    /// Sets the lines that a file needs once, above all its cases.
    #[must_use]
    pub fn with_preamble(mut self, preamble: impl Into<Arc<str>>) -> Self {
        self.preamble = preamble.into();
        self
    }

    /// Sets the lines that this case needs above its rows, each with its line end.
    #[must_use]
    pub fn with_header(mut self, header: String) -> Self {
        self.header = header;
        self
    }

    /// This drawing with other `cells` of the same size.
    #[must_use]
    pub fn with_cells(&self, cells: Grid<char>) -> Self {
        let lattice = self.lattice.with_cells(cells);
        Self {
            lattice,
            ..self.clone()
        }
    }

    /// The cells, in the puzzle's own symbols.
    pub fn cells(&self) -> &Grid<char> {
        self.lattice.grid()
    }

    /// The same cells, with the shape of their board.
    pub fn lattice(&self) -> &Lattice<char> {
        &self.lattice
    }

    /// All that a cell may be.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// Where the case stands in the text, with its header.
    pub fn span(&self) -> Range<Place> {
        self.span.clone()
    }

    /// What a file needs above its first [`text`](Self::text).
    pub fn preamble(&self) -> &str {
        &self.preamble
    }

    /// This case with other `cells` of the same size. A blank line separates it from the next.
    pub fn text(&self, cells: &Grid<char>) -> String {
        let rows = self.lattice.with_cells(cells.clone()).to_string();
        if !self.is_spaced {
            return self.header.clone() + &rows;
        }
        let spaced: String = rows.chars().flat_map(|symbol| [symbol, ' ']).collect();
        self.header.clone() + &spaced.replace(" \n ", "\n")
    }
}
