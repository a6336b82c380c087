//! Rectangles of cells, and ways to move over them.

mod direction;
mod drift;
mod moves;
mod position;

use std::ops::{Index, IndexMut};

pub use direction::Direction;
pub use position::Position;

/// The most cells that a [`Grid`] may have: 2²⁶, or 8192 × 8192.
pub const MAX_CELLS: usize = 1 << 26;

/// A rectangle of 1 to [`MAX_CELLS`] cells, stored row by row.
///
/// ```
/// use statewalk_kit::{Direction, Grid, Position};
///
/// let grid = Grid::new(2, 3, "S.#..E".chars().collect()).unwrap();
/// let start = grid.find(&'S').unwrap();
/// assert_eq!(grid.step(start, Direction::Down), Some(Position::new(1, 0)));
/// assert_eq!(grid.neighbors(start).count(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    cells: Vec<T>,
    rows: u32,
    columns: u32,
}

/// The number of cells in a grid of this size, if there can be such a grid.
fn area(rows: u32, columns: u32) -> Option<usize> {
    let cells = (rows as usize).checked_mul(columns as usize)?;
    (1..=MAX_CELLS).contains(&cells).then_some(cells)
}

impl<T> Grid<T> {
    /// A grid of `cells`, given row by row. `None` unless there are exactly `rows × columns` of
    /// them, and from 1 to [`MAX_CELLS`].
    #[inline]
    pub fn new(rows: u32, columns: u32, cells: Vec<T>) -> Option<Self> {
        (area(rows, columns)? == cells.len()).then_some(Self {
            cells,
            rows,
            columns,
        })
    }

    /// A grid whose cells come from `cell`, called in reading order. `None` unless it would have
    /// from 1 to [`MAX_CELLS`] cells.
    pub fn from_fn(rows: u32, columns: u32, cell: impl FnMut(Position) -> T) -> Option<Self> {
        let mut cells = Vec::with_capacity(area(rows, columns)?);
        cells.extend(positions(rows, columns).map(cell));
        Self::new(rows, columns, cells)
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width.
    #[inline]
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The number of cells.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "a grid is never empty")]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The last cell. The first is `Position::default()`.
    #[inline]
    pub fn bottom_right(&self) -> Position {
        Position::new(self.rows - 1, self.columns - 1)
    }

    /// Every cell, row by row.
    #[inline]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Whether `position` lies inside the grid.
    #[inline]
    pub fn contains(&self, position: Position) -> bool {
        position.row < self.rows && position.column < self.columns
    }

    /// The cell at `position`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, position: Position) -> Option<&T> {
        self.contains(position).then(|| &self[position])
    }

    /// The cell's number in reading order, below [`len`](Self::len). It means nothing for a
    /// position outside the grid.
    #[inline]
    pub fn index_of(&self, position: Position) -> usize {
        position.row as usize * self.columns as usize + position.column as usize
    }

    /// The inverse of [`index_of`](Self::index_of).
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "below MAX_CELLS")]
    pub fn position_at(&self, index: usize) -> Position {
        assert!(index < self.len(), "the cell's number is outside the grid");
        Position::new(index as u32 / self.columns, index as u32 % self.columns)
    }

    /// Every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<T> {
        positions(self.rows, self.columns)
    }

    /// Every position with its cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, &T)> {
        self.positions().zip(&self.cells)
    }

    /// The first position that holds `value`, in reading order.
    #[inline]
    pub fn find(&self, value: &T) -> Option<Position>
    where
        T: PartialEq,
    {
        let index = self.cells.iter().position(|cell| cell == value)?;
        Some(self.position_at(index))
    }

    /// Every position that holds `value`, in reading order.
    pub fn find_all(&self, value: &T) -> impl Iterator<Item = Position>
    where
        T: PartialEq,
    {
        let cells = self.cells.iter().enumerate();
        cells
            .filter(move |(_, cell)| *cell == value)
            .map(|(index, _)| self.position_at(index))
    }

    /// A grid of the same size, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            cells: self.cells.iter().map(convert).collect(),
            rows: self.rows,
            columns: self.columns,
        }
    }

    /// The slice's own bounds check catches a row too far down; a column too far right would
    /// land in the next row.
    #[inline]
    #[track_caller]
    fn checked_index(&self, position: Position) -> usize {
        assert!(
            position.column < self.columns,
            "the position is outside the grid"
        );
        if cfg!(not(target_pointer_width = "64")) {
            assert!(position.row < self.rows, "the position is outside the grid");
        }
        self.index_of(position)
    }
}

fn positions(rows: u32, columns: u32) -> impl Iterator<Item = Position> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Position::new(row, column)))
}

/// Panics outside the grid.
impl<T> Index<Position> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, position: Position) -> &T {
        &self.cells[self.checked_index(position)]
    }
}

/// Panics outside the grid.
impl<T> IndexMut<Position> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, position: Position) -> &mut T {
        let index = self.checked_index(position);
        &mut self.cells[index]
    }
}
