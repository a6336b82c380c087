//! Nightmare from corner to corner, with 15% walls and 15% resets.

mod by_hand;

use by_hand::{ByHand, Walled};
use criterion::Criterion;
use nightmare::{Nightmare, Tile};
use statewalk::Engine;
use statewalk::engines::Bfs;
use statewalk_benches::{each, pathfinding_astar, pathfinding_bfs, pathfinding_iddfs, settings};
use statewalk_kit::{Grid, Position, Random};

fn mazes(side: u32, count: usize) -> Vec<Nightmare> {
    let mut random = Random::new(1072);
    let make = || {
        let mut grid = Grid::from_fn(side, side, |_| match random.below(100) {
            0..15 => Tile::Wall,
            15..30 => Tile::Reset,
            _ => Tile::Floor,
        })
        .unwrap();
        grid[Position::new(0, 0)] = Tile::Floor;
        grid[Position::new(side - 1, side - 1)] = Tile::Exit;
        Nightmare::new(grid, Position::new(0, 0), 6)
    };
    std::iter::repeat_with(make)
        .filter(|it| Bfs::new().solve(it).unwrap().cost().is_some())
        .take(count)
        .collect()
}

fn main() {
    let mut criterion = settings().configure_from_args();
    // Small mazes come in numbers, so that the processor cannot learn one by heart.
    for (side, count) in [(8, 1000), (256, 4), (2048, 1)] {
        corner_to_corner(&mut criterion, side, &mazes(side, count));
    }
    let judge = concat!(env!("CARGO_MANIFEST_DIR"), "/../puzzles/nightmare/samples");
    statewalk_bench::samples::<Nightmare>(&mut criterion, judge, &["bfs", "astar", "iddfs"]);
    criterion.final_summary();
}

fn corner_to_corner(criterion: &mut Criterion, side: u32, mazes: &[Nightmare]) {
    let name = format!("{side}x{side}");
    let mut group = statewalk_bench::cases(criterion, &name, mazes, &["bfs", "astar"]);

    let walled: Vec<_> = mazes.iter().map(Walled::new).collect();
    let mut by_hand = ByHand::default();
    let states = by_hand.escape(&walled[0]).map(|route| route.len());
    let moves = Bfs::new()
        .solve(&mazes[0])
        .ok()
        .and_then(|report| report.cost());
    assert_eq!(states, moves.map(|moves| moves as usize + 1));
    each(&mut group, "hand-written", &walled, |maze| {
        by_hand.escape(maze)
    });
    each(
        &mut group,
        "pathfinding-bfs",
        mazes,
        pathfinding_bfs::<4, _>,
    );
    each(
        &mut group,
        "pathfinding-astar",
        mazes,
        pathfinding_astar::<4, _>,
    );
    group.finish();

    // The peer's deepening keeps no table, so only a few of the smallest mazes are within its reach.
    if side == 8 {
        let few = &mazes[..20];
        let mut group = statewalk_bench::cases(criterion, "8x8-deepening", few, &["iddfs"]);
        each(
            &mut group,
            "pathfinding-iddfs",
            few,
            pathfinding_iddfs::<4, _>,
        );
        group.finish();
    }
}
