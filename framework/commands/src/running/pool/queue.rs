//! Sharing batches of cases among the threads of rayon's pool.
//!
//! A thread takes a batch's cases one at a time, so tiny cases cost one uncontended atomic each,
//! and yet others can join in when a batch proves slow. A task ends when it finds no work, which
//! leaves its thread free for an engine that splits one search.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use statewalk_erased::Entry;

use super::job::{Attempt, Job, attempt};
use super::output::{Output, Printer};
use crate::output::lock;
use crate::running::interrupt;
use crate::running::runner::Runner;
use crate::running::searcher::Searcher;

/// A batch that has taken this long is worth sharing.
const SLOW: Duration = Duration::from_millis(2);
/// Beyond a batch for each thread, reading runs ahead of printing by no more than these.
const CASES_A_THREAD: usize = 2048;
const BYTES_AHEAD: usize = 4 << 20;
/// How often the waiting reader looks at what has been printed, if nothing wakes it.
const READER_PATIENCE: Duration = Duration::from_millis(20);

struct Batch {
    /// The count of cases before it.
    first: u64,
    entries: Vec<Entry>,
    bytes: usize,
    taken: AtomicUsize,
    begun: OnceLock<Instant>,
}

impl Batch {
    fn has_cases_left(&self) -> bool {
        self.taken.load(Ordering::Relaxed) < self.entries.len()
    }
}

#[derive(Default)]
struct State {
    /// Those not yet printed, oldest first.
    batches: VecDeque<Arc<Batch>>,
    tasks: usize,
}

pub(super) struct Queue<J> {
    job: Arc<J>,
    runner: Runner,
    /// How many cases there are in all, once that is known.
    count: OnceLock<u64>,
    printer: Arc<Printer>,
    state: Mutex<State>,
    batch_added: Condvar,
    batch_ended: Condvar,
    /// One for each thread of the pool.
    searchers: Vec<Mutex<Searcher>>,
    /// Read while a thread searches, and written for a case that needs all the memory.
    memory: RwLock<()>,
    waiting_for_memory: AtomicUsize,
}

impl<J: Job> Queue<J> {
    pub(super) fn new(
        job: &Arc<J>,
        runner: &Runner,
        threads: usize,
        printer: &Arc<Printer>,
    ) -> Self {
        Self {
            job: Arc::clone(job),
            runner: runner.clone(),
            count: OnceLock::new(),
            printer: Arc::clone(printer),
            state: Mutex::default(),
            batch_added: Condvar::new(),
            batch_ended: Condvar::new(),
            searchers: (0..threads)
                .map(|_| Mutex::new(Searcher::new(runner, threads)))
                .collect(),
            memory: RwLock::default(),
            waiting_for_memory: AtomicUsize::new(0),
        }
    }

    /// Adds a batch, then waits until there is room for another.
    pub(super) fn push(self: &Arc<Self>, first: u64, entries: Vec<Entry>, bytes: usize) {
        let threads = self.searchers.len();
        let mut state = lock(&self.state);
        for _ in 0..entries.len().min(threads - state.tasks) {
            state.tasks += 1;
            let queue = Arc::clone(self);
            rayon::spawn(move || queue.work());
        }
        let (taken, begun) = Default::default();
        state.batches.push_back(Arc::new(Batch {
            first,
            entries,
            bytes: bytes.min(BYTES_AHEAD),
            taken,
            begun,
        }));
        drop(state);
        self.batch_added.notify_one();
        self.wait_until(|State { batches, .. }| {
            let cases: usize = batches.iter().map(|batch| batch.entries.len()).sum();
            let bytes: usize = batches.iter().map(|batch| batch.bytes).sum();
            let has_room = cases < CASES_A_THREAD * threads && bytes < BYTES_AHEAD;
            has_room || batches.len() <= threads || interrupt::is_halted()
        });
    }

    /// Notes that there are `count` cases in all.
    pub(super) fn close(&self, count: u64) {
        self.count.get_or_init(|| count);
    }

    /// Waits for all the work to end.
    pub(super) fn wait(&self) {
        self.wait_until(|state| state.tasks == 0);
    }

    /// Meanwhile frees the printed batches: that is cheapest on the thread that allocated them.
    fn wait_until(&self, is_ready: impl Fn(&State) -> bool) {
        let mut printed = Vec::new();
        let mut state = lock(&self.state);
        loop {
            let is_printed = |batch: &Arc<Batch>| {
                batch.first + batch.entries.len() as u64 <= self.printer.printed()
            };
            let count = state
                .batches
                .iter()
                .take_while(|batch| is_printed(batch))
                .count();
            printed.extend(state.batches.drain(..count));
            if is_ready(&state) {
                return drop(state);
            }
            let woken = self.batch_ended.wait_timeout(state, READER_PATIENCE);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn work(&self) {
        // A thread that waits inside a parallel engine may pick up this task, and must drop it.
        let own = rayon::current_thread_index().and_then(|index| self.searchers.get(index));
        let mut searcher = own.and_then(|searcher| searcher.try_lock().ok());
        let mut state = lock(&self.state);
        while let Some(searcher) = searcher.as_mut().filter(|_| !interrupt::is_halted()) {
            let mut open = state
                .batches
                .iter()
                .filter(|batch| batch.has_cases_left())
                .peekable();
            if open.peek().is_none() {
                break;
            }
            let wants_help =
                |batch: &&Arc<Batch>| batch.begun.get().is_none_or(|it| it.elapsed() >= SLOW);
            if let Some(batch) = open.find(wants_help).cloned() {
                batch.begun.get_or_init(Instant::now);
                drop(state);
                self.answer(&batch, searcher);
                state = lock(&self.state);
                self.batch_ended.notify_one();
            } else {
                let woken = self.batch_added.wait_timeout(state, SLOW);
                state = woken.unwrap_or_else(PoisonError::into_inner).0;
            }
        }
        drop(searcher);
        state.tasks -= 1;
        self.batch_ended.notify_one();
    }

    fn answer(&self, batch: &Batch, searcher: &mut Searcher) {
        let mut output = Output::new(&self.printer, batch.first);
        let mut share = self.memory.read();
        while !interrupt::is_halted() {
            if self.waiting_for_memory.load(Ordering::Relaxed) > 0 {
                output.flush();
                searcher.clear();
                drop(share);
                share = self.memory.read();
            }
            let index = batch.taken.fetch_add(1, Ordering::Relaxed);
            let Some(entry) = batch.entries.get(index) else {
                break;
            };
            let (place, threads) = (batch.first + index as u64, self.searchers.len() as u64);
            // The threads that find no case after these last few are free to help.
            searcher.has_spare_threads = self.count.get().is_some_and(|&all| all < place + threads);
            output.begin_case(place);
            if attempt(&*self.job, entry, searcher, &mut output) == Attempt::NeedsAllMemory {
                output.flush();
                searcher.clear();
                drop(share);
                self.answer_alone(entry, &mut output);
                share = self.memory.read();
            }
        }
        drop(share);
        output.flush();
    }

    #[cold]
    fn answer_alone(&self, entry: &Entry, output: &mut Output) {
        self.waiting_for_memory.fetch_add(1, Ordering::Relaxed);
        let _all = self.memory.write();
        self.waiting_for_memory.fetch_sub(1, Ordering::Relaxed);
        let mut searcher = Searcher::new(&self.runner, 1);
        searcher.has_spare_threads = true;
        attempt(&*self.job, entry, &mut searcher, output);
        output.flush();
    }
}
