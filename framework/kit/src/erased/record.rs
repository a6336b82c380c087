//! Following a search step by step, for pictures.

use indexmap::IndexMap;
use statewalk::{Cancel, Cost, Event, Observer, Route};

use super::solve::Watching;
use super::walk::{Locator, fingerprint, locator};
use super::{Answer, EngineCache, Frame, Request, SolveError, Stage, Typed, Walk, Watcher};
use crate::{Position, Puzzle};

/// A state of any puzzle. Nothing is worked out until it is asked for.
pub trait Subject {
    /// [`Puzzle::cell`]
    fn cell(&self) -> Option<Position>;

    /// [`Puzzle::scene`]
    fn frame(&self) -> Frame;

    /// The puzzle's heuristic.
    fn estimate(&self) -> f64;

    /// A hash that is wide enough to stand for the state.
    fn fingerprint(&self) -> u128;
}

/// One step of a search.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// The state that is reached or expanded.
    pub state: &'a dyn Subject,
    /// The cost of the way to it.
    pub cost: f64,
    /// Whether this is the half of a search that runs from the goals.
    pub backward: bool,
}

/// An [`Observer`] without types.
pub trait Recorder {
    /// [`Event::Reached`]
    fn reached(&mut self, step: Step<'_>, parent: Option<&dyn Subject>);

    /// [`Event::Expanded`]
    fn expanded(&mut self, step: Step<'_>);

    /// [`Event::Iteration`]
    fn iteration(&mut self) {}
}

/// How far one can get in a case that has no solution.
#[derive(Clone, Debug)]
pub struct Reach {
    /// The cell of each reachable state.
    pub cells: Vec<Position>,
    /// False if there were too many states to visit.
    pub is_whole: bool,
    /// The way to the state that looks nearest a goal, or else to the furthest.
    pub walk: Option<Walk>,
}

/// The part of [`Case`](super::Case) that pictures use.
pub trait Record {
    /// [`Puzzle::backdrop`]
    fn stage(&self) -> Option<Stage>;

    /// The scene of the first start.
    fn opening(&self) -> Option<Frame>;

    /// As [`solve`](super::Solve::solve), and gives every step to `recorder`.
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

    /// Visits the states that the rules allow, dead ends included, in about `memory` bytes.
    fn reach(&self, memory: usize, cancel: &Cancel) -> Reach;
}

impl<P: Puzzle> Record for Typed<P> {
    fn stage(&self) -> Option<Stage> {
        self.problem.backdrop().map(|backdrop| backdrop.0)
    }

    fn opening(&self) -> Option<Frame> {
        let start = self.problem.starts().into_iter().next()?;
        let route = Route::new(vec![start], Vec::new(), P::Cost::ZERO);
        self.problem.scenes(&route).next().map(|scene| scene.0)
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
            watching: Watching(watcher),
            recorder,
        };
        let (report, default_engine) = self.search(cache, request, &mut observer)?;
        self.answer(&report, default_engine, request)
    }

    // Engines skip dead ends and dominated states, which is just what a user wants to see here.
    fn reach(&self, memory: usize, cancel: &Cancel) -> Reach {
        let problem = &self.problem;
        let starts = problem.starts().into_iter();
        let mut parents: IndexMap<_, Option<usize>> = starts.map(|start| (start, None)).collect();
        let (mut visited, mut bytes, mut nearest) = (0, 0, None);
        while let Some((state, _)) = parents.get_index(visited)
            && bytes < memory
            && !cancel.is_cancelled()
        {
            let state = state.clone();
            let estimate = problem.heuristic(&state);
            if nearest.is_none_or(|(_, lowest)| estimate < lowest) {
                nearest = Some((visited, estimate));
            }
            problem.successors(&state, |_, next, _| {
                parents.entry(next).or_insert_with_key(|next| {
                    // Twice an entry and its slot, as the tables double.
                    bytes += 2 * (size_of_val(next) + 32) + problem.heap_bytes(next);
                    Some(visited)
                });
            });
            visited += 1;
        }
        let end = nearest
            .map(|(index, _)| index)
            .filter(|&index| parents[index].is_some());
        let end = end.or(visited.checked_sub(1));
        let path = std::iter::successors(end, |&index| parents[index]);
        let mut states: Vec<_> = path.map(|index| parents.keys()[index].clone()).collect();
        states.reverse();
        let route = end.and_then(|_| Route::through(problem, states).ok());
        let locate = locator(problem);
        Reach {
            cells: parents
                .keys()
                .filter_map(|state| locate(problem, state))
                .collect(),
            is_whole: visited == parents.len(),
            walk: route.map(|route| Walk::of(problem, &route)),
        }
    }
}

struct Posed<'a, P: Puzzle> {
    problem: &'a P,
    state: &'a P::State,
    locate: Locator<P>,
}

impl<P: Puzzle> Subject for Posed<'_, P> {
    fn cell(&self) -> Option<Position> {
        (self.locate)(self.problem, self.state)
    }

    fn frame(&self) -> Frame {
        self.problem.scene(self.state).0
    }

    fn estimate(&self) -> f64 {
        self.problem.heuristic(self.state).to_f64()
    }

    fn fingerprint(&self) -> u128 {
        fingerprint(self.state)
    }
}

struct Recording<'a, P: Puzzle> {
    problem: &'a P,
    locate: Locator<P>,
    watching: Watching<'a>,
    recorder: &'a mut dyn Recorder,
}

impl<P: Puzzle> Observer<P::State, P::Cost> for Recording<'_, P> {
    fn observe(&mut self, event: Event<'_, P::State, P::Cost>) {
        let (problem, locate) = (self.problem, self.locate);
        let pose = |state| Posed {
            problem,
            state,
            locate,
        };
        match event {
            Event::Reached {
                state,
                parent,
                cost,
                backward,
                ..
            } => {
                let (state, cost) = (&pose(state), cost.to_f64());
                let parent = parent.map(pose);
                let parent = parent.as_ref().map(|parent| parent as &dyn Subject);
                self.recorder.reached(
                    Step {
                        state,
                        cost,
                        backward,
                    },
                    parent,
                );
            }
            Event::Expanded {
                state,
                cost,
                backward,
                ..
            } => {
                let (state, cost) = (&pose(state), cost.to_f64());
                self.recorder.expanded(Step {
                    state,
                    cost,
                    backward,
                });
            }
            Event::Iteration => self.recorder.iteration(),
            other => self.watching.observe(other),
        }
    }
}
