//! The frontier of best-first search: the lowest key first, then the lowest heuristic.
//!
//! Integer keys go to [`Buckets`]. Where ties matter, the heuristic is appended as the lowest digit.
//! Fixed-point keys have many digits to sort and seldom tie, so they go to [`Lanes`] for as long as
//! they fit there, and then to the buckets. Floats, huge keys, and keys that fall below the buckets'
//! floor go to a binary heap. An entry takes 12 bytes, or 16 for a cost wider than 32 bits.

mod buckets;
mod lanes;
mod pool;

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use buckets::{Buckets, DIGIT_BITS};
use lanes::Lanes;
use pool::{Entry, Pool};

use crate::Cost;
use crate::store::NodeId;

pub(crate) struct Queue<C: Cost> {
    pool: Pool<C::Digits>,
    /// While there are lanes, they hold every entry.
    lanes: Option<Lanes>,
    buckets: Buckets,
    heap: BinaryHeap<Ranked<C>>,
    breaks_ties: bool,
    len: usize,
}

impl<C: Cost> Queue<C> {
    pub(crate) const fn new() -> Self {
        Self {
            pool: Pool::new(),
            lanes: None,
            buckets: Buckets::new(),
            heap: BinaryHeap::new(),
            breaks_ties: false,
            len: 0,
        }
    }

    /// Empties the queue. One that is not to look at the heuristic moves its entries less.
    pub(crate) fn reset(&mut self, breaks_ties: bool) {
        self.pool.clear();
        self.buckets.clear();
        self.heap.clear();
        (self.breaks_ties, self.len) = (breaks_ties, 0);
        if let Some(zero) = self.digits(C::ZERO, C::ZERO).filter(|_| !C::IS_WHOLE) {
            self.lanes = Some(Lanes::new(&mut self.pool, zero));
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.pool.bytes() + size_of_val(self.heap.as_slice())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: C, estimate: C, node: NodeId) {
        match (self.digits(key, estimate), &mut self.lanes) {
            (Some(digits), Some(lanes)) if !C::IS_WHOLE => {
                if !lanes.push(&mut self.pool, digits, node) {
                    self.leave_lanes(digits, node);
                }
            }
            (Some(digits), _) if digits.into() >= self.buckets.floor() => {
                self.buckets.push(&mut self.pool, digits, node);
            }
            _ => self.push_to_heap(key, estimate, node),
        }
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(C, NodeId)> {
        self.len = self.len.checked_sub(1)?;
        let entry = match &mut self.lanes {
            Some(lanes) if !C::IS_WHOLE => lanes.pop(&mut self.pool),
            _ => {
                if !self.heap.is_empty() && self.heap_is_first() {
                    return self.pop_from_heap();
                }
                self.buckets.pop(&mut self.pool)
            }
        };
        Some(self.unpack(entry))
    }

    /// What `pop` would return.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<(C, NodeId)> {
        if self.len == 0 || self.heap_is_first() {
            return self.heap.peek().map(|top| (top.key, top.node));
        }
        let place = match &self.lanes {
            Some(lanes) => lanes.first(&self.pool),
            None => self.buckets.first(&mut self.pool),
        };
        Some(self.unpack(self.pool[place]))
    }

    #[inline(always)]
    fn tie_bits(&self) -> u32 {
        if C::IS_WHOLE && self.breaks_ties {
            DIGIT_BITS
        } else {
            0
        }
    }

    #[inline(always)]
    fn digits(&self, key: C, estimate: C) -> Option<C::Digits> {
        let highest_tie = (1 << self.tie_bits()) - 1;
        let tie = estimate.to_key().unwrap_or(u64::MAX).min(highest_tie);
        let key = key
            .to_key()
            .filter(|&key| key <= u64::MAX >> self.tie_bits())?;
        (key << self.tie_bits() | tie).try_into().ok()
    }

    #[inline(always)]
    fn unpack(&self, entry: Entry<C::Digits>) -> (C, NodeId) {
        (C::from_key(entry.key.into() >> self.tie_bits()), entry.node)
    }

    /// Moves every entry to the buckets for good, with the one that the lanes refused.
    #[cold]
    #[inline(never)]
    fn leave_lanes(&mut self, digits: C::Digits, node: NodeId) {
        if let Some(mut lanes) = self.lanes.take() {
            for _ in 0..self.len {
                let entry = lanes.pop(&mut self.pool);
                self.buckets.push(&mut self.pool, entry.key, entry.node);
            }
        }
        self.buckets.push(&mut self.pool, digits, node);
    }

    /// A key in the heap that has digits is below the floor. Any other is above all the buckets.
    #[inline]
    fn heap_is_first(&self) -> bool {
        self.heap
            .peek()
            .is_some_and(|top| self.digits(top.key, C::ZERO).is_some() || self.buckets.is_empty())
    }

    #[inline(never)]
    fn push_to_heap(&mut self, key: C, estimate: C, node: NodeId) {
        self.heap.push(Ranked {
            key,
            estimate,
            node,
        });
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<(C, NodeId)> {
        self.heap.pop().map(|top| (top.key, top.node))
    }
}

/// Orders the heap, whose greatest entry comes first.
#[derive(PartialEq)]
struct Ranked<C> {
    key: C,
    estimate: C,
    node: NodeId,
}

impl<C: Cost> Eq for Ranked<C> {}

impl<C: Cost> Ord for Ranked<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_costs = (other.key, other.estimate).partial_cmp(&(self.key, self.estimate));
        by_costs
            .unwrap_or(Ordering::Equal)
            .then(self.node.cmp(&other.node))
    }
}

impl<C: Cost> PartialOrd for Ranked<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
