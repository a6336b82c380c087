//! The rules. One action is a walk to a box and a push of it by one cell.

use std::fmt;

use statewalk::{Pruning, SearchProblem};
use statewalk_kit::{Direction, Position};

use crate::assignment::Assignment;
use crate::cells::{Cell, CellSet};
use crate::walk::Walk;
use crate::{Metric, Sokoban};

/// Where the boxes and the player are. [`Sokoban::boxes`] and [`Sokoban::player`] tell their places.
///
/// Its `Debug` form numbers the floor's cells in reading order, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) boxes: CellSet,
    /// When walking is free, all cells that the player can reach are alike, and this is the lowest.
    pub(crate) player: Cell,
    /// The fewest pushes that can be left, or `DEADLOCK`. It follows from the other fields.
    pub(crate) bound: u32,
}

pub(crate) const DEADLOCK: u32 = u32::MAX;

/// A push of one box by one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Push {
    from: Position,
    direction: Direction,
}

impl Push {
    /// Where the box stood, and the player ends up.
    pub fn from(self) -> Position {
        self.from
    }

    /// The way that the box goes.
    pub fn direction(self) -> Direction {
        self.direction
    }
}

impl fmt::Debug for Push {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "push {} {}", self.from, self.direction)
    }
}

impl SearchProblem for Sokoban {
    type State = State;
    type Action = Push;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.start.clone()]
    }

    fn is_goal(&self, state: &State) -> bool {
        state.bound == 0
    }

    fn successors(&self, state: &State, emit: impl FnMut(Push, State, u32)) {
        let walk = Walk::from_cell(&self.floor, state.player, &state.boxes);
        self.pushes(state, &walk, &state.boxes, emit);
    }

    fn heuristic(&self, state: &State) -> u32 {
        if state.bound == DEADLOCK {
            0
        } else {
            state.bound
        }
    }

    fn is_dead_end(&self, state: &State) -> bool {
        state.bound == DEADLOCK
    }

    fn uniform_cost(&self) -> Option<u32> {
        (self.metric == Metric::Pushes).then_some(1)
    }

    /// Making pushes in another order would change how far the player walks.
    fn pruning(&self) -> Option<impl Pruning<State, Push, u32>> {
        (self.metric == Metric::Pushes).then_some(self)
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.boxes.heap_bytes()
    }
}

impl Pruning<State, Push, u32> for Sokoban {
    fn kept_successors(&self, state: &State, emit: impl FnMut(Push, State, u32)) {
        let walk = Walk::from_cell(&self.floor, state.player, &state.boxes);
        let corral = self.urgent_corral(&state.boxes, &walk);
        self.pushes(state, &walk, corral.as_ref().unwrap_or(&state.boxes), emit);
    }
}

impl Sokoban {
    /// Emits each push that the player can walk to, of a box that is among `chosen`.
    fn pushes(
        &self,
        state: &State,
        walk: &Walk<'_>,
        chosen: &CellSet,
        mut emit: impl FnMut(Push, State, u32),
    ) {
        let (floor, mut next_walk) = (&self.floor, Walk::new(&self.floor));
        // No push undoes a deadlock, so the successors of one need no assignment.
        let mut assignment = (state.bound != DEADLOCK)
            .then(|| self.assign(state))
            .flatten();
        let numbered = state.boxes.iter().enumerate();
        for (number, from) in numbered.filter(|&(_, cell)| chosen.contains(cell)) {
            for (direction, to) in floor.around(from) {
                let behind = floor.step(from, direction.opposite());
                let steps = behind.and_then(|cell| walk.distance(cell));
                let Some(steps) = steps.filter(|_| !state.boxes.contains(to)) else {
                    continue;
                };
                let mut boxes = state.boxes.clone();
                boxes.toggle(from);
                boxes.toggle(to);
                let (player, cost) = match self.metric {
                    Metric::Pushes => (next_walk.lowest_after_push(walk, from, to), 1),
                    Metric::Moves => (from, u32::from(steps) + 1),
                };
                let bound = assignment
                    .as_mut()
                    .filter(|_| !self.distances.is_dead(to) && !self.is_frozen(&boxes, to))
                    .and_then(|it| it.cost_with(number, self.distances.to_goals(to, from)))
                    .unwrap_or(DEADLOCK);
                let from = floor.position(from);
                emit(
                    Push { from, direction },
                    State {
                        boxes,
                        player,
                        bound,
                    },
                    cost,
                );
            }
        }
    }

    pub(crate) fn assign(&self, state: &State) -> Option<Assignment<'_>> {
        let rows = state.boxes.iter();
        Assignment::new(rows.map(|cell| self.distances.to_goals(cell, state.player)))
    }
}
