//! The engines. Any of them can stand in for another: only the guarantee and the speed differ.
//!
//! | Engine | Guarantee | Keeps |
//! |---|---|---|
//! | [`Bfs`], [`BidirectionalBfs`] | fewest moves; optimal with a uniform cost | every state reached |
//! | [`AStar`], [`Dijkstra`], [`Fringe`], [`BidirectionalAStar`] | optimal | every state reached |
//! | [`Iddfs`] | fewest moves; optimal with a uniform cost | one path and a bounded table |
//! | [`IdaStar`] | optimal | one path and a bounded table |
//! | `ParallelIdaStar`, with the feature `parallel` | optimal | one path a thread |
//! | [`WeightedAStar`] | within its weight | every state reached |
//! | [`AnytimeAStar`] | optimal if left to finish | every state reached |
//! | [`Greedy`], [`Dfs`] | none | every state reached |
//! | [`Beam`] | none, and it may give up | the states near its beam |
//!
//! An engine's type names only the state and the cost, so one engine can serve many problems.

mod beam;
mod best_first;
mod bfs;
mod bidirectional;
mod deepening;
mod dfs;
mod fringe;

pub use beam::Beam;
pub use best_first::{AStar, AnytimeAStar, Dijkstra, Greedy, WeightedAStar};
pub use bfs::Bfs;
pub use bidirectional::{BidirectionalAStar, BidirectionalBfs};
#[cfg(feature = "parallel")]
pub use deepening::ParallelIdaStar;
pub use deepening::{IdaStar, Iddfs};
pub use dfs::Dfs;
pub use fringe::Fringe;

use crate::store::{Keep, Lease, NodeId, Store, Tables, store_for};
use crate::{Context, Dominance, Guarantee, Indexing, SearchProblem, StopReason, Verdict};

/// A store that uses every capability that the search has.
#[inline]
fn open_store<'t, 'a, P: SearchProblem>(
    tables: &'t mut Tables<P::State, P::Cost>,
    keep: Keep,
    context: &Context<'a, P>,
) -> Lease<
    't,
    P::State,
    P::Cost,
    impl Indexing<P::State> + use<'a, P>,
    impl Dominance<P::State> + use<'a, P>,
> {
    Store::open(
        tables,
        keep,
        context.indexing(),
        context.dominance(),
        context.max_bytes(),
    )
}

/// Turns the end of a loop into a verdict: the goal's node, `None` if states ran out, or a stop.
#[inline]
fn conclude<P: SearchProblem>(
    context: &mut Context<'_, P>,
    store: &store_for!(P),
    end: Result<Option<NodeId>, StopReason>,
    guarantee: Guarantee,
) -> Verdict<P> {
    context.note_bytes(store.bytes(context.problem()));
    let reason = match end {
        Ok(Some(goal)) => return context.solved(store.path(goal), guarantee),
        Ok(None) => match context.exhausted() {
            Ok(()) => return Ok(None),
            Err(reason) => reason,
        },
        Err(reason) => reason,
    };
    // An engine that misses no cheapest route has ruled out everything within the limit.
    if reason == StopReason::Cost && guarantee == Guarantee::Optimal {
        context.note_lower_bound(context.max_cost());
    }
    store.note_nearest(context);
    Err(reason)
}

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
