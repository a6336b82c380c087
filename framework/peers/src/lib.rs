//! The searches of the `pathfinding` crate, as statewalk engines.
//!
//! This crate uses only statewalk's public API, so it also shows how an outside crate adds engines.
//!
//! ```
//! use statewalk::{Engine, unweighted_problem};
//! use statewalk_peers::Pathfinding;
//!
//! let doubling = unweighted_problem(1_u32, |&n| [n + 1, n * 2], |&n| n == 100);
//! assert_eq!(Pathfinding::Bfs.solve(&doubling)?.cost(), Some(8));
//! # Ok::<(), statewalk::Error>(())
//! ```

mod adapter;
mod engine;
mod set;
mod usage;
mod wrappers;

pub use engine::Pathfinding;
pub use set::Peers;
