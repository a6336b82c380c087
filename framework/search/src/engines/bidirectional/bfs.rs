//! Breadth-first search from both ends, a whole layer at a time.

use super::{BACKWARD, FORWARD, Halves, Meeting, open_halves};
use crate::engines::engine_basics;
use crate::store::{Keep, Tables};
use crate::{
    Capability, Context, Cost, Engine, Guarantee, Indexing, Reversal, SearchProblem, StopReason,
    Verdict,
};

/// Bidirectional breadth-first search: finds the fewest moves, which is optimal if the cost is uniform.
///
/// It needs [`Capability::Reversal`], and ignores the heuristic and dominance.
pub struct BidirectionalBfs<S, C> {
    tables: [Tables<S, C>; 2],
}

impl<S, C: Cost> BidirectionalBfs<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self {
            tables: [Tables::new(), Tables::new()],
        }
    }
}

engine_basics!(BidirectionalBfs, Default);

impl<P: SearchProblem> Engine<P> for BidirectionalBfs<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut halves =
            open_halves(&mut self.tables, Keep::First, context).ok_or(StopReason::GaveUp)?;
        let end = run(context, &mut halves);
        halves.conclude(context, end, Guarantee::FewestMoves)
    }

    fn needs(&self) -> &[Capability] {
        &[Capability::Reversal]
    }
}

/// The halves share no state before a layer is expanded, so the first meeting in it is a shortest.
fn run<P: SearchProblem>(
    context: &mut Context<'_, P>,
    halves: &mut Halves<'_, P, impl Indexing<P::State>, impl Reversal<P::State, P::Cost>>,
) -> Result<Option<Meeting>, StopReason> {
    let problem = context.problem();
    halves.plant(context)?;
    let mut layers = [FORWARD, BACKWARD].map(|side| 0..halves.stores[side].len());
    if let Some((meeting, _)) = layers[FORWARD]
        .clone()
        .find_map(|id| halves.meet(context, FORWARD, id))
    {
        return Ok(Some(meeting));
    }
    let step = context.uniform_cost().unwrap_or(P::Cost::ZERO);
    let mut lower_bound = P::Cost::ZERO;
    let mut kept = Vec::new();
    while layers.iter().all(|layer| !layer.is_empty()) {
        lower_bound = lower_bound.saturating_add(step);
        context.note_lower_bound(lower_bound);
        let side = if layers[FORWARD].len() <= layers[BACKWARD].len() {
            FORWARD
        } else {
            BACKWARD
        };
        for current in layers[side].clone() {
            if side == FORWARD && context.is_dead_end(&halves.stores[side].node(current).state) {
                continue;
            }
            let frontier = (halves.stores[side].len() - current) as usize + layers[1 - side].len();
            context.checkpoint(frontier, || halves.bytes(problem))?;
            halves.expand(context, side, current, &mut kept);
            if let Some((meeting, _)) = kept.drain(..).find_map(|id| halves.meet(context, side, id))
            {
                return Ok(Some(meeting));
            }
        }
        layers[side] = layers[side].end..halves.stores[side].len();
    }
    Ok(None)
}
