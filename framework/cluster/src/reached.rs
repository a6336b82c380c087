//! The states that one worker owns, packed end to end.
//!
//! A shard keeps its states in order of arrival, so a layer is a few ranges and needs no memory of
//! its own. A state costs its width, up to an eighth more in spare room, and about 6.2 bytes of
//! 4-byte slots. The shards' tables start at different sizes, so they grow at different times:
//! memory rises smoothly, and no round waits for more than a small part to be rebuilt.

use std::ops::Range;

use statewalk::slots::Slots;

use crate::hash::{hash, mix};

const SHARDS: usize = 64;
const FEWEST_SLOTS: usize = 128;
/// Positions have 32 bits. This leaves room for the round that passes it.
const MOST_SLOTS: usize = 1 << 31;
/// The slots of this many states are read together, so that their cache misses overlap.
const GROUP: usize = 32;

/// Some states of one layer: their shard, and their bytes in it.
pub(crate) type Run = (usize, Range<usize>);

pub(crate) struct Reached {
    width: usize,
    shards: Vec<Shard>,
}

#[derive(Default)]
struct Shard {
    states: Vec<u8>,
    count: usize,
    slots: Slots,
    was_refused: bool,
    /// The byte at which the next layer begins.
    next_layer: usize,
}

/// The owner follows from the top of the hash, so the tables need other bits.
#[inline]
fn key(state: &[u8]) -> u64 {
    mix(hash(state))
}

#[inline]
fn shard_of(key: u64) -> usize {
    usize::from(key.to_le_bytes()[0]) % SHARDS
}

impl Reached {
    pub(crate) fn new(width: usize) -> Self {
        let mut shards: Vec<_> = (0..SHARDS).map(|_| Shard::default()).collect();
        for (size, shard) in (FEWEST_SLOTS..).zip(&mut shards) {
            shard.slots.rebuild(size, std::iter::empty());
        }
        Self { width, shards }
    }

    /// Adds those of `states` that are new to the next layer.
    pub(crate) fn admit(&mut self, states: &[u8]) {
        let mut keys = [0; GROUP];
        for group in states.chunks(GROUP * self.width) {
            let group = group.chunks_exact(self.width);
            for (place, state) in keys.iter_mut().zip(group.clone()) {
                *place = key(state);
                self.shards[shard_of(*place)].slots.prefetch(*place);
            }
            for (&key, state) in keys.iter().zip(group) {
                self.shards[shard_of(key)].insert(key, state);
            }
        }
    }

    /// Closes the next layer, and gives its runs.
    pub(crate) fn advance(&mut self) -> Vec<Run> {
        let runs = self.shards.iter_mut().map(|shard| {
            std::mem::replace(&mut shard.next_layer, shard.states.len())..shard.states.len()
        });
        runs.enumerate().filter(|run| !run.1.is_empty()).collect()
    }

    /// Takes at most `most` states off the front of a run.
    pub(crate) fn take(&self, (shard, bytes): &mut Run, most: usize) -> &[u8] {
        let start = bytes.start;
        bytes.start = bytes.end.min(start + most * self.width);
        &self.shards[*shard].states[start..bytes.start]
    }

    pub(crate) fn count(&self) -> u64 {
        self.shards.iter().map(|shard| shard.count as u64).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes = |shard: &Shard| shard.states.capacity() + shard.slots.size() * size_of::<u32>();
        self.shards.iter().map(bytes).sum()
    }

    /// Whether a shard is running out of positions, or has been refused memory.
    pub(crate) fn is_full(&self) -> bool {
        (self.shards.iter()).any(|shard| shard.slots.size() > MOST_SLOTS || shard.was_refused)
    }
}

impl Shard {
    #[inline]
    fn insert(&mut self, hash: u64, state: &[u8]) {
        let (states, slots, width) = (&mut self.states, &mut self.slots, state.len());
        let is_it = |position: usize| states[position * width..][..width] == *state;
        let Err(vacancy) = slots.find(hash, is_it) else {
            return;
        };
        if states.capacity() - states.len() < width {
            states.reserve_exact((states.len() / 8).max(16 * width));
        }
        if !self.was_refused {
            states.extend_from_slice(state);
            slots.fill(vacancy, self.count);
            self.count += 1;
            self.was_refused = !slots.make_room(self.count, || states.chunks_exact(width).map(key));
        }
    }
}
