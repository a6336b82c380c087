//! A case whose states are bytes, for searching across machines.
//!
//! Without a packing there are no states. An error in words is a promise that the puzzle broke.

use std::iter;

use statewalk::{Cost, Error, Guarantee, Limits, Packing, Route, SearchProblem, Symmetry};

use crate::answer::Answer;
use crate::case::{AnyProblem, Batch, Case};
use crate::cost::AnyCost;
use crate::exact_cost::ExactCost;

impl dyn Case + '_ {
    /// The bytes of one state, which are at least one. `None` if the puzzle has no packing.
    pub fn width(&self) -> Option<usize> {
        Some(self.packing()?.width().max(1))
    }

    /// Whether the puzzle has a symmetry.
    pub fn has_symmetry(&self) -> bool {
        self.symmetry().is_some()
    }

    /// Tells the rules of the `limits`, and adds the starts to `batch`.
    pub fn pack_starts(&self, limits: &Limits, batch: &mut Batch) -> Result<(), String> {
        let (problem, Some(packing)) = (&AnyProblem::new(self), self.packing()) else {
            return Ok(());
        };
        self.begin(limits);
        let end = (self.starts()).try_for_each(|start| add(problem, &packing, &start, true, batch));
        settle(problem, end, batch)
    }

    /// If the cost is uniform: the cost of each depth from 0, and whether it is within `max_cost`.
    pub fn costs_by_depth(
        &self,
        max_cost: Option<AnyCost>,
    ) -> Option<impl Iterator<Item = (AnyCost, bool)> + use<>> {
        let step = self.uniform_cost()?;
        let most = max_cost.map_or(ExactCost::MAX, ExactCost::from);
        let costs = iter::successors(Some(ExactCost::ZERO), move |it| it.checked_add(step));
        Some(costs.map(move |cost| (cost.number(), cost <= most)))
    }

    /// Replays a route of packed states, and gives its answer. An empty one says there is none.
    pub fn answer_packed(&self, route: &[u8], guarantee: Guarantee) -> Result<Answer, Error> {
        let Some(packing) = self.packing().filter(|_| !route.is_empty()) else {
            return Ok(self.conclude(None));
        };
        let problem = &AnyProblem::new(self);
        let route = Route::through(problem, unpack_all(&packing, route).collect())?;
        route.replay(problem)?;
        let guarantee = match guarantee {
            Guarantee::Optimal if self.needs_luck() => Guarantee::OptimalWithLuck,
            other => other,
        };
        Ok(self.conclude(Some((&route, guarantee))))
    }
}

/// [`Case::expand_packed`]. It is the cluster's inner loop, so it is compiled for each puzzle.
pub(crate) fn expand<P: SearchProblem, K: Packing<P::State>>(
    problem: &P,
    packing: Option<K>,
    states: &[u8],
    batch: &mut Batch,
) -> Result<u64, String> {
    // An `Option` has no size only if it cannot be `Some`, and then the rest is not compiled.
    if const { size_of::<Option<K>>() == 0 } {
        return Ok(0);
    }
    let Some(packing) = packing else {
        return Ok(0);
    };
    let (mut expanded, mut end) = (0, Ok(()));
    for state in unpack_all(&packing, states) {
        if problem.failure().is_some() || problem.stop_reason().is_some() {
            break;
        } else if batch.skips_dead_ends && problem.is_dead_end(&state) {
            continue;
        }
        problem.successors(&state, |action, next, cost| {
            if !cost.is_valid() {
                end = Err(format!(
                    "the move {action:?} from {state:?} costs {cost}: \
                     a cost cannot be negative or NaN"
                ));
            } else if cost.to_f64().is_finite()
                && let Err(fault) = add(problem, &packing, &next, expanded == 0, batch)
            {
                end = Err(fault);
            }
        });
        expanded += 1;
    }
    settle(problem, end, batch).map(|()| expanded)
}

/// Rules that have failed may have left moves out, so nothing that they gave counts.
fn settle(
    problem: &impl SearchProblem,
    end: Result<(), String>,
    batch: &mut Batch,
) -> Result<(), String> {
    batch.stop = problem.stop_reason();
    (problem.failure()).map_or(end, |cause| Err(format!("the rules failed: {cause}")))
}

fn unpack_all<S>(packing: &impl Packing<S>, states: &[u8]) -> impl Iterator<Item = S> {
    let width = packing.width();
    let states = states.chunks_exact(width.max(1));
    states.map(move |bytes| packing.unpack(&bytes[..width]))
}

/// A packing that loses something would merge states unseen, so a sample of them is read back.
#[inline]
fn add<P: SearchProblem>(
    problem: &P,
    packing: &impl Packing<P::State>,
    state: &P::State,
    is_sample: bool,
    batch: &mut Batch,
) -> Result<(), String> {
    let symmetry = problem.symmetry().filter(|_| batch.counts_classes);
    let canonical = symmetry.map(|it| it.canonical(state));
    let state = canonical.as_ref().unwrap_or(state);
    let (start, width) = (batch.states.len(), packing.width());
    batch.states.resize(start + width.max(1), 0);
    let bytes = &mut batch.states[start..];
    packing.pack(state, &mut bytes[..width]);
    if batch.seeks_goal
        && problem.is_goal(state)
        && batch.goal.as_deref().is_none_or(|least| *bytes < *least)
    {
        batch.goal = Some(bytes.to_vec());
    }
    match is_sample.then(|| packing.unpack(&bytes[..width])) {
        Some(back) if back != *state => Err(format!(
            "the packing is broken: the bytes of {state:?} lead back to {back:?}"
        )),
        _ => Ok(()),
    }
}
