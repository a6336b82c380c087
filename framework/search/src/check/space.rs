//! The explored part of a problem, as a graph that trusts none of its capabilities.
//!
//! A route ends at its first goal, so goals are expanded last, and only if all else fits the
//! budget. What lies beyond them matters to `explore` alone, and is not *in play*.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::clock::Clock;
use super::fault::guarded;
use super::report::Pass;
use super::{Fault, Promise};
use crate::graph::{Edge, Move, moves_from};
use crate::wording::{counted, listed, shown};
use crate::{Cost, Error, Limits, SearchProblem, Unfinished};

/// Bounds the memory of a space whose states have very many moves.
const MOST_MOVES_A_STATE: usize = 64;

/// Under a memory limit the graph may take this part of it. The engines and the tests take the rest.
const GRAPH_PART: usize = 4;
/// What a node takes beside its states, with what the tests keep of it.
const BYTES_A_NODE: usize = 160;

/// A fault that leaves no graph to go on with.
pub(super) type Fatal = (Promise, Fault);

pub(super) struct Node<S> {
    pub(super) is_goal: bool,
    /// Its edges, once it is expanded.
    pub(super) edges: Option<Range<usize>>,
    /// The edge that first reached it, unless it is a start.
    arrival: Option<usize>,
    /// An equal state that was reached in another way.
    pub(super) twin: Option<S>,
}

pub(super) struct Space<'a, P: SearchProblem> {
    pub(super) problem: &'a P,
    pub(super) budget: usize,
    pub(super) nodes: IndexMap<P::State, Node<P::State>, FixedState>,
    pub(super) edges: Vec<Edge<P::Cost>>,
    /// The action of each edge.
    pub(super) actions: Vec<P::Action>,
    /// The starts as they were listed, with any repeats.
    pub(super) starts: Vec<usize>,
    /// How many of the nodes, and of the edges, are in play.
    in_play: (usize, usize),
    /// Whether every state in play was reached, and expanded unless it is a goal.
    pub(super) has_all_in_play: bool,
    /// Whether every reachable state was expanded.
    pub(super) has_all: bool,
    /// Why not.
    cause: String,
    /// The memory that the graph may take, and what it has.
    pub(super) max_bytes: usize,
    bytes: usize,
    /// States that engines may meet though no start leads to them, each with the method that gives it.
    pub(super) strays: RefCell<IndexMap<P::State, &'static str, FixedState>>,
    /// Whether those are all.
    pub(super) has_all_strays: Cell<bool>,
    /// Why the rules cannot be trusted to have listed every move.
    pub(super) unfinished: RefCell<Option<Unfinished>>,
}

impl<'a, P: SearchProblem> Space<'a, P> {
    pub(super) fn new(problem: &'a P, limits: &Limits) -> Self {
        Self {
            problem,
            budget: (limits.expanded.and_then(|it| it.try_into().ok())).unwrap_or(usize::MAX),
            actions: Vec::new(),
            nodes: IndexMap::default(),
            edges: Vec::new(),
            starts: Vec::new(),
            in_play: (0, 0),
            has_all_in_play: false,
            has_all: false,
            cause: String::new(),
            max_bytes: limits.memory.unwrap_or(usize::MAX) / GRAPH_PART,
            bytes: 0,
            strays: RefCell::default(),
            has_all_strays: Cell::new(true),
            unfinished: RefCell::new(None),
        }
    }

    /// Explores breadth-first, so that the first way to a state has the fewest moves.
    pub(super) fn explore(&mut self, clock: &Clock) -> Result<(), Fatal> {
        for start in self.list_starts().map_err(|it| (Promise::Rules, it))? {
            let id = self.reach(start, None)?;
            self.starts.push(id);
        }
        let all = |space: &Self| (0..space.nodes.len()).collect();
        self.has_all_in_play =
            self.spread(all(self), false, self.budget, clock)? && self.has_all_starts();
        self.in_play = (self.nodes.len(), self.edges.len());
        self.has_all = self.has_all_in_play && self.spread(all(self), true, self.budget, clock)?;
        self.cause = self.exhausted(clock);
        if self.bytes > self.max_bytes {
            self.budget = self.budget.min(self.nodes.len());
        }
        self.test_failure()
    }

