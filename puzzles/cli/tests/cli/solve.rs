use serde_json::json;

use crate::{JUDGE, hopeless_maze, run, run_on};

const SAMPLE: &str = include_str!("../../../nightmare/samples/judge.txt");

#[test]
fn the_judges_sample_gives_its_answers_and_nothing_else() {
    for end in [
        run(&format!("solve nightmare {JUDGE}")),
        run_on("solve nightmare", SAMPLE),
    ] {
        assert_eq!(
            (end.code, &*end.out, &*end.errors),
            (Some(0), "4\n-1\n13\n", "")
        );
    }
}

#[test]
fn cases_are_counted_through_all_the_files() {
    let end = run_on(
        &format!("solve nightmare {JUDGE} - --case 3-4 --case 6- --format json"),
        SAMPLE,
    );
    let places: Vec<_> = end
        .json()
        .iter()
        .map(|it| json!([it["case"], it["file"], it["cost"]]))
        .collect();
    assert_eq!(
        places,
        [
            json!([3, JUDGE, 13]),
            json!([4, "<stdin>", 4]),
            json!([6, "<stdin>", 13])
        ]
    );
}

#[test]
fn a_case_beyond_the_input_is_an_error_but_bad_input_beyond_the_last_case_is_not() {
    run_on("solve nightmare --case 1,9", SAMPLE)
        .gave(2, "4")
        .said("no case 9: the input holds 3 cases");
    run("solve nightmare tests/cases/refused/cut-short.txt --case 2").gave(0, "-1");
}

#[test]
fn answers_before_a_missing_file_are_printed() {
    run(&format!("solve nightmare {JUDGE} absent.txt"))
        .gave(2, "4 -1 13")
        .said("absent.txt: cannot be read");
    run("solve nightmare samples")
        .gave(2, "")
        .said("it is a folder");
}

#[test]
fn json_has_the_route_and_the_counters() {
    let lines = run_on(
        "solve nightmare --engine bfs --format json",
        "2 3\n2 0 3\n1 1 1\n1 3\n2 0 3\n",
    )
    .json();
    let wanted = json!({"version": 1, "case": 1, "engine": "bfs", "outcome": "solved", "cost": 4,
        "guarantee": "optimal", "moves": ["down", "right", "right", "up"]});
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(&lines[0][key], value);
    }
    assert_eq!(lines[0]["stats"]["expanded"], 4);
    assert!(lines[0]["stats"]["seconds"].is_f64());
    assert_eq!(lines[1]["outcome"], "unsolvable");

    let weighted = run_on(
        "solve nightmare --engine weighted-astar:weight=1.5 --format json",
        SAMPLE,
    )
    .json();
    assert_eq!(
        (&weighted[0]["guarantee"], &weighted[0]["factor"]),
        (&json!("within-factor"), &json!(1.5))
    );
}

#[test]
fn an_option_changes_the_rules() {
    run_on("solve nightmare --set timer=2", SAMPLE).gave(0, "-1 -1 -1");
    run_on(
        "solve nightmare --set timer=65535",
        "1 8\n2 1 1 1 1 1 1 3\n",
    )
    .gave(0, "7");
}

#[test]
fn each_limit_gives_a_question_mark_its_reason_and_exit_code_three() {
    let endless = "solve nightmare --engine iddfs:table=off";
    for (limit, words) in [
        ("--time-limit=50ms", "time limit"),
        ("--max-expanded=1k", "1,000 expansions"),
        ("--max-memory=1", "memory limit"),
        ("--max-cost=3", "cost limit"),
    ] {
        run_on(&format!("{endless} {limit}"), &hopeless_maze())
            .gave(3, "?")
            .said("case 1")
            .said(words);
        let line = &run_on(
            &format!("{endless} {limit} --format json"),
            &hopeless_maze(),
        )
        .json()[0];
        assert_eq!(line["outcome"], "stopped");
        assert!(limit.contains(line["reason"].as_str().unwrap()));
        assert!(line["lower_bound"].is_u64());
    }
    run_on("solve nightmare --max-cost 4 --case 1,3", SAMPLE).gave(3, "4 ?");
}

