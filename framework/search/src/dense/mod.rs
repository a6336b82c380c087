//! Best-first search in which a state's index is its node.
//!
//! Nothing stores a state once it has been expanded. It travels in its entry of the frontier, and the
//! states of the one route are found again by the rules.

mod ways;

use std::fmt;

use ways::{Offer, Ways};

use crate::cost::greater;
use crate::hint::{always_inlined, rarely};
use crate::{Capability, Context, Cost, Frontier, Guarantee, Indexing, SearchProblem, Verdict};

/// The whole loop of best-first search for an indexed problem, in any order of the frontier. It keeps
/// the cheapest way to each state, and is faster than a loop over a [`Reached`](crate::Reached).
pub struct DenseSearch<S, C> {
    ways: Ways<C>,
    frontier: Frontier<C, (S, C)>,
}

impl<S, C: Cost> DenseSearch<S, C> {
    /// A search that holds no memory yet.
    pub const fn new() -> Self {
        Self {
            ways: Ways::new(),
            frontier: Frontier::new(),
        }
    }

    /// Searches in the order of `rate`, which gives the key and the tie of a state at a cost, unless that
    /// is not worth expanding. That order must prove `guarantee`.
    ///
    /// It gives `None`, and does nothing, unless the search has an indexing that fits an array, a state
    /// that owns no memory, and a cost that is a number. Nor does it serve a search that has a dominance,
    /// a cost limit or an observer of its steps, or that may pause.
    #[inline]
    pub fn run<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        guarantee: Guarantee,
        rate: impl Fn(&mut Context<'_, P>, &S, C) -> Option<(C, C)>,
    ) -> Option<Verdict<P>> {
        self.run_by(context.indexing(), context, guarantee, rate)
    }

    #[inline]
    fn run_by<P: SearchProblem<State = S, Cost = C>, I: Indexing<S>>(
        &mut self,
        indexing: Option<I>,
        context: &mut Context<'_, P>,
        guarantee: Guarantee,
        rate: impl Fn(&mut Context<'_, P>, &S, C) -> Option<(C, C)>,
    ) -> Option<Verdict<P>> {
        // No loop is compiled for a problem that has no indexing.
        if const { size_of::<Option<I>>() > 0 && !std::mem::needs_drop::<S>() }
            && !(context.is_observed() || context.may_pause || context.has_cost_limit())
            && !context.has(Capability::Dominance)
            && self.ways.open(indexing?.count(), context.max_bytes())
        {
            self.frontier.clear();
            let problem = context.problem();
            return problem.search_densely(
                context,
                &mut self.ways,
                &mut self.frontier,
                guarantee,
                rate,
            );
        }
        None
    }
}

/// The loop is a method of the problem, so that it is compiled in one unit with the rules. Those are then
/// inlined although the user has not asked for it.
trait Loop: SearchProblem + Sized {
    #[inline(never)]
    fn search_densely(
        &self,
        context: &mut Context<'_, Self>,
        ways: &mut Ways<Self::Cost>,
        frontier: &mut Frontier<Self::Cost, (Self::State, Self::Cost)>,
        guarantee: Guarantee,
        rate: impl Fn(
            &mut Context<'_, Self>,
            &Self::State,
            Self::Cost,
        ) -> Option<(Self::Cost, Self::Cost)>,
    ) -> Option<Verdict<Self>> {
        // Made here, its sizes are constants to the compiler and its grid is the one that the rules
        // step on, so that a cell is tested against the edges and numbered only once.
        let indexing = self.indexing()?;
        let (zero, mut highest_key) = (Self::Cost::ZERO, Self::Cost::ZERO);
        let mut nearest = (None, Self::Cost::MAX);
        let mut reach = always_inlined(
            #[inline(always)]
            |context: &mut Context<'_, Self>,
             ways: &mut Ways<_>,
             frontier: &mut Frontier<_, _>,
             state,
             cost,
             parent| {
                let state = context.canonical(state);
                let index = indexing.index(&state);
                match ways.offer(index, cost, parent) {
                    Offer::Worse => return context.stats_mut().duplicates += 1,
                    Offer::Better { was_closed: true } => reopened(context),
                    Offer::Better { .. } => {}
                    Offer::OutOfRange => return context.out_of_range(state),
                }
                if let Some((key, tie)) = rate(context, &state, cost) {
                    if tie < nearest.1 {
                        nearest = (Some(index), tie);
                    }
                    frontier.push(key, tie, (state, cost));
                }
            },
        );
        for start in self.starts() {
            reach(context, ways, frontier, start, zero, None);
        }
        let end = loop {
            let Some((key, (state, cost))) = frontier.pop() else {
                break Ok(None);
            };
            let index = indexing.index(&state);
            if !ways.close(index, cost) {
                continue;
            }
            highest_key = greater(highest_key, key);
            if self.is_goal(&state) {
                break Ok(Some(index));
            }
            let bytes = || ways.bytes().saturating_add(frontier.bytes());
            if let Err(reason) = context.checkpoint(frontier.len() + 1, bytes) {
                break Err((reason, index));
            }
            let mut generated = 0;
            context.each_move(
                self,
                true,
                &state,
                cost,
                #[inline(always)]
                |context, next, _, total| {
                    generated += 1;
                    reach(context, ways, frontier, next, total, Some(index));
                },
            );
            context.stats_mut().expanded += 1;
            context.stats_mut().generated += generated;
        };
        context.note_bytes(ways.bytes().saturating_add(frontier.bytes()));
        context.note_lower_bound(guarantee.lower_bound(highest_key));
        Some(match end {
            Ok(Some(goal)) => context.solved(path(context, ways, goal), guarantee),
            Ok(None) => context.exhausted(guarantee),
            Err((reason, last)) => {
                for index in nearest.0.into_iter().chain([last]) {
                    context.note_path(path(context, ways, index));
                }
                Err(reason)
            }
        })
    }
}

impl<P: SearchProblem> Loop for P {}

#[inline(always)]
fn reopened(context: &mut Context<'_, impl SearchProblem>) {
    rarely();
    context.stats_mut().reopened += 1;
}

/// The states on the way to `end`. It is cut short if the rules do not lead there again.
#[inline(never)]
fn path<P: SearchProblem>(
    context: &Context<'_, P>,
    ways: &Ways<P::Cost>,
    end: usize,
) -> Vec<P::State> {
    let (problem, Some(indexing)) = (context.problem(), context.indexing()) else {
        return Vec::new();
    };
    let indices: Vec<_> = std::iter::successors(Some(end), |&it| ways.parent(it)).collect();
    let mut states = Vec::with_capacity(indices.len());
    for index in indices.into_iter().rev() {
        let mut found = None;
        let mut offer = |state| {
            let state = context.canonical(state);
            if indexing.index(&state) == index {
                found = Some(state);
            }
        };
        match states.last() {
            None => problem.starts().into_iter().for_each(offer),
            Some(last) => problem.successors(last, |_, next, _| offer(next)),
        }
        let Some(state) = found else { break };
        states.push(state);
    }
    states
}

impl<S, C: Cost> Default for DenseSearch<S, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, C> fmt::Debug for DenseSearch<S, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("DenseSearch")
            .finish_non_exhaustive()
    }
}
