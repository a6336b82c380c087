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

fn costs(puzzle: &str, cases: &str) -> Vec<f64> {
    let end = run_on(&format!("solve {puzzle}"), cases);
    assert_eq!(end.ended(0).errors, "", "{cases}");
    end.out.lines().map(|it| it.parse().unwrap()).collect()
}

#[test]
fn every_puzzles_filtered_cases_are_one_file_whatever_the_threads() {
    for (puzzle, size) in [
        ("nightmare", 6),
        ("keys", 9),
        ("tiles", 3),
        ("gridmap", 10),
        ("sokoban", 7),
    ] {
        let command =
            format!("generate {puzzle} --size {size} --count 4 --min-cost 4 --keep unique");
        let end = run(&format!("{command} --threads 1"));
        let costs = costs(puzzle, &end.ended(0).out);
        assert!(
            costs.len() == 4 && costs.iter().all(|&it| it >= 4.0),
            "{puzzle}"
        );
        assert_eq!(run(&format!("{command} --threads 3")).out, end.out);
        let assessed = run_on(
            &format!("assess {puzzle} --format csv --max-expanded 20k"),
            &end.out,
        );
        assert_eq!(assessed.column("unique"), ["true"; 4]);
    }
}

#[test]
fn the_hardest_are_the_top_of_all_that_were_tried() {
    let all = run("generate nightmare --keep solvable --count 300 --tries 300");
    let mut all = costs("nightmare", &all.ended(3).said("from 300 cases").out);
    all.sort_by(|first, second| second.total_cmp(first));
    let hardest = run("generate nightmare --hardest-of 300 --count 5");
    assert_eq!(costs("nightmare", &hardest.ended(0).out), all[..5]);
    assert!(hardest.out.starts_with("5\n8 8\n"));
}

#[test]
fn a_filter_that_too_few_pass_ends_with_a_message() {
    let began = std::time::Instant::now();
    let end = run("generate nightmare --size 3 --min-cost 99");
    end.gave(3, "")
        .said("0 of the 1 wanted")
        .said("the highest optimum was");
    // It gives up at whichever comes first.
    assert!(end.errors.contains("from 20,000 cases") || began.elapsed().as_secs() >= 20);
    let end = run("generate nightmare --size 1x2 --keep solvable --count 3 --tries 50");
    assert_eq!(costs("nightmare", &end.ended(3).out), [1.0, 1.0]);
    run("generate nightmare --count 3 --hardest-of 2").gave(2, "");
    run("generate sokoban --min-cost 999 --total-time 200ms")
        .gave(3, "")
        .said("total time");
}

#[test]
fn the_hardest_are_not_claimed_if_a_limit_left_some_out() {
    let command = "generate tiles --size 3 --hardest-of 6 --seed 3 --set heuristic=manhattan";
    let (all, some) = (run(command), run(&format!("{command} --max-expanded 900")));
    some.ended(3).said("may not be the hardest");
    assert!(costs("tiles", &some.out) < costs("tiles", &all.ended(0).out));
}
