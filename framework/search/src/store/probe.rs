//! Linear probing in a table of any number of 4-byte slots.
//!
//! The high half of a hash chooses the slot. The low half fills the bits that an id leaves spare.

/// The first position to probe.
#[inline(always)]
pub(crate) fn home(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

#[inline(always)]
pub(crate) fn after(position: usize, slots: usize) -> usize {
    if position + 1 < slots {
        position + 1
    } else {
        0
    }
}

/// The bits of a slot that are not needed for an id.
#[inline]
pub(crate) fn tag_bits(slots: usize) -> u32 {
    u32::MAX.unbounded_shl(slots.next_power_of_two().ilog2())
}
