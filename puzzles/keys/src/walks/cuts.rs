//! The part of a maze that one robot can reach, as a tree.
//!
//! A *bridge* is a step that is the only way between its two sides. A *room* is what the bridges
//! leave connected: a single cell of a corridor, or a whole area with loops. The bridges that have
//! the same keys and exits beyond them form a *cut*.

use std::collections::BTreeMap;
use std::iter::successors;

use statewalk::StopReason;
use statewalk_kit::{Grid, Position, Preparation};

use crate::flood::{distances, within_limits};
use crate::tile::Tile;

#[derive(Default)]
pub(super) struct Cut {
    /// How many bridges it has.
    pub(super) length: u32,
    /// The cell before the first.
    pub(super) mouth: Position,
    /// The keys and exits beyond it, and the doors on the ways to them.
    pub(super) beyond: Vec<Position>,
}

pub(super) struct Tree {
    pub(super) start: Position,
    /// The starts, keys, doors and exits in it.
    pub(super) points: Vec<Position>,
    pub(super) cuts: Vec<Cut>,
}

impl Tree {
    /// That of the `open` cells that are joined to `start`, with those of `points` among them.
    pub(super) fn new(
        tiles: &Grid<Tile>,
        open: &Grid<bool>,
        start: Position,
        points: &[Position],
        preparation: &Preparation<'_>,
    ) -> Result<Self, StopReason> {
        let depths = distances(open, [start], |&is_open| is_open, preparation)?;
        let nearer = |cell| {
            let neighbors = open.neighbors(cell).map(|(_, next)| next);
            let depths = &depths;
            neighbors.filter(move |&it| depths[it].is_some() && depths[it] < depths[cell])
        };
        // Each cell hangs from its first nearer neighbour. A step to any other closes a loop, whose
        // cells then join in one room: a set that is named after its nearest cell.
        let parent = |cell| nearer(cell).next().unwrap_or(cell);
        let (mut rooms, mut go_on) = (tiles.map(|_| None), within_limits(preparation));
        for cell in open.positions().take_while(|_| go_on()) {
            for other in nearer(cell).skip(1) {
                let mut ends = [cell, other].map(|it| find(&mut rooms, it));
                while ends[0] != ends[1] {
                    let deeper = &mut ends[usize::from(depths[ends[1]] > depths[ends[0]])];
                    rooms[*deeper] = Some(parent(*deeper));
                    *deeper = find(&mut rooms, *deeper);
                }
            }
        }
        for cell in open.positions().take_while(|_| go_on()) {
            rooms[cell] = Some(find(&mut rooms, cell)).filter(|&room| room != cell);
        }

        // The rooms on the way back to the start's. Each stands for the bridge that leads into it.
        let room = |cell| rooms[cell].unwrap_or(cell);
        let back_from = |cell| {
            let way = successors(Some(room(cell)), |&it| Some(room(parent(it))));
            preparation
                .test(0)
                .map(|()| way.take_while(|&it| it != start))
        };
        // In a tree, one of the places beyond a bridge and their number tell which they all are.
        let mut points = points.to_vec();
        points.retain(|&cell| depths[cell].is_some());
        let mut names = tiles.map(|_| (0_u16, 0_u16));
        for (number, &cell) in (0..).zip(&points).filter(|it| tiles[*it.1].is_aim()) {
            back_from(cell)?.for_each(|room| names[room] = (number, names[room].1 + 1));
        }
        let mut cuts = BTreeMap::<_, Cut>::new();
        for &cell in points.iter().filter(|&&it| names[room(it)].1 > 0) {
            let way: Vec<_> = back_from(cell)?.collect();
            for bridges in way.chunk_by(|&a, &b| names[a] == names[b]) {
                let cut = cuts.entry(names[bridges[0]]).or_default();
                cut.length = cut.length.max(bridges.len().try_into().unwrap_or(u32::MAX));
                cut.mouth = parent(bridges[bridges.len() - 1]);
                cut.beyond.push(cell);
            }
        }
        let cuts = cuts.into_values().collect();
        preparation.test(0).map(|()| Self {
            start,
            points,
            cuts,
        })
    }
}

/// The name of the set of `cell`, where each cell of a set but its name links to another.
fn find(links: &mut Grid<Option<Position>>, mut cell: Position) -> Position {
    while let Some(next) = links[cell] {
        (links[cell], cell) = (links[next].or(Some(next)), links[next].unwrap_or(next));
    }
    cell
}
