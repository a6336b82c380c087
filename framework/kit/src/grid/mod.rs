//! Rectangles of cells, and ways to move over them.

mod cell_set;
mod direction;
mod drift;
mod lattice;
mod moves;
mod position;
mod shape;
mod small;
mod store;
mod symmetry;
mod text;

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub use cell_set::CellSet;
pub use direction::{Direction, Heading};
pub use lattice::Lattice;
pub use position::Position;
pub use shape::Shape;
pub use small::{SmallGrid, TooLarge};
use store::{Heap, Store};
pub use symmetry::Transform;

/// The most cells that a [`Grid`] may have: 2²⁶, or 8192 × 8192.
pub const MAX_CELLS: usize = 1 << 26;

/// A rectangle of 1 to [`MAX_CELLS`] cells, stored row by row.
///
/// A clone allocates, so in a state prefer a [`SmallGrid`] or a [`CellSet`].
///
/// ```
/// use statewalk_kit::{Direction, Grid, Position};
///
/// let grid = Grid::from_rows(["S.#", "..E"].map(str::chars));
/// let start = grid.find(&'S').unwrap();
/// assert_eq!(grid.step(start, Direction::Down), Some(Position::new(1, 0)));
/// assert_eq!(grid.neighbors(start).count(), 2);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<T, S = Heap<T>>(S, PhantomData<T>);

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
        (area(rows, columns)? == cells.len()).then(|| Self::on_heap(rows, columns, cells))
    }

    /// A grid whose cells come from `cell`, called in reading order. `None` unless it would have
    /// from 1 to [`MAX_CELLS`] cells.
    pub fn from_fn(rows: u32, columns: u32, cell: impl FnMut(Position) -> T) -> Option<Self> {
        let mut cells = Vec::with_capacity(area(rows, columns)?);
        cells.extend(positions(rows, columns).map(cell));
        Self::new(rows, columns, cells)
    }

    /// A grid with `value` in every cell. For a size that a user gave, see [`from_fn`](Self::from_fn).
    ///
    /// # Panics
    /// Unless it would have from 1 to [`MAX_CELLS`] cells.
    #[track_caller]
    pub fn filled(rows: u32, columns: u32, value: T) -> Self
    where
        T: Clone,
    {
        let area = area(rows, columns).expect("a grid has from 1 to 2^26 cells");
        Self::on_heap(rows, columns, vec![value; area])
    }

    /// A grid of rows that are written in the program, such as `[[1, 2], [3, 4]]`. A user's text
    /// is for a [`Legend`](crate::Legend), which explains what is wrong with it.
    ///
    /// # Panics
    /// If the rows differ in length, or do not have from 1 to [`MAX_CELLS`] cells in all.
    #[track_caller]
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let rows: Vec<_> = rows.into_iter().map(Vec::from_iter).collect();
        let width = rows.first().map_or(0, Vec::len);
        let is_even = rows.iter().all(|row| row.len() == width);
        assert!(is_even, "the rows differ in length");
        let [height, width] = [rows.len(), width].map(|side| side.try_into().unwrap_or(0));
        let cells = rows.into_iter().flatten().collect();
        Self::new(height, width, cells).expect("a grid has from 1 to 2^26 cells")
    }

    #[inline]
    fn on_heap(rows: u32, columns: u32, cells: Vec<T>) -> Self {
        let store = Heap {
            cells,
            rows,
            columns,
        };
        Self(store, PhantomData)
    }
}

impl<T, S: Store<T>> Grid<T, S> {
    /// The height.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.0.size().0
    }

    /// The width.
    #[inline]
    pub fn columns(&self) -> u32 {
        self.0.size().1
    }

    /// The number of cells.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "a grid is never empty")]
    pub fn len(&self) -> usize {
        self.cells().len()
    }

    /// The last cell. The first is `Position::default()`.
    #[inline]
    pub fn bottom_right(&self) -> Position {
        Position::new(self.rows() - 1, self.columns() - 1)
    }

    /// Every cell, row by row.
    #[inline]
    pub fn cells(&self) -> &[T] {
        self.0.cells()
    }

    /// Whether `position` lies inside the grid.
    #[inline]
    pub fn contains(&self, position: Position) -> bool {
        position.row < self.rows() && position.column < self.columns()
    }

    /// The cell at `position`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, position: Position) -> Option<&T> {
        // The slice tests the row, so each edge is tested once.
        let (row, column) = (u64::from(position.row), u64::from(position.column));
        let width = u64::from(self.columns());
        let index = usize::try_from(row * width + column).ok()?;
        self.cells().get(index).filter(|_| column < width)
    }

    /// The cell's number in reading order, below [`len`](Self::len). It means nothing for a
    /// position outside the grid.
    #[inline]
    pub fn index_of(&self, position: Position) -> usize {
        position.row as usize * self.columns() as usize + position.column as usize
    }

    /// The inverse of [`index_of`](Self::index_of).
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "below MAX_CELLS")]
    pub fn position_at(&self, index: usize) -> Position {
        assert!(index < self.len(), "the cell's number is outside the grid");
        Position::new(index as u32 / self.columns(), index as u32 % self.columns())
    }

    /// Every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<T, S> {
        positions(self.rows(), self.columns())
    }

    /// Every position with its cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, &T)> {
        self.positions().zip(self.cells())
    }

    /// The first position that holds `value`, in reading order.
    #[inline]
    pub fn find(&self, value: &T) -> Option<Position>
    where
        T: PartialEq,
    {
        let index = self.cells().iter().position(|cell| cell == value)?;
        Some(self.position_at(index))
    }

    /// Every position that holds `value`, in reading order.
    pub fn find_all(&self, value: &T) -> impl Iterator<Item = Position>
    where
        T: PartialEq,
    {
        let cells = self.cells().iter().enumerate();
        cells
            .filter(move |(_, cell)| *cell == value)
            .map(|(index, _)| self.position_at(index))
    }

    /// A grid of the same size, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells().iter().map(convert).collect();
        Grid::on_heap(self.rows(), self.columns(), cells)
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    /// If either is outside the grid.
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, first: Position, second: Position) {
        let (first, second) = (self.checked_index(first), self.checked_index(second));
        self.0.cells_mut().swap(first, second);
    }

    /// The slice's own bounds check catches a row too far down; a column too far right would
    /// land in the next row.
    #[inline]
    #[track_caller]
    fn checked_index(&self, position: Position) -> usize {
        assert!(
            position.column < self.columns(),
            "the position is outside the grid"
        );
        if cfg!(not(target_pointer_width = "64")) {
            assert!(
                position.row < self.rows(),
                "the position is outside the grid"
            );
        }
        self.index_of(position)
    }
}

fn positions(rows: u32, columns: u32) -> impl Iterator<Item = Position> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Position::new(row, column)))
}

/// Panics outside the grid.
impl<T, S: Store<T>> Index<Position> for Grid<T, S> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, position: Position) -> &T {
        &self.cells()[self.checked_index(position)]
    }
}

/// Panics outside the grid.
impl<T, S: Store<T>> IndexMut<Position> for Grid<T, S> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, position: Position) -> &mut T {
        let index = self.checked_index(position);
        &mut self.0.cells_mut()[index]
    }
}

impl<T: fmt::Debug, S: Store<T>> fmt::Debug for Grid<T, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Grid")
            .field("cells", &self.cells())
            .field("rows", &self.rows())
            .field("columns", &self.columns())
            .finish()
    }
}
