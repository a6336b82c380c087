//! Loop-free routes in order of cost, by Yen's method with Lawler's partition.
//!
//! The routes not yet given fall into branches: each follows a given route for a while, and then
//! leaves it. A branch is searched only when its bound is the lowest, and only for a while, with
//! more patience each time. So a branch that is endless and has no route does not hold up the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::test_heuristic;
use crate::cost::{Ordered, greater, lesser};
use crate::graph::{Numbering, Step, Tree};
use crate::{Context, Cost, Error, Route, SearchProblem, StopReason};

const FIRST_PATIENCE: u64 = 64;
const PATIENCE_GROWTH: u64 = 4;
/// A step of a given route, with its key, its hash and its slot.
const GIVEN_BYTES: usize = 64;

/// The nodes of a route in order, each with the step to it.
type Given<C> = IndexMap<usize, Step<C>, FixedState>;

/// The routes that begin with `kept` steps of a given route, and go on by one of `openings`.
struct Branch<C> {
    given: usize,
    kept: usize,
    /// Each with the cost of the route up to its end.
    openings: Vec<(Step<C>, C)>,
    /// The other nodes of its cheapest route, last first, once that is found.
    tail: Option<Vec<usize>>,
}

/// The bound; the patience, which is zero once the bound is exact; and the newest first, since a
/// branch near the goal is the quickest to search.
type Turn<C> = Ordered<(C, u64, Reverse<u64>)>;

pub(super) struct Cheapest<P: SearchProblem> {
    numbering: Numbering<P::State>,
    tree: Tree<P::Cost>,
    given: Vec<Given<P::Cost>>,
    branches: BTreeMap<Turn<P::Cost>, Branch<P::Cost>>,
    turns: u64,
    bytes: usize,
}

impl<P: SearchProblem> Cheapest<P> {
    pub(super) fn new(context: &mut Context<'_, P>) -> Self {
        let mut cheapest = Self {
            numbering: Numbering::new(context, true),
            tree: Tree::new(),
            // The first branch follows a route of no steps.
            given: vec![Given::default()],
            branches: BTreeMap::new(),
            turns: 0,
            bytes: 0,
        };
        let starts = cheapest.numbering.add_starts(context).into_iter();
        let openings = starts.map(|start| (start, start.cost)).collect();
        cheapest.add_branch(context, (0, 0), openings, P::Cost::ZERO);
        cheapest
    }

