//! The engines. Any of them can stand in for another: only the guarantee and the speed differ.
//!
//! | Engine | Guarantee | Keeps |
//! |---|---|---|
//! | [`Bfs`], [`BidirectionalBfs`] | fewest moves; optimal with a uniform cost | every state reached |
//! | [`AStar`], [`Dijkstra`], [`Fringe`], [`BidirectionalAStar`], [`BaeStar`] | optimal | every state reached |
//! | [`Iddfs`] | fewest moves; optimal with a uniform cost | one path and a bounded table |
//! | [`IdaStar`] | optimal | one path and a bounded table |
//! | `ParallelBfs`, with the feature `parallel` | as `Bfs` | every state reached |
//! | `ParallelIdaStar`, with the feature `parallel` | optimal | one path a thread |
//! | [`WeightedAStar`], [`Focal`] | within its weight | every state reached |
//! | [`AnytimeAStar`], [`AnytimeBeam`] | optimal if left to finish | every state reached |
//! | [`Greedy`], [`Dfs`], [`Fess`], [`Novelty`] | none | every state reached |
//! | [`Beam`] | none, and it may give up | the states near its beam |
//!
//! An engine's type names only the state and the cost, so one engine can serve many problems.
//! All are written with the public API alone.

mod anytime;
mod anytime_beam;
mod astar;
mod beam;
mod best_first;
mod bfs;
mod bidirectional;
mod deepening;
mod dfs;
mod fess;
mod focal;
mod fringe;
mod guess;
mod incumbent;
mod novelty;
mod order;
#[cfg(feature = "parallel")]
mod parallel_bfs;
#[cfg(feature = "parallel")]
mod parallel_idastar;
mod transpositions;

pub use anytime::AnytimeAStar;
pub use anytime_beam::AnytimeBeam;
pub use astar::{AStar, Dijkstra, Greedy, WeightedAStar};
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional::{BaeStar, BidirectionalAStar, BidirectionalBfs};
pub use deepening::{IdaStar, Iddfs};
pub use dfs::Dfs;
pub use fess::{FeatureSpace, Fess};
pub use focal::Focal;
pub use fringe::Fringe;
pub use novelty::Novelty;
#[cfg(feature = "parallel")]
pub use parallel_bfs::ParallelBfs;
#[cfg(feature = "parallel")]
pub use parallel_idastar::ParallelIdaStar;

/// Implements `Debug` by the engine's name, and `Default` by `new` where that takes nothing.
macro_rules! engine_basics {
    ($name:ident) => {
        impl<S, C: $crate::Cost> std::fmt::Debug for $name<S, C> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter
                    .debug_struct(stringify!($name))
                    .finish_non_exhaustive()
            }
        }
    };
    ($name:ident, Default) => {
        engine_basics!($name);

        impl<S, C: $crate::Cost> Default for $name<S, C> {
            fn default() -> Self {
                Self::new()
            }
        }
    };
}

use engine_basics;
