//! States as nodes, numbered as they are met.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Move, moves_from, narrow, total};
use crate::memory::{List, zeroes};
use crate::slots::{Slots, hash_of};
use crate::{Abstractions, Capability, Context, Cost, Indexing, Route, SearchProblem, Symmetry};

/// An array by index that would take more gives way to the hash table.
const MOST_ARRAY_BYTES: usize = 1 << 29;
/// Up to this many nodes the slots are kept sparse, since collisions cost more than memory.
const FEW_NODES: usize = 1 << 17;
const MOST_NODES: usize = 1 << 30;

/// What a node keeps of a state. States that have one form share a node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Real,
    /// By the search's symmetry, if it has one.
    Canonical,
    /// What this one of the problem's abstractions leaves.
    Simpler(usize),
}

impl Form {
    /// `None` stands for `state` itself.
    #[inline]
    fn of<P: SearchProblem>(self, problem: &P, state: &P::State) -> Option<P::State> {
        match self {
            Self::Real => None,
            Self::Canonical => Some(problem.symmetry()?.canonical(state)),
            Self::Simpler(which) => Some(problem.abstractions()?.simplify(which, state)),
        }
    }
}

pub(crate) struct Numbering<S> {
    pub(crate) form: Form,
    /// The form of each node.
    pub(crate) states: List<S>,
    slots: Slots,
    /// For each index, its node plus one. Where this is empty, the slots serve.
    by_index: Vec<u32>,
    /// What the states own, or `usize::MAX` once the table cannot grow.
    heap_bytes: usize,
}

impl<S: Clone + Eq + Hash + Debug> Numbering<S> {
    pub(crate) fn new(context: &Context<'_, impl SearchProblem<State = S>>, form: Form) -> Self {
        let most = MOST_ARRAY_BYTES.min(context.max_bytes() / 4) / size_of::<u32>();
        // Only states that can be reached have an index.
        let indexing = (context.indexing()).filter(|_| !matches!(form, Form::Simpler(_)));
        let count = indexing.map(|it| it.count()).filter(|&it| it <= most);
        let mut slots = Slots::new();
        slots.make_room(16, std::iter::empty);
        Self {
            form: match form {
                Form::Canonical if !context.has(Capability::Symmetry) => Form::Real,
                form => form,
            },
            states: List::new(),
            slots,
            by_index: count.and_then(zeroes).unwrap_or_default(),
            heap_bytes: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        let lookup = (self.slots.size() + self.by_index.len()) * size_of::<u32>();
        total([self.states.bytes(), lookup, self.heap_bytes])
    }

    #[inline]
    fn index(&self, problem: &impl SearchProblem<State = S>, state: &S) -> Option<usize> {
        let indexing = problem.indexing().filter(|_| !self.by_index.is_empty())?;
        Some(indexing.index(state))
    }

    /// The node of `state`, if it has one.
    #[inline]
    pub(crate) fn find(&self, problem: &impl SearchProblem<State = S>, state: &S) -> Option<usize> {
        let form = self.form.of(problem, state);
        let state = form.as_ref().unwrap_or(state);
        let is_it = |node: usize| self.states[node] == *state;
        let Some(index) = self.index(problem, state) else {
            return self.slots.find(hash_of(state), is_it).ok();
        };
        let node = (*self.by_index.get(index)? as usize).checked_sub(1)?;
        // Any state may be asked for, and only reachable ones have an index of their own.
        is_it(node).then_some(node)
    }

    /// The node of `state`, which may be a new one. An index that is out of range fails the search.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        state: S,
    ) -> Option<usize> {
        let (problem, new) = (context.problem(), self.len());
        let state = self.form.of(problem, &state).unwrap_or(state);
        let mut has_room = new < MOST_NODES;
        if let Some(index) = self.index(problem, &state) {
            match self.by_index.get_mut(index) {
                Some(slot @ 0) => *slot = narrow(new + 1),
                Some(slot) => return Some(*slot as usize - 1),
                None => {
                    context.out_of_range(state);
                    return None;
                }
            }
        } else {
            let Self { slots, states, .. } = self;
            match slots.find(hash_of(&state), |node| states[node] == state) {
                Ok(known) => return Some(known),
                Err(vacancy) => slots.fill(vacancy, new),
            }
            let room = new + 2 + new.min(FEW_NODES) * 2;
            let hashes = || states.iter().chain([&state]).map(hash_of);
            has_room &= self.heap_bytes < usize::MAX && slots.make_room(room, hashes);
        }
        let owned = if has_room {
            problem.heap_bytes(&state)
        } else {
            usize::MAX
        };
        self.heap_bytes = self.heap_bytes.saturating_add(owned);
        self.states.push(state);
        Some(new)
    }

    /// Gives the starts the first nodes, and says how many those are.
    pub(crate) fn add_starts(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
    ) -> usize {
        for start in context.problem().starts() {
            self.add(context, start);
        }
        self.len()
    }

    /// Adds the end and the cost of each move from `node` to `moves`.
    #[inline]
    pub(crate) fn expand<C: Cost>(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S, Cost = C>>,
        node: usize,
        moves: &mut Vec<(usize, C)>,
    ) {
        let state = self.states[node].clone();
        context.expand(&state, C::ZERO, |context, next, cost| {
            moves.extend(self.add(context, next).map(|to| (to, cost)));
        });
    }

    /// The cheapest move from `state` to a state of `node`.
    pub(crate) fn move_to<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        state: &S,
        node: usize,
    ) -> Option<Move<P>> {
        let moves = moves_from(problem, state).into_iter();
        let toward = moves.filter(|it| self.find(problem, &it.next) == Some(node));
        toward.reduce(|best, it| if it.cost < best.cost { it } else { best })
    }

    /// The real route through `nodes` by the cheapest moves, from `first` or else from a start.
    pub(crate) fn route<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        first: Option<&S>,
        nodes: &[usize],
    ) -> Option<Route<P>> {
        let is_first = |start: &S| self.find(problem, start) == Some(nodes[0]);
        let first = (first.cloned()).or_else(|| problem.starts().into_iter().find(is_first))?;
        let (mut states, mut actions, mut cost) = (vec![first], Vec::new(), P::Cost::ZERO);
        for (at, &node) in nodes[1..].iter().enumerate() {
            let taken = self.move_to(problem, &states[at], node)?;
            states.push(taken.next);
            actions.push(taken.action);
            cost = cost.saturating_add(taken.cost);
        }
        Some(Route::new(states, actions, cost))
    }
}
