//! Finds a state's node by its hash.
//!
//! A slot is 4 bytes: the node's id in the low bits, and spare bits of the hash above it, so a
//! probe touches one cache line and seldom a wrong node. Growing rebuilds the table from the
//! nodes, so the old and the new table never exist at once. From a million states up, it
//! costs 5 to 9 bytes for each.

use std::hash::{BuildHasher, Hash};

use super::nodes::{Node, NodeId};
use super::probe;

const FIRST_SLOTS: usize = 1 << 7;
/// A table of up to this size fits a fast cache, where collisions cost more than room does.
const TINY_SLOTS: usize = 1 << 15;
/// Below this size memory does not matter: tables stay at least half empty.
const SMALL_SLOTS: usize = 1 << 20;
/// From this size memory matters more than the time to rebuild, and tables grow by half.
const LARGE_SLOTS: usize = 1 << 21;

#[inline(always)]
pub(crate) fn hash_of(value: &impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}

pub(crate) struct Hashed {
    slots: Vec<u32>,
    /// How many nodes fit before the table grows.
    room: usize,
    /// The bits of a slot that are not needed for an id.
    tag_bits: u32,
}

/// Where a state that was not found belongs.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    position: usize,
    tag: u32,
}

impl Hashed {
    pub(crate) const fn new() -> Self {
        Self {
            slots: Vec::new(),
            room: 0,
            tag_bits: 0,
        }
    }

    /// Readies an empty table for use.
    pub(crate) fn open(&mut self) {
        if self.slots.is_empty() {
            self.resize(FIRST_SLOTS);
        }
    }

    /// Empties a table of `len` nodes. The next search is probably of a like size.
    pub(crate) fn clear(&mut self, len: usize) {
        self.resize(slots_for(len).min(SMALL_SLOTS));
    }

    /// The bytes for `len` nodes, counting a growth that is about to come.
    pub(crate) fn bytes(len: usize) -> usize {
        slots_for(len + len / 128) * size_of::<u32>()
    }

    #[inline(always)]
    pub(crate) fn find<S: Eq, C>(
        &self,
        nodes: &[Node<S, C>],
        hash: u64,
        state: &S,
    ) -> Result<NodeId, Vacancy> {
        let (mut position, tag) = self.split(hash);
        loop {
            let slot = self.slots[position];
            if slot == 0 {
                return Err(Vacancy { position, tag });
            }
            // Where the tags match, only the id is left.
            let id = (slot ^ tag).wrapping_sub(1);
            if nodes
                .get(id as usize)
                .is_some_and(|node| node.state == *state)
            {
                return Ok(id);
            }
            position = probe::after(position, self.slots.len());
        }
    }

    /// Files the last of `nodes`, for which `find` gave `vacancy`.
    #[inline(always)]
    pub(crate) fn insert<S: Hash, C>(&mut self, nodes: &[Node<S, C>], vacancy: Vacancy) {
        #[expect(clippy::cast_possible_truncation, reason = "ids fit 31 bits")]
        let id_plus_one = nodes.len() as u32;
        self.slots[vacancy.position] = vacancy.tag | id_plus_one;
        if nodes.len() > self.room {
            *self = std::mem::replace(self, Self::new()).grown(nodes);
        }
    }

    /// The first position to probe, and the tag.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "each half of the hash has its own use"
    )]
    fn split(&self, hash: u64) -> (usize, u32) {
        let position = probe::home(hash, self.slots.len());
        (position, hash as u32 & self.tag_bits)
    }

    /// By value, so that the address of the tables stays private to the loop.
    #[cold]
    #[inline(never)]
    fn grown<S: Hash, C>(mut self, nodes: &[Node<S, C>]) -> Self {
        self.resize(slots_for(nodes.len()));
        for (id_plus_one, node) in (1..).zip(nodes) {
            let (mut position, tag) = self.split(hash_of(&node.state));
            while self.slots[position] != 0 {
                position = probe::after(position, self.slots.len());
            }
            self.slots[position] = tag | id_plus_one;
        }
        self
    }

    fn resize(&mut self, slots: usize) {
        if slots > self.slots.capacity() || self.slots.capacity() > SMALL_SLOTS {
            self.slots = Vec::new();
        }
        self.slots.clear();
        self.slots.resize(slots, 0);
        self.room = room_in(slots);
        self.tag_bits = probe::tag_bits(slots);
    }
}

fn room_in(slots: usize) -> usize {
    if slots <= TINY_SLOTS {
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
