//! Any route, soon, with no help from the problem.
//!
//! No one order suits every puzzle, so several take turns over one table of states: see `orders`. A
//! round takes the first few open states of each, expands them all, and queues their successors in
//! every order. Threads share a round's work, and the result does not depend on their number.
//!
//! Beside the table, a waiting state takes up to 96 bytes, and the counts of facts at most 8 MiB.

mod counts;
mod orders;
mod shorten;

use std::sync::atomic::{AtomicUsize, Ordering};

use orders::{Orders, Parent, Waiting, facts, rate};

use super::engine_basics;
use crate::{
    Context, Cost, Engine, Guarantee, Keep, NodeId, Reached, SearchProblem, StopReason, Verdict,
};

/// Each order's share of a round grows by one state after this many expansions, up to the next.
/// A round is then long enough for threads, and too short a part of the search to lead it astray.
const EXPANSIONS_FOR_WIDTH: u64 = 8192;
const MAX_WIDTH: u64 = 64;
/// Waking a thread costs more than this many items.
const ITEMS_FOR_A_THREAD: usize = 8;

/// Width-based search (Lipovetzky and Geffner, 2017): any route, which is then shortened.
///
/// It prefers states that show a new or rare [fact](SearchProblem::facts), and follows the problem's
/// [`Guidance`](crate::Guidance) or heuristic if there is one. It promises nothing of the cost. It drops no state, so
/// it can prove that there is no route. A route that it shortens is reported before and after, as
/// [`AnytimeAStar`](super::AnytimeAStar) reports its routes.
///
/// ```
/// use statewalk::{Engine, engines::Novelty, unweighted_problem};
///
/// // Two of eight dials must show 9. Breadth-first search expands a million states.
/// let turn = |dials: &[u8; 8], which: usize| {
///     let mut next = *dials;
///     next[which] = (next[which] + 1) % 10;
///     next
/// };
/// let turns = |dials: &[u8; 8]| (0..8).map(|which| turn(dials, which)).collect::<Vec<_>>();
/// let lock = unweighted_problem([0; 8], turns, |dials| dials[..2] == [9, 9]);
/// let report = Novelty::new().solve(&lock)?;
/// assert!(report.cost() >= Some(18) && report.stats().expanded < 50_000);
/// # Ok::<(), statewalk::Error>(())
/// ```
pub struct Novelty<S, C> {
    reached: Reached<S, C>,
}

impl<S, C: Cost> Novelty<S, C> {
    /// An engine with empty tables.
    pub const fn new() -> Self {
        Self {
            reached: Reached::new(),
        }
    }
}

engine_basics!(Novelty, Default);

impl<P: SearchProblem<State: Send + Sync> + Sync> Engine<P> for Novelty<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        match first_goal(context, &mut self.reached) {
            Ok(Some(goal)) => {
                let route = self.reached.path(goal);
                self.reached.resume(context).clear();
                shorten::shorten(context, &mut self.reached, route)
            }
            end => self.reached.conclude(context, end, Guarantee::None),
        }
    }
}

fn first_goal<P: SearchProblem<State: Send + Sync> + Sync>(
    context: &mut Context<'_, P>,
    table: &mut Reached<P::State, P::Cost>,
) -> Result<Option<NodeId>, StopReason> {
    let (problem, mut orders) = (context.problem(), Orders::new(context.max_bytes()));
    let mut reached = table.begin(context, Keep::FIRST);
    // Each new state, with its place among the states that the last round expanded.
    let mut children = Vec::new();
    reached.add_starts(context, |_, node, state, _| {
        children.push((Waiting { node, depth: 0 }, state.clone(), 0));
    });
    let mut parents = vec![Parent::default()];
    loop {
        let bytes = reached.bytes().saturating_add(orders.bytes());
        context.note_bytes(bytes);
        if let Some((goal, ..)) = children.iter().find(|(_, it, _)| problem.is_goal(it)) {
            return Ok(Some(goal.node));
        }
        let ratings = share(context, &children, &|context, (_, state, parent)| {
            rate(context, state, &parents[*parent])
        });
        for ((child, ..), rating) in children.drain(..).zip(ratings) {
            orders.push(child, &rating);
        }

        let expanded = context.stats_mut().expanded;
        let width = MAX_WIDTH.min(1 + expanded / EXPANSIONS_FOR_WIDTH);
        // Most states are never chosen, so the test for a dead end waits until now.
        let mut round = Vec::new();
        orders.take(width, &mut |waiting| {
            let (node, known) = (waiting.node, round.len());
            if reached.close(node)
                && let (state, cost) = (reached.state(node), reached.cost(node))
                && context.estimate(&state, cost).is_some()
            {
                round.push((waiting, state.into_owned(), cost));
            }
            round.len() > known
        });
        if round.is_empty() {
            return Ok(None);
        }
        context.checkpoint(orders.len() + round.len(), || bytes)?;
        let allowed = usize::try_from(context.max_expanded() - expanded).unwrap_or(usize::MAX);
        let is_last = round.len() > allowed;
        round.truncate(allowed);

        let expansions = share(context, &round, &|context, (_, state, cost)| {
            context.checkpoint(0, || bytes)?;
            let mut successors = Vec::with_capacity(8);
            context.expand_pruned(state, *cost, |_, next, total| {
                successors.push((next, total));
            });
            let moves = u32::try_from(successors.len()).unwrap_or(u32::MAX);
            let facts = facts(problem, state);
            Ok((Parent { facts, moves }, successors))
        });
        parents.clear();
        for ((from, state, _), expansion) in round.iter().zip(expansions) {
            let (parent, successors) = expansion?;
            for (next, total) in successors {
                if let Some(node) = reached.insert(context, next, total, Some(from.node)) {
                    let (next, depth) = (reached.state(node).into_owned(), from.depth + 1);
                    context.note_reached(&next, Some(state), total);
                    children.push((Waiting { node, depth }, next, parents.len()));
                }
            }
            parents.push(parent);
        }
        if is_last && !children.iter().any(|(_, it, _)| problem.is_goal(it)) {
            context.checkpoint(0, || bytes)?;
        }
    }
}

/// What `work` makes of each of `items`, in their order, on as many threads as pay.
fn share<P: SearchProblem + Sync, T: Sync, R: Send>(
    context: &mut Context<'_, P>,
    items: &[T],
    work: &(dyn Fn(&mut Context<'_, P>, &T) -> R + Sync),
) -> Vec<R> {
    let threads = items.len() / ITEMS_FOR_A_THREAD;
    if threads < 2 || context.is_observed() {
        return items.iter().map(|item| work(context, item)).collect();
    }
    let next = AtomicUsize::new(0);
    let shares = context.in_parallel(threads - 1, |context| {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let done = turns.map_while(|turn| Some((turn, work(context, items.get(turn)?))));
        done.collect::<Vec<_>>()
    });
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    for (turn, result) in shares.into_iter().flatten() {
        results[turn] = Some(result);
    }
    results.into_iter().flatten().collect()
}
