//! The nodes that lie on optimal routes, and the real moves between them.

use crate::cost::lesser;
use crate::graph::{
    Edges, Form, Graph, Numbering, Step, TEST_INTERVAL, Tree, exceeds, push_steps, total,
};
use crate::{Capability, Context, Cost, Error, SearchProblem, StopReason};

/// What the work after the search takes for each state that it met.
const BYTES_A_STATE: usize = 40;

/// Under a symmetry its nodes are classes.
pub(super) struct Optimal<P: SearchProblem> {
    /// The optimum, if there is a route.
    pub(super) cost: Option<P::Cost>,
    pub(super) numbering: Numbering<P::State>,
    /// The starts have this many nodes, which are the first.
    pub(super) starts: usize,
    /// The cost from a start of each node that lies on an optimal route.
    pub(super) costs: Vec<Option<P::Cost>>,
    /// For each node, those from which a cheapest way comes to it.
    pub(super) incoming: Graph<()>,
    /// The nodes on optimal routes, in the postorder of `incoming` from the goals.
    pub(super) order: Vec<usize>,
}

impl<P: SearchProblem> Optimal<P> {
    /// A* that goes on through all ties. Each node of an optimal route is expanded at its true cost
    /// before the keys pass the optimum.
    pub(super) fn find(context: &mut Context<'_, P>) -> Result<Self, StopReason> {
        let (mut numbering, mut tree) = (Numbering::new(context, Form::Canonical), Tree::new());
        let (starts, zero) = (numbering.add_starts(context), P::Cost::ZERO);
        for (start, state) in numbering.states.iter().enumerate() {
            tree.offer(start, zero, start, || context.estimate(state, zero));
        }
        let (mut best, mut goals, mut edges) = (None, Vec::new(), Edges::new());
        let mut moves = Vec::new();
        let is_above = |cost: P::Cost, best: P::Cost| cost > best && !cost.is_close_to(best);
        while let Some((key, node, cost)) = tree.close_next()
            && !best.is_some_and(|best| is_above(key, best))
        {
            if context.problem().is_goal(&numbering.states[node]) {
                best = Some(best.map_or(cost, |best| lesser(best, cost)));
                goals.push(node);
                continue;
            }
            let later = numbering.len() * BYTES_A_STATE;
            let bytes = || total([numbering.bytes(), tree.bytes(), edges.bytes(), later]);
            context.checkpoint(0, bytes)?;
            numbering.expand(context, node, &mut moves);
            for (to, step) in moves.drain(..) {
                if let Some(total) = context.add(cost, step)
                    && !tree.cost(to).is_some_and(|known| is_above(total, known))
                {
                    edges.push(node, to, step);
                    let state = &numbering.states[to];
                    tree.offer(to, total, node, || context.estimate(state, total));
                }
            }
        }
        if best.is_none() {
            context.proves_exhaustion()?;
        }

        let tight = (edges.iter()).filter(|it| is_tight(tree.cost(it.0), it.2, tree.cost(it.1)));
        let incoming = Graph::new(numbering.len(), tight.map(|(from, to, _)| (to, from, ())));
        let (mut is_new, mut costs) = (vec![true; numbering.len()], vec![None; numbering.len()]);
        let before = |goal| incoming.postorder(goal, &mut is_new);
        let order: Vec<_> = goals.into_iter().flat_map(before).collect();
        for (done, &node) in order.iter().enumerate() {
            if done % TEST_INTERVAL == 0 {
                context.test_limits(0)?;
            }
            costs[node] = tree.cost(node);
            if let Some(costs) = costs[node].zip(best) {
                test_heuristic(context, &numbering.states[node], costs, order.len());
            }
        }
        Ok(Self {
            cost: best,
            numbering,
            starts,
            costs,
            incoming,
            order,
        })
    }

    /// Adds the steps by which optimal routes go on `from` a real state and its node, or else begin.
    pub(super) fn push_steps(
        &self,
        context: &mut Context<'_, P>,
        from: Option<(&P::State, usize)>,
        steps: &mut Vec<Step<P>>,
    ) {
        let cost = from.map_or(Some(P::Cost::ZERO), |(_, node)| self.costs[node]);
        let state = from.map(|(state, _)| state);
        push_steps(context, state, steps, |context, next, step| {
            let to = self.numbering.find(context.problem(), next)?;
            is_tight(cost, step, self.costs[to]).then_some(to)
        });
    }

    /// Numbers the real states on optimal routes, the starts first. Each move between two of them joins
    /// `edges`, if `label` makes something of its action.
    pub(super) fn real_states<T: Copy>(
        &self,
        context: &mut Context<'_, P>,
        edges: &mut Edges<T>,
        mut label: impl FnMut(P::Action) -> Option<T>,
    ) -> Result<Numbering<P::State>, StopReason> {
        let (mut real, mut steps) = (Numbering::new(context, Form::Real), Vec::new());
        self.push_steps(context, None, &mut steps);
        for start in steps.drain(..) {
            real.add(context, start.state);
        }
        let (problem, mut from) = (context.problem(), 0);
        while let Some(state) = real.states.get(from) {
            if from % TEST_INTERVAL == 0 {
                let bytes = [self.numbering.bytes(), real.bytes(), edges.bytes()];
                context.test_limits(total(bytes))?;
            }
            if !problem.is_goal(state)
                && let Some(node) = self.numbering.find(problem, state)
            {
                self.push_steps(context, Some((state, node)), &mut steps);
            }
            for step in steps.drain(..) {
                if let Some(to) = real.add(context, step.state).filter(|&to| to != from)
                    && let Some(label) = step.action.and_then(&mut label)
                {
                    edges.push(from, to, label);
                }
            }
            from += 1;
        }
        Ok(real)
    }
}

/// Whether a move of cost `step` is a cheapest way between nodes that have these costs.
fn is_tight<C: Cost>(from: Option<C>, step: C, to: Option<C>) -> bool {
    let total = from.and_then(|cost| cost.checked_add(step));
    (total.zip(to)).is_some_and(|(total, best)| total.is_close_to(best))
}

/// Fails the search if the heuristic overestimates at `state`, which a route of about `moves` and of
/// cost `total` comes to at `cost`. The routes that were left out for it might be the cheaper ones.
pub(super) fn test_heuristic<P: SearchProblem>(
    context: &mut Context<'_, P>,
    state: &P::State,
    (cost, total): (P::Cost, P::Cost),
    moves: usize,
) {
    let estimate = context.heuristic(state);
    if exceeds(cost.saturating_add(estimate), total, moves) {
        context.fail(|| Error::Disproved {
            capability: Capability::Heuristic,
            cause: format!("the estimate for {state:?} is {estimate}, but a route of cost {total} comes to it at {cost}"),
        });
    }
}
