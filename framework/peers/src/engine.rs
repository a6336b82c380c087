//! Running one of `pathfinding`'s searches.

use std::cell::RefCell;

use pathfinding::prelude::{astar, bfs, dijkstra, fringe, idastar, iddfs};
use statewalk::{
    Context, Cost, Engine, Guarantee, Route, SearchProblem, Solution, StopReason, Verdict,
};

use crate::adapter::Adapter;
use crate::wrappers::Node;

/// A search of the `pathfinding` crate. It obeys every limit, and uses no indexing or dominance.
///
/// Its peak bytes and peak frontier are estimates. With several starts it searches from each in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pathfinding {
    /// Finds the fewest moves.
    Bfs,
    /// Optimal.
    Dijkstra,
    /// Optimal.
    AStar,
    /// Optimal.
    Fringe,
    /// Finds the fewest moves, and keeps no table of states.
    Iddfs,
    /// Optimal, and keeps no table of states.
    IdaStar,
}

impl<P: SearchProblem> Engine<P> for Pathfinding {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let guarantee = match self {
            Self::Bfs | Self::Iddfs => Guarantee::FewestMoves,
            _ => Guarantee::Optimal,
        };
        let is_better = |new: &Route<P>, old: &Route<P>| match guarantee {
            Guarantee::FewestMoves => new.actions().len() < old.actions().len(),
            _ => new.cost() < old.cost(),
        };
        let tracks_costs = context.is_observed() || context.max_cost() < P::Cost::MAX;
        let (problem, mut best) = (context.problem(), None::<Solution<P>>);
        for start in problem.starts() {
            let mut states = self.states_from(context, &start, tracks_costs)?;
            // The route's cost may overflow. With costs tracked, the context leaves such routes out.
            if !tracks_costs
                && (states.clone()).is_some_and(|it| Route::through(problem, it).is_err())
            {
                states = self.states_from(context, &start, true)?;
            }
            if let Some(found) = states.map_or(Ok(None), |it| context.solved(it, guarantee))?
                && (best.as_ref()).is_none_or(|best| is_better(found.route(), best.route()))
            {
                best = Some(found);
            }
        }
        best.map_or_else(|| context.exhausted(guarantee), |it| Ok(Some(it)))
    }
}

impl Pathfinding {
    fn states_from<P: SearchProblem>(
        self,
        context: &mut Context<'_, P>,
        start: &P::State,
        tracks_costs: bool,
    ) -> Result<Option<Vec<P::State>>, StopReason> {
        // An `IndexMap` entry with its hash and parent.
        let state_bytes = match self {
            Self::Iddfs | Self::IdaStar => 0,
            Self::Bfs => size_of::<(u64, P::State, usize)>(),
            _ => size_of::<(u64, P::State, (usize, P::Cost))>(),
        };
        let adapter = RefCell::new(Adapter::new(context, start, state_bytes, tracks_costs));
        let moves = |node: &Node<P::State>| adapter.borrow_mut().successors(node);
        let states = |node: &Node<P::State>| moves(node).into_iter().map(|(next, _)| next);
        let heuristic = |node: &Node<P::State>| adapter.borrow_mut().heuristic(node);
        let is_goal = |node: &Node<P::State>| adapter.borrow().is_goal(node);
        let start = Node(start.clone());
        let path = match self {
            Self::Bfs => bfs(&start, states, is_goal),
            Self::Iddfs => iddfs(start, states, is_goal),
            Self::Dijkstra => dijkstra(&start, moves, is_goal).map(|(path, _)| path),
            Self::AStar => astar(&start, moves, heuristic, is_goal).map(|(path, _)| path),
            Self::Fringe => fringe(&start, moves, heuristic, is_goal).map(|(path, _)| path),
            Self::IdaStar => idastar(&start, moves, heuristic, is_goal).map(|(path, _)| path),
        };
        let path = path.map(|path| path.into_iter().map(|Node(state)| state).collect());
        if let Err(reason) = adapter.into_inner().finish() {
            context.note_path(path.unwrap_or_default());
            return Err(reason);
        }
        Ok(path)
    }
}
