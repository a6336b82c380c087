//! The frontier of best-first search: the lowest key first, then the lowest heuristic, then the newest.
//!
//! Integer keys go to a radix queue of base 64. A key is filed under the highest digit in which
//! it differs from the floor, so a bucket of the lowest level holds one key, and an entry moves
//! down only a few times. Where ties matter, the heuristic is appended as the lowest digit.
//! Floats, huge keys, and keys that fall below the floor go to a binary heap. An entry takes 12
//! bytes, or 16 for a cost wider than 32 bits.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use crate::Cost;
use crate::arena::Arena;
use crate::store::NodeId;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const HIGHEST_DIGIT: u64 = BASE as u64 - 1;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
const END: u32 = u32::MAX;

pub(crate) struct Queue<C: Cost> {
    /// The buckets and the free entries are lists linked through this array.
    entries: Arena<Linked<C::Digits>>,
    free: u32,
    /// Each bucket's first entry, valid only where `occupied` has its bit.
    heads: Vec<u32>,
    occupied: [u64; LEVELS],
    /// Its lowest digit is zero, so within one key the heuristic may fall.
    floor: u64,
    breaks_ties: bool,
    heap: BinaryHeap<Ranked<C>>,
    len: usize,
}

#[derive(Clone, Copy)]
struct Linked<D> {
    digits: D,
    node: NodeId,
    next: u32,
}

impl<C: Cost> Queue<C> {
    pub(crate) const fn new() -> Self {
        Self {
            entries: Arena::new(),
            free: END,
            heads: Vec::new(),
            occupied: [0; LEVELS],
            floor: 0,
            breaks_ties: false,
            heap: BinaryHeap::new(),
            len: 0,
        }
    }

    /// Empties the queue. One that is not to look at the heuristic moves its entries less.
    pub(crate) fn reset(&mut self, breaks_ties: bool) {
        self.entries.clear();
        self.heap.clear();
        (self.free, self.occupied, self.floor, self.len) = (END, [0; LEVELS], 0, 0);
        self.breaks_ties = breaks_ties;
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.entries.bytes() + size_of_val(self.heap.as_slice())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: C, estimate: C, node: NodeId) {
        self.len += 1;
        let digits = self
            .digits(key, estimate)
            .filter(|&digits| digits.into() >= self.floor);
        let Some(digits) = digits else {
            return self.push_to_heap(key, estimate, node);
        };
        if self.free == END {
            self.add_free_entries(digits);
        }
        let entry = self.free;
        let slot = self.entries.at_mut(entry as usize);
        self.free = slot.next;
        (slot.digits, slot.node) = (digits, node);
        self.file(digits.into(), entry);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(C, NodeId)> {
        self.len = self.len.checked_sub(1)?;
        if !self.heap.is_empty() && self.heap_is_first() {
            return self.pop_from_heap();
        }
        let bucket = self.lowest_bucket();
        let entry = self.heads[bucket];
        let slot = self.entries.at_mut(entry as usize);
        let Linked { digits, node, next } = *slot;
        (slot.next, self.free) = (self.free, entry);
        self.heads[bucket] = next;
        self.occupied[0] &= !(u64::from(next == END) << bucket);
        Some((self.key(digits), node))
    }

    /// What `pop` would return.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<(C, NodeId)> {
        if self.len == 0 || self.heap_is_first() {
            return self.heap.peek().map(|top| (top.key, top.node));
        }
        let bucket = self.lowest_bucket();
        let first = self.entries[self.heads[bucket] as usize];
        Some((self.key(first.digits), first.node))
    }

    #[inline(always)]
    fn tie_bits(&self) -> u32 {
        if C::IS_WHOLE && self.breaks_ties {
            DIGIT_BITS
        } else {
            0
        }
    }

    #[inline(always)]
    fn digits(&self, key: C, estimate: C) -> Option<C::Digits> {
        let highest_tie = (1 << self.tie_bits()) - 1;
        let tie = estimate.to_key().unwrap_or(u64::MAX).min(highest_tie);
        let key = key
            .to_key()
            .filter(|&key| key <= u64::MAX >> self.tie_bits())?;
        (key << self.tie_bits() | tie).try_into().ok()
    }

