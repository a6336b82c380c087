use serde_json::json;

use super::{COMPARE, folder, saved};
use crate::{run, run_on};

#[test]
fn a_report_is_the_table_that_compare_printed() {
    let sweep = "--vary heuristic=manhattan,auto --answers k.answers --max-expanded 20";
    for format in ["text", "csv", "markdown", "json", "csv --per-case"] {
        let folder = folder();
        let compare = folder.run(&format!(
            "{COMPARE} {sweep} --save run.jsonl --format {format}"
        ));
        let report = folder.run(&format!("report run.jsonl --format {format}"));
        assert_eq!(report.ended(0).out, compare.ended(0).out);
    }
}

#[test]
fn files_merge_by_row_and_case() {
    let folder = saved();
    folder.write("copy.txt", folder.read("k.txt"));
    folder.write("more.txt", "1 2 3 4 5 6 7 0 8\n");
    for (number, arguments) in [
        "copy.txt --engine bfs --case 1-2",
        "k.txt --engine bfs --case 2-4",
        "more.txt --engine astar",
    ]
    .iter()
    .enumerate()
    {
        folder
            .run(&format!(
                "compare tiles {arguments} --time-limit 1m --save {number}"
            ))
            .ended(0);
    }
    let end = folder.run("report run.jsonl 0 1 2 --format csv");
    assert_eq!(end.ended(0).column("engine"), ["astar", "greedy", "bfs"]);
    assert_eq!(end.column("solved"), ["4", "3", "3"]);
    end.said("1 result had the row and the case")
        .said("bfs has no result for 1 case");
    let chosen = folder.run("report run.jsonl 0 --engine bfs --format csv");
    assert_eq!(chosen.column("engine"), ["bfs"]);
}

#[test]
fn the_first_releases_lines_are_read_however_they_were_saved() {
    let lines: Vec<_> = include_str!("stored/first.jsonl").lines().collect();
    let (folder, text) = (folder(), format!("\u{feff}{}\r\n\r\n", lines.join("\r\n")));
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        folder.write("old.jsonl", bytes);
        let end = folder.run("report old.jsonl --format csv");
        assert_eq!(end.ended(0).column("expanded"), ["7", "4"]);
        assert_eq!(end.column("relative_speed"), ["1.000000", "0.786223"]);
        assert_eq!(end.column("cpu_seconds"), ["", ""]);
    }
}

#[test]
fn waiting_for_a_processor_is_named_and_left_out_of_the_speed() {
    let folder = saved();
    folder.edit("busy.jsonl", |line| {
        let (wall, cpu) = if line["engine"] == "astar" {
            (5, 1)
        } else {
            (2, 2)
        };
        (line["stats"]["seconds"], line["stats"]["cpu_seconds"]) = (json!(wall), json!(cpu));
    });
    let end = folder.run("report busy.jsonl --format csv");
    end.said("astar ran for 20% of its time");
    assert_eq!(end.column("relative_speed"), ["1.000000", "0.500000"]);
}

#[test]
fn a_bad_line_is_refused_with_its_place() {
    let folder = saved();
    for (pointer, value, cause) in [
        ("/version", json!(2), "version 2"),
        ("/outcome", json!("won"), "`outcome`"),
        ("/cost", json!("4"), "`cost`"),
        ("/stats/seconds", json!(-1), "not a time"),
        ("/stats", json!(null), "not a line of"),
        ("/config/puzzle", json!("keys"), "cannot share a report"),
    ] {
        folder.edit("bad.jsonl", |line| {
            if line["case"] == 2 {
                *line.pointer_mut(pointer).unwrap() = value.clone();
            }
        });
        let end = folder.run("report bad.jsonl");
        end.gave(2, "").said("bad.jsonl:3: ").said(cause);
    }
    folder.run("report").gave(2, "").said("holds no results");
}

