//! What a reader gives for each case.

use crate::{Grid, Place, Position};

/// One grid as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board<T = char> {
    grid: Grid<T>,
    start: Position,
    place: Place,
    pub(super) extras: Vec<u64>,
}

impl<T> Board<T> {
    #[inline]
    pub(super) fn new(
        size: (usize, usize),
        cells: Vec<T>,
        start: Option<usize>,
        place: Place,
    ) -> Option<Self> {
        let grid = Grid::new(size.0.try_into().ok()?, size.1.try_into().ok()?, cells)?;
        Some(Self {
            start: grid.position_at(start.unwrap_or(0)),
            grid,
            place,
            extras: Vec::new(),
        })
    }

    /// The cells.
    pub fn grid(&self) -> &Grid<T> {
        &self.grid
    }

    /// The cells, to keep.
    pub fn into_grid(self) -> Grid<T> {
        self.grid
    }

    /// The first cell whose symbol has the role of a start, or the top left one if none has.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where the case begins, for [`Input::error`](crate::Input::error) and
    /// [`Input::warn`](crate::Input::warn).
    pub fn place(&self) -> Place {
        self.place
    }

    /// The numbers that followed `rows columns` in the header: see
    /// [`GridReader::header_extras`](crate::GridReader::header_extras).
    pub fn extras(&self) -> &[u64] {
        &self.extras
    }
}
