use std::collections::HashSet;

use statewalk::check::Check;
use statewalk::engines::IdaStar;
use statewalk::{Engine, Indexing, Outcome, SearchProblem};
use statewalk_kit::{Generation, Permutations, Puzzle, engine, read_text};
use tiles::{Board, Frame, Goal, Shape, Sliding, State, Tiles, Word};

use crate::oracle::{distances, slide};

const GOALS: [Goal; 3] = [Goal::BlankLast, Goal::BlankFirst, Goal::Snail];

fn puzzle<W: Word>(frame: &Frame, shape: Shape, tiles: &[u8]) -> (Sliding<W>, State<W>) {
    let puzzle = Sliding::new(frame, &Board::new(shape, tiles.to_vec()).unwrap()).unwrap();
    let start = puzzle.starts().into_iter().next().unwrap();
    (puzzle, start)
}

/// The bound of each of `boards`, as one file with this goal and heuristic.
fn estimates(goal: &Board, boards: &[Board], heuristic: &str) -> Vec<u32> {
    fn read<W: Word>(text: String, options: &[(&str, &str)]) -> Vec<u32> {
        let cases = read_text::<Sliding<W>>(text, options).unwrap();
        let bounds = cases
            .iter()
            .flat_map(|it| it.starts().into_iter().map(|start| it.heuristic(&start)));
        bounds.collect()
    }
    let text = boards
        .iter()
        .map(|it| format!("{it}\n"))
        .collect::<Vec<_>>()
        .concat();
    let spelt = goal.to_string().trim().replace('\n', "/");
    let options = [("goal", spelt.as_str()), ("heuristic", heuristic)];
    if goal.tiles().len() <= 16 {
        read::<u64>(text, &options)
    } else {
        read::<u128>(text, &options)
    }
}

/// Tests that the bound lies between the Manhattan distance and the truth, and is sometimes higher.
fn assert_stronger(goal: &Board, radius: u32, heuristic: &str) {
    let near = distances(goal.tiles(), goal.shape().columns().into(), radius).into_iter();
    let (boards, truths): (Vec<_>, Vec<_>) = near
        .map(|(tiles, truth)| (Board::new(goal.shape(), tiles).unwrap(), truth))
        .unzip();
    let [plain, bounds] = ["manhattan", heuristic].map(|it| estimates(goal, &boards, it));
    for (at, board) in boards.iter().enumerate() {
        assert!(
            (plain[at]..=truths[at]).contains(&bounds[at]),
            "{} for\n{board}",
            bounds[at]
        );
    }
    assert!(goal.tiles().len() == 4 || bounds != plain, "{goal}");
}

fn starts<W: Word>(text: String) -> Vec<Board> {
    let cases = read_text::<Sliding<W>>(text, &[("heuristic", "manhattan")]);
    cases.unwrap().iter().map(Sliding::start).collect()
}

fn shapes() -> impl Iterator<Item = Shape> {
    (2..=5).flat_map(|rows| (2..=5).filter_map(move |columns| Shape::new(rows, columns)))
}

fn assert_patterns_are_admissible(shape: Shape, radius: u32) {
    for goal in GOALS {
        assert_stronger(&Board::solved(shape, goal), radius, "pattern");
    }
}

#[test]
fn linear_conflicts_lie_between_manhattan_and_the_truth_for_every_shape() {
    for shape in shapes() {
        for goal in GOALS {
            assert_stronger(&Board::solved(shape, goal), 9, "linear-conflict");
        }
    }
}

#[test]
fn patterns_lie_between_manhattan_and_the_truth_on_small_boards() {
    for shape in shapes().filter(|shape| shape.rows() * shape.columns() <= 10) {
        assert_patterns_are_admissible(shape, 16);
    }
}

#[test]
#[cfg_attr(
    debug_assertions,
    ignore = "builds large tables: run it with --release"
)]
fn patterns_lie_between_manhattan_and_the_truth_on_large_boards() {
    for shape in shapes().filter(|shape| shape.rows() * shape.columns() > 10) {
        assert_patterns_are_admissible(shape, 13);
    }
}