#[test]
fn a_torn_last_line_is_named_and_the_whole_ones_are_reported() {
    let folder = saved();
    let (whole, table) = (folder.read("run.jsonl"), folder.run("report run.jsonl").out);
    folder.write("torn.jsonl", whole.clone() + r#"{"vers"#);
    let end = folder.run("report torn.jsonl");
    end.ended(0)
        .said("warning: torn.jsonl:9: ")
        .said("--resume");
    assert_eq!(end.out, table);
    let against = folder.run("report run.jsonl --baseline torn.jsonl");
    against.ended(0).said("warning: torn.jsonl:9: ");
    folder.write("unended.jsonl", whole.trim_end());
    assert_eq!(folder.run("report unended.jsonl").ended(0).out, table);
}

/// The files in `stored` are what earlier releases wrote, so they are never edited.
#[test]
fn the_second_releases_run_gives_its_table_and_its_lines_and_can_be_resumed() {
    let (folder, lines) = (folder(), include_str!("stored/second.jsonl"));
    folder.write("old.jsonl", lines);
    let table = folder.run("report old.jsonl --per-case --format csv");
    assert_eq!(table.ended(0).out, include_str!("stored/second.csv"));
    assert_eq!(folder.run("report old.jsonl --format json").out, lines);
    let engines = "--engine astar --engine anytime-astar:weight=3 --engine weighted-astar:weight=2";
    let rest = "--engine bfs --max-expanded 300 --save old.jsonl --resume --format json";
    let resumed = folder.run(&format!("compare tiles k.txt {engines} {rest}"));
    assert_eq!(resumed.ended(0).said("16 results kept").out, lines);
}

#[test]
fn different_cases_are_never_merged() {
    let folder = folder();
    let mazes = [1, 2].map(|seed| run(&format!("generate nightmare --count 5 --seed {seed}")).out);
    let cases = |report: &str| {
        folder
            .run(&format!("report {report} --per-case --format csv"))
            .ended(0)
            .column("case")
            .join("")
    };
    for command in ["solve", "compare"] {
        for engines in [["bfs", "bfs"], ["bfs", "astar"]] {
            let arguments = |run: usize, file: &str| {
                format!(
                    "{command} nightmare {file} --engine {} --format json",
                    engines[run]
                )
            };
            let piped = [0, 1].map(|run| run_on(&arguments(run, ""), &mazes[run]).out);
            let named = [0, 1].map(|run| {
                folder.write("m.txt", &mazes[run]);
                folder.run(&arguments(run, "m.txt")).out
            });
            for [first, second] in [piped, named] {
                folder.write("both", first.clone() + &second);
                folder.write("first", first);
                folder.write("second", second);
                assert_eq!([cases("first second"), cases("both")], ["1234512345"; 2]);
            }
        }
    }
    folder.write("tiles", folder.run("solve tiles k.txt --format json").out);
    folder.write(
        "mazes",
        folder.run("solve nightmare m.txt --format json").out,
    );
    folder
        .run("report tiles mazes")
        .gave(2, "")
        .said("cannot share a report");
    folder.write(
        "more",
        folder
            .run("solve nightmare m.txt --engine dijkstra --format json")
            .out,
    );
    assert_eq!(cases("mazes more"), "1122334455");
}

#[test]
fn the_faulty_cases_of_solve_are_counted_and_left_out() {
    let mazes = "3\n1 2\n2 3\n1 2\n2 9\n1 3\n2 1 3\n";
    let lines = run_on("solve nightmare --keep-going --format json", mazes);
    let end = run_on("report --per-case --format csv", &lines.ended(2).out);
    assert_eq!(
        end.ended(0).said("1 faulty case").column("case"),
        ["1", "3"]
    );
}

#[test]
fn memory_goes_to_the_results_places_and_not_to_their_lines() {
    let (folder, line) = (
        folder(),
        include_str!("stored/first.jsonl").lines().next().unwrap(),
    );
    let line = line.replace(
        r#""moves":["#,
        &format!(r#""moves":[{}"#, r#""up","#.repeat(800)),
    );
    let numbered = |case| line.replace(r#""case":1,"#, &format!(r#""case":{case},"#)) + "\n";
    folder.write("long.jsonl", (1..=20_000).map(numbered).collect::<String>());
    let end = folder.run("report long.jsonl --format csv --max-memory 40M");
    assert_eq!(end.ended(0).column("solved"), ["20000"]);
    folder
        .run("report long.jsonl --max-memory 1M")
        .gave(3, "")
        .said("--max-memory");
}

#[test]
fn a_page_names_no_folder() {
    let folder = folder();
    let input = folder.0.path().join("k.txt");
    folder
        .run(&format!(
            "{} --save run.jsonl",
            COMPARE.replace("k.txt", input.to_str().unwrap())
        ))
        .ended(0);
    folder.run("report run.jsonl --html page").ended(0);
    let (page, name) = (folder.read("page"), folder.0.path().file_name().unwrap());
    assert!(page.contains("k.txt") && !page.contains(name.to_str().unwrap()));
}
