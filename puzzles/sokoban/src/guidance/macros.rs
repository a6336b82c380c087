//! Macro moves: one box is taken anywhere that it can go while the others stand still.
//!
//! The player can get from one side of the box to another just if both steps off the box's cell lie
//! in the same *block*, a part of the floor that no single cell cuts. One depth-first walk finds the
//! blocks (Hopcroft and Tarjan), and with them the regions that each macro move leaves.

use crate::cells::{Cell, FloorSet};
use crate::distances::NEVER;
use crate::floor::Floor;
use crate::regions::Regions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Push,
    Pull,
}

impl Motion {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// Where the box in `cell` and then the player go, if the player stands on that `side` of it.
    /// Either may be the wall.
    #[inline]
    pub(crate) fn shift(self, floor: &Floor, cell: Cell, side: usize) -> (Cell, Cell) {
        let around = floor.neighbors[usize::from(cell)];
        match self {
            Self::Push => (around[side ^ 2], cell),
            Self::Pull => (
                around[side],
                floor.neighbors[usize::from(around[side])][side],
            ),
        }
    }
}

/// Where a box can be taken, and what that leaves.
#[derive(Clone, Copy, Default)]
pub(crate) struct MacroMove {
    pub(crate) to: Cell,
    pub(crate) steps: u16,
    /// The player's region, and its size.
    pub(crate) player: Cell,
    pub(crate) room: u16,
    pub(crate) regions: u16,
    /// A bit for each side of the box that the player can reach.
    sides: u8,
    /// The place in the list of the macro move that is one step shorter.
    previous: u16,
}

/// What the depth-first walk knows of a cell.
#[derive(Clone, Copy, Default)]
struct Visit {
    parent: Cell,
    /// The block of the step from the parent, by the first cell that such a step leads to.
    block: Cell,
    /// How many cells the walk reached through this one, and the lowest of them.
    size: u16,
    lowest: Cell,
    /// How many parts a box here would cut off from the root, and their cells in all.
    parts: u16,
    cut_off: u16,
    /// The sides of a box here that the player has had.
    sides: u8,
}

/// The rank of a box or the wall.
const BLOCKED: u16 = u16::MAX;

/// Lists macro moves, and keeps its memory from one box to the next.
pub(crate) struct MacroGenerator<'a> {
    pub(crate) floor: &'a Floor,
    /// For each cell, its place in the walk from 1, or 0 if the walk has not come there.
    ranks: Vec<u16>,
    visits: Vec<Visit>,
    walk: Vec<Cell>,
    /// The first is the box where it stands.
    moves: Vec<MacroMove>,
}

