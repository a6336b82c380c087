//! Nothing is claimed that is not proved.

use crate::{JUDGE, run, run_on};

const MAP: &str = "type octile\nheight 3\nwidth 8\nmap\nS@S@@W@G\n.GG.W.OW\nG.GWG.W.\n";

#[test]
fn a_search_for_the_fewest_moves_does_not_deny_a_route_within_the_cost() {
    for engine in [
        "bfs",
        "iddfs",
        "bidirectional-bfs",
        "pathfinding-bfs",
        "pathfinding-iddfs",
        "dfs",
        "greedy",
        "beam",
    ] {
        let ends = "--set from=3,2 --set to=0,2";
        let arguments =
            format!("solve gridmap {ends} --max-cost 3 --engine {engine} --format json");
        let line = &run_on(&arguments, MAP).json()[0];
        let is_honest =
            line["reason"] == "gave-up" && line["lower_bound"].as_f64().is_some_and(|it| it <= 3.0);
        assert!(line["cost"] == 3.0 || is_honest, "{line}");
    }
}

#[test]
fn costs_that_an_engine_does_not_prove_optimal_come_with_one_warning() {
    let mazes = run("generate keys --size 21 --count 5 --set keys=5").out;
    for threads in [1, 2] {
        let arguments = format!("solve keys --set stride=walk --engine bfs --threads {threads}");
        let end = run_on(&arguments, &mazes);
        end.ended(0).said("case 1: ").said("is not proved optimal");
        assert_eq!(end.errors.matches("warning").count(), 1, "{}", end.errors);
    }
}

#[test]
fn an_engine_that_is_optimal_here_or_plainly_is_not_gives_no_warning() {
    for engine in ["bfs", "astar", "dfs", "greedy", "weighted-astar"] {
        let end = run(&format!("solve nightmare {JUDGE} --engine {engine}"));
        assert_eq!(end.ended(0).errors, "", "{engine}");
    }
}

#[test]
fn a_full_table_only_stops_growing() {
    let board = "1 4 11 3 5 2 10 0 14 12 8 6 9 13 7 15";
    for memory in [20, 100, 280, 300, 320, 400] {
        let options = format!("--set heuristic=manhattan --threads 1 --max-memory {memory}k");
        run_on(&format!("solve tiles --engine idastar {options}"), board).gave(0, "32");
    }
}
