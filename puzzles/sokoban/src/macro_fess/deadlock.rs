//! Two tests for deadlocks that are too slow for every push, and that remember their work.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use foldhash::fast::FixedState;

use crate::access::Access;
use crate::cells::{Cell, FloorSet};
use crate::distances::NEVER;
use crate::guidance::macros::{MacroGenerator, Motion};
use crate::guidance::tables::{MOST_BOXES, Tables};
use crate::level::Level;
use crate::regions::Regions;

/// The search for a way into a corral gives up after this many expansions.
const MOST_EXPANSIONS: usize = 40;

/// Some of the boxes, and the player's region among them.
type Part = (FloorSet, Cell);

pub(super) struct Deadlocks<'a> {
    level: &'a Level,
    tables: &'a Tables,
    /// For each set of frozen boxes and then each cell, a bit for each target within reach.
    reaches: HashMap<FloorSet, Vec<u128>, FixedState>,
    /// For each fence that has been tried, whether it is proved to be a deadlock.
    fences: HashMap<Part, bool, FixedState>,
}

impl<'a> Deadlocks<'a> {
    pub(super) fn new(level: &'a Level, tables: &'a Tables) -> Self {
        Self {
            level,
            tables,
            reaches: HashMap::default(),
            fences: HashMap::default(),
        }
    }

    /// Whether the box that has just come to `cell` is frozen, with one off its target. This is quick.
    #[inline]
    pub(super) fn is_frozen(&self, boxes: &FloorSet, cell: Cell) -> bool {
        self.tables.motion == Motion::Push && self.level.is_frozen(boxes, cell)
    }

    /// Whether the boxes cannot each have a target of their own, as frozen ones stand in the way.
    pub(super) fn has_no_matching(
        &mut self,
        boxes: &FloorSet,
        generator: &mut MacroGenerator<'_>,
    ) -> bool {
        let (tables, floor) = (self.tables, &self.level.floor);
        let frozen = match tables.motion {
            Motion::Push => self.level.frozen_boxes(boxes),
            Motion::Pull => FloorSet::new(floor.len(), []),
        };
        if !frozen.is_subset(&tables.targets) {
            return true;
        }
        let reach = (self.reaches.entry(frozen.clone())).or_insert_with(|| {
            let mut reach = vec![0; floor.len().into()];
            for (bit, target) in tables.targets.without(&frozen).enumerate() {
                let mut steps = generator.no_steps();
                generator.measure(tables.motion, &frozen, target, &mut steps);
                for (targets, steps) in reach.iter_mut().zip(steps) {
                    *targets |= u128::from(steps != NEVER) << bit;
                }
            }
            reach
        });
        let mut matching = Matching {
            reach,
            holders: [0; MOST_BOXES as usize],
            free: u128::MAX,
        };
        !(boxes.without(&frozen)).all(|cell| matching.add(cell, &mut 0))
    }

    /// Whether the box in `moved` is of a corral's fence that cannot be cleared, even with all the
    /// other boxes gone.
    pub(super) fn has_corral_deadlock(
        &mut self,
        boxes: &FloorSet,
        regions: &Regions,
        player: Cell,
        moved: Cell,
    ) -> bool {
        regions.iter().filter(|&it| it != player).any(|corral| {
            let fence = self.fence(boxes, |cell| regions.of(cell) == Some(corral));
            fence.contains(moved) && self.is_deadlock(self.part(fence, player))
        })
    }

    /// The boxes beside the cells that are `inside`, and those that are stuck to them.
    fn fence(&self, boxes: &FloorSet, is_inside: impl Fn(Cell) -> bool) -> FloorSet {
        let floor = &self.level.floor;
        let is_beside = |&cell: &Cell| floor.around(cell).any(|(_, it)| is_inside(it));
        let mut unseen: Vec<_> = boxes.iter().filter(is_beside).collect();
        let mut fence = FloorSet::new(floor.len(), unseen.iter().copied());
        let is_stuck = |cell| !self.level.can_move(cell, |it| boxes.contains(it));
        while let Some(cell) = unseen.pop().filter(|_| self.tables.motion == Motion::Push) {
            for (_, next) in floor.around(cell) {
                if boxes.contains(next)
                    && !fence.contains(next)
                    && (is_stuck(cell) || is_stuck(next))
                {
                    fence.toggle(next);
                    unseen.push(next);
                }
            }
        }
        fence
    }

