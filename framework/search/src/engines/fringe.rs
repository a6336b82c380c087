//! Fringe search: the passes of IDA*, each taken up where the last one ended.

use super::engine_basics;
use crate::{
    Context, Cost, Engine, Guarantee, Keep, NodeId, Reached, SearchProblem, StopReason, Verdict,
};

/// Fringe search: optimal like A*, with two unsorted lists in place of a priority queue.
///
/// It makes a pass for each distinct total, so it suits costs that take few values.
pub struct Fringe<S, C> {
    reached: Reached<S, C>,
}

impl<S, C: Cost> Fringe<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self {
            reached: Reached::new(),
        }
    }
}

engine_basics!(Fringe, Default);

impl<P: SearchProblem> Engine<P> for Fringe<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let end = first_goal(context, &mut self.reached);
        self.reached.conclude(context, end, Guarantee::Optimal)
    }
}

fn first_goal<P: SearchProblem>(
    context: &mut Context<'_, P>,
    reached: &mut Reached<P::State, P::Cost>,
) -> Result<Option<NodeId>, StopReason> {
    let mut reached = reached.begin(context, Keep::CHEAPEST);
    let (mut now, mut later, mut added) = (Vec::new(), Vec::new(), Vec::new());
    reached.add_starts(context, |context, start, state, cost| {
        later.extend(
            context
                .estimate(state, cost)
                .map(|(total, _)| (total, start)),
        );
    });
    while let Some(&(bound, _)) = later
        .iter()
        .reduce(|low, it| if it.0 < low.0 { it } else { low })
    {
        context.note_iteration();
        context.note_lower_bound(bound);
        now.extend(later.extract_if(.., |&mut (total, _)| total <= bound));
        while let Some((_, node)) = now.pop() {
            if !reached.close(node) {
                continue;
            }
            if context.problem().is_goal(&reached.state(node)) {
                return Ok(Some(node));
            }
            let waiting = now.len() + later.len() + 1;
            let lists = waiting * size_of::<(P::Cost, NodeId)>();
            context.checkpoint(waiting, || reached.bytes().saturating_add(lists))?;
            reached.expand_into(context, node, &mut added);
            for node in added.drain(..) {
                if let Some((total, _)) = context.estimate(&reached.state(node), reached.cost(node))
                {
                    if total <= bound { &mut now } else { &mut later }.push((total, node));
                }
            }
        }
        // Entries left behind by a cheaper way would each cost a pass that expands nothing.
        later.retain(|&(_, node)| !reached.is_closed(node));
    }
    Ok(None)
}
