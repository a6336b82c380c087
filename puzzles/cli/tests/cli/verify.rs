use serde_json::{Value, json};

use crate::process::{Finished, finish};
use crate::{command, run};

const CORRIDOR: &str = "9#|#@--$-.-#|#-7#|3#";

fn verify(arguments: &str, input: &str, moves: &str) -> Finished {
    let mut command = command(&format!("verify {arguments}"));
    command.args(["--moves", moves]);
    finish(command, input)
}

fn summary(end: &Finished) -> Value {
    let line = &end.json()[0];
    json!([end.code, line["outcome"], line["cost"], line["played"]])
}

#[test]
fn every_puzzles_own_solutions_verify_at_their_cost() {
    for (puzzle, generator, options) in [
        ("nightmare", "--set solvable=on", ""),
        ("keys", "", ""),
        ("tiles", "--size 3", ""),
        ("gridmap", "--size 12", ""),
        ("sokoban", "", ""),
        ("sokoban", "", "--set metric=moves"),
    ] {
        let cases = run(&format!("generate {puzzle} --count 3 {generator}")).out;
        let solved = crate::run_on(&format!("solve {puzzle} {options} --format json"), &cases);
        let mut lines = solved.json();
        lines.retain(|line| line["outcome"] == "solved");
        assert!(!lines.is_empty(), "{puzzle}");
        for line in lines {
            let case = &line["case"];
            let arguments = format!("{puzzle} {options} --case {case} --optimum --format json");
            let end = verify(&arguments, &cases, &line.to_string());
            let count = line["moves"].as_array().unwrap().len();
            assert_eq!(summary(&end), json!([0, "solved", line["cost"], count]));
            assert_eq!(end.json()[0]["excess"], 0, "{puzzle}");
        }
    }
}

#[test]
fn moves_are_solved_unfinished_or_illegal() {
    for (moves, expected) in [
        ("right right", json!([0, "solved", 2, 2])),
        ("right,\r\nleft, right ×2", json!([0, "solved", 4, 4])),
        (r#"["right", "right"]"#, json!([0, "solved", 2, 2])),
        ("", json!([1, "unfinished", 0, 0])),
        ("right", json!([1, "unfinished", 1, 1])),
        ("right up right", json!([1, "illegal", 1, 1])),
        ("right ×3", json!([1, "illegal", 2, 2])),
        ("rightright", json!([1, "illegal", 0, 0])),
    ] {
        let end = verify("nightmare --format json", "1 3\n2 1 3", moves);
        assert_eq!(summary(&end), expected, "{moves}");
    }
}

#[test]
fn an_illegal_move_is_named_with_the_legal_ones() {
    verify("nightmare", "1 3\n2 1 3", "right up right").gave(
        1,
        "case 1: illegal: move 2 is `up` legal there: right, left",
    );
    let line = &verify("sokoban --format json", CORRIDOR, "rrrR").json()[0];
    assert_eq!(
        json!([line["move"], line["legal"]]),
        json!(["r", ["R", "l"]])
    );
}

#[test]
fn lurd_may_wander_and_have_run_lengths() {
    for (metric, moves, expected) in [
        ("pushes", "rrRR", json!([0, "solved", 2, 4])),
        ("pushes", "2(du)2r\n2R", json!([0, "solved", 2, 8])),
        ("moves", "d u 2(r) 2R", json!([0, "solved", 6, 6])),
        ("pushes", "2r3R", json!([1, "unfinished", 3, 5])),
        ("pushes", "2r12R", json!([1, "illegal", 3, 5])),
    ] {
        let arguments = format!("sokoban --set metric={metric} --format json");
        assert_eq!(summary(&verify(&arguments, CORRIDOR, moves)), expected);
    }
    for (moves, words) in [
        ("2(r", "not closed"),
        ("2r3", "nothing to repeat"),
        ("0r", "a count is 0"),
        ("9999(9999(9999(du)))", "more than 16,000,000"),
    ] {
        verify("sokoban", CORRIDOR, moves).gave(2, "").said(words);
    }
}

#[test]
fn letters_may_be_of_one_case_with_counts_after_them_and_the_marks_of_a_sok_file() {
    for moves in [
        "rrrr",
        "RRRR",
        "4r",
        "r4",
        "r2R2",
        "(du)2r2R2",
        "rr*RR",
        "[rrR]*[R]",
        "e e e e",
    ] {
        let end = verify("sokoban --format json", CORRIDOR, moves);
        assert_eq!(
            json!([end.code, end.json()[0]["cost"]]),
            json!([0, 2]),
            "{moves}"
        );
    }
    // Capitals that are there must be right.
    let end = verify("sokoban --format json", CORRIDOR, "rRRR");
    assert_eq!(summary(&end), json!([1, "illegal", 0, 1]));
}

#[test]
fn any_directions_may_be_letters_or_other_words() {
    let maze = "2 3\n2 1 1\n0 0 3";
    for moves in [
        "rrd",
        "RRD",
        "2rd",
        "r2d1",
        "r2d",
        "ees",
        ">>v",
        "Right, EAST down",
    ] {
        let end = verify("nightmare --format json", maze, moves);
        assert_eq!(summary(&end), json!([0, "solved", 3, 3]), "{moves}");
    }
    verify("nightmare", maze, "rru")
        .gave(1, "case 1: illegal: move 3 is `u` legal there: down, left");
    // A misspelt word is not taken for letters.
    let end = verify("nightmare --format json", maze, "right right dwn");
    assert_eq!(summary(&end), json!([1, "illegal", 2, 2]));
}

#[test]
fn counts_that_could_stand_either_way_are_refused_where_it_matters() {
    verify("nightmare", "3 3\n2 1 1\n1 1 3\n1 1 1", "r2d")
        .gave(2, "")
        .said("give the last letter a count too");
}

#[test]
fn the_optimum_is_set_beside_the_cost() {
    verify(
        "nightmare --optimum",
        "1 3\n2 1 3",
        "right left right right",
    )
    .gave(
        0,
        "case 1: solved: 4 moves, cost 4 that is 2 above the optimum, 2",
    );
}

#[test]
fn moves_may_come_from_a_file_and_only_the_first_case_is_verified() {
    let arguments = format!("verify nightmare {} --moves-file -", crate::JUDGE);
    crate::run_on(&arguments, "\u{feff}right\r\n")
        .gave(1, "case 1: unfinished: 1 move, cost 1")
        .said("--case");
    run("verify nightmare --moves-file -").ended(2);
}

#[test]
fn a_limit_on_the_optimum_leaves_the_verdict() {
    let board = run("generate tiles --size 5").out;
    let end = verify("tiles --optimum --total-time 300ms", &board, "");
    end.gave(
        1,
        "case 1: unfinished: 0 moves, cost 0 the optimum is not known",
    );
}
