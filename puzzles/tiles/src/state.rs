//! A board in one machine word, with what a move needs to know beside it.

use std::fmt;
use std::hash::{Hash, Hasher};

use statewalk::capability::Parts;

/// What holds a board: `u64` for up to 16 cells, and `u128` for more.
pub trait Word: sealed::Word + Parts {}

pub(crate) mod sealed {
    pub trait Word: Copy + Default + Eq + std::hash::Hash + Send + Sync + 'static {
        const CELLS: u8;
        const TILE_BITS: u8;
        /// The most rows and columns, together, of a board that fits.
        const LINES: usize;

        fn tile(self, cell: u8) -> u8;

        /// The tiles in cells `2 * index` and `2 * index + 1`, as one number.
        fn pair(self, index: u8) -> usize;

        /// Drops `cell`, and moves the later ones down.
        #[must_use]
        fn without(self, cell: u8) -> Self;

        /// Puts `tile` into an empty `cell`, or takes it out.
        #[must_use]
        fn toggle(self, cell: u8, tile: u8) -> Self;

        /// Moves `tile` between the two cells in which `ends` has a one.
        #[must_use]
        fn slide(self, tile: u8, ends: u128) -> Self;
    }
}

macro_rules! words {
    ($($word:ty: $cells:literal cells of $bits:literal bits in $lines:literal lines),*) => {$(
        impl Word for $word {}

        impl sealed::Word for $word {
            const CELLS: u8 = $cells;
            const TILE_BITS: u8 = $bits;
            const LINES: usize = $lines;

            #[inline]
            #[expect(clippy::cast_possible_truncation, reason = "only the low bits are wanted")]
            fn tile(self, cell: u8) -> u8 {
                (self >> (cell * $bits)) as u8 % (1 << $bits)
            }

            #[inline]
            #[expect(clippy::cast_possible_truncation, reason = "only the low bits are wanted")]
            fn pair(self, index: u8) -> usize {
                usize::from((self >> (index * 2 * $bits)) as u16 % (1 << (2 * $bits)))
            }

            #[inline]
            fn without(self, cell: u8) -> Self {
                let before = (1 << (cell * $bits)) - 1;
                self & before | self >> $bits & !before
            }

            #[inline]
            fn toggle(self, cell: u8, tile: u8) -> Self {
                self ^ Self::from(tile) << (cell * $bits)
            }

            #[inline]
            fn slide(self, tile: u8, ends: u128) -> Self {
                self ^ Self::from(tile) * Self::try_from(ends & u128::from(Self::MAX)).unwrap_or(0)
            }
        }
    )*};
}

words!(u64: 16 cells of 4 bits in 8 lines, u128: 25 cells of 5 bits in 10 lines);

/// A board during a search: 12 bytes with a `u64`, and 20 with a `u128`.
/// [`Sliding::board`](crate::Sliding::board) unpacks it.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct State<W: Word> {
    /// The tile in each cell. The other fields follow from it, so it alone is hashed.
    pub(crate) cells: W,
    pub(crate) blank: u16,
    /// The sum of the tiles' distances from home.
    pub(crate) manhattan: u16,
}

impl<W: Word> State<W> {
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the field is wide only to leave no padding"
    )]
    pub(crate) fn blank(&self) -> u8 {
        self.blank as u8
    }

    #[inline]
    pub(crate) fn tile(&self, cell: u8) -> u8 {
        { self.cells }.tile(cell)
    }
}

impl<W: Word> PartialEq for State<W> {
    /// The blank is known sooner than the tiles, so a search can tell the move back sooner.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.blank == other.blank && { self.cells } == { other.cells }
    }
}

impl<W: Word> Eq for State<W> {}

impl<W: Word> Hash for State<W> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        { self.cells }.hash(hasher);
    }
}

/// The tiles in reading order, as `[1, 2, 0, 3]`.
impl<W: Word> fmt::Debug for State<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles = (0..W::CELLS).map(|cell| self.tile(cell));
        let highest = tiles.clone().max().unwrap_or(0);
        let tiles = tiles.take(usize::from(highest) + 1);
        formatter.debug_list().entries(tiles).finish()
    }
}
