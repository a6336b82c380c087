use serde_json::json;

use super::{ANSWERS, BOARDS, COMPARE, folder};
use crate::{JUDGE, hopeless_maze, run, run_on};

#[test]
fn rows_are_the_product_and_each_counts_what_a_run_of_its_own_counts() {
    let sweep = "--vary heuristic=manhattan,linear-conflict --vary weighted-astar:weight=1.5,3 \
                 --vary without=none,pruning";
    let engines = "--engine astar --engine weighted-astar";
    let lines = run_on(
        &format!("compare tiles {engines} {sweep} --case 2 --format json"),
        BOARDS,
    );
    let lines = lines.ended(0).json();
    assert_eq!(lines.len(), (1 + 2) * 2 * 2);
    for line in &lines {
        let text = |pointer| line.pointer(pointer).and_then(|it| it.as_str());
        let (engine, heuristic) = (text("/engine"), text("/config/options/heuristic"));
        let without = text("/config/without/0").map(|it| format!("--without {it}"));
        let alone = format!(
            "solve tiles --case 2 --format json --engine {} --set heuristic={} {}",
            engine.unwrap(),
            heuristic.unwrap(),
            without.unwrap_or_default()
        );
        let alone = &run_on(&alone, BOARDS).json()[0];
        assert_eq!(line["stats"]["expanded"], alone["stats"]["expanded"]);
    }
    assert_ne!(lines[0]["stats"]["expanded"], lines[2]["stats"]["expanded"]);
    assert_eq!(
        lines[11]["config"]["engine_options"],
        json!({"weight": "3"})
    );
}

#[test]
fn options_that_change_the_optimum_are_no_disagreement() {
    let end = run(&format!(
        "compare nightmare {JUDGE} --engine bfs --vary timer=3,60 --format csv"
    ));
    assert_eq!(end.ended(0).column("config"), ["timer=3", "timer=60"]);
    assert_eq!(end.column("solved"), ["0", "3"]);
}

#[test]
fn a_named_engine_is_skipped_where_the_sweep_takes_what_it_needs() {
    let sweep = "--engine bidirectional-bfs --vary without=none,reversal+dominance --format csv";
    let end = run(&format!("compare nightmare {JUDGE} {sweep}"));
    end.ended(0).said("without=dominance+reversal was skipped");
    assert_eq!(end.column("config"), ["without=none"]);
}

#[test]
fn a_bad_sweep_is_refused_with_its_cause() {
    let many = (1..=1001).map(|it| it.to_string()).collect::<Vec<_>>();
    for (sweep, cause) in [
        ("heuristc=manhattan", "did you mean heuristic"),
        ("heuristic=manhattan,euclid", "must be"),
        ("heuristic=manhattan,", "empty"),
        ("heuristic=auto,auto", "twice"),
        ("heuristic=auto --vary heuristic=pattern", "twice"),
        ("heuristic=auto --set heuristic=pattern", "twice"),
        ("beam:width=1,2", "add --engine beam"),
        ("astar:weight=1,2", "weight"),
        ("without=none,luck", "unknown capability"),
        ("heuristic", "key=value"),
        (
            &format!("width={} --engine beam", many.join(",")),
            "1000 rows",
        ),
    ] {
        let end = folder().run(&format!("{COMPARE} --vary {sweep}"));
        end.gave(2, "").said(cause);
    }
}

#[test]
fn answers_give_the_true_cost_ratio() {
    let compare = "compare tiles k.txt --engine dfs --set heuristic=manhattan --format csv";
    let (folder, first) = (folder(), "--case 1-3 --time-limit 1m");
    let alone = folder.run(&format!("{compare} {first}"));
    assert_eq!(
        alone.said("may be too low").column("cost_ratio"),
        ["1.000000"]
    );
    let costs = folder.run(&format!("{compare} {first} --per-case"));
    let sum: f64 = (costs.column("cost").iter())
        .map(|it| it.parse::<f64>().unwrap())
        .sum();
    let known = folder.run(&format!("{compare} {first} --answers k.answers"));
    assert_eq!(
        known.ended(0).column("cost_ratio"),
        [format!("{:.6}", sum / 20.0)]
    );
    assert!(sum > 20.0 && !known.errors.contains("may be too low"));
}

