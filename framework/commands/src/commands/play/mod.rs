//! `play`: a case as a game in the terminal.

mod coach;
mod screen;
mod session;

use std::io::{self, IsTerminal};
use std::thread;

use clap::Args;
use crossterm::event::{KeyCode, KeyModifiers};
use statewalk_erased::{Catalog, Entry, Purpose};
use statewalk_kit::printable;

use crate::output::{Failure, Status, terminal};
use crate::running::limits::LimitArguments;
use crate::running::source::{Source, SourceArguments};
use crate::running::{interrupt, panics, pictures, prepare, runner::Runner};
use coach::Coach;
use screen::{Input, Keyboard, Screen};
use session::Session;

const EXAMPLES: &str = "\
Examples:
  {program} play {puzzle} cases.txt
  {program} generate {puzzle} --keep solvable --count 5 | {program} play {puzzle}

Keys:
  arrows         move, or choose in the menu where no move is a direction
  7 9 1 3, < >   move aslant, as on hexagons; go upstairs, downstairs
  Tab, Enter     choose a piece or a move in the menu, and make that move
  A, B, ...      choose that piece, for the arrows to move
  u, r           undo, restart
  h              hint
  n, p           next level, previous level
  q              quit, and list the moves

The limits apply to the search for hints.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    #[command(flatten)]
    limits: LimitArguments,
}

/// How the user leaves a level.
#[derive(Clone, Copy)]
enum Exit {
    Next,
    Previous,
    Quit,
    Interrupted,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let mut source = Source::new(
        catalog,
        &arguments.source,
        &Runner::start(&arguments.limits, None),
    )?;
    if !io::stdout().is_terminal() {
        return Err(Failure::bad_input(
            "play needs a terminal; `verify` replays moves without one",
        ));
    }
    pictures::plan(&mut source, &[])?;
    let mut levels = Vec::new();
    source.each(|entry| {
        levels.push((entry, false));
        Ok(())
    })?;
    let (count, mut index, preparer) = (levels.len(), 0, source.runner.preparer());
    let failed = |error| Failure::bad_input(format_args!("the terminal failed: {error}"));
    let keyboard = Keyboard::new().map_err(failed)?;
    let mut status = Status::Success;
    while let Some((entry, is_prepared)) = levels.get_mut(index) {
        if !std::mem::replace(is_prepared, true) {
            prepare::prepare(entry, &preparer, Purpose::Play)?;
        }
        terminal::clear_progress();
        let place = format!(" [{} of {count}]", index + 1);
        let play = || Ok(play(entry, &place, &keyboard, &arguments.limits));
        let exit = match panics::contain(|| entry.label(), play)? {
            // There is nobody left to tell.
            _ if !io::stdout().is_terminal() => Exit::Interrupted,
            end => {
                let (exit, summary, fault) = end.map_err(failed)?;
                terminal::print(summary)?;
                if let Some(fault) = fault {
                    terminal::warning(&format!(
                        "{}: the rules could not go on: {fault}",
                        entry.label()
                    ));
                    status = Status::Stopped;
                }
                exit
            }
        };
        index = match exit {
            Exit::Next => index + 1,
            Exit::Previous => index.saturating_sub(1),
            Exit::Quit => break,
            Exit::Interrupted => return Ok(Status::Interrupted),
        };
    }
    Ok(status)
}

/// Plays one level. Also gives a line that lists the moves, for `verify`, and any fault of the rules.
fn play(
    entry: &Entry,
    place: &str,
    keyboard: &Keyboard,
    limits: &LimitArguments,
) -> io::Result<(Exit, String, Option<String>)> {
    thread::scope(|scope| {
        let (label, coach) = (
            printable(&entry.label()).into_owned(),
            Coach::new(scope, limits),
        );
        let for_a_move = coach.limits.clone().cancelled_by(interrupt::halt());
        let Some(mut session) = Session::new(entry, for_a_move, coach) else {
            return Ok((Exit::Next, format!("{label}: it has no start\n"), None));
        };
        let exit = interact(&mut session, place, keyboard)?;
        let outcome = match session.fault() {
            Some(_) => "stopped",
            None if session.is_won() => "solved",
            None => "unfinished",
        };
        let moves = printable(&session.made.join(" ").replace('\n', " ")).into_owned();
        let summary = format!("{label}: {outcome}: {}: {moves}\n", session.score());
        Ok((
            exit,
            if moves.is_empty() {
                String::new()
            } else {
                summary
            },
            session.fault(),
        ))
    })
}

fn interact(session: &mut Session<'_, '_>, place: &str, keyboard: &Keyboard) -> io::Result<Exit> {
    let (mut screen, mut is_stale) = (Screen::take()?, true);
    while !interrupt::is_halted() {
        if session.keep_time() | session.listen() | is_stale {
            screen.draw(|columns, rows| session.text(place, columns, rows))?;
        }
        let input = keyboard.input()?;
        is_stale = !matches!(input, Input::Nothing);
        let key = match input {
            Input::Key(key) => key,
            Input::HangUp => break,
            Input::Resize | Input::Nothing => continue,
        };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => interrupt::request(true),
            (KeyCode::Char('d'), true) | (KeyCode::Char('q') | KeyCode::Esc, _) => {
                return Ok(Exit::Quit);
            }
            (KeyCode::Char('n'), _) => return Ok(Exit::Next),
            (KeyCode::Char('p'), _) => return Ok(Exit::Previous),
            _ => session.press(key),
        }
    }
    Ok(Exit::Interrupted)
}
