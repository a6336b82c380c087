//! The engines of a puzzle: the built-in ones, its own, and those of other crates.

use statewalk::Engine;

use super::Puzzle;
use crate::engines::{EngineError, Engines, add_built_in};

/// Engines that a crate adds to puzzles that it does not own, through
/// [`Registry::with_engines`](crate::Registry::with_engines). `()` is the empty set.
///
/// ```
/// use statewalk::engines::Beam;
/// use statewalk_kit::{EngineEntry, EngineSet, Engines, Puzzle};
///
/// struct Climbers;
///
/// impl EngineSet for Climbers {
///     fn add_to<P: Puzzle>(engines: &mut Engines<P>) {
///         engines.add(EngineEntry::new("climb", "takes the best move", |_| Beam::new(1)));
///     }
/// }
/// ```
pub trait EngineSet: 'static {
    /// Adds this set's engines. For an engine that suits one puzzle, see [`Engines::of`].
    fn add_to<P: Puzzle>(engines: &mut Engines<P>);
}

impl EngineSet for () {
    fn add_to<P: Puzzle>(_: &mut Engines<P>) {}
}

impl<P: Puzzle> Engines<P> {
    /// The built-in engines, then those that `P` brings.
    pub fn new() -> Self {
        let mut engines = Self::EMPTY;
        add_built_in(&mut engines);
        P::engines(&mut engines);
        engines
    }

    /// The names of those that `P` brings.
    #[doc(hidden)]
    pub fn own_names() -> Vec<&'static str> {
        let mut engines = Self::EMPTY;
        P::engines(&mut engines);
        engines.names().collect()
    }

    /// These engines and those of `set`.
    #[must_use]
    pub fn with<S: EngineSet>(mut self, _set: S) -> Self {
        S::add_to(&mut self);
        self
    }
}

impl<P: Puzzle> Default for Engines<P> {
    fn default() -> Self {
        Self::new()
    }
}

/// The built-in engine, or the one of `P`'s own, that `spec` names. [`Puzzle`] has an example.
///
/// # Errors
///
/// As for [`Engines::make`].
pub fn engine<P: Puzzle>(spec: &str) -> Result<Box<dyn Engine<P> + Send>, EngineError> {
    Engines::new().make(spec)
}
