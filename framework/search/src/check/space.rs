//! The explored part of a problem, as a graph that trusts none of its capabilities, and the ways in
//! which a test asks about it and reports on it.
//!
//! A route ends at its first goal. What lies beyond the goals matters to `explore` alone, and is not
//! *in play*. The nodes in play come first, then the others that were reached, and then the *strays*:
//! states that an engine may meet though no start leads to them.

use std::cell::Cell;
use std::fmt::Debug;
use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::clock::Clock;
use super::fault::{Fault, Halt, guarded};
use crate::graph::{Graph, Move};
use crate::wording::{listed, shown};
use crate::{Limits, SearchProblem};

/// Under a memory limit the graph may take this part of it. The engines and the tests take the rest.
const GRAPH_PART: usize = 4;

/// Whether a test that found no fault covered everything, and its detail.
pub(super) type Tested = Result<(bool, String), Halt>;

pub(super) struct Node<S> {
    pub(super) is_goal: bool,
    /// Its edges, once it is expanded.
    pub(super) edges: Option<Range<usize>>,
    origin: Origin,
    /// An equal state that was reached in another way.
    pub(super) twin: Option<S>,
}

/// How a node was first met.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Start,
    Edge(usize),
    /// The method that gives it.
    Stray(&'static str),
}

pub(super) struct Edge<P: SearchProblem> {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) action: P::Action,
    pub(super) cost: P::Cost,
}

pub(super) struct Space<'a, P: SearchProblem> {
    pub(super) problem: &'a P,
    pub(super) clock: &'a Clock,
    /// The states and the memory that the graph may have, and the memory that it has.
    pub(super) budget: usize,
    pub(super) max_bytes: usize,
    pub(super) bytes: usize,
    pub(super) nodes: IndexMap<P::State, Node<P::State>, FixedState>,
    pub(super) edges: Vec<Edge<P>>,
    /// The starts as they were listed, with any repeats.
    pub(super) starts: Vec<usize>,
    /// How many of the nodes, and of the edges, are in play.
    pub(super) in_play: (usize, usize),
    /// How many of the nodes are not strays.
    pub(super) reached: usize,
    /// Whether every state in play was reached, and expanded unless it is a goal.
    pub(super) has_all_in_play: bool,
    /// Whether every reachable state was expanded.
    pub(super) has_all: bool,
    /// The part of the budget that has run out, if not.
    pub(super) cause: String,
    pub(super) has_all_strays: bool,
    /// The node and the method that a panic would now be blamed on.
    asking: Cell<Option<(usize, &'static str)>>,
}

impl<'a, P: SearchProblem> Space<'a, P> {
    pub(super) fn new(problem: &'a P, limits: &Limits, clock: &'a Clock) -> Self {
        Self {
            problem,
            clock,
            budget: (limits.expanded.and_then(|it| it.try_into().ok())).unwrap_or(usize::MAX),
            max_bytes: clock.budget.max_bytes() / GRAPH_PART,
            bytes: 0,
            nodes: IndexMap::default(),
            edges: Vec::new(),
            starts: Vec::new(),
            in_play: (0, 0),
            reached: 0,
            has_all_in_play: false,
            has_all: false,
            cause: String::new(),
            has_all_strays: true,
            asking: Cell::new(None),
        }
    }

    /// The node of `state`, which may be a new one.
    pub(super) fn add(&mut self, state: P::State, origin: Origin) -> usize {
        let entry = self.nodes.entry(state);
        let (id, is_goal, edges, twin) = (entry.index(), false, None, None);
        entry.or_insert(Node {
            is_goal,
            edges,
            origin,
            twin,
        });
        id
    }

    pub(super) fn state(&self, id: usize) -> &P::State {
        let (state, _) = self.nodes.get_index(id).expect("ids come from the graph");
        state
    }

    pub(super) fn all(&self) -> Range<usize> {
        0..self.reached
    }

    pub(super) fn in_play(&self) -> Range<usize> {
        0..self.in_play.0
    }

    pub(super) fn edges_in_play(&self) -> &[Edge<P>] {
        &self.edges[..self.in_play.1]
    }