    fn part(&self, boxes: FloorSet, player: Cell) -> Part {
        let player = Access::from_cell(&self.level.floor, player, &boxes).lowest();
        (boxes, player)
    }

    fn is_deadlock(&mut self, fence: Part) -> bool {
        if let Some(&is_deadlock) = self.fences.get(&fence) {
            return is_deadlock;
        }
        let Some(all) = self.exhaust(&fence) else {
            self.fences.insert(fence, false);
            return false;
        };
        self.fences.extend(all.into_iter().map(|it| (it, true)));
        true
    }

    /// All that can become of a fence, if that is little and always leaves a box off its target. A
    /// box is taken away as soon as it is no longer of the fence.
    fn exhaust(&self, start: &Part) -> Option<HashSet<Part, FixedState>> {
        let (floor, tables) = (&self.level.floor, self.tables);
        let mut seen = HashSet::from_iter([start.clone()]);
        let (mut parts, mut frontier) =
            (vec![start.clone()], BinaryHeap::from([Reverse((0, 0, 0))]));
        for _ in 0..=MOST_EXPANSIONS {
            let Some(Reverse((.., index))) = frontier.pop() else {
                return Some(seen);
            };
            let (boxes, player) = parts[index].clone();
            if boxes.is_subset(&tables.targets) {
                return None;
            }
            let before = Access::from_cell(floor, player, &boxes);
            let is_open = |cell| cell < floor.len() && !boxes.contains(cell);
            for (from, side) in boxes
                .iter()
                .flat_map(|it| (0..4).map(move |side| (it, side)))
            {
                if before
                    .distance(floor.neighbors[usize::from(from)][side])
                    .is_none()
                {
                    continue;
                }
                let (to, player) = tables.motion.shift(floor, from, side);
                if !is_open(to) || !(player == from || is_open(player)) || tables.dead.contains(to)
                {
                    continue;
                }
                let next = boxes.moved(from, to);
                if self.is_frozen(&next, to) {
                    continue;
                }
                let after = Access::from_cell(floor, player, &next);
                let is_inside = |cell| after.is_shut_out(cell) && before.distance(cell).is_none();
                let fence = self.fence(&next, is_inside);
                if fence.is_subset(&tables.targets) {
                    return None;
                }
                let part = if fence == next {
                    (fence, after.lowest())
                } else {
                    self.part(fence, player)
                };
                match self.fences.get(&part) {
                    Some(false) => return None,
                    None if seen.insert(part.clone()) => {
                        let inside = (0..floor.len()).filter(|&it| after.is_shut_out(it)).count();
                        frontier.push(Reverse((part.0.len(), inside, parts.len())));
                        parts.push(part);
                    }
                    _ => {}
                }
            }
        }
        None
    }

    pub(super) fn bytes(&self) -> usize {
        let (cells, heap) = (self.tables.nearest.len(), self.tables.dead.heap_bytes());
        self.reaches.len() * (cells * size_of::<u128>() + heap)
            + self.fences.capacity() * size_of::<(Part, bool)>()
            + self.fences.len() * heap
    }
}

/// Boxes that each hold a target, by augmenting paths.
struct Matching<'a> {
    reach: &'a [u128],
    holders: [Cell; MOST_BOXES as usize],
    free: u128,
}

impl Matching<'_> {
    /// Finds the box in `cell` a target, moving others to any that has not been `tried`.
    fn add(&mut self, cell: Cell, tried: &mut u128) -> bool {
        let reach = self.reach[usize::from(cell)];
        while reach & !*tried != 0 {
            let free = reach & self.free;
            let target = if free == 0 { reach & !*tried } else { free }.trailing_zeros() as usize;
            *tried |= 1 << target;
            if free != 0 || self.add(self.holders[target], tried) {
                self.free &= !(1 << target);
                self.holders[target] = cell;
                return true;
            }
        }
        false
    }
}
