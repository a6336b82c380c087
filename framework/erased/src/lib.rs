//! Puzzles without their types, so that the commands are compiled once and not for each puzzle.
//!
//! This is for the framework's own crates, and is no part of the public API.
//!
//! Each thing that a command does to a case is a trait in a file of its own, implemented for
//! `Typed<P>` and listed among the supertraits of [`Case`].

#![expect(
    clippy::missing_errors_doc,
    reason = "the errors are those of the library"
)]

mod analyse;
mod assess;
mod cache;
mod cost;
mod entry;
mod graph;
mod pack;
mod play;
mod plugin;
mod prepare;
mod reach;
mod record;
mod solve;
mod verify;
mod walk;

pub use analyse::{Analyse, CheckRequest, Listing, OptimalStates};
pub use assess::{Assess, Landscape, Ruin, Survey};
pub use cache::EngineCache;
pub use cost::AnyCost;
pub use entry::{Entry, case_label};
pub use pack::{Batch, Pack};
pub use play::{Advice, Adviser, Game, Play};
pub use plugin::{Catalog, Plugin, Sink, catalog};
pub use prepare::Prepare;
pub use reach::Reach;
pub use record::{Record, Recorder, StateView, Step};
pub use solve::{Answer, Detail, Ending, Improvement, Request, Setup, Solve, SolveError, Watcher};
pub use verify::{Verified, Verify};
pub use walk::Walk;

pub use crate::host::{
    EngineSummary, Frame, LastGrid, Look, Preparer, PreparingTime, Stage, guard_opening, parse_spec,
};
use statewalk_kit::{Engines, Puzzle, erased as host};

/// One case of any puzzle.
pub trait Case:
    Send
    + Sync
    // One trait a line.
    + Pack
    + Prepare
    + Solve
    + Record
    + Verify
    + Play
    + Assess
    + Analyse
{
}

/// A case with its type, and the way to the engines that its registry has for that type.
pub(crate) struct Typed<P: Puzzle> {
    pub(crate) problem: P,
    pub(crate) engines: fn() -> Engines<P>,
}

impl<P: Puzzle> Case for Typed<P> {}
