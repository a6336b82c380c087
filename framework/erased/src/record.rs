//! Following a search step by step, for pictures.

use std::collections::HashMap;

use statewalk::{Cost, Route};

use crate::answer::{Answer, SolveError};
use crate::cache::EngineCache;
use crate::case::{AnyProblem, Case};
use crate::request::{Recorder, Relay, Request, Step, Watcher};
use crate::value::AnyState;
use crate::walk::fits;

/// Beyond this, states are shown as the search holds them.
const MOST_BYTES: usize = 64 << 20;

impl dyn Case + '_ {
    /// As `solve`, and gives every step to `recorder`.
    pub fn record(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        watcher: &mut dyn Watcher,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, SolveError> {
        let mut real = RealStates {
            case: self,
            recorder,
            known: HashMap::new(),
            bytes: 0,
            family: None,
        };
        let (mut relay, mut solution) = (Relay::new(watcher), None);
        relay.recorder = Some(&mut real);
        let answer = self.run(cache, request, &mut relay, &mut |answer, route| {
            let has_room = fits(route.actions(), request.preparer).is_ok();
            solution = (has_room && answer.ending.cost().is_some()).then(|| route.erased());
            self.describe(answer, route, request);
        })?;
        let (problem, mut cost, mut last) = (AnyProblem::new(self), 0.0, None);
        for state in solution.iter().flat_map(Route::states) {
            if let Some(last) = last.replace(state) {
                let step = Route::through(&problem, vec![last.clone(), state.clone()]);
                cost += step.map_or(0.0, |step| step.cost().to_f64());
            }
            recorder.on_route(Step::new(state, cost, false));
        }
        Ok(answer)
    }
}

/// Gives a recorder the real states behind a search of classes. Their canonical forms may be mirrored,
/// or have their pieces renamed, so a picture of those would not fit the case or its route.
struct RealStates<'a> {
    case: &'a dyn Case,
    recorder: &'a mut dyn Recorder,
    /// By fingerprint, for each state of the search that stands for another.
    known: HashMap<u64, AnyState>,
    bytes: usize,
    family: Option<Family>,
}

/// The last parent, and the real states after it, each after its canonical form.
type Family = (Option<AnyState>, Vec<(AnyState, AnyState)>);

/// The state that moves from a real start lead to, where the search has `state`.
fn real<'a>(known: &'a HashMap<u64, AnyState>, state: &'a AnyState) -> &'a AnyState {
    let found = (!known.is_empty()).then(|| known.get(&state.fingerprint()));
    found.flatten().unwrap_or(state)
}

impl RealStates<'_> {
    /// Notes that the search has come to `state` from `parent`, or begins there.
    fn learn(&mut self, state: &AnyState, parent: Option<&AnyState>) {
        let Some(symmetry) = self.case.symmetry().filter(|_| self.bytes < MOST_BYTES) else {
            return;
        };
        let parent = parent.map(|parent| real(&self.known, parent).clone());
        self.family.take_if(|(last, _)| *last != parent);
        let (_, family) = self.family.get_or_insert_with(|| {
            let mut family = Vec::new();
            let mut add = |real| family.push((symmetry.canonical(&real), real));
            match &parent {
                Some(parent) => self.case.successors(parent, &mut |_, next, _| add(next)),
                None => self.case.starts().for_each(add),
            }
            (parent, family)
        });
        // An engine that keeps no table of classes has the real state already.
        if family.iter().any(|(_, real)| real == state) {
            self.known.remove(&state.fingerprint());
        } else if let Some((_, real)) = family.iter().find(|(form, _)| form == state) {
            let owned = real.box_bytes() + self.case.heap_bytes(real);
            self.bytes += 2 * size_of::<(u64, AnyState)>() + owned;
            self.known.insert(state.fingerprint(), real.clone());
        }
    }
}

impl Recorder for RealStates<'_> {
    fn reached(&mut self, step: Step<'_>, parent: Option<&AnyState>) {
        if !step.backward {
            self.learn(step.state, parent);
        }
        let real = |state| real(&self.known, state);
        let state = real(step.state);
        (self.recorder).reached(Step { state, ..step }, parent.map(real));
    }

    fn expanded(&mut self, step: Step<'_>) {
        let state = real(&self.known, step.state);
        self.recorder.expanded(Step { state, ..step });
    }

    fn iteration(&mut self) {
        self.recorder.iteration();
    }
}
