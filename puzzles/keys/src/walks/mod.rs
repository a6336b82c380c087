//! Moving from key to key, for mazes where single steps make too many states.
//!
//! Nothing changes between one new key and the next, so only the shortest walk between them
//! matters. What is left is the order of the keys. Each `robot` has a bound for the keys that it
//! alone can fetch, and those bounds add up. Another covers keys that several can (`forest`), and a
//! third a lone robot that has a choice of keys (`unlocking`).

mod crossings;
mod cuts;
mod forest;
mod network;
mod order;
mod pockets;
mod robot;
mod tour;
mod unlocking;

use statewalk::StopReason;
use statewalk_kit::{Direction, Grid, Position, Preparation};

use crate::letters::{Keys, LETTERS};
use crate::reach::{Goal, Reach};
use crate::tile::{Tile, doors_at, keys_at};
use cuts::Tree;
use forest::Forest;
use order::Order;
use robot::Robot;
use unlocking::Unlocking;

/// Measuring takes one pass over the cells for each point, and every walk one over the points.
pub(crate) const MOST_POINTS: usize = 512;
const MOST_CELLS_TO_PASS: usize = 1 << 28;

pub(crate) struct Walks {
    robots: Vec<Robot>,
    forest: Option<Forest>,
    unlocking: Option<Unlocking>,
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
        let is_point = |&cell: &Position| reach.cells[cell] && tiles[cell] != Tile::Floor;
        let mut points: Vec<_> = tiles
            .positions()
            .filter(is_point)
            .take(MOST_POINTS)
            .collect();
        points.extend(starts);
        if points.len() > MOST_POINTS.min(MOST_CELLS_TO_PASS / tiles.len()) {
            return Ok(None);
        }
        let useful = match goal {
            Goal::Exit => doors_at(tiles, &points),
            Goal::Hold(_) => reach.keys,
        };
        points.retain(|&cell| useful.contains(tiles[cell].key()));
        let order = Order::new(tiles, starts, goal, useful, preparation)?;
        let (mut trees, mut seen, mut shared) = (Vec::new(), Keys::empty(), Keys::empty());
        for &start in starts {
            let tree = Tree::new(tiles, &reach.cells, start, &points, preparation)?;
            let keys = keys_at(tiles, &tree.points);
            (shared, seen) = (shared | seen & keys, seen | keys);
            trees.push((tree, keys & order.needed));
        }
        let robot =
            |(tree, keys)| Robot::new(tiles, tree, (goal, &order, keys - shared), preparation);
        let robots: Vec<Robot> = trees.into_iter().map(robot).collect::<Result<_, _>>()?;
        let has_choice = robots.len() == 1 && useful != order.needed;
        Ok(Some(Self {
            forest: Forest::new(&robots, order.needed),
            unlocking: has_choice.then(|| Unlocking::new(&robots[0].network)),
            robots,
        }))
    }

    /// Calls `emit` with the robot, the end and the steps of each walk that is worth trying.
    #[inline]
    pub(crate) fn each(
        &self,
        cells: &[Position],
        keys: Keys,
        mut emit: impl FnMut(usize, Position, u32),
    ) {
        let (mut walks, mut doors) = (Vec::with_capacity(LETTERS), Vec::new());
        for (number, (robot, &cell)) in self.robots.iter().zip(cells).enumerate() {
            doors.push(robot.each(cell, keys, |end, steps| walks.push((number, end, steps))));
        }
        // Robots affect one another only through doors. So some best route goes on within any
        // group that has a key to fetch and waits for no other robot. Trying only one such group
        // spares the search most orders of the same walks.
        let walks_of = |group: u32| walks.iter().filter(move |walk| group >> walk.0 & 1 == 1);
        let busy = (0..cells.len()).filter(|&it| !keys.contains(self.robots[it].own));
        let groups = busy.map(|first| self.group(first, &doors));
        let group = groups.min_by_key(|&group| walks_of(group).count());
        walks_of(group.unwrap_or(u32::MAX)).for_each(|it| emit(it.0, it.1, it.2));
    }

    /// Robot `first` and all that it waits for, a bit each, given the shut `doors` before each.
    fn group(&self, first: usize, doors: &[Keys]) -> u32 {
        let (mut group, mut awaited, mut next) = (0, Keys::empty(), Some(first));
        while let Some(number) = next {
            (group, awaited) = (group | 1 << number, awaited | doors[number]);
            let mut others = (0..doors.len()).filter(|it| group >> it & 1 == 0);
            next = others.find(|&it| self.robots[it].keys.intersects(awaited));
        }
        group
    }

    /// Never more than the steps from `cells` to the goal. `None` unless each robot stands where a
    /// walk may begin.
    pub(crate) fn lower_bound<const ROBOTS: usize>(
        &self,
        cells: &[Position],
        keys: Keys,
    ) -> Option<u32> {
        let (mut points, mut sum, mut leaving) = ([0; ROBOTS], 0, None);
        for ((robot, &cell), point) in self.robots.iter().zip(cells).zip(&mut points) {
            let is_stop = |&point: &usize| robot.network.points[point].is_stop;
            *point = robot.network.find(cell).filter(is_stop)?;
            let bound = robot.lower_bound(*point, keys);
            if robot.has_exit {
                // Only one robot need leave.
                leaving = Some(bound.min(leaving.unwrap_or(bound)));
            } else {
                sum += bound;
            }
        }
        let forest = self.forest.as_ref().map(|it| it.lower_bound(&points, keys));
        let unlocking = self
            .unlocking
            .as_ref()
            .map(|it| it.lower_bound(&self.robots[0].network, points[0], keys));
        Some(sum + leaving.max(forest).max(unlocking).unwrap_or(0))
    }

    /// The single steps of a walk that [`each`](Self::each) found.
    pub(crate) fn steps(
        &self,
        tiles: &Grid<Tile>,
        [from, to]: [Position; 2],
        keys: Keys,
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
