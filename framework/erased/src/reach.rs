//! How far one can get in a case that has no solution.

use indexmap::IndexSet;
use statewalk::{Capability, Limits, Search};
use statewalk_kit::Position;
use statewalk_kit::host::Preparer;

use crate::answer::Walk;
use crate::case::{AnyProblem, Case};

use crate::walk::fits;

/// A clock or a set of keys in the state can give a tiny maze a billion states. So the search ends
/// once it has doubled, and added this many states, without coming to a new cell.
const PATIENCE: usize = 200_000;
/// How many times longer than the way to the furthest cell an attempt may be.
const MOST_DETOUR: usize = 3;

/// The cells that the rules let one come to.
#[derive(Clone, Debug)]
pub struct Reach {
    /// Each cell once, the nearest first.
    pub cells: Vec<Position>,
    /// False if there were too many states to visit.
    pub is_whole: bool,
    /// The cheapest way to the state that looks nearest a goal, or else to the furthest.
    pub walk: Option<Walk>,
}

impl dyn Case + '_ {
    /// Visits the states that the rules allow, dead ends included.
    pub fn reach(&self, limits: &Limits, preparer: &Preparer) -> Reach {
        let (problem, locate) = (&AnyProblem::new(self), self.locator());
        let search = Search::new(problem).without(Capability::DeadEnds);
        let mut states = search.limits(limits).nearest_first();
        let (mut cells, mut is_whole, mut count_at_new_cell) = (IndexSet::new(), true, 0);
        let (mut nearest, mut furthest, mut last) = (None, None, None);
        for (count, found) in states.by_ref().enumerate() {
            let (Ok((state, _)), true) = (found, count <= 2 * count_at_new_cell + PATIENCE) else {
                is_whole = false;
                break;
            };
            let estimate = self.heuristic(&state);
            if nearest
                .as_ref()
                .is_none_or(|(_, lowest)| estimate < *lowest)
            {
                nearest = Some((state.clone(), estimate));
            }
            if locate(&state).is_some_and(|cell| cells.insert(cell)) {
                (furthest, count_at_new_cell) = (Some(state.clone()), count);
            }
            last = Some(state);
        }
        let route = |state: Option<_>| states.route(&state?);
        let nearest = route(nearest.map(|it| it.0)).filter(|it| !it.actions().is_empty());
        let attempt = nearest.or_else(|| {
            // The last state of all shows more, as of fetching keys, unless its way is mere pacing.
            let furthest = route(furthest)?;
            let most = MOST_DETOUR * furthest.states().len();
            let longest = route(last).filter(|it| is_whole && it.states().len() <= most);
            Some(longest.unwrap_or(furthest))
        });
        drop(states);
        let attempt = attempt.filter(|it| fits(it.actions().len(), preparer).is_ok());
        Reach {
            cells: cells.into_iter().collect(),
            is_whole,
            walk: attempt.map(|route| self.walk(&*self.typed(&route), limits, preparer)),
        }
    }
}
