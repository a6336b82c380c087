//! Puzzles without their types, so that the commands are compiled once and not for each puzzle.
//!
//! This crate serves the commands, the pictures and the playground, and is no part of the public API.
//!
//! What must be fast is compiled for each puzzle, and is a supertrait of [`Case`]: searching,
//! exploring and packing. All else is a method of `dyn Case`, over the one problem in `problem.rs`.

#![expect(
    clippy::missing_errors_doc,
    reason = "the errors are those of the library"
)]

mod analyse;
mod assess;
mod cache;
mod capability;
mod check;
mod choices;
mod controls;
mod cost;
mod entry;
mod letters;
mod names;
mod pack;
mod play;
mod plugin;
mod prepare;
mod problem;
mod reach;
mod reading;
mod record;
mod solve;
mod tables;
mod value;
mod vary;
mod verify;
mod walk;

pub use analyse::{Explore, Listing, OptimalStates};
pub use assess::{Findings, Ruin, Survey};
pub use cache::EngineCache;
pub use choices::Choices;
pub use cost::AnyCost;
pub use entry::{Entry, case_label};
pub use letters::MOST_MOVE_BYTES;
pub use names::direction;
pub use pack::{Batch, Pack};
pub use play::{Advice, Adviser, Game};
pub use plugin::{Catalog, Plugin, Sink, catalog};
pub use prepare::{Prepare, Purpose};
pub use reach::Reach;
pub use record::{Record, Recorder, StateView, Step};
pub use solve::{
    Answer, Detail, Ending, Improvement, Request, Setup, Solve, SolveError, Watcher, is_optimal,
};
pub use vary::{Cells, Rank, Variations};
pub use verify::{Verified, VerifyError};
pub use walk::Walk;

pub use crate::host::{EngineSummary, Frame, Look, Preparer, PreparingTime, Stage, parse_spec};
use statewalk_kit::{Engines, Puzzle, erased as host};

/// One case of any puzzle.
#[expect(private_bounds, reason = "only this crate asks the rules themselves")]
pub trait Case:
    Send + Sync + Prepare + Solve + Record + Explore + Pack + problem::Rules + check::Trials
{
}

/// A case with its type, and the way to the engines that its registry has for that type.
pub(crate) struct Typed<P: Puzzle> {
    pub(crate) problem: P,
    pub(crate) engines: fn() -> Engines<P>,
    pub(crate) tables: tables::CaseTables<P>,
}

impl<P: Puzzle> Case for Typed<P> {}
