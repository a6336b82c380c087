//! Stepping and sliding over a grid, and distances across it.

use std::collections::VecDeque;
use std::hint::select_unpredictable;
use std::num::NonZero;

use super::{Direction, Grid, Heading, Position, Store};

// The offsets of `Direction::FOUR`. Going by the direction would take two lookups in a row.
const DOWN: [i32; 4] = [-1, 0, 1, 0];
const RIGHT: [i32; 4] = [0, 1, 0, -1];

impl<T, S: Store<T>> Grid<T, S> {
    /// The position one step from `from`, or `None` past the edge. The step is a [`Direction`], a
    /// [`Heading`], or an offset of `(rows, columns)`.
    #[inline]
    pub fn step(&self, from: Position, step: impl Into<(i32, i32)>) -> Option<Position> {
        let to = from + step;
        self.contains(to).then_some(to)
    }

    /// The cells beside `from` that lie inside the grid, in the order of [`Direction::FOUR`].
    #[inline]
    pub fn neighbors(&self, from: Position) -> impl Iterator<Item = (Direction, Position)> {
        let beside = move |side: usize| self.step(from, (DOWN[side], RIGHT[side]));
        (0..4).filter_map(move |side| Some((Direction::FOUR[side], beside(side)?)))
    }

    /// The cells beside `from` that are `open`, in the order of [`Direction::FOUR`].
    ///
    /// This is faster than skipping walls in a loop over [`neighbors`](Self::neighbors), because
    /// it tests all four sides without a branch. At an edge, `open` is also shown `from` itself.
    ///
    /// # Panics
    /// If `from` is outside the grid.
    #[inline]
    pub fn open_neighbors(
        &self,
        from: Position,
        open: impl Fn(&T) -> bool,
    ) -> impl Iterator<Item = (Direction, Position)> {
        let (index, width) = (self.checked_index(from), self.columns() as usize);
        let side = |is_inside: bool, beside: usize| {
            let cell = &self.cells()[select_unpredictable(is_inside, beside, index)];
            u32::from(is_inside & open(cell))
        };
        let mut sides = side(from.row > 0, index.wrapping_sub(width))
            | side(from.column + 1 < self.columns(), index + 1) << 1
            | side(from.row + 1 < self.rows(), index + width) << 2
            | side(from.column > 0, index.wrapping_sub(1)) << 3;
        std::iter::from_fn(move || {
            let side = NonZero::new(sides)?.trailing_zeros() as usize % 4;
            sides &= sides - 1;
            let row = from.row.wrapping_add_signed(DOWN[side]);
            let column = from.column.wrapping_add_signed(RIGHT[side]);
            Some((Direction::FOUR[side], Position::new(row, column)))
        })
    }

    /// The cells around `from` that lie inside the grid, in the order of [`Heading::EIGHT`].
    #[inline]
    pub fn eight_neighbors(&self, from: Position) -> impl Iterator<Item = (Heading, Position)> {
        Heading::EIGHT
            .into_iter()
            .filter_map(move |heading| Some((heading, self.step(from, heading)?)))
    }

    /// The positions in a straight line from `from` to the edge, without `from` itself.
    #[inline]
    pub fn ray(
        &self,
        from: Position,
        way: impl Into<(i32, i32)>,
    ) -> impl Iterator<Item = Position> {
        let (mut at, way) = (from, way.into());
        std::iter::from_fn(move || {
            at = self.step(at, way).filter(|_| way != (0, 0))?;
            Some(at)
        })
    }

    /// Where something comes to rest that slides from `from` for as long as the next cell is
    /// `open`. That is `from` itself if it cannot move.
    #[inline]
    pub fn slide(
        &self,
        from: Position,
        way: impl Into<(i32, i32)>,
        mut open: impl FnMut(&T) -> bool,
    ) -> Position {
        let (mut at, way) = (from, way.into());
        while self.get(at + way).is_some_and(&mut open) && way != (0, 0) {
            at = at + way;
        }
        at
    }

    /// For each cell, the fewest moves in four directions from the nearest of `sources`, entering
    /// only `open` cells; `None` where there is no way.
    ///
    /// ```
    /// use statewalk_kit::{Grid, Position};
    ///
    /// let grid = Grid::from_rows(["E#.", "..."].map(str::chars));
    /// let distances = grid.distances(grid.find_all(&'E'), |&cell| cell != '#');
    /// assert_eq!(distances[Position::new(0, 2)], Some(4));
    /// ```
    ///
    /// # Panics
    /// If a source lies outside the grid.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Position>,
        open: impl FnMut(&T) -> bool,
    ) -> Grid<Option<u32>> {
        self.flood(sources, |from| self.neighbors(from), open)
    }

    /// The distances from `sources`, where one move leads from a cell to those `beside` it.
    #[inline]
    pub(super) fn flood<Way, Cells: Iterator<Item = (Way, Position)>>(
        &self,
        sources: impl IntoIterator<Item = Position>,
        beside: impl Fn(Position) -> Cells,
        mut open: impl FnMut(&T) -> bool,
    ) -> Grid<Option<u32>> {
        let mut distances = self.map(|_| None);
        let mut frontier = VecDeque::new();
        for source in sources {
            distances[source] = Some(0);
            frontier.push_back((source, 0));
        }
        while let Some((from, distance)) = frontier.pop_front() {
            for (_, to) in beside(from) {
                let known = &mut distances[to];
                if known.is_none() && open(&self[to]) {
                    *known = Some(distance + 1);
                    frontier.push_back((to, distance + 1));
                }
            }
        }
        distances
    }
}
