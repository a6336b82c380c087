//! A table during one search: choosing its layout, asking it, and emptying it.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use super::{Keep, Layout, NodeId, Reached};
use crate::slots::hash_of;
use crate::{
    Context, Cost, Dominance, Guarantee, Indexing, Limits, SearchProblem, StopReason, Verdict,
};

/// How many nodes are asked for their heuristic when a search stops, and for how long at most.
const NEAREST_SAMPLE: (usize, Duration) = (1024, Duration::from_millis(20));

/// A [`Reached`] that has the problem's indexing and dominance at hand, and so can take states in.
///
/// It has all the methods of the table too.
pub struct Lookup<'r, S, C, I, D> {
    pub(super) reached: &'r mut Reached<S, C>,
    pub(super) keys: Keys<I, D>,
}

/// The capabilities by which states are recognised. The layout decides which of them is used.
pub(super) struct Keys<I, D> {
    pub(super) indexing: Option<I>,
    pub(super) dominance: Option<D>,
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> Reached<S, C> {
    /// Empties the table for a search in `context`.
    #[inline]
    pub fn begin<'a, P: SearchProblem<State = S>>(
        &mut self,
        context: &Context<'a, P>,
        keep: Keep,
    ) -> Lookup<'_, S, C, impl Indexing<S> + use<'a, S, C, P>, impl Dominance<S> + use<'a, S, C, P>>
    {
        if self.nodes.len() > 0 {
            // The problem that could say which entries are in use is gone.
            *self = Self::new();
        }
        self.keep = keep;
        let mut lookup = self.resume(context);
        lookup.reached.layout = lookup.open(keep.budget.min(context.max_bytes()));
        lookup
    }

    /// Goes on with the search that [`begin`](Self::begin) began. The problem must be the same.
    #[inline]
    pub fn resume<'a, P: SearchProblem<State = S>>(
        &mut self,
        context: &Context<'a, P>,
    ) -> Lookup<'_, S, C, impl Indexing<S> + use<'a, S, C, P>, impl Dominance<S> + use<'a, S, C, P>>
    {
        self.may_be_stale |= context.is_confirmed.is_some();
        let keys = Keys {
            indexing: context.indexing(),
            dominance: context.dominance().filter(|_| self.keep.prunes),
        };
        Lookup {
            reached: self,
            keys,
        }
    }

    /// Ends a search, and empties the table for the next. `end` is the goal's node, `None` if the
    /// states ran out, or a stop, for which the way that looks nearest to a goal is noted.
    ///
    /// # Errors
    ///
    /// The reason for stopping.
    pub fn conclude<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        end: Result<Option<NodeId>, StopReason>,
        guarantee: Guarantee,
    ) -> Verdict<P> {
        context.note_bytes(self.bytes());
        let verdict = match end {
            Ok(Some(goal)) => {
                self.confirm(context, self.cost(goal), guarantee);
                context.solved(self.path(goal), guarantee)
            }
            Ok(None) => context.exhausted(guarantee),
            Err(reason) if context.is_paused() => return Err(reason),
            Err(reason) => Err(reason),
        };
        if verdict.is_err() {
            self.note_nearest(context);
        }
        self.resume(context).clear();
        verdict
    }

    #[inline]
    pub(crate) fn find_by(&self, indexing: Option<impl Indexing<S>>, state: &S) -> Option<NodeId> {
        let is_it = |index: usize| self.nodes.holds(index, state);
        let index = match (self.layout, indexing) {
            (Layout::Hashed | Layout::PartialFronts, _) => {
                self.hashed.slots.find(hash_of(state), is_it).ok()
            }
            (Layout::Indexed, Some(indexing)) => {
                (self.indexed.0.get(indexing.index(state))?[0] as usize).checked_sub(1)
            }
            _ => (0..self.nodes.len()).rev().find(|&index| is_it(index)),
        };
        index.map(NodeId::at)
    }

    /// After a pause, in which the goal may have moved, tests that no node belies `guarantee` for a
    /// route of `cost`. Without this, a search that was paused is made again to be sure.
    pub fn confirm<P>(&self, context: &mut Context<'_, P>, cost: C, guarantee: Guarantee)
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        if context.is_confirmed.is_none() {
            return;
        }
        let bound = match guarantee {
            Guarantee::WithinFactor(factor) => C::from_f64(cost.to_f64() / factor),
            _ => cost,
        };
        let is_below = |total: C| total < bound && !total.is_close_to(bound);
        let is_belied = self.nodes().any(|node| {
            let (state, cost) = (self.state(node), self.cost(node));
            if guarantee == Guarantee::FewestMoves {
                // The goal that was found is among the newest nodes.
                let newest = self.nodes().next_back().and_then(|it| self.parent(it));
                return context.problem().is_goal(&state) && self.parent(node) != newest;
            }
            is_below(cost)
                && (context.problem().is_goal(&state)
                    || !self.is_closed(node)
                        && (context.estimate(&state, cost)).is_some_and(|it| is_below(it.0)))
        });
        context.is_confirmed = Some(!is_belied);
    }

    /// Offers the way that looks nearest to a goal to [`Context::note_path`]. A heuristic can be slow,
    /// so only the newest nodes and a sample of the rest are asked.
    #[cold]
    pub fn note_nearest<P: SearchProblem<State = S>>(&self, context: &mut Context<'_, P>) {
        let (count, time) = NEAREST_SAMPLE;
        let budget = Limits::new().time(time).start();
        let newest = self.nodes().rev().take(count);
        let spread = self.nodes().rev().step_by(self.nodes.len() / count + 1);
        let nearest = (newest.chain(spread))
            .take_while(|_| budget.test(0).is_ok())
            .map(|node| (node, context.heuristic(&self.state(node))))
            .reduce(|best, other| if other.1 < best.1 { other } else { best });
        if let Some((node, _)) = nearest {
            context.note_path(self.path(node));
        }
    }
}

