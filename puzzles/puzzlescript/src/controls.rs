//! The keys of `verify` and `play`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use statewalk::Route;
use statewalk_kit::Controls;

use crate::level::Level;
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::play::{Play, Progress, SEED};
use crate::state::{State, is_won};

pub(crate) struct Keys<'a> {
    pub(crate) level: &'a Level,
    /// It is `Some` if chance and the clock are real.
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Situation {
    state: State,
    /// A halt counts only once its move is really made.
    progress: Result<Progress, Halt>,
}

impl Situation {
    /// Its state carries the whole board.
    fn new(state: &[u8], progress: Result<Progress, Halt>) -> Self {
        let words = progress.iter().flat_map(|it| &it.board);
        let bytes = words.flat_map(|word| word.to_le_bytes());
        let state = state.iter().copied().chain(bytes).collect();
        Self { state, progress }
    }

    /// `None` for turns that never come to rest, which lead nowhere.
    fn of(progress: Progress, play: &Play) -> Option<Self> {
        Some(Self::new(&play.state(&progress)?, Ok(progress)))
    }

    fn steered(progress: Progress, state: &State, play: &Play) -> Self {
        let progress = play.steered(progress, state);
        Self::new(&state[..play.space.width()], Ok(progress))
    }
}

impl Keys<'_> {
    fn play(&self) -> Result<Play<'_>, Halt> {
        // In a live game the level's limits are those of the search for a hint.
        let watch = self.seed.is_none().then(|| self.level.watch.clone());
        self.level.play(watch.unwrap_or_else(Watch::default))
    }

    /// The whole game is played with one roll of the dice. Unless that is all that counts, the slice
    /// says which outcomes there are.
    fn press(&self, now: &Situation, key: Move) -> Vec<Situation> {
        let situations = self.play().and_then(|play| {
            let rolled = play.press(now.progress.as_ref().map_err(|&halt| halt)?, key)?;
            let mut states = Vec::new();
            if self.seed.is_none() && !play.space.is_certain {
                states = play.space.outcomes(&now.state, key)?;
            }
            if states.is_empty() {
                return Ok(Vec::from_iter(Situation::of(rolled, &play)));
            }
            let steered = |state| Situation::steered(rolled.clone(), state, &play);
            Ok(states.iter().map(steered).collect())
        });
        situations.unwrap_or_else(|halt| vec![Situation::new(&now.state, Err(halt))])
    }
}

impl Controls<Level> for Keys<'_> {
    type Situation = Situation;

    fn start(&self, state: State) -> Situation {
        let start = self.play().and_then(|play| {
            let progress = play.begin(self.seed.unwrap_or(SEED))?;
            let live = self
                .seed
                .and_then(|_| Situation::of(progress.clone(), &play));
            Ok(live.unwrap_or_else(|| Situation::steered(progress, &state, &play)))
        });
        start.unwrap_or_else(|halt| Situation::new(&state, Err(halt)))
    }

    fn moves(&self, now: &Situation, mut emit: impl FnMut(&str, Situation, u32)) {
        let (is_won, switches) = (is_won(self.state(now)), self.level.source.switches);
        let (false, Ok(progress), Ok(play)) = (is_won, &now.progress, self.play()) else {
            return;
        };
        let wait = switches.waits.then_some(Move::Wait);
        for key in Move::INPUTS.into_iter().chain(wait).chain([Move::Restart]) {
            let situations = match key {
                // A key that the prelude switches off does nothing.
                Move::Action if switches.noaction => vec![now.clone()],
                Move::Restart if switches.norestart => vec![now.clone()],
                _ => self.press(now, key),
            };
            for next in situations {
                emit(key.name(), next, 1);
            }
        }
        let undone = (!switches.noundo).then(|| Situation::of(progress.clone().undone(), &play));
        emit("undo", undone.flatten().unwrap_or_else(|| now.clone()), 1);
    }

    fn state<'a>(&self, situation: &'a Situation) -> &'a State {
        if let Err(halt) = situation.progress {
            self.level.alarm.raise(halt);
        }
        &situation.state
    }

    fn plan(&self, route: &Route<Level>) -> Vec<String> {
        route
            .actions()
            .iter()
            .map(|it| it.name().to_owned())
            .collect()
    }

    fn go_live(&mut self, seed: u64) -> Option<Duration> {
        self.seed = Some(seed);
        self.level.source.switches.clock
    }

    fn tick(&self, now: &Situation) -> Option<Situation> {
        (!is_won(&now.state)).then(|| self.press(now, Move::Wait).pop())?
    }
}

impl Hash for Situation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

/// The bytes of a board tell a person nothing, and may be very many.
impl fmt::Debug for Situation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Situation").finish_non_exhaustive()
    }
}
