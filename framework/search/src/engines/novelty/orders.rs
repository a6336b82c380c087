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
use crate::engines::guess::guess;
use crate::{Context, Guidance, NodeId, SearchProblem};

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

/// What a state's successors are judged against.
#[derive(Default)]
pub(super) struct Parent {
    pub(super) facts: Vec<u64>,
    pub(super) moves: u32,
}

/// The facts of `state`, sorted.
pub(super) fn facts<P: SearchProblem>(problem: &P, state: &P::State) -> Vec<u64> {
    let mut facts = Vec::with_capacity(32);
    problem.facts(state, |fact| facts.push(fact));
    facts.sort_unstable();
    facts
}

/// All that the orders know of a state.
pub(super) struct Rating {
    guess: u32,
    features: Option<[u16; 4]>,
    siblings: u32,
    facts: Vec<u64>,
    /// The first facts that its parent lacks.
    changes: [Option<u64>; MOST_CHANGES],
}

pub(super) fn rate<P: SearchProblem>(
    context: &mut Context<'_, P>,
    state: &P::State,
    from: &Parent,
) -> Rating {
    let (guess, facts) = (guess(context, state), facts(context.problem(), state));
    let mut old = from.facts.iter().peekable();
    let mut changes = facts.iter().filter(|fact| {
        while old.next_if(|old| old < fact).is_some() {}
        old.peek() != Some(fact)
    });
    Rating {
        // A heuristic comes as the bits of a float, whose upper half sorts nearly as the whole does.
        guess: u32::try_from(guess).unwrap_or((guess >> 32) as u32),
        features: context.guidance().map(|it| it.features(state)),
        siblings: from.moves,
        changes: std::array::from_fn(|_| changes.next().copied()),
        facts,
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
        let (guess, facts) = (u64::from(rating.guess), || rating.facts.iter().copied());
        // Without features, the guess is the measure of progress.
        let progress = rating.features.map_or(guess, |[first, ..]| first.into());
        let features =
            (rating.features.iter().flatten()).fold(0, |all, &it| all << 16 | u64::from(it));
        let with = |&new: &u64| facts().map(move |it| mix(mix(0, new.min(it)), new.max(it)));
        let pairs = rating.changes.iter().flatten().flat_map(with);
        self.counts.make_room();
        let fact = self.counts.rarest(mix(1, progress), facts());
        let pair = self.counts.rarest(mix(2, progress), pairs);
        let is_old = self.counts.rarest(mix(3, features), facts()) > 0;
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
        (self.queues.iter().map(Queue::len)).fold(self.in_layers, usize::min)
    }

    pub(super) fn bytes(&self) -> usize {
        // A layer has room for half as many again on average, and for at least four.
        let layers = self.in_layers / 2 * 3 + 8 * self.layers.len();
        let entries = layers + self.queues.iter().map(Queue::capacity).sum::<usize>();
        entries * size_of::<(u64, Waiting)>() + self.counts.bytes()
    }
}
