//! Feature-space search (FESS: Shoham and Schaeffer, 2020).
//!
//! States with the same features form a *cell*, and the cells take turns. So progress of any kind
//! gets a share of the time, and a trap that looks good gets no more than that. Each feature has an
//! *advisor*, which picks the move that improves it most. A state's *weight* counts the moves on the
//! way to it that no advisor picked, and a cell goes on from its lightest state.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound::{Excluded, Unbounded};

use super::engine_basics;
use super::guess::guess;
use crate::{
    Context, Cost, Engine, Guarantee, Guidance, Keep, NodeId, Reached, Resume, SearchProblem,
    StopReason, Verdict,
};

type Features = [u16; 4];

/// Feature-space search: any route, by the problem's [`Guidance`] or else by its heuristic.
///
/// It promises nothing of the cost. It drops no state, so it can prove that there is no route.
pub struct Fess<S, C> {
    reached: Reached<S, C>,
    space: FeatureSpace<Features, Entry>,
    /// The state that is next to be expanded, and the cell that it waited in.
    current: Option<(Features, Entry)>,
}

impl<S, C: Cost> Fess<S, C> {
    /// An engine with empty tables.
    pub fn new() -> Self {
        Self {
            reached: Reached::new(),
            space: FeatureSpace::new(),
            current: None,
        }
    }
}

engine_basics!(Fess, Default);

impl<P: SearchProblem> Engine<P> for Fess<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        (self.space, self.current) = (FeatureSpace::new(), None);
        let mut reached = self.reached.begin(context, Keep::FIRST);
        reached.add_starts(context, |context, start, state, _| {
            let entry = rate(context, state, start, 0);
            file(&mut self.space, entry.features, &[entry]);
        });
        self.resume(context)
    }
}

impl<P: SearchProblem> Resume<P> for Fess<P::State, P::Cost> {
    fn resume(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let end = first_goal(self, context);
        context.note_bytes(self.reached.bytes().saturating_add(self.space.bytes()));
        self.reached.conclude(context, end, Guarantee::None)
    }

    fn note_paths(&self, context: &mut Context<'_, P>) {
        self.reached.note_nearest(context);
    }
}

fn first_goal<P: SearchProblem>(
    fess: &mut Fess<P::State, P::Cost>,
    context: &mut Context<'_, P>,
) -> Result<Option<NodeId>, StopReason> {
    let (mut reached, space) = (fess.reached.resume(context), &mut fess.space);
    let (mut added, mut children) = (Vec::new(), Vec::new());
    // Most states are never expanded, so the test for a dead end waits until one is chosen.
    let is_alive = |context: &mut Context<'_, P>, reached: &Reached<_, _>, node| {
        let estimate = context.estimate(&reached.state(node), reached.cost(node));
        estimate.is_some()
    };
    loop {
        if let Some((cell, parent)) = fess.current {
            let bytes = || reached.bytes().saturating_add(space.bytes());
            context.checkpoint(space.len() + 1, bytes)?;
            reached.expand_into(context, parent.node, &mut added);
            for node in added.drain(..) {
                let state = reached.state(node);
                if context.problem().is_goal(&state) {
                    return Ok(Some(node));
                }
                children.push(rate(context, &state, node, parent.weight + 1));
            }
            advise(&parent, &mut children, &mut |node| {
                is_alive(context, &reached, node)
            });
            // A state that is worse than one on the way to it gets no cell of its own.
            file(space, cell.min(parent.features), &children);
            children.clear();
        }
        let Some((cell, next)) = next_turn(space) else {
            return Ok(None);
        };
        if context.problem().is_goal(&reached.state(next.node)) {
            return Ok(Some(next.node));
        }
        fess.current = is_alive(context, &reached, next.node).then_some((cell, next));
    }
}

