//! An array with an entry for each index, where zero means "not reached".
//!
//! The allocator hands out zeroed pages only as they are touched, and clearing visits only the
//! entries in use, so a small search in a large space stays cheap.

/// The most that one array may take. A larger space is usually sparse, and hashes better.
const LARGEST_BYTES: usize = 1 << 29;

pub(crate) struct Dense<T> {
    entries: Vec<T>,
}

impl<T: Copy + Default> Dense<T> {
    pub(crate) const fn new() -> Self {
        Self {
            entries: Vec::new(),
        }
    }

    /// Whether `count` entries are worth having, when the search may use `budget` bytes.
    pub(crate) fn suits(count: usize, budget: usize) -> bool {
        count.saturating_mul(size_of::<T>()) <= LARGEST_BYTES.min(budget / 2)
    }

    /// Makes an array of zeroes `count` long. Writing the new zeroes would touch every page.
    #[inline]
    pub(crate) fn open(&mut self, count: usize) {
        if count > self.entries.len() {
            self.entries = Vec::new();
            self.entries = vec![T::default(); count];
        }
        self.entries.truncate(count);
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<T> {
        self.entries.get(index).copied()
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.entries.get_mut(index)
    }

    /// Zeroes the entries at `used`, or all of them where that is quicker.
    #[inline]
    pub(crate) fn clear(&mut self, used: impl ExactSizeIterator<Item = usize>) {
        if self.bytes() / 64 <= used.len() {
            return self.entries.fill(T::default());
        }
        for index in used {
            if let Some(entry) = self.get_mut(index) {
                *entry = T::default();
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice())
    }
}
