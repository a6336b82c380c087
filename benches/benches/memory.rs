//! The peak of real memory for each state that A* stores, on 15-puzzles with the Manhattan distance.
//!
//! Tables grow in steps, so this prints a row for each of several boards.

#[expect(unreachable_pub, reason = "only the engine is measured")]
#[path = "../../docs/tutorial/src/textbook.rs"]
mod textbook;

use std::cell::RefCell;
use std::collections::HashSet;

use statewalk::engines::AStar;
use statewalk::{Cost, Engine, Limits, Search, SearchProblem};
use statewalk_benches::arguments::sized;
use statewalk_benches::{arguments, pathfinding_astar, resident};
use statewalk_kit::{Generation, read_text};
use tiles::{State, Tiles};

/// Smaller searches take too little memory to matter, and larger ones too long.
const FEWEST_EXPANDED: u64 = 200_000;
const MOST_EXPANDED: u64 = 6_000_000;

fn main() {
    let request = Generation::new(30).with_size(4, 4);
    let text = request.text::<Tiles>(15, &[("scramble", "70")]).unwrap();
    let boards = read_text::<Tiles>(text, &[("heuristic", "manhattan")]).unwrap();
    let job = |words: &[String]| search(&words[0], &boards[words[1].parse::<usize>().unwrap()]);
    if !resident::serve(job) || !arguments::choose("memory") {
        return;
    }
    let chosen = (0..boards.len()).filter(|&number| is_of_a_good_size(&boards[number]));
    for number in chosen.take(sized(12, 1)) {
        for engine in ["astar", "textbook", "pathfinding-astar"] {
            let states = stored(engine, &boards[number]);
            let each = resident::measure(&[engine, &number.to_string()]).bytes / states.to_f64();
            print!("{engine} {states:9} states, {each:4.1} bytes each    ");
        }
        println!();
    }
}

fn is_of_a_good_size(board: &Tiles) -> bool {
    let limits = Limits::new().expanded(sized(MOST_EXPANDED, 20_000));
    let report = Search::new(board).limits(&limits).run(&mut AStar::new());
    report.is_ok_and(|it| it.cost().is_some() && it.stats().expanded >= sized(FEWEST_EXPANDED, 0))
}

fn search(engine: &str, problem: &impl SearchProblem<Cost = u32>) -> u64 {
    let cost = match engine {
        "astar" => AStar::new().solve(problem).unwrap().cost(),
        "textbook" => textbook::Textbook.solve(problem).unwrap().cost(),
        _ => pathfinding_astar::<4, _>(problem).map(|(_, cost)| cost),
    };
    cost.expect("the board can be solved").into()
}

/// How many distinct states a search meets, which is how many A* stores.
fn stored(engine: &str, board: &Tiles) -> usize {
    let logged = Logged {
        board,
        met: RefCell::default(),
    };
    search(engine, &logged);
    logged.met.into_inner().len()
}

struct Logged<'a> {
    board: &'a Tiles,
    met: RefCell<HashSet<State<u64>>>,
}

impl SearchProblem for Logged<'_> {
    type State = State<u64>;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State<u64>> {
        self.board.starts()
    }

    fn is_goal(&self, state: &State<u64>) -> bool {
        self.board.is_goal(state)
    }

    fn successors(&self, state: &State<u64>, mut emit: impl FnMut((), State<u64>, u32)) {
        self.board.successors(state, |_, next, cost| {
            self.met.borrow_mut().insert(next);
            emit((), next, cost);
        });
    }

    fn heuristic(&self, state: &State<u64>) -> u32 {
        self.board.heuristic(state)
    }
}
