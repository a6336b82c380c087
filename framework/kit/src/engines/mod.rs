//! Engines by name.

mod built_in;
mod entry;
mod spec;

use std::any::Any;
use std::fmt;

use entry::Entry;
pub use entry::{Built, EngineEntry};
pub use spec::{EngineError, EngineSummary, parse_spec};
use statewalk::Engine;

use crate::{Options, Puzzle};

/// The engines that can be named for the puzzle `P`.
pub struct Engines<P: Puzzle> {
    entries: Vec<Box<dyn Entry<P>>>,
}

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
        let entries = Vec::new();
        let mut engines = Self { entries };
        built_in::add_to(&mut engines);
        P::engines(&mut engines);
        engines
    }

    /// The names of those that `P` brings.
    #[doc(hidden)]
    pub fn own_names() -> Vec<&'static str> {
        let entries = Vec::new();
        let mut engines = Self { entries };
        P::engines(&mut engines);
        engines.names().collect()
    }

    /// These engines and those of `set`.
    #[must_use]
    pub fn with<S: EngineSet>(mut self, _set: S) -> Self {
        S::add_to(&mut self);
        self
    }

    /// Adds an engine, in place of any other of its name.
    pub fn add<E: Engine<P> + Send + 'static>(&mut self, entry: EngineEntry<P, E>) {
        self.insert(Box::new(entry));
    }

    #[inline(never)]
    fn insert(&mut self, entry: Box<dyn Entry<P>>) {
        let known = self.names().position(|name| name == entry.summary().name);
        match known {
            Some(index) => self.entries[index] = entry,
            None => self.entries.push(entry),
        }
    }

    /// This list, if `P` is `Wanted`: how an [`EngineSet`] adds an engine to one puzzle alone.
    pub fn of<Wanted: Puzzle>(&mut self) -> Option<&mut Engines<Wanted>> {
        (self as &mut dyn Any).downcast_mut()
    }

    /// The engines' names, in the order in which they were added.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|entry| entry.summary().name)
    }

    /// The engine that `spec` names, such as `astar` or `weighted-astar:weight=1.5`.
    ///
    /// It does any [preparation](EngineEntry::prepare_within) as part of a search, and gives up on a case
    /// that it does not [suit](EngineEntry::suits).
    ///
    /// # Errors
    ///
    /// If there is no such engine, or an option is bad.
    pub fn make(&self, spec: &str) -> Result<Box<dyn Engine<P> + Send>, EngineError> {
        Ok(Box::new(self.build(spec)?))
    }

    #[doc(hidden)]
    pub fn build(&self, spec: &str) -> Result<Built<P>, EngineError> {
        let (index, options) = parse_spec(spec, &self.summaries())?;
        Ok(self.entries[index].build(&options))
    }

    #[doc(hidden)]
    pub fn summaries(&self) -> Vec<EngineSummary> {
        let mut summaries = Vec::new();
        for entry in &self.entries {
            summaries.push(
                entry
                    .summary()
                    .needing(entry.build(&Options::default()).needs()),
            );
        }
        summaries
    }
}

impl<P: Puzzle> Default for Engines<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Puzzle> fmt::Debug for Engines<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.names()).finish()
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
