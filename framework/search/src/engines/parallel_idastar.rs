//! IDA* on several threads.
//!
//! Each pass walks the top of the tree on one thread, and hands the subtrees below a certain depth
//! to all. The goal in the earliest subtree wins, so the route is the one that a single thread
//! would find, whatever the number of threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::deepening::{Descend, Pass, PassOf, TotalCost, Visit, begin, deepen};
use super::engine_basics;
use crate::{Context, Cost, Engine, Guarantee, SearchProblem, StopReason, Verdict};

/// Subtrees differ greatly in size, so it takes many to keep every thread busy.
const ENOUGH_SUBTREES: usize = 1 << 10;
/// The states on the paths to waiting subtrees. It bounds their memory.
const MOST_WAITING_STATES: usize = 1 << 17;
const DEPTH_STEP: u32 = 3;
/// After this many states, a thread looks whether an earlier subtree has won.
const STEPS: u64 = 1 << 10;

/// IDA* without a table, on the threads of the current rayon pool. Optimal.
///
/// It finds the same route as [`IdaStar`](super::IdaStar) without its table. It uses one thread if
/// an observer follows its steps or expansions are limited, since both need one order.
pub struct ParallelIdaStar<S, C>(Pass<S, C, C>);

impl<S, C: Cost> ParallelIdaStar<S, C> {
    /// An engine with empty stacks.
    pub const fn new() -> Self {
        Self(Pass::EMPTY)
    }
}

engine_basics!(ParallelIdaStar, Default);

impl<P> Engine<P> for ParallelIdaStar<P::State, P::Cost>
where
    P: SearchProblem<State: Send + Sync> + Sync,
{
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let (top, mut split_depth) = (&mut self.0, DEPTH_STEP);
        top.path.clear();
        begin::<P, TotalCost>(context, top, P::Cost::ZERO);
        if context.is_observed() || context.max_expanded() < u64::MAX {
            return deepen::<P, TotalCost>(context, top, None);
        }
        loop {
            context.note_lower_bound(top.bound);
            let mut subtrees = 0;
            while !top.pending.is_empty() {
                let batch = gather(context, top, split_depth)?;
                subtrees += batch.len();
                if let Some(states) = share_out(context, top, &batch)? {
                    return context.solved(states, Guarantee::Optimal);
                }
            }
            let Some(bound) = top.next_bound else {
                return context.exhausted(Guarantee::Optimal);
            };
            if subtrees < ENOUGH_SUBTREES {
                split_depth = split_depth.saturating_add(DEPTH_STEP);
            }
            begin::<P, TotalCost>(context, top, bound);
        }
    }
}

/// The path from a start to a subtree's root.
type Subtree<P> = Vec<Visit<<P as SearchProblem>::State, <P as SearchProblem>::Cost>>;

/// Walks on through the top of the tree, until it ends or enough subtrees wait. A goal counts as a
/// subtree, so that it keeps its place in the order.
fn gather<P: SearchProblem>(
    context: &mut Context<'_, P>,
    top: &mut PassOf<P, TotalCost>,
    split_depth: u32,
) -> Result<Vec<Subtree<P>>, StopReason> {
    let (problem, visit_bytes) = (context.problem(), size_of::<Visit<P::State, P::Cost>>());
    let most_states = MOST_WAITING_STATES.min(context.max_bytes() / 4 / visit_bytes);
    let (mut batch, mut states) = (Vec::new(), 0);
    while states <= most_states {
        let is_goal = (problem.descend::<TotalCost>(context, top, None, split_depth, u64::MAX))
            .inspect_err(|_| top.note_paths(context))?;
        if is_goal {
            batch.push(top.path.clone());
            break;
        }
        let Some(root) = top.pending.pop() else {
            break;
        };
        states += root.depth as usize + 1;
        batch.push([&top.path[..root.depth as usize], &[root]].concat());
    }
    context.note_bytes(states * visit_bytes);
    Ok(batch)
}

/// Searches every subtree, or those up to the first that holds a goal, and gives that route.
fn share_out<P: SearchProblem<State: Send + Sync> + Sync>(
    context: &mut Context<'_, P>,
    top: &mut PassOf<P, TotalCost>,
    batch: &[Subtree<P>],
) -> Result<Option<Vec<P::State>>, StopReason> {
    let (next, winner, bound) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX), top.bound);
    let shares = context.in_parallel(batch.len().saturating_sub(1), |context| {
        let mut pass = Pass {
            bound,
            ..Pass::EMPTY
        };
        loop {
            let number = next.fetch_add(1, Relaxed);
            let is_beaten = || winner.load(Relaxed) < number;
            let Some(subtree) = batch.get(number).filter(|_| !is_beaten()) else {
                return (number, Ok(false), pass);
            };
            pass.path.clone_from(subtree);
            pass.pending.extend(pass.path.pop());
            let (problem, mut end) = (context.problem(), Ok(false));
            while end == Ok(false) && !pass.pending.is_empty() && !is_beaten() {
                end = problem.descend::<TotalCost>(context, &mut pass, None, u32::MAX, STEPS);
            }
            if end != Ok(false) {
                winner.fetch_min(number, Relaxed);
                return (number, end, pass);
            }
        }
    });
    // A goal within the bound is optimal, even if a limit ended an earlier subtree.
    let goals = shares.iter().filter(|(_, end, _)| *end == Ok(true));
    if let Some((_, _, pass)) = goals.min_by_key(|(number, ..)| number) {
        return Ok(Some(pass.states()));
    }
    for (_, end, pass) in shares {
        pass.note_paths(context);
        end?;
        top.cut(pass.next_bound);
    }
    Ok(None)
}
