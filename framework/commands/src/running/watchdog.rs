//! The one thread that watches a run from outside: for signals, real memory and the deadline.
//!
//! Work keeps to the limits by its own counts. Those miss what a state or a reader allocates
//! unreported, so the watchdog cancels the searches once the process itself has passed the limit.
//! Work that cannot be cancelled is ended with the whole process, as a last resort.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use statewalk::{Cancel, StopReason};

use super::{memory, run};
use crate::output::{Status, lock};

const TICK: Duration = Duration::from_millis(4);
/// The pause between samples is this many times as long as one took, since some systems are slow to say.
const PAUSE_A_SAMPLE: u32 = 20;
const LONGEST_PAUSE: Duration = Duration::from_millis(100);
/// Past the deadline, a step that has taken this long is given up; after a signal, five times as long.
const STUCK: Duration = Duration::from_millis(200);

/// What the program itself may take beyond even a tiny limit.
const LEAST_ALLOWANCE: usize = 10 << 20;
/// What work may add to a process that is already at the limit, as after a huge input.
const LEAST_GROWTH: usize = 4 << 20;
/// No process is ended for a lower limit than this.
const LEAST_FATAL_LIMIT: usize = 64 << 20;
/// Cases are read ahead only while the process holds less than a quarter of the limit, or this.
const LEAST_CROWDED: usize = 24 << 20;

static WORKS: Mutex<Vec<Weak<Work>>> = Mutex::new(Vec::new());
static IS_CROWDED: AtomicBool = AtomicBool::new(false);

/// One thread's work, as the watchdog sees it for as long as it is held.
#[derive(Default)]
pub(crate) struct Work {
    /// What it is doing, if it tests no limits and so cannot be cancelled.
    name: Option<String>,
    pub(super) cancel: Cancel,
    /// The count of its pauses and resumptions, so it is odd during a step.
    steps: AtomicU64,
}

impl Work {
    /// A thread's searches, which are cancelled when they must stop. It begins paused.
    pub(super) fn searches() -> Arc<Self> {
        Self::default().register()
    }

    /// Work such as `reading a.txt`. If one step of it passes a limit, the process ends.
    pub(crate) fn unstoppable(name: &str) -> Arc<Self> {
        let mut work = Self::default();
        (work.name, work.steps) = (Some(name.to_owned()), 1.into());
        work.register()
    }

    fn register(self) -> Arc<Self> {
        let work = Arc::new(self);
        lock(&WORKS).push(Arc::downgrade(&work));
        work
    }

    /// Begins another step of the work.
    #[inline]
    pub(crate) fn resume(&self) {
        let next = self.steps.load(Relaxed) + 1;
        self.steps.store(next | 1, Relaxed);
    }

    /// Ends a step: what the thread does next is not this work.
    #[inline]
    pub(crate) fn pause(&self) {
        let next = self.steps.load(Relaxed) + 1;
        self.steps.store(next & !1, Relaxed);
    }
}

/// Starts the clock of `total_time`, and the watchdog. It is a command's first step.
pub(crate) fn start(max_memory: Option<usize>, total_time: Option<Duration>) {
    run::set_limits(max_memory, total_time);
    memory::spare_addresses();
    let (thread, limit) = (thread::Builder::new().stack_size(1 << 18), run::memory());
    // Without the thread, signals keep their usual effect, and work keeps to its own counts.
    if thread.spawn(move || patrol(limit)).is_ok() {
        run::listen();
    }
}

/// Whether the memory was found to be filling since this was last asked. The text of the cases that
/// are read ahead is no guide: a few hundred bytes can become megabytes of tables.
#[inline]
pub(super) fn is_crowded() -> bool {
    IS_CROWDED.load(Relaxed) && IS_CROWDED.swap(false, Relaxed)
}

fn patrol(limit: usize) {
    let (mut next_sample, mut last_step) = (Instant::now(), (None, Instant::now()));
    // The least memory since searching last began or ended. What was there before is not the work's doing.
    let (mut floor, mut was_searching) = (usize::MAX, false);
    loop {
        thread::sleep(TICK);
        run::poll();
        let (others, searches) = busy();
        let (now, other, is_searching) = (Instant::now(), others.first(), !searches.is_empty());
        let step = other.map(|work| work.steps.load(Relaxed));
        if step.is_none() || step != last_step.0 {
            last_step = (step, now);
        }
        if now - last_step.1 > STUCK && run::is_late() {
            abandon(other, StopReason::Time);
        } else if now - last_step.1 > 5 * STUCK && run::was_interrupted() && !is_searching {
            run::exit();
        }
        let mut must_stop = run::is_halted();
        if let Some((resident, room)) = (now >= next_sample).then(memory::usage).flatten() {
            next_sample = now + (now.elapsed() * PAUSE_A_SAMPLE).min(LONGEST_PAUSE);
            IS_CROWDED.fetch_or(resident > LEAST_CROWDED.max(limit / 4), Relaxed);
            if resident < floor || is_searching != was_searching {
                (floor, was_searching) = (resident, is_searching);
            }
            let has_grown = resident >= floor + LEAST_GROWTH;
            // A table that doubles takes as many addresses again, or twice as many if it is copied.
            let is_cramped = room < resident + resident.min(32 << 20);
            let allowed = limit.saturating_add(LEAST_ALLOWANCE.max(limit / 12));
            let fatal = limit.max(LEAST_FATAL_LIMIT);
            // A search has the chance to stop by itself first.
            let is_fatal = if is_searching {
                resident / 2 > fatal || room < LEAST_ALLOWANCE
            } else {
                resident > fatal.saturating_add(fatal / 6) || is_cramped
            };
            if has_grown && is_fatal {
                abandon(other, StopReason::Memory);
            }
            must_stop |= has_grown && (resident > allowed || is_cramped);
        }
        for search in searches.iter().filter(|_| must_stop) {
            search.cancel.cancel();
        }
    }
}

/// The work that is in a step: that which cannot be cancelled, and the searches.
fn busy() -> (Vec<Arc<Work>>, Vec<Arc<Work>>) {
    let mut works = lock(&WORKS);
    works.retain(|work| work.strong_count() > 0);
    let all = works.iter().filter_map(Weak::upgrade);
    let busy = all.filter(|work| work.steps.load(Relaxed) % 2 == 1);
    busy.partition(|work| work.name.is_some())
}

fn abandon(work: Option<&Arc<Work>>, reason: StopReason) -> ! {
    let doing = work.and_then(|work| Some(format!(" while {}", work.name.as_ref()?)));
    let (cause, doing) = (run::cause(reason, run::memory()), doing.unwrap_or_default());
    warning!("the output is incomplete: {cause}{doing}");
    Status::Stopped.set();
    run::exit()
}
