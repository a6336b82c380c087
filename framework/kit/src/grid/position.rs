//! The place of a cell in a grid.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Sub};

/// A cell's row and column, counted from 0 at the top left. Positions sort in reading order.
///
/// Add a [`Direction`](super::Direction), a [`Heading`](super::Heading) or an offset of
/// `(rows, columns)` to move one. Past the top or the left edge, the sum lies outside every grid.
///
/// ```
/// use statewalk_kit::{Direction, Position};
///
/// let knight = Position::new(4, 4);
/// assert_eq!(knight + (-2, 1), Position::new(2, 5));
/// assert_eq!((knight + Direction::Left) - knight, (0, -1));
/// ```
#[doc(alias = "offset")]
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// Grows downwards.
    pub row: u32,
    /// Grows to the right.
    pub column: u32,
}

impl Position {
    /// The position in `row` and `column`.
    #[inline]
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The fewest moves to `other` in four directions, on a grid without walls.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        let rows = self.row.abs_diff(other.row);
        rows.saturating_add(self.column.abs_diff(other.column))
    }

    /// The fewest moves to `other` in eight directions, on a grid without walls.
    #[inline]
    pub fn chebyshev(self, other: Self) -> u32 {
        let rows = self.row.abs_diff(other.row);
        rows.max(self.column.abs_diff(other.column))
    }

    /// The first position that `Debug` wrote into `text`, with the text before and after it.
    pub(crate) fn split_debug(text: &str) -> Option<(&str, Self, &str)> {
        let (before, rest) = text.split_once("(row ")?;
        let (row, rest) = rest.split_once(", column ")?;
        let (column, after) = rest.split_once(')')?;
        let position = Self::new(row.parse().ok()?, column.parse().ok()?);
        Some((before, position, after))
    }
}

impl<Offset: Into<(i32, i32)>> Add<Offset> for Position {
    type Output = Self;

    #[inline]
    fn add(self, offset: Offset) -> Self {
        let (down, right) = offset.into();
        Self::new(
            self.row.wrapping_add_signed(down),
            self.column.wrapping_add_signed(right),
        )
    }
}

/// The offset that leads from `other` to this position.
impl Sub for Position {
    type Output = (i32, i32);

    #[inline]
    fn sub(self, other: Self) -> (i32, i32) {
        (
            self.row.wrapping_sub(other.row).cast_signed(),
            self.column.wrapping_sub(other.column).cast_signed(),
        )
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.column) << 32 | u64::from(self.row));
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "(row {}, column {})", self.row, self.column)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}
