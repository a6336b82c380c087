//! States as nodes, numbered as they are met, and the way back from nodes to real routes.
//!
//! A node may stand for many states: those of one class under a symmetry, or those that `Eq` takes
//! for equal. So a route is never read off the nodes. It is made again, from a real start, by asking
//! the rules for the move to each next node.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::{Move, is_same_action, moves_from, narrow, valid_moves};
use crate::cost::lesser;
use crate::memory::{List, zeroes};
use crate::slots::{Slots, hash_of};
use crate::{
    Capability, Context, Cost, Error, Indexing, Route, SearchProblem, StopReason, Symmetry,
};

/// An array by index that would take more gives way to the hash table.
const MOST_ARRAY_BYTES: usize = 1 << 29;
const MOST_NODES: usize = 1 << 30;
/// Up to this many moves are compared pair by pair. More are first sorted by where they lead.
const FEW_MOVES: usize = 32;

/// A move as every state of a node has it. A route's first step is its start, whose place among
/// the starts is its rank.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Step<C> {
    pub(crate) to: usize,
    pub(crate) cost: C,
    /// How many earlier moves have the same end and cost.
    rank: usize,
}

pub(crate) struct Numbering<S> {
    states: List<S>,
    /// The real starts, once they are [added](Self::add_starts).
    starts: Vec<S>,
    slots: Slots,
    /// For each index, its node plus one. Where this is empty, the slots serve.
    by_index: Vec<u32>,
    is_by_class: bool,
    heap_bytes: usize,
    is_full: bool,
}

impl<S: Clone + Eq + Hash + Debug> Numbering<S> {
    /// One that uses no capability.
    pub(crate) fn hashed() -> Self {
        let mut slots = Slots::new();
        slots.make_room(16, std::iter::empty);
        Self {
            states: List::new(),
            starts: Vec::new(),
            slots,
            by_index: Vec::new(),
            is_by_class: false,
            heap_bytes: 0,
            is_full: false,
        }
    }

    /// One that uses the search's indexing and, if it `may_merge` states, its symmetry.
    pub(crate) fn new(
        context: &Context<'_, impl SearchProblem<State = S>>,
        may_merge: bool,
    ) -> Self {
        let most = MOST_ARRAY_BYTES.min(context.max_bytes() / 4) / size_of::<u32>();
        let count = context.indexing().map(|it| it.count());
        Self {
            by_index: (count.filter(|&it| it <= most).and_then(zeroes)).unwrap_or_default(),
            is_by_class: may_merge && context.has(Capability::Symmetry),
            ..Self::hashed()
        }
    }

    /// Finds its states by the problem's indexing from now on, if that is dense and tells them apart.
    /// They need not be reachable, so it may do neither, or even panic.
    pub(crate) fn try_indexing(&mut self, problem: &impl SearchProblem<State = S>) {
        let fill = || {
            let indexing = problem
                .indexing()
                .filter(|it| it.count() / 8 <= self.len())?;
            let mut by_index = vec![0; indexing.count()];
            for (node, state) in self.states.iter().enumerate() {
                *by_index
                    .get_mut(indexing.index(state))
                    .filter(|it| **it == 0)? = narrow(node + 1);
            }
            Some(by_index)
        };
        if let Ok(Some(by_index)) = catch_unwind(AssertUnwindSafe(fill)) {
            (self.by_index, self.slots) = (by_index, Self::hashed().slots);
        }
    }

    /// The state of each node, which under a symmetry is a canonical form.
    #[inline]
    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    pub(crate) fn is_by_class(&self) -> bool {
        self.is_by_class
    }

    /// It passes any limit once the table cannot grow.
    pub(crate) fn bytes(&self) -> usize {
        let lookup = (self.slots.size() + self.by_index.len()) * size_of::<u32>();
        let rest = if self.is_full {
            usize::MAX
        } else {
            lookup + self.heap_bytes
        };
        self.states.bytes().saturating_add(rest)
    }

