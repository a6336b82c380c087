//! Microban from the folder that `STATEWALK_DATA` names, or else generated levels.

use std::path::PathBuf;

use sokoban::Sokoban;
use statewalk::engines::AStar;
use statewalk::{Capability, Search, SearchProblem};
use statewalk_benches::arguments::sized;
use statewalk_benches::{each, settings};
use statewalk_kit::{Generation, read_text};

/// Microban's harder levels come after these.
const LEVELS: usize = 90;

fn main() {
    let mut criterion = settings().configure_from_args();
    let (name, text) = if let Some(data) = std::env::var_os("STATEWALK_DATA").map(PathBuf::from) {
        (
            "microban",
            std::fs::read(data.join("sokoban/Microban_155.xsb")).unwrap(),
        )
    } else {
        let request = Generation::new(sized(LEVELS, 3) as u64).with_size(9, 9);
        (
            "generated",
            request
                .text::<Sokoban>(1, &[("boxes", "4")])
                .unwrap()
                .into(),
        )
    };
    for metric in ["pushes", "moves"] {
        let read = || read_text::<Sokoban>(text.as_slice(), &[("metric", metric)]).unwrap();
        let levels = &read()[..sized(LEVELS, 3)];
        let title = format!("{name}-{metric}");
        let mut group = statewalk_bench::cases(&mut criterion, &title, levels, &["astar"]);
        if metric == "pushes" {
            let mut engine = AStar::new();
            each(&mut group, "astar-without-pruning", levels, |level| {
                Search::new(level)
                    .without(Capability::Pruning)
                    .run(&mut engine)
            });
        }
        each(&mut group, "pathfinding-astar", levels, by_peer);
        group.finish();
    }
    criterion.final_summary();
}

/// The peer knows nothing of dead ends, so they are left out of its successors.
fn by_peer(level: &Sokoban) -> Option<(Vec<sokoban::State>, u32)> {
    let successors = |state: &sokoban::State| {
        let mut alive = Vec::new();
        level.successors(state, |_, next, cost| {
            alive.extend((!level.is_dead_end(&next)).then_some((next, cost)));
        });
        alive
    };
    let start = level.starts().into_iter().next()?;
    pathfinding::prelude::astar(
        &start,
        successors,
        |it| level.heuristic(it),
        |it| level.is_goal(it),
    )
}
