//! Taking memory for large tables, so that a refusal stops the search and does not abort it.

use std::hash::{Hash, Hasher};
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut, Range};

use crate::Compact;
use crate::hint::prefer_huge_pages;

const FIRST_BYTES: usize = 1 << 10;
/// From this size a list grows by an eighth: doubling could pass the memory limit by as much again.
const LARGE_BYTES: usize = 1 << 22;
/// Below this size glibc may grow a list by copying it, and so hold it twice for a moment.
/// Room that is never written costs only addresses.
const MAPPED_BYTES: usize = 33 << 20;
/// A full list of such a size moves to a mapping of its own, if addresses are plentiful.
const MOVED_BYTES: Range<usize> = 1 << 20..MAPPED_BYTES / 2;
/// The most that an array of indices may take. A larger space is usually sparse, and hashes better.
pub(crate) const LARGEST_ARRAY_BYTES: usize = 1 << 29;
/// Enough to go on until the limits are next tested.
pub(crate) const LAST_ITEMS: usize = 4096;

/// A growing array.
pub(crate) struct List<T> {
    items: Vec<T>,
    was_refused: bool,
}

impl<T> List<T> {
    pub(crate) const fn new() -> Self {
        Self {
            items: Vec::new(),
            was_refused: false,
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        if self.items.len() == self.items.capacity() {
            self.was_refused |= !grow(&mut self.items, FIRST_BYTES / size_of::<T>().max(1), true);
        }
        self.items.push(item);
    }

    /// Always writes the item, so that there is no branch on `keep` for a processor to mispredict.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, keep: bool, item: T) {
        let len = self.items.len();
        self.push(item);
        self.items.truncate(len + usize::from(keep));
    }

    /// Takes the memory for `len` more items now, if the system grants it.
    pub(crate) fn reserve(&mut self, len: usize) {
        if self.items.try_reserve_exact(len).is_ok() {
            if len * size_of::<T>() >= LARGE_BYTES {
                prefer_huge_pages(&mut self.items, usize::MAX);
            }
            touch(
                &mut self.items.spare_capacity_mut()[..len],
                MaybeUninit::zeroed,
            );
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.was_refused = false;
    }

    /// The bytes in use, or more than any limit once the system has refused memory.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        if self.was_refused {
            return usize::MAX;
        }
        size_of_val(self.items.as_slice())
    }
}

impl List<u8> {
    /// Lengthens it with zeroes.
    #[inline(always)]
    pub(crate) fn resize(&mut self, len: usize) {
        while len > self.items.capacity() {
            self.items.resize(self.items.capacity(), 0);
            self.was_refused |= !grow(&mut self.items, FIRST_BYTES, true);
        }
        self.items.resize(len, 0);
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// Makes room in a full array, for `fewest` items if it is small. If the system refuses, it says so
/// and makes do with a little.
#[cold]
#[inline(never)]
pub(crate) fn grow<T>(items: &mut Vec<T>, fewest: usize, wants_huge_pages: bool) -> bool {
    let (len, bytes) = (items.len(), size_of_val(items.as_slice()));
    if cfg!(target_os = "linux") && MOVED_BYTES.contains(&bytes) && has_addresses(16 * MAPPED_BYTES)
    {
        let mut mapped = Vec::with_capacity(MAPPED_BYTES / size_of::<T>());
        // Asked for before the copy, huge pages spare it most of its faults.
        if wants_huge_pages {
            prefer_huge_pages(&mut mapped, usize::MAX);
        }
        mapped.append(items);
        *items = mapped;
        return true;
    }
    let more = if bytes < LARGE_BYTES {
        len.max(fewest)
    } else {
        len / 8
    };
    let has_room = items.try_reserve_exact(more.max(1)).is_ok();
    if !has_room {
        items.reserve_exact(LAST_ITEMS);
    } else if wants_huge_pages && bytes >= LARGE_BYTES {
        prefer_huge_pages(items, usize::MAX);
    }
    has_room
}

/// An array of zeroes whose pages are taken only as they are touched, unless the system refuses it.
pub(crate) fn zeroes<T: Clone + Default>(len: usize) -> Option<Vec<T>> {
    let bytes = len.saturating_mul(size_of::<T>());
    (bytes < LARGE_BYTES || has_addresses(bytes)).then(|| vec![T::default(); len])
}

/// As [`zeroes`], for an array that is used all over. A large one gets huge pages, and a mapping of its
/// own: memory from the heap may already have small ones.
pub(crate) fn scattered_zeroes<T: Clone + Default>(len: usize) -> Option<Vec<T>> {
    if len < LARGE_BYTES / 2 / size_of::<T>() {
        return zeroes(len);
    }
    let is_mapped = cfg!(target_os = "linux") && has_addresses(16 * MAPPED_BYTES);
    let mut items = zeroes(len.max(usize::from(is_mapped) * MAPPED_BYTES / size_of::<T>()))?;
    items.truncate(len);
    prefer_huge_pages(&mut items, len);
    Some(items)
}

/// Writes `blank` into each page of `items`, since the system hands one out only when it is written.
pub(crate) fn touch<T>(items: &mut [T], blank: impl Fn() -> T) {
    let stride = (4096 / size_of::<T>().max(1)).max(1);
    for item in items.iter_mut().step_by(stride) {
        *std::hint::black_box(item) = blank();
    }
}

fn has_addresses(bytes: usize) -> bool {
    let is_granted = |bytes| {
        let mut trial = Vec::<u8>::new();
        let is_granted = trial.try_reserve_exact(bytes).is_ok();
        std::hint::black_box(trial);
        is_granted
    };
    // Once it has freed a smaller mapping, glibc takes blocks of that size from the heap, and keeps them.
    is_granted(bytes.max(MAPPED_BYTES)) || is_granted(bytes)
}

/// About what `state` owns on the heap. Hashing is the one way to meet that without knowing the type.
#[inline]
pub(crate) fn owned_bytes<S: Hash>(state: &S) -> usize {
    struct Counter(usize);

    impl Hasher for Counter {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        /// An enum's variant is hashed as a word, but mostly takes a byte.
        #[inline]
        fn write_isize(&mut self, _: isize) {
            self.0 += 1;
        }

        /// A length stands for an allocation, to which the allocator adds about this much.
        #[inline]
        fn write_usize(&mut self, _: usize) {
            self.0 += 16;
        }

        fn finish(&self) -> u64 {
            0
        }
    }

    if let Some(state) = Compact::of(state) {
        return state.heap_bytes();
    }
    let mut counter = Counter(0);
    if std::mem::needs_drop::<S>() {
        state.hash(&mut counter);
    }
    counter.0
}
