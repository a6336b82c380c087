//! The rules. One action is a walk to a box and a push of it by one cell.

use statewalk::{Guidance, Pruning, SearchProblem, StopReason};
use statewalk_kit::Preparation;

use crate::access::Access;
use crate::assignment::Assignment;
use crate::case::{Metric, Sokoban};
use crate::cells::FloorSet;
use crate::distances::Distances;
use crate::guidance::Guide;
use crate::state::{DEADLOCK, Push, State};

/// No limit can end an expansion, which makes an assignment for each push. So a level whose first
/// takes more steps than this, as one of hundreds of boxes can, makes do with a weaker bound.
const MOST_STEPS: u32 = 2_000_000;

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
        let access = Access::from_cell(&self.level.floor, state.player, &state.boxes);
        self.pushes(state, &access, &state.boxes, emit);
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

    fn guidance(&self) -> Option<impl Guidance<State>> {
        Some(self)
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.boxes.heap_bytes()
    }
}

impl Pruning<State, Push, u32> for Sokoban {
    fn kept_successors(&self, state: &State, emit: impl FnMut(Push, State, u32)) {
        let access = Access::from_cell(&self.level.floor, state.player, &state.boxes);
        let is_reached = |cell| access.distance(cell).is_some();
        let corral = self.level.urgent_corral(&state.boxes, is_reached);
        let chosen = corral.as_ref().unwrap_or(&state.boxes);
        self.pushes(state, &access, chosen, emit);
    }
}

impl Guidance<State> for Sokoban {
    /// The heuristic, and some pushes more for each thing that is amiss.
    fn estimate(&self, state: &State) -> u32 {
        let amiss = self.features(state).into_iter().zip([16, 8, 8, 4]);
        amiss.fold(state.bound, |sum, (count, pushes)| {
            sum.saturating_add(u32::from(count) * pushes)
        })
    }

    fn features(&self, state: &State) -> [u16; 4] {
        if let Some(guide) = self.guide.get_or_init(|| Guide::new(&self.level)) {
            return guide.features(&self.level, state);
        }
        let left = self.level.misplaced(&state.boxes);
        [left.try_into().unwrap_or(u16::MAX), 0, 0, 0]
    }
}

impl Sokoban {
    /// Emits each push that the player can walk to, of a box that is among `chosen`.
    fn pushes(
        &self,
        state: &State,
        access: &Access<'_>,
        chosen: &FloorSet,
        mut emit: impl FnMut(Push, State, u32),
    ) {
        let (floor, mut next_access) = (&self.level.floor, Access::new(&self.level.floor));
        // No push undoes a deadlock, so the successors of one need no assignment.
        let distances = self
            .level
            .distances
            .as_ref()
            .filter(|_| state.bound != DEADLOCK);
        let mut assignment =
            (distances.filter(|_| self.is_assigned)).and_then(|it| assign(it, state, || true));
        let numbered = state.boxes.iter().enumerate();
        for (number, from) in numbered.filter(|&(_, cell)| chosen.contains(cell)) {
            for (direction, to) in floor.around(from) {
                let behind = floor.step(from, direction.opposite());
                let steps = behind.and_then(|cell| access.distance(cell));
                let Some(steps) = steps.filter(|_| !state.boxes.contains(to)) else {
                    continue;
                };
                let boxes = state.boxes.moved(from, to);
                let (player, cost) = match self.metric {
                    Metric::Pushes => (next_access.lowest_after_push(access, from, to), 1),
                    Metric::Moves => (from, u32::from(steps) + 1),
                };
                let bound = match (distances, &mut assignment) {
                    (None, _) => (state.bound != DEADLOCK).then(|| self.level.misplaced(&boxes)),
                    _ if self.level.is_dead(to) || self.level.is_frozen(&boxes, to) => None,
                    (Some(table), Some(it)) => it.cost_with(number, table.to_goals(to, from)),
                    (Some(table), None) => (table.nearest(from, state.player))
                        .zip(table.nearest(to, from))
                        .map(|(before, after)| state.bound - before + after),
                };
                let bound = bound.unwrap_or(DEADLOCK);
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

    /// Works out the distances, and from them a better bound for the start.
    pub(crate) fn measure(&mut self, preparation: &Preparation<'_>) -> Result<(), StopReason> {
        if self.start.bound == DEADLOCK {
            return Ok(());
        }
        let distances = Distances::new(&self.level.floor, &self.level.goals, preparation)?;
        let count = u32::from(self.level.goals.len());
        let mut scans = 0..(MOST_STEPS / count.max(1));
        let go_on = || scans.next().is_some() && preparation.test(0).is_ok();
        let mut bound = assign(&distances, &self.start, go_on).map(|it| it.cost());
        self.is_assigned = !scans.is_empty();
        if !self.is_assigned {
            let nearest = |cell| distances.nearest(cell, self.start.player);
            bound = self.start.boxes.iter().map(nearest).sum();
        }
        preparation.test(0)?;
        self.level.distances = Some(distances);
        let boxes = &self.start.boxes;
        let is_frozen = boxes.iter().any(|cell| self.level.is_frozen(boxes, cell));
        self.start.bound = bound.filter(|_| !is_frozen).unwrap_or(DEADLOCK);
        Ok(())
    }
}

fn assign<'a>(
    distances: &'a Distances,
    state: &State,
    go_on: impl FnMut() -> bool,
) -> Option<Assignment<'a>> {
    let rows = state.boxes.iter();
    Assignment::new(
        rows.map(|cell| distances.to_goals(cell, state.player)),
        go_on,
    )
}
