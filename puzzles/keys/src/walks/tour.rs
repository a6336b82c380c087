//! A bound on the steps still to be taken inside rooms, that is, not over the cuts.
//!
//! A way through the missing keys is a spanning tree of them, with one link to where it begins and
//! one to where it ends. It meets each key twice, so a toll on a key's links adds the same to every
//! way, yet changes which tree is cheapest. Tolls that make the tree more like a way give a far
//! higher bound than none (Held and Karp, 1970).

use super::network::{EXIT, Lengths};
use crate::letters::{Keys, LETTERS};

/// Lengths are multiplied by this, so that a toll can be a fraction of a step.
const SCALE: i64 = 64;
const ROUNDS: i64 = 300;

type Tolls = [i64; LETTERS];

pub(super) struct Tour {
    /// Without an exit the way may end anywhere, so the lengths to one are zero.
    from_point: Vec<[i64; LETTERS + 1]>,
    from_key: Vec<[i64; LETTERS + 1]>,
    /// Any tolls give a true bound. These suit the start.
    tolls: Tolls,
}

impl Tour {
    /// `None` if every length is zero, as in a maze without loops.
    pub(super) fn new(lengths: [Vec<Lengths>; 2], start: usize, needed: Keys) -> Option<Self> {
        // What cannot be reached is never needed.
        let scaled = |it| {
            if it < u32::MAX {
                SCALE * i64::from(it)
            } else {
                0
            }
        };
        let [from_point, from_key] =
            lengths.map(|it| it.iter().map(|it| it.map(scaled)).collect::<Vec<_>>());
        from_point.iter().flatten().find(|&&length| length > 0)?;
        let (mut tolls, mut highest) = ([0; LETTERS], 0);
        let mut tour = Self {
            from_point,
            from_key,
            tolls,
        };
        // Raises the tolls of keys with over two links and lowers those of keys with one, by less
        // each round, and keeps those with the highest bound.
        for left in (1..=ROUNDS).rev() {
            let (bound, excess) = tour.cheapest_tree(start, needed, &tolls);
            if bound > highest {
                (highest, tour.tolls) = (bound, tolls);
            }
            if excess == [0; LETTERS] {
                break;
            }
            let mean_link = highest.max(SCALE) / i64::from(needed.len());
            let step = 1 + mean_link * left / (5 * ROUNDS);
            tolls = std::array::from_fn(|key| tolls[key] + step * i64::from(excess[key]));
        }
        Some(tour)
    }

    /// The fewest steps inside rooms on a way from `from` that fetches the `missing` keys.
    pub(super) fn lower_bound(&self, from: usize, missing: Keys) -> u32 {
        let (bound, _) = self.cheapest_tree(from, missing, &self.tolls);
        u32::try_from((bound + SCALE - 1) / SCALE).unwrap_or(0)
    }

    /// The bound under `tolls`, and how many links over two each key has in the tree (Prim's).
    #[expect(
        clippy::cast_possible_wrap,
        clippy::cast_sign_loss,
        reason = "below 32"
    )]
    fn cheapest_tree(&self, from: usize, missing: Keys, tolls: &Tolls) -> (i64, [i8; LETTERS]) {
        let (mut excess, keys) = ([0; LETTERS], missing.letters());
        let first = |key: usize| (self.from_point[from][key] + tolls[key], key);
        let last = |key: usize| (self.from_key[key][EXIT] + tolls[key], key);
        let (Some(first), Some(last)) =
            (keys.clone().map(first).min(), keys.clone().map(last).min())
        else {
            return (self.from_point[from][EXIT], excess);
        };
        let mut bound = first.0 + last.0;
        excess[first.1] += 1;
        excess[last.1] += 1;
        // Each key outside the tree, with its cheapest link into it. A link's length carries its
        // other end in five more bits, so that `min` needs no branch.
        let mut outside = [(0, 1 << 48); LETTERS];
        for (slot, key) in outside.iter_mut().zip(keys) {
            slot.0 = key;
            bound -= 2 * tolls[key];
            excess[key] -= 2;
        }
        let mut newest = outside[missing.len() as usize - 1].0;
        for count in (1..missing.len() as usize).rev() {
            let (lengths, toll) = (&self.from_key[newest], tolls[newest]);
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
            (outside[place], newest) = (outside[count - 1], key);
        }
        (bound, excess)
    }
}
