//! The rules step by step, sharing nothing with the crate but the squares that it read.

use std::collections::{BTreeSet, HashSet, VecDeque};

use sokoban::{Sokoban, Square};
use statewalk::Report;
use statewalk_kit::{Grid, Position, Puzzle};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Scene {
    player: Position,
    boxes: BTreeSet<Position>,
}

impl Scene {
    fn start(squares: &Grid<Square>) -> Self {
        let all = |has: fn(Square) -> bool| squares.positions().filter(move |&at| has(squares[at]));
        Self {
            player: all(Square::has_player).next().unwrap(),
            boxes: all(Square::has_box).collect(),
        }
    }

    /// The scene after one letter of LURD, if that is legal and its case is right.
    fn after(&self, squares: &Grid<Square>, letter: char) -> Option<Self> {
        let step = |Position { row, column }| {
            let next = match letter.to_ascii_lowercase() {
                'l' => Position::new(row, column - 1),
                'u' => Position::new(row - 1, column),
                'r' => Position::new(row, column + 1),
                'd' => Position::new(row + 1, column),
                _ => return None,
            };
            (squares[next] != Square::Wall).then_some(next)
        };
        let (player, mut boxes) = (step(self.player)?, self.boxes.clone());
        let pushes = boxes.remove(&player);
        let is_legal = pushes == letter.is_uppercase() && (!pushes || boxes.insert(step(player)?));
        is_legal.then_some(Self { player, boxes })
    }

    fn is_solved(&self, squares: &Grid<Square>) -> bool {
        self.boxes.iter().all(|&at| squares[at].is_goal())
    }
}

fn cost(letter: char, metric: &str) -> u32 {
    u32::from(metric == "moves" || letter.is_uppercase())
}

/// The least cost, by a breadth-first search in which a free step goes to the front.
pub(crate) fn least_cost(level: &Sokoban, metric: &str) -> Option<u32> {
    let squares = level.squares();
    let (mut done, mut frontier) = (HashSet::new(), VecDeque::from([(Scene::start(squares), 0)]));
    while let Some((scene, so_far)) = frontier.pop_front() {
        if scene.is_solved(squares) {
            return Some(so_far);
        }
        if !done.insert(scene.clone()) {
            continue;
        }
        for letter in "lurdLURD".chars() {
            match (scene.after(squares, letter), cost(letter, metric)) {
                (Some(next), 0) => frontier.push_front((next, so_far)),
                (Some(next), _) => frontier.push_back((next, so_far + 1)),
                (None, _) => {}
            }
        }
    }
    None
}

/// What the report's LURD costs, played move by move. It must solve the level at the cost claimed.
pub(crate) fn replayed_cost(
    level: &Sokoban,
    report: &Report<Sokoban>,
    metric: &str,
) -> Option<u32> {
    let (squares, letters) = (
        level.squares(),
        level.moves(report.solution()?.route()).concat(),
    );
    let end = letters
        .chars()
        .try_fold(Scene::start(squares), |scene, it| scene.after(squares, it));
    assert!(
        end.is_some_and(|scene| scene.is_solved(squares)),
        "{letters}"
    );
    let total = letters.chars().map(|letter| cost(letter, metric)).sum();
    assert_eq!(report.cost(), Some(total), "{letters}");
    Some(total)
}
