//! Weighted A* that goes on after each goal.

use super::BestFirst;
use super::frontier::{Frontier, Order, next_goal};
use crate::cost::{greater, lesser};
use crate::engines::{conclude, engine_basics, open_store};
use crate::store::{Keep, specialise};
use crate::{Context, Cost, Engine, Guarantee, SearchProblem, Solution, Verdict};

/// Anytime A*: finds a route quickly, then better ones, and is optimal if left to finish.
///
/// Each route goes to the observer as [`Event::Improved`](crate::Event::Improved). If a limit
/// ends the search after the first, the outcome is the best so far, within the factor proved.
pub struct AnytimeAStar<S, C: Cost>(BestFirst<S, C>);

impl<S, C: Cost> AnytimeAStar<S, C> {
    /// An engine whose first route is within `weight` of the optimum. Less than 1 counts as 1.
    pub const fn new(weight: f64) -> Self {
        Self(BestFirst::new(Order::weighted(weight)))
    }
}

engine_basics!(AnytimeAStar);

impl<P: SearchProblem> Engine<P> for AnytimeAStar<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let BestFirst {
            order,
            tables,
            queue,
        } = &mut self.0;
        let mut store = open_store(tables, Keep::Cheapest, context);
        let mut frontier = Frontier::begin(*order, queue, context, &mut store);
        let from_starts = context.lower_bound_at_starts();
        let mut best: Option<Solution<P>> = None;
        let end = loop {
            let goal = match specialise!(next_goal for [], context, store, &mut frontier) {
                Ok(Some(goal)) => goal,
                end => break end,
            };
            best = context.solved(store.path(goal), order.guarantee())?;
            if let Some(Solution { route, .. }) = &best {
                frontier.incumbent = Some(route.cost());
                let lower_bound =
                    lesser(route.cost(), greater(from_starts, frontier.lower_bound()));
                context.note_improved(route.states(), route.cost(), lower_bound);
            }
        };
        frontier.finish(context, &store, end.is_err());
        let Some(mut best) = best else {
            return conclude(context, &store, end, Guarantee::Optimal);
        };
        let (cost, lower_bound) = (
            best.route.cost(),
            greater(from_starts, frontier.lower_bound()),
        );
        if end.is_ok() || cost <= lower_bound {
            best.guarantee = Guarantee::Optimal;
        } else if let Guarantee::WithinFactor(weight) = best.guarantee {
            best.guarantee =
                Guarantee::WithinFactor(weight.min(cost.to_f64() / lower_bound.to_f64()));
        }
        Ok(Some(best))
    }
}
