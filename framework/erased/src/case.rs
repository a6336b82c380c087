//! One case of any puzzle.

use statewalk::StopReason;
use statewalk_kit::Puzzle;

use crate::answer::{Answer, Ending, SolveError, is_optimal};
use crate::problem::Rules;
use crate::request::{Request, Watcher};
use crate::typed::cache::EngineCache;
use crate::typed::explore::Explore;
use crate::typed::pack::Pack;
use crate::typed::prepare::Prepare;
use crate::typed::puzzle::Typed;
use crate::typed::record::Record;
use crate::typed::solve::Solve;
use crate::typed::trial::Trials;

/// A search that ends within these is not worth waking threads for.
const FEW_EXPANSIONS: u64 = 4096;

/// One case of any puzzle.
#[expect(private_bounds, reason = "only this crate asks the rules themselves")]
pub trait Case: Send + Sync + Prepare + Solve + Record + Explore + Pack + Rules + Trials {}

impl<P: Puzzle> Case for Typed<P> {}

impl dyn Case {
    /// Searches for a proved optimum, whatever engine `request` names: with the default engine, or
    /// with its parallel form if that pays and the case `has_spare_threads`.
    #[inline]
    pub fn solve_optimally(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        has_spare_threads: bool,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, SolveError> {
        let parallel = has_spare_threads.then(|| self.parallel_engine()).flatten();
        let brief = parallel.map(|_| request.limits.clone().expanded(FEW_EXPANSIONS));
        let limits = brief.as_ref().unwrap_or(request.limits);
        let mut solve = |engine, limits| {
            self.solve(
                cache,
                &Request {
                    engine,
                    ..request.within(limits)
                },
                watcher,
            )
        };
        let first = solve(None, limits);
        let next = match first.as_ref().map(|answer| answer.ending) {
            Ok(Ending::Stopped(StopReason::Expansions, _)) => parallel,
            // A default engine that proves less than it should gives way.
            Ok(Ending::Solved(_, guarantee)) if !is_optimal(guarantee) => Some("astar"),
            _ => None,
        };
        let Some(engine) = next else {
            return first;
        };
        let mut answer = solve(next, request.limits)?;
        answer.setup.default_engine = Some(engine);
        Ok(answer)
    }
}
