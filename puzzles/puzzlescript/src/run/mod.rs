//! Step 7: making a move.

#![expect(
    clippy::inline_always,
    reason = "a call costs as much as most rules take"
)]

mod board;
mod dice;
mod machine;
mod matches;
mod movement;
mod rewrite;
mod turn;

pub(crate) use machine::{End, Machine, Objects};