    #[inline]
    fn form(&self, problem: &impl SearchProblem<State = S>, state: &S) -> Option<S> {
        Some(
            problem
                .symmetry()
                .filter(|_| self.is_by_class)?
                .canonical(state),
        )
    }

    #[inline]
    fn index(&self, problem: &impl SearchProblem<State = S>, state: &S) -> Option<usize> {
        Some(
            problem
                .indexing()
                .filter(|_| !self.by_index.is_empty())?
                .index(state),
        )
    }

    /// The node of `state`, if it has one.
    #[inline]
    pub(crate) fn find(&self, problem: &impl SearchProblem<State = S>, state: &S) -> Option<usize> {
        let form = self.form(problem, state);
        let state = form.as_ref().unwrap_or(state);
        let is_it = |node: usize| self.states[node] == *state;
        match self.index(problem, state) {
            // Any state may be asked for, and only reachable ones have an index of their own.
            Some(index) => (*self.by_index.get(index)? as usize)
                .checked_sub(1)
                .filter(|&it| is_it(it)),
            None => self.slots.find(hash_of(state), is_it).ok(),
        }
    }

    /// The node of `state`, which may be a new one. It gives the state back if its index is out of range.
    #[inline]
    pub(crate) fn add(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        state: S,
    ) -> Result<usize, S> {
        let (state, new) = (self.form(problem, &state).unwrap_or(state), self.len());
        match self
            .index(problem, &state)
            .map(|index| self.by_index.get_mut(index))
        {
            Some(None) => return Err(state),
            Some(Some(slot @ 0)) => *slot = narrow(new + 1),
            Some(Some(slot)) => return Ok(*slot as usize - 1),
            None => {
                let hashes = || self.states.iter().map(hash_of);
                self.is_full = self.is_full || !self.slots.make_room(new + 1, hashes);
                match self
                    .slots
                    .find(hash_of(&state), |it| self.states[it] == state)
                {
                    Ok(known) => return Ok(known),
                    Err(vacancy) => self.slots.fill(vacancy, new),
                }
            }
        }
        self.is_full |= new >= MOST_NODES;
        self.heap_bytes += problem.heap_bytes(&state);
        self.states.push(state);
        Ok(new)
    }

    /// As [`add`](Self::add), but an index that is out of range fails the search.
    #[inline]
    pub(crate) fn number(
        &mut self,
        context: &mut Context<'_, impl SearchProblem<State = S>>,
        state: S,
    ) -> Option<usize> {
        let added = self.add(context.problem(), state);
        let fail = |state| {
            context.fail(|| Error::OutOfRange {
                state: format!("{state:?}"),
            });
        };
        added.map_err(fail).ok()
    }

    /// The first step of a route from each start. Starts that are alike share a node.
    pub(crate) fn add_starts<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Vec<Step<P::Cost>> {
        let starts: IndexSet<_, FixedState> = context.problem().starts().into_iter().collect();
        let step = |(rank, start): (usize, &S)| {
            let (to, cost) = (self.number(context, start.clone())?, P::Cost::ZERO);
            Some(Step { to, cost, rank })
        };
        let steps = starts.iter().enumerate().filter_map(step).collect();
        self.starts = starts.into_iter().collect();
        steps
    }

    /// Tests the limits, with `bytes` held elsewhere, and then gives `visit` the node, the state and
    /// the cost of each move from `node`.
    #[inline]
    pub(crate) fn expand<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        node: usize,
        bytes: usize,
        mut visit: impl FnMut(&mut Context<'_, P>, usize, &S, P::Cost),
    ) -> Result<(), StopReason> {
        context.checkpoint(0, || self.bytes().saturating_add(bytes))?;
        let state = self.states[node].clone();
        context.expand(&state, P::Cost::ZERO, |context, next, cost| {
            if let Some(to) = self.number(context, next) {
                visit(context, to, &self.states[to], cost);
            }
        });
        Ok(())
    }

