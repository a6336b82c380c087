use crate::{JUDGE, hopeless_maze, run, run_on};

#[test]
fn every_engine_gets_a_row_and_the_optimal_ones_have_the_best_cost() {
    let end = run(&format!("compare nightmare {JUDGE} --format csv"));
    let listed = run("list nightmare --format json").json();
    let names: Vec<_> = listed
        .iter()
        .filter_map(|line| line["engine"].as_str())
        .collect();
    assert_eq!(end.ended(0).column("engine"), names);
    assert!(end.column("solved").iter().all(|&count| count == "2"));
    for (guarantee, ratio) in end
        .column("guarantee")
        .into_iter()
        .zip(end.column("cost_ratio"))
    {
        assert!(guarantee != "optimal" || ratio == "1.000000");
    }
    assert!(end.column("relative_speed").contains(&"1.000000"));
}

#[test]
fn totals_are_the_sums_of_the_cases_however_many_there_are() {
    let mazes = run("generate nightmare --count 600 --size 4").out;
    let compare = "compare nightmare --engine bfs --format csv";
    let (total, cases) = (
        run_on(compare, &mazes),
        run_on(&format!("{compare} --per-case"), &mazes),
    );
    let sum: u64 = cases
        .column("expanded")
        .iter()
        .map(|it| it.parse::<u64>().unwrap())
        .sum();
    assert_eq!(total.column("expanded"), [sum.to_string()]);
    let answers = run_on("solve nightmare", &mazes).out.replace("-1", "");
    assert_eq!(cases.column("cost"), answers.lines().collect::<Vec<_>>());
}

#[test]
fn json_has_a_line_for_each_case_and_engine() {
    let lines = run(&format!(
        "compare nightmare {JUDGE} --engine bfs --engine idastar:table=off --format json"
    ))
    .json();
    let order: Vec<_> = lines
        .iter()
        .map(|it| format!("{} {}", it["case"], it["engine"].as_str().unwrap()))
        .collect();
    assert_eq!(order[..3], ["1 bfs", "1 idastar:table=off", "2 bfs"]);
    assert_eq!(
        (lines.len(), lines[5]["moves"].as_array().unwrap().len()),
        (6, 13)
    );
}

#[test]
fn text_and_markdown_are_aligned_tables_without_colour() {
    for (format, lines) in [("text", 3), ("markdown", 4)] {
        let end = run(&format!(
            "compare nightmare {JUDGE} --engine bfs --engine dijkstra --format {format}"
        ));
        let widths: Vec<_> = end.out.lines().map(|line| line.chars().count()).collect();
        assert_eq!(widths, vec![widths[0]; lines], "{}", end.out);
        assert!(!end.out.contains('\u{1b}'));
    }
}

#[test]
fn a_hopeless_engine_is_a_row_and_soon_gets_no_more_cases() {
    let limits = "--time-limit 30ms --total-time 50ms";
    let command =
        format!("compare nightmare --engine iddfs:table=off --engine greedy --format csv {limits}");
    let end = run_on(&command, &hopeless_maze().repeat(50));
    assert_eq!(end.ended(0).said("not tried").column("stopped")[0], "50");
    assert_eq!(end.column("relative_speed")[0], "");
}

#[test]
fn an_unsuited_engine_is_skipped_unless_it_was_named() {
    let command = format!("compare nightmare {JUDGE} --without reversal");
    let end = run(&command);
    end.ended(0)
        .said("bidirectional-bfs was skipped: it needs the reversal capability");
    assert!(!end.out.contains("bidirectional"));
    run(&format!(
        "{command} --engine bfs --engine bidirectional-bfs"
    ))
    .gave(2, "")
    .said("reversal");
}

#[test]
fn the_cases_before_an_input_error_are_still_compared() {
    let end = run("compare nightmare tests/cases/refused/cut-short.txt --engine bfs --format csv");
    assert_eq!(
        (end.ended(2).column("solved"), end.column("unsolvable")),
        (vec!["1"], vec!["1"])
    );
}

#[test]
fn a_puzzles_warning_is_given_once_for_its_case() {
    let end = crate::run_on(
        "compare tiles --engine bfs --engine astar",
        "0 1 3 2\n\n0 1 2 3\n",
    );
    assert_eq!(
        end.ended(0).errors.matches("parity").count(),
        1,
        "{}",
        end.errors
    );
}
