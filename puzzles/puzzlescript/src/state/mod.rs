//! A board between turns, in as few bytes as the rules allow.

mod codec;
mod population;

pub(crate) use codec::Codec;
pub(crate) use population::transient_planes;

/// A position in a level: all that rules can change, and whether the move to it has won.
pub type State = statewalk::Compact;

/// The first bit says so.
#[inline]
pub(crate) fn is_won(state: &[u8]) -> bool {
    state[0] & 1 != 0
}
