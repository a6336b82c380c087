//! The puzzles that say what to forget, and write no heuristic.

use std::process::Command;

use statewalk::Search;
use statewalk::engines::{AStar, Bfs};
use statewalk_examples::cube::Scramble;
use statewalk_examples::sliding::Sliding;
use statewalk_kit::prelude::*;

use crate::{assert_solves, refusal};

#[test]
fn one_cases_tables_give_the_optimum_of_all() {
    fn compare<P: Puzzle>(text: &str) {
        let cases = read_text::<P>(text, &[]).unwrap();
        let tables = Search::new(&cases[0]).build_tables().unwrap();
        for case in &cases {
            assert!(tables.serve(case));
            let informed = Search::new(case)
                .tables(&tables)
                .run(&mut AStar::new())
                .unwrap();
            let blind = Bfs::new().solve(case).unwrap();
            assert_eq!(informed.cost(), blind.cost());
            assert!(informed.stats().expanded * 10 < blind.stats().expanded);
        }
    }
    compare::<Scramble>("R U2 F' R U\nF R' U2 R F2 U'\n");
    compare::<Sliding>(&Generation::new(2).text::<Sliding>(1, &[]).unwrap());
}

#[test]
fn a_sliding_board_has_each_number_once() {
    assert_solves::<Sliding>("4 1 3 7 2 6 0 5 8", &[], &["bfs"], Some(6));
    assert!(refusal::<Sliding>("1 2 3 4 5 6 7 8 8").contains("each number"));
}

/// The first board of the sample is one of the two hardest 8-puzzles, which take 31 moves.
#[test]
fn the_program_uses_the_tables_unless_it_is_told_not_to() {
    let answers = |more: &[&str]| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_statewalk-examples"));
        program.args([
            "solve",
            "sliding",
            "samples/sliding.txt",
            "--max-expanded",
            "20000",
        ]);
        String::from_utf8(program.args(more).output().unwrap().stdout).unwrap()
    };
    assert_eq!(answers(&[]), "31\n6\n");
    assert_eq!(answers(&["--without", "abstractions"]), "?\n6\n");
}
