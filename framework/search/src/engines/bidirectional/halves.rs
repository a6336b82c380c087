//! The states reached from the starts, and those reached from the goals.

use crate::{
    Context, Cost, Dominance, Frontier, Guarantee, Indexing, Lookup, NodeId, Reversal,
    SearchProblem, StopReason, Verdict,
};

pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

pub(super) struct Halves<'r, P: SearchProblem, I, D, R> {
    pub(super) reached: [Lookup<'r, P::State, P::Cost, I, D>; 2],
    pub(super) reversal: R,
    /// The nodes that are new or better, and that the engine has yet to look at.
    pub(super) added: [Vec<NodeId>; 2],
    /// The cheapest meeting so far: the node of one state in each half, and the cost through it.
    pub(super) junction: Option<([NodeId; 2], P::Cost)>,
}

impl<'r, P, I, D, R> Halves<'r, P, I, D, R>
where
    P: SearchProblem,
    I: Indexing<P::State>,
    D: Dominance<P::State>,
    R: Reversal<P::State, P::Cost>,
{
    pub(super) fn new(reached: [Lookup<'r, P::State, P::Cost, I, D>; 2], reversal: R) -> Self {
        Self {
            reached,
            reversal,
            added: Default::default(),
            junction: None,
        }
    }

    /// Takes in the starts and the goals.
    pub(super) fn add_ends(&mut self, context: &mut Context<'_, P>) -> Result<(), StopReason> {
        let ([forward, backward], [starts, goals]) = (&mut self.reached, &mut self.added);
        forward.add_starts(context, |_, start, _, _| starts.push(start));
        context.note_backward(true);
        for (count, goal) in (1_u64..).zip(self.reversal.goals()) {
            if let Some(node) = backward.insert(context, goal, P::Cost::ZERO, None) {
                context.note_reached(&backward.state(node), None, P::Cost::ZERO);
                goals.push(node);
            }
            // There may be more goals than fit the limits.
            if count % 1024 == 0 {
                context.test_limits(forward.bytes().saturating_add(backward.bytes()))?;
            }
        }
        self.join(context, FORWARD);
        Ok(())
    }

    pub(super) fn expand(&mut self, context: &mut Context<'_, P>, side: usize, node: NodeId) {
        let (reached, added) = (&mut self.reached[side], &mut self.added[side]);
        context.note_backward(side == BACKWARD);
        if side == FORWARD {
            reached.expand_into(context, node, added);
        } else {
            let (state, cost) = (reached.state(node).into_owned(), reached.cost(node));
            context.expand_backward(&self.reversal, &state, cost, |context, earlier, total| {
                if let Some(new) = reached.insert(context, earlier, total, Some(node)) {
                    context.note_reached(&reached.state(new), Some(&state), total);
                    added.push(new);
                }
            });
        }
        self.join(context, side);
    }

    /// Looks for a cheaper junction among the nodes that one half has added.
    fn join(&mut self, context: &mut Context<'_, P>, side: usize) {
        let (own, other) = (&self.reached[side], &self.reached[1 - side]);
        for &node in &self.added[side] {
            if let Some(same) = other.find(&own.state(node))
                && let Some(cost) = context.add(own.cost(node), other.cost(same))
                && self.may_improve(cost)
            {
                self.junction = Some((
                    if side == FORWARD {
                        [node, same]
                    } else {
                        [same, node]
                    },
                    cost,
                ));
            }
        }
    }

    /// Whether a route of `cost` would beat the junction.
    pub(super) fn may_improve(&self, cost: P::Cost) -> bool {
        self.junction.is_none_or(|(_, best)| cost < best)
    }

    /// Takes out an added node that is worth expanding, with its side and its estimate.
    pub(super) fn next_added(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Option<(usize, NodeId, P::Cost, P::Cost)> {
        loop {
            let side = usize::from(self.added[FORWARD].is_empty());
            let node = self.added[side].pop()?;
            if let Some((total, heuristic)) = self.estimate(context, side, node) {
                return Some((side, node, total, heuristic));
            }
        }
    }

    /// As [`Context::estimate`], toward the other half's ends.
    pub(super) fn estimate(
        &self,
        context: &mut Context<'_, P>,
        side: usize,
        node: NodeId,
    ) -> Option<(P::Cost, P::Cost)> {
        let reached = &self.reached[side];
        let (state, cost) = (reached.state(node), reached.cost(node));
        if side == FORWARD {
            return context.estimate(&state, cost);
        }
        let heuristic = context.backward_heuristic(&self.reversal, &state);
        Some((context.add(cost, heuristic)?, heuristic))
    }

    /// The checkpoint before expanding a node that has left one of `frontiers`.
    pub(super) fn checkpoint(
        &self,
        context: &mut Context<'_, P>,
        frontiers: &[Frontier<impl Cost>; 2],
    ) -> Result<(), StopReason> {
        let waiting = frontiers[FORWARD].len() + frontiers[BACKWARD].len() + 1;
        let parts = frontiers.iter().map(Frontier::bytes);
        context.checkpoint(waiting, || parts.fold(self.bytes(), usize::saturating_add))
    }

    pub(super) fn bytes(&self) -> usize {
        (self.reached[FORWARD].bytes()).saturating_add(self.reached[BACKWARD].bytes())
    }

    pub(super) fn conclude(
        mut self,
        context: &mut Context<'_, P>,
        end: Result<(), StopReason>,
        guarantee: Guarantee,
    ) -> Verdict<P> {
        context.note_bytes(self.bytes());
        let [forward, backward] = &mut self.reached;
        let verdict = if let (Ok(()), Some((nodes, _))) = (end, self.junction) {
            let mut states = forward.path(nodes[FORWARD]);
            states.extend(backward.path(nodes[BACKWARD]).into_iter().rev().skip(1));
            forward.clear();
            context.solved(states, guarantee)
        } else {
            forward.conclude(context, end.map(|()| None), guarantee)
        };
        backward.clear();
        verdict
    }
}