impl<S: Clone + Eq + Hash + Debug, C: Cost, I: Indexing<S>, D: Dominance<S>>
    Lookup<'_, S, C, I, D>
{
    /// Readies the fastest layout that fits `budget`.
    #[inline]
    fn open(&mut self, budget: usize) -> Layout {
        let Self { reached, keys } = self;
        let marks_suit = !reached.keep.is_cheapest && reached.keep.prunes;
        let mut open_marks = |count| marks_suit && reached.marks.open(count, budget);
        let layout = match (&keys.dominance, &keys.indexing) {
            (Some(dominance), _) => match dominance.highest_rank() {
                Some(..255) if open_marks(dominance.groups()) => Layout::BestRank,
                rank => {
                    reached.fronts.open(dominance, budget);
                    rank.map_or(Layout::PartialFronts, |_| Layout::RankedFronts)
                }
            },
            (_, Some(indexing)) if open_marks(indexing.count()) => Layout::Seen,
            (_, Some(indexing)) if reached.indexed.open(indexing.count(), budget) => {
                Layout::Indexed
            }
            _ => Layout::Hashed,
        };
        if matches!(layout, Layout::Hashed | Layout::PartialFronts) {
            reached.hashed.open();
        }
        layout
    }

    /// The node of exactly `state`. Unless the table is [unpruned](Keep::unpruned), this may have to
    /// look through all the nodes.
    #[inline]
    pub fn find(&self, state: &S) -> Option<NodeId> {
        self.find_by(self.keys.indexing.as_ref(), state)
    }

    /// The lowest cost at which `state`, or a state that dominates it, has been reached. The table
    /// must keep the [cheapest](Keep::CHEAPEST) ways.
    #[inline]
    pub fn best_cost(&self, state: &S) -> Option<C> {
        let own = || Some(self.cost(self.find(state)?));
        let Some(dominance) = &self.keys.dominance else {
            return own();
        };
        let mut best = (self.layout == Layout::PartialFronts).then(own).flatten();
        for rival in self.fronts.of(dominance.group(state)) {
            let cost = self.nodes.cost(rival);
            if best.is_none_or(|best| cost < best)
                && dominance.dominates(&self.nodes.state(rival), state)
            {
                best = Some(cost);
            }
        }
        best
    }

    /// Forgets every state, at a cost that follows how many there were.
    #[inline]
    pub fn clear(&mut self) {
        let Self { reached, keys } = self;
        if std::mem::take(&mut reached.may_be_stale) {
            reached.indexed.0.fill([0; 2]);
            reached.marks.0.fill(0);
            reached.fronts.clear(0..usize::MAX);
        }
        let states = (0..reached.nodes.len()).map(|index| reached.nodes.state(index));
        match (reached.layout, &keys.indexing, &keys.dominance) {
            (Layout::Indexed, Some(it), _) => reached.indexed.clear(states.map(|s| it.index(&s))),
            (Layout::Seen, Some(it), _) => reached.marks.clear(states.map(|s| it.index(&s))),
            (Layout::BestRank, _, Some(it)) => reached.marks.clear(states.map(|s| it.group(&s))),
            (_, _, Some(it)) => reached.fronts.clear(states.map(|s| it.group(&s))),
            _ => {}
        }
        if matches!(reached.layout, Layout::Hashed | Layout::PartialFronts) {
            reached.hashed.reset(reached.nodes.len());
        }
        reached.nodes.clear();
        reached.oldest = 0;
    }
}

impl<S, C, I, D> Deref for Lookup<'_, S, C, I, D> {
    type Target = Reached<S, C>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.reached
    }
}

impl<S, C, I, D> DerefMut for Lookup<'_, S, C, I, D> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.reached
    }
}

impl<S, C, I, D> Debug for Lookup<'_, S, C, I, D> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Lookup").finish_non_exhaustive()
    }
}
