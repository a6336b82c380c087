//! Engines kept from one case to the next.

use std::any::Any;

use statewalk_kit::host::Built;
use statewalk_kit::{Puzzle, host};

use crate::answer::SolveError;
use crate::typed::puzzle::Typed;

/// The engines that one thread has used, with their tables. Dropping it frees them.
#[derive(Default)]
pub struct EngineCache {
    /// Each is a spec and a `Built<P>`. There are too few for a map to pay.
    slots: Vec<(Box<str>, Box<dyn Any + Send>)>,
}

impl EngineCache {
    /// Where the engine is that `spec` names for this type of case.
    #[inline]
    pub(crate) fn slot<P: Puzzle>(
        &mut self,
        case: &Typed<P>,
        spec: &str,
    ) -> Result<usize, SolveError> {
        let mut slots = self.slots.iter();
        let found = slots.position(|(name, engine)| **name == *spec && engine.is::<Built<P>>());
        found.map_or_else(|| self.add(case, spec), Ok)
    }

    #[inline]
    pub(crate) fn engine<P: Puzzle>(&mut self, slot: usize) -> &mut Built<P> {
        let engine = self.slots[slot].1.downcast_mut();
        engine.expect("the slot was chosen by its type")
    }

    #[cold]
    fn add<P: Puzzle>(&mut self, case: &Typed<P>, spec: &str) -> Result<usize, SolveError> {
        let built = host::build(&(case.engines)(), spec);
        let engine = built.map_err(|error| SolveError::Unsuited(error.to_string()))?;
        self.slots.push((spec.into(), Box::new(engine)));
        Ok(self.slots.len() - 1)
    }
}
