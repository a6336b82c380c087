//! One maze, and the choice of how to search it.

use std::fmt;

use statewalk_kit::prelude::*;

use crate::flood;
use crate::letters::Keys;
use crate::reach::{Goal, Reach};
use crate::state::State;
use crate::tile::Tile;
use crate::walks::{MOST_POINTS, Walks};

/// The most robots in a maze.
pub(crate) const MOST_ROBOTS: usize = 12;
/// Up to this many ways to place the robots and to hold keys, single steps are quick enough.
const MOST_STATES_FOR_STEPS: u64 = 1 << 19;
/// States are compared for dominance only if they differ in no more than these first keys.
/// Otherwise each new state would be held against thousands, which costs more than it saves.
const COMPARED_KEYS: usize = 10;
/// The most that making a maze takes, for single steps and for walks.
pub(crate) const STEP_BYTES_A_CELL: usize = 14;
const WALK_BYTES_A_CELL: usize = 52;

/// What the user wants a move to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    Auto,
    Step,
    Walk,
}

/// A maze of keys and doors for up to `ROBOTS` robots.
pub struct MazeOf<const ROBOTS: usize> {
    pub(crate) tiles: Grid<Tile>,
    pub(crate) start: State<ROBOTS>,
    pub(crate) goal: Goal,
    /// Arrival must be strictly earlier.
    pub(crate) deadline: Option<u32>,
    stride: Stride,
    pub(crate) walks: Option<Box<Walks>>,
    /// Whether a move is a walk to the next new key or to an exit, and not a step.
    pub(crate) takes_walks: bool,
    /// Where there are no walks: the steps to an exit if all doors were open.
    pub(crate) to_exit: Option<Grid<Option<u32>>>,
    /// False if the goal is known to be out of reach. Otherwise it is in reach from every state.
    pub(crate) can_be_solved: bool,
    pub(crate) grouping_keys: Keys,
}

impl<const ROBOTS: usize> MazeOf<ROBOTS> {
    /// A maze of single steps, with no heuristic.
    pub(crate) fn new(
        tiles: Grid<Tile>,
        starts: &[Position],
        deadline: Option<u32>,
        stride: Stride,
    ) -> Self {
        let keys = keys_in(&tiles);
        let exit = tiles.find(&Tile::Exit).map(|_| Goal::Exit);
        let is_small = placings(&tiles, starts) <= MOST_STATES_FOR_STEPS >> keys.len();
        Self {
            start: State::start(starts),
            goal: exit.unwrap_or(Goal::Hold(keys)),
            deadline,
            stride: match stride {
                Stride::Auto if is_small || (keys.is_empty() && starts.len() == 1) => Stride::Step,
                stride => stride,
            },
            walks: None,
            takes_walks: false,
            to_exit: None,
            can_be_solved: true,
            grouping_keys: keys.letters().skip(COMPARED_KEYS).map(Keys::of).collect(),
            tiles,
        }
    }

    pub(crate) fn may_walk(&self) -> bool {
        self.stride != Stride::Step
    }

    /// Whether only a route that comes back to a state could miss the deadline.
    pub(crate) fn has_idle_deadline(&self) -> bool {
        let longest = || {
            let keys = u64::from(keys_in(&self.tiles).len());
            placings(&self.tiles, self.start.positions()).saturating_mul(keys + 1)
        };
        self.deadline
            .is_some_and(|deadline| u64::from(deadline) >= longest())
    }

    /// Measures the walks if they are wanted and fit, and otherwise the steps to the exit.
    pub(crate) fn measure(&mut self, preparation: &Preparation<'_>) -> Result<(), PrepareError> {
        // It would only tell states apart, and make pacing up and down look like a new route.
        if self.has_idle_deadline() {
            self.deadline = None;
        }
        let (tiles, starts, goal) = (&self.tiles, self.start.positions(), self.goal);
        let reach = Reach::new(tiles, starts, Keys::empty(), preparation)?;
        self.can_be_solved = reach.has(goal);
        if self.may_walk()
            && tiles.len() <= preparation.max_bytes() / WALK_BYTES_A_CELL
            && let Some(walks) = Walks::new(tiles, starts, goal, &reach, preparation)?
        {
            self.walks = Some(Box::new(walks));
        } else if self.stride == Stride::Walk {
            return Err(PrepareError::new(format_args!(
                "the maze is too large to walk, or has over {MOST_POINTS} keys, doors and exits; \
                 use --set stride=step"
            )));
        } else if let Goal::Exit = goal {
            let is_open = |tile: &Tile| tile.enter(reach.keys).is_some();
            let exits = tiles.find_all(&Tile::Exit);
            self.to_exit = Some(flood::distances(tiles, exits, is_open, preparation)?);
        }
        Ok(())
    }
}

fn keys_in(tiles: &Grid<Tile>) -> Keys {
    tiles.cells().iter().map(|tile| tile.key()).collect()
}

/// The ways to put each robot on a cell.
fn placings(tiles: &Grid<Tile>, robots: &[Position]) -> u64 {
    robots
        .iter()
        .fold(1, |count, _| count.saturating_mul(tiles.len() as u64))
}

impl<const ROBOTS: usize> fmt::Debug for MazeOf<ROBOTS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = (self.tiles.rows(), self.tiles.columns());
        write!(formatter, "a maze of {rows} rows and {columns} columns")
    }
}
