//! Small games that differ only in their prelude, rules and level.

use puzzlescript::{Level, Move, State};
use statewalk::engines::Bfs;
use statewalk::{Engine, Outcome, SearchProblem};
use statewalk_kit::{Controls, Puzzle, read_text};

/// The rules begin on line 22 plus the lines of `prelude`. A `/` ends a row of the level.
pub(crate) fn game(prelude: &str, rules: &str, conditions: &str, level: &str) -> String {
    let level = level.replace('/', "\n");
    format!(
        "{prelude}OBJECTS\nBackground .\nblack\nPlayer p\nred\na\nred\nb\nred\nt\nred\n\
         LEGEND\nblock = a or b\npair = a and t\nA2 = a\nSOUNDS\n\
         COLLISIONLAYERS\nBackground\nt\nPlayer, block\nRULES\n{rules}\n\
         WINCONDITIONS\n{conditions}\nLEVELS\n{level}\n"
    )
}

pub(crate) fn level(text: &str) -> Level {
    read_text::<Level>(text, &[]).unwrap().remove(0)
}

/// The fewest moves, `-1`, or the name of the reason for stopping.
pub(crate) fn answer(text: &str, options: &[(&str, &str)]) -> String {
    let level = read_text::<Level>(text, options).unwrap().remove(0);
    match Bfs::new().solve(&level).unwrap().outcome() {
        Outcome::Solved(solution) => solution.route().cost().to_string(),
        Outcome::Unsolvable => "-1".to_owned(),
        Outcome::Stopped(stop) => stop.reason().name().to_owned(),
    }
}

pub(crate) fn fewest_moves(level: &Level) -> Option<u32> {
    Bfs::new().solve(level).unwrap().cost()
}

/// The situation after the key with this name, unless it leads nowhere.
pub(crate) fn press<C: Controls<Level>>(
    controls: &C,
    now: &C::Situation,
    key: &str,
) -> Option<C::Situation> {
    let mut reached = None;
    controls.moves(now, |name, next, _| {
        if name == key {
            reached = Some(next);
        }
    });
    reached
}

/// The state after these keys, unless one leads nowhere.
pub(crate) fn after<'a>(level: &Level, keys: impl IntoIterator<Item = &'a str>) -> Option<State> {
    let controls = level.controls();
    let mut now = controls.start(level.starts().into_iter().next()?);
    for key in keys {
        now = press(&controls, &now, key)?;
    }
    Some(controls.state(&now).clone())
}

/// The successor for the move with this name.
pub(crate) fn successor(level: &Level, state: &State, key: &str) -> Option<State> {
    let mut reached = None;
    level.successors(state, |input, next, _| {
        if input.name() == key {
            reached = Some(next);
        }
    });
    reached
}

/// The board after `u`, `d`, `l`, `r` and `a`, and `U` and `R` for undo and restart: the initial of
/// the first object of each cell but the background, with `/` between the rows.
pub(crate) fn picture(level: &Level, keys: &str) -> String {
    let name = |key| match Move::INPUTS
        .into_iter()
        .find(|it| it.name().starts_with(key))
    {
        Some(input) => input.name(),
        None if key == 'U' => "undo",
        None => "restart",
    };
    let end = after(level, keys.chars().map(name)).unwrap();
    let initial = |cell: &Vec<&str>| {
        let object = cell.iter().find(|&&name| name != "background");
        object.map_or(".", |name| &name[..1]).to_owned()
    };
    let rows = level.board(&end).into_iter();
    let rows: Vec<String> = rows.map(|row| row.iter().map(initial).collect()).collect();
    rows.join("/")
}
