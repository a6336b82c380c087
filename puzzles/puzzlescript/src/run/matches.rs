//! Finding where a pattern or a bracket matches.

use statewalk_kit::Direction;

use crate::limits::{Effort, Halt};
use crate::planes::{Planes, Shape, WORD, has_any_bit, has_bit, ones, ones_from};
use crate::program::Pattern;

/// The cell of the anchor of each segment of a bracket.
pub(super) type Match = [u32; 3];

#[expect(clippy::cast_possible_truncation, reason = "the limit on cells")]
#[inline]
fn matched(cells: [usize; 3]) -> Match {
    cells.map(|cell| cell as u32)
}

impl Pattern {
    /// Shows `visit` the matches, 64 cells at a time: the first of the cells, and a bit for each.
    #[inline]
    pub(crate) fn for_each_word(&self, planes: &Planes, mut visit: impl FnMut(usize, u64)) {
        self.find_word(planes, |cell, matches| {
            visit(cell, matches);
            false
        });
    }

    #[inline]
    pub(super) fn matches_somewhere(&self, planes: &Planes) -> bool {
        self.find_word(planes, |_, _| true)
    }

    /// Whether it matches at `cell`, which is one of the `sites`.
    #[inline]
    pub(super) fn matches_at(&self, planes: &Planes, cell: usize) -> bool {
        let is_on = |anchor: &usize| planes.get(anchor * WORD + cell);
        (is_on(&self.anchor) || self.other_anchors.iter().any(is_on))
            && self.test(1, |address| planes.get(address + cell).into()) != 0
    }

    #[inline]
    fn find_word(&self, planes: &Planes, mut is_wanted: impl FnMut(usize, u64) -> bool) -> bool {
        let words = &planes.words[self.anchor..][..self.sites.len()];
        for (index, sites) in self.sites.iter().enumerate() {
            let mut anchors = words[index];
            for other in &self.other_anchors {
                anchors |= planes.words[other + index];
            }
            if anchors & sites != 0 {
                let matches = self.test(anchors & sites, |it| planes.window(it + index * WORD));
                if matches != 0 && is_wanted(index * WORD, matches) {
                    return true;
                }
            }
        }
        false
    }

    /// Those of `candidates` that pass the tests, given the bits at each address.
    #[inline]
    fn test(&self, mut candidates: u64, read: impl Fn(usize) -> u64) -> u64 {
        let mut passed = 0;
        for test in &self.tests {
            passed |= read(test.address) ^ test.negation;
            if test.ends_list {
                candidates &= passed;
                passed = 0;
                if candidates == 0 {
                    break;
                }
            }
        }
        candidates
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
