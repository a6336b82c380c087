//! Step 6: making a move.

mod chain;
mod dice;
mod machine;
mod movement;
mod rewrite;
mod turn;

pub(crate) use chain::End;
pub(crate) use machine::Machine;
