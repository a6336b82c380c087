//! Which keys must be fetched, and which before which.

use statewalk::StopReason;
use statewalk_kit::{Grid, Position, Preparation};

use crate::letters::{Keys, LETTERS};
use crate::reach::{Goal, Reach};
use crate::tile::Tile;

pub(super) struct Order {
    /// The keys worth holding. The others are floor, and their doors are walls.
    pub(super) useful: Keys,
    /// The keys that every route picks up.
    pub(super) needed: Keys,
    /// For each key, the needed ones that every route picks up before it.
    pub(super) before: [Keys; LETTERS],
}

impl Order {
    /// Shuns each of the `useful` keys in turn, and sees what is then out of reach.
    pub(super) fn new(
        tiles: &Grid<Tile>,
        starts: &[Position],
        goal: Goal,
        useful: Keys,
        preparation: &Preparation<'_>,
    ) -> Result<Self, StopReason> {
        let (mut needed, mut before) = (Keys::empty(), [Keys::empty(); LETTERS]);
        for (done, shunned) in (0..).zip(useful.letters().map(Keys::of)) {
            preparation.progress("ordering the keys", done, useful.len().into());
            let reach = Reach::new(tiles, starts, shunned, preparation)?;
            if !reach.has(goal) {
                needed |= shunned;
                let later = (useful - reach.keys - shunned).letters();
                later.for_each(|letter| before[letter] |= shunned);
            }
        }
        Ok(Self {
            useful,
            needed,
            before,
        })
    }

    /// The keys that must come before one of `keys`.
    pub(super) fn before_any(&self, keys: Keys) -> Keys {
        keys.letters().map(|letter| self.before[letter]).collect()
    }
}
