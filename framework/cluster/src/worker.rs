//! One worker's part in a breadth-first search.
//!
//! It owns the states that hash to it, expands those of the current layer, and sends each
//! successor to its owner. Every state stays, so moves need not be reversible. No parent is stored
//! or sent: the route is found by expanding the layers again, from the goal's back to the first.

use std::time::{Duration, Instant};

use statewalk::{Cancel, Capability, Limits, Reason, StopReason};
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
    cancel: &'a Cancel,
    rounds: &'a mut Rounds,
    width: usize,
    reached: Reached,
    batch: Batch,
    own: Tally,
    /// The sum of all workers' tallies in the last round.
    total: Tally,
    /// Set once all workers have begun.
    started: Option<Instant>,
    /// What is held for the layers so far, beside their states.
    layer_bytes: usize,
    found: Findings,
}

pub(crate) fn search(
    case: &dyn Case,
    task: &Task,
    cancel: &Cancel,
    rounds: &mut Rounds,
) -> Result<Findings, ClusterError> {
    let width = (case.width()).ok_or(ClusterError::Failed("the puzzle has no packing".into()))?;
    let mut worker = Worker {
        case,
        task,
        cancel,
        rounds,
        width,
        reached: Reached::new(width),
        batch: Batch {
            seeks_goal: task.seeks_goal,
            skips_dead_ends: task.seeks_goal && !task.without.contains(&Capability::DeadEnds),
            counts_classes: task.counts_classes(case),
            ..Batch::default()
        },
        own: Tally::default(),
        total: Tally::default(),
        started: None,
        layer_bytes: 0,
        found: Findings::default(),
    };
    let mut lower_bound = AnyCost::Whole(0);
    worker.found.end = match worker.search(&mut lower_bound) {
        Ok(end) => end,
        Err(Break::Failed(error)) => return Err(error),
        Err(Break::Stopped(reason, process)) => End::Stopped(reason, process, lower_bound),
    };
    (worker.found.stats.time, worker.found.held) = (worker.elapsed(), worker.reached.count());
    Ok(worker.found)
}

impl Worker<'_> {
    fn search(&mut self, lower_bound: &mut AnyCost) -> Result<End, Break> {
        let (case, task) = (self.case, self.task);
        let costs = (case.costs_by_depth(task.max_cost)).filter(|_| task.is_uniform(case));
        let mut costs = costs.into_iter().flatten();
        let mut next_cost = || costs.next().unwrap_or((AnyCost::Whole(0), true));
        self.admit_starts()?;
        let (mut is_within_cost, mut generated, mut layers) = (next_cost().1, 0, Vec::new());
        loop {
            let layer = self.reached.advance();
            self.exchange(&layer)?;
            let (size, stats) = (self.total.pending, &mut self.found.stats);
            if size > 0 && !is_within_cost {
                return Err(Break::Stopped(StopReason::Cost, None));
            } else if let Some(goal) = self.total.found.take() {
                return self.trace(goal, layers).map(End::Route);
            }
            stats.duplicates += (stats.generated - generated).saturating_sub(size);
            (generated, stats.peak_frontier) = (stats.generated, stats.peak_frontier.max(size));
            if size == 0 {
                return Ok(End::Exhausted);
            }
            self.found.by_depth.push(size);
            self.layer_bytes += size_of::<u64>();
            if task.seeks_goal {
                self.layer_bytes += size_of_val(&layer) + size_of_val(&*layer);
                layers.push(layer.clone());
            }
            (*lower_bound, is_within_cost) = next_cost();
            self.obey(true)?;
            if self.total.expanded + size > task.max_expanded.unwrap_or(u64::MAX) {
                return Err(Break::Stopped(StopReason::Expansions, None));
            }
            self.sweep(layer, None)?;
        }
    }

    /// Every worker lists the starts, and keeps its own.
    fn admit_starts(&mut self) -> Result<(), Break> {
        let limits = Limits::new().cancelled_by(self.cancel);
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

    /// The route to `goal`, which lies in the layer after these.
    fn trace(&mut self, goal: Vec<u8>, mut layers: Vec<Vec<Run>>) -> Result<Vec<u8>, Break> {
        let mut route = vec![goal];
        while let Some(layer) = layers.pop() {
            self.own.found = None;
            self.sweep(layer, route.last().map(Vec::as_slice))?;
            let lost = "`successors` changed its answer, so the route cannot be found again";
            route.push(self.total.found.clone().ok_or_else(|| lost.to_owned())?);
            layers.last().map_or(Ok(()), |_| self.obey(false))?;
        }
        Ok(route.into_iter().rev().flatten().collect())
    }

    /// Expands a layer, to make the next one or else to find the least parent of `child`.
    fn sweep(&mut self, mut runs: Vec<Run>, child: Option<&[u8]>) -> Result<(), Break> {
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
                runs.pop_if(|run| run.1.is_empty());
            }
            self.exchange(&runs)?;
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
        let (states, batch) = (self.reached.take(run, BATCH_STATES), &mut self.batch);
        let mut lead_there = |states: &[u8]| {
            batch.states.clear();
            let end = self.case.expand_packed(states, batch);
            end.map(|_| batch.states.chunks_exact(self.width).any(|it| it == child))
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

    /// Ends a round in which the `pending` runs are left, after testing this worker's own limits.
    fn exchange(&mut self, pending: &[Run]) -> Result<(), Break> {
        let (bytes, threads) = (self.reached.bytes() + self.layer_bytes, self.rounds.threads);
        let halt = if self.cancel.is_cancelled() {
            Some(Halt::Cancelled)
        } else if self.task.time_limit.is_some_and(|it| self.elapsed() >= it) {
            Some(Halt::Time)
        } else {
            let is_over = self.task.max_memory.is_some_and(|it| bytes >= it / threads);
            (is_over || self.reached.is_full()).then_some(Halt::Memory)
        };
        self.own.halt = halt.map(|halt| (halt, self.rounds.index() / threads));
        self.own.held_back = (self.batch.stop).map(|it| (it.name().to_owned(), it.to_string()));
        self.own.pending = (pending.iter().map(|run| (run.1.len() / self.width) as u64)).sum();
        self.own.bytes = bytes as u64;
        let total = self.rounds.exchange(&self.own, |it| self.reached.admit(it));
        self.total = total.map_err(Break::Failed)?;
        self.started.get_or_insert_with(Instant::now);
        let stats = &mut self.found.stats;
        (stats.expanded, stats.generated) = (self.total.expanded, self.total.generated);
        stats.peak_bytes = stats.peak_bytes.max(self.total.bytes);
        _ = (self.rounds.shared.progress.try_lock()).map(|mut shown| *shown = *stats);
        // With a move missing, not even a layer that is finished proves anything.
        let held_back = self.total.held_back.take().map(stop_reason);
        held_back.map_or(Ok(()), |reason| Err(Break::Stopped(reason, None)))
    }

    /// Stops if any worker reached a limit. Memory matters only while more states are to be kept.
    fn obey(&self, is_growing: bool) -> Result<(), Break> {
        let (reason, process) = match self.total.halt {
            Some((Halt::Cancelled, process)) => (StopReason::Cancelled, Some(process)),
            Some((Halt::Time, _)) => (StopReason::Time, None),
            Some((Halt::Memory, process)) if is_growing => (StopReason::Memory, Some(process)),
            _ => return Ok(()),
        };
        Err(Break::Stopped(reason, process))
    }

    fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |it| it.elapsed())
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
