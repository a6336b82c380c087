//! Step 7: making a move.

mod board;
mod dice;
mod machine;
mod matches;
mod movement;
mod rewrite;
mod turn;

pub(crate) use machine::{End, Machine, Objects};
