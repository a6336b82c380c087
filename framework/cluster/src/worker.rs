//! One worker's part in a breadth-first search.
//!
//! It owns the states that hash to it, expands those of the current layer, and sends each
//! successor to its owner. Every state stays, so moves need not be reversible. No parent is stored
//! or sent: the route is found by expanding the layers again, from the goal's back to the first.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use statewalk::{Cancel, Capability, Limits, Reason, Stats, StopReason};
use statewalk_erased::{AnyCost, Batch, Case};

use crate::hash::{hash, scale};
use crate::reached::{Reached, Run};
use crate::rounds::{Halt, Rounds, Tally};
use crate::{ClusterError, End, Findings, Task};

/// The states in one call to the puzzle.
const BATCH_STATES: usize = 128;
/// A worker ends its round after this many bytes of successors, or this many for each worker.
const ROUND_BYTES: usize = 1 << 19;
const PARCEL_BYTES: usize = 1 << 14;
/// Slow rules end it sooner, since limits are tested between rounds.
const ROUND_TIME: Duration = Duration::from_millis(100);

/// What the workers of one process share.
#[derive(Debug, Default)]
pub(crate) struct Shared {
    pub(crate) threads: usize,
    pub(crate) cancel: Cancel,
    /// The latest sums over the whole cluster.
    pub(crate) expanded: AtomicU64,
    pub(crate) bytes: AtomicU64,
}

enum Break {
    Stopped(StopReason, Option<usize>),
    Failed(ClusterError),
}

impl From<String> for Break {
    fn from(broken_promise: String) -> Self {
        Self::Failed(ClusterError::Broken(broken_promise))
    }
}

struct Worker<'a> {
    case: &'a dyn Case,
    task: &'a Task,
    shared: &'a Shared,
    rounds: &'a mut Rounds,
    width: usize,
    reached: Reached,
    /// The runs of the layers, and for each layer its first run. A count keeps only the last layer.
    runs: Vec<Run>,
    layers: Vec<usize>,
    batch: Batch,
    own: Tally,
    /// The sum of all workers' tallies in the last round.
    total: Tally,
    /// Set once all workers have begun.
    started: Option<Instant>,
    by_depth: Vec<u64>,
    lower_bound: AnyCost,
    stats: Stats,
}

pub(crate) fn search(
    case: &dyn Case,
    task: &Task,
    shared: &Shared,
    rounds: &mut Rounds,
) -> Result<Findings, ClusterError> {
    let width = case.width();
    let width = width.ok_or_else(|| ClusterError::Failed("the puzzle has no packing".into()))?;
    let mut worker = Worker {
        case,
        task,
        shared,
        rounds,
        width,
        reached: Reached::new(width),
        runs: Vec::new(),
        layers: Vec::new(),
        batch: Batch {
            seeks_goal: task.seeks_goal,
            skips_dead_ends: task.seeks_goal && !task.without.contains(&Capability::DeadEnds),
            counts_classes: task.counts_classes(case),
            ..Batch::default()
        },
        own: Tally::default(),
        total: Tally::default(),
        started: None,
        by_depth: Vec::new(),
        lower_bound: AnyCost::Whole(0),
        stats: Stats::default(),
    };
    let end = match worker.search() {
        Ok(end) => end,
        Err(Break::Failed(error)) => return Err(error),
        Err(Break::Stopped(reason, number)) => End::Stopped {
            reason,
            process: number.map(|number| number / shared.threads),
            lower_bound: worker.lower_bound,
        },
    };
    worker.stats.time = worker.elapsed();
    Ok(Findings {
        end,
        by_depth: worker.by_depth,
        stats: worker.stats,
        held: worker.reached.count(),
    })
}

