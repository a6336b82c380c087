//! Breadth-first search. The reached nodes, in order of arrival, are the queue.

use super::engine_basics;
use crate::{
    Context, Cost, Engine, Guarantee, Keep, NodeId, Reached, Resume, SearchProblem, StopReason,
    Verdict,
};

/// Breadth-first search: finds the fewest moves, which is optimal if the cost is uniform.
///
/// It is the fastest engine for each state, and it ignores the heuristic.
pub struct Bfs<S, C> {
    reached: Reached<S, C>,
}

impl<S, C: Cost> Bfs<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self {
            reached: Reached::new(),
        }
    }
}

engine_basics!(Bfs, Default);

impl<P: SearchProblem> Engine<P> for Bfs<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut goal = None;
        self.reached
            .begin(context, Keep::FIRST)
            .add_starts(context, |context, start, state, _| {
                goal = goal.or(context.problem().is_goal(state).then_some(start));
            });
        match goal {
            None => self.resume(context),
            goal => (self.reached).conclude(context, Ok(goal), Guarantee::FewestMoves),
        }
    }
}

impl<P: SearchProblem> Resume<P> for Bfs<P::State, P::Cost> {
    fn resume(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let end = match self.reached.goal() {
            None => first_goal(context, &mut self.reached),
            goal => Ok(goal),
        };
        let end = end.and_then(|goal| self.reached.walk_back(context, goal));
        self.reached.conclude(context, end, Guarantee::FewestMoves)
    }

    fn note_paths(&self, context: &mut Context<'_, P>) {
        self.reached.note_nearest(context);
    }
}

/// States are tested for the goal as they arrive, which saves a whole layer.
fn first_goal<P: SearchProblem>(
    context: &mut Context<'_, P>,
    reached: &mut Reached<P::State, P::Cost>,
) -> Result<Option<NodeId>, StopReason> {
    let mut reached = reached.resume(context);
    while let Some(oldest) = reached.oldest(context) {
        if let Some(step) = context.uniform_cost() {
            context.note_lower_bound(reached.cost(oldest).saturating_add(step));
        }
        let waiting = reached.nodes().len() - oldest.index();
        context.checkpoint(waiting, || reached.bytes())?;
        if let Some(goal) = reached.expand_oldest(context) {
            return Ok(Some(goal));
        }
    }
    Ok(None)
}
