//! Equal states hash alike.
//!
//! Two that do not are both in the graph, since a lookup by hash misses them. Only comparing
//! states with each other finds them.

use std::collections::{HashMap, HashSet};

use super::Fault;
use super::clock::Clock;
use super::report::{Pass, Tested};
use super::space::Space;
use crate::SearchProblem;
use crate::slots::hash_of;
use crate::wording::shown;

/// How many pairs may be compared for each state of the budget.
const PAIRS_A_STATE: usize = 128;

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let states: Vec<_> = space.nodes.keys().collect();
    let len = states.len();
    // Where all pairs are too many: neighbours in the search, a sample, and states that print alike.
    let pairs = space.budget.saturating_mul(PAIRS_A_STATE);
    let window = (pairs / len.max(1)).max(PAIRS_A_STATE);
    let has_all_pairs = len <= window.saturating_mul(2);
    let stride = if has_all_pairs { 1 } else { len / window };
    let (mut hashes, mut printed) = (HashSet::new(), HashMap::new());
    for id in clock.each(space.all()) {
        hashes.insert(test_alone(space, id)?);
        let lookalike = (!has_all_pairs)
            .then(|| printed.insert(hash_of(&format!("{:?}", states[id])), id))
            .flatten();
        let equal = space.ask(id, "`Eq`", |state| {
            let (far, near) = states[..id].split_at(id.saturating_sub(window));
            let sample = far.iter().skip(id % stride).step_by(stride);
            let mut others = near
                .iter()
                .chain(sample)
                .chain(lookalike.map(|it| &states[it]));
            others.find(|&&other| other == state)
        })?;
        if let Some(other) = equal {
            return Err(mismatch(space, id, other));
        }
    }
    let mut details = Vec::new();
    if !has_all_pairs {
        let most = 2 * window;
        details.push(format!(
            "each state was compared with at most {most} others"
        ));
    }
    if !clock.ran_out() && hashes.len() < len / 2 {
        details.push(format!("slow: {len} states share {} hashes", hashes.len()));
    }
    let is_all = space.has_all && has_all_pairs;
    Ok(Pass::covering(is_all, details.join("; ")))
}

/// Tests a state against its clone and its twin, and gives its hash.
fn test_alone<P: SearchProblem>(space: &Space<'_, P>, id: usize) -> Result<u64, Fault> {
    let hash = space.ask(id, "`Hash`", hash_of)?;
    let clone = space.ask(id, "`Clone`", Clone::clone)?;
    if clone != *space.state(id) {
        return Err(space.fault(id, "this state is not equal to its own clone"));
    }
    let mut copies = std::iter::once(&clone).chain(&space.nodes[id].twin);
    match copies.find(|copy| hash_of(copy) != hash) {
        Some(copy) => Err(mismatch(space, id, copy)),
        None => Ok(hash),
    }
}

fn mismatch<P: SearchProblem>(space: &Space<'_, P>, id: usize, other: &P::State) -> Fault {
    let (first, second) = (hash_of(space.state(id)), hash_of(other));
    let other = shown(other);
    let message = format!(
        "this state equals {other}, but their hashes are {first:#x} and {second:#x}: \
         `Hash` must read nothing that `Eq` ignores"
    );
    space.fault(id, message)
}
