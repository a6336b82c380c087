//! A case whose states are bytes, for searching across machines.

use std::iter;

use statewalk::{
    Cost, Error, Guarantee, Limits, Outcome, Packing, Route, SearchProblem, Solution, StopReason,
    Symmetry,
};
use statewalk_kit::Puzzle;

use crate::answer::{Answer, Ending};
use crate::cost::AnyCost;
use crate::typed::puzzle::Typed;

/// Packed states on their way out of a case.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// Whether to keep `goal`.
    pub seeks_goal: bool,
    /// Whether dead ends go unexpanded.
    pub skips_dead_ends: bool,
    /// Whether a state's canonical form stands for it.
    pub counts_classes: bool,
    /// The states, end to end.
    pub states: Vec<u8>,
    /// Of the goals that were ever added, the one with the least bytes.
    pub goal: Option<Vec<u8>>,
    /// Why the rules have held a move back, if they have. The search must then stop.
    pub stop: Option<StopReason>,
}

/// The part of [`Case`](crate::Case) that `--hosts` uses. Without a packing there are no states.
///
/// An error in words is a promise that the puzzle broke.
pub trait Pack {
    /// The bytes of one state, which are at least one. `None` if the puzzle has no packing.
    fn width(&self) -> Option<usize>;

    /// Whether the puzzle has a symmetry.
    fn has_symmetry(&self) -> bool;

    /// Tells the rules of the `limits`, and adds the starts to `batch`.
    fn pack_starts(&self, limits: &Limits, batch: &mut Batch) -> Result<(), String>;

    /// Adds the successors of `states` to `batch`, and says how many states it expanded.
    fn expand_packed(&self, states: &[u8], batch: &mut Batch) -> Result<u64, String>;

    /// If the cost is uniform: the cost of each depth from 0, and whether it is within `max_cost`.
    fn costs_by_depth(
        &self,
        max_cost: Option<AnyCost>,
    ) -> Option<Box<dyn Iterator<Item = (AnyCost, bool)> + '_>>;

    /// Replays a route of packed states, and gives its answer. An empty one says there is none.
    fn answer_packed(&self, route: &[u8], guarantee: Guarantee) -> Result<Answer, Error>;
}

impl<P: Puzzle> Pack for Typed<P> {
    fn width(&self) -> Option<usize> {
        Some(self.problem.packing()?.width().max(1))
    }

    fn has_symmetry(&self) -> bool {
        self.problem.symmetry().is_some()
    }

    fn pack_starts(&self, limits: &Limits, batch: &mut Batch) -> Result<(), String> {
        let Some(packing) = self.problem.packing() else {
            return Ok(());
        };
        self.problem.begin(limits);
        let mut starts = self.problem.starts().into_iter();
        let end = starts.try_for_each(|start| add(&self.problem, &packing, &start, true, batch));
        batch.stop = self.problem.stop_reason();
        unless_failed(&self.problem, end)
    }

    fn expand_packed(&self, states: &[u8], batch: &mut Batch) -> Result<u64, String> {
        let problem = &self.problem;
        let Some(packing) = problem.packing() else {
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
        batch.stop = problem.stop_reason();
        unless_failed(problem, end.map(|()| expanded))
    }

    fn costs_by_depth(
        &self,
        max_cost: Option<AnyCost>,
    ) -> Option<Box<dyn Iterator<Item = (AnyCost, bool)> + '_>> {
        let step = self.problem.uniform_cost()?;
        let most = max_cost.map(AnyCost::to_cost::<P::Cost>);
        let costs = iter::successors(Some(P::Cost::ZERO), move |it| Some(it.saturating_add(step)));
        Some(Box::new(costs.map(move |cost| {
            (AnyCost::of(cost), most.is_none_or(|most| cost <= most))
        })))
    }

    fn answer_packed(&self, route: &[u8], guarantee: Guarantee) -> Result<Answer, Error> {
        let problem = &self.problem;
        let (ending, moves, outcome) = match problem.packing() {
            Some(packing) if !route.is_empty() => {
                let route = Route::through(problem, unpack_all(&packing, route).collect())?;
                route.replay(problem)?;
                let guarantee = match guarantee {
                    Guarantee::Optimal if problem.needs_luck() => Guarantee::OptimalWithLuck,
                    other => other,
                };
                (
                    Ending::Solved(AnyCost::of(route.cost()), guarantee),
                    problem.moves(&route),
                    Outcome::Solved(Solution::new(route, guarantee)),
                )
            }
            _ => (Ending::Unsolvable, Vec::new(), Outcome::Unsolvable),
        };
        Ok(Answer {
            moves,
            warning: problem.warning(&outcome),
            ..Answer::new(ending)
        })
    }
}

/// Rules that have failed may have left moves out, so nothing that they gave counts.
fn unless_failed<T>(problem: &impl SearchProblem, end: Result<T, String>) -> Result<T, String> {
    let failure = problem.failure();
    failure.map_or(end, |cause| Err(format!("the rules failed: {cause}")))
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
