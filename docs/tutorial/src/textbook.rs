//! A*, written as an outside crate would write an engine.

use statewalk::{Context, DenseSearch, Frontier, Guarantee, Keep, Reached, Verdict};
use statewalk_kit::prelude::*;

/// Always expands the state with the lowest cost so far plus heuristic.
pub struct Textbook;

impl<P: SearchProblem> Engine<P> for Textbook {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        // Optional: where states are numbered, a ready-made loop takes your order and is faster.
        let order = |context: &mut Context<'_, P>, state: &_, cost| context.estimate(state, cost);
        if let Some(verdict) = DenseSearch::new().run(context, Guarantee::Optimal, order) {
            return verdict;
        }
        let (mut table, mut frontier) = (Reached::new(), Frontier::new());
        let mut reached = table.begin(context, Keep::CHEAPEST);
        reached.add_starts(context, |context, start, state, cost| {
            if let Some((total, heuristic)) = context.estimate(state, cost) {
                frontier.push(total, heuristic, start);
            }
        });
        let end = loop {
            let Some((total, node)) = reached.close_next(&mut frontier) else {
                break Ok(None);
            };
            if context.problem().is_goal(&reached.state(node)) {
                break Ok(Some(node));
            }
            let bytes = || reached.bytes().saturating_add(frontier.bytes());
            if let Err(reason) = context.checkpoint(frontier.len() + 1, bytes) {
                context.note_lower_bound(total);
                break Err(reason);
            }
            reached.expand(context, node, |context, successor, state, cost| {
                if let Some((total, heuristic)) = context.estimate(state, cost) {
                    frontier.push(total, heuristic, successor);
                }
            });
        };
        reached.conclude(context, end, Guarantee::Optimal)
    }
}
