//! Estimates of what `pathfinding` holds, from how many successors were new to it.

use std::collections::HashMap;

use crate::wrappers::MATCHES;

/// An allocator copies a growing array of up to this size, and moves the pages of a larger one.
const MOST_COPIED_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Usage {
    /// The bytes of one stored state, or zero for a search that keeps only its path.
    state_bytes: usize,
    matches_before: u64,
    expanded: u64,
    listed: u64,
    /// What the successors have owned on the heap, stored or not.
    heap_bytes: u64,
}

impl Usage {
    pub(crate) fn new(state_bytes: usize) -> Self {
        Self {
            state_bytes,
            matches_before: MATCHES.get(),
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn note_expansion(&mut self, successors: usize, heap_bytes: usize) {
        self.expanded += 1;
        self.listed += successors as u64;
        self.heap_bytes = self.heap_bytes.saturating_add(heap_bytes as u64);
    }

    #[inline]
    pub(crate) fn duplicates(&self) -> u64 {
        MATCHES.get() - self.matches_before
    }

    /// The stored states, less `others`.
    #[inline]
    fn stored(&self, others: u64) -> usize {
        let new = (self.listed + 1).saturating_sub(self.duplicates() + others);
        usize::try_from(new).map_or(0, |new| new * usize::from(self.state_bytes > 0))
    }

    #[inline]
    pub(crate) fn frontier(&self) -> usize {
        self.stored(self.expanded)
    }

    pub(crate) fn bytes<S, C>(&self, costs: Option<&HashMap<S, C>>) -> usize {
        let owned = usize::try_from(self.heap_bytes / self.listed.max(1)).unwrap_or(0);
        let stored = self.stored(0);
        let entries = stored.saturating_mul(self.state_bytes + owned);
        let copied = entries.min(MOST_COPIED_BYTES) * usize::from(is_about_to_double(stored));
        let tracked = costs.map_or(0, |costs| table_bytes::<(S, C)>(costs.len()));
        let waiting = self.frontier() * size_of::<(C, usize)>();
        entries.saturating_add(table_bytes::<usize>(stored) + copied + waiting + tracked)
    }
}

/// The bytes of a standard hash table of `len` items. One that is about to double counts as both
/// the old and the new, since it is both for a moment.
fn table_bytes<T>(len: usize) -> usize {
    let tables = if is_about_to_double(len) { 3 } else { 1 };
    len.min(1) * tables * slots(len) * (size_of::<T>() + 1)
}

fn is_about_to_double(len: usize) -> bool {
    slots(len + len / 16) > slots(len)
}

fn slots(len: usize) -> usize {
    (len / 7 * 8).next_power_of_two()
}
