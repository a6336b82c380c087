//! One depth-first pass under a bound, on explicit stacks.

use std::collections::HashSet;
use std::hint::select_unpredictable;

use foldhash::fast::FixedState;

use super::measure::Measure;
use super::table::Table;
use crate::arena::Arena;
use crate::cost::lesser;
use crate::{Context, Cost, Dominance, Indexing, SearchProblem, StopReason};

#[derive(Clone)]
struct Visit<S, C> {
    state: S,
    cost: C,
    depth: u32,
}

pub(super) struct Stacks<S, C> {
    /// States within the bound that wait for their turn.
    pending: Arena<Visit<S, C>>,
    /// The states from a start to the one being expanded.
    path: Arena<Visit<S, C>>,
}

impl<S, C> Stacks<S, C> {
    pub(super) const fn new() -> Self {
        Self {
            pending: Arena::new(),
            path: Arena::new(),
        }
    }
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> Stacks<S, C> {
    pub(super) fn path(&self) -> Vec<S> {
        self.path.iter().map(|visit| visit.state.clone()).collect()
    }

    pub(super) fn bytes(&self, problem: &impl SearchProblem<State = S>) -> usize {
        let owned = self
            .path
            .last()
            .map_or(0, |visit| problem.heap_bytes(&visit.state));
        self.pending.bytes() + self.path.bytes() + owned * (self.pending.len() + self.path.len())
    }

    /// Whether the path came back to its last state by free moves, which no bound would ever cut.
    #[cold]
    fn ends_in_free_loop(&self) -> bool {
        let Some((last, earlier)) = self.path.split_last() else {
            return false;
        };
        earlier
            .iter()
            .rev()
            .take_while(|it| it.cost == last.cost)
            .any(|it| it.state == last.state)
    }

    #[cold]
    fn path_has_loop(&self) -> bool {
        let mut seen = HashSet::with_hasher(FixedState::default());
        !self.path.iter().all(|visit| seen.insert(&visit.state))
    }
}

pub(super) struct Pass<'s, M: Measure<P>, P: SearchProblem> {
    stacks: &'s mut Stacks<P::State, P::Cost>,
    bound: M::Bound,
    /// The lowest measure that was cut off, if `has_cut`.
    lowest_cut: M::Bound,
    has_cut: bool,
}

impl<'s, M: Measure<P>, P: SearchProblem> Pass<'s, M, P> {
    pub(super) fn new(stacks: &'s mut Stacks<P::State, P::Cost>, bound: M::Bound) -> Self {
        stacks.pending.clear();
        stacks.path.clear();
        Self {
            stacks,
            bound,
            lowest_cut: M::Bound::MAX,
            has_cut: false,
        }
    }

    /// Says whether any start is within the bound.
    pub(super) fn push_starts(&mut self, context: &mut Context<'_, P>) -> bool {
        for state in context.problem().starts() {
            if context.is_dead_end(&state) {
                continue;
            }
            match M::at_least(context, &state, 0, P::Cost::ZERO) {
                Some(measure) if measure <= self.bound => {
                    self.stacks.pending.push(Visit {
                        state,
                        cost: P::Cost::ZERO,
                        depth: 0,
                    });
                }
                Some(measure) => self.cut(measure),
                None => {}
            }
        }
        !self.stacks.pending.is_empty()
    }

    /// The bound that lets the next pass go further, or `None` if this one saw everything.
    pub(super) fn next_bound(&self) -> Option<M::Bound> {
        self.has_cut.then_some(self.lowest_cut)
    }

    fn cut(&mut self, measure: M::Bound) {
        (self.lowest_cut, self.has_cut) = (lesser(self.lowest_cut, measure), true);
    }

    /// Says whether a goal was found. The path then leads to it.
    pub(super) fn run(
        &mut self,
        context: &mut Context<'_, P>,
        table: Option<
            &mut Table<'_, P::State, M::Bound, impl Indexing<P::State>, impl Dominance<P::State>>,
        >,
    ) -> Result<bool, StopReason> {
        if table.is_some() || context.is_observed() {
            self.descend::<true>(context, table)
        } else {
            self.descend::<false>(context, table)
        }
    }

    /// The copy that is not `GENERAL` has neither a table nor an observer.
    #[inline(never)]
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "`&&` would be a branch that cannot be predicted"
    )]
    fn descend<const GENERAL: bool>(
        &mut self,
        context: &mut Context<'_, P>,
        table: Option<
            &mut Table<'_, P::State, M::Bound, impl Indexing<P::State>, impl Dominance<P::State>>,
        >,
    ) -> Result<bool, StopReason> {
        let (problem, bound) = (context.problem(), self.bound);
        let mut table = table.filter(|_| GENERAL);
        while let Some(visit) = self.stacks.pending.pop() {
            let Visit { state, cost, depth } = visit.clone();
            let so_far = M::so_far(depth, cost);
            if context.is_dead_end(&state)
                || table
                    .as_mut()
                    .is_some_and(|it| !it.admits(context, &state, so_far))
            {
                continue;
            }
            let may_loop = table.as_ref().is_none_or(|table| table.is_full());
            let stacks = &mut *self.stacks;
            stacks.path.truncate(depth as usize);
            stacks.path.push(Visit {
                state: state.clone(),
                cost,
                depth,
            });
            let parent = depth
                .checked_sub(1)
                .map(|depth| stacks.path.at(depth as usize));
            if may_loop && parent.is_some_and(|it| it.cost == cost) && stacks.ends_in_free_loop() {
                continue;
            }
            if GENERAL {
                context.note_reached(&state, parent.map(|it| &it.state), cost);
            }
            if problem.is_goal(&state) {
                return Ok(true);
            }
            context.checkpoint(stacks.pending.len() + 1, || {
                stacks.bytes(problem) + table.as_ref().map_or(0, |table| table.bytes(problem))
            })?;

            let (mut lowest_cut, mut has_cut) = (M::Bound::MAX, false);
            context.expand_if_observed(
                GENERAL,
                &state,
                cost,
                #[inline(always)]
                |context, next, total| {
                    let is_back = parent.is_some_and(|it| it.state == next);
                    context.stats_mut().generated -= u64::from(is_back);
                    let Some(measure) = M::at_least(context, &next, depth + 1, total) else {
                        return;
                    };
                    let is_cut = !is_back & (measure > bound);
                    has_cut |= is_cut;
                    lowest_cut = lesser(
                        lowest_cut,
                        select_unpredictable(is_cut, measure, M::Bound::MAX),
                    );
                    let visit = Visit {
                        state: next,
                        cost: total,
                        depth: depth + 1,
                    };
                    stacks.pending.push_if(!is_back & !is_cut, visit);
                },
            );
            // Cuts beyond a loop are no reason for another pass. Ignoring them lets an unsolvable
            // search end, and this is so rare a branch that it can afford to look for the loop.
            if (lowest_cut < self.lowest_cut || (!self.has_cut && has_cut))
                && !(may_loop && self.stacks.path_has_loop())
            {
                self.cut(lowest_cut);
            }
        }
        Ok(false)
    }
}