    /// The moves from `state` that make different routes. Of those with one action and one end, the
    /// cheapest stands. An invalid cost fails the search.
    pub(crate) fn distinct_moves<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        state: &S,
    ) -> Vec<(Step<P::Cost>, Move<P>)> {
        let mut listed = Vec::new();
        for it in valid_moves(context, state) {
            listed.extend(self.number(context, it.next.clone()).map(|to| (to, it)));
        }
        let is_few = listed.len() <= FEW_MOVES;
        if !is_few {
            listed.sort_by_key(|&(to, _)| to);
        }
        let mut kept: Vec<(usize, Move<P>)> = Vec::with_capacity(listed.len());
        for (to, new) in listed {
            let mut near = kept
                .iter_mut()
                .rev()
                .take_while(|old| is_few || old.0 == to);
            match near
                .find(|(_, old)| old.next == new.next && is_same_action(&old.action, &new.action))
            {
                Some((_, old)) => old.cost = lesser(old.cost, new.cost),
                None => kept.push((to, new)),
            }
        }
        let mut moves: Vec<(Step<P::Cost>, _)> = Vec::with_capacity(kept.len());
        for (to, it) in kept {
            let mut near = moves
                .iter()
                .rev()
                .map(|old| old.0)
                .take_while(|old| is_few || old.to == to);
            let twin = near.find(|old| old.to == to && old.cost.is_close_to(it.cost));
            let (cost, rank) = (it.cost, twin.map_or(0, |twin| twin.rank + 1));
            moves.push((Step { to, cost, rank }, it));
        }
        moves
    }

    /// The real route that takes `steps`, the first of which is from [`add_starts`](Self::add_starts).
    /// `states` and `actions` are as much of it as the caller knows, and are left whole.
    pub(crate) fn route_by<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        steps: &[Step<P::Cost>],
        (states, actions): &mut (Vec<S>, Vec<P::Action>),
    ) -> Result<Route<P>, StopReason> {
        if states.is_empty() {
            states.push(self.starts[steps[0].rank].clone());
        }
        for (at, step) in steps[1..].iter().enumerate().skip(actions.len()) {
            let is_it = |(it, _): &(Step<P::Cost>, _)| {
                (it.to, it.rank) == (step.to, step.rank) && it.cost.is_close_to(step.cost)
            };
            let moves = self.distinct_moves(context, &states[at]);
            let Some((_, taken)) = moves.into_iter().find(is_it) else {
                context.fail(|| self.no_move(&states[at], step.to));
                return Err(StopReason::GaveUp);
            };
            states.push(taken.next);
            actions.push(taken.action);
        }
        let cost = (steps.iter()).fold(P::Cost::ZERO, |sum, it| sum.saturating_add(it.cost));
        Ok(Route::new(states.clone(), actions.clone(), cost))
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

    /// The real route from `first` through `nodes`, by the cheapest moves.
    pub(crate) fn route_through<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        first: S,
        nodes: &[usize],
    ) -> Result<Route<P>, Error> {
        let (mut states, mut actions, mut cost) = (vec![first], Vec::new(), P::Cost::ZERO);
        for (at, &node) in nodes.iter().enumerate() {
            let taken = self.move_to(problem, &states[at], node);
            let taken = taken.ok_or_else(|| self.no_move(&states[at], node))?;
            states.push(taken.next);
            actions.push(taken.action);
            cost = cost.saturating_add(taken.cost);
        }
        Ok(Route::new(states, actions, cost))
    }

    /// As [`route_through`](Self::route_through), from a start of the first of `nodes`.
    pub(crate) fn route_from_start<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        nodes: &[usize],
    ) -> Result<Route<P>, Error> {
        let start = (self.starts.iter()).find(|it| self.find(problem, it) == Some(nodes[0]));
        self.route_through(
            problem,
            start.unwrap_or(&self.states[nodes[0]]).clone(),
            &nodes[1..],
        )
    }

    fn no_move(&self, from: &S, to: usize) -> Error {
        let cause = format!("the move from {from:?} to {:?} is gone", self.states[to]);
        Error::Replay { cause }
    }
}
