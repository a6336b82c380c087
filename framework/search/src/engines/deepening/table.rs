//! The transposition table of a deepening search: the states of this pass, and those of the last.
//!
//! This pass's half prunes a state that was reached as cheaply before. The last pass's half prunes
//! one that is known to have a strictly cheaper way, which this pass will take too. Without that, a
//! pass would expand each state again for every improvement on the way to its best cost.

use crate::{Context, Cost, Dominance, Indexing, Keep, Lookup, Reached, SearchProblem};

const LARGEST_HALF_BYTES: usize = 128 << 20;

/// The defaults are those of no table at all, which is `()`.
pub(super) trait Table<P: SearchProblem, K> {
    /// Whether `state` is worth expanding when the path to it measures `so_far`.
    #[inline(always)]
    fn admits(&mut self, _context: &mut Context<'_, P>, _state: &P::State, _so_far: K) -> bool {
        true
    }

    /// A full table takes no more states, so it no longer keeps loops off the path.
    fn is_full(&self) -> bool {
        true
    }

    /// Forgets the last pass, which this one then becomes.
    fn next_pass(&mut self) {}

    fn bytes(&self) -> usize {
        0
    }
}

impl<P: SearchProblem, K> Table<P, K> for () {}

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

pub(super) fn begin<P: SearchProblem, K: Cost>(
    halves: &mut [Reached<P::State, K>; 2],
    context: &Context<'_, P>,
) {
    for half in halves {
        half.begin(
            context,
            Keep::CHEAPEST.symmetry(false).within(budget(context)),
        );
    }
}

pub(super) fn resume<'r, 'a, P: SearchProblem, K: Cost>(
    halves: &'r mut [Reached<P::State, K>; 2],
    context: &Context<'a, P>,
) -> impl Table<P, K> + use<'r, 'a, P, K> {
    let [current, previous] = halves.each_mut().map(|half| half.resume(context));
    let budget = budget(context);
    let is_full = current.bytes() >= budget;
    Halves {
        current,
        previous,
        budget,
        is_full,
    }
}

impl<P: SearchProblem, K: Cost, I: Indexing<P::State>, D: Dominance<P::State>> Table<P, K>
    for Halves<'_, P::State, K, I, D>
{
    #[inline(never)]
    fn admits(&mut self, context: &mut Context<'_, P>, state: &P::State, so_far: K) -> bool {
        let (is_full, state) = (self.is_full, &context.canonical(state.clone()));
        let is_cheaper = |known: K| known < so_far && !known.is_close_to(so_far);
        if self.previous.best_cost(state).is_some_and(is_cheaper)
            || (is_full
                && self
                    .current
                    .best_cost(state)
                    .is_some_and(|known| known <= so_far))
        {
            context.stats_mut().duplicates += 1;
            return false;
        }
        if is_full {
            return true;
        }
        let node = self.current.insert(context, state.clone(), so_far, None);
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
