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
use std::sync::atomic::{AtomicBool, AtomicUsize};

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
    /// The current layer: for each part, its shard and its states there.
    parts: Vec<(usize, Range<usize>)>,
    len: AtomicUsize,
    heap_bytes: AtomicUsize,
    was_refused: AtomicBool,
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
            parts: Vec::new(),
            len: AtomicUsize::new(0),
            heap_bytes: AtomicUsize::new(0),
            was_refused: AtomicBool::new(false),
        }
    }
}

impl<P: SearchProblem<State: Send> + Sync> Seen<P::State> for Shards<'_, P> {
    /// For each shard, the states bound for it and their hashes.
    type Scratch = Vec<Vec<(u64, P::State)>>;

    fn advance(&mut self) -> usize {
        self.parts.clear();
        for (number, shard) in self.locks.iter().enumerate() {
            let shard = &mut *lock(shard);
            while shard.next_layer < shard.states.len() {
                let end = shard.states.len().min(shard.next_layer + PART_STATES);
                self.parts.push((number, shard.next_layer..end));
                shard.next_layer = end;
            }
        }
        self.parts.len()
    }

    fn take(&self, part: usize, states: &mut Vec<P::State>) {
        let (number, range) = self.parts[part].clone();
        let shard = lock(&self.locks[number]);
        states.extend_from_slice(&shard.states[range]);
    }

    fn admit(
        &self,
        states: &mut Vec<P::State>,
        bound_for: &mut Self::Scratch,
    ) -> Result<u64, Error> {
        bound_for.resize_with(SHARDS, Vec::new);
        let mut waiting = 0_u64;
        for state in states.drain(..) {
            let hash = hash_of(&state);
            let number = usize::from(hash.to_le_bytes()[0]) % SHARDS;
            bound_for[number].push((hash, state));
            waiting |= 1 << number;
        }
        let (mut new, mut heap_bytes) = (0, 0);
        // A shard that is busy, perhaps growing, is left until the others are done.
        for must_wait in [false, true] {
            let mut rest = waiting;
            while rest != 0 {
                let number = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                let mut shard = match self.locks[number].try_lock() {
                    Ok(shard) => shard,
                    Err(_) if must_wait => lock(&self.locks[number]),
                    Err(_) => continue,
                };
                let known = shard.states.len();
                if !shard.insert_all(&mut bound_for[number]) {
                    self.was_refused.store(true, Relaxed);
                }
                let added = &shard.states[known..];
                new += added.len();
                heap_bytes += added
                    .iter()
                    .map(|it| self.problem.heap_bytes(it))
                    .sum::<usize>();
                waiting &= !(1 << number);
            }
        }
        self.len.fetch_add(new, Relaxed);
        self.heap_bytes.fetch_add(heap_bytes, Relaxed);
        Ok(new as u64)
    }

    /// The most that this many states can take, so that a stop does not depend on the threads.
    fn bytes(&self) -> usize {
        let len = self.len.load(Relaxed);
        if len as u64 > MOST_STATES || self.was_refused.load(Relaxed) {
            return usize::MAX;
        }
        len / 8 * (size_of::<P::State>() * 9 + 60) + self.heap_bytes.load(Relaxed)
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
