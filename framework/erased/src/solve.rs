//! Searching one case with an engine chosen by name.

use statewalk::{Capability, StopReason};
use statewalk_kit::host::general_engine;

use crate::answer::{Answer, Ending, SolveError, is_optimal};
use crate::cache::EngineCache;
use crate::case::{AnyProblem, Case, Describe};
use crate::request::{Relay, Request, Watcher};

/// A search that ends within these is not worth waking threads for.
const FEW_EXPANSIONS: u64 = 4096;

impl dyn Case + '_ {
    /// Why the engine that `spec` names cannot search this case, if it cannot.
    pub fn suits(
        &self,
        cache: &mut EngineCache,
        spec: &str,
        without: &[Capability],
    ) -> Result<(), String> {
        let needs = self.needs(cache, spec, without);
        needs.map(drop).map_err(|error| error.to_string())
    }

    /// Searches this case. It fails if the engine does not suit it, or the route does not replay.
    pub fn solve(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, SolveError> {
        let describe: Describe<'_> = &mut |answer, route| self.describe(answer, route, request);
        self.run(cache, request, &mut Relay::new(watcher), describe)
    }

    /// Runs the engine that `request` names, or else the default one.
    pub(crate) fn run(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        relay: &mut Relay<'_>,
        describe: Describe<'_>,
    ) -> Result<Answer, SolveError> {
        let mut spec = request.engine.is_none().then(|| self.default_engine());
        let mut end = self.search(cache, &request.with_engine(spec), relay, describe);
        if matches!(end, Err(SolveError::Unsuited(_))) && spec.is_some_and(|it| cache.holds(it)) {
            spec = Some(general_engine(&AnyProblem::new(self)));
            end = self.search(cache, &request.with_engine(spec), relay, describe);
        }
        if let Ok(answer) = &mut end {
            answer.setup.default_engine = spec;
            answer.improvements = std::mem::take(&mut relay.improvements);
        }
        end
    }

    /// Searches for a proved optimum, whatever engine `request` names: with the default engine, or
    /// with its parallel form if that pays and the case `has_spare_threads`.
    pub fn solve_optimally(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        has_spare_threads: bool,
        watcher: &mut dyn Watcher,
    ) -> Result<Answer, SolveError> {
        let parallel = has_spare_threads.then(|| self.parallel_engine()).flatten();
        let brief = parallel.map(|_| request.limits.clone().expanded(FEW_EXPANSIONS));
        let mut first = request.within(brief.as_ref().unwrap_or(request.limits));
        first.engine = None;
        let end = self.solve(cache, &first, watcher);
        let next = match end.as_ref().map(|answer| answer.ending) {
            Ok(Ending::Stopped(StopReason::Expansions, _)) if parallel.is_some() => parallel,
            // A default engine that proves less than it should gives way.
            Ok(Ending::Solved(_, guarantee)) if !is_optimal(guarantee) => Some("astar"),
            _ => return end,
        };
        let mut answer = self.solve(cache, &request.with_engine(next), watcher)?;
        answer.setup.default_engine = next;
        Ok(answer)
    }

    /// An engine that does the work of the default one on several threads, if any is faster.
    fn parallel_engine(&self) -> Option<&'static str> {
        // With either of these, one thread outruns several that hash.
        let has_arrays = self.indexing().is_some() || self.dominance().is_some();
        match self.default_engine() {
            "bfs" if !has_arrays && self.uniform_cost().is_some() => Some("parallel-bfs"),
            "idastar:table=off" => Some("parallel-idastar"),
            _ => None,
        }
    }
}
