//! The cells that matter, and the corridors between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use statewalk::StopReason;
use statewalk_kit::{Grid, Position, Preparation};

use crate::flood;
use crate::letters::{Keys, LETTERS};
use crate::tile::Tile;

/// A length to the nearest key of each letter, and at [`EXIT`] to the nearest exit.
pub(super) type Lengths = [u32; LETTERS + 1];
pub(super) const EXIT: usize = LETTERS;
pub(super) const FAR: Lengths = [u32::MAX; LETTERS + 1];

pub(super) fn lower(lengths: &mut Lengths, ceilings: &Lengths) {
    *lengths = std::array::from_fn(|at| lengths[at].min(ceilings[at]));
}

/// A start, a key, a door, an exit or the mouth of a pocket.
pub(super) struct Point {
    pub(super) cell: Position,
    pub(super) tile: Tile,
    /// Whether a walk may begin or end here.
    pub(super) is_stop: bool,
    /// The points that lie over plain floor from here, and how far.
    pub(super) links: Vec<(usize, u32)>,
    /// The doors among those.
    pub(super) doors: Keys,
}

pub(super) struct Network {
    /// In reading order.
    pub(super) points: Vec<Point>,
    /// The keys that are not as good as floor.
    pub(super) useful: Keys,
}

impl Network {
    /// Joins `cells`, which are in reading order.
    pub(super) fn new(
        tiles: &Grid<Tile>,
        start: Position,
        cells: &[Position],
        useful: Keys,
        preparation: &Preparation<'_>,
    ) -> Result<Self, StopReason> {
        let (mut is_floor, mut points) = (tiles.map(|it| it.is_plain(useful)), Vec::new());
        for &cell in cells {
            is_floor[cell] = false;
        }
        for (done, &cell) in (0..).zip(cells) {
            preparation.progress("measuring the walks", done, cells.len() as u64);
            let distances = flood::distances(&is_floor, [cell], |&it| it, preparation)?;
            let link = |(number, &other): (usize, &Position)| {
                let beside = tiles.neighbors(other).filter_map(|(_, at)| distances[at]);
                Some((number, beside.min().filter(|_| other != cell)? + 1))
            };
            let links: Vec<_> = cells.iter().enumerate().filter_map(link).collect();
            points.push(Point {
                cell,
                tile: tiles[cell],
                is_stop: cell == start || tiles[cell].is_aim(),
                doors: links.iter().map(|it| tiles[cells[it.0]].door()).collect(),
                links,
            });
        }
        Ok(Self { points, useful })
    }

    /// The number of the point at `cell`.
    #[inline]
    pub(super) fn find(&self, cell: Position) -> Option<usize> {
        self.points.binary_search_by_key(&cell, |it| it.cell).ok()
    }

    /// Dijkstra's search with `keys` in hand. It calls `visit` with each other point that can be
    /// entered, its distance and the keys that the way to it may lead to, nearest first. `visit`
    /// gives those to go on with, or `None` to go no further.
    #[inline]
    pub(super) fn spread(
        &self,
        from: usize,
        keys: Keys,
        mut visit: impl FnMut(usize, u32, Keys) -> Option<Keys>,
    ) {
        let mut ways = vec![(u32::MAX, self.useful); self.points.len()];
        let mut frontier = BinaryHeap::with_capacity(self.points.len());
        // One number compares faster than a pair.
        let entry = |distance: u32, point: usize| Reverse(u64::from(distance) << 32 | point as u64);
        ways[from].0 = 0;
        frontier.push(entry(0, from));
        while let Some(first) = frontier.pop() {
            let point = (first.0 & 0xffff_ffff) as usize;
            let (distance, wanted) = ways[point];
            let onward = match point {
                _ if first != entry(distance, point) => None,
                _ if point == from => Some(wanted),
                _ => visit(point, distance, wanted),
            };
            let Some(wanted) = onward else { continue };
            for &(next, steps) in &self.points[point].links {
                let total = distance + steps;
                if total < ways[next].0 && self.points[next].tile.enter(keys).is_some() {
                    ways[next] = (total, wanted);
                    frontier.push(entry(total, next));
                }
            }
        }
    }

    /// Every point and its distance with all doors open, nearest first.
    pub(super) fn around(&self, from: usize) -> Vec<(usize, u32)> {
        let mut found = vec![(from, 0)];
        self.spread(from, self.useful, |point, steps, wanted| {
            found.push((point, steps));
            Some(wanted)
        });
        found
    }

    /// The lengths from each stop, and from the nearest key of each letter. The steps that are
    /// `counted` elsewhere between two points are left out.
    pub(super) fn lengths(&self, counted: impl Fn(usize, usize) -> u32) -> [Vec<Lengths>; 2] {
        let (mut from_point, mut from_key) = (vec![FAR; self.points.len()], vec![FAR; LETTERS]);
        for (from, point) in self.points.iter().enumerate().filter(|it| it.1.is_stop) {
            for (to, steps) in self.around(from) {
                let nearest = match self.points[to].tile {
                    Tile::Key(letter) => &mut from_point[from][usize::from(letter)],
                    Tile::Exit => &mut from_point[from][EXIT],
                    _ => continue,
                };
                *nearest = (steps - counted(from, to)).min(*nearest);
            }
            for letter in point.tile.key().letters() {
                lower(&mut from_key[letter], &from_point[from]);
            }
        }
        [from_point, from_key]
    }
}
