//! Cells, and the eight headings between them, packed so that a step is one addition.

use std::fmt;

use statewalk::{Cost, Fixed};
use statewalk_kit::{Heading, Position};

/// A cell of a map, in four bytes. It prints as `(x, y)`, counted from 0 at the top left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Self {
        Self((y as u32) << 16 | x as u32)
    }

    /// The column.
    #[inline]
    pub const fn x(self) -> u32 {
        self.0 & 0xffff
    }

    /// The row.
    #[inline]
    pub const fn y(self) -> u32 {
        self.0 >> 16
    }

    /// The same place as a row and a column.
    #[inline]
    pub const fn position(self) -> Position {
        Position::new(self.y(), self.x())
    }

    /// `position` must lie on a map, whose sides fit in 16 bits.
    pub(crate) const fn at(position: Position) -> Self {
        Self(position.row << 16 | position.column)
    }

    /// The cell `steps` away, which must lie on the map.
    #[inline]
    pub(crate) const fn advance(self, heading: Heading, steps: u32) -> Self {
        Self(
            self.0
                .wrapping_add(STRIDES[number(heading)].wrapping_mul(steps)),
        )
    }

    /// How many columns and rows lie between this cell and `other`.
    #[inline]
    pub(crate) const fn offsets(self, other: Self) -> (u32, u32) {
        (self.x().abs_diff(other.x()), self.y().abs_diff(other.y()))
    }

    /// The length of the shortest way to `other` in eight directions, if no wall is in it.
    #[inline]
    pub(crate) fn octile(self, other: Self) -> Fixed {
        let (across, down) = self.offsets(other);
        let diagonal = Fixed::SQRT_2.saturating_mul(across.min(down));
        diagonal.saturating_add(Fixed::whole(across.abs_diff(down)))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.x(), self.y())
    }
}

/// The heading's place among the eight of a map.
#[inline]
pub(crate) const fn number(heading: Heading) -> usize {
    heading as usize % 8
}

/// The length of one step.
#[inline]
pub(crate) const fn length(heading: Heading) -> Fixed {
    [Fixed::whole(1), Fixed::SQRT_2][number(heading) % 2]
}

/// What one step in each heading adds to a [`Cell`].
const STRIDES: [u32; 8] = {
    let mut strides = [0; 8];
    let mut index = 0;
    while index < 8 {
        let (down, right) = Heading::EIGHT[index].offset();
        strides[index] = (down * 0x1_0000 + right).cast_unsigned();
        index += 1;
    }
    strides
};

/// A set of headings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Headings(u8);

impl Headings {
    pub(crate) const ALL: Self = Self(u8::MAX);
    pub(crate) const STRAIGHT: Self = Self(0b0101_0101);

    /// The headings that pass `test`.
    #[inline]
    pub(crate) fn such_that(test: impl Fn(Heading) -> bool) -> Self {
        let bits = Heading::EIGHT
            .into_iter()
            .map(|heading| u8::from(test(heading)) << number(heading));
        Self(bits.fold(0, |set, bit| set | bit))
    }

    #[inline]
    pub(crate) const fn has(self, heading: Heading) -> bool {
        self.0 >> number(heading) & 1 == 1
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The diagonals that have a heading of this set on each side.
    #[inline]
    pub(crate) const fn flanked_diagonals(self) -> Self {
        Self(self.0.rotate_left(1) & self.0.rotate_right(1) & !Self::STRAIGHT.0)
    }

    /// This set without the diagonals that would cut a corner.
    #[inline]
    pub(crate) const fn without_cuts(self) -> Self {
        Self(self.0 & (Self::STRAIGHT.0 | self.flanked_diagonals().0))
    }

    /// This set without the diagonals that would pass between two walls.
    #[inline]
    pub(crate) const fn without_squeezes(self) -> Self {
        Self(self.0 & (Self::STRAIGHT.0 | self.0.rotate_left(1) | self.0.rotate_right(1)))
    }

    /// The diagonals that this set lacks, though it has the headings on both their sides.
    #[inline]
    pub(crate) const fn corners(self) -> Self {
        Self(self.flanked_diagonals().0 & !self.0)
    }

    /// The headings, clockwise from up.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Heading> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first =
                (rest != 0).then(|| Heading::Up.turn(rest.trailing_zeros().cast_signed()))?;
            rest &= rest - 1;
            Some(first)
        })
    }
}
