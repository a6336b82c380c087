//! Several processes print what one does, and stop where it does.

use serde_json::json;

use crate::team::{Team, alone, together};
use crate::{EIGHT, ENDLESS, EXPLORE_ENDLESS, MAZES};

const OBLONG: &str = include_str!("../../../tiles/samples/oblong.txt");

#[track_caller]
fn assert_same(count: usize, arguments: &str, input: &str, code: i32) {
    let (one, members) = (alone(arguments, input), together(count, arguments, input));
    assert_eq!(members[0].ended(code).out, one.ended(code).out);
    for member in &members[1..] {
        member.gave(code, "");
    }
}

#[test]
fn one_two_and_three_processes_print_what_one_does_alone() {
    for count in 1..=3 {
        assert_same(
            count,
            "explore nightmare --format json --threads 2",
            MAZES,
            0,
        );
        assert_same(count, "solve nightmare --threads 1", MAZES, 0);
        assert_same(count, "solve tiles", OBLONG, 0);
    }
    assert_same(
        2,
        "explore nightmare --set timer=9 --case 2-3 --format csv",
        MAZES,
        0,
    );
    assert_same(2, "explore tiles", EIGHT, 0);
}

#[test]
fn boards_of_sixteen_bytes_travel_too() {
    let board = "1 2 3 4 5\n6 7 8 9 10\n11 12 _ 14 15\n16 17 13 18 20\n21 22 23 19 24\n";
    assert_same(2, "solve tiles --set heuristic=manhattan", board, 0);
}

#[test]
fn each_of_three_processes_holds_a_third_of_the_states() {
    let members = together(3, "explore tiles --format json --threads 1", EIGHT);
    assert_eq!(members[0].json()[0]["states"], 181_440);
    for member in members {
        let held = member.errors.split("held at most ").nth(1).unwrap();
        let held: u32 = held
            .split(' ')
            .next()
            .unwrap()
            .replace(',', "")
            .parse()
            .unwrap();
        assert!(held.abs_diff(60_480) < 1000, "{held}");
    }
}

#[test]
fn the_route_is_the_same_for_any_number_of_processes() {
    let line = |count, more: &str| {
        let arguments = format!("solve tiles --format json {more}");
        let line = &together(count, &arguments, "8 6 7\n2 5 4\n3 _ 1\n")[0].json()[0];
        assert_eq!(line["moves"].as_array().unwrap().len(), 31);
        (
            json!([line["cost"], line["guarantee"]]),
            line["moves"].clone(),
        )
    };
    let (two, three) = (line(2, ""), line(3, "--without uniform-cost --engine bfs"));
    assert_eq!(
        (two.0, three.0),
        (json!([31, "optimal"]), json!([31, "fewest-moves"]))
    );
    assert_eq!(two.1, three.1);
}

#[test]
fn limits_on_expansions_and_cost_stop_all_where_one_stops() {
    assert_same(
        3,
        "explore tiles --max-expanded 1000 --format json",
        EIGHT,
        3,
    );
    assert_same(2, "explore tiles --max-cost 7", EIGHT, 3);
    assert_same(2, "solve nightmare --max-cost 4 --case 1,3", MAZES, 3);
    assert_same(2, "solve nightmare --max-cost 3 --case 1", MAZES, 3);
    together(2, "solve tiles --max-expanded 1", EIGHT)[0]
        .gave(3, "?")
        .said("no route costs less than 2");
}

#[test]
fn the_time_limit_stops_all_and_leaves_exact_counts() {
    let members = together(
        2,
        &format!("{EXPLORE_ENDLESS} --time-limit 1s --format json"),
        ENDLESS,
    );
    for member in &members {
        member.ended(3).said("not final: the time limit");
    }
    let line = &members[0].json()[0];
    let depth = line["by_depth"].as_array().unwrap().len() - 1;
    let one = alone(
        &format!("{EXPLORE_ENDLESS} --max-cost {depth} --format json"),
        ENDLESS,
    );
    assert_eq!(line["by_depth"], one.json()[0]["by_depth"]);
    assert_eq!(line["final"], false);
}

#[test]
fn the_memory_limit_of_one_process_stops_all() {
    let team = Team::new(2);
    let roomy = team.start(0, EXPLORE_ENDLESS, ENDLESS);
    let tight = team.start(1, &format!("{EXPLORE_ENDLESS} --max-memory 1M"), ENDLESS);
    let cause = format!("process 1 ({}) reached its --max-memory", team.addresses[1]);
    assert!(roomy.end().ended(3).said(&cause).out.contains("at least"));
    tight.end().gave(3, "").said(&cause);
}

#[cfg(unix)]
#[test]
fn ctrl_c_on_any_process_stops_all() {
    for interrupted in [0, 2] {
        let team = Team::new(3);
        let mut members = team.start_all(&format!("{EXPLORE_ENDLESS} --format json"), ENDLESS);
        for member in &mut members {
            member.hear("all have met");
        }
        members[interrupted].signal("INT");
        let ends: Vec<_> = members.into_iter().map(crate::team::Member::end).collect();
        for end in &ends {
            end.ended(130).said(&format!(
                "({}) was interrupted",
                team.addresses[interrupted]
            ));
        }
        assert_eq!(ends[0].json()[0]["final"], false);
    }
}

#[test]
fn rules_that_fail_or_depend_on_chance_prove_nothing_on_any_number_of_machines() {
    let game = |rules: &str| {
        format!(
            "OBJECTS\n\nBackground\nblack\n\nPlayer\nwhite\n\nZero\nred\n\nOne\nblue\n\nCarry\nyellow\n\n\
             On\npink\n\nFlag\ngreen\n\nLEGEND\n\n. = Background\np = Player\n0 = Zero\nf = Flag\n\nSOUNDS\n\n\
             COLLISIONLAYERS\n\nBackground\nFlag\nPlayer\nZero, One\nCarry\nOn\n\nRULES\n\n{rules}\n\
             [ moving Player ] -> [ Player ]\n\nWINCONDITIONS\n\nsome Carry on Flag\n\nLEVELS\n\n\
             p00000000000000000f\n"
        )
    };
    let counter = "[ action Player ] -> [ Player On ]\nright [ On | ] -> [ On | Carry ] again\n\
        right [ Carry One | ] -> [ Zero | Carry ]\n[ Carry Zero ] -> [ One ]";
    assert_same(2, "solve puzzlescript", &game(counter), 1);
    let lottery = "random [ action Player ] [ no Carry ] -> [ Player ] [ Carry ]";
    assert_same(2, "solve puzzlescript", &game(lottery), 3);
}
