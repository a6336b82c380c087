//! Passes of weighted A* with a weight that falls, after ARA* (Likhachev, Gordon and Thrun, 2003).
//!
//! A pass keeps all that the earlier ones found, and leaves out what cannot beat the best route. A
//! state that is reached more cheaply after its expansion waits with its whole total times the
//! weight as its key. That mostly puts it off until the next pass, and keeps the weight's bound
//! true even under an inconsistent heuristic.

use std::fmt::Debug;
use std::hash::Hash;

use super::engine_basics;
use super::incumbent::Incumbent;
use super::order::{Order, weighted};
use crate::{
    Context, Cost, Engine, Frontier, Guarantee, Keep, NodeId, Reached, Resume, SearchProblem,
    StopReason, Verdict,
};

/// A lower weight is not worth a pass of its own.
const LOWEST_WEIGHT: f64 = 1.2;

/// Anytime A*: finds a route quickly, then better ones, and is optimal if left to finish.
///
/// Each route goes to the observer as [`Event::Improved`](crate::Event::Improved). If a limit
/// ends the search after the first, the outcome is the best so far, within the factor proved.
pub struct AnytimeAStar<S, C: Cost> {
    first_weight: f64,
    reached: Reached<S, C>,
    pass: Pass<C>,
    /// The frontier of the pass before, whose entries need new keys.
    earlier: Frontier<C>,
    best: Incumbent<S, C>,
}

struct Pass<C> {
    weight: f64,
    frontier: Frontier<C>,
    /// For each node, whether this pass has expanded it.
    was_expanded: Vec<bool>,
    /// The lowest total that has joined the frontier.
    lowest_total: C,
}

impl<S, C: Cost> AnytimeAStar<S, C> {
    /// An engine whose first route is within `weight` of the optimum. Less than 1 counts as 1.
    pub const fn new(weight: f64) -> Self {
        Self {
            first_weight: Order::weighted(weight).weight(),
            reached: Reached::new(),
            pass: Pass::new(1.0),
            earlier: Frontier::new(),
            best: Incumbent::NONE,
        }
    }
}

engine_basics!(AnytimeAStar);

impl<P: SearchProblem> Engine<P> for AnytimeAStar<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        (self.pass, self.best) = (Pass::new(self.first_weight), Incumbent::NONE);
        self.earlier.clear();
        let mut reached = self.reached.begin(context, Keep::CHEAPEST);
        reached.add_starts(context, |_, start, _, cost| {
            self.earlier.push(cost, cost, start);
        });
        self.resume(context)
    }
}

impl<P: SearchProblem> Resume<P> for AnytimeAStar<P::State, P::Cost> {
    fn resume(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let end = self.improve(context);
        context.note_bytes(self.reached.bytes().saturating_add(self.pass.bytes()));
        if let (Ok(()), Some(cost)) = (end, self.best.cost()) {
            self.reached.confirm(context, cost, Guarantee::Optimal);
        }
        let Some(verdict) = self.best.conclude(context, end.is_ok(), self.first_weight) else {
            return (self.reached).conclude(context, end.map(|()| None), Guarantee::Optimal);
        };
        self.reached.resume(context).clear();
        verdict
    }

    fn note_paths(&self, context: &mut Context<'_, P>) {
        match self.best.states() {
            Some(states) => context.note_path(states.to_vec()),
            None => self.reached.note_nearest(context),
        }
    }
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> AnytimeAStar<S, C> {
    /// Goes on until nothing is left that could beat the best route.
    fn improve<P>(&mut self, context: &mut Context<'_, P>) -> Result<(), StopReason>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let Self {
            reached,
            pass,
            earlier,
            best,
            ..
        } = self;
        let (mut reached, mut added) = (reached.resume(context), Vec::new());
        loop {
            let ceiling = best.cost();
            while let Some((_, node)) = earlier.pop() {
                pass.push(context, &reached, node, ceiling);
                if earlier.len() % 256 == 255 {
                    context.test_limits(reached.bytes())?;
                }
            }
            let Some((key, node)) = pass.frontier.peek() else {
                return Ok(());
            };
            best.raise(pass.lowest_total);
            best.raise(Order::weighted(pass.weight).guarantee().lower_bound(key));
            if reached.is_closed(node) {
                pass.frontier.pop();
            } else if ceiling.is_some_and(|cost| cost <= key) {
                let weight = f64::midpoint(1.0, pass.weight.min(16.0));
                let next = Pass::new(if weight < LOWEST_WEIGHT { 1.0 } else { weight });
                *earlier = std::mem::replace(pass, next).frontier;
            } else if context.problem().is_goal(&reached.state(node)) {
                reached.close(node);
                best.replace(context, reached.path(node))?;
            } else {
                let bytes = || reached.bytes().saturating_add(pass.bytes());
                context.checkpoint(pass.frontier.len(), bytes)?;
                pass.frontier.pop();
                reached.close(node);
                reached.expand_into(context, node, &mut added);
                pass.was_expanded.resize(reached.nodes().len(), false);
                pass.was_expanded[node.index()] = true;
                for successor in added.drain(..) {
                    pass.push(context, &reached, successor, ceiling);
                }
            }
        }
    }
}

impl<C: Cost> Pass<C> {
    const fn new(weight: f64) -> Self {
        Self {
            weight,
            frontier: Frontier::new(),
            was_expanded: Vec::new(),
            lowest_total: C::MAX,
        }
    }

    /// Adds `node` if it is open, and a route through it may cost less than `ceiling`.
    fn push<P: SearchProblem<Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        reached: &Reached<P::State, C>,
        node: NodeId,
        ceiling: Option<C>,
    ) {
        let cost = reached.cost(node);
        if !reached.is_closed(node)
            && let Some((total, heuristic)) = context.estimate(&reached.state(node), cost)
            && ceiling.is_none_or(|ceiling| total < ceiling)
        {
            if total < self.lowest_total {
                self.lowest_total = total;
            }
            let key = match self.was_expanded.get(node.index()) {
                Some(true) => weighted(total, self.weight),
                _ => cost.saturating_add(weighted(heuristic, self.weight)),
            };
            self.frontier.push(key, heuristic, node);
        }
    }

    fn bytes(&self) -> usize {
        self.frontier
            .bytes()
            .saturating_add(self.was_expanded.len())
    }
}
