//! Testing a case's promises. The checker sees the erased problem, and judges the real engines.

use std::panic::{AssertUnwindSafe, catch_unwind};

use statewalk::check::{Check, CheckReport};

use crate::answer::SolveError;
use crate::case::Case;
use crate::problem::AnyProblem;
use crate::request::Request;

/// Those that promise little come first: in a large space, they are the ones that find a route.
#[rustfmt::skip]
const STANDARD_ENGINES: [&str; 15] = [
    "greedy", "fess", "focal", "weighted-astar", "astar", "bfs", "dijkstra", "bidirectional-bfs",
    "bidirectional-astar", "anytime-astar", "bae", "anytime-beam", "fringe", "idastar", "iddfs",
];

impl dyn Case {
    /// Tests the promises within the limits of `request`, whose expansions are the states to explore.
    /// Beside the standard engines and the puzzle's own it runs those `named`, which must suit the case.
    pub fn check(
        &self,
        request: &Request<'_>,
        named: &[String],
    ) -> Result<CheckReport, SolveError> {
        // A panic will come again, where the checker can name its state.
        drop(catch_unwind(AssertUnwindSafe(|| {
            self.try_first_moves(request);
        })));
        let problem = AnyProblem::new(self);
        let mut check = Check::without_engines(&problem).limits(request.limits);
        for spec in STANDARD_ENGINES.into_iter().chain(self.own_engines()) {
            if let Ok(engine) = self.trial(spec, request) {
                check = check.engine(spec, engine);
            }
        }
        for spec in named {
            check = check.engine(
                spec,
                self.trial(spec, request).map_err(SolveError::Unsuited)?,
            );
        }
        Ok(check.run())
    }

    /// A player may meet a limit in rules that the search leaves out. The rules then say so.
    fn try_first_moves(&self, request: &Request<'_>) {
        self.begin(request.limits);
        let controls = self.controls();
        if let Some(start) = self.starts().next() {
            controls.moves(&controls.start(&start), &mut |_, next, _| {
                drop(controls.state(&next));
            });
        }
    }
}
