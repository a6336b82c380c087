//! The rules: one minute a step, one robot at a time, and a door opens to its key.

use statewalk_kit::prelude::*;

use crate::maze::MazeOf;
use crate::reach::Goal;
use crate::state::{Move, State};
use crate::tile::Tile;

impl<const ROBOTS: usize> SearchProblem for MazeOf<ROBOTS> {
    type State = State<ROBOTS>;
    type Action = Move;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        self.is_in_time(0).then_some(self.start)
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        match self.goal {
            Goal::Exit => state
                .positions()
                .iter()
                .any(|&cell| self.tiles[cell] == Tile::Exit),
            Goal::Hold(keys) => state.keys.contains(keys),
        }
    }

    fn successors(&self, state: &Self::State, mut emit: impl FnMut(Move, Self::State, u32)) {
        let mut go = |robot, action, cell, cost| {
            if let Some(next) = self.after(state, robot, cell, cost) {
                emit(action, next, cost);
            }
        };
        if let Some(walks) = self.walks.as_ref().filter(|_| self.takes_walks) {
            return walks.each(state.positions(), state.keys, |robot, cell, steps| {
                let symbol = self.tiles[cell].symbol();
                go(robot, Move::Walk(Self::number(robot), symbol), cell, steps);
            });
        }
        for (robot, &from) in state.positions().iter().enumerate() {
            for (direction, cell) in self.tiles.neighbors(from) {
                go(robot, Move::Step(Self::number(robot), direction), cell, 1);
            }
        }
    }

    fn heuristic(&self, state: &Self::State) -> u32 {
        let cells = state.positions();
        let bound = match (&self.walks, &self.to_exit) {
            (Some(walks), _) => walks.lower_bound::<ROBOTS>(cells, state.keys),
            (_, Some(to_exit)) => cells.iter().filter_map(|&cell| to_exit[cell]).min(),
            _ => None,
        };
        bound.unwrap_or(0)
    }

    fn is_dead_end(&self, state: &Self::State) -> bool {
        let is_late = || !self.is_in_time(state.minutes.saturating_add(self.heuristic(state)));
        !self.can_be_solved || (self.deadline.is_some() && is_late())
    }

    fn uniform_cost(&self) -> Option<u32> {
        (!self.takes_walks).then_some(1)
    }

    fn dominance(&self) -> Option<impl Dominance<Self::State>> {
        Some(keyed(
            |state: &Self::State| (state.cells, state.keys & self.grouping_keys),
            |better, worse| better.keys.contains(worse.keys) && better.minutes <= worse.minutes,
        ))
    }
}

impl<const ROBOTS: usize> MazeOf<ROBOTS> {
    /// The state once `robot` has spent `minutes` to enter `cell`, if it may.
    #[inline]
    pub(crate) fn after(
        &self,
        state: &State<ROBOTS>,
        robot: usize,
        cell: Position,
        minutes: u32,
    ) -> Option<State<ROBOTS>> {
        let mut next = *state;
        next.cells[robot] = cell;
        next.keys = self.tiles[cell].enter(state.keys)?;
        next.minutes = self
            .deadline
            .map_or(0, |_| state.minutes.saturating_add(minutes));
        self.is_in_time(next.minutes).then_some(next)
    }

    /// What a [`Move`] calls `robot`.
    pub(crate) fn number(robot: usize) -> u8 {
        u8::try_from(robot + usize::from(ROBOTS > 1)).unwrap_or(0)
    }

    fn is_in_time(&self, minutes: u32) -> bool {
        self.deadline.is_none_or(|deadline| minutes < deadline)
    }
}
