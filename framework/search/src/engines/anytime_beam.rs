//! Complete anytime beam search (Zhang, 1998).
//!
//! Each pass is a beam search, twice as wide as the last, that leaves out what cannot beat the best
//! route. A better route must go through a state that the pass dropped, so the lowest total among
//! those is a lower bound. A pass that drops nothing which could beat the best route is a proof.

use super::engine_basics;
use super::guess::guess;
use super::incumbent::Incumbent;
use crate::{
    Capability, Context, Cost, Engine, Guarantee, Keep, NodeId, Reached, SearchProblem, StopReason,
    Verdict,
};

/// A narrow beam could stray for ever, so it is given this many layers for each state of its width.
const PATIENCE: usize = 256;

/// Anytime beam search: finds a route with a narrow beam, then better ones with wider beams, and is
/// optimal if left to finish.
///
/// A beam keeps the states that look best by the problem's [`Guidance`](crate::Guidance), or else
/// by their totals. Routes are reported as [`AnytimeAStar`](super::AnytimeAStar) reports them.
pub struct AnytimeBeam<S, C> {
    first_width: usize,
    ends_at_first_route: bool,
    reached: Reached<S, C>,
}

impl<S, C: Cost> AnytimeBeam<S, C> {
    /// An engine whose first pass expands at most `width` states of each layer. Zero counts as 1.
    pub fn new(width: usize) -> Self {
        Self {
            first_width: width.max(1),
            ends_at_first_route: false,
            reached: Reached::new(),
        }
    }

    /// Sets whether the search ends at its first route, of whose cost it then promises nothing.
    #[must_use]
    pub const fn first_route(mut self, is_enough: bool) -> Self {
        self.ends_at_first_route = is_enough;
        self
    }
}

engine_basics!(AnytimeBeam);

impl<P: SearchProblem> Engine<P> for AnytimeBeam<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let (mut best, mut width) = (Incumbent::NONE, self.first_width);
        let end = loop {
            match pass(context, self, width, &mut best) {
                Ok(End::Dropped(total)) if best.cost().is_none_or(|it| total < it) => {
                    best.raise(total);
                }
                Ok(End::Goal(goal)) => {
                    return (self.reached).conclude(context, Ok(Some(goal)), Guarantee::None);
                }
                end => break end.map(|_| None),
            }
            self.reached.resume(context).clear();
            width = width.saturating_mul(2);
        };
        context.note_bytes(self.reached.bytes());
        let Some(verdict) = best.conclude(context, end.is_ok(), f64::INFINITY) else {
            return self.reached.conclude(context, end, Guarantee::Optimal);
        };
        self.reached.resume(context).clear();
        verdict
    }
}

/// How a pass ended.
enum End<C> {
    /// It kept every state that could beat the best route.
    Complete,
    /// It dropped states, of which this is the lowest total.
    Dropped(C),
    /// It reached this goal, and one route is enough.
    Goal(NodeId),
}

fn pass<P: SearchProblem>(
    context: &mut Context<'_, P>,
    engine: &mut AnytimeBeam<P::State, P::Cost>,
    width: usize,
    best: &mut Incumbent<P::State, P::Cost>,
) -> Result<End<P::Cost>, StopReason> {
    let mut reached = engine.reached.begin(context, Keep::CHEAPEST);
    let (mut layer, mut added) = (Vec::new(), Vec::new());
    let (mut dropped, mut patience) = (None, width.saturating_mul(PATIENCE));
    let is_guided = context.has(Capability::Guidance);
    reached.add_starts(context, |context, start, state, cost| {
        added.push(start);
        if let Some((total, _)) = context.estimate(state, cost) {
            dropped = Some(dropped.filter(|&it| it < total).unwrap_or(total));
        }
    });
    // Every route goes through a start.
    best.raise(dropped.take().unwrap_or(P::Cost::ZERO));
    while !added.is_empty() {
        layer.clear();
        for (count, node) in added.drain(..).enumerate() {
            if count % 64 == 63 {
                context.test_limits(reached.bytes())?;
            }
            if reached.close(node)
                && let state = reached.state(node)
                && let Some((total, heuristic)) = context.estimate(&state, reached.cost(node))
                && best.cost().is_none_or(|cost| total < cost)
            {
                if context.problem().is_goal(&state) {
                    if engine.ends_at_first_route {
                        return Ok(End::Goal(node));
                    }
                    best.replace(context, reached.path(node))?;
                    continue;
                }
                let guess = if is_guided { guess(context, &state) } else { 0 };
                let rank = [total, heuristic].map(|it| it.to_f64().to_bits());
                layer.push(((guess, rank, node), total));
            }
        }
        patience = patience.saturating_sub(dropped.is_some().into());
        let kept = if patience == 0 { 0 } else { width };
        if kept < layer.len() {
            layer.select_nth_unstable_by_key(kept, |&(rank, _)| rank);
            for (_, total) in layer.drain(kept..) {
                dropped = Some(dropped.filter(|&it| it < total).unwrap_or(total));
            }
        }
        for &((.., node), _) in &layer {
            let layers = layer.capacity() * size_of_val(&layer[0]) + size_of_val(added.as_slice());
            let waiting = layer.len().max(added.len());
            context.checkpoint(waiting, || reached.bytes().saturating_add(layers))?;
            reached.expand_into(context, node, &mut added);
        }
    }
    Ok(dropped.map_or(End::Complete, End::Dropped))
}
