//! Engines by name.

mod built_in;
mod entry;
mod spec;

use std::any::Any;
use std::fmt;

pub(crate) use built_in::add_built_in;
use entry::Maker;
pub use entry::{Built, EngineEntry};
pub use spec::{EngineError, EngineSummary, parse_spec};
use statewalk::{Engine, SearchProblem};

use crate::Options;

/// The engines that can be named for the puzzle `P`.
pub struct Engines<P: SearchProblem> {
    summaries: Vec<EngineSummary>,
    makers: Vec<Maker<P>>,
}

impl<P: SearchProblem + 'static> Engines<P> {
    pub(crate) const EMPTY: Self = Self {
        summaries: Vec::new(),
        makers: Vec::new(),
    };

    /// Adds an engine, in place of any other of its name.
    pub fn add<E: Engine<P> + Send + 'static>(&mut self, entry: EngineEntry<P, E>) {
        let (summary, maker) = entry.into_parts();
        self.insert(summary, maker);
    }

    #[inline(never)]
    fn insert(&mut self, mut summary: EngineSummary, maker: Maker<P>) {
        summary.needs = maker(&Options::default()).needs().to_vec();
        if let Some(known) = self.summaries.iter().position(|it| it.name == summary.name) {
            (self.summaries[known], self.makers[known]) = (summary, maker);
        } else {
            self.summaries.push(summary);
            self.makers.push(maker);
        }
    }

    /// This list, if `P` is `Wanted`: how an [`EngineSet`](crate::EngineSet) adds an engine to one puzzle alone.
    pub fn of<Wanted: SearchProblem + 'static>(&mut self) -> Option<&mut Engines<Wanted>> {
        (self as &mut dyn Any).downcast_mut()
    }

    /// The engines' names, in the order in which they were added.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.summaries.iter().map(|summary| summary.name)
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
        let (index, options) = parse_spec(spec, &self.summaries)?;
        Ok(self.makers[index](&options))
    }

    #[doc(hidden)]
    pub fn into_summaries(self) -> Vec<EngineSummary> {
        self.summaries
    }
}

impl<P: SearchProblem + 'static> fmt::Debug for Engines<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.names()).finish()
    }
}
