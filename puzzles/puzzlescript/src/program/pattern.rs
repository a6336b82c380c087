//! Cells side by side, with every test and write turned into an address on a level's board.

#![expect(clippy::inline_always, reason = "a call costs as much as most tests")]

use std::array;
use std::sync::Arc;

use itertools::Itertools;
use statewalk_kit::Direction;

use super::slots::{SlotMask, Slots};
use crate::cell::{Cell, Fact};
use crate::names::Plane;
use crate::planes::{CHUNK, Chunk, Planes, WORD, count_bits};
use crate::reach::Reach;

/// A match is known by the cell of its *anchor*: the one with the rarest test. Addresses are those
/// for an anchor in cell 0.
#[derive(Clone, Default)]
pub(crate) struct Pattern {
    /// Where the anchor may be, as the edges and all that is constant allow: each chunk that has such
    /// cells, after the index of its first word.
    pub(crate) sites: Vec<(u32, Chunk)>,
    /// The first test, unless none asks for something to be there.
    anchor: Option<Test>,
    tests: Vec<Test>,
    /// The slots of the anchor, and a guess at how many cells have it.
    pub(super) anchor_slots: SlotMask,
    pub(super) frequency: usize,
    /// Addresses, and their new values.
    pub(crate) writes: Vec<Fact>,
    /// For each cell that is written at random, the writes of which one list is drawn.
    pub(crate) draws: Vec<Vec<Vec<Fact>>>,
    /// For each cell that a rigid rule marks, its offset and the layers.
    pub(crate) marks: Vec<(isize, Vec<usize>)>,
    /// How many of its cells come before the anchor, and how many there are.
    pub(crate) lead: usize,
    pub(crate) length: usize,
}

/// Asks that one of some bits is on, or that none is.
#[derive(Clone)]
struct Test {
    /// The word of each bit, and their place in those words.
    first: u32,
    others: Vec<u32>,
    shift: u32,
    /// All ones if none must be on.
    negation: u64,
}

impl Test {
    /// What `read` gives for its planes from the word `index` on, joined by `or`.
    #[inline(always)]
    fn any<T>(&self, index: u32, read: impl Fn(usize) -> T, or: impl Fn(T, T) -> T) -> T {
        let read = |word: u32| read(word as usize + index as usize);
        let mut any = read(self.first);
        for &word in &self.others {
            any = or(any, read(word));
        }
        any
    }
}

impl Pattern {
    /// That of pruned `cells`, which may begin at `sites`.
    #[expect(clippy::cast_possible_truncation, reason = "the limits on size")]
    pub(super) fn new(
        cells: &[Arc<Cell>],
        sites: &[u64],
        direction: Direction,
        (reach, slots): (&Reach, &Slots),
    ) -> Self {
        let frequency = |planes: &[Plane]| {
            // A movement is the rarest of all.
            let objects = planes
                .iter()
                .filter(|&&it| it < reach.game.names.object_count);
            objects.map(|&it| count_bits(&reach.start[it]) + 1).sum()
        };
        let lists =
            (0..cells.len()).flat_map(|at| cells[at].present.iter().map(move |it| (at, it)));
        let lists = lists
            .sorted_by_cached_key(|it| frequency(it.1))
            .collect_vec();
        let (shape, lead) = (reach.start.shape, lists.first().map_or(0, |it| it.0));
        let offset = |index| shape.offset(direction, index) - shape.offset(direction, lead);
        let address = |index, plane: Plane| {
            let slot = slots.of[plane].expect("pruning leaves only planes that can be on");
            shape.address(slot).wrapping_add_signed(offset(index))
        };
        let test = |index, planes: &[Plane], negation| Test {
            first: (address(index, planes[0]) / WORD) as u32,
            others: planes[1..]
                .iter()
                .map(|&it| (address(index, it) / WORD) as u32)
                .collect(),
            shift: (address(index, planes[0]) % WORD) as u32,
            negation,
        };
        let mut tests = lists.iter().map(|&(index, planes)| test(index, planes, 0));
        let mut anchors = Planes::new(shape, 1);
        anchors[0].copy_from_slice(sites);
        let mut pattern = Self {
            sites: chunks(&anchors.shifted(0, offset(0)).collect_vec()),
            anchor: tests.next(),
            tests: tests.collect(),
            anchor_slots: slots.mask(lists.iter().take(1).flat_map(|it| it.1).copied()),
            frequency: lists.first().map_or(usize::MAX, |it| frequency(it.1)),
            lead,
            length: cells.len(),
            ..Self::default()
        };
        for (index, cell) in cells.iter().enumerate() {
            if !cell.absent.is_empty() {
                pattern.tests.push(test(index, &cell.absent, u64::MAX));
            }
            let placed = |it: &Vec<Fact>| {
                it.iter()
                    .map(|it| (address(index, it.0), it.1))
                    .collect_vec()
            };
            match cell.writes.as_slice() {
                [] | [_] => pattern.writes.extend(cell.writes.iter().flat_map(placed)),
                several => pattern.draws.push(several.iter().map(placed).collect()),
            }
            if !cell.marks.is_empty() {
                pattern.marks.push((offset(index), cell.marks.clone()));
            }
        }
        pattern
    }

