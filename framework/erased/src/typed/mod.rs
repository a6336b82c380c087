//! What is compiled for each puzzle. It only takes types off and puts them on: a line that is added
//! here lengthens every plugin's build.

mod capabilities;
mod rules;
mod tables;

use std::any::TypeId;
use std::borrow::Cow;

use statewalk::{Census, Error, Outcome, Route};
use statewalk_kit::host::{Built, Preparer, PreparingTime};
use statewalk_kit::{Backdrop, Engines, PrepareError, Puzzle, Scene};

use crate::answer::{Answer, Ending, SolveError};
use crate::cache::EngineCache;
use crate::case::{AnyRoute, Batch, Case, Describe, Purpose, TypedRoute};
use crate::cost::AnyCost;
use crate::exact_cost::ExactCost;
use crate::pack;
use crate::request::{Relay, Request, Watcher};
use crate::value::{Action, AnyState, State};

/// A case with its type, and the way to the engines that its registry has for that type.
pub(crate) struct Typed<P: Puzzle> {
    pub(crate) problem: P,
    pub(crate) engines: fn() -> Engines<P>,
    pub(crate) tables: Option<tables::CaseTables<P>>,
}

impl<P: Puzzle> Case for Typed<P> {
    fn chosen_options(&self) -> Vec<(&'static str, String)> {
        self.problem.chosen_options()
    }

    fn quick_engine(&self) -> &'static str {
        self.problem.quick_engine()
    }

    fn notation(&self) -> &'static str {
        self.problem.notation()
    }

    fn backdrop(&self) -> Option<Backdrop> {
        self.problem.backdrop()
    }

    fn scene(&self, state: &AnyState) -> Scene {
        self.problem.scene(state.get())
    }

    fn prepare(
        &mut self,
        preparer: &Preparer,
        purpose: Purpose,
        time: &mut PreparingTime,
    ) -> Result<(), PrepareError> {
        let problem = &mut self.problem;
        preparer.run(time, &mut |preparation| {
            match (purpose, problem.prepares_moves()) {
                (Purpose::Routes, _) => problem.prepare_for_routes(preparation)?,
                (Purpose::Moves, false) | (Purpose::Play, true) => {}
                _ => problem.prepare(preparation)?,
            }
            if purpose != Purpose::Moves {
                let abstractions = problem.abstractions();
                self.tables = tables::prepare(problem, abstractions, preparer, preparation)?;
            }
            Ok(())
        })
    }

    fn explore(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Result<Census, Error> {
        let mut relay = Relay::new(watcher);
        let search = request.search(&self.problem, AnyCost::to_cost, &mut relay);
        search.explore()
    }

    fn expand_packed(&self, states: &[u8], batch: &mut Batch) -> Result<u64, String> {
        pack::expand(&self.problem, self.problem.packing(), states, batch)
    }
}

impl<P: Puzzle> Typed<P> {
    fn engine<'a>(
        &self,
        cache: &'a mut EngineCache,
        spec: &str,
    ) -> Result<&'a mut Built<P>, SolveError> {
        let build = || Ok(Box::new((self.engines)().build(spec)?) as _);
        let engine = cache.engine(TypeId::of::<P>(), spec, &build)?;
        Ok(engine.downcast_mut().expect("it was chosen by its type"))
    }

    fn answer(&self, outcome: &Outcome<P>, describe: Describe<'_>) -> Answer {
        let (ending, route) = match outcome {
            Outcome::Solved(solution) => {
                let route = solution.route();
                let cost = AnyCost::of(route.cost());
                (Ending::Solved(cost, solution.guarantee()), Some(route))
            }
            Outcome::Unsolvable => (Ending::Unsolvable, None),
            Outcome::Stopped(stop) => {
                let lower_bound = AnyCost::of(stop.lower_bound());
                (Ending::Stopped(stop.reason(), lower_bound), stop.nearest())
            }
        };
        let mut answer = Answer::new(ending);
        answer.warning = self.problem.warning(outcome);
        if let Some(route) = route {
            describe(&mut answer, &RouteOf(&self.problem, Cow::Borrowed(route)));
        }
        answer
    }
}

struct RouteOf<'a, P: Puzzle>(&'a P, Cow<'a, Route<P>>);

impl<P: Puzzle> TypedRoute for RouteOf<'_, P> {
    fn actions(&self) -> usize {
        self.1.actions().len()
    }

    fn end(&self) -> Option<AnyState> {
        self.1.states().last().map(State::erased)
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves(&self.1)
    }

    fn scenes(&self) -> Box<dyn Iterator<Item = Scene> + '_> {
        Box::new(self.0.scenes(&self.1))
    }

    fn erased<'a>(&self) -> AnyRoute<'a> {
        let states = mapped(self.1.states(), State::erased);
        let actions = mapped(self.1.actions(), Action::erased_action);
        Route::new(states, actions, ExactCost::new(self.1.cost()))
    }
}

fn typed_route<P: Puzzle>(route: &AnyRoute<'_>) -> Route<P> {
    let states = mapped(route.states(), |it| it.get::<P::State>().clone());
    let actions = mapped(route.actions(), |it| it.get::<P::Action>().clone());
    Route::new(states, actions, route.cost().get())
}

/// A plain loop, which is far less to compile than `collect`.
fn mapped<T, U>(items: &[T], map: fn(&T) -> U) -> Vec<U> {
    let mut mapped = Vec::with_capacity(items.len());
    for item in items {
        mapped.push(map(item));
    }
    mapped
}
