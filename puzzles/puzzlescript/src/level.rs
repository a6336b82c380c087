//! A level, and what is built for it when that is first needed.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::compile::compile;
use crate::drawing::Drawing;
use crate::game::Game;
use crate::layout::Layout;
use crate::limits::{Alarm, Halt, Watch};
use crate::play::Play;
use crate::resolve::Source;
use crate::space::{Settings, Space};

/// A value that is built once, or not at all if a limit comes first.
pub(crate) struct Lazy<T>(Mutex<Option<Arc<T>>>);

impl<T> Lazy<T> {
    const fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub(crate) fn get_or_build(
        &self,
        build: impl FnOnce() -> Result<T, Halt>,
    ) -> Result<Arc<T>, Halt> {
        let mut value = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match &*value {
            Some(ready) => Ok(Arc::clone(ready)),
            None => Ok(Arc::clone(value.insert(Arc::new(build()?)))),
        }
    }
}

/// What the levels of one file share.
pub(crate) struct Shared {
    pub(crate) source: Source,
    settings: Settings,
    game: Lazy<Game>,
}

impl Shared {
    pub(crate) fn new(source: Source, settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            source,
            settings,
            game: Lazy::new(),
        })
    }
}

/// What a level's pictures are drawn on.
pub(crate) struct Stage {
    /// The board that the player first sees.
    pub(crate) opening: Layout,
    /// For each object, whether it can change after that.
    pub(crate) changes: Vec<bool>,
}

/// One level of a game.
pub struct Level {
    pub(crate) shared: Arc<Shared>,
    drawing: Drawing,
    pub(crate) watch: Watch,
    space: OnceLock<Arc<Space>>,
    play: Lazy<Play>,
    pub(crate) stage: Lazy<Stage>,
    pub(crate) alarm: Alarm,
    /// Whether some move has had several outcomes.
    pub(crate) has_needed_luck: AtomicBool,
}

impl Level {
    pub(crate) fn new(shared: &Arc<Shared>, drawing: Drawing) -> Self {
        Self {
            shared: Arc::clone(shared),
            drawing,
            watch: Watch::default(),
            space: OnceLock::new(),
            play: Lazy::new(),
            stage: Lazy::new(),
            alarm: Alarm::default(),
            has_needed_luck: AtomicBool::new(false),
        }
    }

    pub(crate) fn drawn(&self) -> Layout {
        Layout::drawn(&self.shared.source, &self.drawing)
    }

    pub(crate) fn game(&self) -> Result<Arc<Game>, Halt> {
        let Shared { source, game, .. } = &*self.shared;
        game.get_or_build(|| compile(source, &self.watch))
    }

    /// `None` if a limit came first.
    #[inline]
    pub(crate) fn space(&self) -> Option<&Arc<Space>> {
        self.space.get().or_else(|| self.build_space())
    }

    #[cold]
    fn build_space(&self) -> Option<&Arc<Space>> {
        if self.alarm.is_set() {
            return None;
        }
        let (drawn, settings) = (self.drawn(), self.shared.settings);
        let space = self
            .game()
            .and_then(|game| Space::new(&game, &drawn, settings, &self.watch));
        let space = self.unless_halted(space)?;
        Some(self.space.get_or_init(|| space))
    }

    pub(crate) fn play(&self, watch: &Watch) -> Result<Arc<Play>, Halt> {
        self.play
            .get_or_build(|| Play::new(self.game()?, &self.drawn(), watch))
    }

    /// Notes a halt, so that the search ends with it.
    #[inline]
    pub(crate) fn unless_halted<T>(&self, result: Result<T, Halt>) -> Option<T> {
        result.map_err(|halt| self.alarm.raise(halt)).ok()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Level");
        fields
            .field("line", &self.drawing.spots[0].line)
            .finish_non_exhaustive()
    }
}
