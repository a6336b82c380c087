//! Puzzles without their types, so that the commands are compiled once and not for each puzzle.
//!
//! This crate serves the commands, the pictures and the playground, and is no part of the public API.
//!
//! What must be fast is compiled for each puzzle, and is a supertrait of [`Case`] in `typed/`: searching,
//! exploring and packing. All else is a method of `dyn Case`, over the one problem in `problem.rs`.

#![expect(
    clippy::missing_errors_doc,
    reason = "the errors are those of the library"
)]

mod answer;
mod assess;
mod capability;
mod case;
mod check;
mod choices;
mod controls;
mod cost;
mod entry;
mod letters;
mod names;
mod play;
mod plugin;
mod problem;
mod reach;
mod reading;
mod request;
mod routes;
mod typed;
mod value;
mod vary;
mod verify;
mod walk;

pub use answer::{Answer, Ending, Improvement, Setup, SolveError, is_optimal};
pub use assess::{Assessment, Findings, Ruin};
pub use case::Case;
pub use choices::Choices;
pub use cost::AnyCost;
pub use entry::{Entry, case_label};
pub use letters::MOST_MOVE_BYTES;
pub use names::direction;
pub use play::{Adviser, Game, Outlook};
pub use plugin::{Catalog, Plugin, Sink, catalog};
pub use reach::Reach;
pub use request::{Detail, Request, Watcher};
pub use routes::{Listing, OptimalStates};
pub use statewalk_kit::host::{EngineSummary, Preparer, PreparingTime, parse_spec};
pub use typed::cache::EngineCache;
pub use typed::explore::Explore;
pub use typed::pack::{Batch, Pack};
pub use typed::prepare::{Prepare, Purpose};
pub use typed::record::{Record, Recorder, StateView, Step};
pub use typed::solve::Solve;
pub use vary::{Cells, Rank, Variations};
pub use verify::{Verified, VerifyError};
pub use walk::Walk;
