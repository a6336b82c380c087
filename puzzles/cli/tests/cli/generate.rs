use crate::{run, run_on};

#[test]
fn a_seed_always_gives_the_same_mazes() {
    let command = "generate nightmare --size 3x5 --count 2";
    run(command).gave(
        0,
        "2 3 5 2 1 1 1 1 1 1 4 1 1 0 0 4 4 3 3 5 1 1 1 1 1 1 1 2 3 1 4 1 4 4 1",
    );
    assert_ne!(run(&format!("{command} --seed 2")).out, run(command).out);
}

#[test]
fn mazes_of_any_shape_read_back_and_solvable_ones_are_solvable() {
    for size in ["1x2", "2x1", "1x7", "7x1", "2", "3x2", "12x9"] {
        for count in [1, 2, 30] {
            let options = "--set solvable=on --set walls=0.3 --set timer=4";
            let mazes = run(&format!(
                "generate nightmare --size {size} --count {count} {options}"
            ));
            let end = run_on("solve nightmare --set timer=4", &mazes.ended(0).out);
            assert_eq!(
                (end.ended(0).out.lines().count(), &*end.errors),
                (count, ""),
                "{size}"
            );
            assert!(!end.out.contains("-1"));
        }
    }
}

#[test]
fn the_densities_and_the_corners_are_as_asked() {
    let maze =
        run("generate nightmare --size 200 --set walls=0.3 --set resets=0.1 --set ends=corners")
            .out;
    let cells: Vec<_> = maze.split_whitespace().skip(3).collect();
    let count = |digit| cells.iter().filter(|&&cell| cell == digit).count();
    assert_eq!((cells.len(), cells[0], cells[39_999]), (40_000, "2", "3"));
    assert!(count("0").abs_diff(12_000) < 400 && count("4").abs_diff(4000) < 300);
}

#[test]
fn an_impossible_request_writes_nothing_and_says_why() {
    for (request, words) in [
        ("--size 1", "cannot be 1x1"),
        ("--size 4000000000", "from 2 to 67108864 cells"),
        ("--count 0", "at least 1"),
        ("--set walls=0.9", "more than 1"),
        (
            "--size 1x3 --set timer=1 --set solvable=on",
            "no solvable maze",
        ),
    ] {
        run(&format!("generate nightmare {request}"))
            .gave(2, "")
            .said(words);
    }
}
