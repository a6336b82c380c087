//! Dijkstra's search with no goal, which can stop after any step and go on.
//!
//! It runs from the starts, or backwards from the goals. Backwards, it asks a reversal for the moves
//! into each state. Without one it first records every move that the starts lead to.

use std::fmt::Debug;
use std::hash::Hash;

use crate::graph::{Edges, Form, Graph, Numbering, TEST_INTERVAL, Tree, total};
use crate::{Context, Cost, Reversal, Route, SearchProblem, StopReason};

/// What searching a record takes for each of its nodes.
const BYTES_A_NODE: usize = 40;

/// Its context must have no cost limit, since a costly move may lead to a state near a goal.
pub(crate) struct Flood<S, C> {
    pub(crate) numbering: Numbering<S>,
    /// A node's parent is the next on its way to a root, and the closed nodes have their distances.
    pub(crate) tree: Tree<C>,
    pub(super) moves: Moves<C>,
    /// The nodes at distance zero.
    pub(super) roots: Vec<usize>,
    pub(super) max_cost: C,
    /// Whether a step through the record counts as an expansion.
    pub(super) is_sliced: bool,
    /// A node that has been closed, and is the next to be expanded.
    current: Option<(usize, C)>,
    /// The nodes to which a way was left out because its cost overflowed.
    overflowed: Vec<usize>,
}

/// Where a flood gets its moves.
pub(super) enum Moves<C> {
    Successors,
    Predecessors,
    /// The moves of this many nodes, turned round.
    Recording(Edges<C>, usize),
    Recorded(Graph<C>),
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> Flood<S, C> {
    fn new(numbering: Numbering<S>, moves: Moves<C>, max_cost: C) -> Self {
        Self {
            numbering,
            tree: Tree::new(),
            moves,
            roots: Vec::new(),
            max_cost,
            is_sliced: false,
            current: None,
            overflowed: Vec::new(),
        }
    }

    pub(super) fn from_starts<P: SearchProblem<State = S, Cost = C>>(
        context: &mut Context<'_, P>,
        max_cost: C,
    ) -> Self {
        let mut flood = Self::new(
            Numbering::new(context, Form::Real),
            Moves::Successors,
            max_cost,
        );
        for start in context.problem().starts() {
            flood.add_root(context, start);
        }
        flood
    }

    pub(crate) fn from_goals<P: SearchProblem<State = S, Cost = C>>(
        context: &mut Context<'_, P>,
        form: Form,
        max_cost: C,
    ) -> Self {
        let mut flood = Self::new(Numbering::new(context, form), Moves::Predecessors, max_cost);
        if let Some(reversal) = context.reversal() {
            for goal in reversal.goals() {
                flood.add_root(context, goal);
            }
        } else {
            flood.moves = Moves::Recording(Edges::new(), 0);
            flood.numbering.add_starts(context);
        }
        flood
    }

    pub(crate) fn add_root(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        state: S,
    ) {
        if let Some(node) = self.numbering.add(context, state) {
            self.roots.push(node);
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
                numbering.expand(context, node, |_, to, _, cost| edges.push(to, node, cost));
            }
            if is_goal {
                self.roots.push(node);
                self.tree.plant(node);
            }
            *done += 1;
        }
        self.moves = Moves::Recorded(Graph::new(*done, edges.iter()));
        Ok(())
    }

    /// Expands the last node that it gave, and gives the next nearest with its distance.
    #[inline]
    pub(super) fn next<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<Option<(usize, C)>, StopReason> {
        let (numbering, tree) = (&mut self.numbering, &mut self.tree);
        if let Some((node, cost)) = self.current {
            let record = match &self.moves {
                Moves::Recorded(graph) => Some(graph),
                _ => None,
            };
            let bytes = || {
                total([
                    numbering.bytes(),
                    tree.bytes(),
                    record.map_or(0, Graph::bytes),
                ])
            };
            if record.is_none() || self.is_sliced {
                context.checkpoint(tree.frontier.len(), bytes)?;
            } else if node % TEST_INTERVAL == 0 {
                context.test_limits(bytes())?;
            }
            let mut offer = |context: &mut Context<'_, P>, to, step| match context.add(cost, step) {
                Some(total) if total > self.max_cost => {}
                Some(total) => tree.offer(to, total, node, || Some((total, C::ZERO))),
                None => self.overflowed.push(to),
            };
            if let Some(graph) = record {
                context.stats_mut().expanded += u64::from(self.is_sliced);
                graph
                    .of(node)
                    .for_each(|(to, step)| offer(context, to, step));
            } else if matches!(self.moves, Moves::Successors) {
                numbering.expand(context, node, |context, to, _, step| {
                    offer(context, to, step)
                });
            } else if let Some(reversal) = context.reversal() {
                let state = numbering.states[node].clone();
                context.expand_backward(&reversal, &state, C::ZERO, |context, earlier, step| {
                    if let Some(to) = numbering.add(context, earlier) {
                        offer(context, to, step);
                    }
                });
            }
        }
        self.current = tree.close_next().map(|(_, node, cost)| (node, cost));
        Ok(self.current)
    }

    /// Finds all the distances that fit the cost type.
    pub(crate) fn spread<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<(), StopReason> {
        self.record(context, true)?;
        while self.next(context)?.is_some() {}
        Ok(())
    }

    /// A sum that overflowed is harmless if it is beyond the limit, or its state has another way.
    pub(super) fn test_overflow(&self) -> Result<(), StopReason> {
        let is_lost = |&node: &usize| self.tree.cost(node).is_none();
        let is_whole = self.max_cost < C::MAX || !self.overflowed.iter().any(is_lost);
        is_whole.then_some(()).ok_or(StopReason::Cost)
    }

    /// The node of `state` and its distance, if that is known.
    #[inline]
    pub(super) fn find(
        &self,
        problem: &impl SearchProblem<State = S>,
        state: &S,
    ) -> Option<(usize, C)> {
        let node = self.numbering.find(problem, state)?;
        Some((node, self.tree.closed_cost(node)?))
    }

    /// A cheapest route from a start to `state`, or from that to a goal.
    pub(super) fn route<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        state: &S,
    ) -> Option<Route<P>> {
        let mut nodes = self.tree.back_from(self.find(problem, state)?.0);
        if matches!(self.moves, Moves::Successors) {
            nodes.reverse();
            return self.numbering.route(problem, None, &nodes);
        }
        self.numbering.route(problem, Some(state), &nodes)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        let nodes = self.numbering.states.iter().enumerate();
        nodes.filter_map(|(node, state)| Some((state, self.tree.closed_cost(node)?)))
    }
}
