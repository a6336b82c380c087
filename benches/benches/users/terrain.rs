//! The simplest of the puzzles, which `frames` slices too.

use statewalk_kit::prelude::*;

/// Entering a cell costs 1 to 9.
pub(crate) struct Terrain<const IS_INDEXED: bool>(pub(crate) Grid<u8>);

impl<const IS_INDEXED: bool> SearchProblem for Terrain<IS_INDEXED> {
    type State = Position;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [Position::new(0, 0)]
    }

    fn is_goal(&self, &cell: &Position) -> bool {
        cell == self.0.bottom_right()
    }

    fn successors(&self, &from: &Position, mut emit: impl FnMut(Direction, Position, u32)) {
        for (direction, cell) in self.0.neighbors(from) {
            emit(direction, cell, u32::from(self.0[cell]));
        }
    }

    fn heuristic(&self, cell: &Position) -> u32 {
        cell.manhattan(self.0.bottom_right())
    }

    fn indexing(&self) -> Option<impl Indexing<Position>> {
        IS_INDEXED.then(|| index_by(&self.0, |&cell| cell))
    }
}

pub(crate) fn city(side: u32) -> Grid<u8> {
    let mut random = Random::new(17);
    let cost = |_| *random.pick(&[1, 2, 3, 4, 5, 6, 7, 8, 9]).unwrap();
    Grid::from_fn(side, side, cost).unwrap()
}
