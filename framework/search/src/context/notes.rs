//! What an engine tells the observer. That sees a copy of a state, which can so stay in registers.

use super::Context;
use crate::{Event, SearchProblem};

impl<P: SearchProblem> Context<'_, P> {
    /// Whether an observer follows each step.
    #[inline(always)]
    pub fn is_observed(&self) -> bool {
        self.follows_steps
    }

    /// Tells the observer that `state` joined the frontier.
    #[inline]
    pub fn note_reached(&mut self, state: &P::State, parent: Option<&P::State>, cost: P::Cost) {
        if self.follows_steps {
            self.notify(Event::Reached {
                state: &state.clone(),
                parent,
                cost,
                backward: self.backward,
            });
        }
    }

    /// Counts an expansion that the engine makes without [`expand`](Self::expand), and reports it.
    #[inline]
    pub fn note_expanded(&mut self, state: &P::State, cost: P::Cost) {
        self.stats.expanded += 1;
        if self.follows_steps {
            self.notify(Event::Expanded {
                state: &state.clone(),
                cost,
                backward: self.backward,
            });
        }
    }

    /// Counts the beginning of a pass, and reports it.
    pub fn note_iteration(&mut self) {
        self.stats.iterations += 1;
        self.notify(Event::Iteration);
    }

    /// Counts a better route found by an anytime engine, and reports it.
    pub fn note_improved(&mut self, states: &[P::State], cost: P::Cost, lower_bound: P::Cost) {
        self.stats.iterations += 1;
        let mut so_far = self.stats;
        so_far.time = self.schedule.total().unwrap_or_default();
        self.notify(Event::Improved {
            states,
            cost,
            lower_bound,
            stats: &so_far,
        });
    }

    /// Says whether the next steps belong to the half of a search that runs from the goals.
    #[inline]
    pub fn note_backward(&mut self, backward: bool) {
        self.backward = backward;
    }

    #[cold]
    fn notify(&mut self, event: Event<'_, P::State, P::Cost>) {
        if let Some(observer) = &mut self.settings.observer {
            observer.observe(event);
        }
    }
}
