//! Expanding nodes, with a copy of the loop for each common layout.

use std::fmt::Debug;
use std::hash::Hash;

use super::admission::{ANY, BATCH, BEST_RANK, HASHED, INDEXED, RANKED_FRONTS, SEEN};
use super::lookup::{Keys, Lookup};
use super::{Layout, Node, NodeId, Reached};
use crate::hint::rarely;
use crate::{Context, Cost, Dominance, Indexing, SearchProblem};

/// The hashed layout, in batches.
const BATCHED: u8 = ANY - 1;
/// Batches pay from this many nodes.
const MANY_NODES: usize = 1 << 17;

impl<S: Clone + Eq + Hash + Debug, C: Cost, I: Indexing<S>, D: Dominance<S>>
    Lookup<'_, S, C, I, D>
{
    /// Takes in the problem's starts, and calls `visit` with the node, the state and the cost of each.
    #[inline]
    pub fn add_starts<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        mut visit: impl FnMut(&mut Context<'_, P>, NodeId, &S, C),
    ) {
        for start in context.problem().starts() {
            if let Some(node) = self.insert(context, start, C::ZERO, None) {
                let state = self.state(node);
                context.note_reached(&state, None, C::ZERO);
                visit(context, node, &state, C::ZERO);
            }
        }
    }

    /// Expands `node` as [`Context::expand_pruned`] does, and takes in the successors that are new
    /// or better. It calls `visit` with the node, the state and the cost of each of those.
    #[inline(always)]
    pub fn expand<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        node: NodeId,
        visit: impl FnMut(&mut Context<'_, P>, NodeId, &S, C),
    ) {
        let (Self { reached, keys }, problem) = (self, context.problem());
        if !context.is_observed() {
            if reached.layout == Layout::Hashed {
                return problem.expand_in::<HASHED, _, _>(context, reached, keys, node, visit);
            }
            if Keys::<I, D>::MAY_INDEX && reached.layout == Layout::Indexed {
                return problem.expand_in::<INDEXED, _, _>(context, reached, keys, node, visit);
            }
            if Keys::<I, D>::MAY_DOMINATE && reached.layout == Layout::RankedFronts {
                return problem
                    .expand_in::<RANKED_FRONTS, _, _>(context, reached, keys, node, visit);
            }
        }
        let visit: &mut Visit<'_, P> = &mut { visit };
        problem.expand_in::<ANY, _, _>(context, reached, keys, node, visit);
    }

    /// The first node that [`expand_oldest`](Self::expand_oldest) has yet to expand. Dead ends are
    /// passed over.
    #[inline]
    pub fn oldest<P: SearchProblem<State = S>>(
        &mut self,
        context: &Context<'_, P>,
    ) -> Option<NodeId> {
        self.reached.skip_dead_ends(context)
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
        let (Self { reached, keys }, problem) = (self, context.problem());
        let (oldest, len) = (NodeId::at(reached.oldest), reached.nodes.len());
        if oldest.index() >= len {
            return None;
        } else if !context.is_observed() {
            if reached.layout == Layout::Hashed && len < MANY_NODES {
                return problem.expand_in_order::<HASHED>(context, reached);
            } else if reached.layout == Layout::Hashed {
                return problem.expand_in_order::<BATCHED>(context, reached);
            }
            if Keys::<I, D>::MAY_INDEX && reached.layout == Layout::Seen {
                return problem.expand_in_order::<SEEN>(context, reached);
            }
            if Keys::<I, D>::MAY_DOMINATE && reached.layout == Layout::BestRank {
                return problem.expand_in_order::<BEST_RANK>(context, reached);
            }
        }
        reached.oldest += 1;
        let visit: &mut Visit<'_, P> = &mut |_, _, _, _| {};
        problem.expand_in::<ANY, _, _>(context, reached, keys, oldest, visit);
        reached.first_goal(problem, len)
    }
}

type Visit<'v, P> = dyn FnMut(&mut Context<'_, P>, NodeId, &<P as SearchProblem>::State, <P as SearchProblem>::Cost)
    + 'v;