    /// Ends the check if the rules have failed, or have held a move back.
    pub(super) fn test_failure(&self) -> Result<(), Fatal> {
        let failure = || {
            Some(
                Error::Rules {
                    cause: self.problem.failure()?,
                }
                .into(),
            )
        };
        let mut unfinished = self.unfinished.borrow_mut();
        *unfinished = (unfinished.take().or_else(failure))
            .or(self.problem.stop_reason().map(Unfinished::Stopped));
        unfinished.as_ref().map_or(Ok(()), |it| {
            Err((Promise::Rules, Fault::new(it.to_string())))
        })
    }

    pub(super) fn list_starts(&self) -> Result<Vec<P::State>, Fault> {
        let starts = || self.problem.starts().into_iter();
        let list = || starts().take(self.budget.saturating_add(1)).collect();
        guarded("`starts`", list).map_err(Fault::new)
    }

    pub(super) fn has_all_starts(&self) -> bool {
        self.starts.len() <= self.budget
    }

    /// Follows routes that engines found beyond the explored part, and explores around them.
    ///
    /// Each move is asked of the rules again, so a wrong route adds nothing false.
    pub(super) fn follow<'r>(
        &mut self,
        routes: impl Iterator<Item = &'r [P::State]>,
        clock: &Clock,
    ) -> Result<(), Fatal>
    where
        P::State: 'r,
    {
        if self.has_all_in_play {
            return Ok(());
        }
        self.max_bytes = self.max_bytes.saturating_add(self.max_bytes / 4);
        let mut followed = VecDeque::new();
        for route in routes {
            for state in clock.each(route) {
                match self.id(state) {
                    Some(id) if self.is_open(id) => {
                        let known = self.nodes.len();
                        self.expand(id)?;
                        followed.extend(known..self.nodes.len());
                    }
                    Some(id) if !self.nodes[id].is_goal => {}
                    _ => break,
                }
            }
        }
        let room = self.nodes.len().saturating_add(self.budget / 4);
        self.spread(followed, false, room, clock)?;
        self.in_play = (self.nodes.len(), self.edges.len());
        Ok(())
    }

    /// Expands the nodes that wait and all that they lead to, and says whether that was finished.
    fn spread(
        &mut self,
        mut waiting: VecDeque<usize>,
        passes_goals: bool,
        room: usize,
        clock: &Clock,
    ) -> Result<bool, Fatal> {
        while let Some(id) = waiting.pop_front() {
            let (node, known) = (&self.nodes[id], self.nodes.len());
            if node.edges.is_some() || (node.is_goal && !passes_goals) {
                continue;
            }
            let is_full = known.max(self.edges.len() / MOST_MOVES_A_STATE) > room;
            if is_full || self.bytes > self.max_bytes || clock.is_up() {
                return Ok(false);
            }
            self.expand(id)?;
            waiting.extend(known..self.nodes.len());
        }
        Ok(true)
    }

    fn expand(&mut self, from: usize) -> Result<(), Fatal> {
        let moves = self.ask(from, "`successors`", |it| moves_from(self.problem, it));
        self.test_failure()?;
        let first = self.edges.len();
        for Move { action, next, cost } in moves.map_err(|it| (Promise::Rules, it))? {
            if !cost.is_valid() {
                let message = format!(
                    "the move {} to {} costs {cost}",
                    shown(&action),
                    shown(&next)
                );
                return Err((Promise::Costs, self.fault(from, message)));
            }
            // The edge comes first, so that a fault at the new state has its route.
            let edge = self.edges.len();
            self.edges.push(Edge::new(from, self.nodes.len(), cost));
            self.actions.push(action);
            self.edges[edge] = Edge::new(from, self.reach(next, Some(edge))?, cost);
            self.bytes += size_of::<(Edge<P::Cost>, P::Action, usize)>();
        }
        self.nodes[from].edges = Some(first..self.edges.len());
        Ok(())
    }

    fn reach(&mut self, state: P::State, arrival: Option<usize>) -> Result<usize, Fatal> {
        let (id, nodes) = (self.nodes.len(), &mut self.nodes);
        let known = guarded("`Hash` or `Eq`", || match nodes.entry(state.clone()) {
            Entry::Occupied(known) => Some(known.index()),
            Entry::Vacant(vacancy) => {
                let (is_goal, edges, twin) = (false, None, None);
                vacancy.insert(Node {
                    is_goal,
                    edges,
                    arrival,
                    twin,
                });
                None
            }
        });
        if let Some(known) = known.map_err(|it| (Promise::Hashing, Fault::stray(&state, it)))? {
            self.nodes[known].twin = Some(state);
            return Ok(known);
        }
        self.bytes += BYTES_A_NODE + 2 * (size_of::<P::State>() + self.problem.heap_bytes(&state));
        let is_goal = self.ask(id, "`is_goal`", |it| self.problem.is_goal(it));
        self.nodes[id].is_goal = is_goal.map_err(|it| (Promise::Rules, it))?;
        Ok(id)
    }

    pub(super) fn id(&self, state: &P::State) -> Option<usize> {
        self.nodes.get_index_of(state)
    }

    pub(super) fn state(&self, id: usize) -> &P::State {
        let (state, _) = self.nodes.get_index(id).expect("ids come from the graph");
        state
    }

    pub(super) fn all(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    pub(super) fn in_play(&self) -> Range<usize> {
        0..self.in_play.0
    }

    pub(super) fn edges_in_play(&self) -> &[Edge<P::Cost>] {
        &self.edges[..self.in_play.1]
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = usize> {
        self.in_play().filter(|&id| self.nodes[id].is_goal)
    }

    /// Whether a route may go on from this node in a way that is not known.
    pub(super) fn is_open(&self, id: usize) -> bool {
        self.nodes[id].edges.is_none() && !self.nodes[id].is_goal
    }

    /// Asks the problem about node `id`. A panic is a fault at that node.
    pub(super) fn ask<T>(
        &self,
        id: usize,
        method: &str,
        ask: impl FnOnce(&P::State) -> T,
    ) -> Result<T, Fault> {
        guarded(method, || ask(self.state(id))).map_err(|message| self.fault(id, message))
    }

    /// A fault at node `id`, with the route that first reached it.
    pub(super) fn fault(&self, id: usize, message: impl Into<String>) -> Fault {
        let arrival = |node: usize| self.nodes[node].arrival;
        let back = std::iter::successors(arrival(id), |&edge| arrival(self.edges[edge].from()));
        self.fault_after(back, id, message)
    }

    /// A fault at node `id`, which the edges of `back` lead to, last first.
    pub(super) fn fault_after(
        &self,
        back: impl Iterator<Item = usize>,
        id: usize,
        message: impl Into<String>,
    ) -> Fault {
        let mut fault = Fault::new(message);
        fault.states.push(shown(self.state(id)));
        for edge in back {
            fault.actions.push(shown(&self.actions[edge]));
            fault
                .states
                .push(shown(self.state(self.edges[edge].from())));
        }
        fault.actions.reverse();
        fault.states.reverse();
        fault
    }

    /// The first few of `edges`, each by its action or, if that says nothing, by where it leads.
    pub(super) fn describe(&self, edges: impl Iterator<Item = usize>) -> String {
        listed(edges.map(|edge| match shown(&self.actions[edge]) {
            action if action == "()" => shown(self.state(self.edges[edge].to())),
            action => action,
        }))
    }

    /// Such as `the move Up to (1, 2) at cost 3`.
    pub(super) fn describe_move(&self, edge: usize) -> String {
        let (action, next) = (
            shown(&self.actions[edge]),
            shown(self.state(self.edges[edge].to())),
        );
        format!(
            "the move {action} to {next} at cost {}",
            self.edges[edge].cost
        )
    }

    /// The pass of a test of the states in play.
    pub(super) fn pass(&self, detail: impl Into<String>) -> Pass {
        Pass::covering(self.has_all_in_play, detail)
    }

    /// The part of the budget that has run out, if exploring has just ended early.
    fn exhausted(&self, clock: &Clock) -> String {
        if self.nodes.len().max(self.starts.len()) > self.budget {
            format!("the budget of {}", counted(self.budget, "state"))
        } else if self.edges.len() / MOST_MOVES_A_STATE > self.budget {
            format!("the budget of {MOST_MOVES_A_STATE} moves a state")
        } else if self.bytes > self.max_bytes {
            "the memory limit".to_owned()
        } else if clock.is_cancelled() {
            "cancelling".to_owned()
        } else {
            "the time budget".to_owned()
        }
    }

    /// What was not explored, and why.
    pub(super) fn left_out(&self) -> Option<String> {
        let cause = &self.cause;
        let open = self.all().filter(|&id| self.is_open(id)).count();
        if !self.has_all_in_play && open == 0 {
            Some(format!("{cause} ended before they were known to be all"))
        } else if !self.has_all_in_play {
            Some(format!(
                "{cause} left {open} of the states unexpanded, and all beyond them"
            ))
        } else if !self.has_all {
            Some(format!(
                "{cause} left out only states that lie beyond a goal"
            ))
        } else {
            None
        }
    }
}
