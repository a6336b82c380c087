//! Dijkstra's search backwards from the goals, which can stop after any step and go on.
//!
//! With a reversal it asks for the moves into each state. Without one it first records every move
//! that the starts lead to, and then searches that record.

use std::fmt::Debug;
use std::hash::Hash;

use crate::graph::{Edges, Form, Graph, Numbering, TEST_INTERVAL, Tree, total};
use crate::{Context, Cost, Reversal, Search, SearchProblem, StopReason};

/// What searching a record takes for each of its nodes.
const BYTES_A_NODE: usize = 40;

impl<'a, P: SearchProblem> Search<'a, P> {
    /// The cost limit, and a context without it: a costly move may lead to a state near a goal.
    pub(crate) fn for_flood(mut self) -> (Context<'a, P>, P::Cost) {
        let max_cost = std::mem::replace(&mut self.0.max_cost, P::Cost::MAX);
        (Context::begin(self.0), max_cost)
    }
}

pub(crate) struct Flood<S, C> {
    pub(crate) numbering: Numbering<S>,
    /// A node's parent is the next on its way to a goal, and the closed nodes have their distances.
    pub(crate) tree: Tree<C>,
    pub(super) moves: Moves<C>,
    pub(super) goals: Vec<usize>,
    pub(super) max_cost: C,
    /// Whether a step through the record counts as an expansion.
    pub(super) is_sliced: bool,
    /// A node that has been closed, and is the next to be expanded.
    current: Option<(C, usize, C)>,
    /// The nodes to which a way was left out because its cost overflowed.
    overflowed: Vec<usize>,
    /// Room for the moves of one node.
    near: Vec<(usize, C)>,
}

/// Where a flood gets its moves.
pub(super) enum Moves<C> {
    Predecessors,
    /// The moves of this many nodes, turned round.
    Recording(Edges<C>, usize),
    Recorded(Graph<C>),
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> Flood<S, C> {
    pub(crate) fn new(
        context: &mut Context<'_, impl SearchProblem<State = S, Cost = C>>,
        form: Form,
        max_cost: C,
    ) -> Self {
        let mut flood = Self {
            numbering: Numbering::new(context, form),
            tree: Tree::new(),
            moves: Moves::Predecessors,
            goals: Vec::new(),
            max_cost,
            is_sliced: false,
            current: None,
            overflowed: Vec::new(),
            near: Vec::new(),
        };
        if let Some(reversal) = context.reversal() {
            for goal in reversal.goals() {
                flood.add_goal(context, goal);
            }
        } else {
            flood.moves = Moves::Recording(Edges::new(), 0);
            flood.numbering.add_starts(context);
        }
        flood
    }

    pub(crate) fn add_goal(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        state: S,
    ) {
        if let Some(node) = self.numbering.add(context, state) {
            self.goals.push(node);
            self.tree.plant(node);
        }
    }

    /// Finishes any record, with the moves out of a goal only if it `passes_goals`.
    pub(super) fn record<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        passes_goals: bool,
    ) -> Result<(), StopReason> {
        let (Moves::Recording(edges, done), numbering) = (&mut self.moves, &mut self.numbering)
        else {
            return Ok(());
        };
        while let Some(state) = numbering.states.get(*done) {
            let (node, is_goal) = (*done, context.problem().is_goal(state));
            if passes_goals || !is_goal {
                let (waiting, later) = (numbering.len() - node, numbering.len() * BYTES_A_NODE);
                context.checkpoint(waiting, || total([numbering.bytes(), edges.bytes(), later]))?;
                numbering.expand(context, node, &mut self.near);
                (self.near.drain(..)).for_each(|(to, cost)| edges.push(to, node, cost));
            }
            if is_goal {
                self.goals.push(node);
                self.tree.plant(node);
            }
            *done += 1;
        }
        self.moves = Moves::Recorded(Graph::new(*done, edges.iter()));
        Ok(())
    }

    /// Finds all the distances that fit the cost type.
    pub(crate) fn spread<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<(), StopReason> {
        self.record(context, true)?;
        let (numbering, tree, near) = (&mut self.numbering, &mut self.tree, &mut self.near);
        while let Some(current @ (_, node, cost)) = self.current.or_else(|| tree.close_next()) {
            self.current = Some(current);
            let bytes = |more| total([numbering.bytes(), tree.bytes(), more]);
            if let Moves::Recorded(graph) = &self.moves {
                if self.is_sliced {
                    context.checkpoint(0, || bytes(graph.bytes()))?;
                    context.stats_mut().expanded += 1;
                } else if node % TEST_INTERVAL == 0 {
                    context.test_limits(bytes(graph.bytes()))?;
                }
                near.extend(graph.of(node));
            } else if let Some(reversal) = context.reversal() {
                context.checkpoint(tree.frontier.len(), || bytes(0))?;
                let state = numbering.states[node].clone();
                context.expand_backward(&reversal, &state, C::ZERO, |context, earlier, step| {
                    near.extend(numbering.add(context, earlier).map(|to| (to, step)));
                });
            }
            for (to, step) in near.drain(..) {
                match context.add(cost, step) {
                    Some(total) if total > self.max_cost => {}
                    Some(total) => tree.offer(to, total, node, || Some((total, C::ZERO))),
                    None => self.overflowed.push(to),
                }
            }
            self.current = None;
        }
        Ok(())
    }

    /// A sum that overflowed is harmless if it is beyond the limit, or its state has another way.
    pub(super) fn test_overflow(&self) -> Result<(), StopReason> {
        let is_lost = |&node: &usize| self.tree.cost(node).is_none();
        let is_whole = self.max_cost < C::MAX || !self.overflowed.iter().any(is_lost);
        is_whole.then_some(()).ok_or(StopReason::Cost)
    }
}