#[test]
fn answers_are_a_check_and_are_checked() {
    let folder = folder();
    for (answers, code, words) in [
        (
            &*format!("\u{feff}# optima\n{ANSWERS}\n").replace('\n', "\r\n"),
            0,
            "",
        ),
        ("?\n14\n!\n-1\n7\n", 2, "holds 5 answers, for 4 cases"),
        (
            "2\n12\n4\n-1\n",
            1,
            "case 2: the answer given is 12, but astar calls 14 optimal",
        ),
        ("3\n14\n4\n-1\n", 1, "astar found a route of cost 2"),
        ("-1\n14\n4\n-1\n", 1, "the answer given is -1"),
        ("2\n14\n4\n9\n", 1, "says that it is unsolvable"),
        ("2\n14\n", 2, "none for case 3"),
        ("2\n\n4\n-1\n", 2, "k.answers:2:1: this line is blank"),
        ("1\t2\n", 2, "k.answers:1:1: a line must hold one cost"),
    ] {
        folder.write("k.answers", answers);
        let end = folder.run(&format!("{COMPARE} --answers k.answers"));
        end.ended(code).said(words);
    }
}

#[test]
fn with_no_limit_a_hopeless_engine_is_stopped_early_and_with_one_it_is_not() {
    let compare = "compare nightmare --engine iddfs:table=off --engine bfs --format csv";
    let mazes = hopeless_maze().repeat(4);
    let quick = run_on(compare, &mazes);
    quick.ended(0).said("hopelessly behind: iddfs:table=off");
    assert_eq!(quick.column("unsolvable"), ["0", "4"]);
    assert_ne!(quick.column("not_tried")[0], "0");
    let limited = run_on(&format!("{compare} --max-expanded 50k"), &mazes);
    assert_eq!(limited.column("not_tried"), ["0", "0"]);
    assert!(!limited.errors.contains("behind"));
}

#[test]
fn speed_is_on_the_cases_that_both_solved() {
    let end = folder()
        .run("compare tiles k.txt --engine bfs --engine astar --max-expanded 500 --format csv");
    assert_eq!(end.said("both solved").column("speed_cases"), ["3", "4"]);
    assert!(end.column("relative_speed")[0].parse::<f64>().unwrap() > 0.0);
}

#[test]
fn an_anytime_engines_improvements_lead_to_its_answer() {
    for command in ["compare", "solve"] {
        let arguments = format!(
            "{command} tiles --engine anytime-astar:weight=9 --set heuristic=manhattan --format json"
        );
        let line = &run_on(&arguments, "8 6 7 2 5 4 3 0 1\n").json()[0];
        let improvements = line["improvements"].as_array().unwrap();
        assert!(improvements.len() > 1);
        for (key, sign) in [("cost", -1.0), ("expanded", 1.0), ("seconds", 1.0)] {
            let all = improvements.iter().map(|it| it[key].as_f64().unwrap());
            let last = line.get(key).unwrap_or(&line["stats"][key]).as_f64();
            assert!(all.chain(last).map(|it| it * sign).is_sorted(), "{line}");
        }
        assert_eq!(improvements.last().unwrap()["cost"], 31);
    }
}

#[test]
fn a_debug_build_says_so() {
    let says_so = folder().run(COMPARE).errors.contains("debug build");
    assert_eq!(says_so, cfg!(debug_assertions));
}

#[test]
fn each_row_says_which_heuristic_it_had() {
    let compare = "compare tiles --engine astar --format csv";
    let boards = format!("1 2 3 4 5 6 0 7 8\n{}", "8 6 7 2 5 4 3 0 1\n".repeat(3));
    let alone = run_on(&format!("{compare} --case 1"), &boards);
    assert_eq!(alone.column("config"), ["heuristic=linear-conflict"]);
    let all = run_on(compare, &boards);
    all.said("the heuristic was linear-conflict for ");
    assert_eq!(all.column("config"), ["heuristic=linear-conflict/pattern"]);
}
