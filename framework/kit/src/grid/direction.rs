//! The eight ways to leave a cell.

use std::fmt;

/// A direction on a grid. It prints as `up` or `down-left`.
///
/// `direction as usize` is its index in [`Direction::EIGHT`], which begins with
/// [`Direction::FOUR`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
    UpRight,
    DownRight,
    DownLeft,
    UpLeft,
}

impl Direction {
    /// The straight directions, clockwise from up.
    pub const FOUR: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The straight directions, then the diagonals, each clockwise.
    pub const EIGHT: [Self; 8] = [
        Self::Up,
        Self::Right,
        Self::Down,
        Self::Left,
        Self::UpRight,
        Self::DownRight,
        Self::DownLeft,
        Self::UpLeft,
    ];

    /// The direction of `^`, `>`, `v` or `<`.
    #[inline]
    pub const fn from_arrow(arrow: char) -> Option<Self> {
        match arrow {
            '^' => Some(Self::Up),
            '>' => Some(Self::Right),
            'v' => Some(Self::Down),
            '<' => Some(Self::Left),
            _ => None,
        }
    }

    /// How it prints. As an action, this can stand beside others, such as `"wait"`.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
            Self::UpRight => "up-right",
            Self::DownRight => "down-right",
            Self::DownLeft => "down-left",
            Self::UpLeft => "up-left",
        }
    }

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        self.turn(1)
    }

    /// A quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        self.turn(3)
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turn(2)
    }

    /// Whether a step changes both the row and the column.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    /// What one step adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::UpRight => (-1, 1),
            Self::DownRight => (1, 1),
            Self::DownLeft => (1, -1),
            Self::UpLeft => (-1, -1),
        }
    }

    #[inline]
    const fn turn(self, quarters: usize) -> Self {
        let index = self as usize;
        Self::EIGHT[index / 4 * 4 + (index + quarters) % 4]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
