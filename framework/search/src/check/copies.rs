//! Indices are distinct and in range, and a state comes back from its index and from its bytes.
//!
//! Exploring, or another machine, expands that copy in place of the state, so it must serve as well.

use std::collections::HashMap;

use super::fault::{Halt, NOT_OFFERED};
use super::space::{Space, Tested};
use crate::wording::shown;
use crate::{Capability, Indexing, Packing, SearchProblem};

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn test_indexing(&self) -> Tested {
        let indexing = self.problem.indexing().ok_or(NOT_OFFERED)?;
        let (count, mut owners) = (indexing.count(), HashMap::new());
        // No engine asks for an index where there are too many for an array.
        if count == usize::MAX {
            return Err(Halt::NotOffered("too many states for an array"));
        }
        let indices = self.answers(0..self.nodes.len(), "`index`", |it| indexing.index(it))?;
        for (id, index) in indices.into_iter().enumerate() {
            let message = match owners.insert(index, self.state(id)) {
                _ if index >= count => {
                    format!("the index is {index}, but indices must be below the count, {count}")
                }
                Some(other) => format!("the index {index} is also that of {}", shown(other)),
                None => continue,
            };
            return Err(self.fault(id, message));
        }
        let detail = format!("{} of {count} indices seen in use", owners.len());
        Ok((self.has_all && self.has_all_strays, detail))
    }

    pub(super) fn test_unindexing(&self) -> Tested {
        let is_offered = Capability::Unindexing.is_offered_by(self.problem);
        let indexing = (self.problem.indexing().filter(|_| is_offered)).ok_or(NOT_OFFERED)?;
        for id in self.clock.each(self.all()) {
            let index = self.ask(id, "`index`", |state| indexing.index(state));
            let back = self.ask(id, "`Indexing::state`", |_| indexing.state(index));
            self.test_return(id, back, || format!("the index is {index}, but that leads"))?;
        }
        Ok((self.has_all, String::new()))
    }

    pub(super) fn test_packing(&self) -> Tested {
        let packing = self.problem.packing().ok_or(NOT_OFFERED)?;
        let packed = self.answers(self.all(), "`pack`", |state| {
            let mut bytes = vec![0; packing.width()];
            packing.pack(state, &mut bytes);
            bytes
        })?;
        for (id, bytes) in self.clock.each(packed.iter().enumerate()) {
            let back = self.ask(id, "`unpack`", |_| packing.unpack(bytes));
            let claim = || format!("the bytes are {}, but they lead", shown(bytes));
            self.test_return(id, Some(back), claim)?;
        }
        Ok((self.has_all, format!("{}-byte states", packing.width())))
    }

    fn test_return(
        &self,
        id: usize,
        back: Option<P::State>,
        claim: impl Fn() -> String,
    ) -> Result<(), Halt> {
        match back {
            Some(back) if back == *self.state(id) => self.test_copy(id, &back),
            Some(back) => Err(self.fault(id, format!("{} back to {}", claim(), shown(&back)))),
            None => Err(self.fault(id, format!("{} to no state", claim()))),
        }
    }
}
