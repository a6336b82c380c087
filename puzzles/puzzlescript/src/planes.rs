//! Planes of bits, one after another, so that many cells are tested or written at once.

use std::ops::Range;
use std::{array, iter};

use statewalk_kit::Direction;

pub(crate) const WORD: usize = u64::BITS as usize;

/// The words of a [`Chunk`]. Most levels fit in one.
pub(crate) const CHUNK: usize = 4;

/// Words that are worked on together, in vector registers.
pub(crate) type Chunk = [u64; CHUNK];

#[inline]
pub(crate) fn zip_words<const N: usize>(
    a: [u64; N],
    b: [u64; N],
    f: impl Fn(u64, u64) -> u64,
) -> [u64; N] {
    array::from_fn(|index| f(a[index], b[index]))
}

#[inline]
pub(crate) fn is_empty(chunk: Chunk) -> bool {
    chunk.into_iter().fold(0, |all, word| all | word) == 0
}

/// The size of a level. Cells are numbered down each column in turn, which is the order in which
/// things move.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The words of one plane.
    pub(crate) words: usize,
}

impl Shape {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let words = (width * height).div_ceil(WORD);
        Self {
            width,
            height,
            words,
        }
    }

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn cell(self, row: usize, column: usize) -> usize {
        column * self.height + row
    }

    #[inline]
    pub(crate) fn row_and_column(self, cell: usize) -> (usize, usize) {
        (cell % self.height, cell / self.height)
    }

    /// What `count` steps add to a cell's number.
    pub(crate) fn offset(self, direction: Direction, count: usize) -> isize {
        match direction {
            Direction::Up => -count.cast_signed(),
            Direction::Down => count.cast_signed(),
            Direction::Left => -(count * self.height).cast_signed(),
            Direction::Right => (count * self.height).cast_signed(),
        }
    }

    /// The steps from `cell` to the edge.
    #[inline]
    pub(crate) fn room(self, cell: usize, direction: Direction) -> usize {
        let (row, column) = self.row_and_column(cell);
        match direction {
            Direction::Up => row,
            Direction::Down => self.height - 1 - row,
            Direction::Left => column,
            Direction::Right => self.width - 1 - column,
        }
    }

    /// The address of a plane's first bit. A spare plane lies before the first and after the last,
    /// so that any plane can be read at an offset.
    #[inline]
    pub(crate) fn address(self, plane: usize) -> usize {
        (plane + 1) * self.words * WORD
    }

    /// The indices of the words of some planes.
    #[inline]
    pub(crate) fn span(self, planes: Range<usize>) -> Range<usize> {
        (planes.start + 1) * self.words..(planes.end + 1) * self.words
    }
}

/// A bit's address is that of its plane plus the number of its cell.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Planes {
    pub(crate) words: Vec<u64>,
}

impl Planes {
    pub(crate) fn new(shape: Shape, count: usize) -> Self {
        let words = vec![0; (count + 2) * shape.words + CHUNK + 1];
        Self { words }
    }

    #[inline]
    pub(crate) fn plane(&self, shape: Shape, plane: usize) -> &[u64] {
        &self.words[shape.span(plane..plane + 1)]
    }

    #[inline]
    pub(crate) fn plane_mut(&mut self, shape: Shape, plane: usize) -> &mut [u64] {
        &mut self.words[shape.span(plane..plane + 1)]
    }

    #[inline]
    pub(crate) fn get(&self, address: usize) -> bool {
        has_bit(&self.words, address)
    }

    /// Returns whether the bit changed.
    #[inline]
    pub(crate) fn put(&mut self, address: usize, value: bool) -> bool {
        put_bits(
            &mut self.words[address / WORD],
            1 << (address % WORD),
            value,
        )
    }

    #[inline]
    pub(crate) fn flip(&mut self, address: usize) {
        self.words[address / WORD] ^= 1 << (address % WORD);
    }

    /// The words from `index` on, which may run into the next plane.
    #[inline]
    pub(crate) fn chunk(&self, index: usize) -> Chunk {
        let words = &self.words[index..index + CHUNK];
        array::from_fn(|index| words[index])
    }

    /// Turns on the bits of `chunk` in the words from `index` on.
    #[inline]
    pub(crate) fn add_chunk(&mut self, index: usize, chunk: Chunk) {
        let sum = zip_words(self.chunk(index), chunk, |a, b| a | b);
        self.words[index..index + CHUNK].copy_from_slice(&sum);
    }

    /// The 64 bits from `address` on.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the low half is wanted")]
    pub(crate) fn window(&self, address: usize) -> u64 {
        let pair = &self.words[address / WORD..address / WORD + 2];
        ((u128::from(pair[1]) << WORD | u128::from(pair[0])) >> (address % WORD)) as u64
    }

    /// Puts `value` in those of the 64 bits from `address` on that `mask` picks. Returns whether
    /// any changed.
    #[inline]
    pub(crate) fn put_window(&mut self, address: usize, mask: u64, value: bool) -> bool {
        let (pair, shift) = (
            &mut self.words[address / WORD..address / WORD + 2],
            address % WORD,
        );
        put_bits(&mut pair[0], mask << shift, value)
            | put_bits(&mut pair[1], mask >> 1 >> (WORD - 1 - shift), value)
    }
}

#[inline]
fn put_bits(word: &mut u64, mask: u64, value: bool) -> bool {
    let changes = (*word ^ u64::from(value).wrapping_neg()) & mask;
    *word ^= changes;
    changes != 0
}

#[inline]
pub(crate) fn has_bit(words: &[u64], index: usize) -> bool {
    words[index / WORD] >> (index % WORD) & 1 != 0
}

#[inline]
pub(crate) fn has_any_bit(words: &[u64]) -> bool {
    words.iter().any(|&word| word != 0)
}

#[inline]
pub(crate) fn count_bits(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The index of each bit that is on, if the lowest bit of `word` has the index `first`.
#[inline]
pub(crate) fn ones_from(first: usize, mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let index = (word != 0).then(|| first + word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(index)
    })
}

/// The index of each bit that is on.
#[inline]
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    let words = words.into_iter().enumerate();
    words.flat_map(|(index, word)| ones_from(index * WORD, word))
}
