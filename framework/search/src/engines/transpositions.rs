//! The transposition table of a deepening search: the states of this pass, and those of the last.
//!
//! This pass's half prunes a state that was reached as cheaply before. The last pass's half prunes
//! one that is known to have a strictly cheaper way, which this pass will take too. Without that, a
//! pass would expand each state again for every improvement on the way to its best cost.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{Context, Cost, Dominance, Indexing, Keep, Lookup, Reached, SearchProblem, Verdict};

const LARGEST_HALF_BYTES: usize = 128 << 20;

/// The memory of a table, which an engine keeps between searches.
pub(super) struct Transpositions<S, K>([Reached<S, K>; 2]);

/// A table in use. Behind this trait, the search is compiled once, with a table or without.
pub(super) trait Table<P: SearchProblem, K> {
    /// Whether `state` is worth expanding when the path to it measures `so_far`.
    fn admits(&mut self, context: &mut Context<'_, P>, state: P::State, so_far: K) -> bool;

    /// A full table takes no more states, so it no longer keeps loops off the path.
    fn is_full(&self) -> bool;

    /// Forgets the last pass, which this one then becomes.
    fn next_pass(&mut self);

    fn bytes(&self) -> usize;
}

struct Halves<'r, S, K, I, D> {
    current: Lookup<'r, S, K, I, D>,
    previous: Lookup<'r, S, K, I, D>,
    /// The bytes of each half.
    budget: usize,
    is_full: bool,
}

fn budget(context: &Context<'_, impl SearchProblem>) -> usize {
    LARGEST_HALF_BYTES.min(context.max_bytes() / 4)
}

impl<S, K: Cost> Transpositions<S, K> {
    pub(super) const fn new() -> Self {
        Self([Reached::new(), Reached::new()])
    }
}

impl<S: Clone + Eq + Hash + Debug, K: Cost> Transpositions<S, K> {
    pub(super) fn begin(&mut self, context: &Context<'_, impl SearchProblem<State = S>>) {
        for half in &mut self.0 {
            half.begin(
                context,
                Keep::CHEAPEST.symmetry(false).within(budget(context)),
            );
        }
    }

    /// Lets `search` use the table, and then empties that unless the search is only paused.
    pub(super) fn lend<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        search: impl FnOnce(&mut Context<'_, P>, &mut dyn Table<P, K>) -> Verdict<P>,
    ) -> Verdict<P> {
        let [current, previous] = self.0.each_mut().map(|half| half.resume(context));
        let budget = budget(context);
        let is_full = current.bytes() >= budget;
        let mut halves = Halves {
            current,
            previous,
            budget,
            is_full,
        };
        let verdict = search(context, &mut halves);
        if !context.is_paused() {
            halves.current.clear();
            halves.previous.clear();
        }
        verdict
    }
}

impl<P: SearchProblem, K: Cost, I: Indexing<P::State>, D: Dominance<P::State>> Table<P, K>
    for Halves<'_, P::State, K, I, D>
{
    fn admits(&mut self, context: &mut Context<'_, P>, state: P::State, so_far: K) -> bool {
        let (is_full, state) = (self.is_full, context.canonical(state));
        let is_cheaper = |known: K| known < so_far && !known.is_close_to(so_far);
        if self.previous.best_cost(&state).is_some_and(is_cheaper)
            || (is_full
                && self
                    .current
                    .best_cost(&state)
                    .is_some_and(|known| known <= so_far))
        {
            context.stats_mut().duplicates += 1;
            return false;
        }
        if is_full {
            return true;
        }
        let node = self.current.insert(context, state, so_far, None);
        self.is_full = node.is_some() && self.current.bytes() >= self.budget;
        node.is_some()
    }

    fn is_full(&self) -> bool {
        self.is_full
    }

    fn next_pass(&mut self) {
        std::mem::swap(&mut *self.current, &mut *self.previous);
        self.current.clear();
        self.is_full = false;
    }

    /// A half that is full may count a growth that will never come.
    fn bytes(&self) -> usize {
        self.current.bytes().min(self.budget) + self.previous.bytes().min(self.budget)
    }
}
