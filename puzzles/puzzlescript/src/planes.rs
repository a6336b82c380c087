//! Planes of bits, one after another, so that 64 cells are tested or written at once.

use std::iter;
use std::ops::{Index, IndexMut, Range};

use statewalk_kit::{Direction, Position};

pub(crate) const WORD: usize = u64::BITS as usize;

/// Words that are tested together, in vector registers. Most levels fit in one chunk.
pub(crate) type Chunk = [u64; CHUNK];
pub(crate) const CHUNK: usize = 4;

/// A bit for each cell.
pub(crate) type Cells = Vec<u64>;

/// The size of a level. Cells are numbered down each column in turn, which is the order in which
/// things move.
#[derive(Clone, Copy, Default)]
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

    #[expect(clippy::cast_possible_truncation, reason = "the limit on cells")]
    pub(crate) fn position(self, cell: usize) -> Position {
        Position::new((cell % self.height) as u32, (cell / self.height) as u32)
    }

    /// What `count` steps add to a cell's number.
    pub(crate) fn offset(self, direction: Direction, count: usize) -> isize {
        let (down, right) = direction.offset();
        count.cast_signed() * (down as isize + right as isize * self.height.cast_signed())
    }

    /// The steps from `cell` to the edge.
    pub(crate) fn room(self, cell: usize, direction: Direction) -> usize {
        match direction {
            Direction::Up => cell % self.height,
            Direction::Down => self.height - 1 - cell % self.height,
            Direction::Left => cell / self.height,
            Direction::Right => self.width - 1 - cell / self.height,
        }
    }

    /// The address of a plane's first bit. A spare plane lies before the first and after the last,
    /// so that any plane can be read at an offset.
    pub(crate) fn address(self, plane: usize) -> usize {
        (plane + 1) * self.words * WORD
    }

    /// The indices of the words of some planes.
    pub(crate) fn span(self, planes: Range<usize>) -> Range<usize> {
        (planes.start + 1) * self.words..(planes.end + 1) * self.words
    }
}

/// A bit's address is that of its plane plus the number of its cell. An index gives a plane's words.
#[derive(Clone, Default)]
pub(crate) struct Planes {
    pub(crate) shape: Shape,
    pub(crate) words: Vec<u64>,
}

impl Index<usize> for Planes {
    type Output = [u64];

    fn index(&self, plane: usize) -> &[u64] {
        &self.words[self.shape.span(plane..plane + 1)]
    }
}

impl IndexMut<usize> for Planes {
    fn index_mut(&mut self, plane: usize) -> &mut [u64] {
        &mut self.words[self.shape.span(plane..plane + 1)]
    }
}

impl Planes {
    pub(crate) fn new(shape: Shape, count: usize) -> Self {
        let words = vec![0; (count + 2) * shape.words + CHUNK + 1];
        Self { shape, words }
    }

    /// So many planes, each the union of those that have its number in `numbers`.
    pub(crate) fn renumbered(&self, numbers: &[Option<usize>], count: usize) -> Self {
        let mut planes = Self::new(self.shape, count);
        for (plane, &number) in numbers.iter().enumerate() {
            number.inspect(|&it| unite(&mut planes[it], self[plane].iter().copied()));
        }
        planes
    }

    pub(crate) fn get(&self, address: usize) -> bool {
        has_bit(&self.words, address)
    }

    pub(crate) fn flip(&mut self, address: usize) {
        self.words[address / WORD] ^= 1 << (address % WORD);
    }

    /// Returns whether the bit changed.
    pub(crate) fn put(&mut self, address: usize, value: bool) -> bool {
        put_bits(
            &mut self.words[address / WORD],
            1 << (address % WORD),
            value,
        )
    }

    /// The words from `index` on, which may run into the next plane.
    pub(crate) fn chunk(&self, index: usize) -> Chunk {
        let words = &self.words[index..index + CHUNK];
        std::array::from_fn(|index| words[index])
    }

    /// The 64 bits from `address` on.
    #[expect(clippy::cast_possible_truncation, reason = "the low half is wanted")]
    pub(crate) fn window(&self, address: usize) -> u64 {
        let (high, low) = (self.words[address / WORD + 1], self.words[address / WORD]);
        ((u128::from(high) << WORD | u128::from(low)) >> (address % WORD)) as u64
    }

    /// A plane, with each cell showing the one at `offset` from it.
    pub(crate) fn shifted(&self, plane: usize, offset: isize) -> impl Iterator<Item = u64> {
        let address = self.shape.address(plane).wrapping_add_signed(offset);
        (0..self.shape.words).map(move |index| self.window(address + index * WORD))
    }

    /// Puts `value` in those of the 64 bits from `address` on that `mask` picks. Returns whether
    /// any changed.
    pub(crate) fn put_window(&mut self, address: usize, mask: u64, value: bool) -> bool {
        let (index, shift) = (address / WORD, address % WORD);
        put_bits(
            &mut self.words[index + 1],
            mask >> 1 >> (WORD - 1 - shift),
            value,
        ) | put_bits(&mut self.words[index], mask << shift, value)
    }
}

fn put_bits(word: &mut u64, mask: u64, value: bool) -> bool {
    let changes = (*word ^ u64::from(value).wrapping_neg()) & mask;
    *word ^= changes;
    changes != 0
}

pub(crate) fn intersect(cells: &mut [u64], others: impl IntoIterator<Item = u64>) {
    iter::zip(cells, others).for_each(|(word, other)| *word &= other);
}

pub(crate) fn unite(cells: &mut [u64], others: impl IntoIterator<Item = u64>) {
    iter::zip(cells, others).for_each(|(word, other)| *word |= other);
}

pub(crate) fn has_bit(words: &[u64], index: usize) -> bool {
    words[index / WORD] >> (index % WORD) & 1 != 0
}

pub(crate) fn has_any_bit(words: &[u64]) -> bool {
    words.iter().any(|&word| word != 0)
}

pub(crate) fn count_bits(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The index of each bit that is on, if the lowest bit of `word` has the index `first`.
pub(crate) fn ones_from(first: usize, mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let index = (word != 0).then(|| first + word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(index)
    })
}

/// The index of each bit that is on.
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words
        .iter()
        .enumerate()
        .flat_map(|(index, &word)| ones_from(index * WORD, word))
}
