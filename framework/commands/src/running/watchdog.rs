//! The one thread that watches a run from outside: for signals, real memory and the deadline.
//!
//! Work keeps to the limits by its own counts. Those miss what a state or a reader allocates
//! unreported, so the watchdog cancels the searches once the process itself has passed the limit.
//! Work that cannot be cancelled is ended with the whole process, as a last resort.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use statewalk::{Cancel, StopReason};
use statewalk_views::units::bytes;

use super::interrupt;
use super::memory::{self, Usage};
use crate::output::{Status, lock, terminal};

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

pub(super) struct Watchdog {
    pub(super) memory: usize,
    pub(super) deadline: Option<Instant>,
    works: Mutex<Vec<Weak<Work>>>,
    /// Set by each sample that finds the memory filling.
    pub(super) is_crowded: AtomicBool,
}

/// One thread's work, as the watchdog sees it.
#[derive(Debug, Default)]
pub(crate) struct Work {
    /// What it is doing, if it cannot be cancelled.
    name: Option<String>,
    pub(super) cancel: Cancel,
    /// The count of its pauses and resumptions, so it is odd during a step.
    steps: AtomicU64,
}

impl Work {
    /// Begins another step of the work.
    #[inline]
    pub(crate) fn resume(&self) {
        let steps = self.steps.load(Ordering::Relaxed);
        self.steps.store((steps + 1) | 1, Ordering::Relaxed);
    }

    /// Ends a step: what the thread does next is not this work.
    #[inline]
    pub(crate) fn pause(&self) {
        let steps = self.steps.load(Ordering::Relaxed);
        self.steps.store((steps + 1) & !1, Ordering::Relaxed);
    }

    fn step(&self) -> Option<u64> {
        Some(self.steps.load(Ordering::Relaxed)).filter(|steps| steps % 2 == 1)
    }
}

impl Watchdog {
    pub(super) fn start(memory: usize, deadline: Option<Instant>) -> Arc<Self> {
        memory::spare_addresses();
        let watchdog = Arc::new(Self {
            memory,
            deadline,
            works: Mutex::default(),
            is_crowded: AtomicBool::new(false),
        });
        let (own, thread) = (
            Arc::clone(&watchdog),
            thread::Builder::new().stack_size(1 << 18),
        );
        // Without the thread, signals keep their usual effect, and work keeps to its own counts.
        if thread.spawn(move || own.patrol()).is_ok() {
            interrupt::listen();
        }
        watchdog
    }

    /// Watches some work for as long as it is held. Work with a `name` cannot be cancelled.
    pub(super) fn watch(&self, name: Option<String>) -> Arc<Work> {
        let work = Arc::new(Work {
            name,
            ..Work::default()
        });
        lock(&self.works).push(Arc::downgrade(&work));
        work
    }

    fn patrol(&self) {
        let (mut floor, mut next_sample) = (Floor::default(), Instant::now());
        let mut last_step = (None, Instant::now());
        loop {
            thread::sleep(TICK);
            interrupt::poll();
            let (others, searches) = self.busy();
            let (now, other) = (Instant::now(), others.first().map(|work| &**work));
            let step = other.and_then(Work::step);
            if step.is_none() || step != last_step.0 {
                last_step = (step, now);
            }
            let stuck = now - last_step.1;
            if stuck > STUCK && self.deadline.is_some_and(|deadline| now > deadline) {
                abandon(other, &format!("{} (--total-time)", StopReason::Time));
            } else if stuck > 5 * STUCK && interrupt::was_requested() && searches.is_empty() {
                interrupt::exit(Status::Interrupted);
            }
            let mut verdict = Verdict::Within;
            if let Some(usage) = (now >= next_sample).then(memory::usage).flatten() {
                next_sample = now + (now.elapsed() * PAUSE_A_SAMPLE).min(LONGEST_PAUSE);
                verdict = self.judge(usage, &mut floor, !searches.is_empty());
            }
            if verdict == Verdict::Fatal {
                abandon(other, &memory_cause(self.memory));
            } else if verdict == Verdict::Over || interrupt::is_halted() {
                for search in searches {
                    search.cancel.cancel();
                }
            }
        }
    }

    /// The work that is in a step: that which cannot be cancelled, and the searches.
    fn busy(&self) -> (Vec<Arc<Work>>, Vec<Arc<Work>>) {
        let mut works = lock(&self.works);
        works.retain(|work| work.strong_count() > 0);
        let busy = works
            .iter()
            .filter_map(Weak::upgrade)
            .filter(|work| work.step().is_some());
        busy.partition(|work| work.name.is_some())
    }

    fn judge(
        &self,
        Usage { resident, room }: Usage,
        floor: &mut Floor,
        is_searching: bool,
    ) -> Verdict {
        if resident > LEAST_CROWDED.max(self.memory / 4) {
            self.is_crowded.store(true, Ordering::Relaxed);
        }
        if !floor.has_risen(resident, is_searching) {
            return Verdict::Within;
        }
        // A table that doubles takes as many addresses again, or twice as many if it is copied.
        let is_cramped = room < resident + resident.min(32 << 20);
        let allowed = self
            .memory
            .saturating_add(LEAST_ALLOWANCE.max(self.memory / 12));
        let fatal = self.memory.max(LEAST_FATAL_LIMIT);
        match is_searching {
            true if resident / 2 > fatal || room < LEAST_ALLOWANCE => Verdict::Fatal,
            true if resident > allowed || is_cramped => Verdict::Over,
            false if resident > fatal.saturating_add(fatal / 6) || is_cramped => Verdict::Fatal,
            _ => Verdict::Within,
        }
    }
}

#[derive(PartialEq)]
enum Verdict {
    Within,
    /// The searches must stop.
    Over,
    /// Only ending the process can keep the limit.
    Fatal,
}

/// The least memory since searching last began or ended. What was there before is not the work's doing.
#[derive(Default)]
struct Floor(Option<(usize, bool)>);

impl Floor {
    fn has_risen(&mut self, resident: usize, is_searching: bool) -> bool {
        let old = self
            .0
            .filter(|&(_, was_searching)| was_searching == is_searching);
        let least = old.map_or(resident, |(least, _)| least.min(resident));
        self.0 = Some((least, is_searching));
        resident >= least + LEAST_GROWTH
    }
}

/// That a limit of `memory` bytes was reached, in words.
pub(super) fn memory_cause(memory: usize) -> String {
    format!(
        "{} (--max-memory {})",
        StopReason::Memory,
        bytes(memory as u64)
    )
}

fn abandon(work: Option<&Work>, cause: &str) -> ! {
    let doing = work.and_then(|work| Some(format!(" while {}", work.name.as_ref()?)));
    terminal::warning(&format!(
        "the output is incomplete: {cause}{}",
        doing.unwrap_or_default()
    ));
    interrupt::exit(Status::Stopped)
}
