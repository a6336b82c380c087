//! Following a search step by step, for pictures.

use statewalk::{Cost, Event, Observer, Route};
use statewalk_kit::{Backdrop, Position, Puzzle, Scene};

use crate::answer::{Answer, SolveError};
use crate::cost::AnyCost;
use crate::request::{Relay, Request, Watcher};
use crate::typed::cache::EngineCache;
use crate::typed::puzzle::Typed;
use crate::typed::real::RealStates;
use crate::walk::{Locator, fingerprint, locator};

/// A state of any puzzle. Nothing is worked out until it is asked for.
pub trait StateView {
    /// [`Puzzle::cell`]
    fn cell(&self) -> Option<Position>;

    /// [`Puzzle::scene`]
    fn scene(&self) -> Scene;

    /// The puzzle's heuristic.
    fn estimate(&self) -> f64;

    /// A hash that is wide enough to stand for the state.
    fn fingerprint(&self) -> u128;
}

/// One step of a search.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// The state that is reached or expanded.
    pub state: &'a dyn StateView,
    /// The cost of the way to it.
    pub cost: f64,
    /// Whether this is the half of a search that runs from the goals.
    pub backward: bool,
}

/// An [`Observer`] without types.
pub trait Recorder {
    /// [`Event::Reached`]
    fn reached(&mut self, step: Step<'_>, parent: Option<&dyn StateView>);

    /// [`Event::Expanded`]
    fn expanded(&mut self, step: Step<'_>);

    /// [`Event::Iteration`]
    fn iteration(&mut self) {}

    /// Each state of the solution in turn, once the search is over.
    fn on_route(&mut self, _step: Step<'_>) {}
}

/// The part of [`Case`](crate::Case) that pictures use.
pub trait Record {
    /// [`Puzzle::backdrop`]
    fn backdrop(&self) -> Option<Backdrop>;

    /// The scene of the first start.
    fn opening(&self) -> Option<Scene>;

    /// [`Puzzle::notation`]
    fn notation(&self) -> &'static str;

    /// As [`solve`](crate::Solve::solve), and gives every step to `recorder`.
    ///
    /// # Errors
    ///
    /// As for `solve`.
    fn record(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, SolveError>;
}

impl<P: Puzzle> Record for Typed<P> {
    fn backdrop(&self) -> Option<Backdrop> {
        self.problem.backdrop()
    }

    fn opening(&self) -> Option<Scene> {
        let start = self.problem.starts().into_iter().next()?;
        let route = Route::new(vec![start], Vec::new(), P::Cost::ZERO);
        self.problem.scenes(&route).next()
    }

    fn notation(&self) -> &'static str {
        self.problem.notation()
    }

    fn record(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, SolveError> {
        let mut observer = Recording {
            problem: &self.problem,
            locate: locator(&self.problem),
            real: RealStates::new(),
            relay: Relay::new(watcher),
            recorder,
        };
        let (engine, setup) = self.engine(cache, request)?;
        let report = request
            .search(&self.problem, AnyCost::to_cost, &mut observer)
            .tables(&self.tables)
            .run(engine)?;
        if let Some(solution) = report.solution() {
            observer.follow(solution.route());
        }
        Ok(self.answer(&report, setup, request))
    }
}

/// A state, with its puzzle and what gives its cell.
struct View<'a, P: Puzzle>(&'a P, Locator<P>, &'a P::State);

impl<P: Puzzle> View<'_, P> {
    fn step(&self, cost: f64, backward: bool) -> Step<'_> {
        Step {
            state: self,
            cost,
            backward,
        }
    }
}

impl<P: Puzzle> StateView for View<'_, P> {
    fn cell(&self) -> Option<Position> {
        (self.1)(self.0, self.2)
    }

    fn scene(&self) -> Scene {
        self.0.scene(self.2)
    }

    fn estimate(&self) -> f64 {
        self.0.heuristic(self.2).to_f64()
    }

    fn fingerprint(&self) -> u128 {
        fingerprint(self.2)
    }
}

struct Recording<'a, P: Puzzle> {
    problem: &'a P,
    locate: Locator<P>,
    real: RealStates<P::State>,
    relay: Relay<'a>,
    recorder: &'a mut dyn Recorder,
}

impl<P: Puzzle> Recording<'_, P> {
    fn follow(&mut self, route: &Route<P>) {
        let (mut cost, mut last) = (0.0, None);
        for state in route.states() {
            if let Some(last) = last.replace(state) {
                let step = Route::through(self.problem, vec![last.clone(), state.clone()]);
                cost += step.map_or(0.0, |step| step.cost().to_f64());
            }
            self.recorder
                .on_route(View(self.problem, self.locate, state).step(cost, false));
        }
    }
}

impl<P: Puzzle> Observer<P::State, P::Cost> for Recording<'_, P> {
    fn observe(&mut self, event: Event<'_, P::State, P::Cost>) {
        let (problem, locate) = (self.problem, self.locate);
        if let Event::Reached {
            state,
            parent,
            backward: false,
            ..
        } = event
        {
            self.real.reach(problem, state, parent);
        }
        let view = |state| View(problem, locate, self.real.of(state));
        match event {
            Event::Reached {
                state,
                parent,
                cost,
                backward,
                ..
            } => {
                let (state, parent) = (view(state), parent.map(view));
                let parent = parent.as_ref().map(|parent| parent as &dyn StateView);
                self.recorder
                    .reached(state.step(cost.to_f64(), backward), parent);
            }
            Event::Expanded {
                state,
                cost,
                backward,
                ..
            } => {
                self.recorder
                    .expanded(view(state).step(cost.to_f64(), backward));
            }
            Event::Iteration => self.recorder.iteration(),
            other => self.relay.observe(other),
        }
    }
}
