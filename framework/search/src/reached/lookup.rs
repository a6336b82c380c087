//! A table during one search: choosing its store, asking it, and emptying it.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use super::keys::Keys;
use super::store::Kind;
use super::{Keep, NodeId, Reached};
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

impl<S: Clone + Eq + Hash + Debug, C: Cost> Reached<S, C> {
    /// Empties the table for a search in `context`.
    #[inline]
    pub fn begin<'a, P: SearchProblem<State = S>>(
        &mut self,
        context: &Context<'a, P>,
        keep: Keep,
    ) -> Lookup<'_, S, C, impl Indexing<S> + use<'a, S, C, P>, impl Dominance<S> + use<'a, S, C, P>>
    {
        (self.is_reserved, self.walk) = (context.reserved() > 0, None);
        if self.nodes.len() > 0 {
            // The problem that could say which entries are in use is gone.
            self.may_be_stale = true;
            if self.is_reserved {
                self.resume(context).clear();
            } else {
                *self = Self::new();
            }
        }
        self.nodes.keep = keep;
        let Lookup { reached, keys } = self.resume(context);
        reached
            .store
            .choose(&keys, keep, keep.budget.min(context.max_bytes()));
        if reached.is_reserved {
            reached.nodes.reserve(context.reserved());
            reached.store.reserve(context.reserved());
        }
        Lookup { reached, keys }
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
            dominance: context.dominance().filter(|_| self.nodes.keep.prunes),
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
                let states = match self.walk.take().filter(|walk| walk.next.is_none()) {
                    Some(walk) => walk.states.into_iter().rev().collect(),
                    None => self.path(goal),
                };
                context.solved(states, guarantee)
            }
            Ok(None) => context.exhausted(guarantee),
            Err(reason) if context.is_paused() => return Err(reason),
            Err(reason) => Err(reason),
        };
        if verdict.is_err() {
            self.note_nearest(context);
        }
        if !self.is_reserved {
            self.resume(context).clear();
        }
        verdict
    }

    #[inline]
    pub(crate) fn find_by(&self, indexing: Option<&impl Indexing<S>>, state: &S) -> Option<NodeId> {
        self.store
            .find(indexing, &self.nodes, state)
            .map(NodeId::at)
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
        let bound = guarantee.lower_bound(cost);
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
        let (Kind::Fronts | Kind::HashedFronts, Some(dominance)) =
            (self.store.kind, &self.keys.dominance)
        else {
            return own();
        };
        let mut best = self.store.hashes().then(own).flatten();
        for rival in self.store.fronts.of(dominance.group(state)) {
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
        let (len, is_stale) = (
            reached.nodes.len(),
            std::mem::take(&mut reached.may_be_stale),
        );
        let places = (0..len).map(|at| keys.place(&*reached.nodes.state(at)).0);
        reached.store.clear(len, (!is_stale).then_some(places));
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
