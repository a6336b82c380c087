//! The terminal while a game has it.

use std::io::{self, Write};
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::terminal::{self, Clear, ClearType::CurrentLine, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue, style::Print};

use crate::running::run;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Holds the terminal in raw mode, on its alternate screen, until it is dropped. It knows what is
/// on it, and for which size.
#[derive(Default)]
pub(super) struct Screen((String, (u16, u16)));

impl Screen {
    pub(super) fn take() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        // A puzzle's panic must not be written to a screen that is about to vanish.
        HOOK.call_once(|| {
            run::restore_with(restore);
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, SeqCst);
        let screen = Self::default();
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide).map(|()| screen)
    }

    /// Shows the text that `compose` makes for so many columns and rows.
    pub(super) fn draw(&mut self, compose: impl FnOnce(usize, usize) -> String) -> io::Result<()> {
        let size = terminal::size().ok().filter(|it| it.0 > 0 && it.1 > 0);
        let size = size.unwrap_or((80, 24));
        let next = (compose(size.0.into(), size.1.into()), size);
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout());
        if next != self.0 && IS_TAKEN.load(SeqCst) {
            for (row, line) in (0..size.1).zip(next.0.lines().chain(std::iter::repeat(""))) {
                queue!(out, MoveTo(0, row), Clear(CurrentLine), Print(line))?;
            }
        }
        self.0 = next;
        out.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, SeqCst) {
        // A terminal that refuses these has gone.
        _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}
