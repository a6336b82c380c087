//! Mirrors, rotations and like pieces: the usual canonical forms of a board.

use super::{Grid, Position, Store};

/// A mirror or a rotation of a rectangle.
///
/// Ask a board for its [`symmetries`](Grid::symmetries) once, and each state for its
/// [`canonical`](Grid::canonical) form under them.
///
/// ```
/// use statewalk_kit::prelude::*;
///
/// let symmetries = Grid::from_rows(["...", ".E."].map(str::chars)).symmetries();
/// assert_eq!(symmetries, [Transform::Identity, Transform::MirrorLeftRight]);
///
/// let (left, right) = (Grid::from_rows([[1, 0, 0], [0; 3]]), Grid::from_rows([[0, 0, 1], [0; 3]]));
/// assert_eq!(left.canonical(&symmetries), right.canonical(&symmetries));
/// ```
// The discriminant's bits, from the lowest: reverse the columns, reverse the rows, then transpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transform {
    /// Changes nothing.
    Identity,
    /// Exchanges left and right.
    MirrorLeftRight,
    /// Exchanges top and bottom.
    MirrorUpDown,
    /// Turns by half a circle.
    HalfTurn,
    /// Mirrors in the diagonal from the top left.
    Transpose,
    /// A quarter turn anticlockwise.
    TurnLeft,
    /// A quarter turn clockwise.
    TurnRight,
    /// Mirrors in the diagonal from the top right.
    AntiTranspose,
}

impl Transform {
    /// All eight. The first four keep the size of any rectangle, and the others swap its sides.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::MirrorLeftRight,
        Self::MirrorUpDown,
        Self::HalfTurn,
        Self::Transpose,
        Self::TurnLeft,
        Self::TurnRight,
        Self::AntiTranspose,
    ];

    /// Where it takes `cell` of a board of `rows × columns`.
    #[inline]
    pub fn apply(self, cell: Position, rows: u32, columns: u32) -> Position {
        let reversed = |bit: u8, at: u32, size: u32| match self as u8 & bit {
            0 => at,
            _ => size.wrapping_sub(1).wrapping_sub(at),
        };
        let (row, column) = (
            reversed(2, cell.row, rows),
            reversed(1, cell.column, columns),
        );
        if self.swaps_sides() {
            Position::new(column, row)
        } else {
            Position::new(row, column)
        }
    }

    #[inline]
    pub(super) fn swaps_sides(self) -> bool {
        self as u8 & 4 != 0
    }

    /// The number in reading order that it gives the cell in a row and a column.
    #[inline]
    pub(super) fn numbering(self, rows: u32, columns: u32) -> impl Fn(u32, u32) -> usize {
        let width = if self.swaps_sides() { rows } else { columns };
        let number = |row, column| {
            let cell = self.apply(Position::new(row, column), rows, columns);
            cell.row.wrapping_mul(width).wrapping_add(cell.column)
        };
        // The number is linear in the row and the column, so three cells settle it.
        let first = number(0, 0);
        let [down, right] = [number(1, 0), number(0, 1)].map(|next| next.wrapping_sub(first));
        move |row, column| {
            let offset = row
                .wrapping_mul(down)
                .wrapping_add(column.wrapping_mul(right));
            first.wrapping_add(offset) as usize
        }
    }

    /// The least of `original` and its images under `transforms`.
    #[inline]
    pub(super) fn least<B: Ord>(transforms: &[Self], original: B, image: impl Fn(Self) -> B) -> B {
        let others = transforms.iter().filter(|&&it| it != Self::Identity);
        others.fold(original, |least, &it| least.min(image(it)))
    }
}

impl<T: Clone, S: Store<T> + Clone> Grid<T, S> {
    /// This grid, mirrored or turned.
    #[inline]
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let mut image = self.clone();
        if transform.swaps_sides() {
            image.0.swap_sides();
        }
        let number = transform.numbering(self.rows(), self.columns());
        let cells = image.0.cells_mut();
        for (row, values) in (0..).zip(self.cells().chunks(self.columns() as usize)) {
            for (column, value) in (0..).zip(values) {
                cells[number(row, column)] = value.clone();
            }
        }
        image
    }

    /// The transforms that leave this grid as it is. Those of a grid that shows a puzzle's walls
    /// and goals are the puzzle's own, if its rules favour no direction.
    pub fn symmetries(&self) -> Vec<Transform>
    where
        Self: PartialEq,
    {
        let keeps = |&transform: &Transform| self.transformed(transform) == *self;
        Transform::ALL.into_iter().filter(keeps).collect()
    }

    /// The one grid that stands for this and its images under `symmetries`: the least of them.
    #[inline]
    #[must_use]
    pub fn canonical(&self, symmetries: &[Transform]) -> Self
    where
        Self: Ord,
    {
        Transform::least(symmetries, self.clone(), |it| self.transformed(it))
    }

    /// As [`canonical`](Self::canonical), for a board on which it does not matter which piece has
    /// which of the `names`. They are handed out again in reading order, and other cells are kept.
    ///
    /// ```
    /// use statewalk_kit::Grid;
    ///
    /// let board = Grid::from_rows(["CC.", "X.B"].map(str::chars));
    /// let form = board.canonical_pieces(&['A', 'B', 'C'], &[]);
    /// assert_eq!(form, Grid::from_rows(["AA.", "X.B"].map(str::chars)));
    /// ```
    ///
    /// Where pieces are a list of positions, sorting it does the same.
    ///
    /// # Panics
    /// If there are more than 255 names.
    #[inline]
    #[must_use]
    pub fn canonical_pieces(&self, names: &[T], symmetries: &[Transform]) -> Self
    where
        T: PartialEq,
        Self: Ord,
    {
        assert!(names.len() <= 255, "there are more than 255 names");
        let image = |transform| self.transformed(transform).renamed(names);
        Transform::least(symmetries, self.clone().renamed(names), image)
    }

    #[inline]
    fn renamed(mut self, names: &[T]) -> Self
    where
        T: PartialEq,
    {
        // For each old name, the new one's number from 1, or 0 until it is met.
        let (mut numbers, mut met) = ([0_u8; 255], 0);
        for cell in self.0.cells_mut() {
            if let Some(old) = names.iter().position(|name| name == cell) {
                if numbers[old] == 0 {
                    met += 1;
                    numbers[old] = met;
                }
                *cell = names[usize::from(numbers[old]) - 1].clone();
            }
        }
        self
    }
}
