//! Boards that are not a flat square grid: thin walls, hexagons, floors and edges that wrap.
//!
//! The cells of each still lie in one [`Grid`], with the floors one below another. So a cell is a
//! [`Position`] on every board, and only the steps differ.

use std::ops::{Index, IndexMut};

use super::{Direction, Grid, Heading, Position, Shape};

/// The cells of a board of any [`Shape`], and the steps between them.
///
/// ```
/// use statewalk_kit::prelude::*;
///
/// let mut ring = Lattice::new(Grid::filled(1, 3, '.'), Shape::WALLED.wrapping());
/// let first = Position::new(0, 0);
/// ring.add_wall(first, Direction::Right);
/// assert_eq!(ring.step(first, Direction::Right), None);
/// assert_eq!(ring.step(first, Direction::Left), Some(Position::new(0, 2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lattice<T> {
    grid: Grid<T>,
    shape: Shape,
    floor_rows: u32,
    /// Of hexagons: 1 if a floor's odd rows lie to the right, and 0 if its even ones do.
    indented: u32,
    /// For each cell, a bit for each [`Heading`] that a thin wall blocks. `None` without any.
    walls: Option<Grid<u8>>,
}

impl<T> From<Grid<T>> for Lattice<T> {
    fn from(grid: Grid<T>) -> Self {
        Self::new(grid, Shape::SQUARE)
    }
}

impl<T> Lattice<T> {
    /// One floor with no thin walls. Of hexagons, the odd rows lie to the right.
    ///
    /// # Panics
    /// If hexagons wrap with an odd number of rows, whose edges would not fit together.
    #[track_caller]
    pub fn new(grid: Grid<T>, shape: Shape) -> Self {
        Self::stacked(grid, shape, 1)
    }

    /// As [`new`](Self::new), where the rows of `grid` are those of several `floors` in turn.
    ///
    /// # Panics
    /// As for `new`, or if the rows cannot be shared equally.
    #[track_caller]
    pub fn stacked(grid: Grid<T>, shape: Shape, floors: u32) -> Self {
        let floor_rows = grid.rows().checked_div(floors).unwrap_or(0);
        assert!(
            floor_rows * floors == grid.rows(),
            "the floors differ in size"
        );
        assert!(shape.fits(floor_rows), "{}", Shape::UNFIT);
        Self {
            grid,
            shape: if floors > 1 {
                shape.with_floors()
            } else {
                shape
            },
            floor_rows,
            indented: 1,
            walls: None,
        }
    }

    /// The cells, to find, list or [number](crate::index_by). Step by the lattice, not by this.
    #[inline]
    pub fn grid(&self) -> &Grid<T> {
        &self.grid
    }

