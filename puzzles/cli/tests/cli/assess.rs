use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{run, run_on};

/// A row, a column and the timer.
type State = (usize, usize, u8);

/// The figures of one of Nightmare's mazes, from its rules alone and by relaxing until nothing changes.
fn brute_force(maze: &[Vec<&str>]) -> Value {
    let is_exit = |state: &State| maze[state.0][state.1] == "3";
    let moves = |&(row, column, timer): &State| -> Vec<State> {
        let cells = [(0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .filter_map(|(down, across)| {
                let (row, column) = (
                    row.checked_add_signed(down)?,
                    column.checked_add_signed(across)?,
                );
                match *maze.get(row)?.get(column)? {
                    "0" => None,
                    tile => Some((row, column, if tile == "4" { 6 } else { timer - 1 })),
                }
            });
        cells
            .filter(|_| timer > 1 && maze[row][column] != "3")
            .collect()
    };
    let start = maze.concat().iter().position(|&tile| tile == "2").unwrap();
    let start = (start / maze[0].len(), start % maze[0].len(), 6);
    // For each state, its depth and the number of shortest ways to it.
    let (mut ways, mut layer) = (BTreeMap::new(), BTreeMap::from([(start, 1_u64)]));
    for depth in 0_u64.. {
        ways.extend(layer.iter().map(|(&state, &count)| (state, (depth, count))));
        for (state, count) in std::mem::take(&mut layer) {
            for next in moves(&state)
                .into_iter()
                .filter(|it| !ways.contains_key(it))
            {
                *layer.entry(next).or_default() += count;
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    let mut left: BTreeMap<_, _> = ways
        .keys()
        .filter(|it| is_exit(it))
        .map(|&it| (it, 0_u64))
        .collect();
    for distance in 1..=ways.len() as u64 {
        let is_next = |state: &&State| {
            !left.contains_key(state) && moves(state).iter().any(|it| left.contains_key(it))
        };
        let nearer: Vec<_> = ways
            .keys()
            .filter(is_next)
            .map(|&it| (it, distance))
            .collect();
        if nearer.is_empty() {
            break;
        }
        left.extend(nearer);
    }
    let cost = left.get(&start);
    let optimal = ways
        .iter()
        .filter(|(state, way)| is_exit(state) && Some(&way.0) == cost);
    let dead = || ways.iter().filter(|(state, _)| !left.contains_key(state));
    json!({
        "states": ways.len(),
        "dead_ends": dead().count(),
        "cost": cost,
        "optimal_routes": optimal.map(|(_, way)| way.1).sum::<u64>(),
        "farthest": left.values().max(),
        "ruin_cost": cost.and(dead().map(|(_, way)| way.0).min()),
        "final": true,
    })
}

#[test]
fn the_figures_agree_with_brute_force() {
    let text = run("generate nightmare --size 6x7 --count 80 --set resets=0.15").out;
    let rows: Vec<Vec<_>> = text
        .lines()
        .skip(1)
        .map(|row| row.split(' ').collect())
        .collect();
    let lines = run_on("assess nightmare --format json", &text)
        .ended(0)
        .json();
    assert_eq!(lines.len(), 80);
    for (maze, line) in rows.chunks(7).zip(&lines) {
        for (key, value) in brute_force(&maze[1..]).as_object().unwrap() {
            assert_eq!(&line[key], value, "{key} in {line}");
        }
    }
    assert!(
        lines.iter().any(|it| it["cost"].is_null()) && lines.iter().any(|it| it["cost"].is_u64())
    );
}

#[test]
fn the_order_of_independent_pushes_makes_no_new_solution() {
    let levels = "7#|#.$@$.#|7#\n\n6#|#@---#|#-$--#|#--#-#|#----#|#---.#|6#";
    let end = run_on("assess sokoban --case 1 --format csv", levels);
    assert_eq!(
        (end.column("optimal_routes"), end.column("unique")),
        (vec!["2"], vec!["true"])
    );
    let mazes = "3 3\n2 1 1\n1 1 1\n1 1 3\n3 3\n2 1 1\n1 0 1\n1 1 3\n1 3\n2 0 3";
    let end = run_on("assess nightmare --format csv", mazes);
    assert_eq!(end.column("optimal_routes"), ["6", "2", "0"]);
    assert_eq!(end.column("unique"), ["true", "false", "false"]);
}

#[test]
fn the_text_draws_the_hardest_position_and_the_ruin() {
    let end = run_on("assess sokoban", "7#|#-----#|#-@$.-#|#-----#|7#");
    for part in [
        "optimum           1\n",
        "quickest ruin     cost 1: ",
        "hardest position    ruined",
        "$ box",
    ] {
        assert!(end.ended(0).out.contains(part), "{}", end.out);
    }
}

#[test]
fn a_limit_leaves_what_is_known() {
    let end = run_on(
        "assess tiles --format json --max-expanded 500",
        "1 2 3\n4 5 6\n7 _ 8",
    );
    let line = &end.ended(3).said("not final").json()[0];
    let figures = ["cost", "unique", "dead_ends", "farthest", "final"].map(|key| &line[key]);
    assert_eq!(json!(figures), json!([1, true, null, null, false]));
    assert!(line["states"].as_u64() > Some(500));
}

/// With this many keys a search walks from key to key, and one walk stands for both ways round the wall.
#[test]
fn routes_are_those_of_the_case_as_it_was_read() {
    let maze = "@..###############\n.#.###############\n..abcdefghijklmnop\n";
    let figures = &run_on("assess keys --format json", maze).json()[0];
    assert_eq!(
        (&figures["optimal_routes"], &figures["unique"]),
        (&json!(2), &json!(false))
    );
    run_on("routes keys --count", maze).gave(0, "2");
}
