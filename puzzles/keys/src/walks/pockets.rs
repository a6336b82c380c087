//! Keys that may as well be fetched in passing.
//!
//! A *pocket* is all that lies beyond one cut. Once its doors are open, fetching its keys costs
//! the same at any time, and they are of more use early. So a walk that comes to its mouth need
//! only go in. The exception is a pocket worth leaving for last, to save the way back out of it.

use super::network::Network;
use crate::letters::{Keys, LETTERS};

pub(super) struct Pocket {
    keys: Keys,
    /// The doors on the ways to its keys.
    doors: Keys,
    /// For each of its keys, those outside that are nearer to the mouth. Only from one of them
    /// could it pay to come back for that key at the very end.
    rivals: [Keys; LETTERS],
}

impl Pocket {
    /// `mouth` is the point just outside.
    pub(super) fn new(network: &Network, mouth: usize, keys: Keys, doors: Keys) -> Self {
        let (mut rivals, mut nearer) = ([Keys::empty(); LETTERS], Keys::empty());
        let letters = |(point, _): (usize, _)| network.points[point].tile.key().letters();
        for letter in network.around(mouth).into_iter().flat_map(letters) {
            // A letter that lies in two places need not be fetched here at all.
            rivals[letter] = if nearer.has(letter) {
                network.useful
            } else {
                nearer - keys
            };
            nearer |= Keys::of(letter);
        }
        Self {
            keys,
            doors,
            rivals,
        }
    }

    /// The keys to fetch now, if someone who holds `held` need not walk past.
    #[inline]
    pub(super) fn due(&self, held: Keys) -> Option<Keys> {
        let missing = self.keys - held;
        let has_no_rival = |letter: usize| held.contains(self.rivals[letter]);
        (held.contains(self.doors) && missing.letters().all(has_no_rival)).then_some(missing)
    }
}
