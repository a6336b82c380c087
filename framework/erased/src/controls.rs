//! The moves of a player, in any puzzle.

use std::marker::PhantomData;
use std::time::Duration;

use statewalk_kit::{Controls, Puzzle};

use crate::value::{AnyState, ExactCost, Steps};

/// [`Controls`], made object-safe. Situations travel as states do.
pub(crate) trait AnyControls {
    fn start(&self, start: &AnyState) -> AnyState;
    fn moves(&self, situation: &AnyState, emit: &mut dyn FnMut(&str, AnyState, ExactCost));
    fn state(&self, situation: &AnyState) -> AnyState;
    /// The [`state`](Self::state), in a form that another thread can take.
    fn state_to_send(&self, situation: &AnyState) -> Box<dyn Fn() -> AnyState + Send>;
    fn plan(&self, route: Steps<'_>) -> Vec<String>;
    fn go_live(&mut self, seed: u64) -> Option<Duration>;
    fn tick(&self, situation: &AnyState) -> Option<AnyState>;
}

pub(crate) struct ControlsOf<P, C>(C, PhantomData<P>);

impl<P, C> ControlsOf<P, C> {
    pub(crate) fn new(controls: C) -> Self {
        Self(controls, PhantomData)
    }
}

impl<P: Puzzle, C: Controls<P>> AnyControls for ControlsOf<P, C> {
    fn start(&self, start: &AnyState) -> AnyState {
        AnyState::new(self.0.start(start.get::<P::State>().clone()))
    }

    fn moves(&self, situation: &AnyState, emit: &mut dyn FnMut(&str, AnyState, ExactCost)) {
        self.0.moves(situation.get(), |name, next, cost| {
            emit(name, AnyState::new(next), ExactCost::new(cost));
        });
    }

    fn state(&self, situation: &AnyState) -> AnyState {
        AnyState::new(self.0.state(situation.get()).clone())
    }

    fn state_to_send(&self, situation: &AnyState) -> Box<dyn Fn() -> AnyState + Send> {
        let state = self.0.state(situation.get()).clone();
        Box::new(move || AnyState::new(state.clone()))
    }

    fn plan(&self, route: Steps<'_>) -> Vec<String> {
        self.0.plan(&route.typed())
    }

    fn go_live(&mut self, seed: u64) -> Option<Duration> {
        self.0.go_live(seed)
    }

    fn tick(&self, situation: &AnyState) -> Option<AnyState> {
        self.0.tick(situation.get()).map(AnyState::new)
    }
}
