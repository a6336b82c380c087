//! Testing a case's promises. The checker sees the erased problem, and judges the real engines.

use statewalk::check::{Check, CheckReport};
use statewalk::{
    Capability, Context, Engine, Error, Outcome, Route, Solution, StopReason, Verdict,
};
use statewalk_kit::{Engines, Puzzle};

use crate::host::Built;
use crate::problem::{AnyProblem, AnyRoute};
use crate::solve::Relay;
use crate::value::{AnyAction, AnyState, ExactCost};
use crate::{AnyCost, Case, Request, SolveError, Typed};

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
}

/// The part of [`Case`] that lends its engines to the checker.
pub(crate) trait Trials {
    fn own_engines(&self) -> Vec<&'static str>;

    /// The engine that `spec` names, or why it does not suit the case.
    fn trial<'a>(&'a self, spec: &str, request: &Request<'a>) -> Result<Trial<'a>, String>;
}

/// A typed engine as one of the erased problem.
pub(crate) struct Trial<'a> {
    request: Request<'a>,
    needs: Vec<Capability>,
    search: TypedSearch<'a>,
}

type TypedSearch<'a> = Box<dyn FnMut(&Request<'_>) -> Result<End<'a>, Error> + 'a>;
/// A verdict, and the lower bound of a stop.
type End<'a> = (Verdict<AnyProblem<'a>>, Option<ExactCost>);

impl<P: Puzzle> Trials for Typed<P> {
    fn own_engines(&self) -> Vec<&'static str> {
        Engines::<P>::own_names()
    }

    fn trial<'a>(&'a self, spec: &str, request: &Request<'a>) -> Result<Trial<'a>, String> {
        let mut engine: Built<P> = (self.engines)()
            .build(spec)
            .map_err(|error| error.to_string())?;
        engine.suits(&self.problem, &[])?;
        let needs = engine.needs().to_vec();
        let search = Box::new(move |request: &Request<'_>| {
            engine.prepare(&self.problem, request.preparer);
            let mut watcher = ();
            let mut relay = Relay::new(&mut watcher);
            let search = request.search(&self.problem, AnyCost::to_cost, &mut relay);
            Ok(match search.run(&mut engine)?.outcome() {
                Outcome::Solved(solution) => {
                    let route = erased_route(solution.route());
                    (Ok(Some(Solution::new(route, solution.guarantee()))), None)
                }
                Outcome::Unsolvable => (Ok(None), None),
                Outcome::Stopped(stop) => {
                    (Err(stop.reason()), Some(ExactCost::new(stop.lower_bound())))
                }
            })
        });
        Ok(Trial {
            request: *request,
            needs,
            search,
        })
    }
}

impl<'a> Engine<AnyProblem<'a>> for Trial<'a> {
    fn search(&mut self, context: &mut Context<'_, AnyProblem<'a>>) -> Verdict<AnyProblem<'a>> {
        let all = Capability::ALL.iter().copied();
        let without: Vec<_> = all.filter(|&capability| !context.has(capability)).collect();
        let (limits, without) = (context.limits(), &without[..]);
        match (self.search)(&Request {
            limits,
            without,
            ..self.request
        }) {
            Ok((verdict, lower_bound)) => {
                lower_bound.inspect(|&bound| context.note_lower_bound(bound));
                verdict
            }
            Err(error) => {
                context.fail(|| error);
                Err(StopReason::GaveUp)
            }
        }
    }

    fn needs(&self) -> &[Capability] {
        &self.needs
    }
}

fn erased_route<'a, P: Puzzle>(route: &Route<P>) -> AnyRoute<'a> {
    let states = route.states().iter().cloned().map(AnyState::new);
    let actions = route.actions().iter().cloned().map(AnyAction::new);
    Route::new(
        states.collect(),
        actions.collect(),
        ExactCost::new(route.cost()),
    )
}
