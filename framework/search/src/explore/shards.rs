//! Reached states found by their hash, in shards that threads lock one at a time.
//!
//! A shard keeps its states in order of arrival, so a layer is a range of them and needs no memory
//! of its own. That array grows by an eighth. Its table has 4-byte slots, is 53% to 80% full, and
//! is dropped before it is rebuilt. So a 64-bit state takes at most 16.5 bytes, even while growing.
//! The engines' table grows by more until it is large, which is faster but takes more memory.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::layers::{Seen, lock};
use crate::slots::{Slots, hash_of};
use crate::{Error, SearchProblem};

const SHARDS: usize = 64;
const PART_STATES: usize = 512;
/// Positions in a shard have 32 bits.
const MOST_STATES: u64 = SHARDS as u64 * (1 << 30);

pub(super) struct Shards<'a, P: SearchProblem> {
    problem: &'a P,
    locks: Vec<Mutex<Shard<P::State>>>,
    /// The number of states, or more than the most once the system has refused memory.
    len: AtomicU64,
    heap_bytes: AtomicUsize,
}

/// Aligned, so that threads in neighbouring shards do not share a cache line.
#[repr(align(128))]
struct Shard<S> {
    states: Vec<S>,
    slots: Slots,
    /// Where the next layer begins.
    next_layer: usize,
}

impl<'a, P: SearchProblem> Shards<'a, P> {
    pub(super) fn new(problem: &'a P) -> Self {
        let empty = || Shard {
            states: Vec::new(),
            slots: Slots::new(),
            next_layer: 0,
        };
        Self {
            problem,
            locks: (0..SHARDS).map(|_| Mutex::new(empty())).collect(),
            len: AtomicU64::new(0),
            heap_bytes: AtomicUsize::new(0),
        }
    }
}

impl<P: SearchProblem<State: Send> + Sync> Seen<P::State> for Shards<'_, P> {
    /// A shard, and some of its states.
    type Part = (usize, Range<usize>);
    /// For each shard, the states bound for it and their hashes.
    type Scratch = Vec<Vec<(u64, P::State)>>;

    fn advance(&mut self) -> Vec<Self::Part> {
        let mut parts = Vec::new();
        for (number, mut shard) in self.locks.iter().map(lock).enumerate() {
            let end = shard.states.len();
            let firsts = (std::mem::replace(&mut shard.next_layer, end)..end).step_by(PART_STATES);
            parts.extend(firsts.map(|first| (number, first..end.min(first + PART_STATES))));
        }
        parts
    }

    fn states(&self, (number, range): Self::Part) -> Vec<P::State> {
        lock(&self.locks[number]).states[range].to_vec()
    }

    fn admit(&self, states: &mut Vec<P::State>, bound: &mut Self::Scratch) -> Result<u64, Error> {
        bound.resize_with(SHARDS, Vec::new);
        for state in states.drain(..) {
            let hash = hash_of(&state);
            bound[usize::from(hash.to_le_bytes()[0]) % SHARDS].push((hash, state));
        }
        let (mut new, mut heap_bytes) = (0, 0);
        // A shard that is busy, perhaps growing, is left until the others are done.
        for must_wait in [false, true] {
            for (offers, shard) in bound
                .iter_mut()
                .zip(&self.locks)
                .filter(|it| !it.0.is_empty())
            {
                let mut shard = match shard.try_lock() {
                    Ok(shard) => shard,
                    Err(_) if must_wait => lock(shard),
                    Err(_) => continue,
                };
                let known = shard.states.len();
                if !shard.insert_all(offers) {
                    self.len.fetch_add(MOST_STATES, Relaxed);
                }
                for state in &shard.states[known..] {
                    (new, heap_bytes) = (new + 1, heap_bytes + self.problem.heap_bytes(state));
                }
            }
        }
        self.len.fetch_add(new, Relaxed);
        self.heap_bytes.fetch_add(heap_bytes, Relaxed);
        Ok(new)
    }

    /// The most that this many states can take, so that a stop does not depend on the threads.
    fn bytes(&self) -> usize {
        match (self.len.load(Relaxed), self.heap_bytes.load(Relaxed)) {
            (MOST_STATES.., _) => usize::MAX,
            (len, owned) => {
                usize::try_from(len / 8).unwrap_or(0) * (size_of::<P::State>() * 9 + 60) + owned
            }
        }
    }
}

impl<S: Eq + Hash> Shard<S> {
    /// Empties `offers`, and says whether there was memory for them.
    fn insert_all(&mut self, offers: &mut Vec<(u64, S)>) -> bool {
        let (Self { states, slots, .. }, more) = (self, offers.len());
        let has_room = slots.make_room(states.len() + more, || states.iter().map(hash_of))
            && (states.capacity() - states.len() >= more
                || states.try_reserve_exact(more.max(states.len() / 8)).is_ok());
        for (hash, _) in &*offers {
            slots.prefetch(*hash);
        }
        for (hash, state) in offers.drain(..).filter(|_| has_room) {
            if let Err(vacancy) = slots.find(hash, |known| states[known] == state) {
                slots.fill(vacancy, states.len());
                states.push(state);
            }
        }
        has_room
    }
}
