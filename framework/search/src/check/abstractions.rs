//! What is left of a state can match each of its moves, so the tables never overestimate.

use super::clock::Clock;
use super::report::{Pass, Tested};
use super::space::Space;
use crate::pattern::Simpler;
use crate::wording::counted;
use crate::{Abstractions, SearchProblem};

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(abstractions) = space.problem.abstractions() else {
        return Ok(Pass::not_offered());
    };
    let count = abstractions.count();
    for which in 0..count {
        let simpler = Simpler::new(space.problem, &abstractions, which, true);
        let (clock, ask) = (clock.share(count - which), |it: &P::State| {
            simpler.forget(it)
        });
        space.answers(
            space.in_play(),
            &clock.share(2),
            "the abstraction",
            ask,
            PartialEq::eq,
        )?;
        for id in clock.each(space.in_play()) {
            let refuted = space.ask(id, "the rules, given the simpler state,", |it| {
                simpler.refute(it)
            })?;
            refuted.map_or(Ok(()), |cause| Err(space.fault(id, cause)))?;
        }
    }
    Ok(space.pass(counted(count, "abstraction")))
}
