//! `check`, `explore` and `routes`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::limits::Folder;
use crate::process::{self, Finished};
use crate::{JUDGE, command, run, run_on};

/// Two by three cells, from corner to corner.
const OPEN: &str = "2 3\n2 1 1\n1 1 3\n";
const WALLED: &str = "1 3\n2 0 3\n";

#[test]
fn check_finds_that_the_judges_mazes_keep_every_promise() {
    let many = run(&format!("check nightmare {JUDGE} --time-limit 1h"));
    assert!(many.ended(0).out.starts_with("Checked 3 cases"), "{many:?}");
    assert!(many.out.ends_with("Every promise holds.\n"), "{many:?}");
    assert_eq!(
        many,
        run(&format!(
            "check nightmare {JUDGE} --time-limit 1h --threads 1"
        ))
    );
    let lines = run(&format!(
        "check nightmare {JUDGE} --time-limit 1h --format json"
    ))
    .json();
    assert_eq!(
        json!([
            lines[0]["sound"],
            lines[2]["promises"]["dominance"]["status"]
        ]),
        json!([true, "holds"])
    );
}

#[test]
fn check_says_what_its_budget_left_out() {
    let end = run(&format!("check nightmare {JUDGE} --case 3 --max-states 5"));
    for words in [
        "the budget of 5 states",
        "holds as far as explored",
        "--max-states",
    ] {
        assert!(end.ended(0).out.contains(words), "{end:?}");
    }
}

#[test]
fn explore_prints_the_same_counts_in_every_format() {
    let explore = |options: &str| run(&format!("explore nightmare {JUDGE} --case 1 {options}"));
    for options in [
        "",
        "--threads 1",
        "--without indexing",
        "--without unindexing",
    ] {
        let line = &explore(&format!("--format json {options}")).json()[0];
        assert_eq!(
            json!([line["states"], line["by_depth"], line["final"]]),
            json!([18, [1, 2, 4, 3, 5, 3], true])
        );
    }
    assert_eq!(
        explore("--format csv").column("states"),
        ["1", "2", "4", "3", "5", "3"]
    );
    assert!(
        explore("--format markdown")
            .out
            .ends_with("|    1 |     5 |      3 | true  |\n")
    );
    assert!(
        explore("")
            .out
            .contains("case 1: 18 states\ndepth  states\n    0       1\n")
    );
}

#[test]
fn explore_never_prints_stopped_counts_as_final() {
    let explore = |options: &str| run(&format!("explore nightmare {JUDGE} --case 1 {options}"));
    let end = explore("--max-expanded 3 --format json");
    let line = &end.ended(3).said("the counts are not final").json()[0];
    assert_eq!(
        json!([line["by_depth"], line["final"], line["reason"]]),
        json!([[1, 2, 4], false, "max-expanded"])
    );
    assert!(
        explore("--max-cost 1")
            .ended(3)
            .out
            .contains("stopped with at least 3 states")
    );
    assert_eq!(
        explore("--max-cost 1 --format csv").column("final"),
        ["false", "false"]
    );
}

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    drop(fs::remove_dir_all(&folder));
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn run_in(folder: &Path, arguments: &str, input: &str) -> Finished {
    let mut command = command(arguments);
    command.current_dir(folder);
    process::finish(command, input)
}

