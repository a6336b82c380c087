//! Loop-free routes in order of cost, by Yen's method with Lawler's partition.
//!
//! The routes not yet given fall into branches: each follows a given route for a while, and then
//! leaves it. A branch is searched only when its bound is the lowest, and only for a while, with
//! more patience each time. So a branch that is endless and has no route does not hold up the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::optimal::test_heuristic;
use crate::cost::{Ordered, greater, lesser};
use crate::graph::{Form, Numbering, Step, Tree, push_steps, route_of, total};
use crate::{Context, Cost, Error, Route, SearchProblem, StopReason};

const FIRST_PATIENCE: u64 = 64;
const PATIENCE_GROWTH: u64 = 4;
/// An entry of a given route, with its hash and its slot.
const GIVEN_BYTES: usize = 40;

/// The routes that begin with `kept` steps of a given route, and go on by one of `openings`.
struct Branch<P: SearchProblem> {
    given: usize,
    kept: usize,
    /// What the kept steps cost.
    cost: P::Cost,
    openings: Vec<Step<P>>,
    /// The other nodes of its cheapest route, last first, once that is found.
    tail: Vec<usize>,
}

/// The bound; the patience, which is zero once the bound is exact; and the newest first, since a
/// branch near the goal is the quickest to search.
type Turn<C> = Ordered<(C, u64, Reverse<u64>)>;

pub(super) struct Cheapest<P: SearchProblem> {
    numbering: Numbering<P::State>,
    tree: Tree<P::Cost>,
    /// The steps of all given routes, which share those that they begin with.
    steps: Vec<Step<P>>,
    /// The nodes of each given route in order, with the place in `steps` of the step to each.
    given: Vec<IndexMap<usize, usize, FixedState>>,
    branches: BTreeMap<Turn<P::Cost>, Branch<P>>,
    turns: u64,
    bytes: usize,
}

impl<P: SearchProblem> Cheapest<P> {
    pub(super) fn new(context: &mut Context<'_, P>) -> Self {
        let mut cheapest = Self {
            numbering: Numbering::new(context, Form::Canonical),
            tree: Tree::new(),
            steps: Vec::new(),
            // The first branch follows a route of no steps.
            given: vec![IndexMap::default()],
            branches: BTreeMap::new(),
            turns: 0,
            bytes: 0,
        };
        let first = cheapest.branch(context, 0, P::Cost::ZERO);
        cheapest.add(context, first, P::Cost::ZERO);
        cheapest
    }

