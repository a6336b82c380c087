//! Puzzles without their types, so that the commands are compiled once and not for each puzzle.
//!
//! This crate serves the commands, the pictures and the playground, and is no part of the public API.
//!
//! [`Case`] lists what only a puzzle's type can do, and `typed/` does it. That is all that is compiled
//! for each puzzle. Everything else is a method of `dyn Case`, over the one problem in `case.rs`.

#![expect(
    clippy::missing_errors_doc,
    reason = "the errors are those of the library"
)]

mod answer;
mod assess;
mod cache;
mod case;
mod check;
mod choices;
mod cost;
mod exact_cost;
mod letters;
mod names;
mod pack;
mod play;
mod plugin;
mod reach;
mod record;
mod request;
mod routes;
mod solve;
mod typed;
mod value;
mod vary;
mod verify;
mod walk;

pub use answer::{Answer, Ending, Improvement, Setup, SolveError, Walk, is_optimal};
pub use assess::{Assessment, Findings, Ruin};
pub use cache::EngineCache;
pub use case::{Batch, Case, Purpose};
pub use choices::Choices;
pub use cost::AnyCost;
pub use letters::MOST_MOVE_BYTES;
pub use names::direction;
pub use play::{Adviser, Game, Outlook};
pub use plugin::{Catalog, Entry, Plugin, Reading, case_label, catalog};
pub use reach::Reach;
pub use request::{Detail, Recorder, Request, Step, Watcher};
pub use routes::{Listing, OptimalStates};
pub use statewalk_kit::host::{EngineSummary, Preparer, PreparingTime, parse_spec};
pub use value::AnyState;
pub use vary::{Cells, Variations};
pub use verify::{Verified, VerifyError};
pub use walk::Locator;
