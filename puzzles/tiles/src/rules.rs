//! The rules: the blank changes places with a tile beside it.

use std::sync::{Arc, Mutex};

use statewalk::capability::packed;
use statewalk::{Indexing, Packing, Reversal, SearchProblem};
use statewalk_kit::Direction;

use crate::frames::Frames;
use crate::ranking::Ranking;
use crate::{Board, Frame, State, Word};

/// One board to solve. An action is the direction in which the blank moves.
///
/// ```
/// use statewalk::{Engine, engines::IdaStar};
/// use tiles::{Board, Frame, Goal, Shape, Sliding};
///
/// let shape = Shape::new(3, 3).unwrap();
/// let board = Board::new(shape, vec![8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap();
/// let frame = Frame::new(shape, Goal::BlankLast).with_linear_conflicts();
/// let puzzle = Sliding::<u64>::new(&frame, &board).unwrap();
/// assert_eq!(IdaStar::new().table(false).solve(&puzzle)?.cost(), Some(31));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sliding<W: Word> {
    pub(crate) frame: Frame,
    start: State<W>,
    /// For each tile, the cell where it starts.
    origins: Vec<u8>,
    /// The [parity](Board::parity) of every reachable board.
    parity: bool,
    pub(crate) is_solvable: bool,
    /// Where a board that was read gets its heuristic, until it is prepared.
    pub(crate) frames: Option<Arc<Mutex<Frames>>>,
}

impl<W: Word> Sliding<W> {
    /// The problem of solving `board`. `None` if its shape is not that of `frame`, or `W` is not the
    /// [`Word`] for that shape.
    pub fn new(frame: &Frame, board: &Board) -> Option<Self> {
        let fits = board.shape == frame.shape && frame.shape.is_small() == (W::CELLS == 16);
        fits.then(|| Self::fitted(frame, board, None))
    }

    pub(crate) fn fitted(frame: &Frame, board: &Board, frames: Option<Arc<Mutex<Frames>>>) -> Self {
        Self {
            frame: frame.clone(),
            start: frame.pack(board.tiles.iter().copied()),
            origins: board.cells(),
            parity: board.parity(),
            is_solvable: board.parity() == frame.goal.parity(),
            frames,
        }
    }

    /// The board to solve.
    pub fn start(&self) -> Board {
        self.board(&self.start)
    }

    /// The board that `state` stands for.
    pub fn board(&self, state: &State<W>) -> Board {
        self.frame.unpack(state)
    }
}

impl<W: Word> SearchProblem for Sliding<W> {
    type State = State<W>;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State<W>> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, state: &State<W>) -> bool {
        state.manhattan == 0
    }

    #[inline]
    fn successors(&self, state: &State<W>, mut emit: impl FnMut(Direction, State<W>, u32)) {
        for step in self.frame.steps(state.blank()) {
            let tile = state.tile(step.cell);
            let next = State {
                cells: { state.cells }.slide(tile, step.ends),
                blank: step.cell.into(),
                manhattan: state.manhattan.wrapping_add_signed(step.change(tile)),
            };
            emit(step.direction, next, 1);
        }
    }

    #[inline]
    fn heuristic(&self, state: &State<W>) -> u32 {
        match &self.frame.lookups {
            None => state.manhattan.into(),
            Some(lookups) => lookups.estimate(state.cells, state.manhattan),
        }
    }

    /// No move changes the parity, so the start speaks for every state.
    #[inline]
    fn is_dead_end(&self, _: &State<W>) -> bool {
        !self.is_solvable
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn indexing(&self) -> Option<impl Indexing<State<W>>> {
        Ranking::new(&self.frame, self.parity)
    }

    fn packing(&self) -> Option<impl Packing<State<W>>> {
        let tiles = |cells: W| (0..self.frame.shape.cells()).map(move |cell| cells.tile(cell));
        Some(packed(
            |state: &State<W>| state.cells,
            move |cells| self.frame.pack(tiles(cells)),
        ))
    }

    fn reversal(&self) -> Option<impl Reversal<State<W>, u32>> {
        Some(self)
    }
}

impl<W: Word> Reversal<State<W>, u32> for Sliding<W> {
    fn goals(&self) -> impl IntoIterator<Item = State<W>> {
        let tiles = self.frame.goal.tiles.iter().copied();
        self.is_solvable.then(|| self.frame.pack(tiles))
    }

    #[inline]
    fn predecessors(&self, state: &State<W>, mut emit: impl FnMut(State<W>, u32)) {
        self.successors(state, |_, earlier, cost| emit(earlier, cost));
    }

    fn backward_heuristic(&self, state: &State<W>) -> u32 {
        let shape = self.frame.shape;
        let origin = |cell| self.origins[usize::from(state.tile(cell))];
        let cells = (0..shape.cells()).filter(|&cell| cell != state.blank());
        cells
            .map(|cell| u32::from(shape.distance(cell, origin(cell))))
            .sum()
    }

    fn is_consistent(&self) -> bool {
        (self.frame.lookups.as_ref()).is_none_or(|it| it.is_consistent())
    }
}