impl Worker<'_> {
    fn search(&mut self) -> Result<End, Break> {
        let costs = self.case.costs_by_depth(self.task.max_cost);
        let costs = costs.filter(|_| self.task.is_uniform(self.case));
        let mut costs = costs.into_iter().flatten();
        let mut next_cost = || costs.next().unwrap_or((AnyCost::Whole(0), true));
        self.admit_starts()?;
        let (mut is_within_cost, mut generated) = (next_cost().1, 0);
        loop {
            if !self.task.seeks_goal {
                self.runs.clear();
                self.layers.clear();
            }
            let layer = self.layers.len();
            self.layers.push(self.runs.len());
            self.reached.advance(&mut self.runs);
            self.own.pending = self.size(&self.runs[self.layers[layer]..]);
            self.exchange()?;
            let size = self.total.pending;
            if size == 0 {
                self.stats.duplicates += self.total.generated - generated;
                return Ok(End::Exhausted);
            } else if !is_within_cost {
                return Err(Break::Stopped(StopReason::Cost, None));
            } else if let Some(goal) = self.total.found.take() {
                return self.trace(goal, layer).map(End::Route);
            }
            self.by_depth.push(size);
            self.stats.peak_frontier = self.stats.peak_frontier.max(size);
            self.stats.duplicates += (self.total.generated - generated).saturating_sub(size);
            generated = self.total.generated;
            (self.lower_bound, is_within_cost) = next_cost();
            self.obey(true)?;
            if self
                .task
                .max_expanded
                .is_some_and(|most| self.total.expanded + size > most)
            {
                return Err(Break::Stopped(StopReason::Expansions, None));
            }
            self.sweep(layer, None)?;
        }
    }

    /// Every worker lists the starts, and keeps its own.
    fn admit_starts(&mut self) -> Result<(), Break> {
        let limits = Limits::new().cancelled_by(&self.shared.cancel);
        let limits = self.task.time_limit.into_iter().fold(limits, Limits::time);
        let limits = limits.memory(self.task.max_memory.unwrap_or(usize::MAX));
        self.case.pack_starts(&limits, &mut self.batch)?;
        self.own.found = self.batch.goal.clone();
        let workers = self.rounds.outboxes.len();
        for start in self.batch.states.chunks_exact(self.width) {
            if scale(hash(start), workers) == self.rounds.index() {
                self.reached.admit(start);
            }
        }
        Ok(())
    }

    /// The route to `goal`, which lies in the layer `depth`.
    fn trace(&mut self, goal: Vec<u8>, depth: usize) -> Result<Vec<u8>, Break> {
        let mut route = vec![goal];
        for layer in (0..depth).rev() {
            self.own.found = None;
            self.sweep(layer, route.last().map(Vec::as_slice))?;
            let lost = "`successors` changed its answer, so the route cannot be found again";
            route.push(self.total.found.clone().ok_or_else(|| lost.to_owned())?);
            if layer > 0 {
                self.obey(false)?;
            }
        }
        route.reverse();
        Ok(route.concat())
    }

    /// Expands a layer, to make the next one or else to find the least parent of `child`.
    fn sweep(&mut self, layer: usize, child: Option<&[u8]>) -> Result<(), Break> {
        let end = self
            .layers
            .get(layer + 1)
            .copied()
            .unwrap_or(self.runs.len());
        let mut runs = self.runs[self.layers[layer]..end].to_vec();
        let most = ROUND_BYTES.max(PARCEL_BYTES * self.rounds.outboxes.len());
        loop {
            let (began, mut bytes) = (Instant::now(), 0);
            while let Some(run) = runs.last_mut()
                && bytes < most
                && began.elapsed() < ROUND_TIME
            {
                bytes += match child {
                    None => self.expand(run)?,
                    Some(child) => self.seek_parent(run, child)?,
                };
                runs.pop_if(|run| run.bytes.is_empty());
            }
            self.own.pending = self.size(&runs);
            self.exchange()?;
            if self.total.pending == 0 {
                return Ok(());
            }
            self.obey(child.is_none() && self.total.found.is_none())?;
        }
    }

    /// Expands some states of `run`, and gives the bytes of their successors.
    fn expand(&mut self, run: &mut Run) -> Result<usize, Break> {
        let states = self.reached.take(run, BATCH_STATES);
        self.batch.states.clear();
        self.own.expanded += self.case.expand_packed(states, &mut self.batch)?;
        let successors = self.batch.states.chunks_exact(self.width);
        self.own.generated += successors.len() as u64;
        self.own.found.clone_from(&self.batch.goal);
        // Once a goal is known, the layer is finished only so that the least goal wins.
        if self.total.found.is_none() {
            let outboxes = self.rounds.outboxes.as_mut_slice();
            for state in successors {
                outboxes[scale(hash(state), outboxes.len())].extend_from_slice(state);
            }
        }
        Ok(self.batch.states.len())
    }

    /// As [`expand`](Self::expand), but it only notes the parents of `child`.
    fn seek_parent(&mut self, run: &mut Run, child: &[u8]) -> Result<usize, Break> {
        let states = self.reached.take(run, BATCH_STATES);
        let mut lead_there = |states: &[u8]| {
            self.batch.states.clear();
            self.case.expand_packed(states, &mut self.batch)?;
            Ok::<_, String>(
                self.batch
                    .states
                    .chunks_exact(self.width)
                    .any(|it| it == child),
            )
        };
        if lead_there(states)? {
            for state in states.chunks_exact(self.width) {
                if self.own.found.as_deref().is_none_or(|it| state < it) && lead_there(state)? {
                    self.own.found = Some(state.to_vec());
                }
            }
        }
        Ok(self.batch.states.len())
    }

    /// Ends a round, after testing this worker's own limits.
    fn exchange(&mut self) -> Result<(), Break> {
        let bytes = self.reached.bytes()
            + size_of_val(self.runs.as_slice())
            + size_of_val(self.layers.as_slice())
            + size_of_val(self.by_depth.as_slice());
        let share = self
            .task
            .max_memory
            .map_or(usize::MAX, |it| it / self.shared.threads);
        let halt = if self.shared.cancel.is_cancelled() {
            Some(Halt::Cancelled)
        } else if self.task.time_limit.is_some_and(|it| self.elapsed() >= it) {
            Some(Halt::Time)
        } else {
            (bytes >= share || self.reached.is_full()).then_some(Halt::Memory)
        };
        self.own.halt = halt.map(|halt| (halt, self.rounds.index()));
        self.own.held_back = (self.batch.stop).map(|it| (it.name().to_owned(), it.to_string()));
        self.own.bytes = bytes as u64;
        let total = self
            .rounds
            .exchange(&self.own, |states| self.reached.admit(states));
        self.total = total.map_err(Break::Failed)?;
        self.started.get_or_insert_with(Instant::now);
        (self.stats.expanded, self.stats.generated) = (self.total.expanded, self.total.generated);
        self.stats.peak_bytes = self.stats.peak_bytes.max(self.total.bytes);
        self.shared.expanded.store(self.total.expanded, Relaxed);
        self.shared.bytes.store(self.total.bytes, Relaxed);
        // With a move missing, not even a layer that is finished proves anything.
        let held_back = self.total.held_back.take().map(stop_reason);
        held_back.map_or(Ok(()), |reason| Err(Break::Stopped(reason, None)))
    }

    /// Stops if any worker reached a limit. Memory matters only while more states are to be kept.
    fn obey(&self, is_growing: bool) -> Result<(), Break> {
        let (reason, worker) = match self.total.halt {
            Some((Halt::Cancelled, worker)) => (StopReason::Cancelled, Some(worker)),
            Some((Halt::Time, _)) => (StopReason::Time, None),
            Some((Halt::Memory, worker)) if is_growing => (StopReason::Memory, Some(worker)),
            _ => return Ok(()),
        };
        Err(Break::Stopped(reason, worker))
    }

    fn size(&self, runs: &[Run]) -> u64 {
        runs.iter()
            .map(|run| (run.bytes.len() / self.width) as u64)
            .sum()
    }

    fn elapsed(&self) -> Duration {
        self.started
            .map_or(Duration::ZERO, |started| started.elapsed())
    }
}

/// The reason with this name and message, which may come from another process.
fn stop_reason((name, message): (String, String)) -> StopReason {
    let limits = [StopReason::Time, StopReason::Memory, StopReason::Cancelled];
    (limits.into_iter().find(|it| it.name() == name)).unwrap_or_else(|| {
        let (name, message) = (name.leak(), message.leak());
        StopReason::Rules(Box::leak(Box::new(Reason { name, message })))
    })
}
