//! The orders that take turns. Every waiting state is in each of them.
//!
//! | Order | First is |
//! |---|---|
//! | beam | at one depth after another, the lowest guess; of equals, the child of the state with most moves |
//! | rare fact | the state with the rarest fact among states of like progress |
//! | rare pair | the same for a pair of facts, one of which the last move made true |
//! | new fact | a state that showed a new fact among states with its features; then the lowest guess |
//!
//! The beam comes back to the shallowest states in every sweep, so no state waits for ever.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::counts::{Counts, mix};
use crate::NodeId;

/// A move that changes much would otherwise make a pair of any two facts.
const MOST_CHANGES: usize = 4;
/// How deep the beam's first sweep goes, and how much deeper each goes than the last.
const FIRST_DEPTH: u32 = 16;
const DEEPER: u32 = 2;

/// A state that is yet to be expanded, and the number of moves to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Waiting {
    pub(super) node: NodeId,
    pub(super) depth: u32,
}

/// All that the orders know of a state.
pub(super) struct Rating {
    guess: u32,
    progress: u32,
    features: u64,
    siblings: u32,
    facts: Vec<u64>,
    /// The first facts that its parent lacks, and how many of those there are.
    changes: ([u64; MOST_CHANGES], usize),
}

impl Rating {
    /// Both lists of facts are sorted. Without features, the guess is the measure of progress.
    pub(super) fn new(
        guess: u64,
        features: Option<[u16; 4]>,
        siblings: usize,
        facts: Vec<u64>,
        parents_facts: &[u64],
    ) -> Self {
        // A heuristic comes as the bits of a float, whose upper half sorts nearly as the whole does.
        let guess = u32::try_from(guess).unwrap_or((guess >> 32) as u32);
        let (mut changes, mut count) = ([0; MOST_CHANGES], 0);
        let mut old = parents_facts.iter().peekable();
        for fact in &facts {
            while old.next_if(|&old| old < fact).is_some() {}
            if old.peek() != Some(&fact) && count < MOST_CHANGES {
                changes[count] = *fact;
                count += 1;
            }
        }
        Self {
            guess,
            progress: features.map_or(guess, |[first, ..]| first.into()),
            features: (features.into_iter().flatten()).fold(0, |all, it| all << 16 | u64::from(it)),
            siblings: u32::try_from(siblings).unwrap_or(u32::MAX),
            facts,
            changes: (changes, count),
        }
    }

    fn pairs(&self) -> impl Iterator<Item = u64> {
        let (changes, count) = &self.changes;
        let with =
            |&new: &u64| (self.facts.iter()).map(move |&it| mix(mix(0, new.min(it)), new.max(it)));
        changes[..*count].iter().flat_map(with)
    }
}

type Queue = BinaryHeap<Reverse<(u64, Waiting)>>;

pub(super) struct Orders {
    counts: Counts,
    queues: [Queue; 3],
    /// The beam's queue for each depth, and the number of entries in them all.
    layers: BTreeMap<u32, Queue>,
    in_layers: usize,
    /// The depths that are left of this sweep.
    sweep: std::ops::RangeInclusive<u32>,
}

impl Orders {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self {
            counts: Counts::new(max_bytes),
            queues: Default::default(),
            layers: BTreeMap::new(),
            in_layers: 0,
            sweep: 0..=FIRST_DEPTH,
        }
    }

    pub(super) fn push(&mut self, waiting: Waiting, rating: &Rating) {
        let (guess, progress) = (u64::from(rating.guess), u64::from(rating.progress));
        let facts = || rating.facts.iter().copied();
        self.counts.make_room();
        let fact = self.counts.rarest(mix(1, progress), facts());
        let pair = self.counts.rarest(mix(2, progress), rating.pairs());
        let is_old = self.counts.rarest(mix(3, rating.features), facts()) > 0;
        // Counts within a factor of two are alike, so that progress has a say.
        let rarity = u64::from(u16::BITS - fact.leading_zeros());
        let keys = [
            rarity << 48 | progress.min(0xffff) << 32 | guess,
            u64::from(pair) << 32 | guess,
            u64::from(is_old) << 32 | guess,
        ];
        for (queue, key) in self.queues.iter_mut().zip(keys) {
            queue.push(Reverse((key, waiting)));
        }
        let key = guess << 32 | u64::from(!rating.siblings);
        let layer = self.layers.entry(waiting.depth).or_default();
        layer.push(Reverse((key, waiting)));
        self.in_layers += 1;
    }

    /// Offers each order's first states until `accept` has taken `width` of them. It takes none only
    /// if none is left.
    pub(super) fn take(&mut self, width: u64, accept: &mut dyn FnMut(Waiting) -> bool) {
        let mut take = |queue: &mut Queue| {
            let mut taken = 0;
            while taken < width
                && let Some(Reverse((_, waiting))) = queue.pop()
            {
                taken += u64::from(accept(waiting));
            }
            taken
        };
        while let Some((&shallowest, _)) = self.layers.first_key_value() {
            let (next, last) = self.sweep.clone().into_inner();
            let (&depth, layer) = match self.layers.range_mut(next..).next() {
                Some((depth, layer)) if *depth <= last => (depth, layer),
                _ => {
                    self.sweep = shallowest..=shallowest.max(last.saturating_add(DEEPER));
                    continue;
                }
            };
            let before = layer.len();
            let taken = take(layer);
            self.in_layers -= before - layer.len();
            if layer.is_empty() {
                self.layers.remove(&depth);
            }
            self.sweep = depth + 1..=last;
            if taken > 0 {
                break;
            }
        }
        self.queues.iter_mut().for_each(|queue| _ = take(queue));
    }

    /// At least the number of states that wait.
    pub(super) fn len(&self) -> usize {
        self.queues
            .iter()
            .map(Queue::len)
            .fold(self.in_layers, usize::min)
    }

    pub(super) fn bytes(&self) -> usize {
        // A layer has room for half as many again on average, and for at least four.
        let layers = self.in_layers / 2 * 3 + 8 * self.layers.len();
        let entries = layers + self.queues.iter().map(Queue::capacity).sum::<usize>();
        entries * size_of::<(u64, Waiting)>() + self.counts.bytes()
    }
}
