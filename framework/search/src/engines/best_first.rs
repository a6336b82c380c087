//! Best-first search: A*, and with another order of the frontier, its relatives.

use std::fmt::Debug;
use std::hash::Hash;

use super::order::Order;
use crate::{
    Context, Cost, DenseSearch, Frontier, Keep, NodeId, Reached, SearchProblem, StopReason, Verdict,
};

/// The progress of a search.
pub(super) struct BestFirst<S, C> {
    reached: Reached<S, C>,
    open: Open<C>,
    dense: DenseSearch<S, C>,
    /// A node that has left the frontier, and is the next to be expanded.
    current: Option<NodeId>,
}

/// The frontier, and what its order has shown so far.
struct Open<C> {
    order: Order,
    frontier: Frontier<C>,
    /// The highest key that has been first.
    highest_key: C,
    /// The node with the lowest heuristic, and that heuristic.
    nearest: (Option<NodeId>, C),
}

impl<S, C: Cost> BestFirst<S, C> {
    pub(super) const fn new(order: Order) -> Self {
        Self {
            reached: Reached::new(),
            open: Open {
                order,
                frontier: Frontier::new(),
                highest_key: C::ZERO,
                nearest: (None, C::MAX),
            },
            dense: DenseSearch::new(),
            current: None,
        }
    }
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> BestFirst<S, C> {
    /// Searches for a goal, with the dense store where that serves.
    pub(super) fn search<P>(&mut self, context: &mut Context<'_, P>) -> Verdict<P>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let order = self.open.order;
        if order.keep() == Keep::CHEAPEST
            && let Some(verdict) = self.dense.run(
                context,
                order.guarantee(),
                #[inline(always)]
                move |context, state, cost| order.key(context, state, cost),
            )
        {
            return verdict;
        }
        self.open.frontier.clear();
        (self.open.highest_key, self.open.nearest, self.current) = (C::ZERO, (None, C::MAX), None);
        let mut reached = self.reached.begin(context, order.keep());
        reached.add_starts(context, |context, node, state, cost| {
            self.open.push(context, node, state, cost);
        });
        self.resume(context)
    }

    pub(super) fn resume<P>(&mut self, context: &mut Context<'_, P>) -> Verdict<P>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let end = match self.reached.goal() {
            None => self.first_goal(context),
            goal => Ok(goal),
        };
        let end = end.and_then(|goal| self.reached.walk_back(context, goal));
        if end.is_err() && !context.is_paused() {
            self.note_lowest_heuristic(context);
        }
        let Self { reached, open, .. } = self;
        context.note_bytes(reached.bytes().saturating_add(open.frontier.bytes()));
        context.note_lower_bound(open.order.guarantee().lower_bound(open.highest_key));
        reached.conclude(context, end, open.order.guarantee())
    }

    /// Expands the best node again and again, until that is a goal.
    fn first_goal<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<Option<NodeId>, StopReason> {
        let Self {
            reached,
            open,
            current,
            ..
        } = self;
        let mut reached = reached.resume(context);
        let (mut waiting, mut highest_key) = (current.take(), open.highest_key);
        let end = loop {
            let node = if let Some(node) = waiting.take() {
                node
            } else {
                let Some((key, node)) = reached.close_next(&mut open.frontier) else {
                    break Ok(None);
                };
                highest_key = if key > highest_key { key } else { highest_key };
                if context.problem().is_goal(&reached.state(node)) {
                    break Ok(Some(node));
                }
                node
            };
            let bytes = || reached.bytes().saturating_add(open.frontier.bytes());
            if let Err(reason) = context.checkpoint(open.frontier.len() + 1, bytes) {
                *current = Some(node);
                break Err(reason);
            }
            reached.expand(
                context,
                node,
                #[inline(always)]
                |context, node, state, cost| open.push(context, node, state, cost),
            );
        };
        open.highest_key = highest_key;
        end
    }

    pub(super) fn note_paths(&self, context: &mut Context<'_, impl SearchProblem<State = S>>) {
        self.note_lowest_heuristic(context);
        self.reached.note_nearest(context);
    }

    fn note_lowest_heuristic(&self, context: &mut Context<'_, impl SearchProblem<State = S>>) {
        if let Some(nearest) = self.open.nearest.0 {
            context.note_path(self.reached.path(nearest));
        }
    }
}

impl<C: Cost> Open<C> {
    /// Adds `node`, unless no route through it can reach a goal within the cost limit.
    #[inline(always)]
    fn push<P: SearchProblem<Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        node: NodeId,
        state: &P::State,
        cost: C,
    ) {
        if let Some((key, heuristic)) = self.order.key(context, state, cost) {
            if heuristic < self.nearest.1 {
                self.nearest = (Some(node), heuristic);
            }
            self.frontier.push(key, heuristic, node);
        }
    }
}
