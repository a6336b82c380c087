//! Engines kept from one case to the next.

use std::any::Any;

use crate::Typed;
use crate::host::Built;
use statewalk_kit::{EngineError, Puzzle};

/// The engines that one thread has used, with their tables. Dropping it frees them.
#[derive(Default)]
pub struct EngineCache {
    /// Each is a spec and a `Built<P>`. There are too few for a map to pay.
    slots: Vec<(Box<str>, Box<dyn Any + Send>)>,
}

impl EngineCache {
    /// The engine that `spec` names for this type of case.
    #[inline]
    pub(crate) fn engine<P: Puzzle>(
        &mut self,
        case: &Typed<P>,
        spec: &str,
    ) -> Result<&mut Built<P>, EngineError> {
        let mut slots = self.slots.iter();
        let found = slots.position(|(name, engine)| **name == *spec && engine.is::<Built<P>>());
        let index = match found {
            Some(index) => index,
            None => self.add(case, spec)?,
        };
        Ok(self.slots[index]
            .1
            .downcast_mut()
            .expect("the slot was chosen by its type"))
    }

    #[cold]
    fn add<P: Puzzle>(&mut self, case: &Typed<P>, spec: &str) -> Result<usize, EngineError> {
        self.slots
            .push((spec.into(), Box::new((case.engines)().build(spec)?)));
        Ok(self.slots.len() - 1)
    }
}
