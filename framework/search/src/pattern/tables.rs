//! The pattern databases of a problem's abstractions, as its heuristic.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::refute::refute;
use crate::cost::{greater, is_infinite};
use crate::distances::Flood;
use crate::graph::{Form, Numbering, exceeds, moves_from};
use crate::slots::hash_of;
use crate::wording::shown;
use crate::{
    Abstractions, Capability, Context, Cost, Error, Search, SearchProblem, StopReason, Unfinished,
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
pub struct Tables<S, C> {
    list: Vec<Table<S, C>>,
    /// From [`Abstractions::goal`].
    goal: Option<(S, u64)>,
}

struct Table<S, C> {
    simple: Numbering<S>,
    distances: Vec<C>,
    /// The distance of a state that it lacks. One that was filled from the goals lacks only those that
    /// reach none.
    otherwise: Option<C>,
}

impl<P: SearchProblem> Search<'_, P> {
    /// Builds the tables of the problem's abstractions, within the limits. An observer hears of the
    /// progress. A reversal is used if there is one.
    ///
    /// # Errors
    ///
    /// If a limit is reached, the problem has no abstractions, or one is seen to be false.
    pub fn build_tables(self) -> Result<Tables<P::State, P::Cost>, Unfinished> {
        let (mut context, _) = self.for_flood();
        let abstractions = context.problem().abstractions();
        let abstractions = (abstractions.filter(|_| context.has(Capability::Abstractions)))
            .ok_or(Error::Missing(Capability::Abstractions))?;
        let (list, goal) = (Vec::new(), abstractions.goal());
        let mut tables = Tables { list, goal };
        let end = (0..abstractions.count()).try_for_each(|which| {
            context.other_bytes = tables.bytes();
            Table::fill(&mut context, &abstractions, which).map(|table| tables.list.push(table))
        });
        context.settle(end.map(|()| tables))
    }
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> Table<S, C> {
    fn fill<P: SearchProblem<State = S, Cost = C>>(
        context: &mut Context<'_, P>,
        abstractions: &impl Abstractions<S>,
        which: usize,
    ) -> Result<Self, StopReason> {
        let (problem, is_backward) = (context.problem(), context.has(Capability::Reversal));
        for state in random_walk(problem).take(TRIAL_STEPS) {
            if let Some(cause) = refute(problem, abstractions, which, is_backward, &state) {
                context.fail(|| disproved(cause));
            }
            context.test_limits(0)?;
        }
        let mut flood = Flood::new(context, Form::Simpler(which), C::MAX);
        if let Some((goal, _)) = abstractions.goal().filter(|_| !is_backward) {
            flood.add_goal(context, goal);
        }
        flood.spread(context)?;
        // To call a state that reaches no goal a dead end would let a false abstraction end a search as
        // unsolvable, before any move could expose it. So it only lies beyond all others.
        let costs = (0..flood.numbering.len()).map(|node| flood.tree.cost(node));
        let farthest = costs.clone().flatten().fold(C::ZERO, greater);
        let beyond = greater(farthest, C::from_f64(farthest.to_f64() + 1.0));
        Ok(Self {
            distances: costs.map(|cost| cost.unwrap_or(beyond)).collect(),
            simple: flood.numbering,
            otherwise: is_backward.then_some(beyond),
        })
    }

    #[inline]
    fn distance(&self, problem: &impl SearchProblem<State = S>, state: &S) -> Option<C> {
        let node = self.simple.find(problem, state);
        node.map(|node| self.distances[node]).or(self.otherwise)
    }
}

impl<S: Clone + Eq + Hash + Debug, C: Cost> Tables<S, C> {
    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        let bytes = |it: &Table<S, C>| it.simple.bytes() + size_of_val(it.distances.as_slice());
        self.list.iter().map(bytes).sum()
    }

    /// Whether they serve `problem` too: it names the same [goal](Abstractions::goal) as the one that
    /// they were built for, and they cover its starts.
    pub fn serve(&self, problem: &impl SearchProblem<State = S>) -> bool {
        let covers = |start| (self.list.iter()).all(|it| it.distance(problem, &start).is_some());
        let named = problem
            .abstractions()
            .and_then(|it| Some((it.count(), it.goal()?)));
        named.is_some_and(|(count, goal)| count == self.list.len() && Some(goal) == self.goal)
            && problem.starts().into_iter().all(covers)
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

impl<P: SearchProblem> Lookups<P> for Tables<P::State, P::Cost> {
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        let distances = (self.list.iter()).filter_map(|table| table.distance(problem, state));
        distances.fold(P::Cost::ZERO, greater)
    }

    fn test(&self, problem: &P, state: &P::State) -> Result<(), Error> {
        let mut end = Ok(());
        for (number, table) in (1..).zip(&self.list) {
            // A canonical form may lie outside a table that was filled from the starts.
            let Some(here) = table.distance(problem, state) else {
                continue;
            };
            problem.successors(state, |action, next, cost| {
                let how = match table.distance(problem, &next) {
                    _ if is_infinite(cost) || !cost.is_valid() || end.is_err() => return,
                    None => "whose simpler state is not in the table",
                    Some(there) if there > P::Cost::ZERO && problem.is_goal(&next) => {
                        "a goal whose simpler state is no goal (`towards` can name the goal)"
                    }
                    Some(there) if exceeds(here, there.saturating_add(cost), 1) => {
                        "which the table puts nearer to a goal than one such move could bring it"
                    }
                    Some(_) => return,
                };
                let (action, state, next) = (shown(&action), shown(state), shown(&next));
                end = Err(disproved(format!(
                    "for abstraction {number}, the move {action} from {state} leads to {next}, {how}"
                )));
            });
        }
        end
    }
}

impl<S, C> Debug for Tables<S, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Tables").finish_non_exhaustive()
    }
}

/// Real states from a start on, the same in every run.
fn random_walk<P: SearchProblem>(problem: &P) -> impl Iterator<Item = P::State> {
    let mut steps = 0_u64;
    std::iter::successors(problem.starts().into_iter().next(), move |state| {
        let mut moves = moves_from(problem, state);
        steps += 1;
        let choice = ((hash_of(&steps) >> 40) as usize).checked_rem(moves.len())?;
        (!problem.is_goal(state)).then(|| moves.swap_remove(choice).next)
    })
}

fn disproved(cause: String) -> Error {
    let capability = Capability::Abstractions;
    Error::Disproved { capability, cause }
}
