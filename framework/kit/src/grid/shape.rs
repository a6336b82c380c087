//! The kinds of board that a lattice can be.

use super::Heading;

/// How the cells of a [`Lattice`](super::Lattice) lie, and so how it is drawn in a file.
///
/// Begin with one of the three constants, and add floors or wrapping edges to any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Shape {
    cells: Cells,
    has_floors: bool,
    wraps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Cells {
    Square,
    Walled,
    Hexagonal,
}

impl Shape {
    /// Square cells, as in a [`Grid`](super::Grid).
    pub const SQUARE: Self = Self::of(Cells::Square);

    /// Square cells with thin walls between them, drawn with `+`, `-` and `|`.
    pub const WALLED: Self = Self::of(Cells::Walled);

    /// Hexagons in rows, where every other row lies half a cell to the right. Their headings are
    /// left, right and the four diagonals.
    pub const HEXAGONAL: Self = Self::of(Cells::Hexagonal);

    const fn of(cells: Cells) -> Self {
        Self {
            cells,
            has_floors: false,
            wraps: false,
        }
    }

    /// A board may have several floors of one size. Upstairs leads to the one that is drawn next.
    pub const fn with_floors(mut self) -> Self {
        self.has_floors = true;
        self
    }

    /// Leaving a floor by one edge enters it by the opposite one.
    pub const fn wrapping(mut self) -> Self {
        self.wraps = true;
        self
    }

    /// Whether the cells are hexagons.
    #[inline]
    pub const fn is_hexagonal(self) -> bool {
        matches!(self.cells, Cells::Hexagonal)
    }

    /// Whether walls may stand between cells.
    pub const fn is_walled(self) -> bool {
        matches!(self.cells, Cells::Walled)
    }

    /// Whether a board may have several floors.
    pub const fn has_floors(self) -> bool {
        self.has_floors
    }

    /// Whether the edges wrap.
    #[inline]
    pub const fn wraps(self) -> bool {
        self.wraps
    }

    /// Why a size does not [fit](Self::fits).
    pub(crate) const UNFIT: &str = "hexagons that wrap need an even number of rows";

    /// Whether a floor may have so many `rows`: hexagons that wrap must meet their opposite edge.
    pub(crate) const fn fits(self, rows: u32) -> bool {
        !(self.is_hexagonal() && self.wraps && rows % 2 == 1)
    }

    /// The ways to leave a cell: clockwise, and then any stairs.
    #[inline]
    pub fn headings(self) -> &'static [Heading] {
        use Heading::{
            Down, DownLeft, DownRight, Downstairs, Left, Right, Up, UpLeft, UpRight, Upstairs,
        };
        let all: &[Heading] = if self.is_hexagonal() {
            &[
                UpRight, Right, DownRight, DownLeft, Left, UpLeft, Upstairs, Downstairs,
            ]
        } else {
            &[Up, Right, Down, Left, Upstairs, Downstairs]
        };
        &all[..all.len() - if self.has_floors { 0 } else { 2 }]
    }
}
