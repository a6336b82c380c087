//! The entries of the queue's linked lists. A freed entry is the next one used, so few are cold.

use std::ops::{Index, IndexMut};

use crate::arena::Arena;
use crate::store::NodeId;

/// Ends a list.
pub(super) const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry<K> {
    pub(super) key: K,
    pub(super) node: NodeId,
    pub(super) next: u32,
}

pub(super) struct Pool<K> {
    entries: Arena<Entry<K>>,
    free: u32,
}

impl<K: Copy> Pool<K> {
    pub(super) const fn new() -> Self {
        Self {
            entries: Arena::new(),
            free: END,
        }
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.free = END;
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.entries.bytes()
    }

    /// The entry at `place`, unless that is [`END`].
    #[inline(always)]
    pub(super) fn get(&self, place: u32) -> Option<Entry<K>> {
        self.entries.get(place as usize).copied()
    }

    /// The place of a new entry, which the caller must link.
    #[inline(always)]
    pub(super) fn add(&mut self, key: K, node: NodeId) -> u32 {
        if self.free == END {
            self.grow(key);
        }
        let place = self.free;
        let entry = self.entries.at_mut(place as usize);
        self.free = entry.next;
        (entry.key, entry.node) = (key, node);
        place
    }

    #[inline(always)]
    pub(super) fn take(&mut self, place: u32) -> Entry<K> {
        let slot = self.entries.at_mut(place as usize);
        let entry = *slot;
        (slot.next, self.free) = (self.free, place);
        entry
    }

    /// Entries come several at a time, so that `add` seldom has to guess whether there is one.
    #[cold]
    #[inline(never)]
    #[expect(clippy::cast_possible_truncation, reason = "stores fill up first")]
    fn grow(&mut self, key: K) {
        for _ in 0..self.entries.len().clamp(4, 64) {
            let (node, next) = (0, self.free);
            self.free = self.entries.len() as u32;
            self.entries.push(Entry { key, node, next });
        }
    }
}

impl<K> Index<u32> for Pool<K> {
    type Output = Entry<K>;

    #[inline(always)]
    fn index(&self, place: u32) -> &Entry<K> {
        self.entries.at(place as usize)
    }
}

impl<K> IndexMut<u32> for Pool<K> {
    #[inline(always)]
    fn index_mut(&mut self, place: u32) -> &mut Entry<K> {
        self.entries.at_mut(place as usize)
    }
}
