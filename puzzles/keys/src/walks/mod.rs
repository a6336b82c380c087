//! Moving from key to key, for mazes where single steps make too many states.
//!
//! Nothing changes between one new key and the next, so only the shortest walk between them
//! matters. What is left is the order of the keys, which two bounds that add up keep in check:
//! one for the steps over bridges (`crossings`), and one for all the others (`tour`).

mod crossings;
mod network;
mod order;
mod rooms;
mod tour;

use statewalk_kit::{Direction, Grid, Position};

use crate::letters::Keys;
use crate::maze::Goal;
use crate::reach::Reach;
use crate::tile::Tile;
use crossings::Crossings;
use network::Network;
use order::Order;
use rooms::Rooms;
use tour::Tour;

/// Measuring takes one pass over the cells for each point, and every walk one over the points.
pub(crate) const MOST_POINTS: usize = 512;
const MOST_CELLS_TO_PASS: usize = 1 << 28;

pub(crate) struct Walks {
    network: Network,
    /// The keys worth holding. The others are floor, and their doors are walls.
    useful: Keys,
    needed: Keys,
    crossings: Crossings,
    tour: Tour,
}

impl Walks {
    /// `None` if the maze has too many points for its size.
    pub(crate) fn new(
        tiles: &Grid<Tile>,
        start: Position,
        goal: Goal,
        reach: &Reach,
    ) -> Option<Self> {
        let is_marked = |cell: &Position| reach.cells[*cell] && tiles[*cell] != Tile::Floor;
        let mut cells: Vec<Position> = tiles
            .positions()
            .filter(|cell| is_marked(cell) || *cell == start)
            .collect();
        if cells.len() > MOST_POINTS || cells.len().saturating_mul(tiles.len()) > MOST_CELLS_TO_PASS
        {
            return None;
        }
        let rooms = Rooms::new(&reach.cells, start);
        let useful = match goal {
            Goal::Exit => keys_towards_exit(tiles, &cells, &rooms),
            Goal::Hold(_) => reach.keys,
        };
        cells.retain(|&cell| match tiles[cell] {
            Tile::Key(letter) | Tile::Door(letter) => useful.has(letter),
            _ => true,
        });
        let network = Network::new(tiles, &cells, |tile| is_plain(tile, useful));
        let order = Order::new(tiles, start, goal, useful);
        let crossings = Crossings::new(&network, &rooms, &order);
        let tour = Tour::new(
            &network,
            &crossings,
            useful,
            network.find(start)?,
            order.needed,
        );
        Some(Self {
            network,
            useful,
            needed: order.needed,
            crossings,
            tour,
        })
    }

    /// Calls `emit` with each new key or exit that can be walked to from `cell` without passing
    /// another, and with the steps to it.
    pub(crate) fn each(&self, cell: Position, keys: Keys, mut emit: impl FnMut(Position, u32)) {
        let Some(from) = self.network.find(cell) else {
            return;
        };
        self.network.spread(from, keys, |point, steps| {
            let point = &self.network.points[point];
            let passes = self.passes(point.tile, keys);
            if !passes {
                emit(point.cell, steps);
            }
            passes
        });
    }

    /// Never more than the steps from `cell` to the goal.
    pub(crate) fn lower_bound(&self, cell: Position, keys: Keys) -> u32 {
        let missing = self.needed - keys;
        self.network.find(cell).map_or(0, |from| {
            self.crossings.lower_bound(from, missing) + self.tour.lower_bound(from, missing)
        })
    }

    /// The single steps of the walk that [`each`](Self::each) found.
    pub(crate) fn steps(
        &self,
        tiles: &Grid<Tile>,
        from: Position,
        keys: Keys,
        to: Position,
    ) -> Vec<Direction> {
        let distances = tiles.distances([to], |&tile| self.passes(tile, keys));
        let nearer = |&(_, cell): &(Direction, Position)| {
            let left = distances[cell]?.checked_sub(1)?;
            tiles
                .neighbors(cell)
                .find(|&(_, next)| distances[next] == Some(left))
        };
        let walk = std::iter::successors(nearer(&(Direction::Up, from)), nearer);
        walk.map(|(direction, _)| direction).collect()
    }

    /// Whether a walk with `keys` in hand goes on through `tile`.
    fn passes(&self, tile: Tile, keys: Keys) -> bool {
        match tile {
            Tile::Key(letter) | Tile::Door(letter) if keys.has(letter) => true,
            _ => is_plain(tile, self.useful),
        }
    }
}

fn is_plain(tile: Tile, useful: Keys) -> bool {
    tile == Tile::Floor || tile.key().is_some_and(|letter| !useful.has(letter))
}

/// The keys whose doors lie in a room on the way to an exit, or to another such key.
fn keys_towards_exit(tiles: &Grid<Tile>, cells: &[Position], rooms: &Rooms) -> Keys {
    let mut is_on_way = vec![false; rooms.count()];
    is_on_way[0] = true;
    let (mut useful, mut newest) = (Keys::NONE, vec![Tile::Exit]);
    while let Some(target) = newest.pop() {
        for &cell in cells.iter().filter(|&&cell| tiles[cell] == target) {
            rooms
                .back_from(cell)
                .for_each(|room| is_on_way[room] = true);
        }
        for &cell in cells.iter().filter(|&&cell| is_on_way[rooms.of(cell)]) {
            if let Tile::Door(letter) = tiles[cell]
                && !useful.has(letter)
            {
                useful = useful.with(letter);
                newest.push(Tile::Key(letter));
            }
        }
    }
    useful
}
