//! A board between turns, in as few bytes as the rules allow.

mod codec;
mod population;
mod transient;

pub(crate) use codec::{Codec, is_won, mark_won};
pub(crate) use transient::transient_planes;

/// A position in a level: all that rules can change, and whether the move to it has won.
pub type State = statewalk::Compact;
