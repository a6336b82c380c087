//! MM, the bidirectional A* that meets in the middle.
//!
//! A node's key is the greater of its total and twice its cost. Until a cheapest route is known,
//! some state in the nearer half of it waits with a key at most that route's cost. So the best
//! meeting is optimal once it costs no more than the lowest key of both halves.

use super::{BACKWARD, FORWARD, Halves, Meeting, open_halves};
use crate::cost::greater;
use crate::engines::engine_basics;
use crate::queue::Queue;
use crate::store::{Keep, NodeId, Tables};
use crate::{
    Capability, Context, Cost, Engine, Guarantee, Indexing, Reversal, SearchProblem, StopReason,
    Verdict,
};

/// Bidirectional A* with the stopping rule of MM. Optimal, even if a heuristic is inconsistent.
///
/// It needs [`Capability::Reversal`], gains from a backward heuristic, and ignores dominance.
pub struct BidirectionalAStar<S, C: Cost> {
    tables: [Tables<S, C>; 2],
    frontiers: Frontiers<C>,
}

impl<S, C: Cost> BidirectionalAStar<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        let frontiers = Frontiers {
            queues: [Queue::new(), Queue::new()],
            best: None,
        };
        Self {
            tables: [Tables::new(), Tables::new()],
            frontiers,
        }
    }
}

engine_basics!(BidirectionalAStar, Default);

impl<P: SearchProblem> Engine<P> for BidirectionalAStar<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut halves =
            open_halves(&mut self.tables, Keep::Cheapest, context).ok_or(StopReason::GaveUp)?;
        let end = self.frontiers.run(context, &mut halves);
        context.note_bytes(
            halves
                .bytes(context.problem())
                .saturating_add(self.frontiers.bytes()),
        );
        halves.conclude(context, end, Guarantee::Optimal)
    }

    fn needs(&self) -> &[Capability] {
        &[Capability::Reversal]
    }
}

struct Frontiers<C: Cost> {
    queues: [Queue<C>; 2],
    /// The cheapest meeting so far.
    best: Option<(Meeting, C)>,
}

impl<C: Cost> Frontiers<C> {
    fn run<P: SearchProblem<Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        halves: &mut Halves<'_, P, impl Indexing<P::State>, impl Reversal<P::State, C>>,
    ) -> Result<Option<Meeting>, StopReason> {
        let problem = context.problem();
        self.best = None;
        for queue in &mut self.queues {
            queue.reset(false);
        }
        halves.plant(context)?;
        for side in [FORWARD, BACKWARD] {
            for id in 0..halves.stores[side].len() {
                self.push(context, halves, side, id);
            }
        }
        let mut kept = Vec::new();
        // A half that runs out has tried every route, since the other holds all of its ends.
        while let [Some(forward), Some(backward)] = self.queues.each_mut().map(Queue::peek) {
            let (side, (key, current)) = if forward.0 <= backward.0 {
                (FORWARD, forward)
            } else {
                (BACKWARD, backward)
            };
            if self.best.is_some_and(|(_, cost)| cost <= key) {
                break;
            }
            context.note_lower_bound(key);
            self.queues[side].pop();
            if halves.stores[side].close(current).is_none() {
                continue;
            }
            let frontier = self.queues[FORWARD].len() + self.queues[BACKWARD].len() + 1;
            context.checkpoint(frontier, || {
                halves.bytes(problem).saturating_add(self.bytes())
            })?;
            halves.expand(context, side, current, &mut kept);
            for id in kept.drain(..) {
                self.push(context, halves, side, id);
            }
        }
        Ok(self.best.map(|(meeting, _)| meeting))
    }

    fn push<P: SearchProblem<Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        halves: &Halves<'_, P, impl Indexing<P::State>, impl Reversal<P::State, C>>,
        side: usize,
        id: NodeId,
    ) {
        if let Some((meeting, cost)) = halves.meet(context, side, id)
            && self.best.is_none_or(|(_, best)| cost < best)
        {
            self.best = Some((meeting, cost));
        }
        let node = halves.stores[side].node(id);
        let total = if side == FORWARD {
            context
                .prospect(&node.state, node.cost)
                .map(|(total, _)| total)
        } else {
            let estimate = context
                .has(Capability::Heuristic)
                .then(|| halves.reversal.backward_heuristic(&node.state));
            let estimate = context.validated(&node.state, estimate.unwrap_or(C::ZERO));
            context.add(node.cost, estimate)
        };
        if let Some(total) = total {
            self.queues[side].push(
                greater(total, node.cost.saturating_add(node.cost)),
                C::ZERO,
                id,
            );
        }
    }

    fn bytes(&self) -> usize {
        self.queues.iter().map(Queue::bytes).sum()
    }
}
