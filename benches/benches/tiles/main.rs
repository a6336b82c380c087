//! Korf's 15-puzzles from the folder that `STATEWALK_DATA` names, or else generated ones.

mod by_hand;

use std::path::PathBuf;

use by_hand::ByHand;
use criterion::{Criterion, SamplingMode};
use statewalk::Engine;
use statewalk::engines::IdaStar;
use statewalk_benches::{arguments, each, pathfinding_astar, pathfinding_idastar, settings};
use statewalk_kit::{Generation, read_text};
use tiles::Tiles;

const IDASTAR: &str = "idastar:table=off";
/// The eight instances for which Korf generated the fewest nodes, counted from 1.
const CHEAPEST: [usize; 8] = [12, 19, 42, 47, 55, 79, 94, 97];

fn main() {
    let mut criterion = settings().configure_from_args();
    if arguments::is_trial() {
        few(&mut criterion, "scrambled", &generated(2, 4, "12"));
        many(&mut criterion, "small", &generated(2, 3, "0"));
    } else if let Some(data) = std::env::var_os("STATEWALK_DATA").map(PathBuf::from) {
        let all = std::fs::read_to_string(data.join("tiles/korf100.txt")).unwrap();
        let lines: Vec<_> = all.lines().collect();
        few(
            &mut criterion,
            "korf",
            &CHEAPEST.map(|number| lines[number - 1]).join("\n"),
        );
        many(&mut criterion, "korf100", &all);
    } else {
        few(&mut criterion, "scrambled", &generated(8, 4, "50"));
        many(&mut criterion, "random100", &generated(100, 4, "0"));
    }
    criterion.final_summary();
}

fn generated(count: u64, side: u32, scramble: &str) -> String {
    let options = [("goal", "blank-first"), ("scramble", scramble)];
    Generation::new(count)
        .with_size(side, side)
        .text::<Tiles>(15, &options)
        .unwrap()
}

fn read(text: &str, heuristic: &str) -> Vec<Tiles> {
    read_text(text, &[("goal", "blank-first"), ("heuristic", heuristic)]).unwrap()
}

fn fewest_moves(board: &Tiles) -> usize {
    IdaStar::new()
        .table(false)
        .solve(board)
        .unwrap()
        .cost()
        .unwrap() as usize
}

/// The heuristics that need no long preparation, beside the peer and a hand-written loop.
fn few(criterion: &mut Criterion, name: &str, text: &str) {
    let boards = read(text, "manhattan");
    let title = format!("{name}-manhattan");
    let mut group = statewalk_bench::cases(criterion, &title, &boards, &[IDASTAR, "astar"]);
    let mut by_hand = ByHand::new();
    let starts: Vec<_> = boards.iter().map(Tiles::start).collect();
    for (board, start) in boards.iter().zip(&starts) {
        assert_eq!(by_hand.solve(start.tiles()), fewest_moves(board));
    }
    each(&mut group, "hand-written", &starts, |start| {
        by_hand.solve(start.tiles())
    });
    each(
        &mut group,
        "pathfinding-idastar",
        &boards,
        pathfinding_idastar::<4, _>,
    );
    each(
        &mut group,
        "pathfinding-astar",
        &boards,
        pathfinding_astar::<4, _>,
    );
    group.finish();

    let (title, boards) = (
        format!("{name}-linear-conflict"),
        read(text, "linear-conflict"),
    );
    statewalk_bench::cases(criterion, &title, &boards, &[IDASTAR]).finish();
}

/// Pattern databases, whose building is part of reading and so of the time.
fn many(criterion: &mut Criterion, name: &str, text: &str) {
    let mut group = criterion.benchmark_group(format!("tiles/{name}-pattern"));
    group.sampling_mode(SamplingMode::Flat);
    each(&mut group, "tables", &[text], |text| read(text, "pattern"));
    each(&mut group, "tables-and-search", &[text], |text| {
        read(text, "auto").iter().map(fewest_moves).sum::<usize>()
    });
    group.finish();
}
