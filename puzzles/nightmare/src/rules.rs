//! The state, the moves, and what the engines may know about them.

use std::sync::OnceLock;

use statewalk_kit::prelude::*;

use crate::Tile;
use crate::exits::Exits;

/// One maze, and the minutes on a full timer.
#[derive(Clone, Debug)]
pub struct Nightmare {
    pub(crate) maze: Grid<Tile>,
    pub(crate) start: Position,
    pub(crate) full_timer: u32,
    /// Found when the heuristic is first asked, as the engine for small mazes never does.
    exits: OnceLock<Exits>,
}

/// Where one stands, and how long the bomb has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The cell.
    pub cell: Position,
    /// The minutes left, at least 1.
    pub timer: u32,
}

impl Nightmare {
    /// A case that begins at `start` with `timer` minutes.
    ///
    /// # Panics
    ///
    /// If `start` is outside the maze or on a wall, or `timer` is zero.
    pub fn new(maze: Grid<Tile>, start: Position, timer: u32) -> Self {
        assert!(
            maze[start] != Tile::Wall && timer > 0,
            "the start is a wall, or the timer is zero"
        );
        Self {
            exits: OnceLock::new(),
            maze,
            start,
            full_timer: timer,
        }
    }

    /// The cells.
    pub fn maze(&self) -> &Grid<Tile> {
        &self.maze
    }

    /// The first state: the start, with a full timer.
    pub fn start(&self) -> State {
        State {
            cell: self.start,
            timer: self.full_timer,
        }
    }
}

impl SearchProblem for Nightmare {
    type State = State;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.start()]
    }

    fn is_goal(&self, state: &State) -> bool {
        self.maze[state.cell] == Tile::Exit
    }

    fn successors(&self, state: &State, mut emit: impl FnMut(Direction, State, u32)) {
        // Arriving with the timer at zero is fatal, even on an exit or a reset.
        if state.timer == 1 {
            return;
        }
        for (direction, cell) in self.maze.neighbors(state.cell) {
            let timer = match self.maze[cell] {
                Tile::Wall => continue,
                Tile::Reset => self.full_timer,
                Tile::Floor | Tile::Exit => state.timer - 1,
            };
            emit(direction, State { cell, timer }, 1);
        }
    }

    fn heuristic(&self, state: &State) -> u32 {
        let exits = self.exits.get_or_init(|| Exits::of(&self.maze));
        exits.distance(state.cell)
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn indexing(&self) -> Option<impl Indexing<State>> {
        let parts = |state: &State| (state.cell, state.timer);
        let indexing = index_by((&self.maze, 1..=self.full_timer), parts);
        Some(indexing.with_inverse(|(cell, timer)| State { cell, timer }))
    }

    fn packing(&self) -> Option<impl Packing<State>> {
        Some(packed(
            |state: &State| (state.cell.row, state.cell.column, state.timer),
            |(row, column, timer)| State {
                cell: Position::new(row, column),
                timer,
            },
        ))
    }

    fn dominance(&self) -> Option<impl Dominance<State>> {
        let cells = index_by(&self.maze, |state: &State| state.cell);
        Some(ranked(cells, self.full_timer, |state| state.timer))
    }

    fn reversal(&self) -> Option<impl Reversal<State, u32>> {
        Some(self)
    }
}
