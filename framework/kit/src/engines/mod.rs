//! Engines by name.

mod built_in;
mod entry;
mod spec;

use std::any::Any;
use std::fmt;

pub(crate) use built_in::add_built_in;
use entry::Entry;
pub use entry::{Built, EngineEntry};
pub use spec::{EngineError, EngineSummary, parse_spec};
use statewalk::{Engine, SearchProblem};

use crate::Options;

/// The engines that can be named for the puzzle `P`.
pub struct Engines<P: SearchProblem> {
    entries: Vec<Box<dyn Entry<P>>>,
}

impl<P: SearchProblem + 'static> Engines<P> {
    pub(crate) const EMPTY: Self = Self {
        entries: Vec::new(),
    };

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

    /// This list, if `P` is `Wanted`: how an [`EngineSet`](crate::EngineSet) adds an engine to one puzzle alone.
    pub fn of<Wanted: SearchProblem + 'static>(&mut self) -> Option<&mut Engines<Wanted>> {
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

    pub(crate) fn build(&self, spec: &str) -> Result<Built<P>, EngineError> {
        let (index, options) = parse_spec(spec, &self.summaries())?;
        Ok(self.entries[index].build(&options))
    }

    pub(crate) fn summaries(&self) -> Vec<EngineSummary> {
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

impl<P: SearchProblem + 'static> fmt::Debug for Engines<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.names()).finish()
    }
}
