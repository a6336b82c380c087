//! The states that a search has reached.
//!
//! An engine owns [`Tables`], which outlive a search so that their memory is reused. A [`Store`]
//! borrows them for one search, with the layout that the problem's capabilities allow, and its
//! [`Lease`] empties them again.

mod admission;
mod dense;
mod fronts;
mod hashed;
mod layout;
mod lease;
mod nodes;
pub(crate) mod probe;

use std::hash::Hash;

pub(crate) use admission::Admission;
use dense::Dense;
use fronts::Fronts;
use hashed::Hashed;
pub(crate) use hashed::hash_of;
pub(crate) use layout::{Layout, Variant, specialise, variant};
pub(crate) use lease::{Lease, Shape};
use nodes::Nodes;
pub(crate) use nodes::{NO_NODE, Node, NodeId};

use crate::{Context, Cost, Dominance, Indexing, SearchProblem};

/// Ids have 31 bits. The margin is for the nodes added between two checkpoints.
const MOST_NODES: usize = 7 << 28;
/// How many nodes are asked for their heuristic when a search stops.
const NEAREST_SAMPLE: usize = 1024;

/// Which of several ways to a state a store keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// The cheapest so far.
    Cheapest,
    /// The first.
    First,
    /// The first, and states need not be found again, so a mark for each is enough.
    Marks,
}

pub(crate) struct Tables<S, C> {
    nodes: Nodes<S, C>,
    hashed: Hashed,
    ids: Dense<u32>,
    marks: Dense<u8>,
    fronts: Fronts,
}

impl<S, C> Tables<S, C> {
    pub(crate) const fn new() -> Self {
        Self {
            nodes: Nodes::new(),
            hashed: Hashed::new(),
            ids: Dense::new(),
            marks: Dense::new(),
            fronts: Fronts::new(),
        }
    }
}

pub(crate) struct Store<'t, S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>> {
    tables: &'t mut Tables<S, C>,
    indexing: Option<I>,
    dominance: Option<D>,
    layout: Layout,
    keep: Keep,
}

/// A store for problem `P`, whatever the types of its capabilities.
macro_rules! store_for {
    ($problem:ident) => {
        $crate::store::Store<
            '_,
            $problem::State,
            $problem::Cost,
            impl $crate::Indexing<$problem::State>,
            impl $crate::Dominance<$problem::State>,
        >
    };
}

pub(crate) use store_for;

impl<'t, S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>> Store<'t, S, C, I, D> {
    /// An empty store that uses no dense array which is large beside `budget` bytes.
    #[inline]
    pub(crate) fn open(
        tables: &'t mut Tables<S, C>,
        keep: Keep,
        indexing: Option<I>,
        dominance: Option<D>,
        budget: usize,
    ) -> Lease<'t, S, C, I, D> {
        let layout = Layout::choose(keep, indexing.as_ref(), dominance.as_ref(), budget);
        let count = indexing.as_ref().map_or(0, Indexing::count);
        let groups = dominance.as_ref().map_or(0, Dominance::groups);
        match layout {
            Layout::Hashed => tables.hashed.open(),
            Layout::Indexed => tables.ids.open(count),
            Layout::Seen => tables.marks.open(count),
            Layout::BestRank => tables.marks.open(groups),
            Layout::RankedFronts => tables.fronts.open(groups, budget),
            Layout::PartialFronts => {
                tables.hashed.open();
                tables.fronts.open(groups, budget);
            }
        }
        Lease::new(Self {
            tables,
            indexing,
            dominance,
            layout,
            keep,
        })
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> NodeId {
        self.tables.nodes.next_id()
    }

    #[inline(always)]
    pub(crate) fn node(&self, id: NodeId) -> &Node<S, C> {
        self.tables.nodes.at(id as usize)
    }

    /// Closes node `id` and gives its state and cost, unless it was closed already.
    #[inline(always)]
    pub(crate) fn close(&mut self, id: NodeId) -> Option<(S, C)> {
        let node = self.tables.nodes.at_mut(id as usize);
        if node.is_closed() {
            return None;
        }
        node.close();
        Some((node.state.clone(), node.cost))
    }

    /// The states from a start to node `id`.
    pub(crate) fn path(&self, id: NodeId) -> Vec<S> {
        self.tables.nodes.path(id)
    }

    /// The bytes in use, or more than any limit when ids run out.
    #[inline(always)]
    pub(crate) fn bytes(&self, problem: &impl SearchProblem<State = S>) -> usize {
        let Tables {
            nodes,
            ids,
            marks,
            fronts,
            ..
        } = &*self.tables;
        if nodes.len() > MOST_NODES {
            return usize::MAX;
        }
        let lookup = match self.layout {
            Layout::Hashed => Hashed::bytes(nodes.len()),
            Layout::Indexed => ids.bytes(),
            Layout::Seen | Layout::BestRank => marks.bytes(),
            Layout::RankedFronts => fronts.bytes(),
            Layout::PartialFronts => Hashed::bytes(nodes.len()) + fronts.bytes(),
        };
        let owned = nodes
            .last()
            .map_or(0, |newest| problem.heap_bytes(&newest.state));
        nodes.bytes() + lookup + owned * nodes.len()
    }

    /// Offers the context the path to the node that looks nearest to a goal.
    ///
    /// A heuristic can be slow, so only the newest nodes and a sample of the rest are asked.
    #[cold]
    pub(crate) fn note_nearest<P: SearchProblem<State = S>>(&self, context: &mut Context<'_, P>) {
        let len = self.len();
        let spread = (0..len).step_by(len as usize / NEAREST_SAMPLE + 1);
        let newest = (0..len).skip((len as usize).saturating_sub(NEAREST_SAMPLE));
        let nearest = spread
            .chain(newest)
            .map(|id| (id, context.heuristic(&self.node(id).state)))
            .reduce(|best, other| if other.1 <= best.1 { other } else { best });
        if let Some((id, _)) = nearest {
            context.note_path(self.path(id));
        }
    }

    /// Forgets every state, at a cost that follows how many there were.
    #[inline]
    pub(crate) fn clear(&mut self) {
        let Tables {
            nodes,
            hashed,
            ids,
            marks,
            fronts,
        } = &mut *self.tables;
        let states = nodes.iter().map(|node| &node.state);
        let index = |state| {
            self.indexing
                .as_ref()
                .map_or(0, |indexing| indexing.index(state))
        };
        let group = |state| {
            self.dominance
                .as_ref()
                .map_or(0, |dominance| dominance.group(state))
        };
        match self.layout {
            Layout::Hashed => hashed.clear(nodes.len()),
            Layout::Indexed => ids.clear(states.map(index)),
            Layout::Seen => marks.clear(states.map(index)),
            Layout::BestRank => marks.clear(states.map(group)),
            Layout::RankedFronts => fronts.clear(states.map(group)),
            Layout::PartialFronts => {
                hashed.clear(nodes.len());
                fronts.clear(states.map(group));
            }
        }
        nodes.clear();
    }
}
