//! `--max-memory` beyond an engine's own tables: the text, the puzzle's tables, and the checker.

use crate::{run, run_on};

const FIFTEEN: &str = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

fn open_keys_maze(side: usize) -> String {
    let row = ".".repeat(side) + "\n";
    format!("@a{}{}", &row[2..], row.repeat(side - 1))
}

#[test]
fn a_case_with_too_much_text_is_refused_but_many_cases_are_not() {
    let endless_line = "1".repeat(5 << 20);
    for puzzle in ["nightmare", "keys", "gridmap", "tiles", "sokoban"] {
        run_on(&format!("solve {puzzle} --max-memory 8M"), &endless_line)
            .gave(2, "")
            .said("too much to hold within --max-memory");
    }
    let spaced_out = format!("1 2 3 0{}\n\n", " ".repeat(1 << 20)).repeat(5);
    run_on("solve tiles --max-memory 8M", &spaced_out).gave(0, "0 0 0 0 0");
}

#[test]
fn pattern_tables_that_do_not_fit_are_not_built() {
    let arguments = "solve tiles --set goal=blank-first --set heuristic=pattern --max-memory 20M";
    run_on(arguments, FIFTEEN)
        .gave(2, "")
        .said("memory limit")
        .said("heuristic=linear-conflict");
}

#[test]
fn a_maze_of_keys_is_walked_stepped_or_refused_as_the_memory_allows() {
    let (medium, large) = (open_keys_maze(520), open_keys_maze(800));
    run_on("solve keys --max-memory 8M", &medium).gave(0, "1");
    run_on("solve keys --max-memory 8M --set stride=walk", &medium)
        .gave(2, "")
        .said("too large to walk");
    run_on("solve keys --max-memory 8M", &large)
        .gave(2, "")
        .said("it needs --max-memory 14M");
}

#[test]
fn jumps_are_the_default_only_where_their_tables_fit() {
    let row = ".".repeat(400) + "\n";
    let queries = "0 a.map 400 400 0 0 1 0 1\n".repeat(9);
    let input = format!("height 400\nwidth 400\nmap\n{}{queries}", row.repeat(400));
    for (memory, engine) in [("8M", "astar"), ("80M", "jps")] {
        let arguments = format!("solve gridmap --case 9 --format json --max-memory {memory}");
        assert_eq!(
            run_on(&arguments, &input).ended(0).json()[0]["engine"],
            engine
        );
    }
}

#[test]
fn a_check_explores_fewer_states_to_stay_within_the_memory() {
    let board = run("generate tiles --size 5").out;
    let arguments =
        "check tiles --set heuristic=manhattan --max-states 1G --time-limit 1h --max-memory 8M";
    let end = run_on(arguments, &board);
    // Its own count ends the exploring, unless the process's real memory gets there first.
    if !end.ended(0).out.contains("the memory limit left") {
        end.said("the check ended early: the memory limit");
    }
}

#[cfg(target_os = "linux")]
mod on_linux {
    use crate::run;
    use crate::streams::{converse, next_line};

    /// The most MiB of data that the program held on its way to so many lines of output.
    fn peak(arguments: &str, input: &str, lines: usize) -> usize {
        let (mut child, pipe) = converse(arguments, input);
        for _ in 0..lines {
            assert_ne!(next_line(&mut child), "");
        }
        let peak = crate::resident::peak_data(child.id()).unwrap();
        drop(pipe);
        child.wait().unwrap();
        peak
    }

    #[test]
    fn a_table_that_doubles_stays_within_the_limit() {
        let board = run("generate tiles --size 5").out + "\n";
        let arguments =
            "solve tiles --set heuristic=manhattan --engine pathfinding-bfs --max-memory 52M";
        let peak = peak(arguments, &board, 1);
        assert!(peak <= 52 + 10, "{peak} MiB");
    }

    #[test]
    fn with_no_flag_a_hopeless_search_stops_before_the_addresses_run_out() {
        let script = r#"ulimit -v 300000; exec "$0" solve tiles --set heuristic=manhattan --engine pathfinding-bfs --threads 4"#;
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_statewalk")]);
        crate::process::finish(shell, &run("generate tiles --size 5 --count 2").out)
            .gave(3, "? ?")
            .said("the memory limit was reached");
    }

    #[test]
    fn the_tables_for_jumps_stay_within_the_limit() {
        let row = ".".repeat(1500) + "\n";
        let query = "0 a.map 1500 1500 0 0 1 0 1\n";
        let input = format!("height 1500\nwidth 1500\nmap\n{}{query}", row.repeat(1500));
        let peak = peak("solve gridmap --engine jps --max-memory 16M", &input, 1);
        assert!(peak <= 16 + 10, "{peak} MiB");
    }
}
