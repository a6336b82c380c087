//! The best way to each state, in arrays where the state's index is its node: 8 bytes an index, or 12
//! with a cost of more than 32 bits.
//!
//! Zero means "not reached". The allocator hands out zeroed pages only as they are touched, and clearing
//! visits only the blocks in use, so a small search in a large space stays cheap.

use std::any::TypeId;
use std::marker::PhantomData;

use crate::Cost;
use crate::memory::{LARGEST_ARRAY_BYTES, zeroes};

/// A link is the parent's index plus two, or this for a start.
const START: u32 = 1;
const CLOSED: u32 = 1 << 31;
const BLOCK: usize = 128;

pub(super) struct Ways<C> {
    /// A cost's merit, which is higher the cheaper it is. A narrow cost has its link in the low half.
    merits: Vec<u64>,
    links: Vec<u32>,
    /// For each block of indices, whether it has been written.
    is_used: Vec<bool>,
    cost: PhantomData<C>,
}

/// How a way compares with the best so far.
pub(super) enum Offer {
    Worse,
    Better { was_closed: bool },
    OutOfRange,
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "an index fits 31 bits, and so does a link"
)]
impl<C: Cost> Ways<C> {
    const IS_NARROW: bool = size_of::<C>() <= 4;
    const BYTES: usize = if Self::IS_NARROW { 8 } else { 12 };

    pub(super) const fn new() -> Self {
        Self {
            merits: Vec::new(),
            links: Vec::new(),
            is_used: Vec::new(),
            cost: PhantomData,
        }
    }

    /// Empties the arrays for `count` states, if they suit the cost and are worth having in `budget` bytes.
    pub(super) fn open(&mut self, count: usize, budget: usize) -> bool {
        let is_exact = Self::merit(C::MAX).is_some();
        if !is_exact || count.saturating_mul(Self::BYTES) > LARGEST_ARRAY_BYTES.min(budget / 2) {
            return false;
        }
        let links = if Self::IS_NARROW { 0 } else { count };
        if count > self.merits.len() {
            *self = Self::new();
            let Some((merits, links)) = zeroes(count).zip(zeroes(links)) else {
                return false;
            };
            (self.merits, self.links) = (merits, links);
        }
        self.merits.truncate(count);
        self.links.truncate(links);
        self.is_used.resize(count.div_ceil(BLOCK), false);
        for (group, blocks) in self.is_used.chunks_mut(32).enumerate() {
            // Folding, unlike a search, is done many bytes at a time.
            if blocks.iter().fold(false, |any, &it| any | it) {
                for (block, _) in (group * 32..).zip(&*blocks).filter(|it| *it.1) {
                    let end = count.min((block + 1) * BLOCK);
                    self.merits[block * BLOCK..end].fill(0);
                    self.links
                        .get_mut(block * BLOCK..end)
                        .unwrap_or_default()
                        .fill(0);
                }
                blocks.fill(false);
            }
        }
        true
    }

    /// A number that falls strictly as the cost rises, for the types that have one.
    #[inline(always)]
    fn merit(cost: C) -> Option<u64> {
        let key = if TypeId::of::<C>() == TypeId::of::<f32>() {
            (cost.to_f64() as f32).to_bits().into()
        } else if TypeId::of::<C>() == TypeId::of::<f64>() {
            cost.to_f64().to_bits()
        } else {
            cost.to_key()?
        };
        Some(if Self::IS_NARROW { !key << 32 } else { !key })
    }

    /// Takes the way to `index` from `parent` if its `cost` is the lowest so far.
    #[inline(always)]
    pub(super) fn offer(&mut self, index: usize, cost: C, parent: Option<usize>) -> Offer {
        let (Some(best), Some(merit)) = (self.merits.get_mut(index), Self::merit(cost)) else {
            return Offer::OutOfRange;
        };
        let link = parent.map_or(START, |parent| parent as u32 + 2);
        let old_link = if Self::IS_NARROW {
            if merit < *best {
                return Offer::Worse;
            }
            std::mem::replace(best, merit | u64::from(link)) as u32
        } else {
            if merit <= *best && (merit > 0 || self.links[index] > 0) {
                return Offer::Worse;
            }
            *best = merit;
            std::mem::replace(&mut self.links[index], link)
        };
        self.is_used[index / BLOCK] = true;
        Offer::Better {
            was_closed: old_link & CLOSED != 0,
        }
    }

    /// Closes `index`, unless a way has been found that is cheaper than `cost`. Says whether it did.
    #[inline(always)]
    pub(super) fn close(&mut self, index: usize, cost: C) -> bool {
        let (Some(best), Some(merit)) = (self.merits.get_mut(index), Self::merit(cost)) else {
            return false;
        };
        if Self::IS_NARROW && *best >> 32 == merit >> 32 {
            *best |= u64::from(CLOSED);
        } else if !Self::IS_NARROW && *best == merit {
            self.links[index] |= CLOSED;
        } else {
            return false;
        }
        true
    }

    pub(super) fn parent(&self, index: usize) -> Option<usize> {
        let link = if Self::IS_NARROW {
            self.merits[index] as u32
        } else {
            self.links[index]
        };
        ((link & !CLOSED) as usize).checked_sub(2)
    }

    pub(super) fn bytes(&self) -> usize {
        self.merits.len() * Self::BYTES
    }
}
