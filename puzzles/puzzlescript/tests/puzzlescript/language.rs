//! The behaviours of the reference engine that are easiest to get wrong, worked out on paper.

use puzzlescript::Move;
use statewalk::SearchProblem;

use crate::fixture::{after, answer, fewest_moves, game, level, picture};

const PUSH: &str = "[ > Player | block ] -> [ > Player | > block ]";

#[track_caller]
fn assert_ends(prelude: &str, rules: &str, start: &str, keys: &str, end: &str) {
    let level = level(&game(prelude, rules, "", start));
    assert_eq!(picture(&level, keys), end);
}

#[test]
fn trains_advance_but_swaps_stay_stuck_and_the_first_in_column_order_wins_a_cell() {
    assert_ends("", "", "pp.", "r", ".pp");
    assert_ends("", "[ a ] -> [ left a ]", "pa", "r", "pa");
    assert_ends("", "[ a ] -> [ left a ]", "p.a", "r", ".pa");
    assert_ends("", "[ a ] -> [ up a ]", "p/./a", "d", "./p/a");
}

#[test]
fn matches_are_tested_again_and_a_left_rule_is_scanned_from_the_left() {
    assert_ends("", "left [ a | a ] -> [ b | b ]", "aaa", "a", "bba");
    assert_ends("", "up [ a | a ] -> [ b | b ]", "a/a/a", "a", "b/b/a");
}

#[test]
fn each_rule_of_a_group_gets_one_sweep_a_pass() {
    let rules = "right [ a | no block ] -> [ a | a ]\n+ right [ no block | b ] -> [ b | b ]";
    assert_ends("", rules, "a....b", "a", "aaabbb");
}

#[test]
fn brackets_may_land_on_one_cell_and_the_later_write_wins() {
    assert_ends("", "[ a ] [ a ] -> [ ] [ b ]", "a", "a", "b");
}

#[test]
fn a_replacement_inherits_the_movement_of_its_layer() {
    assert_ends("", "[ Player ] -> [ a ]", "p.", "r", ".a");
}

#[test]
fn a_group_stops_after_200_passes_and_a_loop_skips_the_rest_after_200_jumps() {
    let row = format!("a{}", ".".repeat(210));
    let step = "right [ a | ] -> [ | a ]";
    let after = |steps: usize| format!("{}a{}", ".".repeat(steps), ".".repeat(210 - steps));
    assert_ends("", step, &row, "a", &after(200));
    let rules = "startloop\nright [ a | ] -> [ | b ]\n[ b ] -> [ a ]\nendloop\n[ a ] -> [ ]";
    assert_ends("", rules, &row, "a", &after(201));
}

#[test]
fn a_rigid_group_is_taken_back_whole_if_any_part_is_blocked() {
    let rules = "rigid [ > Player | a ] -> [ > Player | > a ]\n\
                 + rigid [ moving a | a ] -> [ moving a | moving a ]";
    assert_ends("", rules, "pa./.a.", "r", ".pa/..a");
    assert_ends("", rules, "pa./.ab", "r", "pa./.ab");
}

#[test]
fn two_names_for_one_property_are_chosen_apart() {
    let text = game(
        "",
        "right [ block | other | ] -> [ | other | block ]",
        "",
        "ab.",
    );
    let level = level(&text.replace("SOUNDS", "other = block\nSOUNDS"));
    assert_eq!(picture(&level, "a"), ".ba");
}

#[test]
fn a_copy_that_contradicts_itself_is_dropped_with_its_impossible_right_side() {
    let text = game("", "[ thing no t ] -> [ thing t ]", "", "a");
    let level = level(&text.replace("SOUNDS", "thing = a or t\nSOUNDS"));
    let end = after(&level, ["action"]).unwrap();
    assert_eq!(level.board(&end)[0][0], ["a", "background", "t"]);
}

#[test]
fn a_turn_in_which_no_player_leaves_a_cell_is_dropped_if_the_prelude_says_so() {
    let (prelude, rules) = ("require_player_movement\n", "[ a ] -> [ b ]");
    assert_ends(prelude, rules, "p.a", "la", "p.a");
    assert_ends(prelude, rules, "p.a", "r", ".pb");
}

#[test]
fn undo_and_restart_follow_checkpoints_and_the_prelude() {
    let save = "late [ Player t ] -> checkpoint";
    assert_ends("", save, "pt..", "rrrR", ".p..");
    assert_ends("", save, "pt..", "rrrRU", ".t.p");
    assert_ends("", save, "pt..", "rUR", ".p..");
    assert_ends("noundo\nnorestart\n", "", "p.", "rUR", ".p");
    assert_ends(
        "norestart\n",
        "[ action Player ] -> restart",
        "p.",
        "ra",
        "p.",
    );
}

#[test]
fn an_again_turn_that_changes_nothing_still_saves_its_checkpoint() {
    let rules = "[ > Player ] -> again\n[ stationary Player t ] -> checkpoint";
    assert_ends("", rules, "pt..", "rrR", ".p..");
}

