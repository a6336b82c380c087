#[cfg(unix)]
mod completing;

use crate::run;

#[test]
fn a_mistyped_name_gets_the_nearest_right_one() {
    for (arguments, nearest) in [
        ("slove nightmare", "solve"),
        ("solve nightmar", "did you mean nightmare?"),
        ("solve nightmare --engine A*", "did you mean astar?"),
        (
            "compare nightmare --engine beam:widht=3",
            "did you mean width?",
        ),
        ("solve nightmare --set timr=3", "did you mean timer?"),
        (
            "solve nightmare --without dominence",
            "did you mean dominance?",
        ),
        ("solve nightmare --time-limt 1", "--time-limit"),
        ("solve samples/judge.txt", "name a puzzle before the file"),
    ] {
        run(arguments).gave(2, "").said(nearest);
    }
}

#[test]
fn a_bad_value_is_refused_before_any_case_is_answered() {
    for option in [
        "--case=0",
        "--case=3-1",
        "--case=x",
        "--threads=0",
        "--time-limit=-1s",
        "--time-limit=1e99h",
        "--time-limit=nan",
        "--max-memory=0",
        "--max-memory=5X",
        "--max-expanded=1.5",
        "--max-cost=-1",
        "--max-cost=inf",
        "--set=timer",
        "--set=timer=0",
        "--engine=weighted-astar:weight=0.5",
        "--engine=beam:5",
        "--engine=",
        "--format=csv",
    ] {
        run(&format!("solve nightmare samples/judge.txt {option}"))
            .gave(2, "")
            .said("error: ");
    }
}

#[test]
fn the_list_has_options_guarantees_and_needs() {
    let list = run("list").out;
    for words in [
        "nightmare",
        "timer=6",
        "weight=2",
        "fewest moves",
        "needs reversal",
        "pathfinding-astar",
    ] {
        assert!(list.contains(words), "{words}");
    }
}

#[test]
fn help_has_examples_with_this_programs_names() {
    for command in ["", "solve", "compare", "generate", "list", "completions"] {
        let help = run(&format!("{command} --help")).out;
        assert!(help.contains("Examples:") && help.contains("statewalk "));
        assert!(!help.contains("{puzzle}") && !help.contains("{program}"));
    }
}

#[test]
fn completions_know_the_puzzles_and_the_engines() {
    for shell in ["bash", "zsh"] {
        let script = run(&format!("completions {shell}")).out;
        assert!(
            script.contains("nightmare") && script.contains("weighted-astar"),
            "{shell}"
        );
    }
}

#[test]
fn every_command_that_reads_takes_an_encoding() {
    // A maze of two cells, in GBK's wide digits.
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/gbk.txt");
    std::fs::write(path, b"\xa3\xb2 \xa3\xb3\n").unwrap();
    let read = |arguments: &str| {
        let mut command = crate::command(arguments);
        command.arg(path);
        crate::process::finish(command, "")
    };
    read("solve nightmare --encoding GBK").gave(0, "1");
    read("solve nightmare").gave(2, "").said("--encoding");
    read("solve nightmare --encoding klingon")
        .gave(2, "")
        .said("unknown encoding");
    for command in ["compare", "check", "explore", "routes --count"] {
        read(&format!("{command} nightmare --encoding gbk")).ended(0);
    }
}

#[test]
fn a_usage_error_echoes_no_control_or_direction_character() {
    for arguments in [
        "sol\u{9b}ve",
        "solve nightmare --\u{202e}x",
        "solve nightmare --case \u{9b}2J",
    ] {
        let end = crate::run(arguments);
        assert!(
            !end.ended(2)
                .said("\\u{")
                .errors
                .contains(['\u{9b}', '\u{202e}']),
            "{}",
            end.errors
        );
    }
}
