//! Ending all work early, on a signal or because its results are no longer wanted.
//!
//! Signals belong to the whole process, so this is the one part of a run that is static.

use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use statewalk::Cancel;

use crate::output::{Status, terminal};

/// How long work that never tests the switch may outlive a signal.
const GRACE: Duration = Duration::from_secs(5);
/// `timeout` and systemd send two signals at once, which are one request.
const ECHO: Duration = Duration::from_millis(100);

/// The signal that has come since the last [`poll`], or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// When the user first asked for the end, and whether that was by Ctrl-C.
static REQUEST: OnceLock<(Instant, bool)> = OnceLock::new();
static HALT: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static RESTORE: OnceLock<fn()> = OnceLock::new();

/// Catches Ctrl-C, SIGTERM and SIGHUP. From then on something must [`poll`].
pub(super) fn listen() {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        let number = signal.unsigned_abs() as usize;
        // Without a handler the signal still ends the process, so a failure here loses little.
        _ = signal_hook::flag::register_usize(signal, Arc::clone(&PENDING), number);
    }
}

/// SIGHUP, unless it is ignored, as under `nohup`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn hang_up() -> Option<i32> {
    // SAFETY: no handler is installed, and the old one is only compared.
    let old = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    (old != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// Halts the work on a signal. A second one, or work that outlives its grace, ends the process.
pub(super) fn poll() {
    let signal = PENDING.swap(0, Ordering::SeqCst);
    if signal != 0 {
        request(signal == SIGINT as usize);
    }
    let patience = if signal == 0 { GRACE } else { ECHO };
    if REQUEST
        .get()
        .is_some_and(|(first, _)| first.elapsed() > patience)
    {
        exit(Status::Interrupted);
    }
}

/// Halts the work as a signal does.
pub(crate) fn request(is_ctrl_c: bool) {
    REQUEST.get_or_init(|| (Instant::now(), is_ctrl_c));
    halt().cancel();
    restore();
}

/// Whether the user asked for the end.
pub(crate) fn was_requested() -> bool {
    REQUEST.get().is_some()
}

/// Has `restore` give the terminal back at once on a signal, whatever the game is doing.
pub(crate) fn restore_with(restore: fn()) {
    RESTORE.get_or_init(|| restore);
}

fn restore() {
    RESTORE.get().inspect(|restore| restore());
}

/// Ends the process now.
pub(super) fn exit(status: Status) -> ! {
    restore();
    terminal::try_clear_progress();
    pass_on_ctrl_c();
    process::exit(status as i32)
}

/// After Ctrl-C, dies by that signal: only so does a shell know to end its loop too.
pub(crate) fn pass_on_ctrl_c() {
    if cfg!(unix) && REQUEST.get().is_some_and(|&(_, is_ctrl_c)| is_ctrl_c) {
        _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// The switch that all long work watches.
#[inline]
pub(crate) fn halt() -> &'static Cancel {
    &HALT
}

#[inline]
pub(crate) fn is_halted() -> bool {
    halt().is_cancelled()
}
