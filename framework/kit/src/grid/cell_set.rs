//! A set of the cells of a small board, in bits.

use std::array::from_fn;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not, Sub};

use super::{Grid, Position, Store, TooLarge, Transform};

/// Some cells of a board, a bit each: pegs, boxes, lights or visited cells. It is `Copy`, holds a
/// board of up to 64 cells for each of its `WORDS`, and takes two bytes more than those words.
///
/// It knows the board's size, so nothing is shifted over an edge. `&`, `|`, `^` and `-` combine
/// sets of one board, and `!` gives the other cells.
///
/// ```
/// use statewalk_kit::prelude::*;
///
/// let grid = Grid::from_rows(["oo.", ".oo"].map(str::chars));
/// let pegs: CellSet = grid.to_set(|&cell| cell == 'o')?;
/// let jumped = pegs.shifted(Direction::Right) & pegs;
/// let landings = jumped.shifted(Direction::Right) - pegs;
/// assert_eq!(landings.iter().collect::<Vec<_>>(), [Position::new(0, 2)]);
/// # Ok::<(), TooLarge>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
// Padding would take six bytes of every state.
#[repr(Rust, packed(2))]
#[must_use]
pub struct CellSet<const WORDS: usize = 1> {
    /// A bit for each cell in reading order, and then zeros.
    words: [u64; WORDS],
    rows: u8,
    columns: u8,
}

impl<T, S: Store<T>> Grid<T, S> {
    /// The set of the cells that are `wanted`.
    ///
    /// # Errors
    /// If there are more than `64 × WORDS` cells, or more than 255 on a side.
    pub fn to_set<const WORDS: usize>(
        &self,
        mut wanted: impl FnMut(&T) -> bool,
    ) -> Result<CellSet<WORDS>, TooLarge> {
        let (rows, columns) = self.small_size(64 * WORDS)?;
        let mut words = [0; WORDS];
        for (index, cell) in self.cells().iter().enumerate() {
            words[index / 64] |= u64::from(wanted(cell)) << (index % 64);
        }
        Ok(CellSet {
            words,
            rows,
            columns,
        })
    }
}

impl<const WORDS: usize> CellSet<WORDS> {
    /// How many cells it has.
    #[inline]
    pub fn len(self) -> u32 {
        { self.words }.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether it has no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether it has `cell`. It has none outside the board.
    #[inline]
    pub fn contains(self, cell: Position) -> bool {
        self.index_of(cell)
            .is_some_and(|index| { self.words }[index / 64] >> (index % 64) & 1 == 1)
    }

    /// This set and `cell`.
    ///
    /// # Panics
    /// If `cell` is outside the board.
    #[inline]
    #[track_caller]
    pub fn with(self, cell: Position) -> Self {
        self | self.only(cell)
    }

    /// This set without `cell`.
    ///
    /// # Panics
    /// If `cell` is outside the board.
    #[inline]
    #[track_caller]
    pub fn without(self, cell: Position) -> Self {
        self - self.only(cell)
    }

    /// Its cells, in reading order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Position> {
        let (mut words, columns) = (self.words, u32::from(self.columns));
        std::iter::from_fn(move || {
            let (word, first) = words
                .iter_mut()
                .zip((0..).step_by(64))
                .find(|it| *it.0 != 0)?;
            let index = first + word.trailing_zeros();
            *word &= *word - 1;
            Some(Position::new(index / columns, index % columns))
        })
    }

    /// The position one step from `from`, in this set or not, or `None` past the board's edge.
    #[inline]
    pub fn step(self, from: Position, step: impl Into<(i32, i32)>) -> Option<Position> {
        let to = from + step;
        self.index_of(to).map(|_| to)
    }

