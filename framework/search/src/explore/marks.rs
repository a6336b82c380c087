//! Reached states as two bits an index: unseen, in an even layer, in an odd layer, or expanded.
//!
//! A wide layer is found by scanning the marks, and its states come from the unindexing. A thin
//! one is listed as well, because a maze has thousands of layers and a scan of each would take
//! far longer than the moves. Without an unindexing every layer is listed.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::layers::{Seen, lock};
use crate::{Error, Indexing, SearchProblem};

const MARKS_A_WORD: usize = 32;
const PART_WORDS: usize = 256;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const EXPANDED: u64 = 0b11;
/// A layer is thin if it has fewer than one in this many indices.
const THIN_PART: usize = 1024;

pub(super) fn bytes_for(count: usize) -> usize {
    count.div_ceil(MARKS_A_WORD) * size_of::<AtomicU64>()
}

pub(super) struct Marks<'a, P: SearchProblem> {
    problem: &'a P,
    count: usize,
    words: Vec<AtomicU64>,
    /// The mark of the next layer: `0b01` or `0b10`. The current layer has the other.
    next_mark: u64,
    /// The next layer, unless it has more than `longest_list` states.
    next: Mutex<List<P::State>>,
    longest_list: usize,
    /// What the list of the current layer takes.
    listed_bytes: usize,
}

/// States in batches, with their number and their bytes.
type List<S> = (Vec<Part<S>>, usize, usize);

pub(super) enum Part<S> {
    Listed(Vec<S>),
    /// The states whose marks are in `PART_WORDS` words from this one on.
    Marked(usize),
}

impl<'a, P: SearchProblem> Marks<'a, P> {
    /// Gives nothing if the system has no room for the marks.
    pub(super) fn new(problem: &'a P, count: usize, can_unindex: bool) -> Option<Self> {
        let (mut words, len) = (Vec::new(), count.div_ceil(MARKS_A_WORD));
        words.try_reserve_exact(len).ok()?;
        words.resize_with(len, AtomicU64::default);
        let thin = can_unindex.then_some(count / THIN_PART);
        Some(Self {
            problem,
            count,
            words,
            next_mark: 0b01,
            next: Mutex::default(),
            longest_list: thin.unwrap_or(usize::MAX),
            listed_bytes: 0,
        })
    }

    #[inline]
    fn place(&self, index: usize) -> (&AtomicU64, usize) {
        (&self.words[index / MARKS_A_WORD], index % MARKS_A_WORD * 2)
    }

    fn scan(&self, first: usize) -> Vec<P::State> {
        let (indexing, mut states) = (self.problem.indexing(), Vec::new());
        let current = (self.next_mark ^ EXPANDED) * LOW_BITS;
        for (number, word) in (first..).zip(self.words[first..].iter().take(PART_WORDS)) {
            let agreeing = !(word.load(Relaxed) ^ current);
            let mut found = agreeing & agreeing >> 1 & LOW_BITS;
            if found != 0 {
                word.fetch_or(found * EXPANDED, Relaxed);
            }
            while found != 0 {
                let index = number * MARKS_A_WORD + found.trailing_zeros() as usize / 2;
                states.extend(indexing.as_ref().and_then(|it| it.state(index)));
                found &= found - 1;
            }
        }
        states
    }
}

impl<P: SearchProblem<State: Send> + Sync> Seen<P::State> for Marks<'_, P> {
    type Part = Part<P::State>;
    /// The index of each state of a batch.
    type Scratch = Vec<usize>;

    fn advance(&mut self) -> Vec<Self::Part> {
        self.next_mark ^= EXPANDED;
        let (parts, len, bytes) = std::mem::take(&mut *lock(&self.next));
        if len <= self.longest_list {
            self.listed_bytes = bytes;
            return parts;
        }
        self.listed_bytes = 0;
        (0..self.words.len())
            .step_by(PART_WORDS)
            .map(Part::Marked)
            .collect()
    }

    fn states(&self, part: Self::Part) -> Vec<P::State> {
        let states = match part {
            Part::Marked(first) => return self.scan(first),
            Part::Listed(states) => states,
        };
        // A later scan must not take these for its own layer.
        if let Some(indexing) = self.problem.indexing()
            && self.longest_list < usize::MAX
        {
            let indices = states.iter().map(|state| indexing.index(state));
            for index in indices.filter(|&it| it < self.count) {
                let (word, shift) = self.place(index);
                word.fetch_or(EXPANDED << shift, Relaxed);
            }
        }
        states
    }

    fn admit(&self, states: &mut Vec<P::State>, indices: &mut Vec<usize>) -> Result<u64, Error> {
        indices.clear();
        if let Some(indexing) = self.problem.indexing() {
            indices.extend(states.iter().map(|state| indexing.index(state)));
        }
        if let Some(stray) = indices.iter().position(|&index| index >= self.count) {
            let state = format!("{:?}", states[stray]);
            return Err(Error::OutOfRange { state });
        }
        // No branch depends on these reads, so their cache misses overlap.
        let mut unseen = 0;
        for position in 0..indices.len() {
            let (word, shift) = self.place(indices[position]);
            indices[unseen] = indices[position];
            states.swap(unseen, position);
            unseen += usize::from(word.load(Relaxed) >> shift & EXPANDED == 0);
        }
        // Within a layer an unseen mark can only become the next one, so of all who set it one wins.
        let mut new = 0;
        for (position, &index) in indices[..unseen].iter().enumerate() {
            let (word, shift) = self.place(index);
            let bit = 1 << (shift + usize::from(self.next_mark == 0b10));
            states.swap(new, position);
            new += usize::from(word.fetch_or(bit, Relaxed) & bit == 0);
        }
        states.truncate(new);
        let (parts, len, bytes) = &mut *lock(&self.next);
        *len += new;
        if new > 0 && *len <= self.longest_list {
            let owned = states.iter().map(|it| self.problem.heap_bytes(it));
            *bytes += size_of_val(states.as_slice()) + owned.sum::<usize>();
            let mut part = Vec::with_capacity(new);
            part.append(states);
            parts.push(Part::Listed(part));
        }
        states.clear();
        Ok(new as u64)
    }

    fn bytes(&self) -> usize {
        bytes_for(self.count) + self.listed_bytes + lock(&self.next).2
    }
}
