//! What a cell holds.

use statewalk_kit::{Grid, Position};

use crate::letters::Keys;

/// A key's or a door's number is its letter's, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Wall,
    Floor,
    Exit,
    Key(u8),
    Door(u8),
}

impl Tile {
    /// The keys held after entering with `keys`, or `None` if it cannot be entered.
    #[inline]
    pub(crate) fn enter(self, keys: Keys) -> Option<Keys> {
        match self {
            Self::Wall => None,
            Self::Floor | Self::Exit => Some(keys),
            Self::Key(letter) => Some(keys | Keys::of(letter)),
            Self::Door(letter) => keys.has(letter).then_some(keys),
        }
    }

    /// Its key, if it is one.
    #[inline]
    pub(crate) fn key(self) -> Keys {
        self.enter(Keys::empty()).unwrap_or_default()
    }

    /// The key that opens it, if it is a door.
    #[inline]
    pub(crate) fn door(self) -> Keys {
        match self {
            Self::Door(letter) => Keys::of(letter),
            _ => Keys::empty(),
        }
    }

    /// Whether a walk may be made for it.
    pub(crate) fn is_aim(self) -> bool {
        matches!(self, Self::Key(_) | Self::Exit)
    }

    /// Whether it is as good as floor, where only the `useful` keys count.
    #[inline]
    pub(crate) fn is_plain(self, useful: Keys) -> bool {
        self == Self::Floor || !useful.contains(self.key())
    }

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Exit => '^',
            Self::Key(letter) => (b'a' + letter).into(),
            Self::Door(letter) => (b'A' + letter).into(),
        }
    }
}

pub(crate) fn keys_at(tiles: &Grid<Tile>, cells: &[Position]) -> Keys {
    cells.iter().map(|&cell| tiles[cell].key()).collect()
}

pub(crate) fn doors_at(tiles: &Grid<Tile>, cells: &[Position]) -> Keys {
    cells.iter().map(|&cell| tiles[cell].door()).collect()
}
