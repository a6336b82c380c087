//! Games with randomness or real time.

use std::collections::HashSet;
use std::time::Duration;

use puzzlescript::Level;
use statewalk::engines::Bfs;
use statewalk::{Engine, Guarantee, SearchProblem};
use statewalk_kit::{Controls, Puzzle, read_text};

use crate::fixture::{after, answer, game, level, press};

const LUCKY: &[(&str, &str)] = &[("chance", "lucky")];
const WAIT: &[(&str, &str)] = &[("clock", "wait")];
const START: &str = "run_rules_on_level_start\n";
const CLOCK: &str = "realtime_interval 0.25\n";
const GOAL: &str = "some Player on t";
/// The action key turns the wall into either block, and only `b` can then be removed.
const DRAW: &str =
    "[ action Player | a ] -> [ Player | random block ]\n[ > Player | b ] -> [ > Player | ]";

#[test]
fn chance_that_cannot_change_the_answer_leaves_it_exact() {
    for (prelude, rules) in [
        // Walls of either look.
        (START, "[ block ] -> [ random block ]"),
        // The same in a game with again turns.
        (
            START,
            "[ block t ] -> [ random block ]\n[ > Player ] -> again",
        ),
        // One match, and many that come to the same.
        ("", "random [ action Player ] -> [ a ]"),
        ("", "startloop\nrandom [ b ] -> [ ]\nendloop"),
        // A choice that comes too late.
        ("", "[ > Player t ] [ b ] -> [ Player t ] [ randomdir b ]"),
    ] {
        let text = game(prelude, rules, GOAL, "p.t/bbb/xx./bbb").replace("A2 = a", "x = b and t");
        for options in [&[], LUCKY] {
            let level = read_text::<Level>(text.as_str(), options)
                .unwrap()
                .remove(0);
            let report = Bfs::new().solve(&level).unwrap();
            let found = report
                .solution()
                .map(|it| (it.route().cost(), it.guarantee()));
            assert_eq!(found, Some((2, Guarantee::Optimal)), "{rules}");
        }
    }
}

#[test]
fn decoration_that_runs_out_cannot_keep_again_going() {
    let rules = "random [ Background no moss ] -> [ Background moss ]\n\
                 [ > Player | a ] -> [ > Player | > a ]\nlate [ a t ] -> again";
    let text = game("", rules, GOAL, "pat..")
        .replace("LEGEND", "moss\ngreen\nLEGEND")
        .replace("Player, block", "moss\nPlayer, block");
    assert_eq!(answer(&text, &[]), "2");
}

#[test]
fn chance_that_can_change_the_answer_stops_the_search_unless_the_player_is_lucky() {
    let scatter = "random [ a ] -> [ ]";
    let wander = "[ stationary a ] -> [ randomdir a ]";
    for (text, moves) in [
        (game("", DRAW, GOAL, "pat"), "3"),
        (game(START, scatter, GOAL, "a.pat"), "2"),
        (game("", wander, "some a on t", "p..../a..t."), "3"),
        (game("", wander, "no Player", "p/a/."), "-1"),
    ] {
        assert_eq!(answer(&text, &[]), "chance", "{text}");
        assert_eq!(answer(&text, LUCKY), moves, "{text}");
    }
    let level = read_text::<Level>(game("", DRAW, GOAL, "pat"), LUCKY)
        .unwrap()
        .remove(0);
    let report = Bfs::new().solve(&level).unwrap();
    assert_eq!(
        report.solution().unwrap().guarantee(),
        Guarantee::OptimalWithLuck
    );
}

#[test]
fn a_start_that_is_won_under_one_seed_is_no_answer() {
    let rules = "[ a ] -> win\n[ t ] -> [ random block ] again";
    assert_eq!(answer(&game(START, rules, "", "t"), &[]), "chance");
    assert_eq!(answer(&game(START, rules, "", "t"), LUCKY), "0");
}

#[test]
fn a_clock_stops_the_search_only_where_a_tick_can_matter() {
    let fade = "[ a ] -> [ b ]";
    assert_eq!(answer(&game(CLOCK, fade, GOAL, "p.ta"), &[]), "2");
    let sink = "[ stationary Player ] [ a ] -> [ Player ] [ ]";
    assert_eq!(answer(&game(CLOCK, sink, GOAL, "pat"), &[]), "clock");
    assert_eq!(answer(&game(CLOCK, sink, GOAL, "pat"), WAIT), "3");
    assert_eq!(answer(&game("", sink, GOAL, "pat"), WAIT), "-1");
}

#[test]
fn a_typed_move_that_depends_on_chance_stops_unless_the_player_is_lucky() {
    let text = game("", DRAW, GOAL, "pat");
    let level = level(&text);
    after(&level, ["left"]).unwrap();
    assert_eq!(level.stop_reason(), None);
    after(&level, ["action"]).unwrap();
    assert!(
        level
            .stop_reason()
            .unwrap()
            .to_string()
            .contains("chance=lucky")
    );

    let level = read_text::<Level>(text, LUCKY).unwrap().remove(0);
    let (controls, mut walls) = (level.controls(), Vec::new());
    let start = controls.start(level.starts().into_iter().next().unwrap());
    controls.moves(&start, |name, next, _| {
        walls.extend((name == "action").then(|| level.board(controls.state(&next))[0][1].concat()));
    });
    walls.sort();
    assert_eq!(walls, ["abackground", "bbackground"]);
}

#[test]
fn a_live_game_has_real_chance_and_a_real_clock() {
    let rules = format!("{DRAW}\n[ stationary Player ] [ t ] -> [ Player ] [ ]");
    let level = level(&game(CLOCK, &rules, GOAL, "pat"));
    let boards = (0..20).map(|seed| {
        let mut controls = level.controls();
        assert_eq!(controls.go_live(seed), Some(Duration::from_millis(250)));
        let start = controls.start(level.starts().into_iter().next().unwrap());
        let drawn = press(&controls, &start, "action").unwrap();
        let later = controls.tick(&drawn).unwrap();
        level.board(controls.state(&later))[0][1..]
            .concat()
            .join(" ")
    });
    let expected = ["a background background", "b background background"];
    assert_eq!(
        boards.collect::<HashSet<_>>(),
        expected.map(String::from).into()
    );
}
