//! The hash table, which finds the position of an item that is stored elsewhere.
//!
//! A slot is 4 bytes: the position in the low bits, and spare bits of the hash above it, so a probe
//! touches one cache line and seldom a wrong item. The high half of a hash chooses the slot.
//! Growing rebuilds the table from the items, so the old and the new never exist at once.

use std::hash::{BuildHasher, Hash, Hasher};

use crate::hint::prefetch;
use crate::memory::{scattered_zeroes, touch};

/// How many items ahead a rebuild asks for its slot.
const LOOKAHEAD: usize = 16;
/// Most recent items lie within this many slots of their home.
const NEAR: usize = 2;
/// The search for a new item may go this far, and so into the next line of the cache.
const LONG_PROBE: usize = 4;

/// A hash that is the same in every run.
#[inline(always)]
pub fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = Folding(0x243f_6a88_85a3_08d3);
    value.hash(&mut hasher);
    hasher.0
}

/// One folded multiplication a number. That is so little code that it is inlined into the `Hash` of an
/// array or a tuple, as `foldhash` is not. Bytes go to that.
struct Folding(u64);

impl Hasher for Folding {
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "it takes each half")]
    fn write_u64(&mut self, number: u64) {
        let product = u128::from(self.0 ^ number) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline(always)]
    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let mut hasher = foldhash::fast::FixedState::with_seed(self.0).build_hasher();
        hasher.write(bytes);
        self.0 = hasher.finish();
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Open addressing with linear probing. Its owner must rebuild it before it is full.
#[derive(Debug, Default)]
pub struct Slots {
    slots: Vec<u32>,
    /// The bits of a slot that are not needed for a position.
    tag_bits: u32,
}

/// Where an item that was not found belongs.
#[derive(Clone, Copy, Debug)]
pub struct Vacancy {
    home: usize,
    slot: usize,
    tag: u32,
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "each half of a hash has its own use, and positions fit 32 bits"
)]
impl Slots {
    /// A table with no slots yet.
    pub const fn new() -> Self {
        Self {
            slots: Vec::new(),
            tag_bits: 0,
        }
    }

    /// The number of slots.
    #[inline]
    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// The position of the item with `hash` that `is_it`.
    ///
    /// # Errors
    ///
    /// Its vacancy, if there is none.
    #[inline(always)]
    pub fn find(&self, hash: u64, mut is_it: impl FnMut(usize) -> bool) -> Result<usize, Vacancy> {
        let (home, tag) = (self.home(hash), hash as u32 & self.tag_bits);
        let mut slot = home;
        loop {
            let entry = self.slots[slot];
            if entry == 0 {
                return Err(Vacancy { home, slot, tag });
            }
            let position = (entry ^ tag).wrapping_sub(1);
            if position & self.tag_bits == 0 && is_it(position as usize) {
                return Ok(position as usize);
            }
            slot = if slot + 1 < self.slots.len() {
                slot + 1
            } else {
                0
            };
        }
    }

    /// Takes the pages of an empty table now.
    pub(crate) fn touch(&mut self) {
        touch(&mut self.slots, || 0);
    }

    /// Files the item at `position`. It takes its home slot, and what was there moves to the vacancy: a
    /// search mostly meets again the states that it has met last.
    #[inline(always)]
    pub fn fill(&mut self, vacancy: Vacancy, position: usize) {
        self.slots[vacancy.slot] = self.slots[vacancy.home];
        self.slots[vacancy.home] = vacancy.tag | (position as u32 + 1);
    }

    /// Begins to load the slots for `hash`, so that several cache misses overlap.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
        prefetch(&self.slots, self.home(hash) + LONG_PROBE);
    }

    /// The likely position of the item with `hash`, or else 0, found without a branch.
    #[inline(always)]
    pub(crate) fn guess(&self, hash: u64) -> usize {
        let (home, tag) = (self.home(hash), hash as u32 & self.tag_bits);
        let near = self.slots[home..].first_chunk().unwrap_or(&[0; NEAR]);
        let position =
            (near.iter()).fold(u32::MAX, |it, slot| it.min((slot ^ tag).wrapping_sub(1)));
        std::hint::select_unpredictable(position & self.tag_bits == 0, position, 0) as usize
    }

    /// Grows by half, or more, unless `len` items leave it a fifth empty. Says whether they then do,
    /// as the system may refuse the memory.
    #[inline]
    pub fn make_room<H: Iterator<Item = u64>>(
        &mut self,
        len: usize,
        hashes: impl FnOnce() -> H,
    ) -> bool {
        let needed = len + len / 4 + 1;
        if self.size() < needed {
            self.rebuild(needed.max(self.size() / 2 * 3), hashes());
        }
        self.size() >= needed
    }

    /// Makes `size` slots for the items with `hashes`. If the system refuses the memory, the size
    /// stays as it was.
    pub fn rebuild(&mut self, size: usize, hashes: impl Iterator<Item = u64>) {
        let old_size = self.size();
        // A small table is quicker to zero by hand than to get zeroed from the allocator.
        if size == old_size || size.max(old_size) <= 256 {
            self.slots.clear();
            self.slots.resize(size, 0);
        } else {
            self.slots = Vec::new();
            self.slots = scattered_zeroes(size).unwrap_or_else(|| vec![0; old_size]);
        }
        self.tag_bits = u32::MAX.unbounded_shl(self.size().next_power_of_two().ilog2());
        let (mut waiting, mut count) = ([0; LOOKAHEAD], 0);
        for hash in hashes {
            self.prefetch(hash);
            let earlier = std::mem::replace(&mut waiting[count % LOOKAHEAD], hash);
            if count >= LOOKAHEAD {
                self.add_new(earlier, count - LOOKAHEAD);
            }
            count += 1;
        }
        for position in count.saturating_sub(LOOKAHEAD)..count {
            self.add_new(waiting[position % LOOKAHEAD], position);
        }
    }

    #[inline(always)]
    fn add_new(&mut self, hash: u64, position: usize) {
        if let Err(vacancy) = self.find(hash, |_| false) {
            self.fill(vacancy, position);
        }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }
}
