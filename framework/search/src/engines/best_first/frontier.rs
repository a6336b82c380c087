//! The best-first loop.

use std::hint::select_unpredictable;

use crate::context::Terms;
use crate::cost::greater;
use crate::queue::Queue;
use crate::store::{Keep, NO_NODE, NodeId, Shape, Tables, Variant, store_for};
use crate::{Context, Cost, Guarantee, SearchProblem, StopReason};

/// What the frontier is sorted by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The cost so far.
    Cost,
    /// The cost so far plus the heuristic.
    Total,
    /// The cost so far plus the heuristic times a weight above 1.
    Weighted(f64),
    /// The heuristic.
    Estimate,
}

impl Order {
    pub(super) const fn weighted(weight: f64) -> Self {
        if weight > 1.0 {
            Self::Weighted(weight.min(f64::MAX))
        } else {
            Self::Total
        }
    }

    pub(super) fn keep(self) -> Keep {
        if self == Self::Estimate {
            Keep::First
        } else {
            Keep::Cheapest
        }
    }

    pub(super) fn guarantee(self) -> Guarantee {
        match self {
            Self::Cost | Self::Total => Guarantee::Optimal,
            Self::Weighted(weight) => Guarantee::WithinFactor(weight),
            Self::Estimate => Guarantee::None,
        }
    }
}

pub(super) struct Frontier<'q, C: Cost> {
    order: Order,
    queue: &'q mut Queue<C>,
    /// The highest key that has been first in the queue.
    highest_key: C,
    /// The node with the lowest heuristic so far, and that heuristic.
    nearest: (NodeId, C),
    /// The cost of a route already known. The general loop drops what cannot beat it.
    pub(super) incumbent: Option<C>,
}

impl<'q, C: Cost> Frontier<'q, C> {
    /// A frontier that holds the starts.
    pub(super) fn begin<P: SearchProblem<Cost = C>>(
        order: Order,
        queue: &'q mut Queue<C>,
        context: &mut Context<'_, P>,
        store: &mut store_for!(P),
    ) -> Self {
        queue.reset(matches!(order, Order::Total | Order::Weighted(_)));
        let mut frontier = Self {
            order,
            queue,
            highest_key: C::ZERO,
            nearest: (NO_NODE, C::MAX),
            incumbent: None,
        };
        for start in context.problem().starts() {
            if let Some(id) = store.offer_root(context, start) {
                frontier.push(context, context.terms(), id, &store.node(id).state, C::ZERO);
            }
        }
        frontier
    }

    #[inline(always)]
    fn push<P: SearchProblem<Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        terms: Terms<'_, P>,
        id: NodeId,
        state: &P::State,
        cost: C,
    ) {
        if terms.is_dead_end(state) {
            return;
        }
        let estimate = if matches!(self.order, Order::Cost) {
            C::ZERO
        } else {
            context.heuristic_under(terms, state)
        };
        let Some(total) = context.add_under(terms, cost, estimate) else {
            return;
        };
        self.nearest =
            select_unpredictable(estimate < self.nearest.1, (id, estimate), self.nearest);
        let key = match self.order {
            Order::Cost | Order::Total => total,
            Order::Weighted(weight) => greater(
                total,
                cost.saturating_add(C::from_f64(estimate.to_f64() * weight)),
            ),
            Order::Estimate => estimate,
        };
        self.queue.push(key, estimate, id);
    }

    /// Until a cheapest route is found, one of its states waits with a key at most the weight
    /// times its cost.
    pub(super) fn lower_bound(&self) -> C {
        match self.order {
            Order::Cost | Order::Total => self.highest_key,
            Order::Weighted(weight) => C::from_f64(self.highest_key.to_f64() / weight),
            Order::Estimate => C::ZERO,
        }
    }

    /// Hands what the frontier knows to the context.
    pub(super) fn finish<P: SearchProblem<Cost = C>>(
        &self,
        context: &mut Context<'_, P>,
        store: &store_for!(P),
        is_stopped: bool,
    ) {
        context.note_bytes(
            store
                .bytes(context.problem())
                .saturating_add(self.queue.bytes()),
        );
        context.note_lower_bound(self.lower_bound());
        if is_stopped {
            context.note_path(store.path(self.nearest.0));
        }
    }
}

/// Expands the best node again and again, until that is a goal. Calling it again goes on.
#[inline(never)]
pub(super) fn next_goal<V: Variant, P: SearchProblem>(
    problem: &P,
    context: &mut Context<'_, P>,
    tables: &mut Tables<P::State, P::Cost>,
    shape: Shape,
    frontier: &mut Frontier<'_, P::Cost>,
) -> Result<Option<NodeId>, StopReason> {
    let mut store = shape.store(tables, problem);
    let terms = context.terms().for_loop(problem, V::MAY_BE_OBSERVED);
    while let Some((key, current)) = frontier.queue.pop() {
        // A cheaper way to a state leaves its older entry in the queue.
        let Some((state, cost)) = store.close(current) else {
            continue;
        };
        frontier.highest_key = greater(frontier.highest_key, key);
        if V::LAYOUT.is_none()
            && frontier
                .incumbent
                .is_some_and(|best| cost.saturating_add(context.heuristic(&state)) >= best)
        {
            continue;
        }
        if problem.is_goal(&state) {
            return Ok(Some(current));
        }
        let queue = &*frontier.queue;
        context.checkpoint(queue.len() + 1, || {
            store.bytes(problem).saturating_add(queue.bytes())
        })?;
        context.expand_under(
            terms,
            &state,
            cost,
            #[inline(always)]
            |context, next, total| {
                if let Some(id) = store.offer::<V, P>(context, next, total, current) {
                    frontier.push(context, terms, id, &store.node(id).state, total);
                }
            },
        );
    }
    Ok(None)
}
