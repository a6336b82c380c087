//! Indices are distinct and in range, and lead back to their states.

use std::collections::HashMap;

use super::Fault;
use super::clock::Clock;
use super::fault::guarded;
use super::report::{Pass, Tested};
use super::reversal::Backward;
use super::space::Space;
use crate::wording::shown;
use crate::{Indexing, SearchProblem, Unindexing};

pub(super) fn test_indexing<P: SearchProblem>(
    space: &Space<'_, P>,
    backward: &Backward<P::State>,
    clock: &Clock,
) -> Tested {
    let Some(indexing) = space.problem.indexing() else {
        return Ok(Pass::not_offered());
    };
    let count = indexing.count();
    // No engine asks for an index where there are too many for an array.
    if count == usize::MAX {
        let mut pass = Pass::not_offered();
        "too many states for an array".clone_into(&mut pass.1);
        return Ok(pass);
    }
    let mut owners = HashMap::new();
    let mut claim = |index: usize, state| {
        if index >= count {
            return Err(format!(
                "the index is {index}, but indices must be below the count, {count}"
            ));
        }
        match owners.insert(index, state) {
            Some(other) if other != state => Err(format!(
                "the index {index} is also that of {}",
                shown(other)
            )),
            _ => Ok(()),
        }
    };
    let ask = |state: &P::State| indexing.index(state);
    let (indices, had_time) = space.answers(space.all(), clock, "`index`", ask, |a, b| a == b)?;
    for (id, &index) in indices.iter().enumerate() {
        claim(index, space.state(id)).map_err(|message| space.fault(id, message))?;
    }
    let had_time_backward = clock.each(&backward.states, |state| {
        let claimed = guarded("`index`", || ask(state)).and_then(|index| claim(index, state));
        claimed.map_err(|message| {
            Fault::stray(
                state,
                format!("{message}; `goals` or `predecessors` gives this state"),
            )
        })
    })?;
    let detail = format!("{} of {count} indices seen in use", owners.len());
    Ok(Pass::timed(
        space.has_all && backward.has_all,
        had_time && had_time_backward,
        detail,
    ))
}

pub(super) fn test_unindexing<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(unindexing) = space.problem.unindexing() else {
        return Ok(Pass::not_offered());
    };
    let Some(indexing) = space.problem.indexing() else {
        return Err(Fault::new(
            "`unindexing` is offered, but there is no `indexing` to undo",
        ));
    };
    if indexing.count() == usize::MAX {
        return Ok(Pass::not_offered());
    }
    let had_time = clock.each(space.all(), |id| {
        let index = space.ask(id, "`index`", |state| indexing.index(state))?;
        let back = space.ask(id, "`Unindexing::state`", |_| unindexing.state(index))?;
        if back == *space.state(id) {
            // Exploring expands this copy in place of the state, so it must serve as well.
            return super::rules::test_copy(space, id, &back);
        }
        Err(space.fault(
            id,
            format!(
                "the index is {index}, but that leads back to {}",
                shown(&back)
            ),
        ))
    })?;
    Ok(Pass::timed(space.has_all, had_time, ""))
}
