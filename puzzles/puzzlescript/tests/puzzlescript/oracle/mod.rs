//! The fast machine against a slow, plain interpreter, on random games.

mod expand;
mod game;
mod interpreter;
mod search;

use game::{Game, Rule, Word};
use interpreter::{Board, Interpreter};
use puzzlescript::{Level, Move};
use statewalk::{Packing, SearchProblem};
use statewalk_kit::{Controls, Puzzle, Random, read_text};

use crate::fixture::{press, successor};

/// `chance` is the share of its rules that make random choices.
fn random_game(random: &mut Random, size: u32, chance: f64) -> Game {
    let (mut game, mut is_in_loop) = (Game::random(random, size), false);
    let marker = |word| Rule {
        head: vec![word],
        ..Rule::default()
    };
    for count in 0..=random.below(7) {
        if random.chance(0.1) {
            game.rules
                .push(marker(if is_in_loop { "endloop" } else { "startloop" }));
            is_in_loop = !is_in_loop;
        }
        let mut rules = std::iter::repeat_with(|| {
            let mut rule = Rule::random(random);
            if random.chance(chance) {
                rule.add_chance(random);
            }
            rule
        });
        let mut rule = rules
            .find(|it| expand::expand(&game, it).is_some())
            .unwrap();
        if count > 0 && random.chance(0.2) {
            rule.head.insert(0, "+");
        }
        game.rules.push(rule);
    }
    game.rules.extend(is_in_loop.then(|| marker("endloop")));
    game
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Playing,
    Won,
    Endless,
}

fn as_move(key: Word) -> Option<Word> {
    Move::INPUTS
        .iter()
        .any(|it| it.name() == key)
        .then_some(key)
}

/// A level as a person plays it.
struct Session<'a> {
    interpreter: Interpreter<'a>,
    has_start_turn: bool,
    board: Board,
    checkpoint: Board,
    history: Vec<Board>,
    status: Status,
    has_restarted: bool,
}

impl<'a> Session<'a> {
    fn new(game: &'a Game, patience: usize) -> Self {
        let interpreter = Interpreter::new(game, patience);
        Self {
            has_start_turn: game.prelude.contains(&"run_rules_on_level_start"),
            board: interpreter.drawn(),
            checkpoint: interpreter.drawn(),
            history: Vec::new(),
            status: Status::Playing,
            has_restarted: false,
            interpreter,
        }
    }

    /// Returns whether another turn follows.
    fn reload(&mut self) -> bool {
        self.board = self.checkpoint.clone();
        self.has_start_turn && self.turn("start")
    }

    /// `cause` is an input, `wait`, `start` or `again`. Returns whether another turn follows.
    fn turn(&mut self, cause: Word) -> bool {
        let input = as_move(cause).unwrap_or("");
        let before = self.board.clone();
        let commands = self.interpreter.turn(&mut self.board, input);
        let (has, has_changed) = (|it| commands.contains(&it), self.board != before);
        if has("cancel") {
            self.board = before;
            return false;
        }
        if cause == "again" && !(has_changed || has("win") || has("restart")) {
            if has("checkpoint") {
                self.checkpoint = before;
            }
            return false;
        }
        if has("restart") && cause == "start" {
            return false;
        }
        if has("restart") || has_changed && !input.is_empty() {
            self.history.push(before);
        }
        self.has_restarted |= has("restart");
        let again = if has("restart") {
            self.reload()
        } else {
            has("again") && has_changed
        };
        if cause != "start"
            && (has("win") && !has("restart") || self.interpreter.is_winning(&self.board))
        {
            self.status = Status::Won;
            return false;
        }
        if has("checkpoint") && !has("restart") {
            self.checkpoint = self.board.clone();
        }
        again
    }

