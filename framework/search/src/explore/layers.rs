//! The breadth-first loop of exploring. Workers claim the parts of a layer until none is left.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::graph::each_move;
use crate::{Context, Cost, Error, SearchProblem, StopReason};

/// Successors are admitted in batches, so that their cache misses overlap and locks are few.
const BATCH_SUCCESSORS: usize = 1024;
/// A thread is not worth waking for fewer states.
const STATES_A_WORKER: u64 = 512;

/// The states reached so far, which many threads may use at once.
pub(super) trait Seen<S>: Sync {
    /// A share of a layer's work.
    type Part: Send;
    /// Buffers that one worker reuses.
    type Scratch: Default;

    /// Makes the states admitted since the last call the current layer, and gives its parts.
    fn advance(&mut self) -> Vec<Self::Part>;

    fn states(&self, part: Self::Part) -> Vec<S>;

    /// Empties `states` into the next layer, and gives how many of them were new.
    fn admit(&self, states: &mut Vec<S>, scratch: &mut Self::Scratch) -> Result<u64, Error>;

    fn bytes(&self) -> usize;
}

/// A panic in the rules is passed on by its own thread, so the others need not raise a second.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Counts until the states run out. `by_depth` only ever grows, so it may hold an earlier try.
pub(super) fn count_layers<P: SearchProblem + Sync, R: Seen<P::State>>(
    context: &mut Context<'_, P>,
    mut seen: R,
    max_bytes: usize,
    by_depth: &mut Vec<u64>,
) -> Result<(), StopReason> {
    let mut roots = context.problem().starts().into_iter();
    let (mut size, mut scratch, mut is_last) = (0, R::Scratch::default(), false);
    while !is_last {
        let batch = roots.by_ref().take(BATCH_SUCCESSORS);
        let mut batch: Vec<_> = batch.map(|it| context.canonical(it)).collect();
        is_last = batch.len() < BATCH_SUCCESSORS;
        size += admit(context, &seen, &mut batch, &mut scratch, max_bytes)?;
    }
    let (step, mut cost) = (context.uniform_cost(), P::Cost::ZERO);
    for depth in 0.. {
        if size == 0 {
            break;
        } else if cost > context.max_cost() {
            return Err(StopReason::Cost);
        } else if depth == by_depth.len() {
            by_depth.push(size);
        }
        let stats = context.stats_mut();
        stats.peak_frontier = stats.peak_frontier.max(size);
        let generated = stats.generated;
        if stats.expanded + size > context.max_expanded() {
            return Err(StopReason::Expansions);
        }
        let parts = Mutex::new(seen.advance().into_iter());
        let helpers = usize::try_from((size / STATES_A_WORKER).saturating_sub(1));
        let max_bytes = max_bytes.saturating_sub(size_of_val(by_depth.as_slice()));
        let shares = context.in_parallel(helpers.unwrap_or(usize::MAX), |context| {
            let new = expand_parts(context, &seen, || lock(&parts).next(), max_bytes);
            // A worker that stops leaves the others nothing to claim.
            new.inspect_err(|_| *lock(&parts) = Vec::new().into_iter())
        });
        size = shares.into_iter().sum::<Result<_, _>>()?;
        let stats = context.stats_mut();
        stats.duplicates += stats.generated - generated - size;
        cost = cost.saturating_add(step.unwrap_or(P::Cost::ZERO));
    }
    Ok(())
}

/// Expands each part that this thread can `claim`, and gives how many successors were new.
fn expand_parts<P: SearchProblem, R: Seen<P::State>>(
    context: &mut Context<'_, P>,
    seen: &R,
    claim: impl Fn() -> Option<R::Part>,
    max_bytes: usize,
) -> Result<u64, StopReason> {
    let (mut batch, mut scratch, mut new) = (Vec::new(), R::Scratch::default(), 0);
    while let Some(part) = claim() {
        for state in seen.states(part) {
            context.checkpoint(0, || seen.bytes())?;
            let known = batch.len();
            each_move(context, &state, |context, _, next, _| {
                batch.push(context.canonical(next));
            });
            let stats = context.stats_mut();
            stats.expanded += 1;
            stats.generated += (batch.len() - known) as u64;
            if batch.len() >= BATCH_SUCCESSORS {
                new += admit(context, seen, &mut batch, &mut scratch, max_bytes)?;
            }
        }
    }
    Ok(new + admit(context, seen, &mut batch, &mut scratch, max_bytes)?)
}

/// Admits `batch`, tests the limits, and gives how many of its states were new.
fn admit<P: SearchProblem, R: Seen<P::State>>(
    context: &mut Context<'_, P>,
    seen: &R,
    batch: &mut Vec<P::State>,
    scratch: &mut R::Scratch,
    max_bytes: usize,
) -> Result<u64, StopReason> {
    let new = (seen.admit(batch, scratch)).map_err(|error| context.fail(|| error));
    context.test_limits(seen.bytes())?;
    (new.ok().filter(|_| seen.bytes() < max_bytes)).ok_or(StopReason::Memory)
}