    pub(super) fn next(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<Option<Route<P>>, StopReason> {
        while let Some((Ordered((bound, patience, _)), mut branch)) = self.branches.pop_first() {
            let length = branch.tail.as_ref().map_or(0, |it| branch.kept + it.len());
            let coming = length * (size_of::<(P::State, P::Action)>() + 2 * GIVEN_BYTES);
            let held = self.numbering.bytes().saturating_add(self.tree.bytes());
            context.test_limits(held.saturating_add(self.bytes + coming))?;
            if let Some(tail) = branch.tail.take() {
                return self.give(context, branch, &tail).map(Some);
            }
            self.search(context, branch, bound, patience)?;
        }
        context.proves_exhaustion().map(|()| None)
    }

    /// A* until the branch is solved or empty, or patience ends and another's bound is as low.
    fn search(
        &mut self,
        context: &mut Context<'_, P>,
        mut branch: Branch<P::Cost>,
        mut bound: P::Cost,
        patience: u64,
    ) -> Result<(), StopReason> {
        let rival = self.branches.first_key_value().map(|(turn, _)| turn.0.0);
        let (followed, tree) = (&self.given[branch.given], &mut self.tree);
        let is_new = |node: usize| {
            followed
                .get_index_of(&node)
                .is_none_or(|at| at >= branch.kept)
        };
        tree.clear();
        for &(Step { to, .. }, total) in &branch.openings {
            tree.offer(to, total, to, || {
                context.estimate(&self.numbering.states()[to], total)
            });
        }
        let mut steps = 0;
        while let Some((key, node, cost)) = tree.close_next() {
            (bound, steps) = (greater(bound, key), steps + 1);
            if context.problem().is_goal(&self.numbering.states()[node]) {
                self.bytes += size_of_val(branch.tail.insert(tree.back_from(node)).as_slice());
                self.enqueue(branch, bound, 0);
                break;
            } else if steps > patience && rival.is_some_and(|it| it <= bound) {
                self.enqueue(branch, bound, patience.saturating_mul(PATIENCE_GROWTH));
                break;
            }
            let bytes = tree.bytes().saturating_add(self.bytes);
            self.numbering
                .expand(context, node, bytes, |context, to, state, step| {
                    if is_new(to)
                        && let Some(total) = context.add(cost, step)
                    {
                        tree.offer(to, total, node, || context.estimate(state, total));
                    }
                })?;
        }
        Ok(())
    }

    /// Makes the route of a solved branch, and splits the rest of that branch along it.
    fn give(
        &mut self,
        context: &mut Context<'_, P>,
        branch: Branch<P::Cost>,
        tail: &[usize],
    ) -> Result<Route<P>, StopReason> {
        let followed = self.given[branch.given].iter().take(branch.kept);
        let mut given: Given<_> = followed.map(|(&node, &step)| (node, step)).collect();
        let (mut openings, mut totals, mut forks) = (branch.openings, Vec::new(), Vec::new());
        for &node in tail.iter().rev() {
            let state = self.numbering.states()[node].clone();
            let toward = (0..openings.len()).filter(|&it| openings[it].0.to == node);
            let Some(taken) = toward.min_by_key(|&it| Ordered(openings[it].1)) else {
                let cause = format!("the move to {state:?} is gone");
                context.fail(|| Error::Replay { cause });
                return Err(StopReason::GaveUp);
            };
            let (step, cost) = openings.remove(taken);
            forks.push((given.len(), std::mem::take(&mut openings)));
            given.insert(node, step);
            totals.push(cost);
            if node != tail[0] {
                let moves = self.numbering.distinct_moves(context, &state).into_iter();
                let onward = moves
                    .map(|it| it.0)
                    .filter(|it| !given.contains_key(&it.to));
                openings.extend(onward.filter_map(|it| Some((it, context.add(cost, it.cost)?))));
            }
        }
        let steps: Vec<_> = given.values().copied().collect();
        let route = self
            .numbering
            .route_by(context, &steps, &mut Default::default())?;
        for (&node, cost) in tail.iter().rev().zip(totals) {
            let state = &self.numbering.states()[node];
            test_heuristic(context, state, (cost, route.cost()), steps.len());
        }
        for (kept, openings) in forks {
            self.add_branch(context, (self.given.len(), kept), openings, route.cost());
        }
        self.bytes += given.len() * GIVEN_BYTES;
        self.given.push(given);
        Ok(route)
    }

    /// Adds a branch whose routes cost at least `floor`, unless it plainly has none.
    fn add_branch(
        &mut self,
        context: &mut Context<'_, P>,
        (given, kept): (usize, usize),
        openings: Vec<(Step<P::Cost>, P::Cost)>,
        floor: P::Cost,
    ) {
        let states = self.numbering.states();
        let prospects =
            (openings.iter()).filter_map(|(step, cost)| context.estimate(&states[step.to], *cost));
        if let Some(bound) = prospects.map(|(total, _)| total).reduce(lesser) {
            self.bytes += 2 * size_of::<(Turn<P::Cost>, Branch<P::Cost>)>()
                + openings.capacity() * size_of_val(&openings[0]);
            let tail = None;
            let branch = Branch {
                given,
                kept,
                openings,
                tail,
            };
            self.enqueue(branch, greater(floor, bound), FIRST_PATIENCE);
        }
    }

    fn enqueue(&mut self, branch: Branch<P::Cost>, bound: P::Cost, patience: u64) {
        self.turns += 1;
        self.branches
            .insert(Ordered((bound, patience, Reverse(self.turns))), branch);
    }
}
