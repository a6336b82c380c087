//! Filling the graph, breadth-first, so that the first way to a state has the fewest moves.

use super::clock::share;
use super::space::{Edge, Origin, Space};
use crate::graph::{Move, moves_from};
use crate::wording::counted;
use crate::{Budget, Error, SearchProblem, Unfinished};

/// Bounds the memory of a space whose states have very many moves.
const MOST_MOVES_A_STATE: usize = 64;
/// What a node takes beside its states, with what the tests keep of it.
const BYTES_A_NODE: usize = 160;

impl<P: SearchProblem> Space<'_, P> {
    /// Goals are expanded last, and only if all else fits the budget. Says whether that was all.
    pub(super) fn explore(&mut self) -> bool {
        let time = share(&self.clock.budget, 5);
        self.problem.begin(&self.clock.budget.left());
        for start in self.list_starts() {
            let id = self.reach(start, Origin::Start);
            self.starts.push(id);
        }
        self.has_all_in_play = self.spread(0, false, self.budget, &time) && self.has_all_starts();
        self.in_play = (self.reached, self.edges.len());
        self.has_all = self.has_all_in_play && self.spread(0, true, self.budget, &time);
        self.cause = if self.reached.max(self.starts.len()) > self.budget {
            format!("the budget of {}", counted(self.budget, "state"))
        } else if self.edges.len() / MOST_MOVES_A_STATE > self.budget {
            format!("the budget of {MOST_MOVES_A_STATE} moves a state")
        } else if self.bytes > self.max_bytes {
            self.budget = self.reached;
            "the memory limit".to_owned()
        } else if self.clock.is_cancelled() {
            "cancelling".to_owned()
        } else {
            "the time budget".to_owned()
        };
        self.has_all
    }

    pub(super) fn list_starts(&self) -> Vec<P::State> {
        let starts = self.problem.starts().into_iter();
        starts.take(self.budget.saturating_add(1)).collect()
    }

    pub(super) fn has_all_starts(&self) -> bool {
        self.starts.len() <= self.budget
    }

    /// Follows routes that engines found beyond the explored part, and explores around them.
    ///
    /// Each move is asked of the rules again, so a wrong route adds nothing false. It answers as
    /// [`explore`](Self::explore) did.
    pub(super) fn follow(&mut self, routes: &[&[P::State]]) -> bool {
        // An engine's own limit may have cut a move short, which is no failure of the check.
        self.problem.begin(&self.clock.budget.left());
        if !self.has_all_in_play {
            let (known, time) = (self.reached, share(&self.clock.budget, 4));
            self.max_bytes = self.max_bytes.saturating_add(self.max_bytes / 4);
            for route in routes {
                for state in route.iter().take_while(|_| time.test(0).is_ok()) {
                    match self.nodes.get_index_of(state) {
                        Some(id) if self.is_open(id) => self.expand(id),
                        Some(id) if !self.nodes[id].is_goal => {}
                        _ => break,
                    }
                }
            }
            let room = self.reached.saturating_add(self.budget / 4);
            self.spread(known, false, room, &time);
            self.in_play = (self.reached, self.edges.len());
        }
        self.has_all
    }

    /// Expands the nodes from `first` on and all that they lead to, and says whether that was finished.
    fn spread(&mut self, first: usize, passes_goals: bool, room: usize, time: &Budget) -> bool {
        let mut id = first;
        while id < self.reached {
            if self.is_open(id) || passes_goals && self.nodes[id].edges.is_none() {
                let size = self.reached.max(self.edges.len() / MOST_MOVES_A_STATE);
                let is_full = size > room || self.bytes > self.max_bytes;
                if is_full || time.test(0).is_err() || self.unfinished().is_some() {
                    return false;
                }
                self.expand(id);
            }
            id += 1;
        }
        true
    }

    fn expand(&mut self, from: usize) {
        let first = self.edges.len();
        let moves = self.ask(from, "`successors`", |it| moves_from(self.problem, it));
        for (edge, Move { action, next, cost }) in (first..).zip(moves) {
            // The edge comes first, so that a panic at the new state has its route.
            let to = self.reached;
            self.edges.push(Edge {
                from,
                to,
                action,
                cost,
            });
            self.edges[edge].to = self.reach(next, Origin::Edge(edge));
            self.bytes += size_of::<Edge<P>>();
        }
        self.nodes[from].edges = Some(first..self.edges.len());
    }

    fn reach(&mut self, state: P::State, origin: Origin) -> usize {
        if let Some((known, _, node)) = self.nodes.get_full_mut(&state) {
            node.twin = Some(state);
            return known;
        }
        self.bytes += BYTES_A_NODE + 2 * (size_of_val(&state) + self.problem.heap_bytes(&state));
        let id = self.add(state, origin);
        self.reached = self.nodes.len();
        self.nodes[id].is_goal = self.ask(id, "`is_goal`", |it| self.problem.is_goal(it));
        id
    }

    /// Why the rules cannot be trusted to have listed every move, if so.
    pub(super) fn unfinished(&self) -> Option<Unfinished> {
        match self.problem.failure() {
            Some(cause) => Some(Error::Rules { cause }.into()),
            None => self.problem.stop_reason().map(Unfinished::Stopped),
        }
    }

    /// What was not explored, and why.
    pub(super) fn left_out(&self) -> Option<String> {
        let rest = match self.all().filter(|&id| self.is_open(id)).count() {
            _ if self.has_all => return None,
            _ if self.has_all_in_play => "left out only states that lie beyond a goal".to_owned(),
            0 => "ended before they were known to be all".to_owned(),
            open => format!("left {open} of the states unexpanded, and all beyond them"),
        };
        Some(format!("{} {rest}", self.cause))
    }
}
