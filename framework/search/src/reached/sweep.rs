//! Expanding nodes in their order of arrival, many at a time: the inner loop of breadth-first search.

use std::fmt::Debug;
use std::hash::Hash;

use super::arrays::Marks;
use super::batch::{BATCH, Listing};
use super::expansion::Expansion;
use super::hashed::MANY_NODES;
use super::keys::Keys;
use super::nodes::{Node, Nodes};
use super::store::Kind;
use super::{Lookup, NodeId, Reached};
use crate::{Context, Cost, Dominance, Indexing, SearchProblem};

impl<S: Clone + Eq + Hash + Debug, C: Cost, I: Indexing<S>, D: Dominance<S>>
    Lookup<'_, S, C, I, D>
{
    /// The first node that [`expand_oldest`](Self::expand_oldest) has yet to expand. Dead ends are
    /// passed over.
    #[inline]
    pub fn oldest<P: SearchProblem<State = S>>(
        &mut self,
        context: &Context<'_, P>,
    ) -> Option<NodeId> {
        let reached = &mut *self.reached;
        reached.nodes.first_alive(context, &mut reached.oldest)
    }

    /// Expands the [`oldest`](Self::oldest) node, and those after it for as long as no checkpoint is
    /// due. It ends early after an expansion that reaches a goal, and gives that goal's node.
    ///
    /// For a table that keeps the [first](super::Keep::FIRST) ways, this is much faster than one
    /// [`expand`](Self::expand) after another.
    #[inline]
    pub fn expand_oldest<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Option<NodeId> {
        let (problem, reached) = (context.problem(), &mut *self.reached);
        let mut parent = reached.nodes().nth(reached.oldest)?;
        if context.is_observed() {
            let known = reached.nodes.len();
            reached.oldest += 1;
            self.expand_into(context, parent, &mut Vec::new());
            return self.nodes.first_goal(problem, known);
        }
        let Reached {
            nodes,
            store,
            oldest,
            ..
        } = reached;
        // A sweep makes its own keys, and knows of nothing that is switched off.
        if const { Keys::<I, D>::MAY_INDEX || Keys::<I, D>::MAY_DOMINATE }
            && store.kind == Kind::Marks
            && (self.keys.dominance.is_some() || problem.dominance().is_none())
        {
            return problem.sweep(context, &mut store.marks, nodes, oldest);
        }
        while store.kind == Kind::Hashed && nodes.len() < MANY_NODES {
            let mut goal = None;
            problem.expand_in(
                context,
                (store, || Kind::Hashed),
                &self.keys,
                nodes,
                parent,
                |_, node, state, _| {
                    if problem.is_goal(state) {
                        goal = goal.or(Some(node));
                    }
                },
            );
            *oldest = parent.index() + 1;
            match nodes.first_alive(context, oldest) {
                Some(next) if goal.is_none() && !context.is_due(nodes.len() - next.index()) => {
                    parent = next;
                }
                _ => return goal,
            }
        }
        let mut added = std::mem::take(&mut self.added);
        let goal = loop {
            let Reached {
                nodes,
                store,
                batch,
                oldest,
                ..
            } = &mut *self.reached;
            let known = nodes.len();
            let has_goal = loop {
                let has_goal = problem.list(context, nodes, parent, store, batch, true);
                *oldest = parent.index() + 1;
                match nodes.first_alive(context, oldest) {
                    Some(next) if batch.len() < BATCH && !has_goal && !context.is_due(0) => {
                        parent = next;
                    }
                    _ => break has_goal,
                }
            };
            self.admit_batch(context, &mut added);
            // As a node arrived, all those after its parent were waiting.
            let waiting = |node: NodeId| node.index() - self.parent(node).map_or(0, NodeId::index);
            let is_due = context.is_due(added.drain(..).map(waiting).max().unwrap_or(0));
            if has_goal && let Some(goal) = self.nodes.first_goal(problem, known) {
                break Some(goal);
            }
            match self.oldest(context) {
                Some(next) if !is_due => parent = next,
                _ => break None,
            }
        };
        self.added = added;
        goal
    }
}

/// As [`Listing`], this is compiled in one unit with the problem's rules.
trait Sweep: SearchProblem + Sized {
    /// Nothing here branches on whether a successor is kept, which a processor could not predict: its
    /// node is always written, and only the length of the list depends on the answer.
    #[inline(never)]
    fn sweep(
        &self,
        context: &mut Context<'_, Self>,
        marks: &mut Marks,
        nodes: &mut Nodes<Self::State, Self::Cost>,
        oldest: &mut usize,
    ) -> Option<NodeId> {
        // Made here, their sizes are constants to the compiler, and their grid is the problem's own.
        let (indexing, dominance, keep) = (self.indexing(), self.dominance(), nodes.keep);
        let (keys, mut parent) = (
            Keys {
                indexing,
                dominance,
            },
            NodeId::at(*oldest),
        );
        loop {
            let (state, cost) = (
                nodes.state(parent.index()).into_owned(),
                nodes.cost(parent.index()),
            );
            let (known, mut generated, mut dominated, mut has_goal) = (nodes.len(), 0, 0, false);
            context.each_move(
                self,
                keep.prunes,
                &state,
                cost,
                #[inline(always)]
                |context, next, _, total| {
                    generated += 1;
                    // A branch here would be merged with the rules' own into a jump table.
                    has_goal |= self.is_goal(&next);
                    let next = keep.form(context, next);
                    let Some((mark, best)) = marks.raise(keys.place(&next)) else {
                        return context.out_of_range(next);
                    };
                    dominated += u64::from(keys.dominance.is_some() && mark < best);
                    nodes.push_if(mark > best, Node::new(next, total, parent));
                },
            );
            let stats = context.stats_mut();
            stats.expanded += 1;
            stats.generated += generated;
            stats.dominated += dominated;
            stats.duplicates += generated - dominated - (nodes.len() - known) as u64;
            nodes.weigh(self, known);
            *oldest = parent.index() + 1;
            if has_goal && let Some(goal) = nodes.first_goal(self, known) {
                return Some(goal);
            }
            parent = nodes.first_alive(context, oldest)?;
            if context.is_due(nodes.len() - parent.index()) {
                return None;
            }
        }
    }
}

impl<P: SearchProblem> Sweep for P {}

impl<S: Clone + Eq, C: Cost> Nodes<S, C> {
    /// Moves `at` on to the first node that is no dead end.
    #[inline(always)]
    fn first_alive(
        &self,
        context: &Context<'_, impl SearchProblem<State = S>>,
        at: &mut usize,
    ) -> Option<NodeId> {
        while *at < self.len() {
            if !context.is_dead_end(&self.state(*at)) {
                return Some(NodeId::at(*at));
            }
            *at += 1;
        }
        None
    }

    #[inline(always)]
    fn first_goal(&self, problem: &impl SearchProblem<State = S>, from: usize) -> Option<NodeId> {
        (from..self.len())
            .find(|&at| problem.is_goal(&self.state(at)))
            .map(NodeId::at)
    }
}
