//! Fitting the cells of a rule to a level.

use std::sync::Arc;

use statewalk_kit::Direction;

use crate::game::{Cell, Game, Plane, Rule, Writes};
use crate::layout::Layout;
use crate::planes::{CHUNK, Chunk, Planes, WORD};
use crate::program::{Pattern, Slot, SlotMask, Slots, Test, Write, slot_mask};
use crate::reach::Reach;

pub(crate) struct Fitter<'a> {
    pub(super) reach: &'a Reach,
    slots: &'a Slots,
    /// For each plane, a guess at how many cells have it on.
    frequency: Vec<usize>,
}

impl<'a> Fitter<'a> {
    pub(crate) fn new(game: &Game, start: &Layout, reach: &'a Reach, slots: &'a Slots) -> Self {
        let objects = 0..game.names.object_count();
        let mut frequency: Vec<usize> = objects.map(|it| start.count(it) + 1).collect();
        // A movement is the rarest of all.
        frequency.resize(game.plane_count(), 0);
        Self {
            reach,
            slots,
            frequency,
        }
    }

    /// For a pruned `rule`: the slots of its rarest test, and the slots that it requires.
    pub(super) fn needs(&self, rule: &Rule) -> (Vec<Slot>, SlotMask) {
        let mut lists: Vec<&Vec<Plane>> = rule.cells().flat_map(|cell| &cell.present).collect();
        lists.sort_by_key(|&planes| (self.frequency_of(planes), planes));
        lists.dedup();
        let Some((rarest, others)) = lists.split_first() else {
            return (vec![self.slots.everywhere()], 0);
        };
        let others = others.iter().filter(|planes| planes.len() == 1);
        let others = slot_mask(others.map(|planes| self.slot(planes[0])));
        (self.slots_of(rarest), others)
    }

    /// The pattern of one cell that is not part of a rule.
    pub(crate) fn lone_cell(&self, cell: &Cell) -> Pattern {
        let cells = [Arc::new(cell.clone())];
        let Some(sites) = self.reach.segment_sites(&cells, Direction::Down) else {
            return self.pattern(&[], &[], Direction::Down);
        };
        let cells = [Arc::new(self.reach.pruned_cell(cell, 0, &sites))];
        self.pattern(&cells, &sites, Direction::Down)
    }

    /// The pattern of pruned `cells`, which may begin at `sites`.
    pub(super) fn pattern(
        &self,
        cells: &[Arc<Cell>],
        sites: &[u64],
        direction: Direction,
    ) -> Pattern {
        let shape = self.slots.shape;
        let mut lists = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            lists.extend(cell.present.iter().map(|planes| (index, planes)));
        }
        lists.sort_by_key(|(_, planes)| self.frequency_of(planes));
        let frequency = lists
            .first()
            .map_or(usize::MAX, |it| self.frequency_of(it.1));
        let mut lists = lists.into_iter();
        let (lead, anchors) = match lists.next() {
            Some((index, planes)) => (index, self.slots_of(planes)),
            None => (0, vec![self.slots.everywhere()]),
        };
        let offset = |index| shape.offset(direction, index) - shape.offset(direction, lead);
        let address = |plane, index| {
            let address = shape.address(self.slot(plane));
            address.wrapping_add_signed(offset(index))
        };

        let (mut tests, mut marks) = (Vec::new(), Vec::new());
        let (mut writes, mut draws) = (Vec::new(), Vec::new());
        for (index, planes) in lists {
            tests.push(self.test(&self.slots_of(planes), offset(index), 0));
        }
        for (index, cell) in cells.iter().enumerate() {
            if !cell.absent.is_empty() {
                tests.push(self.test(&self.slots_of(&cell.absent), offset(index), u64::MAX));
            }
            let placed = |it: &Writes| -> Vec<Write> {
                let set = it.set.iter().map(|&plane| (plane, true));
                let all = set.chain(it.clear.iter().map(|&plane| (plane, false)));
                all.map(|(plane, value)| Write {
                    address: address(plane, index),
                    value,
                })
                .collect()
            };
            match cell.writes.as_slice() {
                [] => {}
                [only] => writes.extend(placed(only)),
                several => draws.push(several.iter().map(placed).collect()),
            }
            if !cell.marks.is_empty() {
                marks.push((offset(index), cell.marks.clone()));
            }
        }

        let mut shifted = Planes::new(shape, 1);
        let first = shape.address(0).wrapping_add_signed(-offset(0));
        for (index, &word) in sites.iter().enumerate() {
            shifted.put_window(first + index * WORD, word, true);
        }
        Pattern {
            anchor: self.test(&anchors, 0, 0),
            sites: chunks(shifted.plane(shape, 0)),
            frequency,
            fills: cells
                .iter()
                .flat_map(|it| it.set())
                .map(|it| self.slot(it))
                .collect(),
            tests,
            writes,
            draws,
            marks,
            lead,
            length: cells.len(),
        }
    }

    /// A test of the cell at `offset` from the anchor.
    #[expect(clippy::cast_possible_truncation, reason = "the limits on size")]
    fn test(&self, slots: &[Slot], offset: isize, negation: u64) -> Test {
        let address = |slot| self.slots.shape.address(slot).wrapping_add_signed(offset);
        let word = |&slot: &Slot| (address(slot) / WORD) as u32;
        Test {
            first: word(&slots[0]),
            others: slots[1..].iter().map(word).collect(),
            shift: (address(slots[0]) % WORD) as u8,
            negation,
        }
    }

    /// The slots of those of `planes` that are objects and can change.
    pub(super) fn changing(
        &self,
        planes: impl Iterator<Item = Plane>,
    ) -> impl Iterator<Item = Slot> {
        let slots = planes.filter_map(|plane| self.slots.of[plane]);
        slots.filter(|slot| self.slots.changing.contains(slot))
    }

    fn slots_of(&self, planes: &[Plane]) -> Vec<Slot> {
        planes.iter().map(|&plane| self.slot(plane)).collect()
    }

    fn frequency_of(&self, planes: &[Plane]) -> usize {
        planes.iter().map(|&plane| self.frequency[plane]).sum()
    }

    fn slot(&self, plane: Plane) -> Slot {
        self.slots.of[plane].expect("pruning leaves only planes that can be on")
    }
}

/// As few chunks as cover the bits of `words`, each after the index of its first word.
fn chunks(words: &[u64]) -> Vec<(u32, Chunk)> {
    let (mut chunks, mut end) = (Vec::new(), 0);
    for ((index, &word), number) in words.iter().enumerate().zip(0..) {
        if word != 0 && index >= end {
            let word = |at| words.get(index + at).copied().unwrap_or(0);
            chunks.push((number, std::array::from_fn(word)));
            end = index + CHUNK;
        }
    }
    chunks
}
