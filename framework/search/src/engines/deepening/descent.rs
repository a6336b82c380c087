//! The depth-first loop, on explicit stacks.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::measure::Measure;
use super::table::Table;
use crate::arena::Arena;
use crate::context::Terms;
use crate::cost::lesser;

use crate::{Context, Cost, Dominance, Indexing, SearchProblem, StopReason};

#[derive(Clone)]
pub(super) struct Visit<S, C> {
    pub(super) state: S,
    pub(super) cost: C,
    pub(super) depth: u32,
}

pub(super) struct Stacks<S, C> {
    /// States within the bound that wait for their turn.
    pub(super) pending: Arena<Visit<S, C>>,
    /// The states from a start to the one being expanded.
    pub(super) path: Arena<Visit<S, C>>,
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
    #[inline(always)]
    pub(super) fn bytes(&self, problem: &impl SearchProblem<State = S>) -> usize {
        let owned = self
            .path
            .last()
            .map_or(0, |visit| problem.heap_bytes(&visit.state));
        self.pending.bytes() + self.path.bytes() + owned * (self.pending.len() + self.path.len())
    }
}

/// Whether `path` came back to its last state by free moves, which no bound would ever cut.
#[cold]
fn ends_in_free_loop<S: Eq, C: Cost>(path: &[Visit<S, C>]) -> bool {
    let Some((last, earlier)) = path.split_last() else {
        return false;
    };
    earlier
        .iter()
        .rev()
        .take_while(|it| it.cost == last.cost)
        .any(|it| it.state == last.state)
}

#[cold]
fn has_loop<S: Eq + std::hash::Hash, C>(path: &[Visit<S, C>]) -> bool {
    let mut seen = HashSet::with_hasher(FixedState::default());
    !path.iter().all(|visit| seen.insert(&visit.state))
}

/// The lowest measure that a pass has cut off.
#[derive(Clone, Copy)]
pub(super) struct Cut<K> {
    pub(super) lowest: K,
    pub(super) is_any: bool,
}

impl<K: Cost> Cut<K> {
    pub(super) const NONE: Self = Self {
        lowest: K::MAX,
        is_any: false,
    };

    pub(super) fn add(&mut self, measure: K) {
        self.is_any = true;
        self.lowest = lesser(self.lowest, measure);
    }

    #[inline(always)]
    fn is_above(&self, measure: K) -> bool {
        measure < self.lowest || !self.is_any
    }
}

/// Why a pass returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// The path leads to a goal.
    Goal,
    /// The path has come to the depth at which the caller takes over. The pass can be run again.
    Split,
    Exhausted,
}

/// The `PLAIN` copy has plain terms, no table and no split.
#[inline(never)]
pub(super) fn descend<
    const PLAIN: bool,
    M: Measure<P>,
    P: SearchProblem,
    I: Indexing<P::State>,
    D: Dominance<P::State>,
>(
    problem: &P,
    context: &mut Context<'_, P>,
    stacks: &mut Stacks<P::State, P::Cost>,
    table: Option<&mut Table<'_, P::State, M::Bound, I, D>>,
    bound: M::Bound,
    split_depth: u32,
    cut: &mut Cut<M::Bound>,
) -> Result<End, StopReason> {
    let terms = if PLAIN {
        Terms::plain(problem)
    } else {
        context.terms()
    };
    let mut table = table.filter(|_| !PLAIN);
    while let Some(visit) = stacks.pending.pop() {
        let Visit { state, cost, depth } = visit.clone();
        let so_far = M::so_far(depth, cost);
        if terms.is_dead_end(&state)
            || table
                .as_mut()
                .is_some_and(|it| !it.admits(context, &state, so_far))
        {
            continue;
        }
        let may_loop = table.as_ref().is_none_or(|table| table.is_full());
        stacks.path.truncate(depth as usize);
        stacks.path.push(Visit {
            state: state.clone(),
            cost,
            depth,
        });
        // A start stands in for its own parent, which spares each successor a test.
        let parent = stacks.path.at(depth.saturating_sub(1) as usize);
        if may_loop && parent.cost == cost && ends_in_free_loop(&stacks.path) {
            continue;
        }
        if !PLAIN {
            if depth == split_depth {
                return Ok(End::Split);
            }
            context.note_reached(&state, (depth > 0).then_some(&parent.state), cost);
        }
        if problem.is_goal(&state) {
            return Ok(End::Goal);
        }
        context.checkpoint(stacks.pending.len() + 1, || {
            stacks.bytes(problem) + table.as_ref().map_or(0, |table| table.bytes(problem))
        })?;

        let (parent, mut moves_back) = (&parent.state, 0);
        context.expand_under(
            terms,
            &state,
            cost,
            #[inline(always)]
            |context, state, cost| {
                if state == *parent {
                    moves_back += 1;
                    return;
                }
                let depth = depth + 1;
                match M::at_least(context, terms, &state, depth, cost) {
                    Some(measure) if measure <= bound => {
                        stacks.pending.push(Visit { state, cost, depth });
                    }
                    // Cuts beyond a loop are no reason for another pass. Ignoring them lets an
                    // unsolvable search end.
                    Some(measure)
                        if cut.is_above(measure) && !(may_loop && has_loop(&stacks.path)) =>
                    {
                        cut.add(measure);
                    }
                    _ => {}
                }
            },
        );
        context.stats_mut().generated -= moves_back;
    }
    Ok(End::Exhausted)
}
