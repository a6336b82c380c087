//! Matrices of walls and of costs, and cutting corners.

use gridmap::Query;
use statewalk::Cost;
use statewalk::check::Check;
use statewalk_kit::{Puzzle, Random, engine, read_text};

use crate::{answer, map_text};

fn read(text: &str, to: &str, options: &[(&str, &str)]) -> Result<Vec<Query>, String> {
    let options = [&[("from", "0,0"), ("to", to)], options].concat();
    read_text(text, &options).map_err(|error| error.to_string().replace("<text>", ""))
}

#[test]
fn a_matrix_reads_alike_however_it_is_written() {
    for text in [
        "0,0,1,0\n0,0,1,0\n0,0,0,0\n",
        "My map\n0 0 7 0\n0 0 255 0\n0 0 0 0",
        "A;B;C;D\r\n0.0;0.0;1.0;0.0\r\n0.0;0.0;1.0;0.0\r\n0.0;0.0;0.0;0.0\r\n;;;\r\n",
        "[[0,0,1,0],[0,0,1,0],[0,0,0,0]]",
        "matrix = [\n    [0, 0, 1, 0],\n    [0, 0, 1, 0],\n    [0, 0, 0, 0]\n]\n",
    ] {
        let queries = read(
            &format!("{text}\nAgain\n\n{text}"),
            "3,0",
            &[("cells", "walls")],
        )
        .unwrap();
        assert_eq!(
            queries.iter().map(answer).collect::<Vec<_>>(),
            ["6.414214"; 2],
            "{text}"
        );
        let error = read(text, "3,0", &[]).unwrap_err();
        assert!(
            error.contains("cells=walls") && error.contains("cells=costs"),
            "{error}"
        );
    }
}

#[test]
fn a_bad_matrix_is_refused_at_its_place() {
    for (text, start) in [
        ("1,1\n1,-2", ":2:3: this cost is negative"),
        ("1,1\n1,1e9", ":2:3: this cost is out of range"),
        ("1,1\n1,nan", ":2:1: this line could be a title or a row"),
        ("1,1,1\n1,x,1", ":2:3: \"x\" is not a number"),
        ("1,1\n1,1,1", ":2:1: the row has 3 cells, not 2"),
        ("[[1,1],[1]]", ":1:9: the row has 1 cell, not 2"),
        ("1,,1\n1,,1", ":1:2: an empty cell"),
        ("1,5;2,5\n1,0;1,0", ":1:4: the row mixes two kinds"),
        (
            "1,1\n1,1\n,\n1,1\n1,1",
            ":4:1: this could be more of the matrix above",
        ),
        ("1163\n1381", ":1:1: this could be one cell or a row"),
        ("1,1\n1,0", ": to 1,1 is a wall"),
        (&map_text(".. .."), ":1:1: this map is drawn in symbols"),
        ("", ": there is no map"),
    ] {
        let error = read(text, "1,1", &[("cells", "costs")]).unwrap_err();
        assert!(error.starts_with(start), "{text}: {error}");
    }
}

/// Relaxes every move in floats, until nothing changes.
fn by_relaxing(costs: &[Vec<f64>], has_diagonals: bool, cuts: bool) -> f64 {
    let (height, width) = (costs.len(), costs[0].len());
    let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let mut best = vec![vec![f64::INFINITY; width]; height];
    best[0][0] = 0.0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for ((x, y), (to_x, to_y)) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            let sides = [costs[y][to_x], costs[to_y][x]].map(|it| usize::from(it > 0.0));
            let length = match (x.abs_diff(to_x), y.abs_diff(to_y)) {
                (0, 1) | (1, 0) => 1.0,
                (1, 1) if has_diagonals && sides[0] + sides[1] + usize::from(cuts) > 1 => {
                    2_f64.sqrt()
                }
                _ => continue,
            };
            let cost = best[y][x] + length * costs[to_y][to_x];
            if costs[to_y][to_x] > 0.0 && cost < best[to_y][to_x] - 1e-9 {
                (best[to_y][to_x], changed) = (cost, true);
            }
        }
    }
    best[height - 1][width - 1]
}

#[test]
fn costs_and_cut_corners_give_the_optimum_by_default_and_from_both_ends() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let choices: &[f64] =
            [&[0.0, 1.0, 1.0][..], &[0.0, 0.25, 2.0, 3.0, 9.5]][random.below(2) as usize];
        let mut costs = vec![vec![0.0; 6]; 5];
        for cost in costs.iter_mut().flatten() {
            *cost = *random.pick(choices).unwrap();
        }
        (costs[0][0], costs[4][5]) = (2.0, 1.0);
        let (has_diagonals, cuts) = (random.chance(0.7), random.chance(0.5));
        let options = [
            ("cells", "costs"),
            ("directions", if has_diagonals { "8" } else { "4" }),
            ("corners", if cuts { "cut" } else { "avoid" }),
        ];
        let query = read(&format!("{costs:?}"), "5,4", &options)
            .unwrap()
            .remove(0);
        let optimum = by_relaxing(&costs, has_diagonals, cuts);
        for spec in [query.default_engine(), "bidirectional-astar", "dijkstra"] {
            let cost = engine(spec).unwrap().solve(&query).unwrap().cost();
            let is_right = cost.map_or(optimum.is_infinite(), |it| {
                (it.to_f64() - optimum).abs() < 1e-6
            });
            assert!(
                is_right,
                "{spec} {options:?} {costs:?}: {cost:?}, not {optimum}"
            );
        }
        Check::new(&query).run().assert_sound();
    }
}

#[test]
fn a_diagonal_may_cut_one_corner_but_not_pass_between_two_and_jumps_say_that_they_cannot() {
    let cut = |rows, to| {
        read(&map_text(rows), to, &[("corners", "cut")])
            .unwrap()
            .remove(0)
    };
    assert_eq!(answer(&cut(".@. ...", "2,0")), "2.828427");
    assert_eq!(answer(&cut(".@ @.", "1,1")), "-1");

    // The ninth query on a plain map would be searched by jumps.
    let scenario = map_text(".@. ...") + &"0 a.map 3 2 0 0 2 0 4\n".repeat(9);
    let last = |corners| {
        read_text::<Query>(&*scenario, &[("corners", corners)])
            .unwrap()
            .remove(8)
    };
    assert_eq!(
        [last("avoid"), last("cut")].map(|it| it.default_engine()),
        ["jps", "astar"]
    );
}
