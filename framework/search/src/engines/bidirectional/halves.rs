//! The states reached from the starts, and those reached from the goals.

use crate::{
    Context, Cost, Dominance, Frontier, Guarantee, Indexing, Keep, Lookup, NodeId, Reached,
    Reversal, SearchProblem, StopReason, Verdict,
};

pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

/// The node of one state in each half, and the cost of the route through it.
pub(super) type Junction<C> = ([NodeId; 2], C);

pub(super) struct Halves<'r, P: SearchProblem, I, D, R> {
    pub(super) reached: [Lookup<'r, P::State, P::Cost, I, D>; 2],
    pub(super) reversal: R,
    /// The nodes that the last expansion made or improved.
    pub(super) added: Vec<NodeId>,
}

/// Halves that hold the starts and the goals.
#[expect(
    clippy::type_complexity,
    reason = "an alias cannot name the capabilities' types"
)]
pub(super) fn begin<'r, 'a, P: SearchProblem>(
    tables: &'r mut [Reached<P::State, P::Cost>; 2],
    context: &mut Context<'a, P>,
    keep: Keep,
) -> Result<
    Halves<
        'r,
        P,
        impl Indexing<P::State> + use<'a, P>,
        impl Dominance<P::State> + use<'a, P>,
        impl Reversal<P::State, P::Cost> + use<'a, P>,
    >,
    StopReason,
> {
    // `Engine::needs` has ruled out a problem without it.
    let reversal = context.reversal().ok_or(StopReason::GaveUp)?;
    let keep = keep
        .unpruned()
        .symmetry(true)
        .within(context.max_bytes() / 2);
    let [mut forward, mut backward] = tables.each_mut().map(|table| table.begin(context, keep));
    forward.add_starts(context, |_, _, _, _| {});
    context.note_backward(true);
    for (count, goal) in (1_u64..).zip(reversal.goals()) {
        if let Some(node) = backward.insert(context, goal, P::Cost::ZERO, None) {
            context.note_reached(&backward.state(node), None, P::Cost::ZERO);
        }
        // There may be more goals than fit the limits.
        if count % 1024 == 0 {
            context.test_limits(forward.bytes().saturating_add(backward.bytes()))?;
        }
    }
    let (reached, added) = ([forward, backward], Vec::new());
    Ok(Halves {
        reached,
        reversal,
        added,
    })
}

impl<P, I, D, R> Halves<'_, P, I, D, R>
where
    P: SearchProblem,
    I: Indexing<P::State>,
    D: Dominance<P::State>,
    R: Reversal<P::State, P::Cost>,
{
    pub(super) fn expand(&mut self, context: &mut Context<'_, P>, side: usize, node: NodeId) {
        let reached = &mut self.reached[side];
        context.note_backward(side == BACKWARD);
        self.added.clear();
        if side == FORWARD {
            return crate::engines::expand(context, reached, node, &mut self.added);
        }
        let (state, cost) = (reached.state(node).into_owned(), reached.cost(node));
        context.expand_backward(&self.reversal, &state, cost, |context, earlier, total| {
            if let Some(added) = reached.insert(context, earlier, total, Some(node)) {
                context.note_reached(&reached.state(added), Some(&state), total);
                self.added.push(added);
            }
        });
    }

    /// The junction at `node` of one half, if the other half has its state.
    pub(super) fn join(
        &self,
        context: &mut Context<'_, P>,
        side: usize,
        node: NodeId,
    ) -> Option<Junction<P::Cost>> {
        let (own, other) = (&self.reached[side], &self.reached[1 - side]);
        let mut nodes = [other.find(&own.state(node))?; 2];
        let cost = context.add(own.cost(node), other.cost(nodes[side]))?;
        nodes[side] = node;
        Some((nodes, cost))
    }

    /// Puts the junction at `node` in place of `best`, if there is one and it is cheaper.
    pub(super) fn join_if_better(
        &self,
        context: &mut Context<'_, P>,
        side: usize,
        node: NodeId,
        best: &mut Option<Junction<P::Cost>>,
    ) {
        let junction = self.join(context, side, node);
        if junction.is_some_and(|(_, cost)| best.is_none_or(|(_, best)| cost < best)) {
            *best = junction;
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
        context.checkpoint(waiting, || self.bytes_with(frontiers))
    }

    pub(super) fn bytes_with(&self, frontiers: &[Frontier<impl Cost>; 2]) -> usize {
        let parts = frontiers.iter().map(Frontier::bytes);
        parts.fold(self.bytes(), usize::saturating_add)
    }

    pub(super) fn bytes(&self) -> usize {
        (self.reached[FORWARD].bytes()).saturating_add(self.reached[BACKWARD].bytes())
    }

    pub(super) fn conclude(
        mut self,
        context: &mut Context<'_, P>,
        end: Result<Option<Junction<P::Cost>>, StopReason>,
        guarantee: Guarantee,
    ) -> Verdict<P> {
        context.note_bytes(self.bytes());
        let [forward, backward] = &mut self.reached;
        let verdict = if let Ok(Some((nodes, _))) = end {
            let mut states = forward.path(nodes[FORWARD]);
            states.extend(backward.path(nodes[BACKWARD]).into_iter().rev().skip(1));
            forward.clear();
            context.solved(states, guarantee)
        } else {
            forward.conclude(context, end.map(|_| None), guarantee)
        };
        backward.clear();
        verdict
    }
}