    /// For each node in play, the other end and the number of each edge into it.
    pub(super) fn incoming(&self) -> Graph<usize> {
        let edges = self.edges_in_play().iter().enumerate();
        Graph::new(self.in_play.0, edges.map(|(at, it)| (it.to, it.from, at)))
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = usize> {
        self.in_play().filter(|&id| self.nodes[id].is_goal)
    }

    /// Whether a route may go on from this node in a way that is not known.
    pub(super) fn is_open(&self, id: usize) -> bool {
        self.nodes[id].edges.is_none() && !self.nodes[id].is_goal
    }

    pub(super) fn as_move(&self, edge: &Edge<P>) -> Move<P> {
        let (action, next, cost) = (edge.action.clone(), self.state(edge.to).clone(), edge.cost);
        Move { action, next, cost }
    }

    /// Asks the problem about node `id`. A panic is a fault of `method` at that node.
    pub(super) fn ask<T>(
        &self,
        id: usize,
        method: &'static str,
        ask: impl FnOnce(&P::State) -> T,
    ) -> T {
        self.asking.set(Some((id, method)));
        let answer = ask(self.state(id));
        self.asking.set(None);
        answer
    }

    /// The fault that `panic` is.
    pub(super) fn blame(&self, panic: &str) -> Halt {
        let at_node = |(id, method)| guarded(|| self.fault(id, format!("{method} {panic}"))).ok();
        let elsewhere = || Fault::new(format!("the problem {panic}")).into();
        self.asking
            .take()
            .and_then(at_node)
            .unwrap_or_else(elsewhere)
    }

    /// What `ask` says of as many of `ids` as there is time for. It is a fault if a state or its twin
    /// gets another answer later.
    pub(super) fn answers<T: Debug + PartialEq>(
        &self,
        ids: Range<usize>,
        method: &'static str,
        ask: impl Fn(&P::State) -> T,
    ) -> Result<Vec<T>, Halt> {
        let answers = self.clock.each(ids).map(|id| self.ask(id, method, &ask));
        let answers: Vec<_> = answers.collect();
        for (id, first) in self.clock.each(answers.iter().enumerate()) {
            // Asking twice more catches answers that alternate.
            let twin = self.nodes[id].twin.as_ref().map(Some);
            for twin in [None, None].into_iter().chain(twin) {
                let again = self.ask(id, method, |state| ask(twin.unwrap_or(state)));
                if *first != again {
                    let whose = twin.map(|it| format!(" for the equal state {}", shown(it)));
                    let whose = whose.unwrap_or_default();
                    let message = format!("{method} gave {first:?}, and later {again:?}{whose}");
                    return Err(self.fault(id, message));
                }
            }
        }
        Ok(answers)
    }

    /// A fault at node `id`, with the route that first reached it.
    pub(super) fn fault(&self, id: usize, message: impl Into<String>) -> Halt {
        if let Origin::Stray(method) = self.nodes[id].origin {
            let mut fault = Fault::new(format!("{}; {method} gives this state", message.into()));
            fault.state = Some(shown(self.state(id)));
            return fault.into();
        }
        let arrival = |node: usize| match self.nodes[node].origin {
            Origin::Edge(edge) => Some(edge),
            _ => None,
        };
        let back = std::iter::successors(arrival(id), |&edge| arrival(self.edges[edge].from));
        self.fault_after(back, id, message.into()).into()
    }

    /// A fault at node `id`, which the edges of `back` lead to, last first.
    pub(super) fn fault_after(
        &self,
        back: impl Iterator<Item = usize>,
        id: usize,
        message: String,
    ) -> Fault {
        let back: Vec<_> = back.map(|edge| &self.edges[edge]).collect();
        let nodes = back.iter().rev().map(|edge| edge.from).chain([id]);
        Fault {
            message,
            state: Some(shown(self.state(id))),
            states: nodes.map(|node| shown(self.state(node))).collect(),
            actions: back.iter().rev().map(|edge| shown(&edge.action)).collect(),
        }
    }

    /// The first few of `edges`, each by its action or, if that says nothing, by where it leads.
    pub(super) fn describe(&self, edges: impl Iterator<Item = usize>) -> String {
        listed(edges.map(|edge| match shown(&self.edges[edge].action) {
            action if action == "()" => shown(self.state(self.edges[edge].to)),
            action => action,
        }))
    }
}
