//! A bound for an exit that can be reached by more than one set of keys.
//!
//! If no one key is needed, the other bounds see open doors everywhere. This one sends a searcher
//! every way at once, and opens a door no sooner than its key could be brought to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::network::Network;
use crate::letters::{Keys, LETTERS};
use crate::tile::Tile;

pub(super) struct Unlocking {
    /// For each letter, its doors' points and their distances from the nearest of its keys.
    doors: [Vec<(usize, u32)>; LETTERS],
}

impl Unlocking {
    pub(super) fn new(network: &Network) -> Self {
        let mut doors: [Vec<(usize, u32)>; LETTERS] = Default::default();
        for (door, point) in network.points.iter().enumerate() {
            for letter in point.tile.door().letters() {
                let mut others = network.around(door).into_iter();
                let key = others.find(|it| network.points[it.0].tile.key().has(letter));
                doors[letter].extend(key.map(|(_, steps)| (door, steps)));
            }
        }
        Self { doors }
    }

    /// Never more than the steps from `from` to an exit, with `keys` in hand.
    pub(super) fn lower_bound(&self, network: &Network, from: usize, mut keys: Keys) -> u32 {
        // For each point, the soonest that a searcher is beside it, and that it is open.
        let mut times = vec![(u32::MAX, 0); network.points.len()];
        let mut frontier = BinaryHeap::with_capacity(times.len());
        let entered = |(beside, open): (u32, u32)| beside.max(open);
        times[from].0 = 0;
        frontier.push(Reverse((0, from)));
        while let Some(Reverse((time, number))) = frontier.pop() {
            let point = &network.points[number];
            match point.tile {
                _ if time == u32::MAX => break,
                _ if time != entered(times[number]) => continue,
                Tile::Exit => return time,
                Tile::Key(letter) if !keys.has(letter) => {
                    keys |= point.tile.key();
                    for &(door, steps) in &self.doors[usize::from(letter)] {
                        times[door].1 = time + steps;
                        frontier.push(Reverse((entered(times[door]), door)));
                    }
                }
                _ => {}
            }
            for &(next, steps) in &point.links {
                if time + steps < times[next].0 {
                    times[next].0 = time + steps;
                    if network.points[next].tile.enter(keys).is_some() {
                        frontier.push(Reverse((entered(times[next]), next)));
                    }
                }
            }
        }
        0
    }
}
