//! The pattern databases of a problem's abstractions, as its heuristic.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::numbered::{Numbered, units};
use super::simpler::Simpler;
use super::{BuildError, PatternDatabase};
use crate::graph::{Numbering, moves_from};
use crate::slots::hash_of;
use crate::wording::shown;
use crate::{
    Abstractions, Budget, Capability, Context, Cost, Error, Search, SearchProblem, StopReason,
    Unfinished,
};

/// Before a table is built, its abstraction is tried on this many states of a random walk.
const TRIAL_STEPS: usize = 64;

/// A table of distances for each of a problem's [`Abstractions`]. The highest is a heuristic.
///
/// ```
/// use statewalk::{Abstractions, Search, SearchProblem, capability::forget, engines::AStar};
///
/// /// A lock of three dials. A move turns one dial and the next.
/// struct Lock([u8; 3]);
///
/// impl SearchProblem for Lock {
///     type State = [u8; 3];
///     type Action = usize;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = [u8; 3]> {
///         [self.0]
///     }
///
///     fn is_goal(&self, dials: &[u8; 3]) -> bool {
///         *dials == [0; 3]
///     }
///
///     fn successors(&self, dials: &[u8; 3], mut emit: impl FnMut(usize, [u8; 3], u32)) {
///         for first in 0..3 {
///             let turn = |at| (dials[at] + u8::from(at == first || at == first + 1)) % 10;
///             emit(first, std::array::from_fn(turn), 1);
///         }
///     }
///
///     fn abstractions(&self) -> Option<impl Abstractions<[u8; 3]>> {
///         Some(forget(|&[a, b, _]: &[u8; 3]| [a, b, 0]).or(|&[_, b, c]| [0, b, c]))
///     }
/// }
///
/// let lock = Lock([7, 2, 1]);
/// let tables = Search::new(&lock).build_tables()?;
/// let report = Search::new(&lock).tables(&tables).run(&mut AStar::new())?;
/// assert_eq!(report.cost(), Some(12));
/// # Ok::<(), statewalk::Unfinished>(())
/// ```
pub struct Tables<S> {
    list: Vec<Table<S>>,
    /// From [`Abstractions::goal`].
    goal: Option<(S, u64)>,
    /// Whether they were filled from the goals, so that a state which they lack reaches none.
    is_backward: bool,
}

struct Table<S> {
    simple: Numbering<S>,
    distances: PatternDatabase,
    unit: f64,
    /// What stands for a state that reaches no goal: more than any other distance. To call it a dead
    /// end would let a false abstraction end a search as unsolvable, before any move could expose it.
    beyond: u8,
}

impl<P: SearchProblem> Search<'_, P> {
    /// Builds the tables of the problem's abstractions, within the limits. An observer hears of the
    /// progress. A reversal or an indexing is used if there is one.
    ///
    /// # Errors
    ///
    /// If a limit is reached, the problem has no abstractions, or one is seen to be false.
    pub fn build_tables(self) -> Result<Tables<P::State>, Unfinished> {
        let (budget, mut context) = (self.0.limits.start(), Context::begin(self.0));
        context.require(&[Capability::Abstractions])?;
        let mut tables = Tables {
            list: Vec::new(),
            goal: context.problem().abstractions().and_then(|it| it.goal()),
            is_backward: context.has(Capability::Reversal),
        };
        let end = tables.fill(&mut context, &budget);
        context.settle(end.map(|()| tables))
    }
}

