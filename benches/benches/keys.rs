//! Generated mazes of keys and doors: the judge's size, and 81×81 with 26 keys.

use criterion::Criterion;
use keys::{Maze, TeamMaze};
use statewalk_benches::arguments::sized;
use statewalk_benches::{each, pathfinding_astar, pathfinding_bfs, settings};
use statewalk_kit::{Generation, read_text};

fn generated(count: u64, side: u32, options: &[(&str, &str)]) -> String {
    Generation::new(count)
        .with_size(side, side)
        .text::<Maze>(1429, options)
        .unwrap()
}

fn main() {
    let mut criterion = settings().configure_from_args();
    judge_sized(&mut criterion);
    four_robots(&mut criterion);
    for (name, doors, loops) in [
        ("doors", sized("26", "8"), "0"),
        ("no-doors", "0", "0"),
        ("loops", "5", "0.1"),
    ] {
        let text = generated(
            sized(4, 1),
            sized(81, 21),
            &[
                ("keys", sized("26", "8")),
                ("doors", doors),
                ("loops", loops),
            ],
        );
        let read = |text: &String| read_text::<Maze>(text.as_str(), &[]).unwrap();
        let mazes = read(&text);
        let mut group =
            statewalk_bench::cases(&mut criterion, &format!("81x81-{name}"), &mazes, &["astar"]);
        each(
            &mut group,
            "pathfinding-astar",
            &mazes,
            pathfinding_astar::<26, _>,
        );
        // Reading measures the walks, which is most of the work where the bound is exact.
        each(&mut group, "read", &[text], read);
        group.finish();
    }
    criterion.final_summary();
}

fn judge_sized(criterion: &mut Criterion) {
    let text = generated(
        sized(50, 2),
        19,
        &[("keys", "10"), ("loops", "0.2"), ("exit", "on")],
    );
    let mazes = read_text::<Maze>(text, &[]).unwrap();
    let mut group = statewalk_bench::cases(criterion, "19x19", &mazes, &["bfs", "astar"]);
    each(
        &mut group,
        "pathfinding-bfs",
        &mazes,
        pathfinding_bfs::<4, _>,
    );
    group.finish();
}

fn four_robots(criterion: &mut Criterion) {
    let text = generated(
        sized(4, 1),
        sized(81, 21),
        &[
            ("keys", sized("26", "8")),
            ("robots", "4"),
            ("loops", "0.02"),
        ],
    );
    let read = |text: &String| read_text::<TeamMaze>(text.as_str(), &[]).unwrap();
    let mazes = read(&text);
    let mut group = statewalk_bench::cases(criterion, "81x81-robots", &mazes, &["astar"]);
    each(&mut group, "read", &[text], read);
    group.finish();
}