#[test]
fn a_capability_can_be_switched_off() {
    let dominated = |without| {
        let end = run_on(
            &format!("solve nightmare --case 3 --engine bfs --format json {without}"),
            SAMPLE,
        );
        assert_eq!(end.json()[0]["cost"], 13);
        end.json()[0]["stats"]["dominated"].as_u64().unwrap()
    };
    assert!(dominated("") > 0);
    assert_eq!(dominated("--without dominance"), 0);
    run_on(
        "solve nightmare --engine bidirectional-bfs --without reversal",
        SAMPLE,
    )
    .gave(2, "")
    .said("needs the reversal capability");
}

#[test]
fn the_output_is_the_same_for_any_number_of_threads() {
    let mazes = run("generate nightmare --count 6000 --size 5").out;
    let solve = |threads| {
        run_on(
            &format!("solve nightmare --engine bfs --max-expanded 12 --threads {threads}"),
            &mazes,
        )
    };
    let alone = solve(1);
    assert_eq!((alone.code, alone.out.lines().count()), (Some(3), 6000));
    assert!(alone == solve(2) && alone == solve(7));
}

#[test]
fn an_engine_that_splits_a_search_shares_the_threads_with_the_cases() {
    let mazes = run("generate nightmare --count 300 --size 7 --set solvable=on").out;
    let split = run_on(
        "solve nightmare --engine parallel-idastar --threads 6",
        &mazes,
    );
    assert!(split == run_on("solve nightmare", &mazes));
}

#[test]
fn a_case_that_outgrows_its_share_of_the_memory_gets_all_of_it() {
    let mazes =
        run("generate nightmare --count 4 --size 100 --set ends=corners --set solvable=on").out;
    let free = run_on("solve nightmare --engine bfs --format json", &mazes).json();
    let most = free
        .iter()
        .map(|it| it["stats"]["peak_bytes"].as_u64().unwrap())
        .max()
        .unwrap();
    let costs: Vec<_> = free.iter().map(|it| it["cost"].to_string()).collect();
    run_on(
        &format!(
            "solve nightmare --engine bfs --threads 8 --max-memory {}",
            most * 3
        ),
        &mazes,
    )
    .gave(0, &costs.join(" "));
}

#[test]
fn anytime_search_reports_its_routes_and_says_when_the_last_is_unproved() {
    let maze = run("generate nightmare --size 60 --set ends=corners --set solvable=on").out;
    let hasty = run_on(
        "solve nightmare --engine weighted-astar:weight=5 --format json",
        &maze,
    )
    .json();
    let anytime = "solve nightmare --engine anytime-astar:weight=5";
    run_on(anytime, &maze)
        .gave(0, run_on("solve nightmare", &maze).out.trim())
        .said("no route costs less than");
    let limit = hasty[0]["stats"]["expanded"].as_u64().unwrap() + 1;
    run_on(&format!("{anytime} --max-expanded {limit}"), &maze)
        .ended(0)
        .said("is not proved optimal");
}

#[test]
fn a_stop_says_what_to_try_once() {
    let boards = crate::run("generate tiles --size 5 --count 2").out;
    let end = crate::run_on(
        "solve tiles --set heuristic=manhattan --max-expanded 10",
        &boards,
    );
    end.gave(3, "? ?").said("raise --max-expanded");
    assert_eq!(end.errors.matches("--any").count(), 1, "{}", end.errors);
}

#[test]
fn spare_threads_join_a_long_search() {
    let board = "1 4 11 3 5 2 10 0 14 12 8 6 9 13 7 15";
    for (threads, engine) in [(1, "idastar:table=off"), (2, "parallel-idastar")] {
        let arguments =
            format!("solve tiles --set heuristic=manhattan --format json --threads {threads}");
        let line = &crate::run_on(&arguments, board).json()[0];
        assert!(
            line["cost"] == 32 && line["guarantee"] == "optimal" && line["engine"] == engine,
            "{line}"
        );
    }
}
