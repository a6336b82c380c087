//! `play`: a case as a game in the terminal.

mod coach;
mod screen;
mod session;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use clap::Args;
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use statewalk_erased::{Catalog, Entry, Purpose};
use statewalk_kit::printable;

use crate::output::{Result, Status, contain, print, terminal};
use crate::running::{LimitArguments, Source, SourceArguments, prepare, run, watchdog};
use {coach::Coach, screen::Screen, session::Session};

/// How often a wait for a key looks for advice, signals and the clock.
const POLL: Duration = Duration::from_millis(15);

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

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    #[command(flatten)]
    limits: LimitArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    watchdog::start(arguments.limits.max_memory, None);
    let mut source = Source::new(catalog, &arguments.source, &arguments.limits)?;
    if !io::stdout().is_terminal() {
        bail!("play needs a terminal; `verify` replays moves without one");
    }
    source.keeps_drawings = true;
    let (mut unseen, preparer) = (source.all()?.into_iter(), source.limits.preparer());
    // crossterm blocks on half a key, and spins at the end of its input. So a thread of its own reads,
    // which the game need never wait for.
    let (sender, keys) = mpsc::sync_channel(0);
    let keyboard = run::new_thread().spawn(move || while sender.send(event::read()).is_ok() {});
    keyboard.or_else(|error| bail!("a thread cannot be started: {error}"))?;
    let (count, mut levels, mut next) = (unseen.len(), Vec::<&Entry>::new(), Some(0));
    while let Some(index) = next.filter(|&index| index < count) {
        if let Some(mut entry) = (index == levels.len()).then(|| unseen.next()).flatten() {
            prepare(&mut entry, &preparer, Purpose::Play)?;
            // A search for hints may outlive its level.
            levels.push(Box::leak(Box::new(entry)));
        }
        terminal::clear_progress();
        let (entry, coach) = (levels[index], Coach::new(&source.limits));
        let place = format!(" [{} of {count}]", index + 1);
        let step = contain(|| entry.label(), || play(entry, coach, &place, &keys))??;
        next = step.map(|step| index.saturating_add_signed(step));
    }
    Ok(())
}

type Keys = Receiver<io::Result<Event>>;

/// To the next level or the previous one, unless the game is over.
type Step = Option<isize>;

/// Plays one level, and then lists the moves, for `verify`. `place` says which of how many it is.
fn play(entry: &'static Entry, coach: Coach, place: &str, keys: &Keys) -> Result<Step> {
    let label = printable(&entry.label()).into_owned();
    let Some(mut session) = Session::new(entry, coach) else {
        return print(format!("{label}: it has no start\n")).map(|()| Some(1));
    };
    let next = interact(&mut session, place, keys);
    if !io::stdout().is_terminal() {
        // There is nobody left to tell.
        Status::Interrupted.raise();
        return Ok(None);
    }
    let next = next.or_else(|error| bail!("the terminal failed: {error}"))?;
    if let Some(summary) = session.summary() {
        print(format!("{label}: {summary}\n"))?;
    }
    if let Some(fault) = session.game.fault() {
        warning!("{label}: the rules could not go on: {fault}");
        Status::Stopped.raise();
    }
    Ok(next)
}

fn interact(session: &mut Session, place: &str, keys: &Keys) -> io::Result<Step> {
    let (mut screen, mut is_stale) = (Screen::take()?, true);
    // Under `nohup` no signal tells of a hang-up.
    while !run::is_halted() && io::stdout().is_terminal() {
        if session.keep_time() | session.listen() | is_stale {
            screen.draw(|columns, rows| session.text(place, columns, rows))?;
        }
        let event = keys.recv_timeout(POLL).ok().transpose()?;
        is_stale = event.is_some();
        if let Some(Event::Key(key)) = event.filter(|it| !it.is_key_release()) {
            match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                (KeyCode::Char('c'), true) => run::interrupt(true),
                (KeyCode::Char('d'), true) | (KeyCode::Char('q') | KeyCode::Esc, _) => break,
                (KeyCode::Char('n'), _) => return Ok(Some(1)),
                (KeyCode::Char('p'), _) => return Ok(Some(-1)),
                (key, _) => session.press(key),
            }
        }
    }
    Ok(None)
}
