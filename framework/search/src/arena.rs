//! A growable array for hot loops.
//!
//! Whether a successor is kept is the one branch of a search that a processor cannot predict.
//! `push_if` avoids it: it always writes the item, and only the length depends on the answer.

use std::mem::{needs_drop, take};
use std::ops::{Deref, DerefMut};

pub(crate) struct Arena<T> {
    /// The items in use, then stale ones that wait to be overwritten.
    items: Vec<T>,
    len: usize,
}

impl<T> Arena<T> {
    pub(crate) const fn new() -> Self {
        Self {
            items: Vec::new(),
            len: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T)
    where
        T: Clone,
    {
        self.push_if(true, item);
    }

    #[inline(always)]
    pub(crate) fn push_if(&mut self, keep: bool, item: T)
    where
        T: Clone,
    {
        let len = self.len;
        match self.items.get_mut(len) {
            Some(slot) => *slot = item,
            None if needs_drop::<T>() => {
                make_room(&mut self.items);
                self.items.push(item);
            }
            // Passing `item` itself would have it built in memory on the fast path too.
            None => self.items = lengthened(take(&mut self.items), &item.clone()),
        }
        self.len = len + usize::from(keep);
    }

    /// The item at `index`, which must be below the length.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> &T {
        &self.items[index]
    }

    #[inline(always)]
    pub(crate) fn at_mut(&mut self, index: usize) -> &mut T {
        &mut self.items[index]
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<&T> {
        self.len = self.len.checked_sub(1)?;
        Some(&self.items[self.len])
    }

    /// Shortens to `len`, which must not be above the length.
    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    pub(crate) fn clear(&mut self) {
        if needs_drop::<T>() {
            self.items.clear();
        }
        self.len = 0;
    }

    pub(crate) fn bytes(&self) -> usize {
        self.len * size_of::<T>()
    }
}

impl<T> Deref for Arena<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for Arena<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}

/// Adds a stretch of copies of `item`, for later pushes to overwrite.
///
/// The array goes in and out by value, so that the address of its owner stays private to the loop.
#[cold]
#[inline(never)]
fn lengthened<T: Clone>(mut items: Vec<T>, item: &T) -> Vec<T> {
    let stretch = items.len().clamp(8, 256);
    make_room(&mut items);
    items.resize(items.capacity().min(items.len() + stretch), item.clone());
    items
}

/// Grows a large array by an eighth: doubling could pass the memory limit by as much again.
#[inline]
fn make_room<T>(items: &mut Vec<T>) {
    const FIRST_BYTES: usize = 1 << 10;
    const LARGE_BYTES: usize = 1 << 22;
    /// Below this size glibc may grow an array by copying it, and so hold it twice for a moment.
    /// Room that is never written costs only addresses.
    const MAPPED_BYTES: usize = 33 << 20;
    if items.len() == items.capacity() {
        let bytes = size_of_val(items.as_slice());
        if (LARGE_BYTES..MAPPED_BYTES / 2).contains(&bytes)
            && items
                .try_reserve_exact((MAPPED_BYTES - bytes).div_ceil(size_of::<T>().max(1)))
                .is_ok()
        {
            return;
        }
        let more = if bytes < LARGE_BYTES {
            bytes.max(FIRST_BYTES)
        } else {
            bytes / 8
        };
        items.reserve_exact((more / size_of::<T>().max(1)).max(1));
    }
}
