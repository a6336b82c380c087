//! The breadth-first loop of exploring. Workers claim the parts of a layer until none is left.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::workers;
use crate::context::{Deadline, invalid_cost};
use crate::cost::is_infinite;
use crate::{Context, Cost, Error, SearchProblem, StopReason};

/// Successors are admitted in batches, so that their cache misses overlap and locks are few.
const BATCH_EXPANSIONS: u64 = 256;
const BATCH_SUCCESSORS: usize = 4096;
/// A thread is not worth waking for fewer states.
const STATES_A_WORKER: u64 = 512;

/// The states reached so far, which many threads may use at once.
pub(super) trait Reached<S>: Sync {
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

/// Counts until the states run out. `by_depth` only ever grows, so it may hold an earlier try.
pub(super) fn count_layers<P: SearchProblem + Sync, R: Reached<P::State>>(
    context: &mut Context<'_, P>,
    mut reached: R,
    max_bytes: usize,
    by_depth: &mut Vec<u64>,
) -> Result<(), StopReason> {
    let mut buffers = Buffers::default();
    let mut size = 0;
    let mut roots = context.problem().starts().into_iter().peekable();
    while roots.peek().is_some() {
        buffers
            .successors
            .extend(roots.by_ref().take(BATCH_SUCCESSORS));
        match reached.admit(&mut buffers.successors, &mut buffers.scratch) {
            Ok(new) => size += new,
            Err(error) => context.fail(|| error),
        }
        test_limits(context, reached.bytes(), max_bytes)?;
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
        if stats.expanded + size > context.max_expanded() {
            return Err(StopReason::Expansions);
        }
        let layer = Layer {
            parts: reached.advance(),
            problem: context.problem(),
            reached: &reached,
            max_bytes: max_bytes.saturating_sub(size_of_val(by_depth.as_slice())),
            deadline: context.deadline(),
            next_part: AtomicUsize::new(0),
            counts: Counts::default(),
            halt: OnceLock::new(),
        };
        size = layer.expand(context, size, &mut buffers)?;
        cost = cost.saturating_add(step.unwrap_or(P::Cost::ZERO));
    }
    Ok(())
}

fn test_limits<P: SearchProblem>(
    context: &mut Context<'_, P>,
    bytes: usize,
    max_bytes: usize,
) -> Result<(), StopReason> {
    context.test_limits(bytes)?;
    if bytes >= max_bytes {
        Err(StopReason::Memory)
    } else {
        Ok(())
    }
}

struct Buffers<S, T> {
    states: Vec<S>,
    successors: Vec<S>,
    scratch: T,
}

impl<S, T: Default> Default for Buffers<S, T> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            successors: Vec::new(),
            scratch: T::default(),
        }
    }
}

/// What the workers on one layer have done and not yet told the context.
#[derive(Default)]
struct Counts {
    expanded: AtomicU64,
    generated: AtomicU64,
    /// This one runs for the whole layer.
    new: AtomicU64,
}

struct Layer<'a, P, R> {
    problem: &'a P,
    reached: &'a R,
    max_bytes: usize,
    deadline: Deadline<'a>,
    parts: usize,
    next_part: AtomicUsize,
    counts: Counts,
    /// The first reason why all must stop.
    halt: OnceLock<Result<StopReason, Error>>,
}

impl<P: SearchProblem + Sync, R: Reached<P::State>> Layer<'_, P, R> {
    /// Expands the layer's `size` states, and gives the size of the next.
    fn expand(
        self,
        context: &mut Context<'_, P>,
        size: u64,
        buffers: &mut Buffers<P::State, R::Scratch>,
    ) -> Result<u64, StopReason> {
        let helpers =
            usize::try_from((size / STATES_A_WORKER).saturating_sub(1)).unwrap_or(usize::MAX);
        let generated_before = context.stats_mut().generated;
        // Only this thread may use the context, since an observer need not be `Sync`.
        let mut report = || {
            let stats = context.stats_mut();
            stats.expanded += self.counts.expanded.swap(0, Relaxed);
            stats.generated += self.counts.generated.swap(0, Relaxed);
            test_limits(context, self.reached.bytes(), self.max_bytes)
        };
        let test_alone = || match self.reached.bytes() {
            bytes if bytes >= self.max_bytes => Err(StopReason::Memory),
            _ => self.deadline.test(),
        };
        workers::share(
            helpers,
            || self.work(buffers, &mut report),
            || self.work(&mut Buffers::default(), &mut &test_alone),
        );
        let end = if helpers > 0 { report() } else { Ok(()) };
        match self.halt.into_inner() {
            Some(Ok(reason)) => return Err(reason),
            Some(Err(error)) => {
                context.fail(|| error);
                return Err(StopReason::GaveUp);
            }
            None => end?,
        }
        let (stats, new) = (context.stats_mut(), self.counts.new.into_inner());
        stats.duplicates += stats.generated - generated_before - new;
        Ok(new)
    }

    fn work(
        &self,
        buffers: &mut Buffers<P::State, R::Scratch>,
        test: &mut dyn FnMut() -> Result<(), StopReason>,
    ) {
        let Buffers {
            states,
            successors,
            scratch,
        } = buffers;
        let mut expanded = 0;
        // Gives whether to go on.
        let mut flush = |successors: &mut Vec<_>, expanded: &mut u64| {
            self.counts
                .expanded
                .fetch_add(std::mem::take(expanded), Relaxed);
            self.counts
                .generated
                .fetch_add(successors.len() as u64, Relaxed);
            match self.reached.admit(successors, scratch) {
                Ok(new) => _ = self.counts.new.fetch_add(new, Relaxed),
                Err(error) => _ = self.halt.set(Err(error)),
            }
            if let Err(reason) = test() {
                _ = self.halt.set(Ok(reason));
            }
            self.halt.get().is_none()
        };
        loop {
            let part = self.next_part.fetch_add(1, Relaxed);
            if part >= self.parts {
                break;
            }
            self.reached.take(part, states);
            for state in states.drain(..) {
                self.problem.successors(&state, |action, next, cost| {
                    if !cost.is_valid() {
                        _ = self
                            .halt
                            .set(Err(invalid_cost(&state, format!("{action:?}"), cost)));
                    } else if !is_infinite(cost) {
                        successors.push(next);
                    }
                });
                expanded += 1;
                let is_full = expanded == BATCH_EXPANSIONS || successors.len() >= BATCH_SUCCESSORS;
                if is_full && !flush(successors, &mut expanded) {
                    return;
                }
            }
        }
        flush(successors, &mut expanded);
    }
}
