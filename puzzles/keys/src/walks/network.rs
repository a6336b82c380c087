//! The cells that matter, and the corridors between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use statewalk_kit::{Grid, Position};

use crate::letters::Keys;
use crate::tile::Tile;

/// The start, a key, a door or an exit.
pub(super) struct Point {
    pub(super) cell: Position,
    pub(super) tile: Tile,
    /// The points that lie over plain floor from here, and how far.
    links: Vec<(usize, u32)>,
}

pub(super) struct Network {
    /// In reading order.
    pub(super) points: Vec<Point>,
}

impl Network {
    /// Joins `cells`, which are in reading order, over the tiles that are `floor`.
    pub(super) fn new(
        tiles: &Grid<Tile>,
        cells: &[Position],
        floor: impl Fn(Tile) -> bool,
    ) -> Self {
        let mut is_floor = tiles.map(|&tile| floor(tile));
        for &cell in cells {
            is_floor[cell] = false;
        }
        let point = |&cell: &Position| {
            let distances = is_floor.distances([cell], |&is_floor| is_floor);
            let link = |(number, &other): (usize, &Position)| {
                let beside = tiles.neighbors(other).filter_map(|(_, at)| distances[at]);
                Some((number, beside.min().filter(|_| other != cell)? + 1))
            };
            Point {
                cell,
                tile: tiles[cell],
                links: cells.iter().enumerate().filter_map(link).collect(),
            }
        };
        Self {
            points: cells.iter().map(point).collect(),
        }
    }

    /// The number of the point at `cell`.
    #[inline]
    pub(super) fn find(&self, cell: Position) -> Option<usize> {
        self.points
            .binary_search_by_key(&cell, |point| point.cell)
            .ok()
    }

    /// Dijkstra's search with `keys` in hand. It calls `visit` with each other point that can be
    /// entered and its distance, nearest first, and goes on through it if `visit` says so.
    #[inline]
    pub(super) fn spread(
        &self,
        from: usize,
        keys: Keys,
        mut visit: impl FnMut(usize, u32) -> bool,
    ) {
        let mut distances = vec![u32::MAX; self.points.len()];
        let mut frontier = BinaryHeap::with_capacity(self.points.len());
        distances[from] = 0;
        frontier.push(Reverse((0, from)));
        while let Some(Reverse((distance, point))) = frontier.pop() {
            if distance > distances[point] || (point != from && !visit(point, distance)) {
                continue;
            }
            for &(next, steps) in &self.points[point].links {
                let total = distance + steps;
                if total < distances[next] && self.points[next].tile.enter(keys).is_some() {
                    distances[next] = total;
                    frontier.push(Reverse((total, next)));
                }
            }
        }
    }
}
