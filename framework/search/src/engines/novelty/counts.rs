//! How often each fact has been seen.

/// The sizes that the table goes through. The first spares a tiny search, and each change forgets.
const FIRST_BITS: u32 = 10;
const USUAL_BITS: u32 = 19;
const MOST_BITS: u32 = 22;

/// Counters by hash, without their keys. Two keys that share a counter only seem less rare.
pub(super) struct Counts {
    counters: Vec<u16>,
    most_bits: u32,
    in_use: usize,
}

impl Counts {
    /// It keeps within an eighth of `max_bytes`.
    pub(super) fn new(max_bytes: usize) -> Self {
        let counters = max_bytes / 8 / size_of::<u16>();
        Self {
            counters: vec![0; 1 << FIRST_BITS],
            most_bits: counters.max(1).ilog2().clamp(FIRST_BITS, MOST_BITS),
            in_use: 0,
        }
    }

    /// Counts each of `facts` once more within `group`, and gives the lowest count before that.
    #[inline]
    pub(super) fn rarest(&mut self, group: u64, facts: impl Iterator<Item = u64>) -> u16 {
        let (mut lowest, bits) = (u16::MAX, self.counters.len().ilog2());
        for fact in facts {
            let index = mix(group, fact) >> (u64::BITS - bits);
            #[expect(clippy::cast_possible_truncation, reason = "it has at most MOST_BITS")]
            let counter = &mut self.counters[index as usize];
            lowest = lowest.min(*counter);
            self.in_use += usize::from(*counter == 0);
            *counter = counter.saturating_add(1);
        }
        lowest
    }

    /// Starts afresh once it is crowded, with more room while there is any. Without the keys the
    /// counts cannot move, and what is common soon is again.
    pub(super) fn make_room(&mut self) {
        if self.in_use > self.counters.len() / 3 {
            let bits = (self.counters.len().ilog2() + 3).max(USUAL_BITS);
            (self.counters, self.in_use) = (vec![0; 1 << bits.min(self.most_bits)], 0);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.counters.as_slice())
    }
}

/// One hash of two numbers, which is the same on every platform.
#[inline]
pub(super) fn mix(first: u64, second: u64) -> u64 {
    (first.rotate_left(29) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
