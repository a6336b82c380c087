//! Numbering the orders of a few items, for indexing and unindexing.

/// Sixteen items fit one word at four bits each, which needs no loops and no branches.
const MOST_PACKED: u8 = 16;
const ASCENDING: u64 = 0xFEDC_BA98_7654_3210;
const MOST_ITEMS: usize = 64;

/// The orders of the items `0..n`, numbered from zero in dictionary order.
///
/// ```
/// use statewalk_kit::Permutations;
///
/// let pancakes = Permutations::of(4).expect("24 orders fit a usize");
/// assert_eq!((pancakes.count(), pancakes.rank([1, 0, 3, 2])), (24, 7));
///
/// let mut stack = [0; 4];
/// pancakes.unrank(7, &mut stack);
/// assert_eq!(stack, [1, 0, 3, 2]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permutations {
    items: u8,
    length: u8,
    count: usize,
}

impl Permutations {
    /// The orders of `items` items, or `None` if their count does not fit a `usize`.
    pub fn of(items: usize) -> Option<Self> {
        Self::partial(items, items)
    }

    /// The ways to fill the first `length` places from `items` items.
    ///
    /// Where parity settles the last two places, as with sliding tiles, a `length` of `items - 2`
    /// numbers just the half that can be reached. Gives `None` if `length` is above `items`, there
    /// are more than 64 items, or the count does not fit a `usize`.
    pub fn partial(items: usize, length: usize) -> Option<Self> {
        if items > MOST_ITEMS {
            return None;
        }
        let mut choices = items.checked_sub(length)? + 1..=items;
        Some(Self {
            count: choices.try_fold(1, usize::checked_mul)?,
            items: items.try_into().ok()?,
            length: length.try_into().ok()?,
        })
    }

    /// One more than the highest rank.
    pub const fn count(&self) -> usize {
        self.count
    }

    /// The number of `order`, of which only the first `length` items are read.
    ///
    /// The number means nothing if an item is repeated, missing or out of range.
    #[inline]
    pub fn rank(&self, order: impl IntoIterator<Item = u8>) -> usize {
        let places = (self.items - self.length..self.items).rev().zip(order);
        let append = |rank: usize, others: u8, digit: u64| {
            rank.wrapping_mul(usize::from(others) + 1)
                .wrapping_add((digit % 64) as usize)
        };
        let mut rank = 0;
        if self.items <= MOST_PACKED {
            // For each item, how many lower ones are still free.
            let mut lower = ASCENDING;
            for (others, item) in places {
                let shift = item % MOST_PACKED * 4;
                rank = append(rank, others, lower >> shift & 15);
                lower = lower.wrapping_sub(0x1111_1111_1111_1110 << shift);
            }
        } else {
            let mut free = u64::MAX;
            for (others, item) in places {
                let bit = 1 << (item % 64);
                rank = append(rank, others, (free & (bit - 1)).count_ones().into());
                free &= !bit;
            }
        }
        rank
    }

    /// Writes the order whose number is `rank`, as far as `order` has room.
    ///
    /// After the first `length` places come the other items, ascending.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "items are below 64")]
    pub fn unrank(&self, mut rank: usize, order: &mut [u8]) {
        let items = usize::from(self.items);
        let mut digits = [0; MOST_ITEMS];
        for place in (0..usize::from(self.length)).rev() {
            digits[place] = (rank % (items - place)) as u8;
            rank /= items - place;
        }
        let places = order.iter_mut().zip(&digits[..items]);
        if self.items <= MOST_PACKED {
            let mut free = ASCENDING;
            for (item, digit) in places {
                let below = (1 << (digit * 4)) - 1;
                *item = (free >> (digit * 4) & 15) as u8;
                free = free & below | free >> 4 & !below;
            }
        } else {
            let mut free = u64::MAX;
            for (item, &digit) in places {
                let rest = (0..digit).fold(free, |rest, _| rest & (rest - 1));
                *item = rest.trailing_zeros() as u8;
                free &= !(1 << *item);
            }
        }
    }

    /// Whether it takes an odd number of swaps to sort `order`, whose items are distinct and below 64.
    #[inline]
    pub fn is_odd(order: impl IntoIterator<Item = u8>) -> bool {
        let (mut seen, mut inversions) = (0_u64, 0);
        for item in order {
            inversions ^= seen >> (item % 64);
            seen |= 1 << (item % 64);
        }
        inversions.count_ones() % 2 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::Permutations;

    #[test]
    fn ranks_count_up_in_dictionary_order_and_come_back() {
        for (items, length) in [(0, 0), (1, 1), (6, 6), (6, 4), (16, 3), (17, 3), (64, 2)] {
            let permutations = Permutations::partial(items, length).unwrap();
            let mut previous = None;
            for rank in 0..permutations.count() {
                let mut order = vec![0; items];
                permutations.unrank(rank, &mut order);
                assert_eq!(permutations.rank(order.iter().copied()), rank);
                assert!(order[length..].is_sorted());
                let mut sorted = order.clone();
                sorted.sort_unstable();
                assert!(sorted.into_iter().map(usize::from).eq(0..items));
                assert!(previous.as_ref() < Some(&order));
                previous = Some(order);
            }
        }
    }

    #[test]
    fn the_descending_order_is_the_last() {
        for items in 0..=20 {
            let Some(permutations) = Permutations::of(items.into()) else {
                continue;
            };
            let last = (1..=usize::from(items)).product::<usize>() - 1;
            assert_eq!(permutations.rank((0..items).rev()), last);
            let mut order = vec![0; items.into()];
            permutations.unrank(last, &mut order);
            assert!(order.into_iter().eq((0..items).rev()));
        }
    }

    #[test]
    fn too_many_orders_are_refused() {
        assert_eq!(Permutations::of(21), None);
        assert_eq!(Permutations::partial(3, 4), None);
        assert_eq!(Permutations::partial(65, 1), None);
    }

    #[test]
    fn parity_is_that_of_the_inversions() {
        let permutations = Permutations::of(5).unwrap();
        for rank in 0..permutations.count() {
            let mut order = [0; 5];
            permutations.unrank(rank, &mut order);
            let pairs = (0..5).flat_map(|late| (0..late).map(move |early| (early, late)));
            let inversions = pairs.filter(|&(early, late)| order[early] > order[late]);
            assert_eq!(Permutations::is_odd(order), inversions.count() % 2 == 1);
        }
    }
}
