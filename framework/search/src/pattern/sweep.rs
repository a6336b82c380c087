//! Filling a table: a search backwards from the goals, one distance at a time.

use std::mem::take;

use super::seen::Seen;
use super::{Abstraction, BuildError, PatternDatabase};
use crate::StopReason;

/// All greater distances are stored as this one.
const FARTHEST: u8 = PatternDatabase::UNREACHABLE - 1;
/// The most parts that a layer is sorted into.
const BINS: usize = 8192;

/// Dijkstra's search with a bucket for each distance. A state is *settled* once its distance is
/// certain: it is then seen, and expanded exactly once.
pub(super) struct Sweep<'a, A: Abstraction> {
    abstraction: &'a A,
    distances: Vec<u8>,
    seen: Seen,
    /// Entries filled since progress was last reported.
    filled: usize,
    /// The distance of the layer being expanded.
    distance: u8,
    /// States to expand next, all at `settled_distance`.
    settled: Vec<A::State>,
    settled_distance: u8,
    /// By distance, states to which a cheaper way may yet be found.
    waiting: Vec<Vec<A::State>>,
    candidates: Vec<(A::State, u32)>,
}

impl<'a, A: Abstraction> Sweep<'a, A> {
    pub(super) fn new(abstraction: &'a A) -> Result<Self, BuildError> {
        let entries = abstraction.entries();
        let mut distances = Vec::new();
        distances
            .try_reserve_exact(entries)
            .map_err(|_| BuildError::Stopped(StopReason::Memory))?;
        distances.resize(entries, PatternDatabase::UNREACHABLE);
        let mut waiting = vec![Vec::new(); usize::from(FARTHEST) + 1];
        waiting[0].extend(abstraction.goals());
        Ok(Self {
            abstraction,
            distances,
            seen: Seen::new(entries, abstraction.variants()),
            filled: 0,
            distance: 0,
            settled: Vec::new(),
            settled_distance: 0,
            waiting,
            candidates: Vec::new(),
        })
    }

    /// The nearest states that are not yet expanded, all settled.
    pub(super) fn next_layer(&mut self) -> Result<Option<Vec<A::State>>, BuildError> {
        self.distance = self.settled_distance;
        loop {
            for state in take(&mut self.waiting[usize::from(self.distance)]) {
                if !self.is_in_range(&state) {
                    return Err(OUT_OF_RANGE);
                }
                self.settle(state, self.distance);
            }
            if !self.settled.is_empty() {
                return Ok(Some(self.take_sorted()));
            }
            if self.distance == FARTHEST {
                return Ok(None);
            }
            self.distance += 1;
        }
    }

    /// Takes the settled states, nearly in the order of their entries. Like moves from near entries
    /// tend to lead to near entries, so the tables are then read in a few streams, not at random.
    fn take_sorted(&mut self) -> Vec<A::State> {
        let mut sorted = self.settled.clone();
        let shift = (self.distances.len() / BINS + 1)
            .next_power_of_two()
            .ilog2();
        let bin = |state: &A::State| self.abstraction.entry(state) >> shift;
        let mut starts = vec![0; (self.distances.len() >> shift) + 2];
        for state in &sorted {
            starts[bin(state) + 1] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        for state in self.settled.drain(..) {
            let start = &mut starts[bin(&state)];
            sorted[*start] = state;
            *start += 1;
        }
        sorted
    }

    pub(super) fn expand(&mut self, batch: &[A::State]) -> Result<(), BuildError> {
        let abstraction = self.abstraction;
        let mut candidates = take(&mut self.candidates);
        for state in batch {
            abstraction.predecessors(state, |earlier, cost| candidates.push((earlier, cost)));
        }
        // Most were seen. Dropping them in a loop of its own, with no branch on the answer, lets
        // the cache misses overlap.
        let mut kept = 0;
        for index in 0..candidates.len() {
            let state = &candidates[index].0;
            if !self.is_in_range(state) {
                return Err(OUT_OF_RANGE);
            }
            let is_new = !self.is_seen(state);
            candidates.swap(kept, index);
            kept += usize::from(is_new);
        }
        candidates.truncate(kept);

        let has_free_moves = abstraction.has_free_moves();
        for (state, cost) in candidates.drain(..) {
            let total = cost.saturating_add(self.distance.into());
            let distance = u8::try_from(total).map_or(FARTHEST, |total| total.min(FARTHEST));
            match cost {
                0 if !has_free_moves => {
                    return Err(BuildError::Invalid("a move is free after all"));
                }
                1 if !has_free_moves => self.settle(state, distance),
                _ => self.waiting[usize::from(distance)].push(state),
            }
        }
        self.candidates = candidates;
        Ok(())
    }

    #[inline]
    fn settle(&mut self, state: A::State, distance: u8) {
        if self.is_seen(&state) {
            return;
        }
        let abstraction = self.abstraction;
        let entry = abstraction.entry(&state);
        let variants = abstraction.equivalent_variants(&state) | 1 << abstraction.variant(&state);
        let all_variants = u64::MAX >> (64 - abstraction.variants());
        self.seen.insert(entry, variants & all_variants);
        let known = &mut self.distances[entry];
        self.filled += usize::from(*known == PatternDatabase::UNREACHABLE);
        *known = distance.min(*known);
        self.settled.push(state);
        self.settled_distance = distance;
    }

    #[inline]
    fn is_in_range(&self, state: &A::State) -> bool {
        self.abstraction.entry(state) < self.distances.len()
            && self.abstraction.variant(state) < self.abstraction.variants()
    }

    #[inline]
    fn is_seen(&self, state: &A::State) -> bool {
        let abstraction = self.abstraction;
        self.seen
            .contains(abstraction.entry(state), abstraction.variant(state))
    }

    pub(super) fn newly_filled(&mut self) -> usize {
        take(&mut self.filled)
    }

    pub(super) fn finish(self) -> PatternDatabase {
        PatternDatabase {
            distances: self.distances.into(),
        }
    }

    pub(super) fn queued_bytes(&self) -> usize {
        let waiting: usize = self.waiting.iter().map(Vec::len).sum();
        (waiting + self.settled.len()) * size_of::<A::State>()
    }
}

const OUT_OF_RANGE: BuildError = BuildError::Invalid("an entry or a variant is out of range");
