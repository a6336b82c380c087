//! A level as a search problem.

use std::sync::atomic::Ordering;

use statewalk::{Guidance, Limits, Packing, SearchProblem, StopReason};

use crate::guide::Rating;
use crate::level::Level;
use crate::moves::Move;
use crate::state::{State, is_won};

impl SearchProblem for Level {
    type State = State;
    type Action = Move;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        let Some(space) = self.space() else {
            return Vec::new();
        };
        if space.can_be_won {
            self.unless_halted(space.doubt.map_or(Ok(()), Err));
        }
        if space.starts.len() > 1 {
            self.has_needed_luck.store(true, Ordering::Relaxed);
        }
        space.starts.clone()
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        is_won(state)
    }

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(Move, State, u32)) {
        if !is_won(state)
            && !self.alarm.is_set()
            && let Some(space) = self.space()
            && let result = space.try_moves(state, &mut |key, next| emit(key, next, 1))
            && self.unless_halted(result) == Some(true)
        {
            self.has_needed_luck.store(true, Ordering::Relaxed);
        }
    }

    #[inline]
    fn is_dead_end(&self, state: &State) -> bool {
        !is_won(state) && self.space().is_some_and(|space| !space.can_be_won)
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn guidance(&self) -> Option<impl Guidance<State>> {
        Some(self)
    }

    #[inline]
    fn facts(&self, state: &State, emit: impl FnMut(u64)) {
        if let Some(space) = self.space() {
            space.facts(state, emit);
        }
    }

    fn packing(&self) -> Option<impl Packing<State>> {
        Some(Bytes(self.space().map_or(1, |space| space.width())))
    }

    #[inline]
    fn failure(&self) -> Option<String> {
        self.alarm.report()?.failure()
    }

    #[inline]
    fn stop_reason(&self) -> Option<StopReason> {
        self.alarm.report()?.stop_reason()
    }

    fn begin(&self, limits: &Limits) {
        self.watch.obey(limits);
        self.alarm.forget_limit();
    }

    fn needs_luck(&self) -> bool {
        self.has_needed_luck.load(Ordering::Relaxed)
    }
}

impl Level {
    fn rate(&self, state: &State) -> Rating {
        self.space().map(|it| it.rate(state)).unwrap_or_default()
    }
}

impl Guidance<State> for Level {
    fn estimate(&self, state: &State) -> u32 {
        let Rating { unmet, gap, walk } = self.rate(state);
        u32::try_from(20 * unmet + 2 * gap + walk).unwrap_or(u32::MAX)
    }

    fn features(&self, state: &State) -> [u16; 4] {
        let Rating { unmet, gap, .. } = self.rate(state);
        [unmet, gap, 0, 0].map(|it| u16::try_from(it).unwrap_or(u16::MAX))
    }
}

/// A state is so many bytes already.
struct Bytes(usize);

impl Packing<State> for Bytes {
    fn width(&self) -> usize {
        self.0
    }

    fn pack(&self, state: &State, bytes: &mut [u8]) {
        bytes.copy_from_slice(&state[..self.0]);
    }

    fn unpack(&self, bytes: &[u8]) -> State {
        State::from(bytes)
    }
}
