//! The commands on puzzles and engines from outside.
//!
//! This program is both the test and the thing tested: it runs itself with a variable set, and is
//! then the few-line `main` of an outside puzzle.

mod fixture;
#[path = "../cli/process.rs"]
mod process;

use std::env;
use std::process::{Command, ExitCode};

use process::Finished;
use serde_json::json;

const IS_FIXTURE: &str = "STATEWALK_TEST_FIXTURE";

macro_rules! run_tests {
    ($($test:ident),* $(,)?) => {$(
        $test();
        println!("test {} ... ok", stringify!($test));
    )*};
}

fn main() -> ExitCode {
    if env::var_os(IS_FIXTURE).is_some() {
        return statewalk_commands::run(fixture::registry());
    }
    run_tests!(
        costs_of_every_type_are_exact,
        an_unsuited_default_engine_gives_way,
        preparation_is_left_out_of_the_time,
        only_a_case_s_own_preparing_counts_towards_its_time_limit,
        a_case_does_without_tables_that_do_not_fit_or_is_refused,
        preparing_is_skipped_where_it_is_not_needed,
        an_infinite_bound_is_valid_json,
        outside_engines_reach_every_type_or_just_one,
        a_route_that_does_not_replay_is_an_error,
        optimal_engines_that_disagree_name_the_case,
        check_names_the_broken_promise_its_case_and_its_state,
        check_holds_a_named_engine_to_its_guarantee,
        titles_and_warnings_stay_text,
        hosts_need_the_feature_and_a_puzzle_that_has_opted_in,
        memory_that_states_do_not_report_still_stops_the_search,
        a_panic_names_its_case,
        a_reader_that_tests_no_limit_is_held_to_them,
        a_limit_that_the_rules_hit_is_named_and_nothing_is_claimed,
        a_disproved_heuristic_claims_nothing,
    );
    ExitCode::SUCCESS
}

fn run(arguments: &str, input: &str) -> Finished {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .env(IS_FIXTURE, "")
        .args(arguments.split_whitespace());
    process::finish(command, input)
}

fn costs_of_every_type_are_exact() {
    let input = "100000000000000000000001\n0.25\n";
    run("solve fork", input).gave(0, "200000000000000000000002 0.5");
    assert!(
        run("solve fork --format json", input)
            .out
            .contains(r#""cost":200000000000000000000002,"#)
    );
    run("solve fork --max-cost 200000000000000000000001", input).gave(3, "? 0.5");
    run("solve fork", "-1.5\n")
        .gave(1, "")
        .said("cannot be negative");
}

fn an_unsuited_default_engine_gives_way() {
    let lines = run("solve fork --format json", "1\n20\n").json();
    assert_eq!(
        json!([lines[0]["engine"], lines[1]["engine"]]),
        json!(["picky", "astar"])
    );
    assert_eq!(lines[0]["moves"], json!(["step", "step"]));
    run("solve fork --engine picky", "1\n20\n1\n")
        .gave(2, "2")
        .said("case 2: picky cannot search it: steps are dear");
    run("compare fork", "1.5\n20.5\n")
        .ended(0)
        .said("picky skipped 1 case: steps are dear");
}

fn preparation_is_left_out_of_the_time() {
    let line = &run("solve fork --format json --time-limit 900ms", "7\n").json()[0];
    assert_eq!(line["cost"], 14);
    assert!(line["stats"]["seconds"].as_f64().unwrap() < 1.0);
}

fn only_a_case_s_own_preparing_counts_towards_its_time_limit() {
    run("solve slow --time-limit 900ms", "endless\nshared\n")
        .gave(3, "? 2000")
        .said("case 1: stopped after 0 expansions: the time limit");
    run("routes slow --count --time-limit 10ms", "endless\n").gave(3, "?");
    let end = run(
        "compare slow --engine bfs --time-limit 10ms --format csv",
        "endless\n",
    );
    assert_eq!(end.ended(0).column("stopped"), ["1"]);
    let end = run("check slow --time-limit 10ms --format json", "endless\n");
    assert!(end.ended(0).json()[0]["left_out"].is_string());
}

fn a_case_does_without_tables_that_do_not_fit_or_is_refused() {
    run("solve slow --max-memory 500M", "huge\nrefused\nquick\n")
        .gave(2, "2000")
        .said("case 1: its tables do not fit within --max-memory")
        .said("case 2: it cannot be done");
}

fn preparing_is_skipped_where_it_is_not_needed() {
    run("solve slow --case 2", "refused\nquick\n").gave(0, "2000");
    let end = run("explore slow --format json", "refused\n");
    assert_eq!(end.ended(0).json()[0]["states"], 2001);
}

fn an_infinite_bound_is_valid_json() {
    for command in ["solve", "compare"] {
        let arguments = format!("{command} slow --engine bfs --max-expanded 5 --format json");
        let line = &run(&arguments, "hopeless\n").json()[0];
        assert_eq!(line["lower_bound"], f64::MAX);
    }
}

fn outside_engines_reach_every_type_or_just_one() {
    run("solve fork --engine everywhere", "1\n0.5\n").gave(0, "3 1.5");
    run("solve hoard --engine cheat", "")
        .gave(2, "")
        .said("unknown engine");
    run("generate fork", "")
        .gave(2, "")
        .said("fork has no generator");
}

fn a_route_that_does_not_replay_is_an_error() {
    run("solve fork --engine cheat --format json", "1\n")
        .gave(1, "")
        .said("does not replay");
    let end = run(
        "compare fork --engine cheat --engine astar --format csv",
        "1\n",
    );
    assert_eq!(
        end.ended(1)
            .said("case 1: cheat: the route does not replay")
            .column("engine"),
        ["astar"]
    );
}

fn optimal_engines_that_disagree_name_the_case() {
    let command = "compare fork --set lie=on --engine astar --engine dijkstra --format csv";
    let end = run(command, "200\n2 The Trap\n");
    end.ended(1)
        .said("case 2 (The Trap)")
        .said("dijkstra found a route of cost 4, but astar calls 6 optimal");
    assert_eq!(end.column("solved"), ["2", "2"]);
    assert!(!end.errors.contains("case 1"));
}

fn check_names_the_broken_promise_its_case_and_its_state() {
    let end = run("check fork --set lie=on", "200\n2 The Trap\n3\n");
    for words in [
        "in cases 2, 3",
        "case 2 (The Trap)\nBROKEN heuristic",
        "is 99, but the true cost is 2",
    ] {
        assert!(end.ended(1).out.contains(words), "{}", end.out);
    }
    let line = &run("check fork --set lie=on --format json", "2\n")
        .ended(1)
        .json()[0];
    let heuristic = &line["promises"]["heuristic"];
    assert_eq!(
        json!([line["sound"], heuristic["status"], heuristic["states"]]),
        json!([false, "broken", ["0", "1"]])
    );
    run("explore fork", "-1.5\n")
        .gave(1, "")
        .said("cannot be negative");
}

fn check_holds_a_named_engine_to_its_guarantee() {
    run("check fork", "1\n20\n").ended(0);
    let end = run("check fork --engine cheat", "1\n");
    assert!(
        end.ended(1)
            .out
            .contains("cheat: the route does not replay"),
        "{}",
        end.out
    );
    run("check fork --engine picky", "20\n")
        .gave(2, "")
        .said("steps are dear");
}

fn hosts_need_the_feature_and_a_puzzle_that_has_opted_in() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    // The refusal comes before anything listens here.
    std::fs::write(format!("{folder}/one-host.txt"), "127.0.0.1:2101").unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.env(IS_FIXTURE, "").current_dir(folder);
    command.args("explore fork --hosts one-host.txt --process 0".split(' '));
    process::finish(command, "1\n")
        .gave(2, "")
        .said(if cfg!(feature = "cluster") {
            "give it the method `SearchProblem::packing`"
        } else {
            "--features cluster"
        });
}

