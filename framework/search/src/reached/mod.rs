//! The table of reached states.

mod arena;
mod arrays;
mod batch;
mod expansion;
mod fronts;
mod hashed;
mod keep;
mod keys;
mod lookup;
mod node_id;
mod nodes;
mod store;
mod sweep;
mod walk;

use std::borrow::Cow;
use std::fmt;

use batch::Batch;
pub use keep::Keep;
pub use lookup::Lookup;
pub use node_id::NodeId;
use node_id::NodeIds;
use nodes::Nodes;
use store::{Kind, Store};
use walk::Walk;

use crate::{Cost, Frontier};

/// With this many nodes on a frontier, the next has probably left the cache.
const MANY_WAITING: usize = 1 << 14;

/// The states that a search has reached, each with the best way to it so far.
///
/// [`begin`](Self::begin) empties it for a search, and gives the [`Lookup`] that adds to it. It
/// uses the problem's indexing and dominance where there are any, and else a hash table. An engine
/// that keeps its `Reached` between searches reuses the memory.
///
/// ```
/// use statewalk::{Context, Engine, Guarantee, Keep, Reached, SearchProblem, Verdict};
///
/// /// Always goes on from the newest state.
/// struct Diving;
///
/// impl<P: SearchProblem> Engine<P> for Diving {
///     fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
///         let mut table = Reached::new();
///         let mut reached = table.begin(context, Keep::FIRST);
///         let mut stack = Vec::new();
///         reached.add_starts(context, |_, start, _, _| stack.push(start));
///         while let Some(node) = stack.pop() {
///             if context.problem().is_goal(&reached.state(node)) {
///                 return context.solved(reached.path(node), Guarantee::None);
///             }
///             context.checkpoint(stack.len(), || reached.bytes())?;
///             reached.expand(context, node, |_, successor, _, _| stack.push(successor));
///         }
///         context.exhausted(Guarantee::None)
///     }
/// }
///
/// let dial = statewalk::unweighted_problem(0, |&n| [(n + 3) % 10], |&n| n == 2);
/// assert_eq!(Diving.solve(&dial)?.cost(), Some(4));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub struct Reached<S, C> {
    nodes: Nodes<S, C>,
    store: Store,
    batch: Batch<S, C>,
    /// Spare room for the nodes that a batch adds.
    added: Vec<NodeId>,
    /// How many nodes have been expanded in order of arrival.
    oldest: usize,
    /// Whether the problem may have changed in a pause, and its keys with it.
    may_be_stale: bool,
    /// Whether memory was taken beforehand, as no slice of the search may be slow.
    is_reserved: bool,
    /// The goal of such a search, and the states back from it as far as they have been walked.
    walk: Option<Walk<S>>,
}

impl<S, C> Reached<S, C> {
    /// An empty table, which holds no memory yet.
    pub const fn new() -> Self {
        Self {
            nodes: Nodes::new(),
            store: Store::new(Kind::Hashed),
            batch: Batch::new(),
            added: Vec::new(),
            oldest: 0,
            may_be_stale: false,
            is_reserved: false,
            walk: None,
        }
    }
}

/// A method that takes a [`NodeId`] may panic if the node is of another table, or another search.
impl<S: Clone + Eq, C: Cost> Reached<S, C> {
    /// Every node, in order of arrival.
    #[inline]
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + use<S, C> {
        NodeIds(0..self.nodes.len())
    }

    /// The state of `node`.
    #[inline(always)]
    pub fn state(&self, node: NodeId) -> Cow<'_, S> {
        self.nodes.state(node.index())
    }

    /// The cost of the way to `node`.
    #[inline(always)]
    pub fn cost(&self, node: NodeId) -> C {
        self.nodes.cost(node.index())
    }

    /// The node before `node` on the way to it, unless it is a start.
    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes.parent(node.index())
    }

    /// The states from a start to `node`.
    pub fn path(&self, node: NodeId) -> Vec<S> {
        let mut states = Vec::with_capacity((512 / size_of::<S>().max(1)).max(4));
        let back = std::iter::successors(Some(node), |&node| self.parent(node));
        back.for_each(|node| states.push(self.state(node).into_owned()));
        states.reverse();
        states
    }

    /// Whether `node` has been closed, or is dominated, and no cheaper way has opened it again.
    #[inline(always)]
    pub fn is_closed(&self, node: NodeId) -> bool {
        self.nodes.is_closed(node.index())
    }

    /// Closes `node`, and says whether it was open. A cheaper way to a state leaves its older entry
    /// in the frontier, and this tells such an entry from one to expand.
    #[inline(always)]
    pub fn close(&mut self, node: NodeId) -> bool {
        let was_open = !self.is_closed(node);
        self.nodes.close(node.index());
        was_open
    }

    /// Takes entries out of `frontier` until one is of an open node, and [closes](Self::close) that.
    #[inline(always)]
    pub fn close_next<K: Cost>(&mut self, frontier: &mut Frontier<K>) -> Option<(K, NodeId)> {
        loop {
            let (key, node) = frontier.pop()?;
            if frontier.len() > MANY_WAITING
                && let Some(soon) = frontier.upcoming()
            {
                self.nodes.prefetch(soon.index());
            }
            if self.close(node) {
                return Some((key, node));
            }
        }
    }

    /// The memory in use, with what the states own on the heap. It passes any limit once the table
    /// cannot grow.
    #[inline]
    pub fn bytes(&self) -> usize {
        (self.nodes.bytes()).saturating_add(self.store.bytes(self.nodes.len()))
    }
}

impl<S, C> Default for Reached<S, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, C> fmt::Debug for Reached<S, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Reached").finish_non_exhaustive()
    }
}