    /// Every cell moved at once by a [`Direction`](super::Direction), a [`Heading`](super::Heading)
    /// or an offset of `(rows, columns)`. Those that pass an edge are dropped.
    #[inline]
    pub fn shifted(self, step: impl Into<(i32, i32)>) -> Self {
        let (down, right) = step.into();
        let (rows, columns) = (i32::from(self.rows), i32::from(self.columns));
        let (down, right) = (down.clamp(-rows, rows), right.clamp(-columns, columns));
        let mut staying = self;
        if right != 0 {
            // The columns that would leave, in the first row and then in twice as many each time.
            let mut leaving = self.first(right.unsigned_abs());
            if right > 0 {
                leaving = leaving.renumbered(columns - right);
            }
            let mut done = 1;
            while done < rows {
                leaving = leaving | leaving.renumbered(done * columns);
                done *= 2;
            }
            staying = self - leaving;
        }
        staying.renumbered(down * columns + right) & self.whole_board()
    }

    /// This set on the mirrored or turned board.
    #[inline]
    pub fn transformed(self, transform: Transform) -> Self {
        let number = transform.numbering(self.rows.into(), self.columns.into());
        let mut words = [0; WORDS];
        for cell in self.iter() {
            let index = number(cell.row, cell.column);
            words[index / 64] |= 1 << (index % 64);
        }
        let mut image = Self { words, ..self };
        if transform.swaps_sides() {
            (image.rows, image.columns) = (self.columns, self.rows);
        }
        image
    }

    /// The one set that stands for this and its images under `symmetries`: the least of them.
    /// [`Grid::symmetries`] finds those of a board.
    #[inline]
    pub fn canonical(self, symmetries: &[Transform]) -> Self {
        Transform::least(symmetries, self, |it| self.transformed(it))
    }

    #[inline]
    fn index_of(self, cell: Position) -> Option<usize> {
        let (rows, columns) = (u32::from(self.rows), u32::from(self.columns));
        (cell.row < rows && cell.column < columns)
            .then(|| (cell.row * columns + cell.column) as usize)
    }

    #[inline]
    #[track_caller]
    fn only(self, cell: Position) -> Self {
        let index = self.index_of(cell).expect("the cell is outside the board");
        self.with_words(|at| u64::from(at == index / 64) << (index % 64))
    }

    /// The first `count` cells.
    #[inline]
    fn first(self, count: u32) -> Self {
        self.with_words(|at| match (count as usize).saturating_sub(64 * at) {
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        })
    }

    #[inline]
    fn whole_board(self) -> Self {
        self.first(u32::from(self.rows) * u32::from(self.columns))
    }

    /// Adds `offset` to each cell's number, whatever the edges.
    #[inline]
    fn renumbered(self, offset: i32) -> Self {
        let words = self.words;
        let (whole, part) = (offset.div_euclid(64) as isize, offset.rem_euclid(64));
        let word = |at: usize, back: isize| {
            let source = words.get(at.wrapping_add_signed(-back));
            source.copied().unwrap_or(0)
        };
        self.with_words(|at| word(at, whole) << part | word(at, whole + 1) >> 1 >> (63 - part))
    }

    #[inline]
    fn with_words(self, word: impl FnMut(usize) -> u64) -> Self {
        let words = from_fn(word);
        Self { words, ..self }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $combine:expr;)*) => {$(
        impl<const WORDS: usize> $trait for CellSet<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let sizes = [self, other].map(|set| (set.rows, set.columns));
                debug_assert_eq!(sizes[0], sizes[1], "the sets are of different boards");
                let (ours, theirs) = (self.words, other.words);
                self.with_words(|at| $combine(ours[at], theirs[at]))
            }
        }
    )*};
}

operators! {
    BitAnd bitand u64::bitand;
    BitOr bitor u64::bitor;
    BitXor bitxor u64::bitxor;
    Sub sub |ours: u64, theirs: u64| ours & !theirs;
}

impl<const WORDS: usize> Not for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.whole_board() - self
    }
}

/// The sets of one search have one board, so hashing its size would only take time.
impl<const WORDS: usize> Hash for CellSet<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for word in self.words {
            hasher.write_u64(word);
        }
    }
}

impl<const WORDS: usize> fmt::Debug for CellSet<WORDS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
