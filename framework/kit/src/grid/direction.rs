//! The ways to leave a cell.

use std::fmt;

/// One of the four sides of a square cell. It prints as `up`.
///
/// `direction as usize` is its index in [`Direction::FOUR`]. [`Heading`] has the diagonals too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// All of them, clockwise from up.
    pub const FOUR: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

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
    pub fn name(self) -> &'static str {
        Heading::from(self).name()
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

    /// What one step adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
        }
    }

    #[inline]
    const fn turn(self, quarters: usize) -> Self {
        Self::FOUR[(self as usize + quarters) % 4]
    }
}

/// Any way to leave a cell: straight, diagonally, or for another floor of a
/// [`Lattice`](super::Lattice). It prints as `up`, `down-left` or `upstairs`.
///
/// `heading as usize` is its index in [`Heading::ALL`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Heading {
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
    Upstairs,
    Downstairs,
}

impl Heading {
    /// The headings that stay on one floor, clockwise from up.
    pub const EIGHT: [Self; 8] = *Self::ALL.first_chunk().unwrap();

    /// Those eight, then upstairs and downstairs.
    pub const ALL: [Self; 10] = [
        Self::Up,
        Self::UpRight,
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
        Self::Upstairs,
        Self::Downstairs,
    ];

    /// How it prints.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::UpRight => "up-right",
            Self::Right => "right",
            Self::DownRight => "down-right",
            Self::Down => "down",
            Self::DownLeft => "down-left",
            Self::Left => "left",
            Self::UpLeft => "up-left",
            Self::Upstairs => "upstairs",
            Self::Downstairs => "downstairs",
        }
    }

    /// Turned by `eighths` of a circle: clockwise, or anticlockwise if negative. Stairs do not turn.
    #[inline]
    #[must_use]
    pub const fn turn(self, eighths: i32) -> Self {
        // A match compiles to the sum itself, where `EIGHT` would be a look-up.
        match (self as i32).wrapping_add(eighths) & 7 {
            _ if self.changes_floor() => self,
            0 => Self::Up,
            1 => Self::UpRight,
            2 => Self::Right,
            3 => Self::DownRight,
            4 => Self::Down,
            5 => Self::DownLeft,
            6 => Self::Left,
            _ => Self::UpLeft,
        }
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Upstairs => Self::Downstairs,
            Self::Downstairs => Self::Upstairs,
            _ => self.turn(4),
        }
    }

    /// Whether it lies between two [`Direction`]s.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1 && !self.changes_floor()
    }

    /// Whether it is upstairs or downstairs.
    #[inline]
    pub const fn changes_floor(self) -> bool {
        matches!(self, Self::Upstairs | Self::Downstairs)
    }

    /// What one step adds to the row and to the column of a square grid. Stairs add nothing.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::UpRight => (-1, 1),
            Self::Right => (0, 1),
            Self::DownRight => (1, 1),
            Self::Down => (1, 0),
            Self::DownLeft => (1, -1),
            Self::Left => (0, -1),
            Self::UpLeft => (-1, -1),
            Self::Upstairs | Self::Downstairs => (0, 0),
        }
    }
}

impl From<Direction> for Heading {
    #[inline]
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Right => Self::Right,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
        }
    }
}

macro_rules! offset_and_name {
    ($($way:ty),*) => {$(
        impl From<$way> for (i32, i32) {
            #[inline]
            fn from(way: $way) -> Self {
                way.offset()
            }
        }

        impl fmt::Display for $way {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl fmt::Debug for $way {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.name())
            }
        }
    )*};
}
offset_and_name!(Direction, Heading);
