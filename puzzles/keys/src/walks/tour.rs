//! A bound on the steps still to be taken inside rooms, that is, not over the cuts.
//!
//! A way through the missing keys is a spanning tree of them, with one link to where it begins and
//! one to where it ends. It meets each key twice, so a toll on a key's links adds the same to every
//! way, yet changes which tree is cheapest. Tolls that make the tree more like a way give a far
//! higher bound than none (Held and Karp, 1970).

use super::crossings::Crossings;
use super::network::Network;
use crate::letters::{Keys, LETTERS};
use crate::tile::Tile;

type PerKey = [i64; LETTERS];

/// Lengths are multiplied by this, so that a toll can be a fraction of a step.
const SCALE: i64 = 64;
/// Longer than any way, and safe to add up.
const FAR: i64 = 1 << 40;
const ROUNDS: i64 = 300;

pub(super) struct Tour {
    /// From each point to the nearest key of each letter.
    from_point: Vec<PerKey>,
    between_keys: [PerKey; LETTERS],
    /// To the nearest exit, or zero if the way may end anywhere.
    point_to_end: Vec<i64>,
    key_to_end: PerKey,
    /// Any tolls give a true bound. These suit the start.
    tolls: PerKey,
    /// Whether every length is zero, as in a maze without loops.
    is_empty: bool,
}

impl Tour {
    /// Measures the ways between points with the doors of `keys` open.
    pub(super) fn new(
        network: &Network,
        crossings: &Crossings,
        keys: Keys,
        start: usize,
        needed: Keys,
    ) -> Self {
        let has_exit = network.points.iter().any(|point| point.tile == Tile::Exit);
        let no_end = if has_exit { FAR } else { 0 };
        let mut tour = Self {
            from_point: vec![[FAR; LETTERS]; network.points.len()],
            between_keys: [[FAR; LETTERS]; LETTERS],
            point_to_end: vec![no_end; network.points.len()],
            key_to_end: [no_end; LETTERS],
            tolls: [0; LETTERS],
            is_empty: true,
        };
        for (from, point) in network.stops() {
            let (to_keys, to_end) = (&mut tour.from_point[from], &mut tour.point_to_end[from]);
            let mut measure = |to: usize, steps: u32, ()| {
                let nearest = match network.points[to].tile {
                    Tile::Key(letter) => &mut to_keys[usize::from(letter)],
                    Tile::Exit => &mut *to_end,
                    _ => return Some(()),
                };
                *nearest = (*nearest).min(SCALE * i64::from(steps - crossings.between(from, to)));
                tour.is_empty &= *nearest == 0;
                Some(())
            };
            measure(from, 0, ());
            network.spread(from, keys, (), measure);
            if let Some(key) = point.tile.key().map(usize::from) {
                tour.key_to_end[key] = tour.key_to_end[key].min(*to_end);
                for (nearest, &length) in tour.between_keys[key].iter_mut().zip(&*to_keys) {
                    *nearest = length.min(*nearest);
                }
            }
        }
        if !needed.is_empty() {
            tour.tolls = tour.best_tolls(start, needed);
        }
        tour
    }

    /// The fewest steps inside rooms on a way from `from` that fetches the `missing` keys.
    pub(super) fn lower_bound(&self, from: usize, missing: Keys) -> u32 {
        let bound = if self.is_empty {
            0
        } else if missing.is_empty() {
            self.point_to_end[from]
        } else {
            self.cheapest_tree(from, missing, &self.tolls).0
        };
        u32::try_from((bound + SCALE - 1) / SCALE).unwrap_or(0)
    }

    /// Raises the tolls of keys with over two links and lowers those of keys with one, by less each
    /// round. Gives those with the highest bound.
    fn best_tolls(&self, start: usize, needed: Keys) -> PerKey {
        let mut tolls = self.tolls;
        let (mut highest, mut best) = (0, tolls);
        for left in (1..=ROUNDS).rev() {
            let (bound, excess) = self.cheapest_tree(start, needed, &tolls);
            if bound > highest {
                (highest, best) = (bound, tolls);
            }
            if excess == [0; LETTERS] {
                break;
            }
            let mean_link = highest.max(SCALE) / i64::from(needed.len());
            let step = 1 + mean_link * left / (5 * ROUNDS);
            for (toll, excess) in tolls.iter_mut().zip(excess) {
                *toll += step * i64::from(excess);
            }
        }
        best
    }

    /// The bound under `tolls`, and how many links over two each key has in the tree (Prim's).
    #[expect(
        clippy::cast_possible_wrap,
        clippy::cast_sign_loss,
        reason = "numbers below 32"
    )]
    fn cheapest_tree(&self, from: usize, missing: Keys, tolls: &PerKey) -> (i64, [i8; LETTERS]) {
        let (mut bound, mut excess) = (0, [0; LETTERS]);
        let keys = missing.iter().map(usize::from);
        for lengths in [&self.from_point[from], &self.key_to_end] {
            if let Some((length, key)) = keys
                .clone()
                .map(|key| (lengths[key] + tolls[key], key))
                .min()
            {
                bound += length;
                excess[key] += 1;
            }
        }
        // Each key outside the tree, with its cheapest link into it. A link's length carries its
        // other end in five more bits, so that `min` needs no branch.
        let mut outside = [(0, 0); LETTERS];
        for (slot, key) in outside.iter_mut().zip(keys) {
            *slot = (key, FAR << 8);
            bound -= 2 * tolls[key];
            excess[key] -= 2;
        }
        let mut count = missing.len() as usize - 1;
        let mut newest = outside[count].0;
        while count > 0 {
            let (lengths, toll) = (&self.between_keys[newest], tolls[newest]);
            let mut cheapest = i64::MAX;
            for (place, (key, link)) in outside[..count].iter_mut().enumerate() {
                *link = (*link).min((lengths[*key] + tolls[*key] + toll) << 5 | newest as i64);
                cheapest = cheapest.min(*link << 5 | place as i64);
            }
            let place = (cheapest & 31) as usize;
            let (key, link) = outside[place];
            bound += link >> 5;
            excess[key] += 1;
            excess[(link & 31) as usize] += 1;
            count -= 1;
            (outside[place], newest) = (outside[count], key);
        }
        (bound, excess)
    }
}
