//! The rules: step to a neighbouring cell, as the map allows.

use std::sync::Arc;

use statewalk::capability::indexed;
use statewalk::{Fixed, Indexing, Reversal, SearchProblem};
use statewalk_kit::Heading;

use crate::compass::{Cell, Headings, length};
use crate::ground::Terrain;
use crate::listing::Listing;
use crate::map::Map;

/// Which neighbours a step may reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Directions {
    /// Straight steps cost 1, and diagonal ones √2.
    Eight,
    /// Straight steps only.
    Four,
}

/// The shortest way between two cells of a [`Map`].
#[derive(Clone, Debug)]
pub struct Query {
    map: Arc<Map>,
    from: Cell,
    to: Cell,
    allowed: Headings,
    pub(crate) listing: Listing,
}

impl Query {
    /// The way from `from` to `to`, or `None` if either is a wall or lies outside the map.
    pub fn new(map: Arc<Map>, from: Cell, to: Cell, directions: Directions) -> Option<Self> {
        let terrain = |cell: Cell| map.terrain().get(cell.position());
        let is_open = |cell| terrain(cell).is_some_and(|&terrain| terrain != Terrain::Wall);
        (is_open(from) && is_open(to)).then(|| Self::between(map, from, to, directions))
    }

    /// As `new`, for cells that are known to be on the map.
    pub(crate) fn between(map: Arc<Map>, from: Cell, to: Cell, directions: Directions) -> Self {
        let allowed = match directions {
            Directions::Eight => Headings::ALL,
            Directions::Four => Headings::STRAIGHT,
        };
        Self {
            map,
            from,
            to,
            allowed,
            listing: Listing::default(),
        }
    }

    /// The map.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// Where the way begins.
    pub fn from(&self) -> Cell {
        self.from
    }

    /// Where the way ends.
    pub fn to(&self) -> Cell {
        self.to
    }

    /// Only a scenario's row can ask for this, and there is no such way.
    pub(crate) fn has_end_on_wall(&self) -> bool {
        let is_wall = |cell: Cell| self.map.terrain()[cell.position()] == Terrain::Wall;
        is_wall(self.from) || is_wall(self.to)
    }

    #[inline]
    pub(crate) fn has_diagonals(&self) -> bool {
        self.allowed == Headings::ALL
    }

    /// The cost of a step into `cell`, in `heading` or against it.
    #[inline]
    fn step(&self, heading: Heading, cell: Cell) -> Fixed {
        let costs = self.map.costs.as_ref();
        costs.map_or(length(heading), |costs| costs.step(heading, cell))
    }

    /// The cost of the way between two cells if there were no walls, and every cell were cheap.
    #[inline]
    fn distance(&self, first: Cell, second: Cell) -> Fixed {
        if let Some(costs) = &self.map.costs {
            let (across, down) = first.offsets(second);
            let diagonal = across.min(down) * u32::from(self.has_diagonals());
            costs.bound(across + down - 2 * diagonal, diagonal)
        } else if self.has_diagonals() {
            first.octile(second)
        } else {
            Fixed::whole(first.position().manhattan(second.position()))
        }
    }
}

impl SearchProblem for Query {
    type State = Cell;
    type Action = Heading;
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        (!self.has_end_on_wall()).then_some(self.from)
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.to
    }

    #[inline]
    fn successors(&self, &cell: &Cell, mut emit: impl FnMut(Heading, Cell, Fixed)) {
        for heading in self.map.ground.moves(cell).and(self.allowed).iter() {
            let next = cell.advance(heading, 1);
            emit(heading, next, self.step(heading, next));
        }
    }

    #[inline]
    fn heuristic(&self, &cell: &Cell) -> Fixed {
        self.distance(cell, self.to)
    }

    fn uniform_cost(&self) -> Option<Fixed> {
        (!self.has_diagonals() && self.map.costs.is_none()).then_some(Fixed::whole(1))
    }

    fn indexing(&self) -> Option<impl Indexing<Cell>> {
        let terrain = self.map.terrain();
        let width = terrain.columns();
        let index = move |cell: &Cell| (cell.y() * width + cell.x()) as usize;
        Some(
            indexed(terrain.len(), index)
                .with_inverse(|index| Cell::at(terrain.position_at(index))),
        )
    }

    fn reversal(&self) -> Option<impl Reversal<Cell, Fixed>> {
        Some(self)
    }
}

impl Reversal<Cell, Fixed> for Query {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        (!self.has_end_on_wall()).then_some(self.to)
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, mut emit: impl FnMut(Cell, Fixed)) {
        for heading in self.map.ground.moves_into(cell).and(self.allowed).iter() {
            emit(cell.advance(heading, 1), self.step(heading, cell));
        }
    }

    #[inline]
    fn backward_heuristic(&self, &cell: &Cell) -> Fixed {
        self.distance(self.from, cell)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}
