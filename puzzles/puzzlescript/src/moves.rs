//! The moves of a player. The first five are also the movements that an object can have.

use std::fmt;

use statewalk_kit::Direction;

/// What a player does. It prints as its [`name`](Self::name).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
    Action,
    /// Lets the clock of a game in real time tick once.
    Wait,
    /// Goes back to the last checkpoint.
    Restart,
}

impl Move {
    /// The four directions, then the action.
    pub const INPUTS: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Action];

    /// The name in lower case, such as `up`.
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right", "action", "wait", "restart"][self as usize]
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
