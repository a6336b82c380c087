//! The stores that are an array with an entry for each index, where zero means "not reached".
//!
//! The allocator hands out zeroed pages only as they are touched, and clearing visits only the
//! entries in use, so a small search in a large space stays cheap.

use std::cmp::Ordering;

use super::nodes::{Admission, Node, Nodes};
use crate::Cost;
use crate::cost::{is_whole, rank};
use crate::memory::{LARGEST_ARRAY_BYTES, touch, zeroes};

pub(super) struct Array<T>(pub(super) Vec<T>);

/// For each index, its node's position plus one, and the lowest [`merit`] of a cost that may still
/// improve on it. That turns most successors away without a look at the node.
pub(super) type Indexed = Array<[u32; 2]>;

/// For each index or group, the best rank so far plus one.
pub(super) type Marks = Array<u8>;

#[expect(clippy::cast_possible_truncation, reason = "ids fit 31 bits")]
impl Indexed {
    #[inline(always)]
    pub(super) fn admit<S: Clone + Eq, C: Cost>(
        &mut self,
        index: usize,
        nodes: &mut Nodes<S, C>,
        node: Node<S, C>,
    ) -> Admission<S> {
        let Some([known, floor]) = self.0.get_mut(index) else {
            return Admission::OutOfRange(node.state);
        };
        let merit = merit(node.way.cost);
        if merit < *floor {
            return Admission::Duplicate;
        }
        // Equal ranks prove equal costs only if there is no fraction.
        *floor = merit.saturating_add(u32::from(is_whole::<C>() && merit > 0));
        if *known > 0 {
            return nodes.revisit(*known as usize - 1, node.way);
        }
        *known = nodes.len() as u32 + 1;
        Admission::Kept(nodes.push(node))
    }

    #[inline]
    pub(super) fn find(&self, index: usize) -> Option<usize> {
        (self.0.get(index)?[0] as usize).checked_sub(1)
    }
}

/// It falls as the cost rises, so that an entry of zero turns nothing away.
#[inline(always)]
fn merit(cost: impl Cost) -> u32 {
    !u32::try_from(rank(cost)).unwrap_or(u32::MAX)
}

impl Marks {
    #[inline(always)]
    pub(super) fn admit<S: Clone + Eq, C: Cost>(
        &mut self,
        place: (usize, u32),
        nodes: &mut Nodes<S, C>,
        node: Node<S, C>,
    ) -> Admission<S> {
        match self.raise(place).map(|(mark, best)| mark.cmp(&best)) {
            Some(Ordering::Greater) => Admission::Kept(nodes.push(node)),
            Some(Ordering::Equal) => Admission::Duplicate,
            Some(Ordering::Less) => Admission::Dominated,
            None => Admission::OutOfRange(node.state),
        }
    }

    /// Marks an index with a rank, and gives that mark and the best before it.
    #[inline(always)]
    pub(super) fn raise(&mut self, (index, rank): (usize, u32)) -> Option<(u8, u8)> {
        let mark = u8::try_from(u64::from(rank) + 1).ok()?;
        let entry = self.0.get_mut(index)?;
        Some((mark, std::mem::replace(entry, mark.max(*entry))))
    }
}

impl<T: Copy + Default> Array<T> {
    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    /// Whether an array `count` long is worth having within `budget` bytes.
    pub(super) fn fits(count: usize, budget: usize) -> bool {
        count.saturating_mul(size_of::<T>()) <= LARGEST_ARRAY_BYTES.min(budget / 2)
    }

    /// Makes it `count` zeroes, unless the system refuses the memory.
    pub(super) fn open(&mut self, count: usize) -> bool {
        if count > self.0.len() {
            self.0 = Vec::new();
            self.0 = zeroes(count).unwrap_or_default();
        }
        self.0.truncate(count);
        self.0.len() == count
    }

    /// Zeroes the `len` entries at `used`, or all where those are not known or that is quicker.
    #[inline]
    pub(super) fn clear(&mut self, len: usize, used: Option<impl Iterator<Item = usize>>) {
        let Some(used) = used.filter(|_| len < self.bytes() / 64) else {
            return self.0.fill(T::default());
        };
        for index in used {
            if let Some(entry) = self.0.get_mut(index) {
                *entry = T::default();
            }
        }
    }

    pub(super) fn touch(&mut self) {
        touch(&mut self.0, T::default);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
