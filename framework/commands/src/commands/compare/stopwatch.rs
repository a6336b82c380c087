//! Measuring the processor's time for a search.

use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};

/// Work shorter than this was not set aside for another program, or the system cannot tell.
const GRAIN: Duration = Duration::from_micros(if cfg!(windows) { 100_000 } else { 200 });
/// Other threads took part if they worked for this share of the time, and this long. The watchdog does less.
const HELPERS: (f64, Duration) = (0.1, Duration::from_millis(20));

/// Asking the system takes longer than a tiny search, so it is asked at most once in a [`GRAIN`].
pub(super) struct Stopwatch {
    read_at: Instant,
    process: ProcessTime,
    /// The thread's time, and which thread that is.
    thread: Duration,
    owner: std::thread::ThreadId,
}

/// What the processors did for a search.
pub(super) struct Usage {
    pub(super) cpu_seconds: f64,
    pub(super) had_helpers: bool,
}

impl Stopwatch {
    pub(super) fn new() -> Self {
        Self {
            read_at: Instant::now(),
            process: ProcessTime::now(),
            thread: ThreadTime::now().as_duration(),
            owner: std::thread::current().id(),
        }
    }

    pub(super) fn start(&mut self) -> Instant {
        if self.read_at.elapsed() > GRAIN || self.owner != std::thread::current().id() {
            *self = Self::new();
        }
        Instant::now()
    }

    /// For a search that took `time`, as part of the work since `started`.
    pub(super) fn usage(&self, started: Instant, time: Duration) -> Usage {
        let (wall, lead) = (started.elapsed(), (started - self.read_at).min(GRAIN));
        let (mut cpu, mut had_helpers) = (time, false);
        if wall > GRAIN {
            let process = self.process.elapsed().saturating_sub(lead);
            let own = (ThreadTime::now().as_duration()).saturating_sub(self.thread + lead);
            cpu = process.min(time.mul_f64(process.div_duration_f64(wall).max(1.0)));
            had_helpers =
                process.saturating_sub(own) > wall.mul_f64(HELPERS.0).max(HELPERS.1).max(GRAIN);
        }
        let cpu_seconds = cpu.as_secs_f64();
        Usage {
            cpu_seconds,
            had_helpers,
        }
    }
}
