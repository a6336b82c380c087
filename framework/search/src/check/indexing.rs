//! Indices are distinct and in range.

use std::collections::HashMap;

use super::Fault;
use super::clock::Clock;
use super::fault::guarded;
use super::report::{Pass, Tested};
use super::space::Space;
use crate::wording::shown;
use crate::{Indexing, SearchProblem};

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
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
    let (strays, mut owners) = (space.strays.borrow(), HashMap::new());
    let mut claim = |index: usize, state| match owners.insert(index, state) {
        _ if index >= count => Err(format!(
            "the index is {index}, but indices must be below the count, {count}"
        )),
        Some(other) => Err(format!(
            "the index {index} is also that of {}",
            shown(other)
        )),
        None => Ok(()),
    };
    let ask = |state: &P::State| indexing.index(state);
    let indices = space.answers(space.all(), clock, "`index`", ask, PartialEq::eq)?;
    for (id, index) in indices.into_iter().enumerate() {
        claim(index, space.state(id)).map_err(|message| space.fault(id, message))?;
    }
    for (state, source) in clock.each(strays.iter()) {
        let claimed = guarded("`index`", || ask(state)).and_then(|index| claim(index, state));
        claimed.map_err(|it| Fault::stray(state, format!("{it}; {source} gives this state")))?;
    }
    let detail = format!("{} of {count} indices seen in use", owners.len());
    Ok(Pass::covering(
        space.has_all && space.has_all_strays.get(),
        detail,
    ))
}
