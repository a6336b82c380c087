//! The breadth-first loop of exploring. Workers claim the parts of a layer until none is left.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::context::invalid_cost;
use crate::cost::is_infinite;
use crate::{Context, Cost, Error, SearchProblem, StopReason};

/// Successors are admitted in batches, so that their cache misses overlap and locks are few.
const BATCH_SUCCESSORS: usize = 1024;
/// A thread is not worth waking for fewer states.
const STATES_A_WORKER: u64 = 512;

/// The states reached so far, which many threads may use at once.
pub(super) trait Seen<S>: Sync {
    /// Buffers that one worker reuses.
    type Scratch: Default;

    /// Makes the states admitted since the last call the current layer. Gives its number of parts.
    fn advance(&mut self) -> usize;

    /// Puts the states of one part of the current layer in `states`, which is empty.
    fn take(&self, part: usize, states: &mut Vec<S>);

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
    let mut batch = Batch::new(&seen, max_bytes);
    for start in context.problem().starts() {
        batch.states.push(context.canonical(start));
        if batch.states.len() >= BATCH_SUCCESSORS {
            batch.admit(context)?;
        }
    }
    let mut size = batch.admit(context)?;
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
        let (parts, next_part, has_stopped) =
            (seen.advance(), AtomicUsize::new(0), AtomicBool::new(false));
        let claim = || {
            Some(next_part.fetch_add(1, Relaxed))
                .filter(|&it| it < parts && !has_stopped.load(Relaxed))
        };
        let helpers = usize::try_from((size / STATES_A_WORKER).saturating_sub(1));
        let max_bytes = max_bytes.saturating_sub(size_of_val(by_depth.as_slice()));
        let shares = context.in_parallel(helpers.unwrap_or(usize::MAX), |context| {
            let new = expand_parts(context, Batch::new(&seen, max_bytes), claim);
            new.inspect_err(|_| has_stopped.store(true, Relaxed))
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
    mut batch: Batch<'_, P::State, R>,
    claim: impl Fn() -> Option<usize>,
) -> Result<u64, StopReason> {
    let (problem, mut layer) = (context.problem(), Vec::new());
    while let Some(part) = claim() {
        batch.seen.take(part, &mut layer);
        for state in layer.drain(..) {
            context.checkpoint(0, || batch.seen.bytes())?;
            let known = batch.states.len();
            problem.successors(&state, |action, next, cost| {
                if !cost.is_valid() {
                    context.fail(|| invalid_cost(&state, format!("{action:?}"), cost));
                } else if !is_infinite(cost) {
                    batch.states.push(context.canonical(next));
                }
            });
            let stats = context.stats_mut();
            stats.expanded += 1;
            stats.generated += (batch.states.len() - known) as u64;
            if batch.states.len() >= BATCH_SUCCESSORS {
                batch.admit(context)?;
            }
        }
    }
    batch.admit(context)
}

/// The states that one thread has found and not yet looked up.
struct Batch<'r, S, R: Seen<S>> {
    seen: &'r R,
    max_bytes: usize,
    states: Vec<S>,
    scratch: R::Scratch,
    new: u64,
}

impl<'r, S, R: Seen<S>> Batch<'r, S, R> {
    fn new(seen: &'r R, max_bytes: usize) -> Self {
        Self {
            seen,
            max_bytes,
            states: Vec::new(),
            scratch: R::Scratch::default(),
            new: 0,
        }
    }

    /// Looks the states up, and gives how many have been new so far.
    fn admit(&mut self, context: &mut Context<'_, impl SearchProblem>) -> Result<u64, StopReason> {
        match self.seen.admit(&mut self.states, &mut self.scratch) {
            Ok(new) => self.new += new,
            Err(error) => context.fail(|| error),
        }
        let bytes = self.seen.bytes();
        context.test_limits(bytes)?;
        if bytes >= self.max_bytes {
            return Err(StopReason::Memory);
        }
        Ok(self.new)
    }
}
