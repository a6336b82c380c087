//! Pipes that stay open or close early, a full disk, and Ctrl-C.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin};

use crate::limits::Folder;
use crate::process::{Finished, start};
use crate::{command, run};

const MAZE: &str = "2 2\n2 1\n1 3\n";

/// Starts the program and gives it `input`, leaving its standard input open.
pub(crate) fn converse(arguments: &str, input: &str) -> (Child, ChildStdin) {
    let mut child = start(command(arguments));
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(input.as_bytes()).unwrap();
    (child, pipe)
}

pub(crate) fn next_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap())
        .read_line(&mut line)
        .unwrap();
    line
}

#[test]
fn each_case_is_answered_before_the_next_is_typed() {
    for threads in [1, 2] {
        let (mut child, mut pipe) =
            converse(&format!("solve nightmare --threads {threads}"), "3\n");
        for _ in 0..3 {
            pipe.write_all(MAZE.as_bytes()).unwrap();
            assert_eq!(next_line(&mut child), "2\n");
        }
        drop(pipe);
        Finished::of(child).gave(0, "");
    }
}

#[test]
fn a_comparison_does_not_wait_for_more_cases_either() {
    let arguments = "compare nightmare --engine bfs --format json";
    let (mut child, mut pipe) = converse(arguments, "2\n");
    for _ in 0..2 {
        pipe.write_all(MAZE.as_bytes()).unwrap();
        assert!(next_line(&mut child).contains(r#""cost":2,"#));
    }
    drop(pipe);
    Finished::of(child).gave(0, "");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mazes = run("generate nightmare --count 20").out;
    for arguments in [
        "solve nightmare",
        "check nightmare",
        "explore nightmare",
        "routes nightmare --all",
        "generate nightmare --count 1e12",
    ] {
        let (mut child, mut pipe) = converse(arguments, "");
        drop(child.stdout.take());
        // The generator may be gone already.
        drop(pipe.write_all(mazes.as_bytes()));
        drop(pipe);
        assert_eq!(Finished::of(child).ended(0).errors, "");
    }
}

#[test]
fn a_closed_pipe_neither_abandons_a_file_nor_hides_a_verdict() {
    let mazes = run("generate nightmare --count 600 --size 4").out;
    let wrong = "?\n".repeat(599) + "99\n";
    let folder = Folder::with(&[("in", &mazes), ("wrong", &wrong), ("one", MAZE)]);
    let compare = "compare nightmare in --per-case --time-limit 1m --engine bfs";
    for (arguments, code) in [
        (
            &*format!("{compare} --engine astar --save both --html page"),
            0,
        ),
        (&format!("{compare} --save bfs"), 0),
        (&format!("{compare} --answers wrong"), 1),
        ("report bfs --baseline both", 1),
        ("verify nightmare one --moves up", 1),
        ("solve nightmare in --svg solved", 0),
        ("routes nightmare in --states --svg routes", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut program = command(arguments);
        let program = program.current_dir(&folder.0).stdout(writer);
        let status = program.stderr(std::process::Stdio::null()).status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
    assert_eq!(folder.read("both").lines().count(), 1200);
    for name in ["page", "solved", "routes"] {
        assert!(folder.read(name).starts_with('<'));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in [
        "solve nightmare samples/judge.txt",
        "compare nightmare samples/judge.txt",
        "check nightmare samples/judge.txt",
        "explore nightmare samples/judge.txt",
        "routes nightmare samples/judge.txt --count",
        "completions bash",
        "--help",
        "list",
        "generate nightmare",
    ] {
        let full = std::fs::File::options()
            .write(true)
            .open("/dev/full")
            .unwrap();
        let child = command(arguments)
            .stdout(full)
            .stderr(std::process::Stdio::piped())
            .spawn();
        Finished::of(child.unwrap())
            .ended(2)
            .said("the output cannot be written");
    }
}

#[cfg(unix)]
mod ctrl_c {
    use super::{Child, Finished, MAZE, converse, next_line};
    use crate::hopeless_maze;

    fn interrupt(child: Child) -> Finished {
        let kill = std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status();
        assert!(kill.unwrap().success());
        Finished::of(child)
    }

    #[test]
    fn it_ends_a_wait_for_input() {
        let (mut child, _open) = converse("solve nightmare", &format!("2\n{MAZE}"));
        assert_eq!(next_line(&mut child), "2\n");
        assert_eq!(interrupt(child).gave(130, "").errors, "");
    }

    #[test]
    fn it_ends_an_endless_search_whose_earlier_answers_are_out() {
        for threads in [1, 2] {
            let arguments = format!("solve nightmare --engine iddfs:table=off --threads {threads}");
            let (mut child, _open) = converse(&arguments, &format!("2\n{MAZE}{}", hopeless_maze()));
            assert_eq!(next_line(&mut child), "2\n");
            let end = interrupt(child);
            // The signal may come before the second search begins.
            assert!(matches!(&*end.ended(130).out, "?\n" | ""));
        }
    }

    #[test]
    fn it_prints_the_comparison_so_far() {
        let engines = "--engine bfs --engine iddfs:table=off --time-limit 1h --format csv";
        let (child, _open) = converse(
            &format!("compare nightmare {engines}"),
            &format!("1\n{}", hopeless_maze()),
        );
        std::thread::sleep(std::time::Duration::from_secs(2));
        let end = interrupt(child);
        assert_eq!(
            end.ended(130).said("interrupted").column("stopped"),
            ["0", "1"]
        );
    }
}
