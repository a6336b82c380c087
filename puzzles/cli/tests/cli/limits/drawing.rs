//! Pictures keep to the limits too.

use super::Folder;
use crate::run_on;

#[test]
fn the_best_attempt_does_not_pace_while_a_clock_runs() {
    let end = run_on("solve keys --show", "2 3 1000000000\n@#^\n.##\n");
    assert!(
        end.ended(0).out.contains("best attempt: 1 move\n"),
        "{}",
        end.out
    );
}

#[test]
fn a_recording_that_a_limit_cuts_short_says_so() {
    // Naming each state's caption for the trace is far slower than searching.
    let folder = Folder::with(&[("in", "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3")]);
    let options = "--set goal=blank-first --set heuristic=manhattan --engine bfs --total-time 1s";
    let end = folder.run(&format!(
        "solve tiles in {options} --svg out.svg --trace out.trace.json"
    ));
    end.gave(3, "?").said("out.trace.json holds only the first");
    assert!(folder.read("out.svg").contains("a limit ended the drawing"));
}

#[cfg(target_os = "linux")]
#[test]
fn finding_how_far_one_can_get_keeps_to_the_time_limit() {
    let rows = format!("{}\n", "1 ".repeat(100)).repeat(98);
    let maze = format!(
        "100 100\n2 {}\n{rows}{}3\n",
        "1 ".repeat(99),
        "0 ".repeat(99)
    );
    let maze = maze.replace("1 1 \n0", "1 0 \n0");
    let keys = "@abcdefghijklm#z\n.nopqrstuvwxy.##\n";
    let folder = Folder::with(&[("maze", &maze), ("keys", keys)]);
    for case in ["nightmare maze --set timer=65535", "keys keys"] {
        // The search and the drawing each have the time limit, and two seconds are to spare.
        let (end, _) = folder.run_watched(&format!("solve {case} --show --time-limit 1s"), 4);
        assert!(end.ended(0).out.starts_with("-1\n"));
        assert!(end.out.contains("reachable, among others"), "{}", end.out);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_very_long_route_is_drawn_within_the_memory_or_refused() {
    let corridor = format!("1 400000\n2 {}3\n", "4 ".repeat(399_998));
    let folder = Folder::with(&[("in", &corridor)]);
    for option in [
        "--show",
        "--svg out.svg",
        "--html out.html",
        "--format json",
    ] {
        // Its moves take 29 MB to name, so the first limit leaves room for them and the last, beside the search, does not.
        for (limit, code) in [(100, 0), (48, 3)] {
            let arguments = format!("solve nightmare in {option} --max-memory {limit}M");
            let (end, peak) = folder.run_watched(&arguments, 30);
            match end.ended(code).code {
                Some(0) => assert!(end.out.contains("399999"), "{arguments}"),
                _ => _ = end.said("listing its 399,999 moves takes about"),
            }
            let peak = peak.unwrap();
            assert!(
                peak <= super::watched::promised(limit),
                "{arguments}: {peak} MiB"
            );
        }
    }
}
