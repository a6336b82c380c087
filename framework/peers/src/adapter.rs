//! The callbacks that `pathfinding` is given, made from a context.
//!
//! `pathfinding` cannot be told to stop, so at a limit every state is called a goal.

use std::collections::HashMap;

use smallvec::SmallVec;
use statewalk::{Context, Cost, SearchProblem, StopReason};

use crate::usage::Usage;
use crate::wrappers::{Node, Total};

/// Successors stay on the stack unless a state has more than a grid cell does.
type Successors<S, C> = SmallVec<[(Node<S>, Total<C>); 8]>;

pub(crate) struct Adapter<'c, 'a, P: SearchProblem> {
    context: &'c mut Context<'a, P>,
    stop: Option<StopReason>,
    usage: Usage,
    /// The cheapest known way to each state. The callbacks are not told a state's cost, so it is
    /// kept here when a cost limit or an observer needs it, and only then.
    costs: Option<HashMap<P::State, P::Cost>>,
}

impl<'c, 'a, P: SearchProblem> Adapter<'c, 'a, P> {
    pub(crate) fn new(
        context: &'c mut Context<'a, P>,
        start: &P::State,
        state_bytes: usize,
        tracks_costs: bool,
    ) -> Self {
        context.note_reached(start, None, P::Cost::ZERO);
        Self {
            context,
            stop: None,
            usage: Usage::new(state_bytes),
            costs: tracks_costs.then(|| HashMap::from([(start.clone(), P::Cost::ZERO)])),
        }
    }

    #[inline]
    pub(crate) fn is_goal(&self, node: &Node<P::State>) -> bool {
        self.stop.is_some() || self.context.problem().is_goal(&node.0)
    }

    #[inline]
    pub(crate) fn heuristic(&mut self, node: &Node<P::State>) -> Total<P::Cost> {
        Total(self.context.heuristic(&node.0))
    }

    #[inline]
    pub(crate) fn successors(&mut self, node: &Node<P::State>) -> Successors<P::State, P::Cost> {
        let (Node(state), mut successors) = (node, SmallVec::new());
        let (context, usage, costs) = (&mut *self.context, &mut self.usage, &mut self.costs);
        if self.stop.is_some() || context.is_dead_end(state) {
            return successors;
        }
        if let Err(reason) = context.checkpoint(usage.frontier(), || usage.bytes(costs.as_ref())) {
            self.stop = Some(reason);
        } else if let Some(costs) = costs {
            let cost = costs.get(state).copied().unwrap_or(P::Cost::ZERO);
            context.expand_with_steps(state, cost, |context, next, step, total| {
                if costs.get(&next).is_none_or(|&known| total < known) {
                    context.note_reached(&next, Some(state), total);
                    costs.insert(next.clone(), total);
                }
                successors.push((Node(next), Total(step)));
            });
        } else {
            context.expand(state, P::Cost::ZERO, |_, next, step| {
                successors.push((Node(next), Total(step)));
            });
        }
        let owned = |(Node(next), _): &(_, _)| context.problem().heap_bytes(next);
        usage.note_expansion(successors.len(), successors.iter().map(owned).sum());
        successors
    }

    /// Hands the last counts to the context, and says whether a limit ended the search.
    pub(crate) fn finish(self) -> Result<(), StopReason> {
        let bytes = self.usage.bytes(self.costs.as_ref());
        // At the limit they count a growth that never came.
        self.context.note_bytes(bytes.min(self.context.max_bytes()));
        self.context.stats_mut().duplicates += self.usage.duplicates();
        self.stop.map_or(Ok(()), Err)
    }
}
