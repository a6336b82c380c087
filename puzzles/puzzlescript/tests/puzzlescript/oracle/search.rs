//! The answers for sliced games against a plain search of the whole ones, with chance and clocks.

use puzzlescript::{Level, Move};
use statewalk::engines::Bfs;
use statewalk::{Outcome, Search, StopReason};
use statewalk_kit::{Random, read_text};

use super::game::Word;
use super::interpreter::Board;
use super::{Session, Status, random_game};

/// No route is longer.
const DEPTH: u32 = 5;

/// A board, a checkpoint, and how the move to them ended.
type Position = (Board, Board, Status);

/// Where `key` leads, for each way in which chance can fall. `None` if that takes too long.
fn outcomes(session: &mut Session, from: &Position, key: Word) -> Option<Vec<Position>> {
    let (mut found, mut script) = (Vec::new(), Vec::new());
    loop {
        (session.board, session.checkpoint) = (from.0.clone(), from.1.clone());
        session.interpreter.script.replace(script);
        session.press(key);
        session.history.clear();
        session.interpreter.patience.get().checked_sub(1)?;
        let position = (
            session.board.clone(),
            session.checkpoint.clone(),
            session.status,
        );
        if !found.contains(&position) {
            found.push(position);
        }
        let mut choices = session.interpreter.choices.take();
        while choices
            .pop_if(|(choice, count)| *choice + 1 == *count)
            .is_some()
        {}
        let Some(last) = choices.last_mut() else {
            return Some(found);
        };
        last.0 += 1;
        script = choices.iter().rev().map(|it| it.0).collect();
    }
}

/// The fewest moves with luck, or more than [`DEPTH`]. `None` if that takes too long.
fn fewest_moves(session: &mut Session, drawn: &Position, keys: &[Word]) -> Option<u32> {
    let (mut layer, mut seen) = (outcomes(session, drawn, "load")?, Vec::new());
    for depth in 0..DEPTH {
        if layer.iter().any(|it| it.2 == Status::Won) {
            return Some(depth);
        }
        for position in std::mem::take(&mut layer) {
            if position.2 == Status::Playing && !seen.contains(&position) {
                for key in keys {
                    layer.extend(outcomes(session, &position, key)?);
                }
                seen.push(position);
            }
        }
    }
    Some(DEPTH + u32::from(layer.iter().all(|it| it.2 != Status::Won)))
}

/// Whether `moves` win however chance falls. `None` if that takes too long.
fn always_wins(session: &mut Session, drawn: &Position, moves: &[Move]) -> Option<bool> {
    let mut positions = outcomes(session, drawn, "load")?;
    for key in moves {
        for position in std::mem::take(&mut positions) {
            if position.2 != Status::Playing {
                return Some(false);
            }
            positions.extend(outcomes(session, &position, key.name())?);
        }
    }
    Some(positions.iter().all(|it| it.2 == Status::Won))
}

/// Returns the answer, if it could be compared both without options and with them.
fn compare(seed: u64) -> Option<u32> {
    let random = &mut Random::new(seed);
    let chance = *random.pick(&[0.0, 0.3]).unwrap();
    let mut game = random_game(random, 2, chance);
    let mut keys = Vec::from(Move::INPUTS.map(Move::name));
    keys.truncate(5 - usize::from(game.prelude.contains(&"noaction")));
    match random.below(4) {
        0 => game.prelude.push("norestart"),
        _ => keys.push("restart"),
    }
    if random.chance(0.2) {
        game.prelude.push("realtime_interval 1");
        keys.push("wait");
    }
    // Most random conditions hold at once or never. This one needs a walk, which the rules can spoil.
    if random.chance(0.6) {
        game.conditions = vec![("some", "player", Some("t"))];
        game.rows
            .iter_mut()
            .for_each(|row| *row = row.replace(['t', '2'], "."));
        game.rows[0].replace_range(..1, "t");
    }
    let text = format!("(seed {seed})\n{}", game.text());
    // A named object beside a drawn one of its layer is refused.
    let plain = read_text::<Level>(text.as_str(), &[]).ok()?.remove(0);
    let options = [("chance", "lucky"), ("clock", "wait")];
    let decided = read_text::<Level>(text.as_str(), &options)
        .unwrap()
        .remove(0);

    let mut session = Session::new(&game, 60_000);
    let drawn = (
        session.board.clone(),
        session.board.clone(),
        Status::Playing,
    );
    let expected = fewest_moves(&mut session, &drawn, &keys)?;
    let mut is_compared = true;
    for (level, is_exact) in [(&plain, true), (&decided, false)] {
        let report = Search::new(level)
            .max_cost(DEPTH)
            .run(&mut Bfs::new())
            .expect(&text);
        match report.outcome() {
            Outcome::Stopped(stop) if stop.reason() != StopReason::Cost => {
                assert!(
                    chance > 0.0 || is_exact && keys.contains(&"wait"),
                    "{stop:?}\n{text}"
                );
                is_compared = false;
            }
            _ => assert_eq!(
                report.cost().unwrap_or(DEPTH + 1),
                expected,
                "{is_exact}\n{text}"
            ),
        }
        if let Some(solution) = report.solution().filter(|_| is_exact) {
            let wins = always_wins(&mut session, &drawn, solution.route().actions());
            assert_ne!(wins, Some(false), "{text}");
        }
    }
    is_compared.then_some(expected)
}

#[test]
fn random_games_have_the_answers_of_a_plain_search_of_the_whole_game() {
    let games = std::env::var("STATEWALK_GAMES").map_or(200, |it| it.parse().unwrap());
    let answers = (0..games).filter_map(compare);
    let walks = answers.filter(|moves| (2..=DEPTH).contains(moves)).count();
    assert!(walks > 15, "only {walks} levels took several moves");
}
