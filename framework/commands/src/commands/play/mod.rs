//! `play`: a case as a game in the terminal.

mod choices;
mod coach;
mod screen;
mod session;

use std::io::{self, IsTerminal};
use std::thread;

use clap::Args;
use crossterm::event::{KeyCode, KeyModifiers};
use statewalk_erased::{Catalog, Entry};
use statewalk_kit::printable;

use crate::output::{Failure, Status, terminal};
use crate::running::limits::LimitArguments;
use crate::running::source::{Source, SourceArguments};
use crate::running::{interrupt, pictures, prepare};
use coach::Coach;
use screen::{Input, Screen};
use session::Session;

const EXAMPLES: &str = "\
Examples:
  {program} play {puzzle} cases.txt
  {program} generate {puzzle} --keep solvable --count 5 | {program} play {puzzle}

Keys:
  arrows         move, or choose in the menu where no move is a direction
  Tab, Enter     choose in the menu, and make that move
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
    Quit(Status),
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let mut source = Source::new(catalog, &arguments.source, &arguments.limits)?;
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
    let (count, mut index, preparer) = (levels.len(), 0, arguments.limits.preparer());
    while let Some((entry, is_prepared)) = levels.get_mut(index) {
        if !std::mem::replace(is_prepared, true) && !entry.case.prepares_moves() {
            prepare::for_search(entry, &preparer)?;
        }
        terminal::clear_progress();
        let place = format!(" [{} of {count}]", index + 1);
        let (exit, summary) = play(entry, &place, &arguments.limits)
            .map_err(|error| Failure::bad_input(format_args!("the terminal failed: {error}")))?;
        terminal::print(summary)?;
        index = match exit {
            Exit::Next => index + 1,
            Exit::Previous => index.saturating_sub(1),
            Exit::Quit(status) => return Ok(status),
        };
    }
    Ok(Status::Success)
}

/// Plays one level. The text that it gives lists the moves, for `verify`.
fn play(entry: &Entry, place: &str, limits: &LimitArguments) -> io::Result<(Exit, String)> {
    thread::scope(|scope| {
        let label = printable(&entry.label()).into_owned();
        let Some(mut session) = Session::new(entry, Coach::new(scope, limits)) else {
            return Ok((Exit::Next, format!("{label}: it has no start\n")));
        };
        let exit = interact(&mut session, place)?;
        let outcome = if session.is_won() {
            "solved"
        } else {
            "unfinished"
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
        ))
    })
}

fn interact(session: &mut Session<'_, '_>, place: &str) -> io::Result<Exit> {
    let (mut screen, mut is_stale) = (Screen::take()?, true);
    while !interrupt::is_halted() {
        if session.listen() || is_stale {
            screen.draw(|columns, rows| session.text(place, columns, rows))?;
        }
        let input = screen::input()?;
        is_stale = !matches!(input, Input::Nothing);
        let Input::Key(key) = input else {
            continue;
        };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => break,
            (KeyCode::Char('d'), true) | (KeyCode::Char('q') | KeyCode::Esc, _) => {
                return Ok(Exit::Quit(Status::Success));
            }
            (KeyCode::Char('n'), _) => return Ok(Exit::Next),
            (KeyCode::Char('p'), _) => return Ok(Exit::Previous),
            _ => session.press(key),
        }
    }
    Ok(Exit::Quit(Status::Interrupted))
}
