//! Walking back from a goal in slices. Each parent is a cache miss, so a long route would make the last
//! slice of a prepared search many times as slow as the others.

use super::{NodeId, Reached};
use crate::{Context, Cost, SearchProblem, StopReason};

/// They take about as long as the fastest slice of 1,000 expansions.
const STEPS_A_SLICE: usize = 256;

pub(super) struct Walk<S> {
    goal: NodeId,
    pub(super) next: Option<NodeId>,
    pub(super) states: Vec<S>,
}

impl<S: Clone + Eq, C: Cost> Reached<S, C> {
    /// The goal that was given to [`walk_back`](Self::walk_back) before a pause.
    pub fn goal(&self) -> Option<NodeId> {
        self.walk.as_ref().map(|walk| walk.goal)
    }

    /// Lets a [prepared](crate::Ongoing::prepare) search collect the route to `goal` over several
    /// slices, and gives `goal` back when it can [`conclude`](Self::conclude).
    ///
    /// # Errors
    ///
    /// A pause. The next slice calls this again with the [`goal`](Self::goal), in place of searching.
    #[inline]
    pub fn walk_back(
        &mut self,
        context: &mut Context<'_, impl SearchProblem>,
        goal: Option<NodeId>,
    ) -> Result<Option<NodeId>, StopReason> {
        let Some(goal) = goal.filter(|_| self.is_reserved && context.is_sliced()) else {
            return Ok(goal);
        };
        let walk = self.walk.get_or_insert(Walk {
            goal,
            next: Some(goal),
            states: Vec::new(),
        });
        for _ in 0..STEPS_A_SLICE {
            let Some(node) = walk.next else {
                return Ok(Some(goal));
            };
            walk.states
                .push(self.nodes.state(node.index()).into_owned());
            walk.next = self.nodes.parent(node.index());
        }
        context.halt(StopReason::Expansions).map(|()| None)
    }
}
