//! A radix queue of base 64, for keys that never fall below its floor. Of equals, the newest is first.
//!
//! A key is filed under the highest digit in which it differs from the floor, so a bucket of the
//! lowest level holds one key, and an entry moves down only a few times.

use std::hint::select_unpredictable;

use super::pool::{END, Entry, Pool};
use crate::store::NodeId;

pub(super) const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const HIGHEST_DIGIT: u64 = BASE as u64 - 1;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

pub(super) struct Buckets {
    /// Each bucket's first entry, valid only where `occupied` has its bit.
    heads: Vec<u32>,
    occupied: [u64; LEVELS],
    /// Its lowest digit is zero, so that digit of a key may fall.
    floor: u64,
}

impl Buckets {
    pub(super) const fn new() -> Self {
        Self {
            heads: Vec::new(),
            occupied: [0; LEVELS],
            floor: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        (self.occupied, self.floor) = ([0; LEVELS], 0);
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.occupied == [0; LEVELS]
    }

    #[inline(always)]
    pub(super) fn floor(&self) -> u64 {
        self.floor
    }

    #[inline(always)]
    pub(super) fn push<K: Copy + Into<u64>>(&mut self, pool: &mut Pool<K>, key: K, node: NodeId) {
        let place = pool.add(key, node);
        self.file(pool, key.into(), place);
    }

    /// The place of the lowest key. There must be one.
    #[inline(always)]
    pub(super) fn first<K: Copy + Into<u64>>(&mut self, pool: &mut Pool<K>) -> u32 {
        let bucket = self.lowest_bucket(pool);
        self.heads[bucket]
    }

    /// Removes the lowest key. There must be one.
    #[inline(always)]
    pub(super) fn pop<K: Copy + Into<u64>>(&mut self, pool: &mut Pool<K>) -> Entry<K> {
        let bucket = self.lowest_bucket(pool);
        let entry = pool.take(self.heads[bucket]);
        self.heads[bucket] = entry.next;
        self.occupied[0] &= !(u64::from(entry.next == END) << bucket);
        entry
    }

    #[inline(always)]
    fn file<K>(&mut self, pool: &mut Pool<K>, key: u64, place: u32) {
        let level = ((key ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = key >> (level * DIGIT_BITS) & HIGHEST_DIGIT;

        let bucket = level as usize * BASE + digit as usize;
        if bucket >= self.heads.len() {
            self.add_levels(level as usize);
        }
        let occupied = &mut self.occupied[level as usize];
        let head = std::mem::replace(&mut self.heads[bucket], place);
        pool[place].next = select_unpredictable(*occupied >> digit & 1 == 1, head, END);
        *occupied |= 1 << digit;
    }

    #[cold]
    fn add_levels(&mut self, highest: usize) {
        self.heads.resize((highest.max(2) + 1) * BASE, END);
    }

    /// The bucket of the lowest key, which is first brought down to the lowest level.
    #[inline(always)]
    fn lowest_bucket<K: Copy + Into<u64>>(&mut self, pool: &mut Pool<K>) -> usize {
        if self.occupied[0] == 0 {
            self.raise_floor(pool);
        }
        self.occupied[0].trailing_zeros() as usize
    }

    /// Raises the floor to the lowest key, and files its bucket's entries again, all at lower levels.
    #[inline(never)]
    fn raise_floor<K: Copy + Into<u64>>(&mut self, pool: &mut Pool<K>) {
        let Some(level) = self.occupied.iter().position(|&buckets| buckets != 0) else {
            return;
        };
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= self.occupied[level] - 1;
        let first = self.heads[level * BASE + digit];

        let (mut place, mut lowest, mut highest) = (first, u64::MAX, 0);
        while let Some(entry) = pool.get(place) {
            lowest = lowest.min(entry.key.into());
            highest = highest.max(entry.key.into());
            // A bucket one level up differs only in the digit that the floor drops.
            place = if level == 1 { END } else { entry.next };
        }
        self.floor = lowest & !HIGHEST_DIGIT;
        if level > 1 && lowest == highest {
            let digit = lowest & HIGHEST_DIGIT;
            (self.heads[digit as usize], self.occupied[0]) = (first, 1 << digit);
            return;
        }
        place = first;
        while let Some(Entry { key, next, .. }) = pool.get(place) {
            self.file(pool, key.into(), place);
            place = next;
        }
    }
}
