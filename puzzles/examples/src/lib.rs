//! A gallery of well-known puzzles, one to a file, to copy from. `docs/examples.md` shows each.

pub mod crucible;
pub mod cube;
pub mod hexmaze;
pub mod klotski;
pub mod pegs;
pub mod ricochet;
pub mod sliding;
pub mod valley;
