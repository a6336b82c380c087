//! Finding where a pattern or a bracket matches.

use statewalk_kit::Direction;

use crate::limits::{Effort, Halt};
use crate::planes::{
    Chunk, Planes, Shape, WORD, has_any_bit, has_bit, is_empty, ones, ones_from, zip_words,
};
use crate::program::{Pattern, Test};

/// The cell of the anchor of each segment of a bracket.
pub(super) type Match = [u32; 3];

#[expect(clippy::cast_possible_truncation, reason = "the limit on cells")]
#[inline]
fn matched(cells: [usize; 3]) -> Match {
    cells.map(|cell| cell as u32)
}

impl Test {
    /// A bit for each of the cells from the word `index` on at which one of its planes is on.
    #[inline(always)]
    fn any(&self, planes: &Planes, index: u32) -> Chunk {
        let read = |word: u32| planes.chunk(word as usize + index as usize);
        let others = self.others.iter().map(|&word| read(word));
        others.fold(read(self.first), |any, other| {
            zip_words(any, other, |a, b| a | b)
        })
    }

    /// A bit for each of the anchors from the word `index` on that passes.
    #[inline(always)]
    fn passes(&self, planes: &Planes, index: u32) -> Chunk {
        let read = |word: u32| {
            let first = word as usize + index as usize;
            [planes.chunk(first + 1), planes.chunk(first)]
        };
        let [mut high, mut low] = read(self.first);
        for &word in &self.others {
            let [next_high, next_low] = read(word);
            high = zip_words(high, next_high, |a, b| a | b);
            low = zip_words(low, next_low, |a, b| a | b);
        }
        let shift = self.shift % 64;
        zip_words(low, high, |low, high| {
            (low >> shift | high << 1 << (63 - shift)) ^ self.negation
        })
    }

    #[inline]
    fn passes_at(&self, planes: &Planes, cell: usize) -> bool {
        let is_on = |&word: &u32| planes.get(word as usize * WORD + usize::from(self.shift) + cell);
        (is_on(&self.first) || self.others.iter().any(is_on)) == (self.negation == 0)
    }
}

/// Shows `visit` the words of `matches` that are not 0, each with the first of its cells.
#[inline(always)]
pub(super) fn for_each_word(index: u32, matches: Chunk, mut visit: impl FnMut(usize, u64)) {
    for (index, word) in (index as usize..).zip(matches) {
        if word != 0 {
            visit(index * WORD, word);
        }
    }
}

impl Pattern {
    /// Shows `visit` the matches, 64 cells at a time: the first of the cells, and a bit for each.
    #[inline(always)]
    pub(crate) fn for_each_word(&self, planes: &Planes, mut visit: impl FnMut(usize, u64)) {
        for &(index, sites) in &self.sites {
            if let Some(matches) = self.matches_in(planes, index, sites) {
                for_each_word(index, matches, &mut visit);
            }
        }
    }

    #[inline(always)]
    pub(super) fn matches_somewhere(&self, planes: &Planes) -> bool {
        self.first_matches(planes).is_some()
    }

    /// The place in `sites` of the first chunk that has matches, and those.
    #[inline(always)]
    pub(super) fn first_matches(&self, planes: &Planes) -> Option<(usize, Chunk)> {
        for (place, &(index, sites)) in self.sites.iter().enumerate() {
            if let Some(matches) = self.matches_in(planes, index, sites) {
                return Some((place, matches));
            }
        }
        None
    }

    /// Whether it matches at `cell`, which is one of the `sites`.
    #[inline]
    pub(super) fn matches_at(&self, planes: &Planes, cell: usize) -> bool {
        self.anchor.passes_at(planes, cell)
            && self.tests.iter().all(|it| it.passes_at(planes, cell))
    }

    /// Those of `sites` at which it matches, unless there are none.
    #[inline(always)]
    pub(super) fn matches_in(&self, planes: &Planes, index: u32, sites: Chunk) -> Option<Chunk> {
        let mut matches = zip_words(sites, self.anchor.any(planes, index), |a, b| a & b);
        let mut tests = self.tests.iter();
        while !is_empty(matches) {
            let Some(test) = tests.next() else {
                return Some(matches);
            };
            matches = zip_words(matches, test.passes(planes, index), |a, b| a & b);
        }
        None
    }
}

/// For each segment of a bracket with ellipses, a bit for each cell at which it matches.
#[derive(Default)]
pub(super) struct Matcher([Vec<u64>; 3]);

impl Matcher {
    /// Fills `list`: by the first cell in column order, and for each with the shortest spans first.
    #[inline]
    pub(super) fn list(
        &mut self,
        bracket: &[Pattern],
        direction: Direction,
        planes: &Planes,
        shape: Shape,
        list: &mut Vec<Match>,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        list.clear();
        if let [pattern] = bracket {
            pattern.for_each_word(planes, |first, matches| {
                ones_from(first, matches).for_each(|cell| list.push(matched([cell, 0, 0])));
            });
            return Ok(());
        }
        for (pattern, cells) in bracket.iter().zip(&mut self.0) {
            cells.clear();
            cells.resize(shape.words, 0);
            pattern.for_each_word(planes, |first, matches| cells[first / WORD] = matches);
            if !has_any_bit(cells) {
                return Ok(());
            }
        }
        self.list_spans(bracket, direction, shape, list, effort)
    }

    fn list_spans(
        &self,
        bracket: &[Pattern],
        direction: Direction,
        shape: Shape,
        list: &mut Vec<Match>,
        effort: &mut Effort,
    ) -> Result<(), Halt> {
        let step = shape.offset(direction, 1);
        // Where the segment `index` matches, after the one before it has at `cell`.
        let following = |index: usize, cell: usize| {
            let (before, cells) = (&bracket[index - 1], self.0[index].as_slice());
            let nearest = before.length - before.lead + bracket[index].lead;
            let distances = nearest..shape.room(cell, direction) + 1;
            let ahead = distances.map(move |it| cell.wrapping_add_signed(step * it.cast_signed()));
            ahead.filter(move |&cell| has_bit(cells, cell))
        };
        let line = shape.width.max(shape.height);
        for first in ones(self.0[0].iter().copied()) {
            let listed = list.len();
            if bracket.len() == 2 {
                following(1, first).for_each(|second| list.push(matched([first, second, 0])));
                effort.add_matches(list.len() - listed, list.len())?;
            } else {
                for second in following(1, first) {
                    let listed = list.len();
                    following(2, second)
                        .for_each(|third| list.push(matched([first, second, third])));
                    effort.add_matches(list.len() - listed, list.len())?;
                    effort.add_steps(line)?;
                }
            }
            effort.add_steps(line)?;
        }
        Ok(())
    }
}
