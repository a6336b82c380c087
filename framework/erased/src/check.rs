//! Testing a case's promises. The checker sees the erased problem, and judges the real engines.

use std::panic::{AssertUnwindSafe, catch_unwind};

use statewalk::check::{Check, CheckReport};
use statewalk::{Capability, Context, Engine, Solution, StopReason, Verdict};

use crate::answer::{Ending, SolveError};
use crate::cache::EngineCache;
use crate::case::{AnyProblem, Case, Describe};
use crate::request::{Relay, Request};

/// Those that promise little come first: in a large space, they are the ones that find a route.
#[rustfmt::skip]
const STANDARD_ENGINES: [&str; 15] = [
    "greedy", "fess", "focal", "weighted-astar", "astar", "bfs", "dijkstra", "bidirectional-bfs",
    "bidirectional-astar", "anytime-astar", "bae", "anytime-beam", "fringe", "idastar", "iddfs",
];

impl dyn Case + '_ {
    /// Tests the promises within the limits of `request`, whose expansions are the states to explore.
    /// Beside the standard engines and the puzzle's own it runs those `named`, which must suit the case.
    pub fn check(
        &self,
        request: &Request<'_>,
        named: &[String],
    ) -> Result<CheckReport, SolveError> {
        // A panic will come again, where the checker can name its state.
        _ = catch_unwind(AssertUnwindSafe(|| self.try_first_moves(request)));
        let trial = |spec| {
            let (mut cache, request) = (EngineCache::default(), request.with_engine(Some(spec)));
            let needs = self.needs(&mut cache, spec, &[])?;
            Ok::<_, SolveError>(Trial {
                cache,
                request,
                needs,
            })
        };
        let problem = AnyProblem::new(self);
        let mut check = Check::without_engines(&problem).limits(request.limits);
        for spec in STANDARD_ENGINES.into_iter().chain(self.own_engines()) {
            if let Ok(engine) = trial(spec) {
                check = check.engine(spec, engine);
            }
        }
        for spec in named {
            check = check.engine(spec, trial(spec)?);
        }
        Ok(check.run())
    }

    /// A player may meet a limit in rules that the search leaves out. The rules then say so.
    fn try_first_moves(&self, request: &Request<'_>) {
        self.begin(request.limits);
        let controls = self.controls();
        for start in self.starts().take(1) {
            for (_, next, _) in controls.moves(&controls.start(&start)) {
                controls.state(&next);
            }
        }
    }
}

/// A typed engine as one of the erased problem.
struct Trial<'a> {
    cache: EngineCache,
    request: Request<'a>,
    needs: Vec<Capability>,
}

impl<'a> Engine<AnyProblem<'a>> for Trial<'_> {
    fn search(&mut self, context: &mut Context<'_, AnyProblem<'a>>) -> Verdict<AnyProblem<'a>> {
        // The checker tests abstractions by themselves.
        let mut without = Capability::ALL.to_vec();
        without.retain(|&it| it == Capability::Abstractions || !context.has(it));
        let (mut request, mut found) = (self.request.within(context.limits()), None);
        request.without = &without;
        let keep: Describe<'_> = &mut |answer, route| {
            if let Ending::Solved(_, guarantee) = answer.ending {
                found = Some(Solution::new(route.erased(), guarantee));
            }
        };
        let case = context.problem().case;
        let end = case.search(&mut self.cache, &request, &mut Relay::new(&mut ()), keep);
        match end.map(|answer| answer.ending) {
            Ok(Ending::Solved(..) | Ending::Unsolvable) => Ok(found),
            Ok(Ending::Stopped(reason, lower_bound)) => {
                context.note_lower_bound(lower_bound.into());
                Err(reason)
            }
            Err(error) => {
                if let SolveError::Search(error) = error {
                    context.fail(|| error);
                }
                Err(StopReason::GaveUp)
            }
        }
    }

    fn needs(&self) -> &[Capability] {
        &self.needs
    }
}
