//! A queue for keys that rise by only a few different amounts, as on a grid with diagonals.
//!
//! Keys come out in order, so those that go in at the same rise above the last one out are in order
//! too. Each rise has a lane, and the lowest key is the first of some lane: nothing is ever sorted.

use std::hint::select_unpredictable;

use super::pool::{Entry, Pool};
use crate::store::NodeId;

const LANES: usize = 8;
const HINTS: usize = 64;
/// The ticket of a lane with no entry.
const EMPTY: u64 = u64::MAX;

pub(super) struct Lanes {
    /// The last key that came out.
    level: u64,
    /// Lane 0 has rise 0. It is a stack, so that a search follows its newest tie.
    rises: [u64; LANES],
    /// Each lane is a circle through one spare entry, so an empty one needs no test.
    anchors: [u32; LANES],
    /// The entry that a new one goes behind.
    lasts: [u32; LANES],
    /// The ticket of each lane's first entry.
    tickets: [u64; LANES],
    /// The likely lane of a rise, by its hash.
    hints: [u8; HINTS],
}

impl Lanes {
    /// Empty lanes, whose anchors hold the key `filler`.
    pub(super) fn new<K: Copy>(pool: &mut Pool<K>, filler: K) -> Self {
        let anchors = std::array::from_fn(|_| {
            let anchor = pool.add(filler, 0);
            pool[anchor].next = anchor;
            anchor
        });
        Self {
            level: 0,
            rises: [0; LANES],
            anchors,
            lasts: anchors,
            tickets: [EMPTY; LANES],
            hints: [0; HINTS],
        }
    }

    /// Adds the entry, unless its key falls, is huge, or has one rise too many.
    #[inline(always)]
    #[must_use]
    pub(super) fn push<K: Copy + Into<u64>>(
        &mut self,
        pool: &mut Pool<K>,
        key: K,
        node: NodeId,
    ) -> bool {
        if !(self.level..EMPTY / LANES as u64).contains(&key.into()) {
            return false;
        }
        let rise = key.into() - self.level;
        let mut lane = usize::from(self.hints[hint(rise)]) % LANES;
        if self.rises[lane] != rise {
            let Some(found) = self.find_lane(rise) else {
                return false;
            };
            lane = found % LANES;
        }
        let (place, last) = (pool.add(key, node), self.lasts[lane]);
        pool[place].next = std::mem::replace(&mut pool[last].next, place);
        self.lasts[lane] = select_unpredictable(rise == 0, last, place);
        self.tickets[lane] = lower(self.tickets[lane], ticket(key.into(), lane));
        true
    }

    /// The place of the lowest key. There must be one.
    #[inline(always)]
    pub(super) fn first<K>(&self, pool: &Pool<K>) -> u32 {
        pool[self.anchors[self.first_lane()]].next
    }

    /// Removes the lowest key. There must be one.
    #[inline(always)]
    pub(super) fn pop<K: Copy + Into<u64>>(&mut self, pool: &mut Pool<K>) -> Entry<K> {
        let lane = self.first_lane();
        let anchor = self.anchors[lane];
        let entry = pool.take(pool[anchor].next);
        pool[anchor].next = entry.next;
        let (is_empty, next_key) = (entry.next == anchor, pool[entry.next].key.into());
        self.tickets[lane] = select_unpredictable(is_empty, EMPTY, ticket(next_key, lane));
        self.lasts[lane] = select_unpredictable(is_empty, anchor, self.lasts[lane]);
        self.level = entry.key.into();
        entry
    }

    #[inline(always)]
    fn first_lane(&self) -> usize {
        low_byte(self.tickets.into_iter().fold(EMPTY, lower)) % LANES
    }

    /// The lane of `rise`, or else one never used, or else an empty one.
    #[cold]
    #[inline(never)]
    fn find_lane(&mut self, rise: u64) -> Option<usize> {
        let lane = (self.rises.iter().position(|&other| other == rise))
            .or_else(|| (1..LANES).find(|&lane| self.rises[lane] == 0))
            .or_else(|| (1..LANES).find(|&lane| self.tickets[lane] == EMPTY))?;
        (self.rises[lane], self.hints[hint(rise)]) = (rise, u8::try_from(lane).ok()?);
        Some(lane)
    }
}

/// A key and its lane in one number, so that the lowest ticket names its lane.
#[inline(always)]
fn ticket(key: u64, lane: usize) -> u64 {
    key * LANES as u64 + lane as u64
}

#[inline(always)]
fn lower(first: u64, second: u64) -> u64 {
    select_unpredictable(first < second, first, second)
}

#[inline(always)]
fn hint(rise: u64) -> usize {
    low_byte(rise.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - HINTS.ilog2()))
}

#[inline(always)]
fn low_byte(number: u64) -> usize {
    number.to_le_bytes()[0].into()
}