    /// That of one cell that is no part of a rule.
    pub(crate) fn of_cell(cell: &Cell, reach: &Reach, slots: &Slots) -> Self {
        let sites = reach.segment_sites(&[Arc::new(cell.clone())], Direction::Down);
        sites.map_or_else(Self::default, |sites| {
            let cells = [Arc::new(reach.pruned(cell, 0, &sites))];
            Self::new(&cells, &sites, Direction::Down, (reach, slots))
        })
    }

    /// The most work that it takes to test and write one match.
    pub(super) fn steps(&self) -> usize {
        let drawn: usize = self.draws.iter().map(|it| it[0].len()).sum();
        let tested: usize = self.tests.iter().map(|it| 1 + it.others.len()).sum();
        1 + tested + self.writes.len() + drawn + self.marks.len()
    }

    /// The place in `sites` of the first chunk from `start` on that has matches, and those.
    #[inline(always)]
    pub(crate) fn next_matches(&self, board: &Planes, start: usize) -> Option<(usize, Chunk)> {
        for (place, sites) in (start..).zip(&self.sites[start..]) {
            if let Some(matches) = self.matches_among(board, sites) {
                return Some((place, matches));
            }
        }
        None
    }

    /// Shows `visit` its matches, 64 cells at a time: the first of the cells, and a bit for each.
    /// `next` is what [`next_matches`](Self::next_matches) has found first.
    #[inline(always)]
    pub(crate) fn visit(
        &self,
        board: &Planes,
        mut next: Option<(usize, Chunk)>,
        mut visit: impl FnMut(usize, u64),
    ) {
        while let Some((place, matches)) = next {
            for (index, word) in (self.sites[place].0 as usize..).zip(matches) {
                if word != 0 {
                    visit(index * WORD, word);
                }
            }
            next = self.next_matches(board, place + 1);
        }
    }

    #[inline(always)]
    pub(crate) fn matches(&self, board: &Planes, visit: impl FnMut(usize, u64)) {
        self.visit(board, self.next_matches(board, 0), visit);
    }

    #[inline(always)]
    pub(crate) fn is_on(&self, board: &Planes) -> bool {
        self.next_matches(board, 0).is_some()
    }

    /// Whether it matches at `cell`, which is one of the `sites`.
    #[inline(always)]
    pub(crate) fn is_at(&self, board: &Planes, cell: usize) -> bool {
        let passes = |test: &Test| {
            let is_on = |&word: &u32| board.get(word as usize * WORD + test.shift as usize + cell);
            (is_on(&test.first) || test.others.iter().any(is_on)) == (test.negation == 0)
        };
        self.anchor.as_ref().is_none_or(passes) && self.tests.iter().all(passes)
    }

    /// Adds its matches to `cells`.
    pub(crate) fn find(&self, board: &Planes, cells: &mut [u64]) {
        self.matches(board, |first, matches| cells[first / WORD] |= matches);
    }

    #[inline(always)]
    fn matches_among(&self, board: &Planes, &(index, mut cells): &(u32, Chunk)) -> Option<Chunk> {
        let or = |a: Chunk, b: Chunk| array::from_fn(|at| a[at] | b[at]);
        if let Some(anchor) = &self.anchor {
            let anchors = anchor.any(index, |word| board.chunk(word), or);
            cells = array::from_fn(|at| cells[at] & anchors[at]);
        }
        let mut tests = self.tests.iter();
        while cells.iter().fold(0, |any, word| any | word) != 0 {
            let Some(test) = tests.next() else {
                return Some(cells);
            };
            let read = |word| (board.chunk(word + 1), board.chunk(word));
            let (high, low) = test.any(index, read, |a, b| (or(a.0, b.0), or(a.1, b.1)));
            let shift = test.shift % 64;
            let word = |at: usize| low[at] >> shift | high[at] << 1 << (63 - shift);
            cells = array::from_fn(|at| cells[at] & (word(at) ^ test.negation));
        }
        None
    }
}

/// As few chunks as cover the bits of `words`, each after the index of its first word.
#[expect(clippy::cast_possible_truncation, reason = "the limit on cells")]
fn chunks(words: &[u64]) -> Vec<(u32, Chunk)> {
    let starts = words.iter().positions(|&word| word != 0);
    let starts = starts.dedup_by(|start, index| *index < start + CHUNK);
    let chunk = |start| array::from_fn(|at| *words.get(start + at).unwrap_or(&0));
    starts.map(|start| (start as u32, chunk(start))).collect()
}
