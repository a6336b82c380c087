//! The terminal while a game has it.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{panic, thread};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyEvent, KeyEventKind};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::running::interrupt;

/// How often a wait for a key looks for advice, signals and the clock.
const POLL: Duration = Duration::from_millis(15);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Holds the terminal in raw mode, on its alternate screen, until it is dropped.
pub(super) struct Screen {
    /// What is on it, and for which size.
    shown: (String, (u16, u16)),
}

impl Screen {
    pub(super) fn take() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        // A puzzle's panic must not be written to a screen that is about to vanish.
        HOOK.call_once(|| {
            interrupt::restore_with(restore);
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        let screen = Self {
            shown: Default::default(),
        };
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(screen)
    }

    /// Shows the text that `compose` makes for so many columns and rows.
    pub(super) fn draw(&mut self, compose: impl FnOnce(usize, usize) -> String) -> io::Result<()> {
        let size = terminal::size()
            .ok()
            .filter(|&(columns, rows)| columns > 0 && rows > 0);
        let size = size.unwrap_or((80, 24));
        let next = (compose(size.0.into(), size.1.into()), size);
        if next == self.shown || !IS_TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout());
        let mut lines = next.0.lines();
        for row in 0..size.1 {
            let line = lines.next().unwrap_or_default();
            queue!(
                out,
                MoveTo(0, row),
                Clear(ClearType::CurrentLine),
                Print(line)
            )?;
        }
        out.flush()?;
        self.shown = next;
        Ok(())
    }
}

/// What the user does within a moment.
pub(super) enum Input {
    Key(KeyEvent),
    Resize,
    HangUp,
    Nothing,
}

/// The keys that are pressed.
///
/// crossterm blocks on half a key, and spins at the end of its input. So a thread of its own reads,
/// which the game need never wait for.
pub(super) struct Keyboard(Receiver<io::Result<Event>>);

impl Keyboard {
    pub(super) fn new() -> io::Result<Self> {
        let (sender, events) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(Self(events))
    }

    pub(super) fn input(&self) -> io::Result<Input> {
        // Under `nohup` no signal tells of a hang-up.
        if !io::stdout().is_terminal() {
            return Ok(Input::HangUp);
        }
        Ok(match self.0.recv_timeout(POLL).ok().transpose()? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => Input::Key(key),
            Some(Event::Resize(..)) => Input::Resize,
            _ => Input::Nothing,
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that refuses these has gone.
        _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}
