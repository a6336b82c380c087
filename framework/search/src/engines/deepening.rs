//! Iterative deepening: depth-first passes under a bound that rises.
//!
//! ```text
//! bound ← 0
//! loop
//!     pending ← the starts
//!     while pending is not empty
//!         state ← pop pending, and make it the end of the path
//!         if state is a goal, return the path
//!         for each successor but the state before
//!             if its measure is within the bound, push it on pending; else cut it off
//!     if nothing was cut off, return no route
//!     bound ← the lowest measure that was cut off
//! ```
//!
//! The measure is the moves so far for IDDFS, and the cost so far plus the heuristic for IDA*. The
//! stacks are explicit, so that a search can pause, and go a million moves deep.

use std::collections::HashSet;
use std::hash::Hash;

use super::engine_basics;
use super::transpositions::{Table, Transpositions};
use crate::{Context, Cost, Engine, Guarantee, Resume, SearchProblem, StopReason, Verdict};

/// Iterative deepening on the number of moves: finds the fewest, which is optimal if the cost is uniform.
///
/// It keeps one path and a bounded table of states, and tries the last move listed first.
pub struct Iddfs<S, C>(Pass<S, C, u32>, Option<Transpositions<S, u32>>);

/// IDA*: iterative deepening on the cost so far plus the heuristic. Optimal.
///
/// It keeps one path and a bounded table of states, and tries the last move listed first. It
/// makes a pass for each distinct total, so it suits costs that take few values.
pub struct IdaStar<S, C>(Pass<S, C, C>, Option<Transpositions<S, C>>);

macro_rules! deepening_engines {
    ($($name:ident by $measure:ident),*) => {$(
        impl<S, C: Cost> $name<S, C> {
            /// An engine with a transposition table of at most 256 MiB, or half the memory limit.
            pub const fn new() -> Self {
                Self(Pass::EMPTY, Some(Transpositions::new()))
            }

            /// Keeps or drops the table. Without it each state is far cheaper, but is expanded
            /// once for every path to it: right for sliding tiles, and hopeless on an open grid.
            #[must_use]
            pub fn table(mut self, is_kept: bool) -> Self {
                self.1 = is_kept.then(Transpositions::new);
                self
            }
        }

        engine_basics!($name, Default);

        impl<P: SearchProblem> Engine<P> for $name<P::State, P::Cost> {
            fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
                if let Some(table) = &mut self.1 {
                    table.begin(context);
                }
                self.0.path.clear();
                begin::<P, $measure>(context, &mut self.0, Cost::ZERO);
                self.resume(context)
            }
        }

        impl<P: SearchProblem> Resume<P> for $name<P::State, P::Cost> {
            fn resume(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
                match &mut self.1 {
                    None => deepen::<P, $measure>(context, &mut self.0, None),
                    Some(table) => table.lend(context, |context, table| {
                        deepen::<P, $measure>(context, &mut self.0, Some(table))
                    }),
                }
            }

            fn note_paths(&self, context: &mut Context<'_, P>) {
                self.0.note_paths(context);
            }
        }
    )*};
}

deepening_engines!(Iddfs by Moves, IdaStar by TotalCost);

#[derive(Clone)]
pub(super) struct Visit<S, C> {
    pub(super) state: S,
    cost: C,
    pub(super) depth: u32,
}

/// The progress of a search. `K` is the type of its measure.
pub(super) struct Pass<S, C, K> {
    pub(super) bound: K,
    /// The lowest measure that was cut off.
    pub(super) next_bound: Option<K>,
    /// States within the bound that wait for their turn.
    pub(super) pending: Vec<Visit<S, C>>,
    /// The states from a start to the last one expanded.
    pub(super) path: Vec<Visit<S, C>>,
}

pub(super) type PassOf<P, M> =
    Pass<<P as SearchProblem>::State, <P as SearchProblem>::Cost, <M as Measure<P>>::Bound>;

