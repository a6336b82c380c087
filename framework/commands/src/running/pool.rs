//! Answering a stream of cases on several threads, with the output in order.
//!
//! The main thread reads and prepares batches of cases, and tasks in rayon's pool answer them. With
//! one thread, or one case, the main thread does the answering itself.
//!
//! A task takes a batch's cases one at a time, so tiny cases cost one uncontended atomic each, and
//! yet others can join in when a batch proves slow. A task ends when it finds no work, which leaves
//! its thread free for an engine that splits one search.

use std::collections::VecDeque;
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use statewalk_erased::Entry;

use super::batches::{self, End};
use super::ordered::{Output, Printer};
use super::source::{Found, Source};
use super::{Searcher, run};
use crate::output::{Result, contain, graver, lock};

/// The cases, and the bytes, that make a batch full.
const BATCH: (usize, usize) = (512, 1 << 16);
/// A batch that has taken this long is worth sharing.
const SLOW: Duration = Duration::from_millis(2);
/// Beyond a batch for each thread, reading runs ahead of printing by no more than these.
const CASES_A_THREAD: usize = 2048;
const BYTES_AHEAD: usize = 4 << 20;
/// How often the waiting reader looks at what has been printed, if nothing wakes it.
const READER_PATIENCE: Duration = Duration::from_millis(20);

/// Writes the answer to a case. Unless the searcher has all the memory, it may ask for that.
type Job<'a> = &'a (dyn Fn(&Entry, &mut Searcher, &mut Output<'_>) -> Result<Attempt> + Sync);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attempt {
    Answered,
    /// Nothing was written, and the case is to be tried again with no other beside it.
    NeedsAllMemory,
}

/// Does `job` for every case of `source`. What precedes a failure is still printed.
pub(crate) fn run(source: &Source, threads: usize, job: Job<'_>) -> Result {
    let pool = &Pool {
        job,
        source,
        searchers: Searcher::for_threads(&source.limits, threads),
        shared: Shared::default(),
    };
    let printer = &pool.shared.printer;
    let (mut searcher, mut output) = (Searcher::new(&source.limits, 1), Output::new(printer));
    searcher.has_spare_threads = threads > 1;
    let (most, mut sent) = ((if threads == 1 { 1 } else { BATCH.0 }, BATCH.1), 0);
    let reading = rayon::in_place_scope(|scope| {
        batches::each(source, most, &mut |cases, bytes, end| {
            let count = cases.len();
            if end == End::Last {
                pool.shared.count.get_or_init(|| sent + count as u64);
            }
            // A case that proves to be the only one should have all the memory, so the first waits.
            let is_first_alone = sent == 0 && count == 1;
            if threads == 1 || is_first_alone && end == End::Last {
                for found in &*cases {
                    pool.attempt(found, &mut searcher, &mut output);
                }
                cases.clear();
                // Answers are held back for no longer than one read of the input.
                if end != End::Full || bytes > 0 {
                    output.flush();
                }
            } else if count > 0 && (!is_first_alone || end == End::Pause) {
                let cases = mem::replace(cases, Vec::with_capacity(count));
                pool.push(scope, sent, cases, bytes.min(BYTES_AHEAD));
                sent += count as u64;
            }
            Ok(())
        })
    });
    graver(lock(&printer.failure).take().map_or(Ok(()), Err), reading)
}

struct Pool<'a> {
    job: Job<'a>,
    source: &'a Source,
    searchers: Vec<Mutex<Searcher>>,
    shared: Shared,
}

#[derive(Default)]
struct Shared {
    printer: Printer,
    queue: Mutex<Queue>,
    batch_added: Condvar,
    turn_ended: Condvar,
    /// How many cases there are in all, once that is known.
    count: OnceLock<u64>,
    /// Read while a thread searches, and written for a case that needs all the memory.
    memory: RwLock<()>,
}

#[derive(Default)]
struct Queue {
    /// Those not yet printed, oldest first.
    batches: VecDeque<Arc<Batch>>,
    tasks: usize,
}

#[derive(Default)]
struct Batch {
    /// The count of cases before it.
    first: u64,
    cases: Vec<Found>,
    bytes: usize,
    taken: AtomicUsize,
    begun: OnceLock<Instant>,
}