#[test]
fn a_name_comes_before_a_command_of_the_same_spelling() {
    let named = |command: &str| {
        let text = game(
            "",
            &format!("late [ Player t ] -> [ Player t ] {command}"),
            "no a",
            "pt.a",
        );
        level(&text.replace("A2 = a", &format!("{command} = b")))
    };
    assert_eq!(picture(&named("checkpoint"), "rrR"), "pt.a");
    assert_eq!(fewest_moves(&named("win")), None);
}

#[test]
fn a_search_restarts_where_that_leads_to_a_new_board() {
    // Only the turn after a restart finds the player at rest on the checkpoint.
    let opening =
        "[ stationary Player t ] [ a ] -> [ Player t ] [ ]\nlate [ Player t ] -> checkpoint";
    let by_command = format!("[ right Player | a ] -> restart\n{opening}");
    for (switch, rules, moves) in [
        ("", opening, "3"),
        ("norestart\n", opening, "-1"),
        ("norestart\n", &by_command, "3"),
    ] {
        let prelude = format!("run_rules_on_level_start\nnoaction\n{switch}");
        assert_eq!(answer(&game(&prelude, rules, "no a", "pt.a"), &[]), moves);
    }
    // This checkpoint is saved in the middle of a slide, where no move stops.
    let slide = "late [ Player t ] -> checkpoint again\nright [ stationary Player t ] -> [ > Player t ]\n\
                 [ action Player t ] -> win";
    assert_eq!(answer(&game("", slide, "", "pt."), &[]), "3");
}

#[test]
fn the_command_restart_wins_a_level_that_is_drawn_as_won() {
    let rules = "[ action Player ] -> restart\n[ t ] -> [ ]";
    assert_eq!(answer(&game("", rules, "some t", "pt"), &[]), "1");
}

#[test]
fn a_long_play_does_not_overflow_the_stack() {
    assert_ends("", "", "p..", &("rl".repeat(10_000) + "U"), ".p.");
}

#[test]
fn a_level_drawn_as_won_needs_a_move_even_if_that_changes_nothing() {
    assert_eq!(fewest_moves(&level(&game("", "", "no a", "p"))), Some(1));
}

#[test]
fn the_first_turn_of_a_level_cannot_win_but_an_again_after_it_can() {
    let start = "run_rules_on_level_start\n";
    assert_eq!(
        fewest_moves(&level(&game(start, "[ a ] -> [ ] again", "no a", "a"))),
        Some(1)
    );
    let rules = "[ b ] -> [ ]\n[ a ] -> [ b ] again";
    assert_eq!(
        fewest_moves(&level(&game(start, rules, "no block", "a"))),
        Some(0)
    );
}

#[test]
fn win_loses_to_cancel_and_restart_but_not_to_a_message() {
    for (commands, moves) in [
        ("win message Done :(", Some(1)),
        ("win cancel", None),
        ("restart win", None),
    ] {
        let level = level(&game(
            "",
            &format!("[ action Player ] -> {commands}"),
            "",
            "p.",
        ));
        assert_eq!(fewest_moves(&level), moves, "{commands}");
    }
}

#[test]
fn with_noaction_the_key_does_nothing() {
    let level = level(&game("noaction\n", "[ action Player ] -> win", "", "p"));
    assert_eq!(fewest_moves(&level), None);
    assert_eq!(after(&level, ["action"]), after(&level, []));
}

#[test]
fn a_move_that_never_comes_to_rest_leads_nowhere() {
    let rules = "[ Player t ] [ a ] -> [ Player t ] [ action b ] again\n\
                 [ Player t ] [ stationary b ] -> [ Player t ] [ a ] again";
    let level = level(&game("", rules, "no t", "pta"));
    assert_eq!(picture(&level, "r"), ".pa");
    assert_eq!(after(&level, ["right", "action"]), None);
    assert_eq!(fewest_moves(&level), None);
}

#[test]
fn a_step_that_changes_nothing_is_a_step_but_no_successor() {
    let level = level(&game("", PUSH, "all t on a", "pat"));
    let start = level.starts().into_iter().next().unwrap();
    assert_eq!(after(&level, ["left"]), after(&level, []));
    let mut moves = Vec::new();
    level.successors(&start, |input, _, _| moves.push(input));
    assert_eq!(moves, [Move::Right]);
    let won = after(&level, ["right"]).unwrap();
    assert_eq!(level.board(&won)[0][2], ["a", "background", "t"]);
    assert_eq!(after(&level, ["right", "left"]), None);
}

#[test]
fn a_cell_without_background_gets_the_first_one_in_column_order() {
    let text = game("", "", "", "pt/.p").replace("Background .", "Floor .");
    let text = text.replace("pair = a and t", "background = t or floor");
    let level = level(&text.replace("Background\nt\n", "Background\n"));
    assert_eq!(
        level.board(&after(&level, []).unwrap())[0],
        [vec!["floor", "player"], vec!["t"]]
    );
}

#[test]
fn a_movement_that_has_lost_its_object_takes_the_next_one_along() {
    let rules = "[ > Player | a ] -> [ > Player | > a ]\n[ t ] -> [ t no a ]";
    let level = level(&game("", rules, "", "px..").replace("A2 = a", "x = pair"));
    assert_eq!(picture(&level, "r"), ".tp.");
}
