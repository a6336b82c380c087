//! Tables of results, and pictures of routes and searches, all drawn from a puzzle's scenes.
//!
//! This crate serves `statewalk-commands`, and is no part of the public API. It turns a [`Run`]
//! into text, and knows no command, file or terminal. A search that is shown runs twice: once for
//! its answer and its time, and once more, through [`Rerun`], to be recorded.

#![expect(
    clippy::missing_errors_doc,
    reason = "each error is that of the caller's own `Rerun` or writer"
)]

mod abridge;
mod layout;
pub mod page;
mod palette;
mod picture;
pub mod plot;
mod recording;
mod route;
mod run;
mod svg;
pub mod table;
pub mod text;
pub mod trace;
pub mod units;

pub use page::{Findings, Page};
pub use palette::Palette;
pub use picture::{Picture, Region, Scenery};
pub use run::{Rerun, Run};
pub use svg::{Sheet, animation};
