//! What all boards of one shape and one goal share.

use std::sync::Arc;

use statewalk::pattern::PatternDatabase;

use crate::board::{SLOTS, slot};
use crate::heuristic::{self, Lookups};
use crate::step::Step;
use crate::{Board, Goal, Shape, State, Word};

/// A shape, a goal and a heuristic. Clones share the heuristic's tables.
#[derive(Clone, Debug)]
#[must_use]
pub struct Frame {
    pub(crate) shape: Shape,
    pub(crate) goal: Arc<Board>,
    /// For each cell, where the blank can go from it.
    steps: Arc<[Vec<Step>; SLOTS]>,
    /// For each cell and each tile in it, the moves to its home. The blank counts for none.
    distances: Arc<[[u8; SLOTS]; SLOTS]>,
    /// A heuristic that is stronger than the Manhattan distance.
    pub(crate) lookups: Option<Arc<Lookups>>,
}

impl Frame {
    /// A frame whose heuristic is the Manhattan distance.
    pub fn new(shape: Shape, goal: Goal) -> Self {
        Self::towards(&Board::solved(shape, goal))
    }

    /// As [`new`](Self::new), where the goal is any board.
    pub fn towards(goal: &Board) -> Self {
        let shape = goal.shape;
        let mut steps = [const { Vec::new() }; SLOTS];
        let mut distances = [[0; SLOTS]; SLOTS];
        for cell in 0..shape.cells() {
            steps[slot(cell)] = Step::all_from(goal, cell);
            for tile in 1..shape.cells() {
                distances[slot(cell)][slot(tile)] = shape.distance(cell, goal.cell_of(tile));
            }
        }
        Self {
            shape,
            goal: Arc::new(goal.clone()),
            steps: Arc::new(steps),
            distances: Arc::new(distances),
            lookups: None,
        }
    }

    /// Adds two moves to the Manhattan distance for each tile that must leave its own row or
    /// column to let others pass.
    pub fn with_linear_conflicts(mut self) -> Self {
        self.lookups = Some(Arc::new(heuristic::conflicts(&self.goal)));
        self
    }

    /// Makes the sum of additive pattern databases the heuristic.
    pub(crate) fn with_tables(mut self, tables: Vec<Arc<PatternDatabase>>) -> Self {
        self.lookups = Some(Arc::new(heuristic::patterns(&self.goal, tables)));
        self
    }

    /// The moves of a blank in `cell`.
    #[inline]
    pub(crate) fn steps(&self, cell: u8) -> &[Step] {
        &self.steps[slot(cell)]
    }

    /// The state with `tiles`, row by row.
    #[inline]
    pub(crate) fn pack<W: Word>(&self, tiles: impl IntoIterator<Item = u8>) -> State<W> {
        let (mut cells, mut blank, mut manhattan) = (W::default(), 0, 0);
        for (cell, tile) in (0..).zip(tiles) {
            cells = cells.toggle(cell, tile);
            manhattan += u16::from(self.distances[slot(cell)][slot(tile)]);
            blank = if tile == 0 { cell.into() } else { blank };
        }
        State {
            cells,
            blank,
            manhattan,
        }
    }

    pub(crate) fn unpack<W: Word>(&self, state: &State<W>) -> Board {
        let shape = self.shape;
        let tiles = (0..shape.cells()).map(|cell| state.tile(cell)).collect();
        Board { shape, tiles }
    }
}
