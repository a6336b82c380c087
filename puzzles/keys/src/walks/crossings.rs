//! A bound on the steps still to be taken over bridges.
//!
//! A chain of keys that must be fetched in order crosses a cut each time that it changes sides. The
//! bound is exact in a maze with neither loops nor doors. All cuts are worked out side by side, in
//! arrays that vectorise.

use std::array;
use std::cmp::Reverse;

use super::cuts::Cut;
use super::network::{Network, Point};
use super::order::Order;
use crate::letters::{Keys, LETTERS};
use crate::tile::Tile;

/// The longest cuts are kept. A maze with one of each key and one exit has fewer.
const CUTS: usize = 64;

/// One small number for each cut.
type PerCut = [u8; CUTS];

pub(super) struct Crossings {
    lengths: [u32; CUTS],
    /// For each stop, 1 if it lies beyond the cut and else 0.
    sides: Vec<PerCut>,
    /// The robot's own keys that lie in just one place, each after those that must precede it: its
    /// letter, its point, and the keys just before it.
    keys: Vec<(usize, usize, Keys)>,
    /// The points at which a way may end, each with the key that must be missing for that.
    ends: Vec<(usize, Keys)>,
}

impl Crossings {
    pub(super) fn new(network: &Network, mut cuts: Vec<Cut>, order: &Order, own: Keys) -> Self {
        let points = || network.points.iter().map(|it| it.tile).enumerate();
        let places = |letter: usize| points().filter(move |it| it.1.key().has(letter));
        let single = own.letters().filter(|&it| places(it).count() == 1);
        let single: Keys = single.map(Keys::of).collect();
        let (mut keys, mut ends) = (Vec::new(), Vec::new());
        for letter in single.letters() {
            let before = order.before[letter] & single;
            keys.extend(places(letter).map(|it| (letter, it.0, before - order.before_any(before))));
        }
        keys.sort_by_key(|key| (order.before[key.0] & single).len());
        let exits = points().filter(|it| it.1 == Tile::Exit);
        ends.extend(exits.map(|it| (it.0, Keys::empty())));
        if ends.is_empty() {
            let last = keys.iter().filter(|it| !order.before_any(single).has(it.0));
            ends.extend(last.map(|it| (it.1, Keys::of(it.0))));
        }
        cuts.sort_by_key(|cut| Reverse(cut.length));
        cuts.resize_with(CUTS, Cut::default);
        let sides = |it: &Point| array::from_fn(|cut| cuts[cut].beyond.contains(&it.cell).into());
        Self {
            lengths: array::from_fn(|cut| cuts[cut].length),
            sides: network.points.iter().map(sides).collect(),
            keys,
            ends,
        }
    }

    /// The steps over the cuts on any way between two stops.
    pub(super) fn between(&self, from: usize, to: usize) -> u32 {
        self.steps(&self.arriving(&[0; CUTS], from, to))
    }

    /// The fewest steps over the cuts on a way from `from` that fetches the `missing` keys.
    pub(super) fn lower_bound(&self, from: usize, missing: Keys) -> u32 {
        // The crossings that are needed before each key is in hand, and before all are.
        let (mut until, mut most) = ([[0; CUTS]; LETTERS], [0; CUTS]);
        for &(letter, point, before) in self.keys.iter().filter(|key| missing.has(key.0)) {
            let mut earlier = [0; CUTS];
            ((before & missing).letters()).for_each(|it| raise(&mut earlier, &until[it]));
            until[letter] = self.arriving(&earlier, from, point);
            raise(&mut most, &until[letter]);
        }
        let ends = self.ends.iter().filter(|end| missing.contains(end.1));
        let steps = ends.map(|end| self.steps(&self.arriving(&most, from, end.0)));
        steps.min().unwrap_or(0)
    }

    /// The fewest crossings, of `least` or more, that lead from one stop to another.
    #[inline]
    fn arriving(&self, least: &PerCut, from: usize, to: usize) -> PerCut {
        let (from, to) = (&self.sides[from], &self.sides[to]);
        array::from_fn(|cut| least[cut] + ((least[cut] ^ from[cut] ^ to[cut]) & 1))
    }

    #[inline]
    fn steps(&self, crossings: &PerCut) -> u32 {
        let steps = |cut: usize| self.lengths[cut] * u32::from(crossings[cut]);
        (0..CUTS).map(steps).sum()
    }
}

#[inline]
fn raise(counts: &mut PerCut, floors: &PerCut) {
    *counts = array::from_fn(|cut| counts[cut].max(floors[cut]));
}
