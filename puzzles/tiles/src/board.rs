//! Boards as people write them: a shape, and a number in each cell.

use std::fmt;
use std::ops::RangeInclusive;

use statewalk_kit::{Direction, Permutations};

/// The lengths that a side may have.
pub(crate) const SIDES: RangeInclusive<u8> = 2..=5;
/// The length of arrays by cell or by tile. It is a power of two, so [`slot`] needs no bounds check.
pub(crate) const SLOTS: usize = 32;

/// A cell or a tile, as an index into an array of [`SLOTS`].
#[inline]
pub(crate) fn slot(number: impl Into<usize>) -> usize {
    number.into() % SLOTS
}

/// Where the tiles must end up. [`Frame::towards`](crate::Frame::towards) takes any other goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Row by row, with the blank at the bottom right, as on the toy.
    BlankLast,
    /// Row by row, with the blank at the top left, as in Korf's instances.
    BlankFirst,
    /// In a clockwise spiral from the top left, with the blank at its end.
    Snail,
}

/// The size of a board. Its cells are numbered row by row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub(crate) rows: u8,
    pub(crate) columns: u8,
}

impl Shape {
    /// The shape with these sides, if each is from 2 to 5.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let side = |length| u8::try_from(length).ok().filter(|it| SIDES.contains(it));
        Some(Self {
            rows: side(rows)?,
            columns: side(columns)?,
        })
    }

    /// The height.
    pub fn rows(self) -> u8 {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> u8 {
        self.columns
    }

    #[inline]
    pub(crate) fn cells(self) -> u8 {
        self.rows * self.columns
    }

    /// Whether its boards go in a `u64`, and not a `u128`.
    pub(crate) fn is_small(self) -> bool {
        self.cells() <= 16
    }

    pub(crate) fn row_and_column(self, cell: u8) -> (u8, u8) {
        (cell / self.columns, cell % self.columns)
    }

    /// The cell with the row and the column exchanged, on a board whose sides are exchanged too.
    pub(crate) fn transpose(self, cell: u8) -> u8 {
        let (row, column) = self.row_and_column(cell);
        column * self.rows + row
    }

    /// The cell as far from the right edge as `cell` is from the left.
    pub(crate) fn flip(self, cell: u8) -> u8 {
        let (row, column) = self.row_and_column(cell);
        (row + 1) * self.columns - 1 - column
    }

    /// The cell that half a turn of the board brings `cell` to.
    pub(crate) fn turn(self, cell: u8) -> u8 {
        self.cells() - 1 - cell
    }

    pub(crate) fn step(self, cell: u8, direction: Direction) -> Option<u8> {
        let (row, column) = self.row_and_column(cell);
        match direction {
            Direction::Up if row > 0 => Some(cell - self.columns),
            Direction::Down if row + 1 < self.rows => Some(cell + self.columns),
            Direction::Left if column > 0 => Some(cell - 1),
            Direction::Right if column + 1 < self.columns => Some(cell + 1),
            _ => None,
        }
    }

    pub(crate) fn distance(self, from: u8, to: u8) -> u8 {
        let (from, to) = (self.row_and_column(from), self.row_and_column(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The cells clockwise from the top left, each ring inside the one before.
    fn spiral(self) -> Vec<u8> {
        let (mut cells, mut turns) = (vec![0], 1);
        while cells.len() < self.cells().into() {
            match self.step(cells[cells.len() - 1], Direction::FOUR[turns % 4]) {
                Some(next) if !cells.contains(&next) => cells.push(next),
                _ => turns += 1,
            }
        }
        cells
    }

    /// Whether a move to `cell` from the top row would change the parity of the tiles' order.
    /// A move up or down takes a tile past `columns - 1` others.
    #[inline]
    pub(crate) fn flips_parity(self, cell: u8) -> bool {
        self.columns.is_multiple_of(2) && cell / self.columns % 2 == 1
    }
}

/// An arrangement of the tiles. It prints as rows of numbers, with `_` for the blank.
///
/// ```
/// use tiles::{Board, Goal, Shape};
///
/// let board = Board::new(Shape::new(2, 2).unwrap(), vec![1, 2, 0, 3]).unwrap();
/// assert!(board.can_reach(Goal::BlankLast));
/// assert_eq!(board.to_string(), "1 2\n_ 3\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) shape: Shape,
    pub(crate) tiles: Vec<u8>,
}

impl Board {
    /// The board with `tiles`, row by row, if they are 0 (the blank), 1, 2 and so on, once each.
    pub fn new(shape: Shape, tiles: Vec<u8>) -> Option<Self> {
        let is_complete = tiles.len() == shape.cells().into()
            && (0..shape.cells()).all(|tile| tiles.contains(&tile));
        is_complete.then_some(Self { shape, tiles })
    }

    /// The board with every tile where `goal` wants it.
    pub fn solved(shape: Shape, goal: Goal) -> Self {
        let mut tiles: Vec<u8> = (0..shape.cells()).collect();
        match goal {
            Goal::BlankFirst => {}
            Goal::BlankLast => tiles.rotate_left(1),
            Goal::Snail => {
                for (tile, cell) in (1..).zip(shape.spiral()) {
                    tiles[usize::from(cell)] = tile % shape.cells();
                }
            }
        }
        Self { shape, tiles }
    }

    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile in each cell, row by row. The blank is 0.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Whether any moves lead to `goal`. That is so for exactly half of all boards.
    pub fn can_reach(&self, goal: Goal) -> bool {
        self.parity() == Self::solved(self.shape, goal).parity()
    }

    pub(crate) fn cell_of(&self, tile: u8) -> u8 {
        let mut cells = 0..self.shape.cells();
        (cells.find(|&cell| self.tiles[usize::from(cell)] == tile)).unwrap_or(0)
    }

    /// The cell of each tile.
    pub(crate) fn cells(&self) -> Vec<u8> {
        let tiles = 0..self.shape.cells();
        tiles.map(|tile| self.cell_of(tile)).collect()
    }

    /// What no move changes: whether the tiles' order would be odd with the blank in the top row.
    pub(crate) fn parity(&self) -> bool {
        let order = self.tiles.iter().copied().filter(|&tile| tile != 0);
        Permutations::is_odd(order) != self.shape.flips_parity(self.cell_of(0))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = if self.tiles.len() > 10 { 2 } else { 1 };
        for row in self.tiles.chunks(self.shape.columns.into()) {
            for (column, tile) in row.iter().enumerate() {
                let width = width + usize::from(column > 0);
                match tile {
                    0 => write!(formatter, "{:>width$}", '_')?,
                    _ => write!(formatter, "{tile:>width$}")?,
                }
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}
