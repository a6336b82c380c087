//! Problems with three methods and a heuristic, so that the engines must hash their states.

#[expect(unreachable_pub, reason = "only the engine is raced")]
#[path = "../../docs/tutorial/src/textbook.rs"]
mod textbook;

use criterion::Criterion;
use statewalk::engines::{AStar, Bfs};
use statewalk::{Engine, SearchProblem};
use statewalk_bench::engine;
use statewalk_benches::arguments::sized;
use statewalk_benches::{each, pathfinding_astar, pathfinding_bfs, settings};
use statewalk_kit::Random;
use textbook::Textbook;

/// Crossing a square from corner to corner, where a cell costs 1 to 9, or is a wall.
struct Field {
    side: u32,
    costs: Vec<u8>,
}

impl Field {
    fn new(side: u32, random: &mut Random) -> Self {
        let mut cost = |_| *random.pick(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]).unwrap_or(&1);
        loop {
            let field = Self {
                side,
                costs: (0..side * side).map(&mut cost).collect(),
            };
            if pathfinding_bfs::<4, _>(&field).is_some() {
                return field;
            }
        }
    }
}

impl SearchProblem for Field {
    type State = (u32, u32);
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = (u32, u32)> {
        [(0, 0)]
    }

    fn is_goal(&self, &cell: &(u32, u32)) -> bool {
        cell == (self.side - 1, self.side - 1)
    }

    #[inline]
    fn successors(&self, &(x, y): &(u32, u32), mut emit: impl FnMut((), (u32, u32), u32)) {
        for (x, y) in [
            (x + 1, y),
            (x, y + 1),
            (x.wrapping_sub(1), y),
            (x, y.wrapping_sub(1)),
        ] {
            if x < self.side && y < self.side {
                let cost = self.costs[(y * self.side + x) as usize];
                if cost > 0 {
                    emit((), (x, y), cost.into());
                }
            }
        }
    }

    fn heuristic(&self, &(x, y): &(u32, u32)) -> u32 {
        2 * (self.side - 1) - x - y
    }
}

/// Sorting a stack by flipping its top. A state is a `Vec`, so both sides mostly allocate.
struct Pancakes(Vec<u8>);

impl SearchProblem for Pancakes {
    type State = Vec<u8>;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Vec<u8>> {
        [self.0.clone()]
    }

    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }

    #[inline]
    fn successors(&self, stack: &Vec<u8>, mut emit: impl FnMut(usize, Vec<u8>, u32)) {
        for top in 2..=stack.len() {
            let mut next = stack.clone();
            next[..top].reverse();
            emit(top, next, 1);
        }
    }

    /// A flip closes at most one gap between neighbours.
    fn heuristic(&self, stack: &Vec<u8>) -> u32 {
        stack
            .windows(2)
            .map(|pair| u32::from(pair[0].abs_diff(pair[1]) > 1))
            .sum()
    }
}

/// Each engine runs reused, and `fresh` for every case as `pathfinding` must be.
fn race<const MOST_MOVES: usize, P: SearchProblem<Cost = u32>>(
    criterion: &mut Criterion,
    name: &str,
    cases: &[P],
) {
    let mut group = criterion.benchmark_group(format!("plain/{name}"));
    engine(&mut group, "bfs", cases, Bfs::new());
    each(&mut group, "bfs-fresh", cases, |case| {
        Bfs::new().solve(case)
    });
    each(
        &mut group,
        "pathfinding-bfs",
        cases,
        pathfinding_bfs::<MOST_MOVES, _>,
    );
    engine(&mut group, "astar", cases, AStar::new());
    each(&mut group, "astar-fresh", cases, |case| {
        AStar::new().solve(case)
    });
    each(&mut group, "textbook", cases, |case| Textbook.solve(case));
    each(
        &mut group,
        "pathfinding-astar",
        cases,
        pathfinding_astar::<MOST_MOVES, _>,
    );
    group.finish();
}

fn main() {
    let mut criterion = settings().configure_from_args();
    let mut random = Random::new(1);
    for (side, count) in [
        (2, 1000),
        (4, 1000),
        (10, 300),
        (32, 30),
        (100, 3),
        (316, 1),
        (1000, 1),
    ] {
        let fields: Vec<_> = (0..sized(count, 1))
            .map(|_| Field::new(sized(side, side.min(10)), &mut random))
            .collect();
        race::<4, _>(&mut criterion, &format!("field-{side}"), &fields);
    }
    let mut shuffled = |_| {
        let mut stack: Vec<u8> = (0..sized(8, 5)).collect();
        random.shuffle(&mut stack);
        Pancakes(stack)
    };
    race::<7, _>(
        &mut criterion,
        "pancakes-8",
        &(0..10).map(&mut shuffled).collect::<Vec<_>>(),
    );
    criterion.final_summary();
}
