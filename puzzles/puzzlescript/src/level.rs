//! A level, and what is built for it when that is first needed.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::compile::compile;
use crate::diagnostic::Word;
use crate::draw::Stage;
use crate::game::Game;
use crate::limits::{Alarm, Halt, Watch};
use crate::planes::Planes;
use crate::play::{Play, SEED};
use crate::program::Program;
use crate::reach::Reach;
use crate::source::Source;
use crate::space::Space;

/// A value that is built once, or not at all if a limit comes first.
type Lazy<T> = Mutex<Option<Arc<T>>>;

fn get_or_build<T>(
    lazy: &Lazy<T>,
    build: impl FnOnce() -> Result<T, Halt>,
) -> Result<Arc<T>, Halt> {
    match &mut *lazy.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(ready) => Ok(Arc::clone(ready)),
        none => Ok(Arc::clone(none.insert(Arc::new(build()?)))),
    }
}

/// One level of a game.
pub struct Level {
    /// The levels of one file share these two.
    pub(crate) source: Arc<Source>,
    game: Arc<Lazy<Game>>,
    rows: Vec<Word>,
    space: OnceLock<Arc<Space>>,
    /// The whole game, fitted to the level as it is drawn.
    program: Lazy<Program>,
    stage: Lazy<Stage>,
    pub(crate) watch: Watch,
    pub(crate) alarm: Alarm,
    /// Whether some move has had several outcomes.
    pub(crate) has_needed_luck: AtomicBool,
}

impl Level {
    pub(crate) fn new(source: &Arc<Source>, game: &Arc<Lazy<Game>>, rows: Vec<Word>) -> Self {
        Self {
            source: Arc::clone(source),
            game: Arc::clone(game),
            rows,
            space: OnceLock::new(),
            program: Lazy::default(),
            stage: Lazy::default(),
            watch: Watch::default(),
            alarm: Alarm::default(),
            has_needed_luck: AtomicBool::new(false),
        }
    }

    fn drawn(&self) -> Planes {
        self.source.board(&self.rows)
    }

    pub(crate) fn game(&self) -> Result<Arc<Game>, Halt> {
        get_or_build(&self.game, || compile(&self.source, &self.watch))
    }

    /// `None` if a limit came first.
    #[inline]
    pub(crate) fn space(&self) -> Option<&Arc<Space>> {
        self.space.get().or_else(|| self.build_space())
    }

    #[cold]
    fn build_space(&self) -> Option<&Arc<Space>> {
        let game = (!self.alarm.is_set()).then(|| self.game())?;
        let space = game.and_then(|game| Space::new(&game, &self.drawn(), &self.watch));
        self.unless_halted(space)
            .map(|space| self.space.get_or_init(|| space))
    }

    pub(crate) fn play(&self, watch: Watch) -> Result<Play<'_>, Halt> {
        let fit = || Program::new(&Reach::new(&self.game()?, &self.drawn(), &watch)?, &watch);
        Ok(Play {
            space: self.space().ok_or(Halt::Cancelled)?,
            program: get_or_build(&self.program, fit)?,
            names: &self.source.names,
            watch,
        })
    }

    /// Pictures are drawn when the search has used up its limits, so they have none.
    pub(crate) fn stage(&self) -> Arc<Stage> {
        let objects = 0..self.source.names.object_count;
        let stage = get_or_build(&self.stage, || {
            let play = self.play(Watch::default())?;
            let (drawn, opening) = (self.drawn(), play.whole(&play.begin(SEED)?.board));
            let from = [&drawn, &opening][usize::from(play.space.is_past_opening)];
            let reach = Reach::new(&self.game()?, from, &play.watch)?;
            let changes = objects.clone().map(|it| reach.varies(it)).collect();
            Ok(Stage { opening, changes })
        });
        stage.unwrap_or_else(|_| {
            let (opening, changes) = (self.drawn(), vec![false; objects.len()]);
            Arc::new(Stage { opening, changes })
        })
    }

    /// Notes a halt, so that the search ends with it.
    #[inline]
    pub(crate) fn unless_halted<T>(&self, result: Result<T, Halt>) -> Option<T> {
        result.map_err(|halt| self.alarm.raise(halt)).ok()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the level at line {}", self.rows[0].spot.line)
    }
}
