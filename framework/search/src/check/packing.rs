//! Bytes lead back to their states, and equal states have equal bytes.

use super::clock::Clock;
use super::report::{Pass, Tested};
use super::space::Space;
use crate::wording::shown;
use crate::{Packing, SearchProblem};

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(packing) = space.problem.packing() else {
        return Ok(Pass::not_offered());
    };
    let width = packing.width();
    let pack = |state: &P::State| {
        let mut bytes = vec![0; width];
        packing.pack(state, &mut bytes);
        bytes
    };
    let (packed, had_time) = space.answers(space.all(), clock, "`pack`", pack, |a, b| a == b)?;
    let had_time_back = clock.each(0..packed.len(), |id| {
        let bytes = &packed[id];
        let back = space.ask(id, "`unpack`", |_| packing.unpack(bytes))?;
        if back == *space.state(id) {
            // Another machine expands this copy in place of the state, so it must serve as well.
            return super::rules::test_copy(space, id, &back);
        }
        let (bytes, back) = (shown(bytes), shown(&back));
        Err(space.fault(
            id,
            format!("the bytes are {bytes}, but they lead back to {back}"),
        ))
    })?;
    let detail = format!("{width}-byte states");
    Ok(Pass::timed(
        space.has_all,
        had_time && had_time_back,
        detail,
    ))
}
