//! Reached states as two bits an index: unseen, in an even layer, in an odd layer, or expanded.
//!
//! A wide layer is found by scanning the marks, and its states come from the unindexing. A thin
//! one is listed as well, because a maze has thousands of layers and a scan of each would take
//! far longer than the moves. Without an unindexing every layer is listed.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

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
    /// The parts of the current layer, if it is listed.
    current: Option<Vec<Mutex<Vec<P::State>>>>,
    next: Mutex<Vec<Mutex<Vec<P::State>>>>,
    next_len: AtomicUsize,
    longest_list: usize,
    /// The bytes of the current list, and of the next.
    list_bytes: (usize, AtomicUsize),
}

impl<'a, P: SearchProblem> Marks<'a, P> {
    /// Gives nothing if the system has no room for the marks.
    pub(super) fn new(problem: &'a P, count: usize, can_unindex: bool) -> Option<Self> {
        let (mut words, len) = (Vec::new(), count.div_ceil(MARKS_A_WORD));
        words.try_reserve_exact(len).ok()?;
        words.resize_with(len, AtomicU64::default);
        Some(Self {
            problem,
            count,
            words,
            next_mark: 0b01,
            current: None,
            next: Mutex::default(),
            next_len: AtomicUsize::new(0),
            longest_list: if can_unindex {
                count / THIN_PART
            } else {
                usize::MAX
            },
            list_bytes: (0, AtomicUsize::new(0)),
        })
    }

    #[inline]
    fn place(&self, index: usize) -> (&AtomicU64, usize) {
        (&self.words[index / MARKS_A_WORD], index % MARKS_A_WORD * 2)
    }

    fn scan(&self, part: usize, states: &mut Vec<P::State>) {
        let Some(indexing) = self.problem.indexing() else {
            return;
        };
        let current = (self.next_mark ^ EXPANDED) * LOW_BITS;
        let first = part * PART_WORDS;
        for (number, word) in (first..).zip(self.words[first..].iter().take(PART_WORDS)) {
            let agreeing = !(word.load(Relaxed) ^ current);
            let mut found = agreeing & agreeing >> 1 & LOW_BITS;
            if found != 0 {
                word.fetch_or(found * EXPANDED, Relaxed);
            }
            while found != 0 {
                states.extend(
                    indexing.state(number * MARKS_A_WORD + found.trailing_zeros() as usize / 2),
                );
                found &= found - 1;
            }
        }
    }
}

impl<P: SearchProblem<State: Send> + Sync> Seen<P::State> for Marks<'_, P> {
    /// The index of each state of a batch.
    type Scratch = Vec<usize>;

    fn advance(&mut self) -> usize {
        self.next_mark ^= EXPANDED;
        let list = std::mem::take(&mut *lock(&self.next));
        let is_whole = std::mem::take(self.next_len.get_mut()) <= self.longest_list;
        let bytes = std::mem::take(self.list_bytes.1.get_mut());
        (self.current, self.list_bytes.0) = if is_whole {
            (Some(list), bytes)
        } else {
            (None, 0)
        };
        self.current
            .as_ref()
            .map_or(self.words.len().div_ceil(PART_WORDS), Vec::len)
    }

    fn take(&self, part: usize, states: &mut Vec<P::State>) {
        let Some(list) = &self.current else {
            return self.scan(part, states);
        };
        *states = std::mem::take(&mut *lock(&list[part]));
        // A later scan must not take these for its own layer.
        if let Some(indexing) = self
            .problem
            .indexing()
            .filter(|_| self.longest_list < usize::MAX)
        {
            for index in states
                .iter()
                .map(|state| indexing.index(state))
                .filter(|&it| it < self.count)
            {
                let (word, shift) = self.place(index);
                word.fetch_or(EXPANDED << shift, Relaxed);
            }
        }
    }

    fn admit(&self, states: &mut Vec<P::State>, indices: &mut Vec<usize>) -> Result<u64, Error> {
        indices.clear();
        if let Some(indexing) = self.problem.indexing() {
            indices.extend(states.iter().map(|state| indexing.index(state)));
        }
        if let Some(stray) = indices.iter().position(|&index| index >= self.count) {
            return Err(Error::OutOfRange {
                state: format!("{:?}", states[stray]),
            });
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
        if new > 0 && self.next_len.fetch_add(new, Relaxed) + new <= self.longest_list {
            let bytes = |state| size_of::<P::State>() + self.problem.heap_bytes(state);
            self.list_bytes
                .1
                .fetch_add(states.iter().map(bytes).sum(), Relaxed);
            let mut part = Vec::with_capacity(new);
            part.append(states);
            lock(&self.next).push(Mutex::new(part));
        }
        states.clear();
        Ok(new as u64)
    }

    fn bytes(&self) -> usize {
        bytes_for(self.count) + self.list_bytes.0 + self.list_bytes.1.load(Relaxed)
    }
}
