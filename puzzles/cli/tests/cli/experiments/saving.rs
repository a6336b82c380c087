use std::thread::sleep;
use std::time::Duration;

use super::{BOARDS, COMPARE, folder, saved};
use crate::process::{finish, start};
use crate::{command, hopeless_maze};

const RESUME: &str = "--save run.jsonl --resume";

#[test]
fn the_file_holds_the_lines_that_are_printed() {
    let folder = folder();
    let end = folder.run(&format!("{COMPARE} --format json {RESUME}"));
    assert_eq!(end.ended(0).out, folder.read("run.jsonl"));
    let lines = end.json();
    assert_eq!(lines.len(), 8);
    assert_eq!(lines[0]["config"]["limits"]["time_limit"], 60.0);
    assert_eq!(lines[0]["config"]["options"]["goal"], "blank-last");
    assert_eq!(lines[0]["digest"], lines[1]["digest"]);
    assert_ne!(lines[0]["digest"], lines[2]["digest"]);
    assert!(lines[0]["stats"]["cpu_seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(lines[0]["build"]["debug"], cfg!(debug_assertions));
}

#[test]
fn resuming_after_a_cut_at_any_place_keeps_what_was_whole_and_adds_the_rest() {
    let folder = saved();
    let whole = folder.read("run.jsonl");
    let third = whole.match_indices('\n').nth(2).unwrap().0;
    for length in [
        0,
        1,
        30,
        third - 1,
        third,
        third + 1,
        third + 5,
        whole.len(),
    ] {
        folder.write("run.jsonl", &whole[..length]);
        let end = folder.run(&format!("{COMPARE} {RESUME} --format csv"));
        assert_eq!(end.ended(0).column("solved"), ["3", "3"]);
        let kept = whole[..whole.len().min(length + 1)]
            .rfind('\n')
            .map_or(0, |it| it + 1);
        assert!(folder.read("run.jsonl").starts_with(&whole[..kept]));
        assert_eq!(folder.lines("run.jsonl").len(), 8);
    }
}

#[test]
fn a_result_is_saved_before_the_next_search_ends_and_no_other_run_may_write() {
    let folder = folder();
    folder.write("m.txt", hopeless_maze());
    folder.write("run.jsonl", "");
    let engines = "--engine bfs --engine iddfs:table=off --time-limit 1h";
    let mut compare = command(&format!("compare nightmare m.txt {engines} {RESUME}"));
    compare.current_dir(&folder.0);
    let mut child = start(compare);
    let has_line = || folder.read("run.jsonl").ends_with('\n');
    (0..600)
        .take_while(|_| !has_line())
        .for_each(|_| sleep(Duration::from_millis(50)));
    let second = folder.run(&format!("compare nightmare m.txt {engines} {RESUME}"));
    child.kill().unwrap();
    child.wait().unwrap();
    second.gave(2, "").said("run.jsonl cannot be written");
    assert_eq!(folder.lines("run.jsonl")[0]["outcome"], "unsolvable");
}

#[test]
fn the_same_cases_resume_from_a_pipe_with_other_line_ends_and_more_engines() {
    let folder = saved();
    let mut compare = command(&format!(
        "{} --engine bfs {RESUME}",
        COMPARE.replace("k.txt", "")
    ));
    compare.current_dir(&folder.0);
    let end = finish(compare, &BOARDS.replace('\n', "\r\n"));
    end.ended(0).said("8 results kept");
    assert_eq!(folder.lines("run.jsonl").len(), 12);
}

#[test]
fn results_are_never_overwritten_nor_mixed_with_another_experiments() {
    let folder = saved();
    let torn = folder.read("run.jsonl") + r#"{"version":1,"ca"#;
    folder.write("run.jsonl", &torn);
    folder.write("other.txt", BOARDS.replace("0 7 8", "7 0 8"));
    folder.write("notes.txt", "my notes");
    let resume = format!("{COMPARE} {RESUME}");
    for (arguments, cause) in [
        (format!("{COMPARE} --save run.jsonl"), "add --resume"),
        (format!("{COMPARE} --resume"), "--save"),
        (format!("{COMPARE} --save k.txt --resume"), "input"),
        (
            format!("{COMPARE} --save notes.txt --resume"),
            "notes.txt:1: this is not",
        ),
        (format!("{resume} --html run.jsonl"), "cannot be written"),
        (format!("{resume} --engine astar"), "twice"),
        (
            format!("{resume} --set goal=blank-first"),
            "goal blank-last where this run has blank-first",
        ),
        (format!("{resume} --max-expanded 9"), "max-expanded unset"),
        (resume.replace("k.txt", "other.txt"), "other input"),
        (
            resume.replace("greedy", "bfs"),
            "run.jsonl:2: this result is for greedy",
        ),
    ] {
        folder.run(&arguments).gave(2, "").said(cause);
    }
    let files = ["run.jsonl", "k.txt", "notes.txt"].map(|it| folder.read(it));
    assert_eq!(files, [&torn, BOARDS, "my notes"]);
}

#[test]
fn a_map_that_the_input_names_is_part_of_the_experiment() {
    let folder = folder();
    let map = |row: &str| {
        folder.write(
            "a.map",
            format!("type octile\nheight 1\nwidth 3\nmap\n{row}\n"),
        );
    };
    folder.write("s.scen", "version 1\n0 a.map 3 1 0 0 2 0 2\n");
    let compare = "compare gridmap s.scen --engine astar --resume --save";
    map(".@.");
    folder.run(&format!("{compare} walled")).ended(0);
    folder
        .run(&format!("{compare} walled"))
        .ended(0)
        .said("1 result kept");
    let saved = folder.read("walled");
    map("...");
    let end = folder.run(&format!("{compare} walled --engine dijkstra"));
    end.gave(2, "").said("cannot be resumed");
    assert_eq!(folder.read("walled"), saved);
    folder.run(&format!("{compare} open")).ended(0);
    let both = folder.run("report walled open --format csv");
    assert_eq!(
        [both.column("solved"), both.column("unsolvable")],
        [["1"]; 2]
    );
}