#[test]
fn a_drawing_replaces_a_file_only_when_it_is_whole() {
    let folder = empty_folder("drawing");
    let file = folder.join("old.dot");
    let draw = |options: &str, input: &str| {
        run_in(
            &folder,
            &format!("explore nightmare --dot {options}"),
            input,
        )
    };
    fs::write(&file, "digraph old {}").unwrap();
    draw("old.dot --dot-limit 3", OPEN)
        .gave(2, "")
        .said("more than 3 states");
    draw("old.dot", &OPEN.repeat(2))
        .gave(2, "")
        .said("choose one with --case");
    draw("old.dot --max-expanded 1", OPEN)
        .ended(3)
        .said("nothing was drawn");
    draw("old.dot old.dot", "")
        .gave(2, "")
        .said("would be overwritten");
    draw("missing/new.dot", OPEN)
        .gave(2, "")
        .said("cannot be written");
    assert_eq!(fs::read_to_string(&file).unwrap(), "digraph old {}");

    draw("old.dot", OPEN).ended(0);
    let drawing = fs::read_to_string(&file).unwrap();
    assert!(drawing.starts_with("digraph"));
    assert_eq!(drawing, draw("-", OPEN).out);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let folder = empty_folder("halfway");
    fs::write(folder.join("old.dot"), "digraph precious {}").unwrap();
    // The shell lets no file grow beyond one block, and makes that an error and not a signal.
    let mut shell = std::process::Command::new("sh");
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" explore nightmare --dot old.dot"#;
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_statewalk")])
        .current_dir(&folder);
    process::finish(shell, OPEN)
        .ended(2)
        .said("old.dot cannot be written");
    assert_eq!(
        fs::read_to_string(folder.join("old.dot")).unwrap(),
        "digraph precious {}"
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn routes_are_counted_and_listed_for_each_case() {
    let both = format!("{OPEN}{WALLED}");
    run_on("routes nightmare --count", &both).gave(0, "3 0");
    let all = run_on("routes nightmare --all", &both);
    let mut lines: Vec<_> = all.ended(0).out.lines().collect();
    lines.sort_unstable();
    assert_eq!(
        lines,
        [
            "1\t3\tdown right right",
            "1\t3\tright down right",
            "1\t3\tright right down",
            "2\t-1"
        ]
    );
    let best = run_on("routes nightmare --best 4 --format json", OPEN).json();
    let costs: Vec<_> = best.iter().map(|line| line["cost"].as_u64()).collect();
    assert_eq!(costs, [Some(3), Some(3), Some(3), Some(5), None]);
    assert_eq!(
        json!([best[4]["outcome"], best[4]["routes"]]),
        json!(["solved", 4])
    );
}

#[test]
fn the_states_on_optimal_routes_are_counted_and_drawn() {
    // Both ways round the pillar are optimal, and the last row is a detour.
    let mazes = format!("4 3\n2 1 1\n1 0 1\n1 1 3\n1 1 1\n{WALLED}");
    let lines = run_on("routes nightmare --states --format json", &mazes).json();
    let fields = |line: &serde_json::Value| json!([line["cost"], line["states"], line["cells"]]);
    assert_eq!(fields(&lines[0]), json!([4, 8, 8]));
    assert_eq!(fields(&lines[1]), json!([null, 0, 0]));

    let shown = run_on("routes nightmare --states --show --case 1", &mazes);
    let text = &shown.ended(0).out;
    assert!(text.starts_with("cost 4, 8 states on 8 cells\n"), "{text}");
    let rings: Vec<_> = text.lines().map(|row| row.matches('○').count()).collect();
    assert_eq!(rings[1..5], [3, 2, 3, 0], "{text}");

    let folder = Folder::with(&[("in", &mazes)]);
    let drawn = folder.run("routes nightmare in --states --svg out.svg --case 1");
    drawn.ended(0);
    let picture = folder.read("out.svg");
    assert!(picture.contains("M0 0.5h3M0 1.5h1m1 0h1M0 2.5h3"));
    run_on(
        "routes nightmare --states --max-expanded 1 --case 1",
        &mazes,
    )
    .gave(3, "?");
    run_on("routes nightmare --count --show", &mazes).ended(2);
}

#[test]
fn a_count_says_when_it_overflows_or_stops() {
    let resets = "4".repeat(100) + "\n";
    let maze = format!(
        "100 100\n2{}{}{}3\n",
        &resets[1..],
        resets.repeat(98),
        &resets[..99]
    );
    run_on("routes nightmare --count", &maze).gave(0, &format!(">{}", u128::MAX));
    let line = &run_on("routes nightmare --count --format json", &maze).json()[0];
    assert_eq!(
        json!([line["cost"], line["routes"], line["overflowed"]]),
        json!([198, null, true])
    );
    run_on("routes nightmare --count --max-expanded 9", &maze)
        .gave(3, "?")
        .said("limit on expansions");
    run_on("routes nightmare --best 2 --max-cost 9", &maze)
        .gave(3, "1\t?")
        .said("cost limit");
}

#[test]
fn routes_takes_exactly_one_question() {
    for question in ["", "--all --count", "--best 0"] {
        run_on(&format!("routes nightmare {question}"), OPEN).gave(2, "");
    }
}
