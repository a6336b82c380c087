//! Moving from key to key, for mazes where single steps make too many states.
//!
//! Nothing changes between one new key and the next, so only the shortest walk between them
//! matters. What is left is the order of the keys. Each `robot` has a bound for the keys that it
//! alone can fetch, and those bounds add up. Another covers keys that several can (`forest`).

mod crossings;
mod forest;
mod network;
mod order;
mod pockets;
mod robot;
mod rooms;
mod tour;
mod unlocking;

use statewalk::StopReason;
use statewalk_kit::{Direction, Grid, Position, Preparation};

use crate::flood;
use crate::letters::{Keys, LETTERS};
use crate::reach::{Goal, Reach};
use crate::tile::Tile;
use forest::Forest;
use order::Order;
use robot::Robot;
use rooms::Rooms;

/// Measuring takes one pass over the cells for each point, and every walk one over the points.
pub(crate) const MOST_POINTS: usize = 512;
const MOST_CELLS_TO_PASS: usize = 1 << 28;

pub(crate) struct Walks {
    robots: Vec<Robot>,
    forest: Forest,
}

impl Walks {
    /// `None` if the maze has too many points for its size.
    pub(crate) fn new(
        tiles: &Grid<Tile>,
        starts: &[Position],
        goal: Goal,
        reach: &Reach,
        preparation: &Preparation<'_>,
    ) -> Result<Option<Self>, StopReason> {
        let Some(points) = points(tiles, starts, &reach.cells) else {
            return Ok(None);
        };
        let robots = match *starts {
            [start] => {
                let rooms = Rooms::new(&reach.cells, start, preparation)?;
                let useful = match goal {
                    Goal::Exit => keys_towards_exit(tiles, &points, &rooms)?,
                    Goal::Hold(_) => reach.keys,
                };
                let order = Order::new(tiles, starts, goal, useful, preparation)?;
                let robot = Robot::new(tiles, start, goal, points, &rooms, &order, preparation)?;
                vec![robot.alone()]
            }
            _ => team(tiles, starts, goal, reach, &points, preparation)?,
        };
        let forest = Forest::new(&robots);
        Ok(Some(Self { robots, forest }))
    }

    /// Calls `emit` with the robot, the end and the steps of each walk that is worth trying.
    #[inline]
    pub(crate) fn each(
        &self,
        cells: &[Position],
        keys: Keys,
        mut emit: impl FnMut(usize, Position, u32),
    ) {
        if let ([robot], &[cell]) = (&self.robots[..], cells) {
            robot.each(cell, keys, |end, steps| emit(0, end, steps));
            return;
        }
        let (mut walks, mut doors) = (Vec::with_capacity(LETTERS), Vec::new());
        for (number, (robot, &cell)) in self.robots.iter().zip(cells).enumerate() {
            doors.push(robot.each(cell, keys, |end, steps| walks.push((number, end, steps))));
        }
        // Robots affect one another only through doors. So some best route goes on within any
        // group that has a key to fetch and waits for no other robot. Trying only one such group
        // spares the search most orders of the same walks.
        let walks_of = |group: u32| walks.iter().filter(move |walk| group >> walk.0 & 1 == 1);
        let busy = (0..cells.len()).filter(|&it| !keys.has_all(self.robots[it].own));
        let groups = busy.map(|first| self.group(first, &doors));
        let group = groups.min_by_key(|&group| walks_of(group).count());
        for &(number, end, steps) in walks_of(group.unwrap_or(u32::MAX)) {
            emit(number, end, steps);
        }
    }

    /// Robot `first` and all that it waits for, a bit each, given the shut `doors` before each.
    fn group(&self, first: usize, doors: &[Keys]) -> u32 {
        let (mut group, mut awaited, mut next) = (0, Keys::NONE, Some(first));
        while let Some(number) = next {
            (group, awaited) = (group | 1 << number, awaited | doors[number]);
            next = (0..doors.len()).find(|&other| {
                group >> other & 1 == 0 && !(self.robots[other].keys & awaited).is_empty()
            });
        }
        group
    }

    /// Whether each robot stands where a walk may begin.
    pub(crate) fn are_stops(&self, cells: &[Position]) -> bool {
        let mut networks = self.robots.iter().map(|robot| &robot.network).zip(cells);
        networks.all(|(it, &cell)| it.find(cell).is_some_and(|at| it.is_stop(&it.points[at])))
    }

