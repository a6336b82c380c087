//! The five inputs, which are also the five movements that an object can have.

use std::fmt;

use statewalk_kit::Direction;

/// A key that the player presses. It prints as its [`name`](Self::name).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
    Action,
}

impl Move {
    /// The four directions, then the action.
    pub const ALL: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Action];

    /// `up`, `down`, `left`, `right` or `action`.
    pub fn name(self) -> &'static str {
        self.direction().map_or("action", Direction::name)
    }

    /// The move with this [`name`](Self::name).
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|input| input.name() == name)
    }

    pub(crate) fn direction(self) -> Option<Direction> {
        match self {
            Self::Up => Some(Direction::Up),
            Self::Down => Some(Direction::Down),
            Self::Left => Some(Direction::Left),
            Self::Right => Some(Direction::Right),
            Self::Action => None,
        }
    }

    pub(crate) fn towards(direction: Direction) -> Self {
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