#[test]
fn both_heuristics_hold_wherever_the_goal_has_its_blank() {
    for (rows, columns) in [(3, 3), (2, 4), (4, 2)] {
        let shape = Shape::new(rows, columns).unwrap();
        let mut tiles = Board::solved(shape, Goal::Snail).tiles().to_vec();
        for _ in 0..tiles.len() {
            tiles.rotate_left(1);
            let goal = Board::new(shape, tiles.clone()).unwrap();
            assert_stronger(&goal, 12, "linear-conflict");
            assert_stronger(&goal, 12, "pattern");
        }
    }
}

#[test]
fn three_reversed_tiles_add_four_moves_and_not_six() {
    let shape = Shape::new(3, 3).unwrap();
    let frame = Frame::new(shape, Goal::BlankLast).with_linear_conflicts();
    let (puzzle, start) = puzzle::<u64>(&frame, shape, &[3, 2, 1, 4, 5, 6, 7, 8, 0]);
    assert_eq!(puzzle.heuristic(&start), 4 + 4);
}

#[test]
fn parity_tells_exactly_which_boards_reach_each_goal() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
        let shape = Shape::new(rows, columns).unwrap();
        let orders = Permutations::of(rows * columns).unwrap();
        for goal in GOALS {
            let reachable = distances(Board::solved(shape, goal).tiles(), columns, u32::MAX);
            for rank in 0..orders.count() {
                let mut tiles = vec![0; rows * columns];
                orders.unrank(rank, &mut tiles);
                let board = Board::new(shape, tiles).unwrap();
                assert_eq!(board.can_reach(goal), reachable.contains_key(board.tiles()));
            }
        }
    }
}

#[test]
fn indices_cover_exactly_the_reachable_half_of_either_parity() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (2, 4)] {
        let shape = Shape::new(rows, columns).unwrap();
        let frame = Frame::new(shape, Goal::BlankLast);
        for swapped in [0, 1] {
            let mut start = Board::solved(shape, Goal::BlankLast).tiles().to_vec();
            start.swap(0, swapped);
            let reachable = distances(&start, columns, u32::MAX);
            let (puzzle, _) = puzzle::<u64>(&frame, shape, &start);
            let indexing = puzzle.indexing().unwrap();
            assert_eq!(indexing.count(), reachable.len());
            for index in 0..indexing.count() {
                let state = indexing.state(index).unwrap();
                assert_eq!(indexing.index(&state), index);
                assert!(reachable.contains_key(puzzle.board(&state).tiles()));
            }
        }
    }
}

