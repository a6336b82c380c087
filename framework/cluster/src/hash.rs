//! Hashes that are the same on every machine, whatever its byte order and word size.

use std::fmt;

use statewalk::Limits;
use statewalk_erased::{Batch, Case};

/// How many states of a case are expanded to tell its rules from others.
const SAMPLED_STATES: usize = 256;

/// One step of `SplitMix64`, in which each bit of `word` reaches all the others.
#[inline]
pub(crate) fn mix(mut word: u64) -> u64 {
    word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[inline]
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let add = |hash, word| mix(hash ^ u64::from_le_bytes(word));
    let hash = words.iter().copied().fold(0, add);
    if rest.is_empty() {
        return hash;
    }
    mix(hash ^ rest.iter().fold(0, |word, &it| word << 8 | u64::from(it)))
}

/// A number below `count`, from the top of `hash`.
#[inline]
pub(crate) fn scale(hash: u64, count: usize) -> usize {
    #[expect(clippy::cast_possible_truncation, reason = "it is below `count`")]
    let scaled = ((u128::from(hash) * count as u128) >> 64) as usize;
    scaled
}

/// A short stand-in for much data, by which processes notice a slip. It is no defence against fraud.
#[derive(Clone, Copy, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    /// Takes in `bytes` as one piece.
    pub fn add(&mut self, bytes: &[u8]) {
        self.0 = mix(mix(self.0 ^ bytes.len() as u64) ^ hash(bytes));
    }

    /// Takes in the first few states of `case`, which most changes to its rules or packing alter.
    pub fn add_sample(&mut self, case: &dyn Case, limits: &Limits) {
        let width = case.width().unwrap_or(1);
        let mut batch = Batch {
            seeks_goal: true,
            skips_dead_ends: true,
            ..Batch::default()
        };
        // The search itself reports any fault.
        _ = case.pack_starts(limits, &mut batch);
        for number in 0..SAMPLED_STATES {
            // It goes no further than a search would, since the rules may fail out there.
            let next = batch.states.chunks_exact(width).nth(number);
            let Some(state) = next.filter(|_| batch.goal.is_none()) else {
                break;
            };
            let state = state.to_vec();
            _ = case.expand_packed(&state, &mut batch);
        }
        self.add(&batch.states);
        self.add(&batch.goal.unwrap_or_default());
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "checksum {:016x}", self.0)
    }
}
