//! The keys of `verify` and `play`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use statewalk::Route;
use statewalk_kit::{Controls, Puzzle};

use crate::level::Level;
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::play::{Play, Progress};
use crate::run::End;
use crate::space::{Next, Space};
use crate::state::{State, is_won};
use crate::whole::{SEED, steered, with_board};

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

/// What it takes to make a move.
struct Tools<'a> {
    space: &'a Arc<Space>,
    play: Arc<Play>,
    watch: Watch,
}

impl Tools<'_> {
    /// `None` for turns that never come to rest, which lead nowhere.
    fn situation(&self, progress: Progress) -> Option<Situation> {
        let checkpoint = progress
            .has_saved
            .then(|| self.play.layout(&progress.checkpoint));
        let board = self.play.layout(&progress.board);
        let state = self.space.state(&board, checkpoint.as_ref(), progress.end);
        (progress.end != End::Endless).then(|| Situation::new(&state, progress))
    }

    fn steered(&self, progress: Progress, state: &State) -> Situation {
        let progress = steered(progress, state, &self.play, self.space);
        Situation::new(&state[..self.space.width()], progress)
    }
}

impl Situation {
    fn new(state: &[u8], progress: Progress) -> Self {
        Self {
            state: with_board(state, &progress),
            progress: Ok(progress),
        }
    }

    fn halted(state: &State, halt: Halt) -> Self {
        Self {
            state: state.clone(),
            progress: Err(halt),
        }
    }
}

impl Keys<'_> {
    fn tools(&self) -> Result<Tools<'_>, Halt> {
        // In a live game the level's limits are those of the search for a hint.
        let watch = self
            .seed
            .map_or_else(|| self.level.watch.clone(), |_| Watch::default());
        Ok(Tools {
            space: self.level.space().ok_or(Halt::Cancelled)?,
            play: self.level.play(&watch)?,
            watch,
        })
    }

    /// The whole game is played with one roll of the dice. Unless that is all that counts, the slice
    /// says which outcomes there are.
    fn press(&self, now: &Situation, key: Move) -> Result<Vec<Situation>, Halt> {
        let (tools, progress) = (self.tools()?, now.progress.as_ref().map_err(|&halt| halt)?);
        let rolled = tools.play.press(progress, key, &tools.watch)?;
        let has_clock = self.level.shared.source.switches.clock.is_some();
        let mut outcomes = Vec::new();
        if self.seed.is_none() && (has_clock || !tools.space.is_certain) {
            outcomes = tools.space.outcomes(&now.state, key)?;
        }
        if outcomes.iter().all(|next| *next == Next::Nowhere) {
            return Ok(Vec::from_iter(tools.situation(rolled)));
        }
        let steered = |next: &Next| match next {
            Next::Same => Some(tools.steered(rolled.clone(), &now.state)),
            Next::State(state) => Some(tools.steered(rolled.clone(), state)),
            Next::Nowhere => None,
        };
        Ok(outcomes.iter().filter_map(steered).collect())
    }
}

impl Controls<Level> for Keys<'_> {
    type Situation = Situation;

    fn start(&self, state: State) -> Situation {
        let begin = |tools: Tools| {
            let progress = tools.play.begin(self.seed.unwrap_or(SEED), &tools.watch)?;
            let live = self.seed.and_then(|_| tools.situation(progress.clone()));
            Ok(live.unwrap_or_else(|| tools.steered(progress, &state)))
        };
        let start = self.tools().and_then(begin);
        start.unwrap_or_else(|halt| Situation::halted(&state, halt))
    }

    fn moves(&self, now: &Situation, mut emit: impl FnMut(&str, Situation, u32)) {
        let (false, Ok(progress), Ok(tools)) =
            (is_won(self.state(now)), &now.progress, self.tools())
        else {
            return;
        };
        let switches = self.level.shared.source.switches;
        let wait = tools.space.has_wait().then_some(Move::Wait);
        for key in Move::INPUTS.into_iter().chain(wait).chain([Move::Restart]) {
            let situations = match key {
                // A key that the prelude switches off does nothing.
                Move::Action if switches.noaction => Ok(vec![now.clone()]),
                Move::Restart if switches.norestart => Ok(vec![now.clone()]),
                _ => self.press(now, key),
            };
            for next in situations.unwrap_or_else(|it| vec![Situation::halted(&now.state, it)]) {
                emit(key.name(), next, 1);
            }
        }
        let undone = (!switches.noundo).then(|| tools.situation(progress.clone().undone()));
        emit("undo", undone.flatten().unwrap_or_else(|| now.clone()), 1);
    }

    fn state<'a>(&self, situation: &'a Situation) -> &'a State {
        self.level
            .unless_halted(situation.progress.as_ref().map_err(|&halt| halt));
        &situation.state
    }

    fn plan(&self, route: &Route<Level>) -> Vec<String> {
        self.level.moves(route)
    }

    fn go_live(&mut self, seed: u64) -> Option<Duration> {
        self.seed = Some(seed);
        let waits = self.level.space()?.has_wait();
        self.level.shared.source.switches.clock.filter(|_| !waits)
    }

    fn tick(&self, now: &Situation) -> Option<Situation> {
        let next = (!is_won(&now.state)).then(|| self.press(now, Move::Wait))?;
        next.map_or_else(
            |halt| Some(Situation::halted(&now.state, halt)),
            |mut it| it.pop(),
        )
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