    #[inline(always)]
    fn key(&self, digits: C::Digits) -> C {
        C::from_key(digits.into() >> self.tie_bits())
    }

    /// A key in the heap that has digits is below the floor. Any other is above all the buckets.
    #[inline]
    fn heap_is_first(&self) -> bool {
        self.heap.peek().is_some_and(|top| {
            self.digits(top.key, C::ZERO).is_some() || self.occupied == [0; LEVELS]
        })
    }

    /// They come several at a time, so that `push` seldom has to guess whether there is one.
    #[cold]
    #[inline(never)]
    #[expect(clippy::cast_possible_truncation, reason = "stores fill up first")]
    fn add_free_entries(&mut self, digits: C::Digits) {
        for _ in 0..self.entries.len().clamp(4, 64) {
            let (node, next) = (0, self.free);
            self.free = self.entries.len() as u32;
            self.entries.push(Linked { digits, node, next });
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, key: C, estimate: C, node: NodeId) {
        self.heap.push(Ranked {
            key,
            estimate,
            node,
        });
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<(C, NodeId)> {
        self.heap.pop().map(|top| (top.key, top.node))
    }

    #[inline(always)]
    fn file(&mut self, digits: u64, entry: u32) {
        let level = ((digits ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = digits >> (level * DIGIT_BITS) & HIGHEST_DIGIT;

        let bucket = level as usize * BASE + digit as usize;
        if bucket >= self.heads.len() {
            self.add_levels(level as usize);
        }
        let occupied = &mut self.occupied[level as usize];
        let head = std::mem::replace(&mut self.heads[bucket], entry);
        self.entries.at_mut(entry as usize).next =
            select_unpredictable(*occupied >> digit & 1 == 1, head, END);
        *occupied |= 1 << digit;
    }

    #[cold]
    fn add_levels(&mut self, highest: usize) {
        self.heads.resize((highest.max(2) + 1) * BASE, END);
    }

    /// The bucket of the lowest key, which is first brought down to the lowest level.
    #[inline(always)]
    fn lowest_bucket(&mut self) -> usize {
        if self.occupied[0] == 0 {
            self.raise_floor();
        }
        self.occupied[0].trailing_zeros() as usize
    }

    /// Raises the floor to the lowest key, and files its bucket's entries again, all at lower levels.
    #[inline(never)]
    fn raise_floor(&mut self) {
        let Some(level) = self.occupied.iter().position(|&buckets| buckets != 0) else {
            return;
        };
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= self.occupied[level] - 1;
        let first = self.heads[level * BASE + digit];

        let (mut entry, mut lowest, mut highest) = (first, u64::MAX, 0);
        while let Some(linked) = self.entries.get(entry as usize) {
            lowest = lowest.min(linked.digits.into());
            highest = highest.max(linked.digits.into());
            // A bucket one level up differs only in the digit that the floor drops.
            entry = if level == 1 { END } else { linked.next };
        }
        self.floor = lowest & !HIGHEST_DIGIT;
        if level > 1 && lowest == highest {
            let digit = lowest & HIGHEST_DIGIT;
            (self.heads[digit as usize], self.occupied[0]) = (first, 1 << digit);
            return;
        }
        entry = first;
        while let Some(&Linked { digits, next, .. }) = self.entries.get(entry as usize) {
            self.file(digits.into(), entry);
            entry = next;
        }
    }
}

/// Orders the heap, whose greatest entry comes first.
#[derive(PartialEq)]
struct Ranked<C> {
    key: C,
    estimate: C,
    node: NodeId,
}

impl<C: Cost> Eq for Ranked<C> {}

impl<C: Cost> Ord for Ranked<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_costs = (other.key, other.estimate).partial_cmp(&(self.key, self.estimate));
        by_costs
            .unwrap_or(Ordering::Equal)
            .then(self.node.cmp(&other.node))
    }
}

impl<C: Cost> PartialOrd for Ranked<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
