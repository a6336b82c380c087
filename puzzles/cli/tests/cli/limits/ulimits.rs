//! The system's limits on memory.

use super::Folder;
use crate::process::finish;
use crate::run;

#[test]
fn a_limit_on_data_is_not_held_against_addresses_that_threads_only_reserve() {
    let maze = run("generate nightmare --size 500 --count 8 --set solvable=on --set ends=corners");
    let folder = Folder::with(&[("in", &maze.out)]);
    let solve = "$0 solve nightmare in --threads 8 --engine bfs --without dominance,indexing";
    let limited = finish(folder.shell(&format!("ulimit -d 500000; {solve}")), "");
    assert_eq!(limited.ended(0).out, folder.run("solve nightmare in").out);
}

#[test]
fn many_threads_fit_a_limit_on_addresses() {
    let mazes = run("generate nightmare --size 200 --count 16 --set solvable=on").out;
    let folder = Folder::with(&[("in", &mazes)]);
    let script = "ulimit -v 300000; $0 solve nightmare in --threads 8 --engine astar";
    let limited = finish(folder.shell(script), "");
    assert_eq!(limited.ended(0).out, folder.run("solve nightmare in").out);
}
