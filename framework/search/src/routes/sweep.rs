//! A* in steps that its caller directs, and without dominance, which would hide routes.

use crate::capability::Unsupported;
use crate::queue::Queue;
use crate::store::{Keep, Lease, NodeId, Store, Tables, variant};
use crate::{Context, Cost, Indexing, SearchProblem, StopReason};

/// What one sweep leaves for the next to reuse.
pub(super) struct Memory<P: SearchProblem> {
    tables: Tables<P::State, P::Cost>,
    queue: Queue<P::Cost>,
}

pub(super) struct Sweep<'m, P: SearchProblem, I: Indexing<P::State>> {
    pub(super) store: Lease<'m, P::State, P::Cost, I, Unsupported>,
    queue: &'m mut Queue<P::Cost>,
    /// The bytes that the caller holds besides.
    pub(super) other_bytes: usize,
}

impl<P: SearchProblem> Memory<P> {
    pub(super) fn new() -> Self {
        Self {
            tables: Tables::new(),
            queue: Queue::new(),
        }
    }

    pub(super) fn sweep<'a>(
        &mut self,
        context: &Context<'a, P>,
    ) -> Sweep<'_, P, impl Indexing<P::State> + use<'a, P>> {
        self.queue.reset(false);
        let (indexing, budget) = (context.indexing(), context.max_bytes());
        Sweep {
            store: Store::open(&mut self.tables, Keep::Cheapest, indexing, None, budget),
            queue: &mut self.queue,
            other_bytes: 0,
        }
    }
}

impl<P: SearchProblem, I: Indexing<P::State>> Sweep<'_, P, I> {
    /// Puts `state` on the frontier if this is the cheapest way to it so far, and it `is_allowed`.
    #[inline]
    pub(super) fn offer(
        &mut self,
        context: &mut Context<'_, P>,
        (state, cost): (P::State, P::Cost),
        parent: NodeId,
        is_allowed: impl Fn(&P::State) -> bool,
    ) {
        let Some(id) = self
            .store
            .offer::<variant::General, P>(context, state, cost, parent)
        else {
            return;
        };
        let state = &self.store.node(id).state;
        if is_allowed(state)
            && let Some((total, _)) = context.prospect(state, cost)
        {
            self.queue.push(total, P::Cost::ZERO, id);
        }
    }

    /// The least that a route through the frontier can cost, or nothing if it is empty.
    pub(super) fn bound(&mut self) -> Option<P::Cost> {
        self.queue.peek().map(|(key, _)| key)
    }

    /// Closes the best node. Gives it if it is a goal, and else expands it.
    pub(super) fn step(
        &mut self,
        context: &mut Context<'_, P>,
        is_allowed: impl Fn(&P::State) -> bool + Copy,
    ) -> Result<Option<NodeId>, StopReason> {
        let problem = context.problem();
        let best = self
            .queue
            .pop()
            .and_then(|(_, id)| Some((id, self.store.close(id)?)));
        let Some((id, (state, cost))) = best else {
            return Ok(None);
        };
        if problem.is_goal(&state) {
            return Ok(Some(id));
        }
        context.checkpoint(self.queue.len() + 1, || self.bytes(problem))?;
        context.expand(&state, cost, |context, next, total| {
            self.offer(context, (next, total), id, is_allowed);
        });
        Ok(None)
    }

    pub(super) fn bytes(&self, problem: &P) -> usize {
        let own = self.store.bytes(problem).saturating_add(self.queue.bytes());
        own.saturating_add(self.other_bytes)
    }
}
