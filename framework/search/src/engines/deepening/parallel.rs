//! IDA* on several threads.
//!
//! Each pass walks the top of the tree on one thread, and hands the subtrees below a certain depth
//! to the others. The goal in the earliest subtree wins, so the route is the one that a single
//! thread would find, whatever the number of threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::descent::{Cut, End, Stacks, Visit};
use super::measure::TotalCost;
use super::pass::Pass;
use super::table::NoTable;
use super::{Deepening, deepen};
use crate::context::{Fork, Tally};
use crate::engines::engine_basics;
use crate::{Context, Cost, Engine, Guarantee, SearchProblem, StopReason, Verdict};

/// Subtrees differ greatly in size, so it takes many to keep every thread busy.
const ENOUGH_SUBTREES: usize = 1 << 10;
/// The states on the paths to waiting subtrees. It bounds their memory.
const MOST_WAITING_STATES: usize = 1 << 17;
const DEPTH_STEP: u32 = 3;

/// IDA* without a table, on the threads of the current rayon pool. Optimal.
///
/// It finds the same route as [`IdaStar`](super::IdaStar) without its table. It uses one thread if
/// an observer follows its steps or expansions are limited, since both need one order.
pub struct ParallelIdaStar<S, C>(Deepening<S, C, C>);

impl<S, C: Cost> ParallelIdaStar<S, C> {
    /// An engine with empty stacks.
    pub const fn new() -> Self {
        Self(Deepening {
            stacks: Stacks::new(),
            tables: None,
        })
    }
}

engine_basics!(ParallelIdaStar, Default);

impl<P> Engine<P> for ParallelIdaStar<P::State, P::Cost>
where
    P: SearchProblem<State: Send + Sync> + Sync,
{
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        if context.is_observed() || context.max_expanded() < u64::MAX {
            return deepen::<TotalCost, P>(&mut self.0, context);
        }
        let (mut next_bound, mut split_depth) = (Some(P::Cost::ZERO), DEPTH_STEP);
        while let Some(bound) = next_bound {
            context.note_lower_bound(bound);
            let mut top = Pass::<TotalCost, P>::begin(context, &mut self.0.stacks, bound);
            let mut subtrees = 0;
            loop {
                let (batch, end) = gather(context, &mut top, split_depth);
                subtrees += batch.len();
                if let Some(states) = share_out(context, &mut top, &batch)? {
                    return context.solved(states, Guarantee::Optimal);
                }
                match end {
                    Ok(End::Goal) => return context.solved(top.path(), Guarantee::Optimal),
                    Ok(End::Split) => {}
                    Ok(End::Exhausted) => break,
                    Err(reason) => {
                        context.note_path(top.path());
                        return Err(reason);
                    }
                }
            }
            context.note_path(top.path());
            next_bound = top.next_bound();
            if subtrees < ENOUGH_SUBTREES {
                split_depth = split_depth.saturating_add(DEPTH_STEP);
            }
        }
        Ok(None)
    }
}

/// The path from a start to a subtree's root.
type Subtree<P> = Vec<Visit<<P as SearchProblem>::State, <P as SearchProblem>::Cost>>;

/// Walks on through the top of the tree, until it ends or enough subtrees wait.
fn gather<P: SearchProblem>(
    context: &mut Context<'_, P>,
    top: &mut Pass<'_, TotalCost, P>,
    split_depth: u32,
) -> (Vec<Subtree<P>>, Result<End, StopReason>) {
    let visit_bytes = size_of::<Visit<P::State, P::Cost>>();
    let most_states = MOST_WAITING_STATES.min(context.max_bytes() / 4 / visit_bytes);
    let (mut batch, mut states) = (Vec::new(), 0);
    loop {
        let end = top.run(context, None::<&mut NoTable<_, _>>, split_depth);
        if end == Ok(End::Split) {
            batch.push(top.visits().to_vec());
            states += top.visits().len();
        }
        if end != Ok(End::Split) || states >= most_states {
            context.note_bytes(states * visit_bytes);
            return (batch, end);
        }
    }
}

/// What one thread found in the subtrees that it took.
struct Share<S, C> {
    /// The last subtree that it took, how that ended, and the path at its end.
    last: (usize, Result<End, StopReason>, Vec<S>),
    cut: Cut<C>,
    tally: Tally,
}

/// Searches every subtree, or those up to the first that holds a goal, and gives that route.
fn share_out<P: SearchProblem<State: Send + Sync> + Sync>(
    context: &mut Context<'_, P>,
    top: &mut Pass<'_, TotalCost, P>,
    batch: &[Subtree<P>],
) -> Result<Option<Vec<P::State>>, StopReason> {
    let (next, winner) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let (fork, bound) = (context.fork(), top.bound());
    let threads = rayon::current_num_threads().min(batch.len());
    let mut shares: Vec<_> = (0..threads).map(|_| None).collect();
    // Not a parallel iterator: its helpers wait for one another, and a thread that waits may pick
    // up some long, unrelated task of the pool while this search needs it back.
    rayon::in_place_scope(|scope| {
        let (next, winner) = (&next, &winner);
        for share in &mut shares {
            scope.spawn(move |_| *share = Some(take_subtrees(fork, batch, bound, next, winner)));
        }
    });
    let mut shares: Vec<_> = shares.into_iter().flatten().collect();

    shares.sort_by_key(|share| share.last.0);
    let mut result = Ok(None);
    for Share {
        last: (_, end, path),
        cut,
        tally,
    } in shares
    {
        context.join(tally);
        top.add_cut(cut);
        match end {
            // A goal within the bound is optimal, even if a limit ended an earlier subtree.
            Ok(End::Goal) if !matches!(result, Ok(Some(_))) => result = Ok(Some(path)),
            Err(reason) if !matches!(result, Ok(Some(_))) => {
                context.note_path(path);
                result = Err(reason);
            }
            _ => {}
        }
    }
    if !matches!(result, Ok(Some(_))) {
        context.test_limits(0)?;
    }
    result
}

fn take_subtrees<P: SearchProblem>(
    fork: Fork<'_, P>,
    batch: &[Subtree<P>],
    bound: P::Cost,
    next: &AtomicUsize,
    winner: &AtomicUsize,
) -> Share<P::State, P::Cost> {
    let current = std::cell::Cell::new(0);
    let is_beaten = || winner.load(Ordering::Relaxed) < current.get();
    let mut stacks = Stacks::new();
    let mut pass = Pass::<TotalCost, P>::new(&mut stacks, bound);
    let (end, tally) = fork.run(is_beaten, |context| {
        loop {
            current.set(next.fetch_add(1, Ordering::Relaxed));
            let Some(subtree) = batch.get(current.get()).filter(|_| !is_beaten()) else {
                return Ok(End::Exhausted);
            };
            pass.enter(subtree);
            if pass.run(context, None::<&mut NoTable<_, _>>, u32::MAX)? == End::Goal {
                winner.fetch_min(current.get(), Ordering::Relaxed);
                return Ok(End::Goal);
            }
        }
    });
    Share {
        last: (current.get(), end, pass.path()),
        cut: pass.cut(),
        tally,
    }
}
