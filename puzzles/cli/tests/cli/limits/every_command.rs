//! Every command of every puzzle, under a tiny time limit and under a memory cap.
//!
//! A new puzzle or command joins with a line in one of the tables. `.ci/run` also runs this in a
//! release build, which is fast enough to fill the memory.

use super::Folder;
use super::watched::promised;
use crate::process::Finished;
use crate::run;

type Case = fn() -> String;

/// Each puzzle, with the text of a case that some commands could work on for hours.
const PUZZLES: &[(&str, Case)] = &[
    ("nightmare", || {
        generated("nightmare --size 150 --set timer=900 --set solvable=on")
    }),
    ("keys", || {
        generated("keys --size 101 --set keys=26 --set loops=0.3")
    }),
    ("gridmap", || generated("gridmap --size 300")),
    ("puzzlescript", pushing_game),
    ("tiles", || generated("tiles --size 5")),
    ("sokoban", || generated("sokoban --size 24 --set boxes=24")),
];

/// Each way to use a command. The puzzle's name stands for `{}`, and the case is in `case.txt`.
const COMMANDS: &[&str] = &[
    "solve {} case.txt --threads 2",
    "solve {} case.txt --any --threads 2",
    "solve {} case.txt --engine dijkstra --format json",
    "solve {} case.txt --engine bfs --show --svg out.svg --animation a.svg --html out.html --trace out.trace.json",
    "compare {} case.txt --engine bfs --engine astar --time-limit 200ms --html out.html --threads 2",
    "check {} case.txt --max-states 1G --threads 2",
    "explore {} case.txt --threads 2",
    "explore {} case.txt --dot out.dot --dot-limit 1G --threads 2",
    "assess {} case.txt",
    "verify {} case.txt --moves '' --optimum",
    "generate {} --count 1G > /dev/null",
    "generate {} --count 9 --keep unique --hardest-of 1G --threads 2",
    "routes {} case.txt --all --threads 2",
    "routes {} case.txt --count --threads 2",
    "routes {} case.txt --states --show --threads 2",
    "routes {} case.txt --best 1M --threads 2",
];

/// The commands that do no long work, or whose own tests cover their limits.
const QUICK: &[&str] = &[
    "new",
    "list",
    "completions",
    "help",
    "report",
    "play",
    "playground",
];

fn generated(arguments: &str) -> String {
    run(&format!("generate {arguments}")).ended(0).out.clone()
}

fn pushing_game() -> String {
    let objects = "Background\nblack\n\nTarget\nred\n\nPlayer\nblue\n\nCrate\nbrown\n";
    let legend = ". = Background\nP = Player\n* = Crate\nO = Target\n";
    let rows = format!(
        "P{}\n{}",
        ".".repeat(11),
        "..*..*..*.OO\n.O..........\n".repeat(5)
    );
    format!(
        "OBJECTS\n\n{objects}\nLEGEND\n\n{legend}\nSOUNDS\n\nCOLLISIONLAYERS\n\nBackground\nTarget\n\
         Player, Crate\n\nRULES\n\n[ > Player | Crate ] -> [ > Player | > Crate ]\n\n\
         WINCONDITIONS\n\nAll Target on Crate\n\nLEVELS\n\n{rows}"
    )
}

/// Runs everything with `limits`, and has `judge` assert on the end and the peak in MiB.
fn run_all(limits: &str, seconds: u32, judge: impl Fn(&str, &Finished, Option<usize>)) {
    // A step that no limit can end is far longer in a debug build.
    let seconds = seconds + if cfg!(debug_assertions) { 10 } else { 0 };
    for (puzzle, case) in PUZZLES {
        let folder = Folder::with(&[("case.txt", &case())]);
        for command in COMMANDS {
            let arguments = format!("{} {limits}", command.replace("{}", puzzle));
            let (mut end, peak) = folder.run_watched(&arguments, seconds);
            // No moves solve none of these cases, which is an answer with an exit code of its own.
            if command.starts_with("verify") && end.code == Some(1) {
                assert!(
                    end.out.starts_with("case 1: unfinished: 0 moves"),
                    "{arguments}"
                );
                end.code = Some(0);
            } else if command.starts_with("generate") && *puzzle == "puzzlescript" {
                end.ended(2).said("has no generator");
                continue;
            }
            judge(&format!("{arguments}\n{}", end.errors), &end, peak);
        }
    }
}

#[test]
fn a_tiny_total_time_ends_each_soon_with_an_answer_or_a_reason() {
    run_all("--total-time 50ms", 3, |run, end, _| match end.code {
        Some(0) => {}
        Some(3) => assert!(end.errors.contains("time"), "{run}"),
        code => panic!("{code:?} from {run}"),
    });
}

#[test]
fn a_memory_cap_holds_for_each_and_is_never_an_abort() {
    run_all("--max-memory 16M --total-time 1s", 8, |run, end, peak| {
        let is_refused = end.code == Some(2) && end.errors.contains("needs --max-memory");
        assert!(
            matches!(end.code, Some(0 | 3)) || is_refused,
            "{:?} from {run}",
            end.code
        );
        // Only a run that filled no memory can have been too short to see.
        let has_filled = end.errors.contains("memory limit");
        let is_within = peak.map_or(!has_filled, |peak| peak <= promised(16));
        assert!(is_within, "{peak:?} MiB in {run}");
    });
}

#[test]
fn no_puzzle_or_command_is_missing_from_the_tables() {
    let names_under = |heading: &str, text: &str| -> Vec<String> {
        let lines = text.lines().skip_while(|line| !line.starts_with(heading));
        let rows = lines
            .skip(1)
            .take_while(|line| line.is_empty() || line.starts_with(' '));
        let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
        let names: Vec<_> = names
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect();
        assert!(names.len() >= 5, "{text}");
        names
    };
    for name in names_under("Commands", &run("--help").out) {
        let is_run = COMMANDS
            .iter()
            .any(|it| it.split(' ').next() == Some(&name));
        assert!(is_run || QUICK.contains(&&*name), "add {name} to COMMANDS");
    }
    for name in names_under("Puzzles", &run("list").out) {
        assert!(
            PUZZLES.iter().any(|it| it.0 == name),
            "add {name} to PUZZLES"
        );
    }
}