fn assert_indices_come_back<W: Word>(rows: u32, columns: u32) {
    let text = Generation::new(50)
        .with_size(rows, columns)
        .text::<Tiles>(3, &[]);
    for puzzle in read_text::<Sliding<W>>(text.unwrap(), &[("heuristic", "manhattan")]).unwrap() {
        let start = puzzle.starts().into_iter().next().unwrap();
        let index = puzzle.indexing().unwrap().index(&start);
        let back = puzzle.indexing().unwrap().state(index).unwrap();
        assert_eq!(
            (back, puzzle.heuristic(&back)),
            (start, puzzle.heuristic(&start))
        );
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn indices_of_large_boards_come_back() {
    assert_indices_come_back::<u64>(4, 4);
    assert_indices_come_back::<u64>(5, 3);
    assert_indices_come_back::<u128>(5, 4);
}

#[test]
fn the_checker_finds_no_fault_with_any_heuristic_or_either_parity() {
    for heuristic in ["manhattan", "linear-conflict", "pattern"] {
        let text = "4 1 2\n5 0 3\n\n2 1\n3 4\n5 0";
        for puzzle in read_text::<Tiles>(text, &[("heuristic", heuristic)]).unwrap() {
            let report = Check::new(&puzzle).run();
            assert!(
                report.findings().iter().all(|it| it.fault().is_none()),
                "{report}"
            );
        }
    }
}

#[test]
fn a_fifteen_puzzle_state_takes_twelve_bytes() {
    assert_eq!((size_of::<State<u64>>(), align_of::<State<u64>>()), (12, 4));
}

#[test]
fn optimal_engines_find_the_fewest_moves_and_those_moves_solve_the_board() {
    let text = Generation::new(4)
        .with_size(2, 4)
        .text::<Tiles>(1, &[])
        .unwrap();
    let solved = [1, 2, 3, 4, 5, 6, 7, 0];
    let truth = distances(&solved, 4, u32::MAX);
    for heuristic in ["auto", "manhattan", "linear-conflict", "pattern"] {
        for puzzle in read_text::<Tiles>(text.clone(), &[("heuristic", heuristic)]).unwrap() {
            for spec in [
                puzzle.default_engine(),
                "idastar",
                "astar",
                "bfs",
                "bidirectional-astar",
            ] {
                let report = engine(spec).unwrap().solve(&puzzle).unwrap();
                let start = puzzle.start().tiles().to_vec();
                assert_eq!(
                    report.cost(),
                    Some(truth[&start]),
                    "{spec} with {heuristic}"
                );
                let moves = puzzle.moves(report.solution().unwrap().route());
                let end = moves
                    .iter()
                    .try_fold(start, |board, way| slide(&board, 4, way));
                assert_eq!(end.unwrap(), solved);
            }
        }
    }
}

#[test]
fn the_largest_board_is_solved() {
    let text = Generation::new(3)
        .with_size(5, 5)
        .text::<Tiles>(1, &[("scramble", "9")]);
    let solved = Board::solved(Shape::new(5, 5).unwrap(), Goal::BlankLast);
    let truth = distances(solved.tiles(), 5, 9);
    for puzzle in read_text::<Sliding<u128>>(text.unwrap(), &[]).unwrap() {
        let report = IdaStar::new().table(false).solve(&puzzle).unwrap();
        assert_eq!(report.cost(), Some(truth[puzzle.start().tiles()]));
    }
}

#[test]
fn the_wrong_parity_is_unsolvable_at_once_with_a_hint_of_the_goals_that_fit() {
    let text = "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0\n2 1 3 4 5 6 7 8 0";
    let hints = ["try --set goal=blank-first", "try --set goal=snail"];
    for (puzzle, hint) in read_text::<Tiles>(text, &[]).unwrap().iter().zip(hints) {
        for spec in [
            "bfs",
            "dfs",
            "astar",
            "idastar:table=off",
            "iddfs",
            "bidirectional-bfs",
        ] {
            let report = engine(spec).unwrap().solve(puzzle).unwrap();
            assert!(matches!(report.outcome(), Outcome::Unsolvable), "{spec}");
            assert_eq!(report.stats().expanded, 0, "{spec}");
            let warning = puzzle.warning(report.outcome());
            assert!(warning.as_ref().unwrap().ends_with(hint), "{warning:?}");
        }
    }
}

#[test]
fn the_default_heuristic_builds_tables_only_once_boards_call_for_them() {
    let (easy, hard) = ("4 1 3 7 2 6 5 8 0\n", "8 6 7 2 5 4 3 0 1\n");
    let cases = read_text::<Tiles>([easy, hard, easy].concat(), &[]).unwrap();
    let has_tables = |case: &Tiles| case.chosen_options()[0].1 == "pattern";
    assert_eq!(
        cases.iter().map(has_tables).collect::<Vec<_>>(),
        [false, true, true]
    );
}

#[test]
fn generated_boards_follow_the_seed_and_can_be_solved() {
    for (name, goal) in ["blank-last", "blank-first", "snail"]
        .into_iter()
        .zip(GOALS)
    {
        for shape in shapes() {
            let request =
                Generation::new(20).with_size(shape.rows().into(), shape.columns().into());
            let text = |seed| {
                request
                    .clone()
                    .text::<Tiles>(seed, &[("goal", name)])
                    .unwrap()
            };
            assert_eq!(text(1), text(1));
            assert_ne!(text(1), text(2));
            let boards: Vec<_> = if shape.rows() * shape.columns() <= 16 {
                starts::<u64>(text(1))
            } else {
                starts::<u128>(text(1))
            };
            assert_eq!(boards.len(), 20);
            assert!(
                boards
                    .iter()
                    .all(|it| it.shape() == shape && it.can_reach(goal))
            );
            assert!(boards.iter().collect::<HashSet<_>>().len() > 5);
        }
    }
    assert!(
        Generation::new(1)
            .with_size(6, 2)
            .text::<Tiles>(1, &[])
            .is_err()
    );
}
