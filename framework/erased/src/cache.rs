//! Engines kept from one case to the next.

use std::any::{Any, TypeId};

use statewalk_kit::EngineError;

use crate::answer::SolveError;

type Engine = Box<dyn Any + Send>;

/// The engines that one thread has used, with their tables. Dropping it frees them.
#[derive(Default)]
pub struct EngineCache {
    /// Each has the type of its puzzle, and its spec. There are too few for a map to pay.
    slots: Vec<(TypeId, Box<str>, Engine)>,
}

impl EngineCache {
    /// The engine that `spec` names for a type of `puzzle`. The first time, `build` makes it.
    pub(crate) fn engine(
        &mut self,
        puzzle: TypeId,
        spec: &str,
        build: &dyn Fn() -> Result<Engine, EngineError>,
    ) -> Result<&mut dyn Any, SolveError> {
        let known = (self.slots.iter()).position(|it| (it.0, &*it.1) == (puzzle, spec));
        let slot = known.unwrap_or(self.slots.len());
        if known.is_none() {
            let engine = build().map_err(|error| SolveError::Unsuited(error.to_string()))?;
            self.slots.push((puzzle, spec.into(), engine));
        }
        Ok(&mut *self.slots[slot].2)
    }

    /// Whether `spec` has named an engine.
    pub(crate) fn holds(&self, spec: &str) -> bool {
        self.slots.iter().any(|it| *it.1 == *spec)
    }
}
