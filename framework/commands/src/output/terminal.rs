//! The standard streams. Everything is written through here, so nothing collides with the
//! progress line, and colour appears only where it is wanted.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use statewalk_kit::printable;

use super::failure::{Failure, Status};
use super::lock::lock;

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

struct Progress {
    bar: Option<ProgressBar>,
    next_draw: Instant,
}

static PROGRESS: LazyLock<Mutex<Progress>> = LazyLock::new(|| {
    Mutex::new(Progress {
        bar: None,
        next_draw: Instant::now() + PATIENCE,
    })
});
static SHOWS_PROGRESS: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
static OUTPUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
static OUTLASTS_READER: AtomicBool = AtomicBool::new(false);

impl Progress {
    fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

/// Makes the work go on when nobody reads the output any more, since it owes a file, or a verdict
/// in its exit code.
pub(crate) fn outlast_reader() {
    OUTLASTS_READER.store(true, Ordering::Relaxed);
}

/// Writes results to standard output, at once. A closed pipe halts the work, unless it is to
/// [outlast its reader](outlast_reader).
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let _progress = OUTPUT_IS_TERMINAL.then(without_progress);
    let mut out = io::stdout().lock();
    let written = out.write_all(bytes.as_ref()).and_then(|()| out.flush());
    match written.map_err(|error| Failure::output(&error)) {
        Err(Failure::Halted) if OUTLASTS_READER.load(Ordering::Relaxed) => Ok(()),
        end => end,
    }
}

pub(crate) fn output_takes_colour() -> bool {
    static TAKES_COLOUR: LazyLock<bool> = LazyLock::new(|| takes_colour(io::stdout()));
    *TAKES_COLOUR
}

/// Making the stream is what switches a Windows console to escape codes, if it knows them.
fn takes_colour(stream: impl RawStream) -> bool {
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}

/// Prints the failure's message, and gives the exit code.
pub(crate) fn report(failure: Failure) -> Status {
    let (message, status) = match failure {
        Failure::BadInput(message) => (message, Status::BadInput),
        Failure::Broken(message) => (message, Status::Broken),
        Failure::Stopped(message) => {
            warning(&message);
            return Status::Stopped;
        }
        Failure::Halted => return Status::Success,
    };
    say("error", AnsiColor::Red, &message);
    status
}

pub(crate) fn warning(message: &str) {
    say("warning", AnsiColor::Yellow, &printable(message));
}

pub(crate) fn note(message: &str) {
    say("note", AnsiColor::Cyan, &printable(message));
}

fn say(kind: &str, colour: AnsiColor, message: &str) {
    static TAKES_COLOUR: LazyLock<bool> = LazyLock::new(|| takes_colour(io::stderr()));
    let style = if *TAKES_COLOUR {
        colour.on_default().bold()
    } else {
        Style::new()
    };
    let _progress = without_progress();
    // There is nowhere left to report a failure to write this.
    let _ = io::stderr().write_all(format!("{style}{kind}:{style:#} {message}\n").as_bytes());
}

/// Shows what long work is doing, with a bar if the share of it that is done is known.
///
/// It costs little to call this often: `message` runs only when the line is due to be drawn.
pub(crate) fn progress(steps: Option<(u64, u64)>, message: impl FnOnce() -> String) {
    if !*SHOWS_PROGRESS {
        return;
    }
    let Ok(mut progress) = PROGRESS.try_lock() else {
        return;
    };
    let now = Instant::now();
    if now < progress.next_draw {
        return;
    }
    progress.next_draw = now + REDRAW;
    let template = match steps {
        Some(_) => "[{bar:24}] {percent:>3}% {wide_msg}",
        None => "{spinner} {wide_msg}",
    };
    let Ok(style) = ProgressStyle::with_template(template) else {
        return;
    };
    let bar = progress
        .bar
        .get_or_insert_with(|| ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr()));
    bar.set_style(style.progress_chars("=> "));
    if let Some((done, total)) = steps {
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }
    bar.set_message(printable(&message()).into_owned());
    bar.tick();
    // At the line's end, the terminal's echo of Ctrl-C would wrap, and the wrong line be wiped.
    let _ = io::stderr().write_all(b"\r");
}

/// As [`progress`], for `work` of `total` steps. The bar goes once they are all done.
pub(crate) fn progress_bar(work: &str, done: u64, total: u64) {
    if done < total {
        progress(Some((done, total)), || work.to_owned());
    } else {
        clear_progress();
    }
}

pub(crate) fn clear_progress() {
    drop(without_progress());
}

/// For a thread that must not wait for one that is stuck in a write.
pub(crate) fn try_clear_progress() {
    if let Ok(mut progress) = PROGRESS.try_lock() {
        progress.clear();
    }
}

/// Wipes the progress line, and keeps it away for as long as the guard lives.
fn without_progress() -> MutexGuard<'static, Progress> {
    let mut progress = lock(&PROGRESS);
    progress.clear();
    progress
}
