//! A player's moves: single steps, where the search walks and pushes at once.

use statewalk::{Route, SearchProblem};
use statewalk_kit::{Controls, Direction};

use crate::access::Access;
use crate::case::{Metric, Sokoban};
use crate::cells::Cell;
use crate::state::{Push, State};

/// One step of the player, and whether it pushes a box.
pub(crate) type Step = (Direction, bool);

/// A step in LURD: lower case walks, and upper case pushes.
fn letter((direction, is_push): Step) -> &'static str {
    [["u", "r", "d", "l"], ["U", "R", "D", "L"]][usize::from(is_push)][direction as usize]
}

impl Sokoban {
    /// Every step of a route, for a player who begins in `player`.
    pub(crate) fn steps(&self, mut player: Cell, route: &Route<Self>) -> Vec<Step> {
        let (floor, mut steps) = (&self.level.floor, Vec::new());
        for (state, push) in route.states().iter().zip(route.actions()) {
            let access = Access::from_cell(floor, player, &state.boxes);
            player = floor.cell_at(push.from).unwrap_or(player);
            if let Some(behind) = floor.step(player, push.direction.opposite()) {
                steps.extend(access.steps_to(behind).into_iter().map(|way| (way, false)));
            }
            steps.push((push.direction, true));
        }
        steps
    }

    /// The letters of those [`steps`](Self::steps).
    pub(crate) fn lurd(&self, player: Cell, route: &Route<Self>) -> Vec<String> {
        let steps = self.steps(player, route).into_iter();
        steps.map(|step| letter(step).to_owned()).collect()
    }
}

/// The steps of LURD. A state's player is where the player really stands.
pub(crate) struct Steps<'a>(pub(crate) &'a Sokoban);

impl Controls<Sokoban> for Steps<'_> {
    type Situation = State;

    fn start(&self, start: State) -> State {
        let player = self.0.level.entrance;
        State { player, ..start }
    }

    fn moves(&self, state: &State, mut emit: impl FnMut(&str, State, u32)) {
        let Self(case) = self;
        let walk_cost = u32::from(case.metric == Metric::Moves);
        for (direction, player) in case.level.floor.around(state.player) {
            if !state.boxes.contains(player) {
                let next = State {
                    player,
                    ..state.clone()
                };
                emit(letter((direction, false)), next, walk_cost);
                continue;
            }
            let from = case.level.floor.position(player);
            case.successors(state, |push, next, _| {
                if push == (Push { from, direction }) {
                    emit(letter((direction, true)), State { player, ..next }, 1);
                }
            });
        }
    }

    fn state<'a>(&self, state: &'a State) -> &'a State {
        state
    }

    fn plan(&self, route: &Route<Sokoban>) -> Vec<String> {
        let start = route.states().first();
        start.map_or_else(Vec::new, |start| self.0.lurd(start.player, route))
    }
}
