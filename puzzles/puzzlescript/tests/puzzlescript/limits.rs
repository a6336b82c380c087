//! Games that are too large, and moves that are too long.

use std::fmt::Write;

use puzzlescript::Level;
use statewalk::engines::Bfs;
use statewalk::{Cancel, Engine, Limits, Search, SearchProblem, StopReason};
use statewalk_kit::{Puzzle, read_text};

use crate::fixture::{after, fewest_moves, game, level};

#[test]
fn a_game_past_a_limit_is_refused_with_the_limit() {
    let rule = |rule: String| game("", &rule, "", "p");
    let mut objects = "OBJECTS\n".to_owned();
    (0..2000).for_each(|number| writeln!(objects, "o{number}\nred").unwrap());
    let wide = format!("{}{}", ".".repeat(400), "/.".repeat(250));
    let moving = format!("right [ {} ] -> win\n", "moving a | ".repeat(6));
    for (text, limit) in [
        (
            rule(format!("[ {} ] -> win", "moving a | ".repeat(100))),
            "200000 rules",
        ),
        (
            rule(format!(
                "[ {}{} ] -> win",
                "moving a | ".repeat(6),
                "|".repeat(2000)
            )),
            "20000000 terms",
        ),
        (
            rule("rigid [ a ] -> [ > a ]\n".repeat(31)),
            "30 groups with a rigid rule",
        ),
        (
            rule(String::new()).replace("OBJECTS\n", &objects),
            "2000 objects",
        ),
        (game("", "", "", &wide), "100000 cells"),
        (game("", &moving, "", &wide[..800]), "limit of 1000000000"),
        ("\n".repeat(5 << 20), "4 MiB"),
    ] {
        let error = read_text::<Level>(text, &[]).unwrap_err();
        assert!(error.cause().ends_with(limit), "{error}");
    }
}

fn assert_fails(level: &Level, limit: &str) {
    assert_eq!(level.failure(), None, "reading runs no rules");
    let error = Bfs::new().solve(level).unwrap_err().to_string();
    assert!(error.contains(limit), "{error}");
}

#[test]
fn a_chain_that_neither_ends_nor_repeats_is_a_fault() {
    // A binary counter, with `t` as its carry.
    let rules = "right [ Player | ] -> [ Player | t ] again\n\
                 right [ t b | ] -> [ a | t ]\n[ t a ] -> [ b ]";
    let text = game(
        "run_rules_on_level_start\n",
        rules,
        "no a",
        &format!("p{}", "a".repeat(30)),
    );
    assert_fails(&level(&text), "100000 again turns");
}

#[test]
fn a_rule_with_too_many_matches_is_a_fault() {
    let rules = "right [ | ... | | ... | ] -> [ | ... | t | ... | ]";
    let level = level(&game("", rules, "no t", &".".repeat(3000)));
    assert_fails(&level, "4000000 matches");
}

/// Only `action` is heavy.
fn heavy_level() -> Level {
    let rules = "right [ action Player ] [ | ... | | ... | ] -> [ Player ] [ | ... | t | ... | ]";
    level(&game(
        "",
        rules,
        "some t",
        &format!("p{}", ".".repeat(3000)),
    ))
}

#[test]
fn a_heavy_move_stops_at_the_limits_of_its_search() {
    let limits = Limits::new().memory(1 << 20);
    let report = Search::new(&heavy_level())
        .limits(&limits)
        .run(&mut Bfs::new())
        .unwrap();
    assert_eq!(
        report.stop().map(statewalk::Stop::reason),
        Some(StopReason::Memory)
    );
}

#[test]
fn a_move_that_one_search_gave_up_is_made_by_the_next() {
    let rules = "right [ action Player ] [ | ... | ] -> [ Player ] [ | ... | t ]";
    let level = level(&game("", rules, "some t", &format!("p{}", ".".repeat(400))));
    let limits = Limits::new().memory(1 << 19);
    let report = Search::new(&level).limits(&limits).run(&mut Bfs::new());
    assert_eq!(
        report.unwrap().stop().map(statewalk::Stop::reason),
        Some(StopReason::Memory)
    );
    assert_eq!(fewest_moves(&level), Some(1));
}

#[test]
fn a_key_that_passes_a_limit_is_a_failure_once_it_is_pressed() {
    let level = heavy_level();
    after(&level, ["right"]).unwrap();
    assert_eq!(level.failure(), None);
    after(&level, ["action"]).unwrap();
    assert!(level.failure().unwrap().contains("4000000 matches"));
}

#[test]
fn making_a_level_ready_stops_at_the_limits_of_its_search() {
    let rules = format!("right [ {}] -> win", "any | ".repeat(9));
    let text = game("", &rules, "", &"x".repeat(10)).replace("A2 = a", "any = a or t\nx = pair");
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::new().memory(100_000), StopReason::Memory),
        (Limits::new().cancelled_by(&cancel), StopReason::Cancelled),
    ] {
        let level = level(&text);
        let report = Search::new(&level)
            .limits(&limits)
            .run(&mut Bfs::new())
            .unwrap();
        assert_eq!(report.stop().map(statewalk::Stop::reason), Some(reason));
        assert_eq!(report.stats().expanded, 0);
        assert_eq!(
            fewest_moves(&level),
            Some(1),
            "a later search has its own limits"
        );
    }
}

#[test]
fn a_level_that_never_comes_to_rest_has_no_start_and_says_so() {
    let rules = "[ a ] -> [ action b ] again\n[ stationary b ] -> [ a ] again";
    let level = level(&game("run_rules_on_level_start\n", rules, "no t", "at"));
    assert_eq!(level.starts().into_iter().count(), 0);
    let report = Bfs::new().solve(&level).unwrap();
    assert!(
        level
            .warning(report.outcome())
            .unwrap()
            .contains("never come to rest")
    );
}

#[test]
fn a_state_holds_only_what_rules_can_change() {
    let bytes = |rules: &str| {
        let rows = format!("paaa{}{}", "b".repeat(16), "/.".repeat(9));
        let level = level(&game("", rules, "some Player on t\nno a", &rows));
        level.starts().into_iter().next().unwrap().len()
    };
    // The flag for a win, and eight bits for each thing that moves among 184 cells.
    let push = "[ > Player | a ] -> [ > Player | > a ]";
    assert_eq!(bytes(""), 2);
    assert_eq!(
        bytes(&format!(
            "{push}\n[ Player ] -> [ Player t ]\nlate [ t ] -> [ ]"
        )),
        bytes(push)
    );
    assert!(bytes(push) <= 5);
    assert_eq!(
        bytes("[ Player ] -> [ Player t ]"),
        (1 + 8 + 181_usize).div_ceil(8)
    );
}