/// The loops are methods of the problem, so that they are compiled in one unit with its rules. Those
/// are then inlined although the user has not asked for it.
trait Loops: SearchProblem + Sized {
    #[inline(never)]
    fn expand_in<const LAYOUT: u8, I: Indexing<Self::State>, D: Dominance<Self::State>>(
        &self,
        context: &mut Context<'_, Self>,
        reached: &mut Reached<Self::State, Self::Cost>,
        keys: &Keys<I, D>,
        parent: NodeId,
        mut visit: impl FnMut(&mut Context<'_, Self>, NodeId, &Self::State, Self::Cost),
    ) {
        let (state, cost) = (reached.state(parent).into_owned(), reached.cost(parent));
        if LAYOUT == ANY {
            context.note_expanded(&state, cost);
        } else {
            context.stats_mut().expanded += 1;
        }
        let mut generated = 0;
        context.each_move(
            self,
            reached.keep.prunes,
            &state,
            cost,
            #[inline(always)]
            |context, next, _, total| {
                generated += 1;
                let next = reached.stored_form(context, next);
                if let Some(node) =
                    reached.admit::<LAYOUT, _, _>(keys, context, Node::new(next, total, parent))
                {
                    let next = reached.state(node);
                    if LAYOUT == ANY {
                        context.note_reached(&next, Some(&state), total);
                    }
                    visit(context, node, &next, total);
                }
            },
        );
        context.stats_mut().generated += generated;
    }

    /// Once a hash table has outgrown the cache, successors are looked up in batches.
    #[inline(never)]
    fn expand_in_order<const LAYOUT: u8>(
        &self,
        context: &mut Context<'_, Self>,
        reached: &mut Reached<Self::State, Self::Cost>,
    ) -> Option<NodeId> {
        // Made here, their sizes are constants to the compiler, and their grid is the problem's own.
        let keys = &Keys {
            indexing: (LAYOUT == SEEN).then(|| self.indexing()).flatten(),
            dominance: (LAYOUT == BEST_RANK).then(|| self.dominance()).flatten(),
        };
        let mut batch = Vec::with_capacity(if LAYOUT == BATCHED { 2 * BATCH } else { 0 });
        let mut parent = NodeId::at(reached.oldest);
        loop {
            let (state, cost) = (reached.state(parent).into_owned(), reached.cost(parent));
            let (len, mut generated, mut has_goal) = (reached.nodes.len(), 0, false);
            reached.oldest = parent.index() + 1;
            context.each_move(
                self,
                reached.keep.prunes,
                &state,
                cost,
                #[inline(always)]
                |context, next, _, total| {
                    generated += 1;
                    if self.is_goal(&next) {
                        rarely();
                        has_goal = true;
                    }
                    let node = Node::new(reached.stored_form(context, next), total, parent);
                    if LAYOUT == BATCHED {
                        reached.add_to_batch(&mut batch, node);
                    } else {
                        reached.admit::<LAYOUT, _, _>(keys, context, node);
                    }
                },
            );
            context.stats_mut().expanded += 1;
            context.stats_mut().generated += generated;
            let mut next = reached.skip_dead_ends(context);
            if LAYOUT == BATCHED
                && (batch.len() >= BATCH || next.is_none() || has_goal || context.is_due(0))
            {
                reached.admit_batch(context, &mut batch);
                next = next.or_else(|| reached.skip_dead_ends(context));
            }
            if has_goal && let Some(goal) = reached.first_goal(self, len) {
                return Some(goal);
            }
            parent = next?;
            if context.is_due(reached.nodes.len() - parent.index()) {
                return None;
            }
        }
    }
}

impl<P: SearchProblem> Loops for P {}

impl<S: Clone + Eq, C: Cost> Reached<S, C> {
    #[inline(always)]
    fn skip_dead_ends(
        &mut self,
        context: &Context<'_, impl SearchProblem<State = S>>,
    ) -> Option<NodeId> {
        while self.oldest < self.nodes.len() {
            if !context.is_dead_end(&self.nodes.state(self.oldest)) {
                return Some(NodeId::at(self.oldest));
            }
            self.oldest += 1;
        }
        None
    }

    #[inline(always)]
    fn first_goal(&self, problem: &impl SearchProblem<State = S>, from: usize) -> Option<NodeId> {
        let mut nodes = (from..self.nodes.len()).map(NodeId::at);
        nodes.find(|&node| problem.is_goal(&self.state(node)))
    }
}
