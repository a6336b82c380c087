//! The priority queue of best-first search: a ring of buckets.
//!
//! Where costs are whole, a bucket holds one key and is a plain stack. Else it holds a range of keys,
//! and is sorted when its turn comes: a calendar queue. A key that falls behind the ring or lies beyond
//! it goes to a heap. The ring grows, and then its buckets widen, until few keys lie beyond it.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::fmt;

use crate::cost::{HIGHEST_RANK, is_whole, rank};
use crate::memory::{LAST_ITEMS, grow};
use crate::{Cost, NodeId};

const WORD: usize = size_of::<u64>();
const MOST_BUCKETS: usize = 1 << 12;
/// Ties from here on count as equal, so that buckets far from a goal need no sorting.
const HIGHEST_TIE: u32 = 63;
/// How deep in a sorted bucket an entry may be inserted, and how many a search needs for a ring to pay.
const FEW: usize = 8;
/// An empty bucket with room for more entries gives that memory to the next one that fills.
const KEPT_ENTRIES: usize = 64;
/// A large bucket gives back its memory in steps of this size, since later ones fill as it empties.
const MANY_ENTRIES: usize = 1 << 16;

/// The nodes that wait to be expanded, the lowest key first.
///
/// Of equal keys, a recent node or a low tie comes first. It is fastest while keys do not fall below
/// the last one taken out. An entry takes the sizes of a cost and a node, and 4 bytes.
pub struct Frontier<C, T = NodeId> {
    /// Each bucket is at its number modulo the ring's size, which is zero or a power of two. A key's
    /// bucket is its rank without the last `shift` bits.
    ring: Vec<Vec<Entry<C, T>>>,
    shift: u32,
    /// The number of the ring's first bucket, which has its first entry on top.
    turn: u64,
    /// Its place in the ring, or `usize::MAX` if the heap may hold an earlier entry.
    first: usize,
    /// How many buckets from the first on are plain stacks: all or none.
    plain: u64,
    /// For each later bucket, whether it has entries; and a word of zeroes, to be read as words.
    occupied: Vec<u8>,
    /// Empty buckets, with their memory.
    spare: Vec<Vec<Entry<C, T>>>,
    heap: BinaryHeap<Entry<C, T>>,
    /// Holds an entry on its way out of the heap.
    staged: Vec<Entry<C, T>>,
    /// The bucket of the heap's first entry, or `u64::MAX`.
    heap_turn: u64,
    pushed: usize,
    popped: usize,
    /// How many keys have lain beyond the ring.
    missed: usize,
    was_refused: bool,
}

struct Entry<C, T> {
    key: C,
    tie: u32,
    node: T,
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "ties and places in the ring are small"
)]
impl<C: Cost, T> Frontier<C, T> {
    /// An empty frontier, which holds no memory yet.
    pub const fn new() -> Self {
        Self {
            ring: Vec::new(),
            shift: 0,
            turn: 0,
            first: usize::MAX,
            plain: 0,
            occupied: Vec::new(),
            spare: Vec::new(),
            heap: BinaryHeap::new(),
            staged: Vec::new(),
            heap_turn: u64::MAX,
            pushed: 0,
            popped: 0,
            missed: 0,
            was_refused: false,
        }
    }

    /// Adds `node`. For A*, `key` is the cost so far plus the heuristic, and `tie` the heuristic.
    #[inline(always)]
    pub fn push(&mut self, key: C, tie: C, node: T)
    where
        T: Clone,
    {
        let tie = (rank(tie) / rank(C::from_f64(1.0)).max(1)).min(u32::MAX.into()) as u32;
        self.pushed += 1;
        if is_whole::<C>() && rank(key).wrapping_sub(self.turn) < self.plain {
            self.file(rank(key), Entry { key, tie, node });
        } else if is_whole::<C>() {
            // Passed on itself, the node would be built in memory on every path.
            self.push_in_order(key, tie, node.clone());
        } else {
            self.file_or_insert(Entry { key, tie, node });
        }
    }

