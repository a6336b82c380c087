//! Sets of floor cells, at a bit each.

use std::fmt;
use std::hash::{Hash, Hasher};

use smallvec::{SmallVec, smallvec};

/// The number of a cell of the [`Floor`](crate::floor::Floor).
pub(crate) type Cell = u16;

/// It owns no heap memory on a floor of up to 128 cells.
#[derive(PartialEq, Eq)]
pub(crate) struct FloorSet(SmallVec<[u64; 2]>);

impl FloorSet {
    /// A set of `cells` with room for any below `room`. Only sets of equal room compare equal.
    pub(crate) fn new(room: Cell, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self(smallvec![0; room.div_ceil(64).into()]);
        cells.into_iter().for_each(|cell| set.toggle(cell));
        set
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    /// Adds `cell`, or removes it if it is there.
    #[inline]
    pub(crate) fn toggle(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] ^= 1 << (cell % 64);
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline]
    pub(crate) fn toggled(&self, cell: Cell) -> Self {
        let mut set = self.clone();
        set.toggle(cell);
        set
    }

    /// These boxes, with the one in `from` taken to `to`.
    #[inline]
    pub(crate) fn moved(&self, from: Cell, to: Cell) -> Self {
        let mut set = self.toggled(from);
        set.toggle(to);
        set
    }

    #[inline]
    pub(crate) fn len(&self) -> u16 {
        self.shared(self)
    }

    /// How many of the cells are in `other` too.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a word has 64 bits")]
    pub(crate) fn shared(&self, other: &Self) -> u16 {
        let words = self.0.iter().zip(&other.0);
        words
            .map(|(own, other)| (own & other).count_ones() as u16)
            .sum()
    }

    #[inline]
    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        (self.0.iter().zip(&other.0)).all(|(own, other)| own & !other == 0)
    }

    /// The cells, from the lowest up.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        cells_in(self.0.iter().copied())
    }

    /// The cells that `other` lacks.
    #[inline]
    pub(crate) fn without(&self, other: &Self) -> impl Iterator<Item = Cell> {
        cells_in(self.0.iter().zip(&other.0).map(|(own, other)| own & !other))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        if self.0.spilled() {
            self.0.capacity() * size_of::<u64>()
        } else {
            0
        }
    }
}

#[inline]
#[expect(
    clippy::cast_possible_truncation,
    reason = "a bit's number is below 64"
)]
fn cells_in(words: impl Iterator<Item = u64>) -> impl Iterator<Item = Cell> {
    words
        .zip((0..).step_by(64))
        .flat_map(|(mut rest, first): (_, Cell)| {
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros())?;
                rest &= rest - 1;
                Some(first + bit as Cell)
            })
        })
}

/// A derived clone would copy word by word, and round the capacity up.
impl Clone for FloorSet {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Hash for FloorSet {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|word| word.hash(hasher));
    }
}

impl fmt::Debug for FloorSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
