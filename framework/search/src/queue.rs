//! The frontier of best-first search: the lowest key first, and the newest of equal keys.
//!
//! Integer keys go to a radix queue of base 64. A key is filed under the highest digit in which
//! it differs from the floor, so a bucket of the lowest level holds one key, and small costs never
//! move. Floats, and keys that fall below the floor, go to a binary heap. An entry takes the
//! key's size and 8 bytes.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::Cost;
use crate::arena::push_sparingly;
use crate::store::NodeId;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
const END: u32 = u32::MAX;

pub(crate) struct Queue<C> {
    /// The buckets and the free entries are lists linked through this array.
    entries: Vec<Linked<C>>,
    free: u32,
    /// Each bucket's first entry, valid only where `occupied` has its bit.
    heads: Vec<u32>,
    occupied: [u64; LEVELS],
    floor: u64,
    heap: BinaryHeap<Ranked<C>>,
    len: usize,
}

#[derive(Clone, Copy)]
struct Linked<C> {
    key: C,
    node: NodeId,
    next: u32,
}

impl<C: Cost> Queue<C> {
    pub(crate) const fn new() -> Self {
        Self {
            entries: Vec::new(),
            free: END,
            heads: Vec::new(),
            occupied: [0; LEVELS],
            floor: 0,
            heap: BinaryHeap::new(),
            len: 0,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.heap.clear();
        (self.free, self.occupied, self.floor, self.len) = (END, [0; LEVELS], 0, 0);
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + size_of_val(self.heap.as_slice())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: C, node: NodeId) {
        self.len += 1;
        let Some(digits) = key.to_key().filter(|&digits| digits >= self.floor) else {
            return self.push_to_heap(key, node);
        };
        let entry;
        if let Some(slot) = self.entries.get_mut(self.free as usize) {
            entry = self.free;
            self.free = slot.next;
            (slot.key, slot.node) = (key, node);
        } else {
            #[expect(clippy::cast_possible_truncation, reason = "stores fill up first")]
            let end = self.entries.len() as u32;
            entry = end;
            push_sparingly(
                &mut self.entries,
                Linked {
                    key,
                    node,
                    next: END,
                },
            );
        }
        self.file(digits, entry);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(C, NodeId)> {
        self.len = self.len.checked_sub(1)?;
        if self.heap_is_first() {
            return self.pop_from_heap();
        }
        let bucket = self.lowest_bucket();
        let entry = self.heads[bucket];
        let slot = &mut self.entries[entry as usize];
        let next = std::mem::replace(&mut slot.next, self.free);
        self.free = entry;
        self.heads[bucket] = next;
        self.occupied[0] &= !(u64::from(next == END) << bucket);
        Some((slot.key, slot.node))
    }

    /// What `pop` would return.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<(C, NodeId)> {
        if self.len == 0 || self.heap_is_first() {
            return self.heap.peek().map(|top| (top.key, top.node));
        }
        let bucket = self.lowest_bucket();
        let first = self.entries[self.heads[bucket] as usize];
        Some((first.key, first.node))
    }

    /// An integer in the heap is below the floor. Any other key there is above all the buckets.
    #[inline(always)]
    fn heap_is_first(&self) -> bool {
        self.heap
            .peek()
            .is_some_and(|top| top.key.to_key().is_some() || self.occupied == [0; LEVELS])
    }

    #[inline(never)]
    fn push_to_heap(&mut self, key: C, node: NodeId) {
        self.heap.push(Ranked { key, node });
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<(C, NodeId)> {
        self.heap.pop().map(|top| (top.key, top.node))
    }

    #[inline(always)]
    fn file(&mut self, digits: u64, entry: u32) {
        let level = ((digits ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let digit = (digits >> (level * DIGIT_BITS)) % BASE as u64;
        #[expect(clippy::cast_possible_truncation, reason = "a digit is below 64")]
        let bucket = level as usize * BASE + digit as usize;
        if bucket >= self.heads.len() {
            self.add_levels(level as usize);
        }
        let occupied = &mut self.occupied[level as usize];
        let head = std::mem::replace(&mut self.heads[bucket], entry);
        self.entries[entry as usize].next =
            std::hint::select_unpredictable(*occupied >> digit & 1 == 1, head, END);
        *occupied |= 1 << digit;
    }

    #[cold]
    fn add_levels(&mut self, highest: usize) {
        self.heads.resize((highest + 1) * BASE, END);
    }

    /// The bucket of the lowest key, which is first brought down to the lowest level.
    #[inline(always)]
    fn lowest_bucket(&mut self) -> usize {
        if self.occupied[0] == 0 {
            self.raise_floor();
        }
        self.occupied[0].trailing_zeros() as usize
    }

    /// Makes the lowest key the floor, and files its bucket's entries again, all at lower levels.
    #[inline(never)]
    fn raise_floor(&mut self) {
        let Some(level) = self.occupied.iter().position(|&buckets| buckets != 0) else {
            return;
        };
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= self.occupied[level] - 1;
        let first = self.heads[level * BASE + digit];

        let (mut entry, mut lowest) = (first, u64::MAX);
        while let Some(linked) = self.entries.get(entry as usize) {
            lowest = lowest.min(linked.key.to_key().unwrap_or(u64::MAX));
            entry = linked.next;
        }
        self.floor = lowest;
        entry = first;
        while let Some(&Linked { key, next, .. }) = self.entries.get(entry as usize) {
            self.file(key.to_key().unwrap_or(u64::MAX), entry);
            entry = next;
        }
    }
}

/// Orders the heap: the lowest key is the greatest, then the newest node.
#[derive(PartialEq)]
struct Ranked<C> {
    key: C,
    node: NodeId,
}

impl<C: Cost> Eq for Ranked<C> {}

impl<C: Cost> Ord for Ranked<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_key = other.key.partial_cmp(&self.key).unwrap_or(Ordering::Equal);
        by_key.then(self.node.cmp(&other.node))
    }
}

impl<C: Cost> PartialOrd for Ranked<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
