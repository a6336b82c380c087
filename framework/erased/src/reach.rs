//! How far one can get in a case that has no solution.

use std::collections::VecDeque;

use indexmap::IndexSet;
use statewalk::{
    Capability, Context, Engine, Keep, Limits, NodeId, Reached, Route, Search, StopReason, Verdict,
};
use statewalk_kit::Position;
use statewalk_kit::host::Preparer;

use crate::answer::Walk;
use crate::case::{AnyProblem, Case};
use crate::value::AnyState;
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
    /// The shortest way to the state that looks nearest a goal, or else to the furthest.
    pub walk: Option<Walk>,
}

impl dyn Case + '_ {
    /// Visits the states that the rules allow, dead ends included.
    pub fn reach(&self, limits: &Limits, preparer: &Preparer) -> Reach {
        let problem = &AnyProblem::new(self);
        let mut flood = Flood::default();
        // Engines skip dead ends, which are just what a user wants to see here.
        let search = Search::new(problem).without(Capability::DeadEnds);
        let report = search.limits(limits).run(&mut flood);
        let is_shown = !flood.attempt.is_empty() && fits(flood.attempt.len(), preparer).is_ok();
        let route = Route::through(problem, flood.attempt)
            .ok()
            .filter(|_| is_shown);
        Reach {
            cells: flood.cells.into_iter().collect(),
            is_whole: report.is_ok_and(|report| report.stop().is_none()),
            walk: route.map(|route| self.walk(&*self.typed(&route), limits, preparer)),
        }
    }
}

/// A breadth-first search that seeks no goal, and notes cells.
#[derive(Default)]
struct Flood {
    cells: IndexSet<Position>,
    attempt: Vec<AnyState>,
}

impl<'a> Engine<AnyProblem<'a>> for Flood {
    fn search(&mut self, context: &mut Context<'_, AnyProblem<'a>>) -> Verdict<AnyProblem<'a>> {
        let (problem, mut table) = (context.problem(), Reached::new());
        let locate = problem.case.locator();
        let mut reached = table.begin(context, Keep::FIRST.unpruned());
        let mut queue = VecDeque::new();
        reached.add_starts(context, |_, start, _, _| queue.push_back(start));
        let (mut nearest, mut furthest, mut verdict) = (None, None, Ok(None));
        while let Some(node) = queue.pop_front() {
            let state = reached.state(node).into_owned();
            let estimate = context.heuristic(&state);
            if nearest.is_none_or(|(_, lowest)| estimate < lowest) {
                nearest = Some((node, estimate));
            }
            if locate(&state).is_some_and(|cell| self.cells.insert(cell)) {
                furthest = Some(node);
            }
            let cell_bytes = self.cells.capacity() * 4 * size_of::<Position>();
            let end = if node.index() > 2 * furthest.map_or(0, NodeId::index) + PATIENCE {
                Err(StopReason::GaveUp)
            } else {
                context.checkpoint(queue.len(), || reached.bytes().saturating_add(cell_bytes))
            };
            if let Err(reason) = end {
                verdict = Err(reason);
                break;
            }
            reached.expand(context, node, |_, next, _, _| queue.push_back(next));
        }
        let nearest = nearest.map(|(node, _)| node);
        let end = nearest.filter(|&node| reached.parent(node).is_some());
        let path = |node: Option<_>| node.map_or_else(Vec::new, |node| reached.path(node));
        self.attempt = path(end.or(furthest));
        if end.is_none() && queue.is_empty() {
            // The last state of all shows more, as of fetching keys, unless its way is mere pacing.
            let longest = path(reached.nodes().next_back());
            if longest.len() <= MOST_DETOUR * self.attempt.len() {
                self.attempt = longest;
            }
        }
        verdict
    }
}
