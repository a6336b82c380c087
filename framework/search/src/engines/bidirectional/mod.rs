//! Searches from the starts and from the goals at once.
//!
//! Neither half uses dominance. The halves meet only on an equal state, and pruning could remove
//! from one half the very state that the other holds.

mod astar;
mod bfs;

pub use astar::BidirectionalAStar;
pub use bfs::BidirectionalBfs;

use crate::capability::Unsupported;
use crate::store::{Keep, Lease, NO_NODE, NodeId, Store, Tables, variant};
use crate::{Context, Cost, Guarantee, Indexing, Reversal, SearchProblem, StopReason, Verdict};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// The node of one state in each half.
type Meeting = [NodeId; 2];

struct Halves<'t, P: SearchProblem, I: Indexing<P::State>, R> {
    stores: [Lease<'t, P::State, P::Cost, I, Unsupported>; 2],
    reversal: R,
}

/// Gives nothing for a problem without reversal, which `Engine::needs` has ruled out.
#[expect(
    clippy::type_complexity,
    reason = "an alias cannot name the capabilities' types"
)]
fn open_halves<'t, 'a, P: SearchProblem>(
    tables: &'t mut [Tables<P::State, P::Cost>; 2],
    keep: Keep,
    context: &Context<'a, P>,
) -> Option<
    Halves<
        't,
        P,
        impl Indexing<P::State> + use<'a, P>,
        impl Reversal<P::State, P::Cost> + use<'a, P>,
    >,
> {
    let reversal = context.reversal()?;
    let budget = context.max_bytes() / 2;
    let stores = tables
        .each_mut()
        .map(|tables| Store::open(tables, keep, context.indexing(), None, budget));
    Some(Halves { stores, reversal })
}

impl<P: SearchProblem, I: Indexing<P::State>, R: Reversal<P::State, P::Cost>> Halves<'_, P, I, R> {
    /// Stores the starts and the goals. Their nodes are the first of each half.
    fn plant(&mut self, context: &mut Context<'_, P>) -> Result<(), StopReason> {
        let problem = context.problem();
        for start in problem.starts() {
            self.stores[FORWARD].offer_root(context, start);
        }
        context.set_backward(true);
        for (count, goal) in (1_u64..).zip(self.reversal.goals()) {
            self.stores[BACKWARD].offer::<variant::General, P>(
                context,
                goal,
                P::Cost::ZERO,
                NO_NODE,
            );
            // There may be more goals than fit the limits.
            if count % 1024 == 0 {
                context.test_limits(self.bytes(problem))?;
            }
        }
        Ok(())
    }

    /// Expands node `current` of one half, and adds the nodes that are kept to `kept`.
    fn expand(
        &mut self,
        context: &mut Context<'_, P>,
        side: usize,
        current: NodeId,
        kept: &mut Vec<NodeId>,
    ) {
        let store = &mut self.stores[side];
        let (state, cost) = (store.node(current).state.clone(), store.node(current).cost);
        let visit = |context: &mut Context<'_, P>, next, total| {
            kept.extend(store.offer::<variant::General, P>(context, next, total, current));
        };
        context.set_backward(side == BACKWARD);
        if side == BACKWARD {
            context.expand_backward(&self.reversal, &state, cost, visit);
        } else {
            context.expand(&state, cost, visit);
        }
    }

    /// The meeting at node `id` of one half and its route's cost, if the other half has its state.
    fn meet(
        &self,
        context: &mut Context<'_, P>,
        side: usize,
        id: NodeId,
    ) -> Option<(Meeting, P::Cost)> {
        let (node, other) = (self.stores[side].node(id), &self.stores[1 - side]);
        let twin = other.find(&node.state)?;
        let cost = context.add(node.cost, other.node(twin).cost)?;
        Some((
            if side == FORWARD {
                [id, twin]
            } else {
                [twin, id]
            },
            cost,
        ))
    }

    fn bytes(&self, problem: &P) -> usize {
        self.stores[FORWARD]
            .bytes(problem)
            .saturating_add(self.stores[BACKWARD].bytes(problem))
    }

    fn conclude(
        &self,
        context: &mut Context<'_, P>,
        end: Result<Option<Meeting>, StopReason>,
        guarantee: Guarantee,
    ) -> Verdict<P> {
        context.note_bytes(self.bytes(context.problem()));
        let Ok(Some(meeting)) = end else {
            return super::conclude(context, &self.stores[FORWARD], end.map(|_| None), guarantee);
        };
        let mut states = self.stores[FORWARD].path(meeting[FORWARD]);
        states.extend(
            self.stores[BACKWARD]
                .path(meeting[BACKWARD])
                .into_iter()
                .rev()
                .skip(1),
        );
        context.solved(states, guarantee)
    }
}
