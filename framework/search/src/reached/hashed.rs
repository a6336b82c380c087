//! The store that hashes. From a million states up, it costs 5 to 9 bytes for each.

use std::hash::Hash;

use super::nodes::{Admission, Node, Nodes};
use crate::slots::{Slots, Vacancy, hash_of};
use crate::{Compact, Cost};

const FIRST_SLOTS: usize = 1 << 7;
/// A table of up to this size fits a fast cache, where collisions cost more than room does.
const CACHED_SLOTS: usize = 1 << 15;
/// Below this size memory does not matter: tables stay at least half empty.
const SMALL_SLOTS: usize = 1 << 20;
/// From this size memory matters more than the time to rebuild, and tables grow by half.
const LARGE_SLOTS: usize = 1 << 21;

/// Fewer nodes fit the cache.
pub(super) const MANY_NODES: usize = 1 << 16;

pub(super) struct Hashed {
    slots: Slots,
    /// How many nodes fit before the table grows.
    room: usize,
    was_refused: bool,
}

impl Hashed {
    pub(super) const fn new() -> Self {
        Self {
            slots: Slots::new(),
            room: 0,
            was_refused: false,
        }
    }

    /// Makes an empty table take all the memory for `len` nodes.
    pub(super) fn reserve(&mut self, len: usize) {
        self.resize(slots_for(len));
        self.slots.touch();
    }

    /// Readies an empty table for use.
    #[inline]
    pub(super) fn open(&mut self) {
        if self.room == 0 {
            self.clear(0);
        }
    }

    /// Empties a table of `len` nodes. The next search is probably of a like size.
    pub(super) fn clear(&mut self, len: usize) {
        self.resize(slots_for(len).min(SMALL_SLOTS));
    }

    fn resize(&mut self, size: usize) {
        self.slots.rebuild(size, std::iter::empty());
        (self.room, self.was_refused) = (room_in(self.slots.size()), false);
    }

    /// The bytes for `len` nodes, counting a growth that is about to come. They are more than any
    /// limit once the system has refused one.
    pub(super) fn bytes(&self, len: usize) -> usize {
        let soon = len + len / 128 + 1;
        if self.was_refused {
            usize::MAX
        } else if soon <= self.room {
            self.slots.size() * size_of::<u32>()
        } else {
            slots_for(soon) * size_of::<u32>()
        }
    }

    #[inline(always)]
    pub(super) fn admit<S: Clone + Eq + Hash, C: Cost>(
        &mut self,
        nodes: &mut Nodes<S, C>,
        hash: u64,
        node: Node<S, C>,
    ) -> Admission<S> {
        match self.probe(nodes, hash, &node.state) {
            Ok(known) => nodes.revisit(known, node.way),
            Err(vacancy) => {
                let id = nodes.push(node);
                self.fill(vacancy, nodes);
                Admission::Kept(id)
            }
        }
    }

    /// The position of `state`, or else where it belongs.
    #[inline(always)]
    pub(super) fn probe<S: Clone + Eq, C: Copy>(
        &self,
        nodes: &Nodes<S, C>,
        hash: u64,
        state: &S,
    ) -> Result<usize, Vacancy> {
        self.slots.find(hash, |at| nodes.holds(at, state))
    }

    #[inline(always)]
    pub(super) fn prefetch_slots(&self, hash: u64) {
        self.slots.prefetch(hash);
    }

    /// The slots of `batch` have been asked for. Asking for their likely nodes too, and then for what
    /// those own, lets all the cache misses overlap.
    #[inline(always)]
    pub(super) fn prefetch_nodes<S: Clone + Eq + Hash, C: Copy>(
        &self,
        nodes: &Nodes<S, C>,
        batch: &[(u64, Node<S, C>)],
    ) {
        if nodes.len() < MANY_NODES {
            return;
        }
        for &(hash, _) in batch {
            nodes.prefetch(self.slots.guess(hash));
        }
        if std::mem::needs_drop::<S>() && !Compact::is::<S>() {
            for &(hash, _) in batch {
                nodes.prefetch_owned(self.slots.guess(hash));
            }
        }
    }

    /// Files the last of `nodes`.
    #[inline(always)]
    pub(super) fn fill<S: Clone + Eq + Hash, C: Copy>(
        &mut self,
        vacancy: Vacancy,
        nodes: &Nodes<S, C>,
    ) {
        self.slots.fill(vacancy, nodes.len() - 1);
        if nodes.len() > self.room {
            self.grow(nodes);
        }
    }

    #[cold]
    #[inline(never)]
    fn grow<S: Clone + Eq + Hash, C: Copy>(&mut self, nodes: &Nodes<S, C>) {
        let hashes = (0..nodes.len()).map(|index| hash_of(&*nodes.state(index)));
        let size = slots_for(nodes.len());
        self.slots.rebuild(size, hashes);
        // After a refusal the search stops long before the old table is full.
        (self.room, self.was_refused) = (room_in(size), self.slots.size() < size);
    }
}

fn room_in(slots: usize) -> usize {
    if slots <= CACHED_SLOTS {
        slots / 4
    } else if slots <= SMALL_SLOTS {
        slots / 2
    } else {
        slots / 4 * 3
    }
}

fn slots_for(len: usize) -> usize {
    let mut slots = FIRST_SLOTS;
    while room_in(slots) < len {
        slots = if slots < SMALL_SLOTS / 4 {
            slots * 4
        } else if slots < LARGE_SLOTS {
            slots * 2
        } else {
            slots / 2 * 3
        };
    }
    slots
}
