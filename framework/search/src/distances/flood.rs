//! Dijkstra's search backwards from the goals, which can stop after any step and go on.
//!
//! With a reversal it asks for the moves into each state. Without one it first records every move
//! that the starts lead to, and then searches that record.

use std::fmt::Debug;
use std::hash::Hash;

use crate::graph::{Adjacency, Edge, Graph, Numbering, Tree};
use crate::{Capability, Context, Cost, Reversal, SearchProblem, StopReason};

/// Limits are tested this often in work that expands nothing.
const TEST_INTERVAL: usize = 1024;
/// What searching a record takes for each of its nodes.
const BYTES_A_NODE: usize = 40;

pub(crate) struct Flood<S, C> {
    pub(crate) numbering: Numbering<S>,
    /// A node's parent is the next on its way to a goal, and the closed nodes have their distances.
    pub(crate) tree: Tree<C>,
    /// With a reversal it has only the goals.
    pub(crate) graph: Graph<C>,
    /// How many nodes have had their moves recorded.
    recorded: usize,
    /// The recorded moves into each node, once they are all there.
    pub(crate) incoming: Option<Adjacency>,
    /// A node that has been closed, and is the next to be expanded.
    current: Option<(usize, C)>,
    /// The nodes to which a way was left out because its cost overflowed.
    overflowed: Vec<usize>,
    max_cost: C,
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> Flood<S, C> {
    /// The context must have no cost limit, since a costly move may lead to a state near a goal.
    pub(crate) fn new<P: SearchProblem<State = S, Cost = C>>(
        context: &mut Context<'_, P>,
        max_cost: C,
    ) -> Self {
        let mut flood = Self {
            numbering: Numbering::new(context, true),
            tree: Tree::new(),
            graph: Graph::new(),
            recorded: 0,
            incoming: None,
            current: None,
            overflowed: Vec::new(),
            max_cost,
        };
        if let Some(reversal) = context.reversal() {
            for goal in reversal.goals() {
                let goal = flood.numbering.number(context, goal);
                flood.add_goal(goal);
            }
        } else {
            flood.numbering.add_starts(context);
        }
        flood
    }

    fn add_goal(&mut self, node: Option<usize>) {
        if let Some(node) = node {
            self.graph.goals.push(node);
            self.tree
                .offer(node, C::ZERO, node, || Some((C::ZERO, C::ZERO)));
        }
    }

    /// Whether `problem` and `max_cost` could be those that it began with, as far as its goals tell.
    pub(crate) fn suits<P: SearchProblem<State = S, Cost = C>>(
        &self,
        context: &Context<'_, P>,
        max_cost: C,
    ) -> bool {
        let (problem, goals) = (context.problem(), self.graph.goals.iter());
        let has_same_goals = match context.reversal() {
            Some(reversal) => {
                let listed = reversal.goals().into_iter();
                (listed.map(|goal| self.numbering.find(problem, &goal)))
                    .eq(goals.map(|&it| Some(it)))
            }
            None => goals
                .map(|&goal| &self.numbering.states()[goal])
                .all(|it| problem.is_goal(it)),
        };
        has_same_goals && max_cost == self.max_cost
    }

    /// Records the moves that the starts lead to, and those out of a goal only if it `passes_goals`.
    pub(crate) fn record<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        passes_goals: bool,
    ) -> Result<(), StopReason> {
        if context.has(Capability::Reversal) || self.incoming.is_some() {
            return Ok(());
        }
        while self.recorded < self.numbering.len() {
            let from = self.recorded;
            let is_goal = context.problem().is_goal(&self.numbering.states()[from]);
            if passes_goals || !is_goal {
                let bytes = self
                    .graph
                    .bytes()
                    .saturating_add(self.numbering.len() * BYTES_A_NODE);
                self.numbering
                    .expand(context, from, bytes, |_, to, _, cost| {
                        self.graph.edges.push(Edge::new(from, to, cost));
                    })?;
            }
            self.add_goal(is_goal.then_some(from));
            self.recorded += 1;
        }
        self.incoming = Some(Adjacency::incoming(self.numbering.len(), &self.graph.edges));
        Ok(())
    }

    /// Finds the distances. A step through the record is an expansion only if it `is_sliced`.
    pub(crate) fn spread<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        is_sliced: bool,
    ) -> Result<(), StopReason> {
        let (tree, reversal) = (&mut self.tree, context.reversal());
        for steps in 0_usize.. {
            self.current = self
                .current
                .or_else(|| tree.close_next().map(|it| (it.1, it.2)));
            let Some((node, cost)) = self.current else {
                break;
            };
            let bytes = || {
                [tree.bytes(), self.graph.bytes()]
                    .into_iter()
                    .fold(self.numbering.bytes(), usize::saturating_add)
            };
            if is_sliced {
                context.checkpoint(0, bytes)?;
            } else if steps % TEST_INTERVAL == 0 {
                context.test_limits(bytes())?;
            }
            let mut offer = |earlier: usize, step: C| match cost.checked_add(step) {
                Some(total) if total > self.max_cost => {}
                Some(total) => tree.offer(earlier, total, node, || Some((total, C::ZERO))),
                None => self.overflowed.push(earlier),
            };
            if let Some(incoming) = &self.incoming {
                context.stats_mut().expanded += u64::from(is_sliced);
                for edge in incoming.of(node).iter().map(|&edge| self.graph.edges[edge]) {
                    offer(edge.from(), edge.cost);
                }
            } else if let Some(reversal) = &reversal {
                let state = self.numbering.states()[node].clone();
                context.expand_backward(reversal, &state, C::ZERO, |context, earlier, step| {
                    if let Some(earlier) = self.numbering.number(context, earlier) {
                        offer(earlier, step);
                    }
                });
            }
            self.current = None;
        }
        // A sum that overflowed is harmless if it is beyond the limit, or its state has another way.
        if self.max_cost == C::MAX && self.overflowed.iter().any(|&it| tree.cost(it).is_none()) {
            return Err(StopReason::Cost);
        }
        Ok(())
    }
}
