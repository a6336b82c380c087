//! The tables of a case's abstractions, and sharing them among cases.

use std::any::Any;
use std::sync::{Arc, PoisonError};

use statewalk::pattern::{Lookups, Tables};
use statewalk::{
    Abstractions, Cost, Error, Reason, Search, SearchProblem, Stats, StopReason, Unfinished,
};
use statewalk_kit::host::Preparer;
use statewalk_kit::{Preparation, Puzzle};

use crate::request::Relay;

/// Tables are kept for this many goals, since every case of a file may have a new one.
const GOALS_KEPT: usize = 4;
/// No `--time-limit` bounds shared tables, so maps that forget too little would fill the memory.
const MOST_STATES: u64 = 30_000_000;
const TOO_LARGE: Reason = Reason {
    name: "tables-too-large",
    message: "its abstractions leave over 30 million states; forget more",
};

pub(crate) type CaseTables<P> = Arc<dyn Lookups<P> + Send + Sync>;
type Built<S, C> = Result<Arc<Tables<S, C>>, Unfinished>;

/// What came of building for one goal. A limit is remembered, so that each case does not reach it again.
struct Shared<P: SearchProblem> {
    goal: (P::State, u64),
    built: Built<P::State, P::Cost>,
}

pub(super) fn prepare<P: Puzzle, A: Abstractions<P::State>>(
    problem: &P,
    abstractions: Option<A>,
    preparer: &Preparer,
    preparation: &mut Preparation<'_>,
) -> Result<Option<CaseTables<P>>, StopReason> {
    // An `Option` has no size only if it cannot be `Some`, and then the rest is not compiled.
    if const { size_of::<Option<A>>() == 0 } {
        return Ok(None);
    }
    let (Some(abstractions), Some(kept)) = (abstractions, &preparer.shared_tables) else {
        return Ok(None);
    };
    let built = match abstractions.goal() {
        None => build(problem, preparation),
        Some(goal) => preparation.shared(|preparation| {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            share(problem, goal, &mut kept, preparation)
        }),
    };
    match built {
        Ok(tables) => Ok(Some(tables)),
        Err(Unfinished::Failed(error)) => Ok(Some(Arc::new(Failed(error)))),
        Err(Unfinished::Stopped(reason)) => Err(reason),
    }
}

/// The tables among `kept` that serve `problem`, or else new ones, which join them.
fn share<P: Puzzle>(
    problem: &P,
    goal: (P::State, u64),
    kept: &mut Vec<Box<dyn Any + Send>>,
    preparation: &Preparation<'_>,
) -> Built<P::State, P::Cost> {
    for earlier in kept.iter().filter_map(|it| it.downcast_ref::<Shared<P>>()) {
        if earlier.goal == goal && earlier.built.as_ref().map_or(true, |it| it.serve(problem)) {
            return earlier.built.clone();
        }
    }
    kept.truncate(GOALS_KEPT - 1);
    let built = build(problem, preparation);
    if !matches!(built, Err(Unfinished::Failed(_))) {
        let built = built.clone();
        kept.insert(0, Box::new(Shared::<P> { goal, built }));
    }
    built
}

fn build<P: Puzzle>(problem: &P, preparation: &Preparation<'_>) -> Built<P::State, P::Cost> {
    let limits = preparation.limits().expanded(MOST_STATES);
    // The size of a table is known only once it is full, so the widest layer stands for the rest.
    let mut progress = |stats: &Stats| {
        let total = stats.expanded + stats.peak_frontier;
        preparation.progress("building pattern tables", stats.expanded, total);
    };
    let mut relay = Relay::new(&mut progress);
    let search = Search::new(problem).limits(&limits).observer(&mut relay);
    match search.build_tables() {
        Err(Unfinished::Stopped(StopReason::Expansions)) => {
            Err(Unfinished::Stopped(StopReason::Rules(&TOO_LARGE)))
        }
        built => built.map(Arc::new),
    }
}

/// An engine that asks for a heuristic gets this error, and any other has no need of it.
struct Failed(Error);

impl<P: SearchProblem> Lookups<P> for Failed {
    fn estimate(&self, _: &P, _: &P::State) -> P::Cost {
        P::Cost::ZERO
    }

    fn test(&self, _: &P, _: &P::State) -> Result<(), Error> {
        Err(self.0.clone())
    }
}
