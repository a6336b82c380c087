//! The graph of the states and moves that lie on optimal routes.

use super::sweep::{Memory, Sweep};
use super::walk::Walk;
use crate::cost::lesser;
use crate::graph::{Adjacency, Edge, Move, distinct_moves};
use crate::store::{NO_NODE, NodeId};
use crate::{Context, Cost, Indexing, Route, SearchProblem, StopReason};

/// Limits are tested this often in work that expands nothing.
const TEST_INTERVAL: NodeId = 1024;

/// The goals are the first nodes. With no route there are no nodes.
pub(super) struct Optimal<P: SearchProblem> {
    pub(super) cost: Option<P::Cost>,
    pub(super) states: Vec<P::State>,
    pub(super) starts: Vec<usize>,
    pub(super) goals: usize,
    pub(super) edges: Vec<Edge<P>>,
    pub(super) outgoing: Adjacency,
}

impl<P: SearchProblem> Optimal<P> {
    pub(super) fn find(context: &mut Context<'_, P>) -> Result<Self, StopReason> {
        let (problem, mut memory) = (context.problem(), Memory::new());
        let mut sweep = memory.sweep(context);
        for start in problem.starts() {
            sweep.offer(context, (start, P::Cost::ZERO), NO_NODE, |_| true);
        }
        let starts = 0..sweep.store.len() as usize;
        // Each state of an optimal route is expanded at its true cost before the bound passes the optimum.
        let (mut goals, mut best) = (Vec::new(), None);
        let ties = |cost: P::Cost, best| cost <= best || cost.is_close_to(best);
        while sweep
            .bound()
            .is_some_and(|bound| best.is_none_or(|best| ties(bound, best)))
        {
            if let Some(goal) = sweep.step(context, |_| true)? {
                let cost = sweep.store.node(goal).cost;
                best = Some(best.map_or(cost, |best| lesser(best, cost)));
                goals.push(goal);
            }
        }
        let edges = match best {
            Some(_) => tight_edges(&mut sweep, context)?,
            None => context.exhausted().map(|()| Vec::new())?,
        };

        // Keep what leads to a goal, numbered as it is met from there.
        let len = sweep.store.len() as usize;
        let incoming = Adjacency::new(len, edges.iter().map(|edge| edge.to));
        let (mut numbers, mut kept) = (vec![None; len], Vec::new());
        let mut keep = |kept: &mut Vec<usize>, node: usize| {
            if numbers[node].is_none() {
                numbers[node] = Some(kept.len());
                kept.push(node);
            }
        };
        for goal in goals {
            keep(&mut kept, goal as usize);
        }
        let (goals, mut next) = (kept.len(), 0);
        while let Some(&node) = kept.get(next) {
            for &edge in incoming.of(node) {
                keep(&mut kept, edges[edge].from);
            }
            next += 1;
        }
        let renumber = |edge: Edge<P>| {
            Some(Edge {
                from: numbers[edge.from]?,
                to: numbers[edge.to]?,
                ..edge
            })
        };
        let edges: Vec<_> = edges.into_iter().filter_map(renumber).collect();
        let ids = kept.iter().filter_map(|&node| NodeId::try_from(node).ok());
        Ok(Self {
            cost: best,
            states: ids.map(|id| sweep.store.node(id).state.clone()).collect(),
            starts: starts.filter_map(|start| numbers[start]).collect(),
            goals,
            outgoing: Adjacency::new(kept.len(), edges.iter().map(|edge| edge.from)),
            edges,
        })
    }
}

/// The moves between closed nodes that are a cheapest way to where they lead.
fn tight_edges<P: SearchProblem>(
    sweep: &mut Sweep<'_, P, impl Indexing<P::State>>,
    context: &mut Context<'_, P>,
) -> Result<Vec<Edge<P>>, StopReason> {
    // What `Optimal::find` will add: lists of edges, new numbers, and at worst a copy of each state.
    let (edge_bytes, node_bytes) = (size_of::<Edge<P>>() + 16, size_of::<P::State>() + 40);
    let (problem, mut edges) = (context.problem(), Vec::new());
    for id in 0..sweep.store.len() {
        if id % TEST_INTERVAL == 0 {
            sweep.other_bytes = edges.len() * edge_bytes + id as usize * node_bytes;
            context.test_limits(sweep.bytes(problem))?;
        }
        let node = sweep.store.node(id);
        if !node.is_closed() || problem.is_goal(&node.state) {
            continue;
        }
        for Move { action, next, cost } in distinct_moves(context, &node.state) {
            let is_tight = |&to: &NodeId| {
                let (target, total) = (sweep.store.node(to), node.cost.checked_add(cost));
                to != id
                    && target.is_closed()
                    && total.is_some_and(|it| it.is_close_to(target.cost))
            };
            if let Some(to) = sweep.store.find(&next).filter(is_tight) {
                edges.push(Edge {
                    from: id as usize,
                    to: to as usize,
                    action,
                    cost,
                });
            }
        }
    }
    Ok(edges)
}

/// The optimal routes in turn.
pub(super) struct Listing<P: SearchProblem> {
    graph: Optimal<P>,
    walk: Walk,
    starts_begun: usize,
}

impl<P: SearchProblem> Listing<P> {
    pub(super) fn new(graph: Optimal<P>) -> Self {
        Self {
            walk: Walk::new(graph.states.len()),
            graph,
            starts_begun: 0,
        }
    }

    pub(super) fn next(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<Option<Route<P>>, StopReason> {
        let Self {
            graph,
            walk,
            starts_begun,
        } = self;
        let last = loop {
            if let Some(last) = walk.next_exit(graph, |node| node >= graph.goals, || Ok(()))? {
                break Some(last);
            }
            let Some(&start) = graph.starts.get(*starts_begun) else {
                return Ok(None);
            };
            *starts_begun += 1;
            if start < graph.goals {
                break None;
            }
            walk.begin(start);
        };
        context.test_limits(0)?;
        let mut states = vec![graph.states[graph.starts[*starts_begun - 1]].clone()];
        let (mut actions, mut cost) = (Vec::new(), P::Cost::ZERO);
        for edge in walk.path().chain(last).map(|edge| &graph.edges[edge]) {
            states.push(graph.states[edge.to].clone());
            actions.push(edge.action.clone());
            cost = cost.saturating_add(edge.cost);
        }
        Ok(Some(Route::new(states, actions, cost)))
    }
}