    /// Never more than the steps from `cells`, which [are stops](Self::are_stops), to the goal.
    pub(crate) fn lower_bound(&self, cells: &[Position], keys: Keys) -> u32 {
        let (mut sum, mut leaving) = (0, None);
        for (robot, &cell) in self.robots.iter().zip(cells) {
            let bound = robot.lower_bound(cell, keys);
            if robot.has_exit {
                // Only one robot need leave.
                leaving = Some(bound.min(leaving.unwrap_or(bound)));
            } else {
                sum += bound;
            }
        }
        sum + (self.forest.lower_bound(&self.robots, cells, keys)).max(leaving.unwrap_or(0))
    }

    /// The single steps of a walk that [`each`](Self::each) found.
    pub(crate) fn steps(
        &self,
        tiles: &Grid<Tile>,
        from: Position,
        keys: Keys,
        to: Position,
    ) -> Vec<Direction> {
        let distances = tiles.distances([to], |&tile| self.robots[0].passes(tile, keys));
        let nearer = |&(_, cell): &(Direction, Position)| {
            let left = distances[cell]?.checked_sub(1)?;
            tiles
                .neighbors(cell)
                .find(|&(_, next)| distances[next] == Some(left))
        };
        let walk = std::iter::successors(nearer(&(Direction::Up, from)), nearer);
        walk.map(|(direction, _)| direction).collect()
    }
}

/// The starts, and the keys, doors and exits among the `open` cells, unless they are too many.
fn points(tiles: &Grid<Tile>, starts: &[Position], open: &Grid<bool>) -> Option<Vec<Position>> {
    let marked = (tiles.positions()).filter(|&cell| open[cell] && tiles[cell] != Tile::Floor);
    let mut points: Vec<_> = marked.take(MOST_POINTS).collect();
    points.extend(starts);
    let cells_to_pass = points.len().saturating_mul(tiles.len());
    (points.len() <= MOST_POINTS && cells_to_pass <= MOST_CELLS_TO_PASS).then_some(points)
}

/// Several robots, each with the `points` that it can reach.
fn team(
    tiles: &Grid<Tile>,
    starts: &[Position],
    goal: Goal,
    reach: &Reach,
    points: &[Position],
    preparation: &Preparation<'_>,
) -> Result<Vec<Robot>, StopReason> {
    let useful = match goal {
        Goal::Exit => points
            .iter()
            .filter_map(|&cell| tiles[cell].door())
            .collect(),
        Goal::Hold(_) => reach.keys,
    };
    let order = Order::new(tiles, starts, goal, useful, preparation)?;
    let (mut ranges, mut seen, mut shared) = (Vec::new(), Keys::NONE, Keys::NONE);
    for &start in starts {
        let is_open = |tile: &Tile| tile.enter(useful).is_some();
        let distances = flood::distances(tiles, [start], is_open, preparation)?;
        let range = points.iter().filter(|&&cell| distances[cell].is_some());
        let range: Vec<Position> = range.copied().collect();
        let keys: Keys = range.iter().filter_map(|&cell| tiles[cell].key()).collect();
        (shared, seen) = (shared | (seen & keys), seen | keys);
        ranges.push((start, range, keys));
    }
    let mut robots = Vec::new();
    for (start, range, keys) in ranges {
        let rooms = Rooms::new(&reach.cells, start, preparation)?;
        let order = Order {
            own: order.needed & (keys - shared),
            ..order
        };
        let robot = Robot::new(tiles, start, goal, range, &rooms, &order, preparation)?;
        robots.push(robot);
    }
    Ok(robots)
}

/// The keys whose doors lie in a room on the way to an exit, or to another such key.
fn keys_towards_exit(
    tiles: &Grid<Tile>,
    cells: &[Position],
    rooms: &Rooms<'_>,
) -> Result<Keys, StopReason> {
    let mut is_on_way = vec![false; rooms.count()];
    is_on_way[0] = true;
    let (mut useful, mut newest) = (Keys::NONE, vec![Tile::Exit]);
    while let Some(target) = newest.pop() {
        for &cell in cells.iter().filter(|&&cell| tiles[cell] == target) {
            rooms
                .back_from(cell)?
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
    Ok(useful)
}
