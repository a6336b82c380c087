//! Puzzles from outside, without their types.

use statewalk::{Cost, Fixed, Limits, Pair, Search, Symmetry};
use statewalk_erased::{AnyCost, Case, Choices, Detail, Outlook, Preparer, Request, catalog};
use statewalk_kit::prelude::*;

/// Two like pieces on a line of four cells, which must reach its right end. A jump over the other
/// piece takes as many moves as a step, but costs more in the part that settles ties.
struct Line;

impl SearchProblem for Line {
    type State = [u8; 2];
    type Action = String;
    type Cost = Pair<u32, u32>;

    fn starts(&self) -> impl IntoIterator<Item = [u8; 2]> {
        [[1, 0]]
    }

    fn is_goal(&self, cells: &[u8; 2]) -> bool {
        cells[0] + cells[1] == 5
    }

    fn successors(&self, cells: &[u8; 2], mut emit: impl FnMut(String, [u8; 2], Self::Cost)) {
        for (piece, name) in ["A", "B"].into_iter().enumerate() {
            for (length, more) in [(1, ""), (2, " 2")] {
                let mut next = *cells;
                next[piece] += length;
                if next[piece] < 4 && next[0] != next[1] {
                    let jumps = length == 2 && cells[piece] + 1 == cells[1 - piece];
                    emit(format!("{name} right{more}"), next, Pair(1, jumps.into()));
                }
            }
        }
    }

    fn symmetry(&self) -> Option<impl Symmetry<[u8; 2]>> {
        Some(|&[first, second]: &[u8; 2]| [first.min(second), first.max(second)])
    }
}

impl Puzzle for Line {
    const NAME: &str = "line";

    fn read(_: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        cases.push(Self)
    }
}

fn erased() -> Box<dyn Case> {
    let plugin = catalog(Registry::new().with::<Line>())["line"];
    let entry = plugin.read_one(Input::from_text("", ""), &Options::default());
    entry.unwrap().case
}

fn count_routes(case: &dyn Case) -> (Option<AnyCost>, Option<u128>) {
    let request = Request {
        engine: None,
        limits: &Limits::new(),
        preparer: &Preparer::default(),
        max_cost: None,
        without: &[],
        detail: Detail::Cost,
    };
    case.count_routes(&request, &mut ()).unwrap()
}

/// Two ways of three moves, whose costs are the numbers that were read.
struct Fork<C>([C; 6]);

impl<C: Cost> SearchProblem for Fork<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [0, 3]
    }

    fn is_goal(&self, &place: &usize) -> bool {
        place == 6
    }

    fn successors(&self, &place: &usize, mut emit: impl FnMut(usize, usize, C)) {
        if let Some(&cost) = self.0.get(place) {
            emit(place, if place == 2 { 6 } else { place + 1 }, cost);
        }
    }
}

impl<C: Cost> Puzzle for Fork<C> {
    const NAME: &str = "fork";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        input.load()?;
        let mut numbers = input.rest().split_whitespace();
        let cost = |_| C::from_f64(numbers.next().unwrap().parse().unwrap());
        cases.push(Self(std::array::from_fn(cost)))
    }
}

#[test]
fn each_type_of_cost_ties_just_where_it_does_in_the_library() {
    fn agree<C: Cost>(text: &str, routes: u128) {
        let typed = statewalk_kit::read_text::<Fork<C>>(text, &[]).unwrap();
        let typed = Search::new(&typed[0]).count_optimal_routes().unwrap();
        let plugin = catalog(Registry::new().with::<Fork<C>>())["fork"];
        let entry = plugin.read_one(Input::from_text("", text), &Options::default());
        let expected = (typed.cost().map(AnyCost::of), Some(routes));
        assert_eq!(count_routes(&*entry.unwrap().case), expected, "{text}");
        assert_eq!(typed.exact(), Some(routes), "{text}");
    }

    let near = "0.25 0.5 1 1 0.5 0.2500002";
    agree::<f32>(near, 2);
    agree::<f64>(near, 1);
    agree::<Fixed>("0.1 0.2 0.3 0.3 0.2 0.1", 2);
    agree::<u128>("1e19 1e19 1 1e19 1e19 2", 1);
    agree::<u128>("1e30 1 2 3 0 1e30", 2);
}

#[test]
fn a_cost_of_two_parts_still_settles_ties() {
    let (_, count) = count_routes(&*erased());
    // `B right 2` and `A right 2` tie with the reverse order on moves alone.
    assert_eq!(count, Some(1));
    assert_eq!(
        count,
        Search::new(&Line).count_optimal_routes().unwrap().exact()
    );
}

#[test]
fn typed_moves_of_pieces_stay_in_the_real_states() {
    let verify = |moves| erased().verify(moves, &Limits::new()).unwrap();
    let solved = verify("A right, A East B RIGHT 2");
    assert_eq!(
        (solved.is_solved, solved.played, &*solved.state),
        (true, 3, "[3, 2]")
    );
    let blocked = verify("B right");
    assert!(blocked.illegal.is_some());
    assert_eq!(blocked.legal, ["A right", "A right 2", "B right 2"]);
    // A piece's letter is its name, in which case counts.
    assert!(verify("a right").illegal.is_some());
}

#[test]
fn a_hint_is_a_real_move() {
    let case = erased();
    let game = case.game(0, 0, &Limits::new()).unwrap();
    let Outlook::Winnable { plan, .. } = game.adviser()(&Limits::new()) else {
        panic!("the level can be won");
    };
    assert_eq!(plan, ["A right 2", "B right 2"]);
}

#[test]
fn an_arrow_moves_the_chosen_piece_by_its_shortest_move() {
    let mut choices = Choices::default();
    let offer = |choices: &mut Choices, names: &[&str]| {
        choices.offer(names.iter().map(|&it| it.to_owned()).collect());
    };
    offer(
        &mut choices,
        &["A right 2", "A right", "B up", "B right", "wait"],
    );
    assert_eq!(choices.menu(), (vec!["A", "A right 2", "B", "wait"], 0));
    assert_eq!(
        (choices.on_key("right"), choices.on_key("up")),
        (Some(1), None)
    );
    assert!(choices.select_piece("B") && !choices.select_piece("wait"));
    assert_eq!(choices.on_key("right"), Some(3));
    offer(&mut choices, &["C left", "A down", "B down"]);
    assert_eq!(
        (choices.piece(), choices.on_key("down")),
        (Some("B"), Some(2))
    );
}

#[test]
fn hexagons_and_floors_have_keys() {
    let mut choices = Choices::default();
    choices.offer(
        ["left", "up-right", "SouthWest", "upstairs"]
            .map(String::from)
            .into(),
    );
    let moves = ["up-right", "down-left", "upstairs", "up"].map(|way| choices.on_key(way));
    assert_eq!(moves, [Some(1), Some(2), Some(3), None]);
}