// These two are not generic, so that the cells are compiled once and not for each puzzle.
fn file(space: &mut FeatureSpace<Features, Entry>, cell: Features, entries: &[Entry]) {
    space.extend(cell, entries.iter().copied());
}

fn next_turn(space: &mut FeatureSpace<Features, Entry>) -> Option<(Features, Entry)> {
    space.pop()
}

/// A state that waits. The fields are in the order by which a cell sorts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    weight: u32,
    features: Features,
    guess: u64,
    node: NodeId,
}

fn rate<P: SearchProblem>(
    context: &mut Context<'_, P>,
    state: &P::State,
    node: NodeId,
    weight: u32,
) -> Entry {
    Entry {
        weight,
        features: context.guidance().map_or([0; 4], |it| it.features(state)),
        guess: guess(context, state),
        node,
    }
}

/// Takes the weight off the child that each advisor picks. None gives up a more important feature
/// for its own, and the last goes by the guess.
fn advise(parent: &Entry, children: &mut Vec<Entry>, is_alive: &mut dyn FnMut(NodeId) -> bool) {
    let scores = |entry: &Entry| {
        let [a, b, c, d] = entry.features.map(u64::from);
        [a, b, c, d, entry.guess]
    };
    let before = scores(parent);
    for advisor in 0..before.len() {
        loop {
            let rated = children.iter().map(scores).zip(0..);
            let better = rated.filter(|(it, _)| it[advisor] < before[advisor] && *it < before);
            let Some((_, best)) = better.min_by_key(|&(it, _)| (it[advisor], it)) else {
                break;
            };
            if children[best].weight == parent.weight || is_alive(children[best].node) {
                children[best].weight = parent.weight;
                break;
            }
            children.swap_remove(best);
        }
    }
}

/// The frontier of feature-space search: cells that take turns, each with a queue of its own.
///
/// [`Fess`] is built on it, and so can an engine be that knows more of its puzzle.
///
/// ```
/// let mut space = statewalk::engines::FeatureSpace::new();
/// space.extend('a', [2, 1]);
/// space.push('b', 9);
/// let turns: Vec<_> = std::iter::from_fn(|| space.pop()).collect();
/// assert_eq!(turns, [('a', 1), ('b', 9), ('a', 2)]);
/// ```
#[derive(Debug, Default)]
pub struct FeatureSpace<K, T> {
    cells: BTreeMap<K, BinaryHeap<Reverse<T>>>,
    last_turn: Option<K>,
    len: usize,
}

impl<K: Copy + Ord, T: Ord> FeatureSpace<K, T> {
    /// A space with no cells.
    pub const fn new() -> Self {
        Self {
            cells: BTreeMap::new(),
            last_turn: None,
            len: 0,
        }
    }

    /// Adds `entry` to `cell`.
    pub fn push(&mut self, cell: K, entry: T) {
        self.cells.entry(cell).or_default().push(Reverse(entry));
        self.len += 1;
    }

    /// Adds each of `entries` to `cell`.
    pub fn extend(&mut self, cell: K, entries: impl IntoIterator<Item = T>) {
        entries.into_iter().for_each(|entry| self.push(cell, entry));
    }

    /// Takes the lowest entry out of the cell whose turn it is, and gives both.
    pub fn pop(&mut self) -> Option<(K, T)> {
        let later = (self.last_turn.map_or(Unbounded, Excluded), Unbounded);
        let turn = *self.cells.range(later).chain(&self.cells).next()?.0;
        let cell = self.cells.get_mut(&turn)?;
        let Reverse(entry) = cell.pop()?;
        if cell.is_empty() {
            self.cells.remove(&turn);
        }
        (self.last_turn, self.len) = (Some(turn), self.len - 1);
        Some((turn, entry))
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// About the memory in use.
    pub fn bytes(&self) -> usize {
        // A heap has room for half as many again on average, and for at least four.
        (self.len / 2 * 3 + 5 * self.cells.len()) * size_of::<T>()
    }
}
