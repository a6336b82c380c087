//! Which keys must be fetched, and which before which.

use statewalk_kit::{Grid, Position};

use crate::letters::{Keys, LETTERS};
use crate::maze::Goal;
use crate::reach::Reach;
use crate::tile::Tile;

pub(super) struct Order {
    /// The keys that every route picks up.
    pub(super) needed: Keys,
    /// For each key, the needed ones that every route picks up before it.
    pub(super) before: [Keys; LETTERS],
}

impl Order {
    /// Shuns each of the `useful` keys in turn, and sees what is then out of reach.
    pub(super) fn new(tiles: &Grid<Tile>, start: Position, goal: Goal, useful: Keys) -> Self {
        let mut order = Self {
            needed: Keys::NONE,
            before: [Keys::NONE; LETTERS],
        };
        for letter in useful.iter() {
            let shunned = Keys::NONE.with(letter);
            let reach = Reach::new(tiles, start, shunned);
            if matches!(goal, Goal::Exit) && reach.exit {
                continue;
            }
            order.needed = order.needed.with(letter);
            for later in (useful - reach.keys - shunned).iter().map(usize::from) {
                order.before[later] = order.before[later].with(letter);
            }
        }
        order
    }

    /// The keys of `keys` that must come before one of them.
    pub(super) fn before_any(&self, keys: Keys) -> Keys {
        keys.iter().fold(Keys::NONE, |all, letter| {
            all | self.before[usize::from(letter)]
        })
    }
}
