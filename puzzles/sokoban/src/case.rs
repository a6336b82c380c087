//! One level as a case: its drawing, its metric and its start.

use std::sync::OnceLock;

use statewalk_kit::{Grid, Position};

use crate::access::Access;
use crate::floor::Floor;
use crate::guidance::Guide;
use crate::level::Level;
use crate::read::{Plan, Square};
use crate::state::{DEADLOCK, State};

/// What a solution's cost counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    Pushes,
    Moves,
}

/// One level. Get it from [`read_text`](statewalk_kit::read_text) or its relatives.
#[derive(Debug)]
pub struct Sokoban {
    squares: Grid<Square>,
    pub(crate) metric: Metric,
    pub(crate) level: Level,
    /// Whether the bound gives each box a goal of its own. If not, each heads for the nearest.
    pub(crate) is_assigned: bool,
    pub(crate) guide: OnceLock<Option<Guide>>,
    pub(crate) start: State,
}

impl Sokoban {
    pub(crate) fn new(plan: Plan, metric: Metric) -> Self {
        let (squares, floor) = (plan.squares, Floor::new(&plan.inside));
        let cells_with =
            |has: fn(Square) -> bool| floor.cells_where(|cell| has(squares[floor.position(cell)]));
        let (goals, boxes) = (cells_with(Square::is_goal), cells_with(Square::has_box));
        let entrance = floor.cell_at(plan.player).unwrap_or_default();
        let player = match metric {
            Metric::Pushes => Access::from_cell(&floor, entrance, &boxes).lowest(),
            Metric::Moves => entrance,
        };
        let mut case = Self {
            squares,
            metric,
            is_assigned: false,
            guide: OnceLock::new(),
            start: State {
                boxes: boxes.clone(),
                player,
                bound: DEADLOCK,
            },
            level: Level {
                floor,
                goals,
                boxes,
                entrance,
                distances: None,
            },
        };
        if case.stranded().is_none() {
            case.start.bound = case.level.misplaced(&case.start.boxes);
        }
        case
    }

    /// A box off a goal, or a goal without a box, that walls separate from the player.
    pub(crate) fn stranded(&self) -> Option<Position> {
        let mut unfinished = self
            .squares
            .iter()
            .filter(|(_, it)| it.has_box() != it.is_goal());
        unfinished.find_map(|(at, _)| self.level.floor.cell_at(at).is_none().then_some(at))
    }

    /// The level as its file drew it, with short rows filled out with floor.
    pub fn squares(&self) -> &Grid<Square> {
        &self.squares
    }

    /// The places of the boxes in `state`, without any that walls separate from the player.
    pub fn boxes(&self, state: &State) -> impl Iterator<Item = Position> {
        state
            .boxes
            .iter()
            .map(|cell| self.level.floor.position(cell))
    }

    /// The player's place in `state`. If the cost is pushes, it is the first within reach.
    pub fn player(&self, state: &State) -> Position {
        self.level.floor.position(state.player)
    }
}
