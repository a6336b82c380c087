//! The graph of the states and moves that lie on optimal routes.

use super::test_heuristic;
use crate::cost::lesser;
use crate::graph::{Adjacency, Edge, Graph, Numbering, Step, Tree, leading_to};
use crate::{Context, Cost, SearchProblem, StopReason};

/// Limits are tested this often in work that expands nothing.
const TEST_INTERVAL: usize = 256;
/// What the work after the search takes for each state that it met.
const BYTES_A_STATE: usize = 40;

/// It has numbers of its own for its nodes, the goals first. With no route there are no nodes.
pub(super) struct Optimal<P: SearchProblem> {
    pub(super) cost: Option<P::Cost>,
    pub(super) numbering: Numbering<P::State>,
    /// For each node, its number in the numbering.
    pub(super) nodes: Vec<usize>,
    /// The first step from each start, and its node.
    pub(super) starts: Vec<(Step<P::Cost>, usize)>,
    pub(super) goals: usize,
    pub(super) edges: Vec<Edge<P::Cost>>,
    /// What each edge is in the numbering.
    pub(super) steps: Vec<(Step<P::Cost>, P::Action)>,
    pub(super) outgoing: Adjacency,
    /// By the numbering, the cost from a start of each state that lies on an optimal route.
    costs: Vec<Option<P::Cost>>,
}

impl<P: SearchProblem> Optimal<P> {
    /// Under a symmetry its nodes are classes, and a path through them is still one real route.
    pub(super) fn of_classes(context: &mut Context<'_, P>) -> Result<Self, StopReason> {
        Self::find(context, None)
    }

    /// Its nodes are real states. A symmetry shows first which of them are worth a visit.
    pub(super) fn of_states(context: &mut Context<'_, P>) -> Result<Self, StopReason> {
        match Self::of_classes(context)? {
            classes if classes.numbering.is_by_class() => Self::find(context, Some(&classes)),
            states => Ok(states),
        }
    }

    fn find(context: &mut Context<'_, P>, classes: Option<&Self>) -> Result<Self, StopReason> {
        let mut numbering = Numbering::new(context, classes.is_none());
        let (starts, mut tree) = (numbering.add_starts(context), Tree::new());
        let (cost, graph) = search(context, &mut numbering, &mut tree, &starts, classes)?;
        if cost.is_none() {
            context.proves_exhaustion()?;
        }
        let is_tight = |from: usize, to: usize, step: P::Cost| {
            let total = tree.cost(from).and_then(|cost| cost.checked_add(step));
            from != to
                && total
                    .zip(tree.cost(to))
                    .is_some_and(|(total, best)| total.is_close_to(best))
        };
        let tight = graph
            .edges
            .iter()
            .filter(|edge| is_tight(edge.from(), edge.to(), edge.cost));
        let nodes = leading_to(
            numbering.len(),
            &tight.copied().collect::<Vec<_>>(),
            &graph.goals,
        );
        drop(graph);
        let (mut numbers, mut costs) = (vec![None; numbering.len()], vec![None; numbering.len()]);
        for (number, &node) in nodes.iter().enumerate() {
            (numbers[node], costs[node]) = (Some(number), tree.cost(node));
        }
        let number = |node: usize| *numbers.get(node)?;

        // Only now are moves told apart by their actions, which is slow.
        let (mut edges, mut steps, mut goals) = (Vec::new(), Vec::new(), 0);
        for (from, &node) in nodes.iter().enumerate() {
            if from % TEST_INTERVAL == 0 {
                let own = size_of_val(edges.as_slice()) * 2 + size_of_val(steps.as_slice());
                let held = tree
                    .bytes()
                    .saturating_add(numbering.len() * BYTES_A_STATE + own);
                context.test_limits(numbering.bytes().saturating_add(held))?;
            }
            let state = numbering.states()[node].clone();
            if let Some(costs) = costs[node].zip(cost) {
                test_heuristic(context, &state, costs, nodes.len());
            }
            if context.problem().is_goal(&state) {
                goals += 1;
                continue;
            }
            for (step, taken) in numbering.distinct_moves(context, &state) {
                if let Some(to) = number(step.to).filter(|_| is_tight(node, step.to, step.cost)) {
                    edges.push(Edge::new(from, to, step.cost));
                    steps.push((step, taken.action));
                }
            }
        }
        Ok(Self {
            cost,
            starts: (starts
                .into_iter()
                .filter_map(|it| Some((it, number(it.to)?))))
            .collect(),
            goals,
            outgoing: Adjacency::outgoing(nodes.len(), &edges),
            numbering,
            nodes,
            edges,
            steps,
            costs,
        })
    }

    /// Whether an optimal route may come to `state` at `cost`.
    fn admits(&self, problem: &P, state: &P::State, cost: P::Cost) -> bool {
        let best = self
            .numbering
            .find(problem, state)
            .and_then(|node| *self.costs.get(node)?);
        best.is_some_and(|best| best.is_close_to(cost))
    }
}

/// The optimum, and a graph of the goals that have it and of every move that may be a cheapest way.
type Searched<C> = (Option<C>, Graph<C>);

/// A* that goes on through all ties, and keeps to the optimal routes of `classes` if it has them.
/// Each state of an optimal route is expanded at its true cost before the keys pass the optimum.
fn search<P: SearchProblem>(
    context: &mut Context<'_, P>,
    numbering: &mut Numbering<P::State>,
    tree: &mut Tree<P::Cost>,
    starts: &[Step<P::Cost>],
    classes: Option<&Optimal<P>>,
) -> Result<Searched<P::Cost>, StopReason> {
    let (problem, mut best, mut graph) = (context.problem(), None, Graph::new());
    let estimate = |context: &mut Context<'_, P>, state: &P::State, cost| {
        let is_admitted = classes.is_none_or(|it| it.admits(problem, state, cost));
        is_admitted.then(|| context.estimate(state, cost))?
    };
    for &Step { to, cost, .. } in starts {
        tree.offer(to, cost, to, || {
            estimate(context, &numbering.states()[to], cost)
        });
    }
    let is_above = |cost: P::Cost, best: P::Cost| cost > best && !cost.is_close_to(best);
    while let Some((key, node, cost)) = tree.close_next()
        && !best.is_some_and(|best| is_above(key, best))
    {
        if problem.is_goal(&numbering.states()[node]) {
            best = Some(best.map_or(cost, |best| lesser(best, cost)));
            graph.goals.push(node);
            continue;
        }
        let held = classes.map_or(0, |it| it.numbering.bytes()) + numbering.len() * BYTES_A_STATE;
        let bytes =
            (tree.bytes().saturating_add(held)).saturating_add(graph.bytes().saturating_mul(2));
        numbering.expand(context, node, bytes, |context, to, state, step| {
            if let Some(total) = context.add(cost, step)
                && !tree.cost(to).is_some_and(|known| is_above(total, known))
            {
                graph.edges.push(Edge::new(node, to, step));
                tree.offer(to, total, node, || estimate(context, state, total));
            }
        })?;
    }
    Ok((best, graph))
}
