//! Iterative deepening: depth-first passes under a bound that rises.

mod descent;
mod measure;
#[cfg(feature = "parallel")]
mod parallel;
mod pass;
mod table;

use descent::{End, Stacks};
use measure::{Measure, Moves, TotalCost};
#[cfg(feature = "parallel")]
pub use parallel::ParallelIdaStar;
use pass::Pass;

use super::engine_basics;
use crate::store::Tables;
use crate::{Context, Cost, Engine, SearchProblem, Verdict};

/// `K` is what the bound counts: moves or cost.
struct Deepening<S, C, K> {
    stacks: Stacks<S, C>,
    tables: Option<[Tables<S, K>; 2]>,
}

impl<S, C, K> Deepening<S, C, K> {
    const fn new() -> Self {
        Self {
            stacks: Stacks::new(),
            tables: Some([Tables::new(), Tables::new()]),
        }
    }
}

fn deepen<M: Measure<P>, P: SearchProblem>(
    engine: &mut Deepening<P::State, P::Cost, M::Bound>,
    context: &mut Context<'_, P>,
) -> Verdict<P> {
    let Deepening { stacks, tables } = engine;
    let mut table = tables.as_mut().map(|tables| table::open(tables, context));
    let mut next_bound = Some(M::Bound::ZERO);
    while let Some(bound) = next_bound {
        M::note_lower_bound(context, bound);
        let mut pass = Pass::<M, P>::begin(context, stacks, bound);
        let end = pass.run(context, table.as_mut(), u32::MAX);
        next_bound = pass.next_bound();
        let path = pass.path();
        context.note_bytes(
            stacks.bytes(context.problem())
                + table.as_ref().map_or(0, |it| it.bytes(context.problem())),
        );
        if end == Ok(End::Goal) {
            return context.solved(path, M::GUARANTEE);
        }
        context.note_path(path);
        end?;
        if let Some(table) = &mut table {
            table.next_pass();
        }
    }
    Ok(None)
}

/// Iterative deepening on the number of moves: finds the fewest, which is optimal if the cost is uniform.
///
/// It keeps one path and a bounded table of states, and tries the last move listed first.
pub struct Iddfs<S, C>(Deepening<S, C, u32>);

/// IDA*: iterative deepening on the cost so far plus the heuristic. Optimal.
///
/// It keeps one path and a bounded table of states, and tries the last move listed first. It
/// makes a pass for each distinct total, so it suits costs that take few values.
pub struct IdaStar<S, C>(Deepening<S, C, C>);

macro_rules! deepening_engines {
    ($($name:ident by $measure:ident),*) => {$(
        impl<S, C: Cost> $name<S, C> {
            /// An engine with a transposition table of at most 256 MiB, or half the memory limit.
            pub const fn new() -> Self {
                Self(Deepening::new())
            }

            /// Keeps or drops the table. Without it each state is far cheaper, but is expanded
            /// once for every path to it: right for sliding tiles, and hopeless on an open grid.
            #[must_use]
            pub fn table(mut self, is_kept: bool) -> Self {
                self.0.tables = is_kept.then(|| [Tables::new(), Tables::new()]);
                self
            }
        }

        engine_basics!($name, Default);

        impl<P: SearchProblem> Engine<P> for $name<P::State, P::Cost> {
            fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
                deepen::<$measure, P>(&mut self.0, context)
            }
        }
    )*};
}

deepening_engines!(Iddfs by Moves, IdaStar by TotalCost);