/// Finishes the pass, and makes further ones until one reaches a goal or cuts nothing off.
pub(super) fn deepen<P: SearchProblem, M: Measure<P>>(
    context: &mut Context<'_, P>,
    pass: &mut PassOf<P, M>,
    mut table: Option<&mut (dyn Table<P, M::Bound> + '_)>,
) -> Verdict<P> {
    loop {
        M::note_lower_bound(context, pass.bound);
        let problem = context.problem();
        let end = problem.descend::<M>(context, pass, table.as_deref_mut(), u32::MAX, u64::MAX);
        context.note_bytes(pass.bytes(problem, table.as_deref()));
        if end == Ok(true) {
            return context.solved(pass.states(), M::GUARANTEE);
        }
        let (Ok(_), Some(bound)) = (end, pass.next_bound) else {
            if !context.is_paused() {
                pass.note_paths(context);
            }
            return end.and_then(|_| context.exhausted(M::GUARANTEE));
        };
        if let Some(table) = &mut table {
            table.next_pass();
        }
        begin::<P, M>(context, pass, bound);
    }
}

/// Begins a pass from the starts. It counts as an iteration if any of them is within the bound.
pub(super) fn begin<P: SearchProblem, M: Measure<P>>(
    context: &mut Context<'_, P>,
    pass: &mut PassOf<P, M>,
    bound: M::Bound,
) {
    (pass.bound, pass.next_bound) = (bound, None);
    pass.pending.clear();
    pass.pending.reserve(FIRST_VISITS);
    pass.path
        .reserve(FIRST_VISITS.saturating_sub(pass.path.len()));
    for state in context.problem().starts() {
        let (cost, depth) = (P::Cost::ZERO, 0);
        if !context.is_dead_end(&state) {
            match M::at_least(context, &state, depth, cost) {
                Some(measure) if measure <= bound => {
                    pass.pending.push(Visit { state, cost, depth });
                }
                measure => pass.cut(measure),
            }
        }
    }
    if !pass.pending.is_empty() {
        context.note_iteration();
    }
}

/// Room for a short search, which would else spend much of its time on growing the stacks.
const FIRST_VISITS: usize = 32;

/// The loop is a method of the problem, so that it is compiled in one unit with the rules. Those are then
/// inlined although the user has not asked for it.
pub(super) trait Descend: SearchProblem + Sized {
    /// Goes on with a pass, and says whether the path came to a goal. It also ends when the next state
    /// lies at the depth `floor`, or after `steps` states.
    #[inline(never)]
    fn descend<M: Measure<Self>>(
        &self,
        context: &mut Context<'_, Self>,
        pass: &mut PassOf<Self, M>,
        mut table: Option<&mut (dyn Table<Self, M::Bound> + '_)>,
        floor: u32,
        steps: u64,
    ) -> Result<bool, StopReason> {
        let bound = pass.bound;
        for _ in 0..steps {
            let Some(next) = pass.pending.last().filter(|next| next.depth != floor) else {
                break;
            };
            let is_goal = self.is_goal(&next.state);
            if !is_goal {
                context.checkpoint(pass.pending.len(), || pass.bytes(self, table.as_deref()))?;
            }
            // A move would read in one piece what was just written in parts, which stalls a processor.
            let Visit { state, cost, depth } = next.clone();
            pass.pending.pop();
            if context.is_dead_end(&state)
                || (table.as_mut())
                    .is_some_and(|it| !it.admits(context, state.clone(), M::so_far(depth, cost)))
            {
                continue;
            }
            pass.path.truncate(depth as usize);
            pass.path.push(Visit {
                state: state.clone(),
                cost,
                depth,
            });
            // A start stands in for its own parent, which spares each successor a test.
            let (parent, mut moves_back) = (&pass.path[depth.saturating_sub(1) as usize], 0);
            if parent.cost == cost && ends_in_free_loop(&pass.path) {
                continue;
            }
            context.note_reached(&state, (depth > 0).then_some(&parent.state), cost);
            if is_goal {
                return Ok(true);
            }
            context.expand_pruned(
                &state,
                cost,
                #[inline(always)]
                |context, state, cost| {
                    if state == parent.state {
                        return moves_back += 1;
                    }
                    let depth = depth + 1;
                    match M::at_least(context, &state, depth, cost) {
                        Some(measure) if measure <= bound => {
                            pass.pending.push(Visit { state, cost, depth });
                        }
                        // Cuts beyond a loop are no reason for another pass. Ignoring them lets an
                        // unsolvable search end.
                        Some(measure)
                            if pass.next_bound.is_none_or(|lowest| measure < lowest)
                                && !has_loop(
                                    &pass.path,
                                    table.as_ref().is_some_and(|it| !it.is_full()),
                                ) =>
                        {
                            pass.next_bound = Some(measure);
                        }
                        _ => {}
                    }
                },
            );
            context.stats_mut().generated -= moves_back;
        }
        Ok(false)
    }
}

impl<P: SearchProblem> Descend for P {}

/// Whether `path` came back to its last state by free moves, which no bound would ever cut.
#[cold]
fn ends_in_free_loop<S: Eq, C: Cost>(path: &[Visit<S, C>]) -> bool {
    path.split_last().is_some_and(|(end, earlier)| {
        let mut free = earlier.iter().rev().take_while(|it| it.cost == end.cost);
        free.any(|it| it.state == end.state)
    })
}

/// A path has none while a table keeps loops off it.
#[cold]
#[inline(never)]
fn has_loop<S: Eq + Hash, C>(path: &[Visit<S, C>], is_guarded: bool) -> bool {
    let hasher = foldhash::fast::FixedState::default();
    let mut seen =
        HashSet::with_capacity_and_hasher(if is_guarded { 0 } else { path.len() }, hasher);
    !is_guarded && !path.iter().all(|visit| seen.insert(&visit.state))
}

impl<S, C, K: Cost> Pass<S, C, K> {
    pub(super) const EMPTY: Self = Self {
        bound: K::ZERO,
        next_bound: None,
        pending: Vec::new(),
        path: Vec::new(),
    };
}

impl<S: Clone, C, K: Cost> Pass<S, C, K> {
    pub(super) fn cut(&mut self, measure: Option<K>) {
        if measure.is_some_and(|measure| self.next_bound.is_none_or(|lowest| measure < lowest)) {
            self.next_bound = measure;
        }
    }

    /// Offers the ways to the last state that was expanded, and to the next.
    pub(super) fn note_paths(&self, context: &mut Context<'_, impl SearchProblem<State = S>>) {
        context.note_path(self.states());
        if let Some(next) = self.pending.last() {
            let way = self.path[..next.depth as usize].iter().chain([next]);
            context.note_path(way.map(|visit| visit.state.clone()).collect());
        }
    }

    pub(super) fn states(&self) -> Vec<S> {
        self.path.iter().map(|visit| visit.state.clone()).collect()
    }

    fn bytes<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        table: Option<&(dyn Table<P, K> + '_)>,
    ) -> usize {
        let visits = self.path.iter().chain(&self.pending);
        let owning = visits.take_while(|_| std::mem::needs_drop::<S>());
        (self.path.len() + self.pending.len()) * size_of::<Visit<S, C>>()
            + owning
                .map(|it| problem.heap_bytes(&it.state))
                .sum::<usize>()
            + table.map_or(0, Table::bytes)
    }
}

/// What a pass bounds: all that sets IDDFS and IDA* apart.
pub(super) trait Measure<P: SearchProblem> {
    type Bound: Cost;
    const GUARANTEE: Guarantee;

    /// How far a path of this depth and cost has come.
    fn so_far(depth: u32, cost: P::Cost) -> Self::Bound;

    /// The least that a route through `state` can measure, if it can stay within the cost limit.
    fn at_least(
        context: &mut Context<'_, P>,
        state: &P::State,
        depth: u32,
        cost: P::Cost,
    ) -> Option<Self::Bound>;

    /// Records what it means for the cost that no route measures less than `bound`.
    fn note_lower_bound(context: &mut Context<'_, P>, bound: Self::Bound);
}

pub(super) enum Moves {}

impl<P: SearchProblem> Measure<P> for Moves {
    type Bound = u32;
    const GUARANTEE: Guarantee = Guarantee::FewestMoves;

    #[inline(always)]
    fn so_far(depth: u32, _: P::Cost) -> u32 {
        depth
    }

    #[inline(always)]
    fn at_least(
        context: &mut Context<'_, P>,
        state: &P::State,
        depth: u32,
        _: P::Cost,
    ) -> Option<u32> {
        Some(depth + u32::from(!context.problem().is_goal(state)))
    }

    fn note_lower_bound(context: &mut Context<'_, P>, bound: u32) {
        if let Some(step) = context.uniform_cost() {
            context.note_lower_bound(
                (0..bound).fold(P::Cost::ZERO, |sum, _| sum.saturating_add(step)),
            );
        }
    }
}

pub(super) enum TotalCost {}

impl<P: SearchProblem> Measure<P> for TotalCost {
    type Bound = P::Cost;
    const GUARANTEE: Guarantee = Guarantee::Optimal;

    #[inline(always)]
    fn so_far(_: u32, cost: P::Cost) -> P::Cost {
        cost
    }

    #[inline(always)]
    fn at_least(
        context: &mut Context<'_, P>,
        state: &P::State,
        _: u32,
        cost: P::Cost,
    ) -> Option<P::Cost> {
        let estimate = context.heuristic(state);
        context.add(cost, estimate)
    }

    fn note_lower_bound(context: &mut Context<'_, P>, bound: P::Cost) {
        context.note_lower_bound(bound);
    }
}
