//! A grid that a state can hold by value.

use std::marker::PhantomData;

use super::Grid;
use super::store::{Inline, Store};

/// A [`Grid`] of up to `N` cells that is `Copy`, for a state. It has every method of a grid, and
/// takes two bytes more than its `N` cells. Cells of one byte are the fastest to copy and to hash.
///
/// ```
/// use statewalk_kit::prelude::*;
///
/// let start: SmallGrid<u8, 9> = Grid::from_rows([[1, 2], [3, 0]]).to_small()?;
/// let mut next = start;
/// next.swap(Position::new(1, 0), Position::new(1, 1));
/// assert_eq!((next.cells(), size_of_val(&next)), (&[1, 2, 0, 3][..], 11));
/// # Ok::<(), TooLarge>(())
/// ```
pub type SmallGrid<T, const N: usize> = Grid<T, Inline<T, N>>;

/// A grid does not fit a [`SmallGrid`] or a [`CellSet`](super::CellSet). The message suits a user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a board of {rows}x{columns} is too large: the limit is {limit} cells{}",
    if *.limit > 255 { ", and 255 on a side" } else { "" }
)]
pub struct TooLarge {
    rows: u32,
    columns: u32,
    limit: usize,
}

impl<T, S: Store<T>> Grid<T, S> {
    /// The same cells in a [`SmallGrid`].
    ///
    /// # Errors
    /// If there are more than `N` cells, or more than 255 on a side.
    pub fn to_small<const N: usize>(&self) -> Result<SmallGrid<T, N>, TooLarge>
    where
        T: Copy + Default,
    {
        let (rows, columns) = self.small_size(N)?;
        let mut cells = [T::default(); N];
        cells[..self.len()].copy_from_slice(self.cells());
        let store = Inline {
            cells,
            rows,
            columns,
        };
        Ok(Grid(store, PhantomData))
    }

    /// The rows and columns in a byte each, if there are at most `limit` cells.
    pub(super) fn small_size(&self, limit: usize) -> Result<(u8, u8), TooLarge> {
        let (rows, columns) = (self.rows(), self.columns());
        let size = u8::try_from(rows).ok().zip(u8::try_from(columns).ok());
        size.filter(|_| self.len() <= limit).ok_or(TooLarge {
            rows,
            columns,
            limit,
        })
    }
}
