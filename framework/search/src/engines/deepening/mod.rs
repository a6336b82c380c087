//! Iterative deepening: depth-first passes under a bound that rises.

mod measure;
#[cfg(feature = "parallel")]
mod parallel;
mod pass;
mod table;

use measure::{Measure, Moves, TotalCost};
#[cfg(feature = "parallel")]
pub use parallel::ParallelIdaStar;
use pass::{Pass, deepen};
use table::Table;

use super::engine_basics;
use crate::{Context, Cost, Engine, Reached, Resume, SearchProblem, Verdict};

struct Deepening<S, C, K> {
    pass: Pass<S, C, K>,
    table: Option<[Reached<S, K>; 2]>,
}

impl<S, C, K: Cost> Deepening<S, C, K> {
    const fn new() -> Self {
        Self {
            pass: Pass::EMPTY,
            table: Some([Reached::new(), Reached::new()]),
        }
    }

    fn resume<P: SearchProblem<State = S, Cost = C>, M: Measure<P, Bound = K>>(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Verdict<P> {
        let Some(halves) = &mut self.table else {
            return deepen::<P, M>(context, &mut self.pass, &mut ());
        };
        let mut table = table::resume(halves, context);
        let verdict = deepen::<P, M>(context, &mut self.pass, &mut table);
        if !context.is_paused() {
            // That empties both halves.
            table.next_pass();
            table.next_pass();
        }
        verdict
    }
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
                self.0.table = is_kept.then(Default::default);
                self
            }
        }

        engine_basics!($name, Default);

        impl<P: SearchProblem> Engine<P> for $name<P::State, P::Cost> {
            fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
                if let Some(halves) = &mut self.0.table {
                    table::begin(halves, context);
                }
                self.0.pass.path.clear();
                pass::begin::<P, $measure>(context, &mut self.0.pass, Cost::ZERO);
                self.resume(context)
            }
        }

        impl<P: SearchProblem> Resume<P> for $name<P::State, P::Cost> {
            fn resume(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
                self.0.resume::<P, $measure>(context)
            }

            fn note_paths(&self, context: &mut Context<'_, P>) {
                self.0.pass.note_paths(context);
            }
        }
    )*};
}

deepening_engines!(Iddfs by Moves, IdaStar by TotalCost);
