//! Lending a typed engine to the checker, which sees the erased problem.

use statewalk::{
    Capability, Context, Engine, Error, Outcome, Route, Solution, StopReason, Verdict,
};
use statewalk_kit::{Puzzle, host};

use crate::cost::AnyCost;
use crate::problem::AnyProblem;
use crate::request::{Relay, Request};
use crate::typed::puzzle::Typed;
use crate::value::{AnyAction, AnyState, ExactCost};

/// The part of [`Case`](crate::Case) that lends its engines to the checker.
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
        host::own_engines::<P>()
    }

    fn trial<'a>(&'a self, spec: &str, request: &Request<'a>) -> Result<Trial<'a>, String> {
        let mut engine = host::build(&(self.engines)(), spec).map_err(|error| error.to_string())?;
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

fn erased_route<'a, P: Puzzle>(route: &Route<P>) -> Route<AnyProblem<'a>> {
    let states = route.states().iter().cloned().map(AnyState::new);
    let actions = route.actions().iter().cloned().map(AnyAction::new);
    Route::new(
        states.collect(),
        actions.collect(),
        ExactCost::new(route.cost()),
    )
}
