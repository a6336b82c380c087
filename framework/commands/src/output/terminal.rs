//! The standard streams. Everything is written through here, so nothing collides with the
//! progress line, and colour appears only where it is wanted.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice, stream::RawStream};
use anstyle::AnsiColor;
use crossterm::terminal::{Clear, ClearType::CurrentLine, DisableLineWrap, EnableLineWrap};
use crossterm::{execute, style::Print};
use statewalk_kit::printable;
use statewalk_views::Palette;

use super::{Failure, Result, Status, lock};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

/// Whether the progress line is on the screen. Whoever writes there holds the lock.
static HAS_PROGRESS: Mutex<bool> = Mutex::new(false);
static OUTLASTS_READER: AtomicBool = AtomicBool::new(false);

/// Makes the work go on when nobody reads the output any more, since it owes a file, or a verdict
/// in its exit code.
pub(crate) fn outlast_reader() {
    OUTLASTS_READER.store(true, Relaxed);
}

/// Writes results to standard output, at once. A closed pipe halts the work, unless it is to
/// [outlast its reader](outlast_reader).
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Result {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    let _screen = IS_TERMINAL.then(|| wipe(lock(&HAS_PROGRESS)));
    let mut out = io::stdout().lock();
    let written = out.write_all(bytes.as_ref()).and_then(|()| out.flush());
    match written.map_err(Failure::output) {
        Err(Failure::Halted) if OUTLASTS_READER.load(Relaxed) => Ok(()),
        end => end,
    }
}

/// Colour, if standard output takes it.
pub(crate) fn palette() -> Palette {
    static TAKES_COLOUR: LazyLock<bool> = LazyLock::new(|| takes_colour(io::stdout()));
    let is_coloured = *TAKES_COLOUR;
    Palette { is_coloured }
}

/// Making the stream is what switches a Windows console to escape codes, if it knows them.
fn takes_colour(stream: impl RawStream) -> bool {
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}

/// Prints the failure's message, and raises its status.
pub(crate) fn report(failure: &Failure) {
    let (status, message) = match failure {
        Failure::BadInput(message) => (Status::BadInput, message),
        Failure::Broken(message) => (Status::Broken, message),
        Failure::Stopped(message) => (Status::Stopped, message),
        Failure::Halted => return,
    };
    status.raise();
    match status {
        Status::Stopped => warning(message),
        _ => say("error", AnsiColor::Red, message),
    }
}

pub(crate) fn warning(message: &str) {
    say("warning", AnsiColor::Yellow, &printable(message));
}

pub(crate) fn note(message: &str) {
    say("note", AnsiColor::Cyan, &printable(message));
}

fn say(kind: &str, colour: AnsiColor, message: &str) {
    static TAKES_COLOUR: LazyLock<bool> = LazyLock::new(|| takes_colour(io::stderr()));
    let style = TAKES_COLOUR.then(|| colour.on_default().bold());
    let (style, _screen) = (style.unwrap_or_default(), wipe(lock(&HAS_PROGRESS)));
    // There is nowhere left to report a failure to write this.
    _ = io::stderr().write_all(format!("{style}{kind}:{style:#} {message}\n").as_bytes());
}

/// Shows what long work is doing, with a bar if it has done so many `steps` of so many.
///
/// It costs little to call this often: `message` runs only when the line is due to be drawn.
pub(crate) fn progress(steps: Option<(u64, u64)>, message: impl FnOnce() -> String) {
    static DUE: LazyLock<Option<Mutex<Instant>>> = LazyLock::new(|| {
        let is_dumb = std::env::var_os("TERM").is_some_and(|it| it == "dumb");
        (io::stderr().is_terminal() && !is_dumb).then(|| Mutex::new(Instant::now() + PATIENCE))
    });
    if let Some(Ok(mut due)) = DUE.as_ref().map(Mutex::try_lock)
        && Instant::now() >= *due
        && let Ok(is_shown) = HAS_PROGRESS.try_lock()
    {
        let bar = steps.map_or_else(String::new, |(done, total)| {
            let percent = (done.saturating_mul(100) / total.max(1)).min(100) as usize;
            format!("[{:25}] {percent:>3}% ", "=".repeat(percent / 4))
        });
        // At the line's end, the terminal's echo of Ctrl-C would wrap, and the wrong line be wiped.
        let line = Print(format!("{bar}{}\r", printable(&message())));
        let mut is_shown = wipe(is_shown);
        _ = execute!(io::stderr(), DisableLineWrap, line, EnableLineWrap);
        (*is_shown, *due) = (true, Instant::now() + REDRAW);
    }
}

/// As [`progress`], for `work` of `total` steps. The bar goes once they are all done.
pub(crate) fn progress_bar(work: &str, done: u64, total: u64) {
    if done < total {
        progress(Some((done, total)), || work.to_owned());
    } else {
        clear_progress();
    }
}

/// It does not wait for another thread, which may be stuck in a write.
pub(crate) fn clear_progress() {
    drop(HAS_PROGRESS.try_lock().map(wipe));
}

/// Wipes the progress line, which stays away for as long as the guard lives.
fn wipe(mut is_shown: MutexGuard<'_, bool>) -> MutexGuard<'_, bool> {
    if std::mem::take(&mut *is_shown) {
        _ = execute!(io::stderr(), Print('\r'), Clear(CurrentLine));
    }
    is_shown
}