impl<S: Clone + Eq + Hash + Debug> Tables<S> {
    fn fill<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
        budget: &Budget,
    ) -> Result<(), StopReason> {
        let problem = context.problem();
        let Some(abstractions) = problem.abstractions() else {
            return Ok(());
        };
        for which in 0..abstractions.count() {
            let simpler = Simpler::new(problem, &abstractions, which, self.is_backward);
            for state in random_walk(problem).take(TRIAL_STEPS) {
                if let Some(cause) = simpler.refute(&state) {
                    context.fail(|| disproved(cause));
                }
                context.test_limits(0)?;
            }
            let (graph, mut simple) = Numbered::explore(context, &simpler, self.bytes())?;
            let room = budget
                .max_bytes()
                .saturating_sub(self.bytes() + graph.bytes() + simple.bytes());
            let limits = budget.left().expanded(u64::MAX).memory(room);
            let distances = PatternDatabase::builder().limits(&limits).build(&graph);
            let distances = distances.map_err(|error| match error {
                BuildError::Stopped(reason) => reason,
                BuildError::Invalid(_) => StopReason::GaveUp,
            })?;
            // The next case that shares a table might number its states in another way.
            if self.goal.is_none() && context.has(Capability::Indexing) {
                simple.try_indexing(problem);
            }
            let known = distances
                .distances
                .iter()
                .filter(|&&it| it != PatternDatabase::UNREACHABLE);
            let (unit, beyond) = (graph.unit, known.max().map_or(1, |farthest| farthest + 1));
            self.list.push(Table {
                simple,
                distances,
                unit,
                beyond,
            });
        }
        Ok(())
    }

    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        self.list
            .iter()
            .map(|it| it.simple.bytes() + it.simple.len())
            .sum()
    }

    /// Whether they serve `problem` too: it names the same [goal](Abstractions::goal) as the one that
    /// they were built for, and they cover its starts.
    pub fn serve<P: SearchProblem<State = S>>(&self, problem: &P) -> bool {
        let covers = |start| self.distances(problem, &start).all(|it| it.is_some());
        self.goal.is_some()
            && problem
                .abstractions()
                .is_some_and(|it| it.count() == self.list.len() && it.goal() == self.goal)
            && problem.starts().into_iter().all(covers)
    }

    /// What each table says of `state`, if it covers that.
    #[inline]
    fn distances<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        state: &S,
    ) -> impl Iterator<Item = Option<u8>> {
        (0..self.list.len()).map(move |which| self.distance(problem, which, state))
    }

    #[inline]
    fn distance<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        which: usize,
        state: &S,
    ) -> Option<u8> {
        let (table, simple) = (
            &self.list[which],
            problem.abstractions()?.simplify(which, state),
        );
        match table.simple.find(problem, &simple) {
            Some(node) => Some(table.distances.distance(node).min(table.beyond)),
            None => self.is_backward.then_some(table.beyond),
        }
    }
}

/// What a search asks of [`Tables`]. A problem that wraps another implements it to pass them on.
pub trait Lookups<P: SearchProblem> {
    /// The highest lower bound that any table has for `state`.
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost;

    /// Holds each real move from `state` against each table.
    ///
    /// # Errors
    ///
    /// [`Error::Disproved`], if a table overestimates or lacks a state that it must have.
    fn test(&self, problem: &P, state: &P::State) -> Result<(), Error>;
}

impl<P: SearchProblem> Lookups<P> for Tables<P::State> {
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        let distances = self.distances(problem, state).zip(&self.list);
        let bounds =
            distances.map(|(distance, table)| f64::from(distance.unwrap_or(0)) * table.unit);
        P::Cost::from_f64(bounds.fold(0.0, f64::max))
    }

    fn test(&self, problem: &P, state: &P::State) -> Result<(), Error> {
        for (which, table) in self.list.iter().enumerate() {
            // A canonical form may lie outside a table that was filled from the starts.
            let (Some(here), mut refuted) = (self.distance(problem, which, state), None) else {
                continue;
            };
            problem.successors(state, |action, next, cost| {
                let (there, is_goal) =
                    (self.distance(problem, which, &next), problem.is_goal(&next));
                let how = match there.map(u32::from) {
                    _ if cost > P::Cost::MAX => return,
                    None => "whose simpler state is not in the table",
                    Some(1..) if is_goal => {
                        "a goal whose simpler state is no goal (`towards` can name the goal)"
                    }
                    Some(there)
                        if u32::from(here) > there.saturating_add(units(cost, table.unit)) =>
                    {
                        "which the table puts nearer to a goal than one such move could bring it"
                    }
                    Some(_) => return,
                };
                let (action, state, next) = (shown(&action), shown(state), shown(&next));
                refuted = Some(format!(
                    "for abstraction {}, the move {action} from {state} leads to {next}, {how}",
                    which + 1
                ));
            });
            refuted.map_or(Ok(()), |cause| Err(disproved(cause)))?;
        }
        Ok(())
    }
}

impl<S> Debug for Tables<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables = self.list.iter().map(|table| &table.distances);
        formatter.debug_list().entries(tables).finish()
    }
}

/// Real states from a start on, the same in every run.
fn random_walk<P: SearchProblem>(problem: &P) -> impl Iterator<Item = P::State> {
    let mut steps = 0_u64;
    std::iter::successors(problem.starts().into_iter().next(), move |state| {
        let mut moves = moves_from(problem, state);
        steps += 1;
        let choice = usize::try_from(hash_of(&steps) >> 40)
            .ok()?
            .checked_rem(moves.len())?;
        (!problem.is_goal(state)).then(|| moves.swap_remove(choice).next)
    })
}

fn disproved(cause: String) -> Error {
    let capability = Capability::Abstractions;
    Error::Disproved { capability, cause }
}
