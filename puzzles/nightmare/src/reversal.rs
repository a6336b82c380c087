//! Nightmare seen from its exits. It is not its own reverse: an exit is a goal at every timer,
//! and a reset forgets the timer that one arrived with.

use std::ops::RangeInclusive;

use statewalk_kit::prelude::*;

use crate::{Nightmare, State, Tile};

impl Nightmare {
    /// The timers that one can have on `cell`.
    fn timers(&self, cell: Position) -> RangeInclusive<u32> {
        let full = self.full_timer;
        match self.maze[cell] {
            Tile::Reset => full..=full,
            _ if cell == self.start => 1..=full,
            Tile::Floor | Tile::Exit => 1..=full - 1,
            Tile::Wall => RangeInclusive::new(1, 0),
        }
    }
}

impl Reversal<State, u32> for Nightmare {
    fn goals(&self) -> impl IntoIterator<Item = State> {
        let exits = self.maze.find_all(&Tile::Exit);
        exits.flat_map(|cell| self.timers(cell).map(move |timer| State { cell, timer }))
    }

    fn predecessors(&self, state: &State, mut emit: impl FnMut(State, u32)) {
        let (lowest, highest) = match self.maze[state.cell] {
            Tile::Reset => (2, self.full_timer),
            _ if state.timer == self.full_timer => return,
            _ => (state.timer + 1, state.timer + 1),
        };
        for (_, cell) in self.maze.neighbors(state.cell) {
            let possible = self.timers(cell);
            for timer in lowest.max(*possible.start())..=highest.min(*possible.end()) {
                emit(State { cell, timer }, 1);
            }
        }
    }

    fn backward_heuristic(&self, state: &State) -> u32 {
        self.start.manhattan(state.cell)
    }
}
