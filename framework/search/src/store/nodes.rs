//! The search tree: each reached state with its cost and its parent, in the order of arrival.

use crate::arena::Arena;

pub(crate) type NodeId = u32;

const CLOSED: u32 = 1 << 31;
/// The parent of a start.
pub(crate) const NO_NODE: NodeId = CLOSED - 1;

/// Takes the sizes of a state and a cost, and 4 bytes.
#[derive(Clone)]
pub(crate) struct Node<S, C> {
    pub(crate) state: S,
    pub(crate) cost: C,
    /// The parent's id, and in the top bit whether this node needs no expansion.
    link: u32,
}

impl<S, C> Node<S, C> {
    #[inline(always)]
    pub(crate) fn new(state: S, cost: C, parent: NodeId) -> Self {
        Self {
            state,
            cost,
            link: parent,
        }
    }

    #[inline]
    pub(crate) fn parent(&self) -> Option<NodeId> {
        Some(self.link & !CLOSED).filter(|&parent| parent != NO_NODE)
    }

    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    #[inline]
    pub(crate) fn close(&mut self) {
        self.link |= CLOSED;
    }

    /// Takes a cheaper way to this state, which opens the node.
    #[inline]
    pub(crate) fn reroute(&mut self, cost: C, parent: NodeId) {
        (self.cost, self.link) = (cost, parent);
    }
}

pub(crate) type Nodes<S, C> = Arena<Node<S, C>>;

impl<S: Clone, C> Nodes<S, C> {
    /// The id that the next node will get.
    #[inline(always)]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a store reports itself full long before"
    )]
    pub(crate) fn next_id(&self) -> NodeId {
        self.len() as NodeId
    }

    /// The states from a start to node `id`, with room for one more.
    pub(crate) fn path(&self, id: NodeId) -> Vec<S> {
        let mut states = Vec::with_capacity((512 / size_of::<S>().max(1)).max(4));
        let mut next = Some(id).filter(|&id| id != NO_NODE);
        while let Some(id) = next {
            let node = self.at(id as usize);
            states.push(node.state.clone());
            next = node.parent();
        }
        states.reverse();
        states
    }
}