    pub(super) fn next(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<Option<Route<P>>, StopReason> {
        while let Some((Ordered((bound, patience, _)), branch)) = self.branches.pop_first() {
            let coming = branch.tail.len() * (2 * size_of::<Step<P>>() + GIVEN_BYTES);
            let search = total([self.numbering.bytes(), self.tree.bytes()]);
            context.test_limits(total([search, self.bytes, coming]))?;
            if !branch.tail.is_empty() {
                return self.give(context, branch).map(Some);
            }
            self.search(context, branch, bound, patience)?;
        }
        context.proves_exhaustion().map(|()| None)
    }

    /// A* until the branch is solved or empty, or patience ends and another's bound is as low.
    fn search(
        &mut self,
        context: &mut Context<'_, P>,
        mut branch: Branch<P>,
        mut bound: P::Cost,
        patience: u64,
    ) -> Result<(), StopReason> {
        let rival = self.branches.first_key_value().map(|(turn, _)| turn.0.0);
        let (numbering, tree) = (&mut self.numbering, &mut self.tree);
        let place = |node| self.given[branch.given].get_index_of(&node);
        let opening = |step: &Step<P>| (step.node, step.cost);
        let mut moves: Vec<_> = branch.openings.iter().map(opening).collect();
        let (mut parent, mut cost, mut steps) = (None, branch.cost, 0);
        tree.clear();
        loop {
            for (to, step) in moves.drain(..) {
                // A node that has a way is not among the kept, and that is quicker to ask.
                if (tree.cost(to).is_some() || place(to).is_none_or(|at| at >= branch.kept))
                    && let Some(total) = context.add(cost, step)
                {
                    let estimate = || context.estimate(&numbering.states[to], total);
                    tree.offer(to, total, parent.unwrap_or(to), estimate);
                }
            }
            let Some((key, node, so_far)) = tree.close_next() else {
                break;
            };
            (parent, cost) = (Some(node), so_far);
            (bound, steps) = (greater(bound, key), steps + 1);
            if context.problem().is_goal(&numbering.states[node]) {
                branch.tail = tree.back_from(node);
                self.bytes += size_of_val(branch.tail.as_slice());
                self.enqueue(branch, bound, 0);
                break;
            } else if steps > patience && rival.is_some_and(|it| it <= bound) {
                self.enqueue(branch, bound, patience.saturating_mul(PATIENCE_GROWTH));
                break;
            }
            context.checkpoint(0, || total([numbering.bytes(), tree.bytes(), self.bytes]))?;
            numbering.expand(context, node, &mut moves);
        }
        Ok(())
    }

    /// Makes the route of a solved branch, and splits the rest of that branch along it.
    fn give(
        &mut self,
        context: &mut Context<'_, P>,
        mut branch: Branch<P>,
    ) -> Result<Route<P>, StopReason> {
        let (given, tail) = (self.given.len(), std::mem::take(&mut branch.tail));
        let mut nodes =
            IndexMap::with_capacity_and_hasher(branch.kept + tail.len(), FixedState::default());
        nodes.extend(self.given[branch.given].iter().take(branch.kept));
        self.given.push(nodes);
        let mut forks = Vec::new();
        for &node in tail.iter().rev() {
            let toward = (branch.openings.iter().enumerate()).filter(|it| it.1.node == node);
            let Some((taken, _)) = toward.min_by_key(|it| Ordered(it.1.cost)) else {
                let cause = format!("the move to {:?} is gone", self.numbering.states[node]);
                context.fail(|| Error::Replay { cause });
                return Err(StopReason::GaveUp);
            };
            let step = branch.openings.remove(taken);
            let cost = branch.cost.saturating_add(step.cost);
            self.bytes += size_of_val(&step) + context.problem().heap_bytes(&step.state);
            self.given[given].insert(node, self.steps.len());
            self.steps.push(step);
            forks.push((branch, node, cost));
            if node == tail[0] {
                break;
            }
            branch = self.branch(context, given, cost);
        }
        let route = route_of(self.given[given].values().map(|&step| &self.steps[step]));
        let (length, total) = (route.states().len(), route.cost());
        for (fork, node, cost) in forks {
            test_heuristic(context, &self.numbering.states[node], (cost, total), length);
            self.add(context, fork, total);
        }
        self.bytes += length * GIVEN_BYTES;
        Ok(route)
    }

    /// The routes that go on from as much of a `given` route as there is, which has this `cost`.
    fn branch(&mut self, context: &mut Context<'_, P>, given: usize, cost: P::Cost) -> Branch<P> {
        let (nodes, mut openings) = (&self.given[given], Vec::new());
        let last = nodes.last().map(|(_, &step)| &self.steps[step].state);
        push_steps(context, last, &mut openings, |context, next, _| {
            let node = self.numbering.add(context, next.clone());
            node.filter(|node| !nodes.contains_key(node))
        });
        Branch {
            given,
            kept: nodes.len(),
            cost,
            openings,
            tail: Vec::new(),
        }
    }

    /// Adds a branch whose routes cost at least `floor`, unless it plainly has none.
    fn add(&mut self, context: &mut Context<'_, P>, branch: Branch<P>, floor: P::Cost) {
        let prospect = |step: &Step<P>| {
            let total = context.add(branch.cost, step.cost)?;
            let state = &self.numbering.states[step.node];
            Some(context.estimate(state, total)?.0)
        };
        if let Some(bound) = branch.openings.iter().filter_map(prospect).reduce(lesser) {
            let owned = context.problem().heap_bytes(&branch.openings[0].state);
            self.bytes += 2 * size_of::<(Turn<P::Cost>, Branch<P>)>()
                + branch.openings.capacity() * (size_of::<Step<P>>() + owned);
            self.enqueue(branch, greater(floor, bound), FIRST_PATIENCE);
        }
    }

    fn enqueue(&mut self, branch: Branch<P>, bound: P::Cost, patience: u64) {
        self.turns += 1;
        let turn = Ordered((bound, patience, Reverse(self.turns)));
        self.branches.insert(turn, branch);
    }
}
