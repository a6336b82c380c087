//! A state comes back from its index, and from its bytes.
//!
//! Exploring, or another machine, expands that copy in place of the state, so it must serve as well.

use super::Fault;
use super::clock::Clock;
use super::report::{Pass, Tested};
use super::rules::test_copy;
use super::space::Space;
use crate::wording::shown;
use crate::{Capability, Indexing, Packing, SearchProblem};

pub(super) fn test_unindexing<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let is_offered = Capability::Unindexing.is_offered_by(space.problem);
    let Some(indexing) = space.problem.indexing().filter(|_| is_offered) else {
        return Ok(Pass::not_offered());
    };
    for id in clock.each(space.all()) {
        let index = space.ask(id, "`index`", |state| indexing.index(state))?;
        let back = space.ask(id, "`Indexing::state`", |_| indexing.state(index))?;
        test(space, id, back, || {
            format!("the index is {index}, but that leads")
        })?;
    }
    Ok(Pass::covering(space.has_all, ""))
}

pub(super) fn test_packing<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(packing) = space.problem.packing() else {
        return Ok(Pass::not_offered());
    };
    let width = packing.width();
    let pack = |state: &P::State| {
        let mut bytes = vec![0; width];
        packing.pack(state, &mut bytes);
        bytes
    };
    let packed = space.answers(space.all(), clock, "`pack`", pack, PartialEq::eq)?;
    for (id, bytes) in clock.each(packed.iter().enumerate()) {
        let back = space.ask(id, "`unpack`", |_| packing.unpack(bytes))?;
        test(space, id, Some(back), || {
            format!("the bytes are {}, but they lead", shown(bytes))
        })?;
    }
    Ok(Pass::covering(
        space.has_all,
        format!("{width}-byte states"),
    ))
}

fn test<P: SearchProblem>(
    space: &Space<'_, P>,
    id: usize,
    back: Option<P::State>,
    claim: impl Fn() -> String,
) -> Result<(), Fault> {
    match back {
        Some(back) if back == *space.state(id) => test_copy(space, id, &back),
        Some(back) => Err(space.fault(id, format!("{} back to {}", claim(), shown(&back)))),
        None => Err(space.fault(id, format!("{} to no state", claim()))),
    }
}
