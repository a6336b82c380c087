//! Where a grid keeps its cells: on the heap, or in the value itself.

use std::hash::{Hash, Hasher};

/// The cells of a [`Grid`](super::Grid), row by row, and its size.
pub trait Store<T> {
    /// The rows and the columns.
    fn size(&self) -> (u32, u32);
    /// Makes the count of rows that of the columns, and the other way round.
    fn swap_sides(&mut self);
    /// Every cell.
    fn cells(&self) -> &[T];
    /// Every cell, to change.
    fn cells_mut(&mut self) -> &mut [T];
}

/// Any number of cells.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Heap<T> {
    pub(super) cells: Vec<T>,
    pub(super) rows: u32,
    pub(super) columns: u32,
}

impl<T> Store<T> for Heap<T> {
    #[inline]
    fn size(&self) -> (u32, u32) {
        (self.rows, self.columns)
    }

    fn swap_sides(&mut self) {
        (self.rows, self.columns) = (self.columns, self.rows);
    }

    #[inline]
    fn cells(&self) -> &[T] {
        &self.cells
    }

    #[inline]
    fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }
}

/// Up to `N` cells. The spare ones hold the default, so the whole array can be compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Inline<T, const N: usize> {
    pub(super) cells: [T; N],
    pub(super) rows: u8,
    pub(super) columns: u8,
}

impl<T, const N: usize> Store<T> for Inline<T, N> {
    #[inline]
    fn size(&self) -> (u32, u32) {
        (self.rows.into(), self.columns.into())
    }

    fn swap_sides(&mut self) {
        (self.rows, self.columns) = (self.columns, self.rows);
    }

    #[inline]
    fn cells(&self) -> &[T] {
        &self.cells[..usize::from(self.rows) * usize::from(self.columns)]
    }

    #[inline]
    fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells[..usize::from(self.rows) * usize::from(self.columns)]
    }
}

/// The boards of one search have one size, so hashing it would only take time.
impl<T: Hash, const N: usize> Hash for Inline<T, N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        T::hash_slice(&self.cells, hasher);
    }
}