impl<'a> MacroGenerator<'a> {
    pub(crate) fn new(floor: &'a Floor) -> Self {
        Self {
            floor,
            ranks: Vec::new(),
            visits: vec![Visit::default(); floor.len().into()],
            walk: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// The macro moves of the box in `from` that keep off `dead` cells, shortest first.
    pub(crate) fn moves(
        &mut self,
        (motion, dead): (Motion, &FloorSet),
        regions: &Regions,
        player: Cell,
        from: Cell,
    ) -> &[MacroMove] {
        let floor = self.floor;
        let around = floor.neighbors[usize::from(from)].map(|cell| regions.of(cell));
        let sides = bits(|side| around[side] == Some(player));
        let is_open = |cell| cell == from || regions.of(cell).is_some();
        let can_move = |side| {
            let (to, after) = motion.shift(floor, from, side);
            is_open(to) && is_open(after) && !dead.contains(to)
        };
        if !each_bit(sides).any(can_move) {
            return &[];
        }
        // Lifting the box joins the regions around it into one, whose lowest cell is the root.
        let joined = bits(|side| around[side].is_some() && !around[..side].contains(&around[side]));
        let others = each_bit(joined).fold(regions.count, |count, _| count - 1);
        let root = around.into_iter().flatten().fold(from, Cell::min);
        self.find_blocks(regions, from, root);
        self.visits[usize::from(from)].sides = sides;
        self.moves.clear();
        self.moves.push(MacroMove {
            to: from,
            sides,
            ..MacroMove::default()
        });
        let mut previous = 0;
        while let Some(&last) = self.moves.get(usize::from(previous)) {
            for side in each_bit(last.sides) {
                let (to, after) = motion.shift(floor, last.to, side);
                if self.is_open(to)
                    && self.visits[usize::from(to)].sides >> side & 1 == 0
                    && self.is_open(after)
                    && !dead.contains(to)
                {
                    let mut found = self.arrive(to, after, root);
                    (found.steps, found.previous) = (last.steps + 1, previous);
                    found.regions += others;
                    self.moves.push(found);
                }
            }
            previous += 1;
        }
        &self.moves[1..]
    }

    /// The cells through which `found`, one of those last listed, takes its box.
    pub(crate) fn cells(&self, found: MacroMove) -> Vec<Cell> {
        let shorter = |it: &MacroMove| Some(self.moves[usize::from(it.previous)]);
        let back = std::iter::successors(Some(found), shorter).take(usize::from(found.steps) + 1);
        let mut cells: Vec<_> = back.map(|it| it.to).collect();
        cells.reverse();
        cells
    }

    /// Lowers each cell's entry of `steps` to what a lone box needs from there to `target`.
    pub(crate) fn measure(
        &mut self,
        motion: Motion,
        walls: &FloorSet,
        target: Cell,
        steps: &mut [u16],
    ) {
        let (floor, mut boxes) = (self.floor, walls.clone());
        boxes.toggle(target);
        let (regions, nowhere) = (Regions::new(floor, &boxes), FloorSet::new(floor.len(), []));
        let around = floor.neighbors[usize::from(target)].map(|cell| regions.of(cell));
        for player in regions.iter().filter(|&it| around.contains(&Some(it))) {
            for found in self.moves((motion.opposite(), &nowhere), &regions, player, target) {
                let known = &mut steps[usize::from(found.to)];
                *known = found.steps.min(*known);
            }
        }
        steps[usize::from(target)] = 0;
    }

    /// A table for [`measure`](Self::measure) to fill.
    pub(crate) fn no_steps(&self) -> Vec<u16> {
        vec![NEVER; self.floor.len().into()]
    }

    /// The macro move that ends with the box in `to`, and the player beside it.
    #[inline]
    fn arrive(&mut self, to: Cell, player: Cell, root: Cell) -> MacroMove {
        let (block, around) = (
            self.block(to, player),
            self.floor.neighbors[usize::from(to)],
        );
        let sides =
            bits(|side| self.is_open(around[side]) && self.block(to, around[side]) == block);
        self.visits[usize::from(to)].sides |= sides;
        let [here, beyond, whole] = [to, block, root].map(|it| &self.visits[usize::from(it)]);
        let (player, size) = if beyond.parent == to {
            (beyond.lowest, beyond.size)
        } else {
            (root, whole.size - 1 - here.cut_off)
        };
        MacroMove {
            to,
            player,
            room: size,
            regions: here.parts + u16::from(to != root),
            sides,
            ..MacroMove::default()
        }
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        self.ranks[usize::from(cell)] != BLOCKED
    }

    /// The block of the step between two cells.
    #[inline]
    fn block(&self, one: Cell, other: Cell) -> Cell {
        let [one, other] = [one, other].map(usize::from);
        let is_later = self.ranks[one] > self.ranks[other];
        self.visits[if is_later { one } else { other }].block
    }

    fn find_blocks(&mut self, regions: &Regions, lifted: Cell, root: Cell) {
        let rank = |is_blocked| if is_blocked { BLOCKED } else { 0 };
        self.ranks.clear();
        self.ranks.extend(regions.blocked().map(rank));
        self.ranks[usize::from(lifted)] = 0;
        self.walk.clear();
        self.descend(root, root, 1);
        for &cell in &self.walk {
            let Visit { parent, block, .. } = self.visits[usize::from(cell)];
            if block != cell {
                self.visits[usize::from(cell)].block = self.visits[usize::from(parent)].block;
            }
        }
    }

    /// Walks on from `cell`, and gives the lowest rank beside the cells that it came to.
    fn descend(&mut self, cell: Cell, parent: Cell, rank: u16) -> u16 {
        self.ranks[usize::from(cell)] = rank;
        self.walk.push(cell);
        let mut visit = Visit {
            parent,
            block: parent,
            size: 1,
            lowest: cell,
            ..Visit::default()
        };
        let mut earliest = rank;
        for next in self.floor.neighbors[usize::from(cell)] {
            let mut touched = self.ranks[usize::from(next)];
            if touched == 0 {
                touched = self.descend(next, cell, rank + visit.size);
                let child = &mut self.visits[usize::from(next)];
                visit.size += child.size;
                visit.lowest = visit.lowest.min(child.lowest);
                if touched >= rank {
                    child.block = next;
                    visit.parts += 1;
                    visit.cut_off += child.size;
                }
            }
            earliest = earliest.min(touched);
        }
        self.visits[usize::from(cell)] = visit;
        earliest
    }
}

#[inline]
fn bits(has: impl Fn(usize) -> bool) -> u8 {
    (0..4).fold(0, |bits, side| bits | u8::from(has(side)) << side)
}

#[inline]
fn each_bit(bits: u8) -> impl Iterator<Item = usize> {
    (0..4).filter(move |side| bits >> side & 1 == 1)
}
