//! The terrain, and the moves that it allows from each cell.

use statewalk_kit::{Grid, Heading};

use crate::compass::{Cell, Headings, number};

/// The longest side of a map, which lets a [`Cell`] fit in four bytes.
pub(crate) const MAX_SIDE: u32 = u16::MAX as u32;

/// What covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Cannot be entered.
    Wall,
    /// Can be entered only from water.
    Water,
    /// Can be entered from land and from water.
    Land,
}

impl Terrain {
    #[inline]
    fn leads_to(self, next: Self) -> bool {
        self != Self::Wall && (next == Self::Land || next == self)
    }
}

pub(crate) struct Ground {
    terrain: Grid<Terrain>,
    /// The legal moves from each cell, in reading order.
    moves: Vec<Headings>,
    has_water: bool,
    pub(crate) cuts_corners: bool,
}

impl Ground {
    /// Neither side may be over [`MAX_SIDE`].
    pub(crate) fn new(terrain: Grid<Terrain>) -> Self {
        Self {
            moves: legal_moves(&terrain, Headings::without_cuts),
            has_water: terrain.cells().contains(&Terrain::Water),
            cuts_corners: false,
            terrain,
        }
    }

    pub(crate) fn cut_corners(&mut self) {
        self.moves = legal_moves(&self.terrain, Headings::without_squeezes);
        self.cuts_corners = true;
    }

    #[inline]
    pub(crate) fn terrain(&self) -> &Grid<Terrain> {
        &self.terrain
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.terrain.cells()) + size_of_val(self.moves.as_slice())
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        self.terrain.index_of(cell.position())
    }

    /// The legal moves from `cell`, in eight directions.
    #[inline]
    pub(crate) fn moves(&self, cell: Cell) -> Headings {
        self.moves[self.index(cell)]
    }

    /// The cells that have a wall diagonally beside them, and a way past it on both sides.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Cell> {
        let moves = self.moves.iter().enumerate();
        moves
            .filter(|(_, moves)| !moves.corners().is_empty())
            .map(|(index, _)| Cell::at(self.terrain.position_at(index)))
    }

    /// The headings in which `cell` has a neighbour that can move to it.
    pub(crate) fn moves_into(&self, cell: Cell) -> Headings {
        // Only water makes a move one-way.
        if !self.has_water {
            return self.moves(cell);
        }
        Headings::such_that(|heading| {
            let neighbor = self.terrain.step(cell.position(), heading);
            neighbor.is_some_and(|at| self.moves(Cell::at(at)).has(heading.opposite()))
        })
    }
}

/// A border of walls spares the loop its tests for the edge, so that it is vectorised.
fn legal_moves(terrain: &Grid<Terrain>, allowed: impl Fn(Headings) -> Headings) -> Vec<Headings> {
    let width = terrain.columns() as usize;
    let mut rows = terrain.cells().chunks_exact(width);
    let mut window = [(); 3].map(|()| vec![Terrain::Wall; width + 2]);
    let mut slide = |window: &mut [Vec<Terrain>; 3]| {
        window.rotate_left(1);
        match rows.next() {
            Some(row) => window[2][1..=width].copy_from_slice(row),
            None => window[2].fill(Terrain::Wall),
        }
    };
    slide(&mut window);
    let mut moves = Vec::with_capacity(terrain.len());
    for _ in 0..terrain.rows() {
        slide(&mut window);
        let [above, row, below] = window.each_ref().map(|row| row.windows(3));
        moves.extend(above.zip(row).zip(below).map(|((above, row), below)| {
            let around = [
                above[1], above[2], row[2], below[2], below[1], below[0], row[0], above[0],
            ];
            let is_open = |heading: Heading| row[1].leads_to(around[number(heading)]);
            allowed(Headings::such_that(is_open))
        }));
    }
    moves
}