    /// `key` is an input, `wait`, `undo`, `restart`, or `load`.
    fn press(&mut self, key: Word) {
        (self.status, self.has_restarted) = (Status::Playing, false);
        if key == "undo" {
            while self.history.pop_if(|it| *it == self.board).is_some() {}
            self.board = self.history.pop().unwrap_or(self.board.clone());
            return;
        }
        self.history
            .extend((key == "restart").then(|| self.board.clone()));
        let mut again = if as_move(key).is_some() || key == "wait" {
            self.turn(key)
        } else {
            self.reload()
        };
        let mut seen = Vec::new();
        while again && self.interpreter.patience.get() > 0 {
            if seen.contains(&(self.board.clone(), self.checkpoint.clone())) {
                self.status = Status::Endless;
                return;
            }
            seen.push((self.board.clone(), self.checkpoint.clone()));
            again = self.turn("again");
        }
    }
}

/// Plays random keys on the oracle, on the controls, and from state to state. Returns how many of the
/// steps between states changed the board.
fn play_along(seed: u64) -> usize {
    let random = &mut Random::new(seed);
    // Some boards take more than one word of 64 cells.
    let size = if random.chance(0.15) { 8 } else { 2 };
    let game = random_game(random, size, 0.0);
    let text = format!("(seed {seed})\n{}", game.text());
    let level = read_text::<Level>(text.as_str(), &[]);
    let level = level
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .remove(0);
    let mut session = Session::new(&game, 30_000);
    let width = level.packing().unwrap().width();
    let has_command = |word| game.rules.iter().any(|it| it.commands.contains(&word));
    // A search forgets checkpoints that are of no use to it.
    let is_plain = !has_command("checkpoint") && !has_command("restart");
    let (controls, mut now, mut changes) = (level.controls(), None, 0);
    let mut keys = vec!["load"];
    let moves = &Move::INPUTS[..5 - usize::from(game.prelude.contains(&"noaction"))];
    keys.extend((0..25).map(|_| random.pick(moves).unwrap().name()));
    (keys[16], keys[17], keys[20], keys[23]) = ("undo", "undo", "restart", "undo");
    for (index, &key) in keys.iter().enumerate() {
        session.press(key);
        if session.interpreter.patience.get() == 0 {
            break;
        }
        let context = format!("{:?}\n{text}", &keys[..=index]);
        let before = now.as_ref().map(|it| controls.state(it).clone());
        now = match &now {
            None => level
                .starts()
                .into_iter()
                .next()
                .map(|it| controls.start(it)),
            Some(now) => press(&controls, now, key),
        };
        let state = now.as_ref().map(|it| controls.state(it));
        if let (Some(before), Some(input), true) = (&before, as_move(key), is_plain) {
            let expected = state
                .map(|it| &it[..width])
                .filter(|&it| *it != before[..width]);
            let searched = successor(&level, before, input);
            assert_eq!(searched.as_deref(), expected, "{context}");
            changes += usize::from(expected.is_some());
        }
        assert_eq!(
            state.is_none(),
            session.status == Status::Endless,
            "{context}"
        );
        let Some(state) = state else { break };
        assert_eq!(level.board(state), session.board.names(), "{context}");
        assert_eq!(
            level.is_goal(state),
            session.status == Status::Won,
            "{context}"
        );
        if session.status == Status::Won {
            break;
        }
    }
    changes
}

#[test]
fn random_games_play_as_the_plain_interpreter_plays_them() {
    let games = std::env::var("STATEWALK_GAMES").map_or(400, |it| it.parse().unwrap());
    let changes: usize = (0..games).map(play_along).sum();
    assert!(changes > 1000, "only {changes} moves changed a board");
}

#[test]
fn the_rules_that_the_plain_interpreter_cannot_expand_are_those_that_are_refused() {
    let (random, mut refused) = (&mut Random::new(0), 0);
    for _ in 0..1000 {
        let (mut game, rule) = (Game::random(random, 2), Rule::random(random));
        let is_valid = expand::expand(&game, &rule).is_some();
        game.rules.push(rule);
        let outcome = read_text::<Level>(game.text(), &[]);
        assert_eq!(outcome.is_ok(), is_valid, "{outcome:?}\n{}", game.text());
        refused += usize::from(!is_valid);
    }
    assert!((100..900).contains(&refused), "{refused}");
}
