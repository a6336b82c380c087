//! The one run of this process: its memory, its deadline, and the switch that ends all its work.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use statewalk::{Cancel, Limits, StopReason};
use statewalk_views::units::bytes;

use crate::output::{Failure, Result, Status, terminal};

/// A puzzle gets the same stack on every thread as on the main one.
pub(crate) const STACK_BYTES: usize = 8 << 20;
/// What reading and preparing may take under even a tiny limit on memory.
const LEAST_FOR_CASES: usize = 8 << 20;
/// How long work that never tests the switch may outlive a signal.
const GRACE: Duration = Duration::from_secs(5);
/// `timeout` and systemd send two signals at once, which are one request.
const ECHO: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Run {
    memory: OnceLock<usize>,
    deadline: OnceLock<Instant>,
    halt: Cancel,
    /// The signal that has come since the last [`poll`], or 0.
    signal: Arc<AtomicUsize>,
    /// When the user first asked for the end, and whether that was by Ctrl-C.
    request: OnceLock<(Instant, bool)>,
    /// Gives the terminal back, whatever a game is doing.
    restore: OnceLock<fn()>,
}

static RUN: LazyLock<Run> = LazyLock::new(Run::default);

pub(super) fn set_limits(max_memory: Option<usize>, total_time: Option<Duration>) {
    max_memory.map(|it| RUN.memory.set(it));
    let deadline = total_time.and_then(|time| Instant::now().checked_add(time));
    deadline.map(|it| RUN.deadline.set(it));
}

/// The memory for the whole process.
pub(crate) fn memory() -> usize {
    *RUN.memory.get_or_init(super::memory::default_limit)
}

/// The memory for reading and preparing.
pub(super) fn memory_for_cases() -> usize {
    memory().max(LEAST_FOR_CASES)
}

/// `time`, or what is left until the deadline if that is less.
#[inline]
pub(crate) fn cap(time: Option<Duration>) -> Option<Duration> {
    let left = |end: &Instant| end.saturating_duration_since(Instant::now());
    RUN.deadline.get().map(left).into_iter().chain(time).min()
}

/// Limits of so much `memory` and `time`, which also keep to the deadline and the switch.
pub(crate) fn limits(memory: usize, time: Option<Duration>) -> Limits {
    let limits = Limits::new().memory(memory).cancelled_by(halt());
    cap(time).into_iter().fold(limits, Limits::time)
}

pub(crate) fn is_late() -> bool {
    cap(None) == Some(Duration::ZERO)
}

#[inline]
pub(super) fn is_late_by(grace: Duration) -> bool {
    RUN.deadline.get().is_some_and(|it| it.elapsed() > grace)
}

/// `reason` in words, for work that had `memory` bytes.
pub(crate) fn cause(reason: StopReason, memory: usize) -> String {
    match reason {
        StopReason::Memory => format!("{reason} (--max-memory {})", bytes(memory as u64)),
        StopReason::Time if is_late() => format!("{reason} (--total-time)"),
        _ => reason.to_string(),
    }
}

/// A thread on which a puzzle's code may run.
pub(crate) fn new_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// The switch that all long work watches. A signal throws it, and so does a failure on another thread.
pub(crate) fn halt() -> &'static Cancel {
    &RUN.halt
}

#[inline]
pub(crate) fn is_halted() -> bool {
    RUN.halt.is_cancelled()
}

/// Fails if the switch has been thrown.
pub(crate) fn go_on() -> Result {
    (!is_halted()).then_some(()).ok_or(Failure::Halted)
}

/// Catches Ctrl-C, SIGTERM and SIGHUP. From then on something must [`poll`].
pub(super) fn listen() {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        let number = signal.unsigned_abs() as usize;
        // Without a handler the signal still ends the process, so a failure here loses little.
        _ = signal_hook::flag::register_usize(signal, Arc::clone(&RUN.signal), number);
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
    let (signal, mut patience) = (RUN.signal.swap(0, SeqCst), GRACE);
    if signal != 0 {
        interrupt(signal == SIGINT as usize);
        patience = ECHO;
    }
    if (RUN.request.get()).is_some_and(|it| it.0.elapsed() > patience) {
        exit();
    }
}

/// Halts the work as a signal does.
pub(crate) fn interrupt(is_ctrl_c: bool) {
    RUN.request.get_or_init(|| (Instant::now(), is_ctrl_c));
    halt().cancel();
    RUN.restore.get().inspect(|restore| restore());
}

/// Whether the user asked for the end.
pub(crate) fn was_interrupted() -> bool {
    RUN.request.get().is_some()
}

/// Has `restore` give the terminal back at once on a signal.
pub(crate) fn restore_with(restore: fn()) {
    RUN.restore.get_or_init(|| restore);
}

/// Tidies the terminal, and gives the exit code. After Ctrl-C it dies by that signal: only so does a
/// shell know to end its loop too.
pub(crate) fn finish() -> u8 {
    RUN.restore.get().inspect(|restore| restore());
    terminal::clear_progress();
    if let Some(&(_, is_ctrl_c)) = RUN.request.get() {
        Status::Interrupted.raise();
        if cfg!(unix) && is_ctrl_c {
            _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        }
    }
    Status::exit_code()
}

/// Ends the process now.
pub(super) fn exit() -> ! {
    std::process::exit(finish().into())
}