    /// Takes out the first node, and gives it with its key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(C, T)> {
        let bucket = match self.ring.get_mut(self.first) {
            Some(bucket) if !bucket.len().is_multiple_of(MANY_ENTRIES) => bucket,
            _ => self.ready_first(),
        };
        let entry = bucket.pop()?;
        self.popped += 1;
        Some((entry.key, entry.node))
    }

    /// What [`pop`](Self::pop) would give.
    #[inline(never)]
    pub fn peek(&mut self) -> Option<(C, T)>
    where
        T: Copy,
    {
        if let Some(bucket) = self.first_bucket() {
            return bucket.last().map(|entry| (entry.key, entry.node));
        }
        self.heap.peek().map(|entry| (entry.key, entry.node))
    }

    /// A node that is likely to come out soon.
    #[inline(always)]
    pub(crate) fn upcoming(&self) -> Option<&T> {
        let bucket = self.ring.get(self.first)?;
        Some(&bucket.get(bucket.len().saturating_sub(4))?.node)
    }

    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.pushed - self.popped
    }

    /// Whether there is no entry.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory in use. It passes any limit once the frontier cannot grow.
    #[inline]
    pub fn bytes(&self) -> usize {
        if self.was_refused {
            return usize::MAX;
        }
        // Buckets that have been fuller keep their pages.
        self.len() * size_of::<Entry<C, T>>() / 2 * 3
    }

    /// Empties the frontier, and keeps the memory of its buckets.
    pub fn clear(&mut self) {
        let used = self.ring.drain(..).filter(|it| it.capacity() > 0);
        self.spare.extend(used);
        self.heap.clear();
        (self.shift, self.first, self.plain, self.heap_turn) = (0, usize::MAX, 0, u64::MAX);
        (self.pushed, self.popped, self.missed, self.was_refused) = (0, 0, 0, false);
    }

    #[inline(never)]
    fn push_in_order(&mut self, key: C, tie: u32, node: T) {
        self.file_or_insert(Entry { key, tie, node });
    }

    #[inline(always)]
    fn file_or_insert(&mut self, entry: Entry<C, T>) {
        let bucket = self.bucket_of(entry.key);
        let rise = bucket.wrapping_sub(self.turn);
        if rise >= self.ring.len() as u64 {
            self.push_to_heap(entry.key, entry.tie, entry.node);
        } else if rise > 0 {
            self.file(bucket, entry);
        } else {
            self.insert(entry);
        }
    }

    #[inline(always)]
    fn bucket_of(&self, key: C) -> u64 {
        rank(key) >> self.shift
    }

    #[inline(always)]
    fn place(&self, bucket: u64) -> usize {
        bucket as usize & self.ring.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn file(&mut self, bucket: u64, entry: Entry<C, T>) {
        let place = self.place(bucket);
        let entries = &mut self.ring[place];
        if entries.len() == entries.capacity() {
            self.was_refused |= !make_room(entries, &mut self.spare);
        }
        entries.push(entry);
        self.occupied[place] = 1;
    }

    /// Puts `entry` in its place in the first bucket if that is near the top, and else in the heap.
    #[inline(always)]
    fn insert(&mut self, entry: Entry<C, T>) {
        let first = self.place(self.turn);
        let entries = &mut self.ring[first];
        let above = entries
            .iter()
            .rev()
            .take(FEW)
            .take_while(|it| entry.order(it).is_lt())
            .count();
        if above == FEW {
            return self.push_to_heap(entry.key, entry.tie, entry.node);
        } else if entries.len() == entries.capacity() {
            self.was_refused |= !make_room(entries, &mut self.spare);
        }
        let top = entries.len();
        entries.push(entry);
        for place in (top - above..top).rev() {
            entries.swap(place, place + 1);
        }
    }

    /// The bucket that has the first entry on top, unless the heap has that.
    #[inline(always)]
    fn first_bucket(&mut self) -> Option<&mut Vec<Entry<C, T>>> {
        if self.ring.get(self.place(self.turn))?.is_empty() {
            self.advance();
        }
        let (first, is_clear) = (
            self.place(self.turn),
            self.turn < self.heap_turn.saturating_add((self.plain > 0).into()),
        );
        self.first = if is_clear { first } else { usize::MAX };
        let bucket = &mut self.ring[first];
        let top = bucket.last()?;
        (is_clear || self.heap.peek().is_none_or(|it| top.order(it).is_ge())).then_some(bucket)
    }

    /// Passes the turn from an empty bucket to the next that the ring or the heap has an entry for.
    #[inline(always)]
    fn advance(&mut self) {
        let first = self.place(self.turn);
        self.occupied[first] = 0;
        let next = self.next_bucket().min(self.heap_turn);
        if next <= self.turn || next == u64::MAX {
            return;
        }
        if self.ring[first].capacity() > KEPT_ENTRIES {
            self.spare.push(std::mem::take(&mut self.ring[first]));
        }
        let place = self.place(next);
        let bucket = &mut self.ring[place];
        self.turn = next;
        if next >= HIGHEST_RANK / 2 {
            self.plain = 0;
        }
        if bucket.len() > 1 && (self.plain == 0 || bucket.iter().any(|it| it.tie < HIGHEST_TIE)) {
            bucket.sort_unstable_by(Entry::order);
        }
    }

    /// The number of the next bucket of the ring that has entries, or `u64::MAX`.
    #[inline(always)]
    fn next_bucket(&self) -> u64 {
        let (mut bucket, size) = (self.turn + 1, self.ring.len());
        while bucket - self.turn < size as u64 {
            let place = self.place(bucket);
            match self.occupied[place..]
                .first_chunk()
                .map_or(0, |it| u64::from_le_bytes(*it))
            {
                0 => bucket += WORD.min(size - place) as u64,
                bytes => return bucket + u64::from(bytes.trailing_zeros() / u8::BITS),
            }
        }
        u64::MAX
    }

    /// A stack with the first entry on top, if there is one.
    #[inline(never)]
    fn ready_first(&mut self) -> &mut Vec<Entry<C, T>> {
        if self.first_bucket().is_none() {
            self.staged.extend(self.heap.pop());
            self.note_heap_turn();
            return &mut self.staged;
        }
        let first = self.place(self.turn);
        let bucket = &mut self.ring[first];
        if bucket.len() >= MANY_ENTRIES {
            bucket.shrink_to(bucket.len() + MANY_ENTRIES);
        }
        bucket
    }

    fn note_heap_turn(&mut self) {
        self.heap_turn = self
            .heap
            .peek()
            .map_or(u64::MAX, |first| self.bucket_of(first.key));
    }

    #[inline(never)]
    fn push_to_heap(&mut self, key: C, tie: u32, node: T) {
        if self.heap.try_reserve(FEW).is_err() {
            self.was_refused = true;
            self.heap.reserve_exact(LAST_ITEMS);
        }
        self.heap.push(Entry { key, tie, node });
        self.heap_turn = self.heap_turn.min(self.bucket_of(key));
        self.first = usize::MAX;
        if self.ring.is_empty() {
            self.turn = self.heap_turn;
        }
        let rise = self.bucket_of(key).saturating_sub(self.turn);
        self.missed += usize::from(rise > 0 || self.ring.is_empty());
        if self.missed > self.popped / 32 && self.pushed > FEW {
            self.widen(rise);
        }
    }

    /// Makes the ring reach `rise` buckets ahead, and files its entries again.
    #[cold]
    fn widen(&mut self, rise: u64) {
        let needed = (rise.min(MOST_BUCKETS as u64 - 1) as usize + 1).next_power_of_two();
        let size = needed.max(2 * FEW).max(self.ring.len());
        let bits = (rise / size as u64)
            .checked_ilog2()
            .map_or(0, |bits| bits + 1);
        let mut entries: Vec<_> = self.heap.drain().collect();
        self.ring
            .iter_mut()
            .for_each(|bucket| entries.append(bucket));
        self.ring.resize_with(size, Vec::new);
        self.occupied.clear();
        self.occupied.resize(size + WORD, 0);
        (self.shift, self.turn, self.missed) = (self.shift + bits, self.turn >> bits, 0);
        for entry in entries {
            match self.bucket_of(entry.key) {
                bucket if bucket.wrapping_sub(self.turn) < size as u64 => self.file(bucket, entry),
                _ => self.heap.push(entry),
            }
        }
        self.note_heap_turn();
        let is_plain = is_whole::<C>() && self.shift == 0 && self.turn < HIGHEST_RANK / 2;
        self.plain = if is_plain { size as u64 } else { 0 };
        let first = self.place(self.turn);
        // The heap's code is there anyway. A second sort of a slice would be compiled for each puzzle.
        self.ring[first] =
            BinaryHeap::from(std::mem::take(&mut self.ring[first])).into_sorted_vec();
    }
}

