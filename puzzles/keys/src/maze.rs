//! One maze, and the choice of how to search it.

use std::fmt;

use statewalk_kit::prelude::*;

use crate::letters::Keys;
use crate::reach::Reach;
use crate::rules::Move;
use crate::tile::Tile;
use crate::walks::Walks;

/// Up to this many pairs of a cell and a set of keys, single steps are quick enough.
const MOST_STATES_FOR_STEPS: u64 = 1 << 19;
/// States are compared for dominance only if they differ in no more than these first keys.
/// Otherwise each new state would be held against thousands, which costs more than it saves.
const COMPARED_KEYS: usize = 10;
/// The most that making a maze takes, for single steps and for walks.
pub(crate) const STEP_BYTES_A_CELL: usize = 14;
const WALK_BYTES_A_CELL: usize = 52;

#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Exit,
    Hold(Keys),
}

/// What the user wants a move to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    Auto,
    Step,
    Walk,
}

pub(crate) enum Moves {
    /// To a neighbouring cell. `to_exit` has the distances if all doors were open.
    Steps { to_exit: Option<Grid<Option<u32>>> },
    /// To the next new key, or to an exit.
    Walks(Box<Walks>),
}

/// A maze of keys and doors. It comes from [`Puzzle::read`].
pub struct Maze {
    pub(crate) tiles: Grid<Tile>,
    pub(crate) start: Position,
    pub(crate) goal: Goal,
    /// Arrival must be strictly earlier.
    pub(crate) deadline: Option<u32>,
    pub(crate) moves: Moves,
    /// Whether the goal can be reached, given time. If so, it can from every state.
    pub(crate) can_be_solved: bool,
    pub(crate) grouping_keys: Keys,
}

impl Maze {
    /// `None` if `stride` asks for walks, and the maze is too large for them or for `max_bytes`.
    pub(crate) fn new(
        tiles: Grid<Tile>,
        start: Position,
        deadline: Option<u32>,
        stride: Stride,
        max_bytes: usize,
    ) -> Option<Self> {
        let keys: Keys = tiles.cells().iter().filter_map(|tile| tile.key()).collect();
        let reach = Reach::new(&tiles, start, Keys::NONE);
        let (goal, can_be_solved) = match tiles.find(&Tile::Exit) {
            Some(_) => (Goal::Exit, reach.exit),
            None => (Goal::Hold(keys), reach.keys == keys),
        };
        let is_small = (tiles.len() as u64) << keys.len() <= MOST_STATES_FOR_STEPS;
        let walks = || {
            let fits = tiles.len() <= max_bytes / WALK_BYTES_A_CELL;
            let walks = fits.then(|| Walks::new(&tiles, start, goal, &reach))??;
            Some(Moves::Walks(Box::new(walks)))
        };
        let steps = || {
            let distances = || {
                tiles.distances(tiles.find_all(&Tile::Exit), |tile| {
                    tile.enter(reach.keys).is_some()
                })
            };
            Moves::Steps {
                to_exit: matches!(goal, Goal::Exit).then(distances),
            }
        };
        let moves = match stride {
            Stride::Walk => walks()?,
            Stride::Auto if !is_small && !keys.is_empty() => walks().unwrap_or_else(steps),
            Stride::Auto | Stride::Step => steps(),
        };
        let grouping_keys = keys.iter().skip(COMPARED_KEYS).collect();
        Some(Self {
            tiles,
            start,
            goal,
            deadline,
            moves,
            can_be_solved,
            grouping_keys,
        })
    }

    /// The single steps of `route`, one a minute, whatever its moves are.
    pub fn steps(&self, route: &Route<Self>) -> Vec<Direction> {
        let mut steps = Vec::new();
        for (pair, action) in route.states().windows(2).zip(route.actions()) {
            match (action, &self.moves) {
                (Move::Step(direction), _) => steps.push(*direction),
                (_, Moves::Walks(walks)) => {
                    steps.extend(walks.steps(
                        &self.tiles,
                        pair[0].cell,
                        pair[0].keys,
                        pair[1].cell,
                    ));
                }
                // The route is some other maze's.
                (_, Moves::Steps { .. }) => break,
            }
        }
        steps
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = (self.tiles.rows(), self.tiles.columns());
        write!(formatter, "a maze of {rows} rows and {columns} columns")
    }
}
