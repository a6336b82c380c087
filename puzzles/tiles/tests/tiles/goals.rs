//! Goals from the option and from the file.

use std::sync::mpsc;

use statewalk::Outcome;
use statewalk::check::Check;
use statewalk_kit::{Generation, Input, Puzzle, Random, engine, read_input, read_text};
use tiles::{Board, Goal, Shape, Tiles};

use crate::oracle::distances;

fn spelt(tiles: &[u8], columns: usize, gap: &str) -> String {
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
    tiles.chunks(columns).map(row).collect::<Vec<_>>().join(gap)
}

/// The answers, and the lines that were warned of.
fn read(text: &str, options: &[(&str, &str)]) -> (Vec<Option<u32>>, Vec<u64>) {
    let (sender, lines) = mpsc::channel();
    let input = Input::from_text("in", text);
    let mut input = input.on_warning(move |it| sender.send(it.place().line()).unwrap());
    let cases = read_input::<Tiles>(&mut input, options).unwrap();
    let cost = |case| engine("astar").unwrap().solve(case).unwrap().cost();
    (cases.iter().map(cost).collect(), lines.try_iter().collect())
}

#[test]
fn the_snail_winds_clockwise_to_its_blank() {
    let snail = |rows, columns| Board::solved(Shape::new(rows, columns).unwrap(), Goal::Snail);
    assert_eq!(spelt(snail(3, 3).tiles(), 3, "/"), "1,2,3/8,0,4/7,6,5");
    assert_eq!(
        spelt(snail(4, 4).tiles(), 4, "/"),
        "1,2,3,4/12,13,14,5/11,0,15,6/10,9,8,7"
    );
    assert_eq!(spelt(snail(3, 2).tiles(), 2, "/"), "1,2/0,3/5,4");
}

#[test]
fn every_heuristic_and_engine_follows_each_case_s_own_goal() {
    let mut random = Random::new(1);
    let (mut text, mut truth) = (String::new(), Vec::new());
    for columns in [2, 3].repeat(20) {
        let [start, goal] = [(); 2].map(|()| {
            let mut tiles: Vec<u8> = (0..6).collect();
            random.shuffle(&mut tiles);
            tiles
        });
        truth.push(distances(&goal, columns, u32::MAX).get(&start).copied());
        let [start, goal] = [start, goal].map(|it| spelt(&it, columns, "\n"));
        text += &["start", &start, "goal", &goal, ""].join("\n");
    }
    for heuristic in ["auto", "manhattan", "linear-conflict", "pattern"] {
        let cases = read_text::<Tiles>(text.clone(), &[("heuristic", heuristic)]).unwrap();
        for spec in ["idastar:table=off", "astar", "bfs", "bidirectional-astar"] {
            let cost = |case| engine(spec).unwrap().solve(case).unwrap().cost();
            assert_eq!(
                cases.iter().map(cost).collect::<Vec<_>>(),
                truth,
                "{heuristic} {spec}"
            );
        }
        for case in &cases[..4] {
            let report = Check::new(case).run();
            assert!(
                report.findings().iter().all(|it| it.fault().is_none()),
                "{report}"
            );
        }
    }
}

#[test]
fn a_goal_may_be_given_in_many_ways() {
    let start = "1 2 3\n8 4 0\n7 6 5";
    for goal in [
        "Snail",
        "1 2 3 8 0 4 7 6 5",
        "123804765",
        "1,2,3/8,_,4/7,6,5",
        "[[1,2,3],[8,x,4],[7,6,5]]",
    ] {
        assert_eq!(
            read(start, &[("goal", goal)]),
            (vec![Some(1)], vec![]),
            "{goal}"
        );
    }
    for text in [
        "%\n\nGoal:\n1 2 3\n8 0 4\n7 6 5",
        "**Initial state:**\n%\n**Final state:**\n\n123804765",
        "goal_state = [[1, 2, 3], [8, 0, 4], [7, 6, 5]]\nstart_state = [1, 2, 3, 8, 4, 0, 7, 6, 5]",
        "Start 1\n3\n%\nTarget matrix 1\n3\n1 2 3\n8 0 4\n7 6 5",
        "3 3\nstarting positions for each tile:\n5 0 1 2 4 8 7 6 3\ngoal positions: 4 0 1 2 5 8 7 6 3",
    ] {
        assert_eq!(
            read(&text.replace('%', start), &[]),
            (vec![Some(1)], vec![]),
            "{text}"
        );
    }
    let shared = "goal 123804765\n123840765\n123804765\ngoal 123840765\n123804765";
    assert_eq!(read(shared, &[]), (vec![Some(1), Some(0), Some(1)], vec![]));
    let flat = read("1 2 3\n4 0 5\n\n1 2\n3 0\n5 4", &[("goal", "1 2 3 4 5 0")]);
    assert_eq!(flat.0, [Some(1), Some(1)]);
}

#[test]
fn a_doubt_about_the_goal_is_refused() {
    for (text, line) in [
        ("123456708\n# goal\n123456780", 2),
        ("start 123456708\n123456780", 2),
        ("123456708\n123456708\ngoal 123456780", 2),
        (
            "3 2\nstarting positions for each tile:\n1 0 2 3 4 5\ngoal positions:\n0 1 2 3 4 5",
            1,
        ),
    ] {
        let error = read_text::<Tiles>(text, &[]).unwrap_err();
        assert_eq!(error.line(), Some(line), "{text}");
    }
    let oblong =
        "3 2\nstarting positions for each tile:\n3 1 2 0 4 5\ngoal positions:\n0 1 2 3 4 5";
    assert_eq!(
        read(oblong, &[("sides", "width-first")]),
        (vec![Some(1)], vec![])
    );
    assert_ne!(read(oblong, &[("sides", "height-first")]).0, [Some(1)]);
    let overruled = read("123456708\ngoal 123456708", &[("goal", "blank-last")]);
    assert_eq!(overruled, (vec![Some(1)], vec![1]));
}

#[test]
fn the_hint_names_every_goal_that_would_suit() {
    let case = &read_text::<Tiles>("123456780", &[("goal", "snail")]).unwrap()[0];
    let hint = case.warning(&Outcome::Unsolvable).unwrap();
    assert!(hint.ends_with("try --set goal=blank-last or --set goal=blank-first"));
}

#[test]
fn a_goal_that_cannot_serve_is_refused() {
    for (text, goal, cause) in [
        ("1 2 3 0", "snale", "did you mean snail?"),
        ("1 2 3 0", "1 2 3 3", "or a board such as"),
        ("1 2 3 0", "123456780", "differ in size"),
        ("1 2\n3 4\n5 0", "1,2,3/4,5,0", "differ in size"),
        ("1 2 3 0\ngoal 123456780", "snail", "differ in size"),
        ("1 2 3 0\ngoal", "snail", "no board follows"),
        ("goal\n1 2 3 0", "snail", "no board follows"),
    ] {
        let error = read_text::<Tiles>(text, &[("goal", goal)]).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn generated_boards_reach_a_spelt_goal_and_its_picture_has_every_tile_in_place() {
    let options = [("goal", "5,0,3/1,2,4")];
    let text = Generation::new(10).text::<Tiles>(1, &options).unwrap();
    for case in read_text::<Tiles>(text, &options).unwrap() {
        let report = engine("astar").unwrap().solve(&case).unwrap();
        let end = report.solution().unwrap().route().states().last().unwrap();
        assert_eq!(case.board(end).tiles(), [5, 0, 3, 1, 2, 4]);
        assert_eq!(
            format!("{:?}", case.scene(end))
                .matches("in its place")
                .count(),
            5
        );
    }
}