    /// How the cells lie.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The same board, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Lattice<U> {
        self.with_cells(self.grid.map(convert))
    }

    /// The same board, with the cells of a `grid` of the same size.
    pub(crate) fn with_cells<U>(&self, grid: Grid<U>) -> Lattice<U> {
        Lattice {
            grid,
            shape: self.shape,
            floor_rows: self.floor_rows,
            indented: self.indented,
            walls: self.walls.clone(),
        }
    }

    /// How many floors there are.
    pub fn floors(&self) -> u32 {
        self.grid.rows() / self.floor_rows
    }

    /// The rows of one floor.
    pub fn floor_rows(&self) -> u32 {
        self.floor_rows
    }

    /// The floor that `cell` is on, counted from 0.
    #[inline]
    pub fn floor_of(&self, cell: Position) -> u32 {
        // Most boards have one floor, and need not wait for a division.
        if cell.row < self.floor_rows {
            0
        } else {
            cell.row / self.floor_rows
        }
    }

    /// Whether `row` is of hexagons, and lies half a cell to the right of those beside it.
    #[inline]
    pub fn is_indented(&self, row: u32) -> bool {
        self.shape.is_hexagonal() && row % self.floor_rows % 2 == self.indented
    }

    /// Of hexagons, makes the even rows lie to the right, in place of the odd ones.
    pub(crate) fn indent_even_rows(&mut self) {
        self.indented = 0;
    }

    /// Whether a thin wall stands on that `side` of `cell`, on the rim or inside.
    #[inline]
    pub fn has_wall(&self, cell: Position, side: impl Into<Heading>) -> bool {
        let walls = self.walls.as_ref().and_then(|walls| walls.get(cell));
        walls.is_some_and(|&walls| u32::from(walls) >> side.into() as u32 & 1 == 1)
    }

    /// Puts a thin wall on that `side` of `cell`. It blocks both ways.
    ///
    /// # Panics
    /// If `cell` is outside the board, or the shape is not [`WALLED`](Shape::WALLED).
    #[track_caller]
    pub fn add_wall(&mut self, cell: Position, side: Direction) {
        assert!(self.shape.is_walled(), "the shape has no thin walls");
        let side = Heading::from(side);
        let other = self.beside(cell, side);
        let walls = self.walls.get_or_insert_with(|| self.grid.map(|_| 0));
        walls[cell] |= 1 << side as u8;
        if let Some(other) = other {
            walls[other] |= 1 << side.opposite() as u8;
        }
    }

    /// The cell one step from `from`. It is `None` at a thin wall, past an edge that does not
    /// wrap, and for a heading that the shape lacks.
    #[inline]
    pub fn step(&self, from: Position, way: impl Into<Heading>) -> Option<Position> {
        let way = way.into();
        self.beside(from, way).filter(|_| !self.has_wall(from, way))
    }

    /// The cells one step from `from`, in the order of [`Shape::headings`].
    #[inline]
    pub fn neighbors(&self, from: Position) -> impl Iterator<Item = (Heading, Position)> {
        let headings = self.shape.headings().iter();
        headings.filter_map(move |&way| Some((way, self.step(from, way)?)))
    }

    /// Those of the [`neighbors`](Self::neighbors) that are `open`.
    #[inline]
    pub fn open_neighbors(
        &self,
        from: Position,
        open: impl Fn(&T) -> bool,
    ) -> impl Iterator<Item = (Heading, Position)> {
        self.neighbors(from).filter(move |&(_, to)| open(&self[to]))
    }

    /// The cells in a straight line from `from`, without `from` itself. It ends at a thin wall, at
    /// an edge, or before it would come round to `from`.
    #[inline]
    pub fn ray(&self, from: Position, way: impl Into<Heading>) -> impl Iterator<Item = Position> {
        let (mut at, way) = (from, way.into());
        std::iter::from_fn(move || {
            at = self.step(at, way).filter(|&next| next != from)?;
            Some(at)
        })
    }

    /// For each cell, the fewest steps from the nearest of `sources`, entering only `open` cells;
    /// `None` where there is no way.
    ///
    /// # Panics
    /// If a source lies outside the board.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Position>,
        open: impl FnMut(&T) -> bool,
    ) -> Grid<Option<u32>> {
        let beside = |from| self.neighbors(from);
        self.grid.flood(sources, beside, open)
    }

    /// The cell next to `from`, whatever the thin walls.
    #[inline]
    fn beside(&self, from: Position, way: Heading) -> Option<Position> {
        let (down, mut right) = way.offset();
        let is_hexagonal = self.shape.is_hexagonal();
        match way {
            _ if !self.grid.contains(from) => return None,
            Heading::Upstairs => return self.grid.step(from, (self.floor_rows.cast_signed(), 0)),
            Heading::Downstairs => {
                return self.grid.step(from, (-self.floor_rows.cast_signed(), 0));
            }
            Heading::Left | Heading::Right => {}
            _ if way.is_diagonal() != is_hexagonal => return None,
            _ => {}
        }
        let top = self.floor_of(from) * self.floor_rows;
        let (row, columns) = (from.row - top, self.grid.columns());
        // From a row that lies to the right, a step to the left keeps its column, and conversely.
        if way.is_diagonal() && (right < 0) == (row % 2 == self.indented) {
            right = 0;
        }
        let to = if self.shape.wraps() {
            Position::new(
                wrap(row, down, self.floor_rows),
                wrap(from.column, right, columns),
            )
        } else {
            Position::new(row, from.column) + (down, right)
        };
        (to.row < self.floor_rows && to.column < columns)
            .then(|| Position::new(top + to.row, to.column))
    }
}

/// One step along a ring of `size` places.
#[inline]
fn wrap(at: u32, step: i32, size: u32) -> u32 {
    match at.checked_add_signed(step) {
        Some(next) if next < size => next,
        Some(_) => 0,
        None => size - 1,
    }
}

/// Panics outside the board.
impl<T> Index<Position> for Lattice<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, cell: Position) -> &T {
        &self.grid[cell]
    }
}

/// Panics outside the board.
impl<T> IndexMut<Position> for Lattice<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, cell: Position) -> &mut T {
        &mut self.grid[cell]
    }
}
