//! The abstract states whose distance is known, at a bit each.

pub(super) struct Seen {
    words: Vec<u64>,
    /// An entry takes `1 << shift` bits, so its variants never straddle two words.
    shift: u32,
}

impl Seen {
    /// What [`new`](Self::new) would take.
    pub(super) fn bytes(entries: usize, variants: u32) -> usize {
        entries
            .div_ceil(64 / variants.next_power_of_two() as usize)
            .saturating_mul(8)
    }

    pub(super) fn new(entries: usize, variants: u32) -> Self {
        Self {
            words: vec![0; Self::bytes(entries, variants) / 8],
            shift: variants.next_power_of_two().ilog2(),
        }
    }

    #[inline]
    pub(super) fn contains(&self, entry: usize, variant: u32) -> bool {
        let bit = (entry << self.shift) + variant as usize;
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Adds the variants of `entry` whose bits are set in `variants`.
    #[inline]
    pub(super) fn insert(&mut self, entry: usize, variants: u64) {
        let bit = entry << self.shift;
        self.words[bit / 64] |= variants << (bit % 64);
    }
}