fn titles_and_warnings_stay_text() {
    let table = |format| {
        run(
            &format!("compare fork --engine bfs --per-case --format {format}"),
            "1 =SUM(1,\"2\")\n1 a|<b>*c*\n",
        )
        .out
    };
    assert!(table("csv").contains(r#","'=SUM(1,""2"")","#));
    assert!(table("markdown").contains(r"| a\|&lt;b&gt;\*c\* "));
    assert_eq!(
        run("solve fork --format json", "1 a\"b\\\n").json()[0]["title"],
        "a\"b\\"
    );
    run("solve fork", "0\n")
        .gave(0, "0")
        .said(r"warning: <stdin>: case 1: steps are \u{1b}[1mfree");
}

fn memory_that_states_do_not_report_still_stops_the_search() {
    // The limit on expansions keeps a failure from filling the machine.
    let lines = run(
        "solve hoard --engine bfs --max-memory 20M --max-expanded 200k --format json",
        "",
    )
    .json();
    assert_eq!(
        json!([lines[0]["reason"], lines[1]["reason"]]),
        json!(["max-memory", "max-memory"])
    );
}

fn a_panic_names_its_case() {
    for fault in ["bad rules", "bad reader"] {
        let input = format!("quick\n{fault}\n");
        for command in ["solve --threads 1", "solve --threads 2"] {
            run(&format!("{command} slow"), &input)
                .gave(1, "2000")
                .said("error: <stdin>: case 2");
        }
        for command in [
            "explore",
            "routes --count",
            "assess",
            "verify --case 2 --moves=",
            "compare --engine bfs",
        ] {
            run(&format!("{command} slow"), &input)
                .ended(1)
                .said("error: <stdin>: case 2");
        }
    }
}

fn a_reader_that_tests_no_limit_is_held_to_them() {
    run("solve slow --total-time 100ms", "stuck reader\n")
        .gave(3, "")
        .said("(--total-time) while reading <stdin>");
    run("solve slow --max-memory 100M", "greedy reader\n")
        .gave(3, "")
        .said("the memory limit was reached");
}

fn a_limit_that_the_rules_hit_is_named_and_nothing_is_claimed() {
    for (command, field) in [("check", "sound"), ("assess", "cost"), ("solve", "cost")] {
        let end = run(&format!("{command} slow --format json"), "heavy move\n");
        assert!(
            end.ended(3).said("the memory limit").json()[0][field].is_null(),
            "{command}"
        );
    }
    run("verify slow --moves ()", "heavy move\n")
        .gave(3, "")
        .said("the memory limit");
}

fn a_disproved_heuristic_claims_nothing() {
    // With this step the lie is too small to turn A* away from the state that it is told of.
    let end = run("solve fork --set lie=on --engine astar", "98\n");
    end.gave(1, "").said("the heuristic capability is wrong");
}
