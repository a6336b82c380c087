//! Job schedulers' signals act as Ctrl-C does.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, thread};

use super::Folder;
use crate::process::{Finished, start};
use crate::streams::next_line;
use crate::{hopeless_maze, is_heard, run};

const MAZE: &str = "2 2\n2 1\n1 3\n";

fn send(signals: &str, child: &Child) {
    let script = format!("for s in {signals}; do kill -$s {}; done", child.id());
    let status = Command::new("sh").args(["-c", &script]).status();
    assert!(status.unwrap().success());
}

#[test]
fn a_comparison_prints_its_results_so_far() {
    let folder = Folder::with(&[("in", &format!("{MAZE}{}", hopeless_maze()))]);
    // `timeout` and systemd send two at once.
    for signals in ["TERM", "HUP", "TERM HUP"]
        .into_iter()
        .filter(|it| is_heard(it))
    {
        let engines = "--engine bfs --engine iddfs:table=off --time-limit 1h --format csv";
        let child = start(folder.shell(&format!("exec $0 compare nightmare in {engines}")));
        thread::sleep(Duration::from_secs(2));
        send(signals, &child);
        let end = Finished::of(child);
        assert_eq!(end.ended(130).column("solved"), ["1", "1"]);
    }
}

#[test]
fn an_anytime_search_gives_its_best_route_and_a_trace_leaves_no_file() {
    let folder = Folder::with(&[("in", &run("generate tiles --size 4 --seed 3").out)]);
    let options = "--set heuristic=manhattan --engine anytime-astar --trace out.trace.json";
    let mut child = start(folder.shell(&format!("exec $0 solve tiles in {options}")));
    let mut first = String::new();
    let mut errors = BufReader::with_capacity(1, child.stderr.as_mut().unwrap());
    errors.read_line(&mut first).unwrap();
    assert!(first.contains("found"), "{first}");
    send("TERM", &child);
    let end = Finished::of(child);
    end.ended(130).said("not proved optimal");
    assert!(end.out.trim().parse::<u32>().is_ok(), "{}", end.out);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn after_ctrl_c_it_dies_by_that_signal() {
    let folder = Folder::with(&[]);
    let mut child = start(folder.shell("exec $0 solve nightmare"));
    let mut pipe = child.stdin.take().unwrap();
    write!(pipe, "2\n{MAZE}").unwrap();
    assert_eq!(next_line(&mut child), "2\n");
    send("INT", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let folder = Folder::with(&[]);
    let mut child = start(folder.shell("trap '' HUP; exec $0 solve nightmare"));
    let mut pipe = child.stdin.take().unwrap();
    write!(pipe, "2\n{MAZE}").unwrap();
    assert_eq!(next_line(&mut child), "2\n");
    send("HUP", &child);
    thread::sleep(Duration::from_millis(200));
    write!(pipe, "{MAZE}").unwrap();
    drop(pipe);
    Finished::of(child).gave(0, "2");
}