impl Pool<'_> {
    /// Adds a batch, then waits until there is room for another.
    fn push<'a>(&'a self, scope: &rayon::Scope<'a>, first: u64, cases: Vec<Found>, bytes: usize) {
        let (shared, threads) = (&self.shared, self.searchers.len());
        let (mut batch, mut printed) = (Batch::default(), Vec::new());
        let mut queue = lock(&shared.queue);
        for _ in 0..cases.len().min(threads - queue.tasks) {
            queue.tasks += 1;
            scope.spawn(|_| self.work());
        }
        (batch.first, batch.cases, batch.bytes) = (first, cases, bytes);
        queue.batches.push_back(Arc::new(batch));
        shared.batch_added.notify_one();
        loop {
            // Freeing a batch is cheapest on the thread that allocated it.
            let (batches, done) = (&mut queue.batches, shared.printer.printed.load(Relaxed));
            let count = batches.partition_point(|it| it.first + it.cases.len() as u64 <= done);
            printed.extend(batches.drain(..count));
            let cases: usize = batches.iter().map(|batch| batch.cases.len()).sum();
            let bytes: usize = batches.iter().map(|batch| batch.bytes).sum();
            let has_room = cases < CASES_A_THREAD * threads && bytes < BYTES_AHEAD;
            if has_room || batches.len() <= threads || run::is_halted() {
                return drop(queue);
            }
            let woken = shared.turn_ended.wait_timeout(queue, READER_PATIENCE);
            queue = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn work(&self) {
        // A thread that waits inside a parallel engine may pick up this task, and must drop it.
        let own = rayon::current_thread_index().and_then(|index| self.searchers.get(index));
        let mut searcher = own.and_then(|searcher| searcher.try_lock().ok());
        let is_open = |it: &&Arc<Batch>| it.taken.load(Relaxed) < it.cases.len();
        let wants_help = |it: &&Arc<Batch>| it.begun.get().is_none_or(|at| at.elapsed() >= SLOW);
        let mut queue = lock(&self.shared.queue);
        while let Some(searcher) = searcher.as_mut().filter(|_| !run::is_halted())
            && queue.batches.iter().any(|it| is_open(&it))
        {
            if let Some(batch) = queue.batches.iter().filter(is_open).find(wants_help) {
                batch.begun.get_or_init(Instant::now);
                let batch = Arc::clone(batch);
                drop(queue);
                self.take_turn(&batch, searcher);
                queue = lock(&self.shared.queue);
                self.shared.turn_ended.notify_one();
            } else {
                let woken = self.shared.batch_added.wait_timeout(queue, SLOW);
                queue = woken.unwrap_or_else(PoisonError::into_inner).0;
            }
        }
        drop(searcher);
        queue.tasks -= 1;
    }

    /// Answers cases of `batch` until their answers are due, so that a case that needs all the memory
    /// need not wait long for it.
    fn take_turn(&self, batch: &Batch, searcher: &mut Searcher) {
        let (shared, threads) = (&self.shared, self.searchers.len() as u64);
        let (mut output, share) = (Output::new(&shared.printer), shared.memory.read());
        while !run::is_halted()
            && let index = batch.taken.fetch_add(1, Relaxed)
            && let Some(found) = batch.cases.get(index)
        {
            let place = batch.first + index as u64;
            // The threads that find no case after these last few are free to help.
            let count = shared.count.get();
            searcher.has_spare_threads = count.is_some_and(|&all| all < place + threads);
            output.begin_case(place);
            if self.attempt(found, searcher, &mut output) == Attempt::NeedsAllMemory {
                output.flush();
                searcher.clear();
                drop(share);
                let _all = shared.memory.write();
                let mut alone = Searcher::new(&self.source.limits, 1);
                alone.has_spare_threads = true;
                self.attempt(found, &mut alone, &mut output);
                break;
            } else if output.is_empty() {
                break;
            }
        }
        output.flush();
    }

    /// Does the job, and puts any failure in its place in the output.
    #[inline]
    fn attempt(&self, found: &Found, searcher: &mut Searcher, output: &mut Output<'_>) -> Attempt {
        let end = match found {
            Ok(entry) => contain(|| entry.label(), || (self.job)(entry, searcher, output)),
            Err(stand_in) => {
                output.text().extend(stand_in.as_bytes());
                Ok(Ok(Attempt::Answered))
            }
        };
        match end.and_then(|end| end) {
            Ok(Attempt::NeedsAllMemory) => return Attempt::NeedsAllMemory,
            end => output.end_case(end.err()),
        }
        searcher.trim();
        Attempt::Answered
    }
}
