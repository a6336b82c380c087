//! State-space search: describe a problem once, and run any engine on it.
//!
//! A problem implements [`SearchProblem`], or is made from closures with [`problem`]. An
//! [`Engine`] from [`engines`] searches it. [`Search`] adds limits, cancelling and an observer.
//! The [`Outcome`] is a route with a [`Guarantee`], a proof that there is none, or a stop.
//!
//! ```
//! use statewalk::{Engine, engines::AStar, problem};
//!
//! // From 1 to 100, where adding one costs 1 and doubling costs 2.
//! let doubling = problem(1_u32, |&n| [(n + 1, 1_u32), (n * 2, 2)], |&n| n == 100);
//! let report = AStar::new().solve(&doubling)?;
//! assert_eq!(report.cost(), Some(13));
//! # Ok::<(), statewalk::Error>(())
//! ```

#![expect(
    clippy::inline_always,
    reason = "an engine's loop, its tables and the problem's rules must compile as one piece"
)]

pub mod capability;
pub mod check;
mod clock;
mod closures;
mod compact;
mod context;
mod cost;
mod dense;
mod distances;
mod engine;
pub mod engines;
mod error;
mod explore;
mod facts;
mod frontier;
mod graph;
mod hint;
mod limits;
mod memory;
mod observer;
mod ongoing;
mod outcome;
pub mod pattern;
mod problem;
mod reached;
mod route;
mod routes;
mod search;
#[doc(hidden)]
pub mod slots;
mod stats;
mod stop;
mod verify;
#[doc(hidden)]
pub mod wording;

pub use capability::{
    Abstractions, Capability, Dominance, Guidance, Indexing, Packing, Pruning, Reversal, Symmetry,
};
pub use clock::set_clock;
pub use closures::{ClosureProblem, problem, problem_mut, try_problem, unweighted_problem};
pub use compact::Compact;
pub use context::Context;
pub use cost::{Cost, Elapsed, Fixed, Pair};
pub use dense::DenseSearch;
pub use distances::{DistanceField, Distances, Findings, NearestFirst, Survey};
pub use engine::{Engine, Resume};
pub use error::{Error, Unfinished};
pub use explore::Census;
pub use frontier::Frontier;
pub use limits::{Budget, Cancel, Limits};
pub use observer::{Event, Observer};
pub use ongoing::Ongoing;
pub use outcome::{Guarantee, Outcome, Report, Solution, Stop, Verdict};
pub use problem::SearchProblem;
pub use reached::{Keep, Lookup, NodeId, Reached};
pub use route::Route;
pub use routes::{RouteCount, Routes};
pub use search::Search;
pub use stats::Stats;
pub use stop::{Reason, StopReason};
pub use verify::{IllegalMove, Verification};