#[cold]
#[inline(never)]
fn make_room<T>(bucket: &mut Vec<T>, spare: &mut Vec<Vec<T>>) -> bool {
    let Some(mut larger) = spare.pop().filter(|it| it.capacity() > bucket.len()) else {
        // Huge pages would round each bucket up by megabytes.
        return grow(bucket, FEW, false);
    };
    larger.clear();
    larger.append(bucket);
    *bucket = larger;
    true
}

impl<C: Cost, T> Entry<C, T> {
    /// The greatest comes out first.
    #[inline(always)]
    fn order(&self, other: &Self) -> Ordering {
        let by_key = other.key.partial_cmp(&self.key).unwrap_or(Ordering::Equal);
        by_key.then(other.tie.min(HIGHEST_TIE).cmp(&self.tie.min(HIGHEST_TIE)))
    }
}

impl<C: Cost, T> PartialEq for Entry<C, T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost, T> Eq for Entry<C, T> {}

impl<C: Cost, T> Ord for Entry<C, T> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.order(other).then(other.tie.cmp(&self.tie))
    }
}

impl<C: Cost, T> PartialOrd for Entry<C, T> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost, T> Default for Frontier<C, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C, T> fmt::Debug for Frontier<C, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Frontier").finish_non_exhaustive()
    }
}
