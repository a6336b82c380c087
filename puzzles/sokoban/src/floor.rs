//! The cells that the player could stand on if there were no boxes, numbered in reading order.

use statewalk_kit::{Direction, Grid, Position};

use crate::cells::{Cell, FloorSet};

#[derive(Debug)]
pub(crate) struct Floor {
    positions: Vec<Position>,
    /// For each cell, its neighbours in the order of `Direction::FOUR`. A wall is given as one
    /// more than the highest cell, so that a walk can treat it as a cell already visited.
    pub(crate) neighbors: Vec<[Cell; 4]>,
}

impl Floor {
    /// The cells of `grid` that are true.
    pub(crate) fn new(grid: &Grid<bool>) -> Self {
        let mut floor = Self {
            positions: grid.find_all(&true).collect(),
            neighbors: Vec::new(),
        };
        let beside = |at, way| grid.step(at, way).and_then(|next| floor.cell_at(next));
        let around = |&at| Direction::FOUR.map(|way| beside(at, way).unwrap_or(floor.len()));
        floor.neighbors = floor.positions.iter().map(around).collect();
        floor
    }

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the reader limits a level's size"
    )]
    pub(crate) fn len(&self) -> Cell {
        self.positions.len() as Cell
    }

    pub(crate) fn cells_where(&self, test: impl Fn(Cell) -> bool) -> FloorSet {
        FloorSet::new(self.len(), (0..self.len()).filter(|&cell| test(cell)))
    }

    pub(crate) fn cell_at(&self, position: Position) -> Option<Cell> {
        self.positions
            .binary_search(&position)
            .ok()?
            .try_into()
            .ok()
    }

    pub(crate) fn position(&self, cell: Cell) -> Position {
        self.positions[usize::from(cell)]
    }

    /// The next cell that way, unless it is a wall.
    #[inline]
    pub(crate) fn step(&self, from: Cell, way: Direction) -> Option<Cell> {
        Some(self.neighbors[usize::from(from)][way as usize]).filter(|&next| next < self.len())
    }

    /// False if the open cells beside `cell` all meet round its corners, so that a box there
    /// cannot part them.
    #[inline]
    pub(crate) fn may_split(&self, cell: Cell, is_open: impl Fn(Cell) -> bool) -> bool {
        let step = |from, way| self.step(from, way).filter(|&next| is_open(next));
        let ends_group = |way: Direction| {
            let meets_next =
                |beside| step(cell, way.turn_right()).and(step(beside, way.turn_right()));
            step(cell, way).is_some_and(|beside| meets_next(beside).is_none())
        };
        Direction::FOUR
            .into_iter()
            .filter(|&way| ends_group(way))
            .count()
            > 1
    }

    /// The cells beside `from`, walls left out.
    #[inline]
    pub(crate) fn around(&self, from: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        Direction::FOUR
            .into_iter()
            .filter_map(move |way| Some((way, self.step(from, way)?)))
    }
}
