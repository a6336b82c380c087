//! Nightmare from corner to corner, with 15% walls and 15% resets.

mod by_hand;

use by_hand::{ByHand, Walled};
use criterion::Criterion;
use nightmare::Nightmare;
use statewalk::Engine;
use statewalk::engines::Bfs;
use statewalk_benches::arguments::sized;
use statewalk_benches::{each, pathfinding_astar, pathfinding_bfs, pathfinding_iddfs, settings};
use statewalk_kit::Random;

fn mazes(side: u32, count: usize) -> Vec<Nightmare> {
    let mut random = Random::new(1072);
    let make =
        |_| nightmare::corner_to_corner(side, side, &mut random).expect("the size is in range");
    (0..count).map(make).collect()
}

fn main() {
    let mut criterion = settings().configure_from_args();
    // Small mazes come in numbers, so that the processor cannot learn one by heart.
    for (side, count) in [(8, 1000), (256, 4), (1024, 1)] {
        corner_to_corner(
            &mut criterion,
            &format!("{side}x{side}"),
            &mazes(sized(side, side.min(32)), sized(count, count.min(20))),
        );
    }
    corner_to_corner(&mut criterion, "8x8-repeated", &mazes(8, 1));
    let judge = concat!(env!("CARGO_MANIFEST_DIR"), "/../puzzles/nightmare/samples");
    statewalk_bench::samples::<Nightmare>(&mut criterion, judge, &["bfs", "astar", "iddfs"]);
    criterion.final_summary();
}

fn corner_to_corner(criterion: &mut Criterion, name: &str, mazes: &[Nightmare]) {
    let side = mazes[0].maze().rows();
    let engines = if side == 8 {
        &["bfs", "astar", "bit-parallel"][..]
    } else {
        &["bfs", "astar"]
    };
    let mut group = statewalk_bench::cases(criterion, name, mazes, engines);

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
    if let Some(few) = mazes.get(..20) {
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
