//! What cannot matter is left out of a search, and only that.

use puzzlescript::Level;
use statewalk::Engine;
use statewalk::engines::Bfs;
use statewalk_kit::Puzzle;

use crate::fixture::{after, answer, game, level, picture};

const TRAIL: &str = "late [ Player ] -> [ Player t ]";

/// The states of a level that cannot be won, though only a search can tell.
fn states(rules: &str, rows: &str) -> u64 {
    let level = level(&game("", rules, "no Player", rows));
    Bfs::new().solve(&level).unwrap().stats().expanded
}

#[test]
fn a_trail_that_nothing_tests_adds_no_states() {
    assert_eq!(states(TRAIL, "p../.../..."), 9);
    assert!(
        states(
            &format!("[ > Player | t ] -> cancel\n{TRAIL}"),
            "p../.../..."
        ) > 100
    );
}

#[test]
fn sprites_that_no_rule_tells_apart_are_one_object() {
    let facing = |rules: &str| {
        let rules = format!("[ left Hero ] -> [ left a ]\n[ right Hero ] -> [ right b ]\n{rules}");
        let text = game("", &rules, "no Hero", "a..").replace("Player p", "Unused p");
        let text = text.replace("SOUNDS", "Player = a or b\nHero = Player\nSOUNDS");
        let level = level(&text.replace("Player, block", "Unused, block"));
        Bfs::new().solve(&level).unwrap().stats().expanded
    };
    assert_eq!(facing(""), 3);
    assert_eq!(facing("[ action b ] -> cancel"), 4);
}

#[test]
fn the_controls_and_the_scenes_of_a_route_show_what_the_search_left_out() {
    let rules = format!("{TRAIL}\n[ > Player | a ] -> win");
    let level: Level = level(&game("", &rules, "", "p...a"));
    assert_eq!(picture(&level, "rrr"), ".ttpa");
    let report = Bfs::new().solve(&level).unwrap();
    let last = level.scenes(report.solution().unwrap().route()).last();
    assert_eq!(
        last,
        Some(level.scene(&after(&level, ["right"; 4]).unwrap()))
    );
}

#[test]
fn a_decoration_that_sets_off_an_again_turn_matters() {
    // Only a turn without input wins, and only the mark makes the first turn a change.
    let rules = "[ stationary Player ] -> win\n[ action Player ] -> again";
    assert_eq!(answer(&game("", rules, "", "p"), &[]), "-1");
    assert_eq!(
        answer(&game("", &format!("{rules}\n{TRAIL}"), "", "p"), &[]),
        "1"
    );
}

#[test]
fn a_decoration_that_never_comes_to_rest_matters() {
    let rules = "[ Player ] -> again\n[ a ] -> [ action b ]\n[ stationary b ] -> [ a ]";
    let text = |rows| {
        game(
            "",
            &format!("{rules}\n[ action Player t ] -> win"),
            "",
            rows,
        )
    };
    assert_eq!(answer(&text("pt"), &[]), "2");
    assert_eq!(answer(&text("pta"), &[]), "-1");
}

#[test]
fn a_decoration_that_uses_up_the_jumps_of_a_loop_matters() {
    let rules = "startloop\n[ a ] -> [ b ]\n[ b ] -> [ a ]\nendloop\n[ Player ] -> win";
    assert_eq!(answer(&game("", rules, "", "p"), &[]), "1");
    assert_eq!(answer(&game("", rules, "", "pa"), &[]), "-1");
}
