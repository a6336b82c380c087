//! Fitting the cells of a rule to a level.

use std::sync::Arc;

use statewalk_kit::Direction;

use crate::game::{Cell, Game, Plane, Rule, Writes};
use crate::layout::Layout;
use crate::planes::{Planes, WORD};
use crate::program::{Pattern, Slot, Slots, Test, Write};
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

    /// For a pruned `rule`: the slots of its rarest test, and the other slots that it requires.
    pub(super) fn needs(&self, rule: &Rule) -> (Vec<Slot>, Vec<Slot>) {
        let mut lists: Vec<&Vec<Plane>> = rule.cells().flat_map(|cell| &cell.present).collect();
        lists.sort_by_key(|&planes| (self.frequency_of(planes), planes));
        lists.dedup();
        let Some((rarest, others)) = lists.split_first() else {
            return (vec![self.slots.everywhere()], Vec::new());
        };
        let others = others.iter().filter(|planes| planes.len() == 1);
        let others = others.map(|planes| self.slot(planes[0])).collect();
        (rarest.iter().map(|&it| self.slot(it)).collect(), others)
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
        let mut lists = lists.into_iter();
        let (lead, anchors) = match lists.next() {
            Some((index, planes)) => (index, planes.iter().map(|&it| self.slot(it)).collect()),
            None => (0, vec![self.slots.everywhere()]),
        };
        let anchors: Vec<usize> = anchors.iter().map(|&it| shape.address(it) / WORD).collect();
        let offset = |index| shape.offset(direction, index) - shape.offset(direction, lead);
        let address = |plane, index| {
            let address = shape.address(self.slot(plane));
            address.wrapping_add_signed(offset(index))
        };

        let (mut tests, mut marks) = (Vec::new(), Vec::new());
        let (mut writes, mut draws) = (Vec::new(), Vec::new());
        for (index, planes) in lists {
            tests.extend(planes.iter().map(|plane| Test {
                address: address(*plane, index),
                negation: 0,
                ends_list: Some(plane) == planes.last(),
            }));
        }
        for (index, cell) in cells.iter().enumerate() {
            tests.extend(cell.absent.iter().map(|&plane| Test {
                address: address(plane, index),
                negation: u64::MAX,
                ends_list: true,
            }));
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
            anchor: anchors[0],
            other_anchors: anchors[1..].to_vec(),
            sites: shifted.plane(shape, 0).to_vec(),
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

    fn frequency_of(&self, planes: &[Plane]) -> usize {
        planes.iter().map(|&plane| self.frequency[plane]).sum()
    }

    fn slot(&self, plane: Plane) -> Slot {
        self.slots.of[plane].expect("pruning leaves only planes that can be on")
    }
}
