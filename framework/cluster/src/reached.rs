//! The states that one worker owns, packed end to end.
//!
//! A shard keeps its states in order of arrival, so a layer is a few ranges and needs no memory of
//! its own. A state costs its width, up to an eighth more in spare room, and about 6.2 bytes of
//! 4-byte slots. The shards' tables start at different sizes, so they grow at different times:
//! memory rises smoothly, and no round waits for more than a small part to be rebuilt.

use std::ops::Range;

use crate::hash::{hash, mix, scale};

const SHARDS: usize = 64;
const FEWEST_SLOTS: usize = 128;
/// Positions have 32 bits. This leaves room for the round that passes it.
const MOST_SLOTS: usize = 1 << 31;
/// The slots of this many states are read together, so that their cache misses overlap.
const GROUP: usize = 32;

/// Some states of one layer: their shard, and their bytes in it.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    shard: usize,
    pub(crate) bytes: Range<usize>,
}

pub(crate) struct Reached {
    width: usize,
    shards: Vec<Shard>,
}

struct Shard {
    states: Vec<u8>,
    count: u32,
    /// Zero, or a state's position plus one in the bits of `mask`, under spare bits of its key.
    slots: Vec<u32>,
    mask: u32,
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
        Self {
            width,
            shards: (0..SHARDS)
                .map(|number| Shard::new(FEWEST_SLOTS + number))
                .collect(),
        }
    }

    /// Adds those of `states` that are new to the next layer.
    pub(crate) fn admit(&mut self, states: &[u8]) {
        let mut keys = [0; GROUP];
        for group in states.chunks(GROUP * self.width) {
            let (group, mut touched) = (group.chunks_exact(self.width), 0);
            for (place, state) in keys.iter_mut().zip(group.clone()) {
                *place = key(state);
            }
            for &key in &keys[..group.len()] {
                let slots = &self.shards[shard_of(key)].slots;
                touched ^= slots[scale(key, slots.len())];
            }
            std::hint::black_box(touched);
            for (&key, state) in keys.iter().zip(group) {
                self.shards[shard_of(key)].insert(key, state);
            }
        }
    }

    /// Closes the next layer, and adds its runs to `runs`.
    pub(crate) fn advance(&mut self, runs: &mut Vec<Run>) {
        for (number, shard) in self.shards.iter_mut().enumerate() {
            let bytes = shard.next_layer..shard.states.len();
            shard.next_layer = bytes.end;
            if !bytes.is_empty() {
                runs.push(Run {
                    shard: number,
                    bytes,
                });
            }
        }
    }

    /// Takes at most `most` states off the front of `run`.
    pub(crate) fn take(&self, run: &mut Run, most: usize) -> &[u8] {
        let start = run.bytes.start;
        run.bytes.start = run.bytes.end.min(start + most * self.width);
        &self.shards[run.shard].states[start..run.bytes.start]
    }

    pub(crate) fn count(&self) -> u64 {
        self.shards.iter().map(|shard| u64::from(shard.count)).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes = |shard: &Shard| shard.states.capacity() + size_of_val(shard.slots.as_slice());
        self.shards.iter().map(bytes).sum()
    }

    /// Whether a shard is running out of positions.
    pub(crate) fn is_full(&self) -> bool {
        self.shards
            .iter()
            .any(|shard| shard.slots.len() > MOST_SLOTS)
    }
}

impl Shard {
    fn new(slots: usize) -> Self {
        let mut shard = Self {
            states: Vec::new(),
            count: 0,
            slots: Vec::new(),
            mask: 0,
            next_layer: 0,
        };
        shard.rebuild(slots, 1);
        shard
    }

    #[inline]
    fn insert(&mut self, key: u64, state: &[u8]) {
        let width = state.len();
        let is_it = |position: usize| self.states[position * width..][..width] == *state;
        let Some(slot) = self.vacancy(key, is_it) else {
            return;
        };
        if self.states.capacity() - self.states.len() < width {
            self.states
                .reserve_exact((self.states.len() / 8).max(16 * width));
        }
        self.states.extend_from_slice(state);
        self.count += 1;
        self.slots[slot] = self.tag(key) | self.count;
        if self.count as usize > self.slots.len() / 5 * 4 {
            self.rebuild(self.slots.len() / 2 * 3, width);
        }
    }

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "each part of a key has its own use"
    )]
    fn tag(&self, key: u64) -> u32 {
        key as u32 & !self.mask
    }

    /// The free slot for a state with `key`, unless the position of one that `is_it` comes first.
    #[inline]
    fn vacancy(&self, key: u64, is_it: impl Fn(usize) -> bool) -> Option<usize> {
        let (home, tag) = (scale(key, self.slots.len()), self.tag(key));
        for slot in (home..self.slots.len()).chain(0..home) {
            let entry = self.slots[slot];
            if entry == 0 {
                return Some(slot);
            } else if entry & !self.mask == tag && is_it((entry & self.mask) as usize - 1) {
                break;
            }
        }
        None
    }

    #[cold]
    fn rebuild(&mut self, slots: usize, width: usize) {
        // The old table goes first, so that the two never take memory together.
        self.slots = Vec::new();
        self.slots = vec![0; slots];
        self.mask = u32::try_from(slots.next_power_of_two() - 1).unwrap_or(u32::MAX);
        for (count, state) in (1..).zip(self.states.chunks_exact(width)) {
            let key = key(state);
            if let Some(slot) = self.vacancy(key, |_| false) {
                self.slots[slot] = self.tag(key) | count;
            }
        }
    }
}
