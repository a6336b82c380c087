//! The cells that matter, and the corridors between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use statewalk::StopReason;
use statewalk_kit::{Grid, Position, Preparation};

use crate::flood;
use crate::letters::Keys;
use crate::tile::Tile;

/// The start, a key, a door, an exit or the mouth of a pocket.
pub(super) struct Point {
    pub(super) cell: Position,
    pub(super) tile: Tile,
    /// The points that lie over plain floor from here, and how far.
    pub(super) links: Vec<(usize, u32)>,
    /// The doors among those.
    pub(super) doors: Keys,
}

pub(super) struct Network {
    /// In reading order.
    pub(super) points: Vec<Point>,
    start: Position,
}

impl Network {
    /// Joins `cells`, which are in reading order, over the tiles that are `floor`.
    pub(super) fn new(
        tiles: &Grid<Tile>,
        start: Position,
        cells: &[Position],
        floor: impl Fn(Tile) -> bool,
        preparation: &Preparation<'_>,
    ) -> Result<Self, StopReason> {
        let mut is_floor = tiles.map(|&tile| floor(tile));
        for &cell in cells {
            is_floor[cell] = false;
        }
        let point = |(done, &cell): (u64, &Position)| {
            preparation.progress("measuring the walks", done, cells.len() as u64);
            let distances = flood::distances(&is_floor, [cell], |&it| it, preparation)?;
            let link = |(number, &other): (usize, &Position)| {
                let beside = tiles.neighbors(other).filter_map(|(_, at)| distances[at]);
                Some((number, beside.min().filter(|_| other != cell)? + 1))
            };
            let links: Vec<_> = cells.iter().enumerate().filter_map(link).collect();
            Ok(Point {
                cell,
                tile: tiles[cell],
                doors: links
                    .iter()
                    .filter_map(|&(to, _)| tiles[cells[to]].door())
                    .collect(),
                links,
            })
        };
        let points = (0..).zip(cells).map(point).collect::<Result<_, _>>()?;
        Ok(Self { points, start })
    }

    /// The number of the point at `cell`.
    #[inline]
    pub(super) fn find(&self, cell: Position) -> Option<usize> {
        self.points
            .binary_search_by_key(&cell, |point| point.cell)
            .ok()
    }

    /// Dijkstra's search with `keys` in hand. It calls `visit` with each other point that can be
    /// entered, its distance and the note of the way to it, nearest first. `visit` gives the note
    /// to go on with, or `None` to go no further. The first note is `note`.
    #[inline]
    pub(super) fn spread<T: Copy>(
        &self,
        from: usize,
        keys: Keys,
        note: T,
        mut visit: impl FnMut(usize, u32, T) -> Option<T>,
    ) {
        let mut ways = vec![(u32::MAX, note); self.points.len()];
        let mut frontier = BinaryHeap::with_capacity(self.points.len());
        // One number compares faster than a pair.
        let entry = |distance: u32, point: usize| Reverse(u64::from(distance) << 32 | point as u64);
        ways[from].0 = 0;
        frontier.push(entry(0, from));
        while let Some(first) = frontier.pop() {
            let point = (first.0 & 0xffff_ffff) as usize;
            let (distance, note) = ways[point];
            let onward = match point {
                _ if first != entry(distance, point) => None,
                _ if point == from => Some(note),
                _ => visit(point, distance, note),
            };
            let Some(note) = onward else { continue };
            for &(next, steps) in &self.points[point].links {
                let total = distance + steps;
                if total < ways[next].0 && self.points[next].tile.enter(keys).is_some() {
                    ways[next] = (total, note);
                    frontier.push(entry(total, next));
                }
            }
        }
    }

    /// Whether a walk may begin or end at `point`.
    pub(super) fn is_stop(&self, point: &Point) -> bool {
        matches!(point.tile, Tile::Key(_) | Tile::Exit) || point.cell == self.start
    }

    /// Those points, with their numbers.
    pub(super) fn stops(&self) -> impl Iterator<Item = (usize, &Point)> + Clone {
        (self.points.iter().enumerate()).filter(|(_, point)| self.is_stop(point))
    }
}
