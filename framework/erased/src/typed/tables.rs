//! The tables of a case's abstractions, and sharing them among cases.

use std::any::Any;
use std::sync::{Arc, PoisonError};

use statewalk::pattern::{Lookups, Tables};
use statewalk::{
    Abstractions, Cost, Error, Event, Observer, Reason, Search, SearchProblem, StopReason,
    Unfinished,
};
use statewalk_kit::host::Preparer;
use statewalk_kit::{Preparation, Puzzle};

/// Tables are kept for this many goals, since every case of a file may have a new one.
const GOALS_KEPT: usize = 4;
/// No `--time-limit` bounds shared tables, so maps that forget too little would fill the memory.
const MOST_STATES: u64 = 30_000_000;
const TOO_LARGE: Reason = Reason {
    name: "tables-too-large",
    message: "its abstractions leave over 30 million states; forget more",
};

pub(crate) enum CaseTables<P: SearchProblem> {
    None,
    Built(Arc<Tables<P::State>>),
    /// An engine that asks for a heuristic gets this error, and any other has no need of it.
    Failed(Box<Error>),
}

/// What came of building for one goal. A limit is remembered, so that each case does not reach it again.
struct Shared<P: SearchProblem> {
    goal: (P::State, u64),
    built: Result<Arc<Tables<P::State>>, StopReason>,
}

impl<P: Puzzle> CaseTables<P> {
    #[inline]
    pub(crate) fn prepare(
        problem: &P,
        preparer: &Preparer,
        preparation: &mut Preparation<'_>,
    ) -> Result<Self, StopReason> {
        let (Some(abstractions), Some(kept)) = (problem.abstractions(), &preparer.shared_tables)
        else {
            return Ok(Self::None);
        };
        let built = match abstractions.goal() {
            None => build(problem, preparation),
            Some(goal) => preparation.shared(|preparation| {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                share(problem, goal, &mut kept, preparation)
            }),
        };
        match built {
            Ok(tables) => Ok(Self::Built(tables)),
            Err(Unfinished::Failed(error)) => Ok(Self::Failed(Box::new(error))),
            Err(Unfinished::Stopped(reason)) => Err(reason),
        }
    }
}

/// The tables among `kept` that serve `problem`, or else new ones, which join them.
fn share<P: Puzzle>(
    problem: &P,
    goal: (P::State, u64),
    kept: &mut Vec<Box<dyn Any + Send>>,
    preparation: &Preparation<'_>,
) -> Result<Arc<Tables<P::State>>, Unfinished> {
    let earlier = kept.iter().filter_map(|it| it.downcast_ref::<Shared<P>>());
    let mut earlier = earlier.filter(|it| it.goal == goal).map(|it| &it.built);
    if let Some(built) = earlier.find(|it| it.as_ref().map_or(true, |tables| tables.serve(problem)))
    {
        return built.clone().map_err(Unfinished::Stopped);
    }
    kept.truncate(GOALS_KEPT - 1);
    let built = match build(problem, preparation) {
        Err(Unfinished::Stopped(reason)) => Err(reason),
        built => Ok(built?),
    };
    let shared = Shared::<P> {
        goal,
        built: built.clone(),
    };
    kept.insert(0, Box::new(shared));
    built.map_err(Unfinished::Stopped)
}

fn build<P: Puzzle>(
    problem: &P,
    preparation: &Preparation<'_>,
) -> Result<Arc<Tables<P::State>>, Unfinished> {
    let limits = preparation.limits().expanded(MOST_STATES);
    let mut progress = Progress(preparation);
    let search = Search::new(problem).limits(&limits).observer(&mut progress);
    search
        .build_tables()
        .map(Arc::new)
        .map_err(|end| match end {
            Unfinished::Stopped(StopReason::Expansions) => {
                Unfinished::Stopped(StopReason::Rules(&TOO_LARGE))
            }
            end => end,
        })
}

struct Progress<'a>(&'a Preparation<'a>);

impl<S, C> Observer<S, C> for Progress<'_> {
    fn observe(&mut self, event: Event<'_, S, C>) {
        // The size of a table is known only once it is full, so the widest layer stands for the rest.
        if let Event::Progress(stats) = event {
            let total = stats.expanded + stats.peak_frontier;
            self.0
                .progress("building pattern tables", stats.expanded, total);
        }
    }

    fn follows_steps(&self) -> bool {
        false
    }
}

impl<P: SearchProblem> Lookups<P> for CaseTables<P> {
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        match self {
            // Rules without the capability then leave no code here.
            Self::Built(tables) if problem.abstractions().is_some() => {
                tables.estimate(problem, state)
            }
            _ => P::Cost::ZERO,
        }
    }

    fn test(&self, problem: &P, state: &P::State) -> Result<(), Error> {
        match self {
            Self::Built(tables) if problem.abstractions().is_some() => tables.test(problem, state),
            Self::Failed(error) => Err(Error::clone(error)),
            _ => Ok(()),
        }
    }
}
