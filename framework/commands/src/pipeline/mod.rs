//! Answering a stream of cases on several threads, with the output in order.
//!
//! The main thread reads, and gathers cases into batches. Tasks in rayon's pool answer them. With
//! one thread, or one case, the main thread does the answering itself.

mod outlet;
mod queue;

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use outlet::Outlet;
use outlet::Printer;
use queue::Queue;

use crate::arguments::LimitArguments;
use crate::failure::{Failure, Status};
use crate::searcher::Searcher;
use crate::source::{Consumer, Entry, Pause, Source};

const BATCH_CASES: usize = 512;
/// Engines are kept for the next case while they hold under one part in this many of their share.
const KEPT_PART: u64 = 16;

/// What a command does with each case.
pub(crate) trait Job: Send + Sync + 'static {
    /// Writes the answer to `entry`. Unless it `is_alone`, it may instead ask for all the memory.
    fn answer(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        is_alone: bool,
        outlet: &mut Outlet,
    ) -> Result<Attempt, Failure>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Answered,
    /// Nothing was written, and the case is to be tried again with no other beside it.
    NeedsAllMemory,
}

/// Does `job` for every case of `source`. What precedes a failure is still printed.
pub(crate) fn run(
    source: &Source,
    job: impl Job,
    limits: &LimitArguments,
    threads: usize,
) -> Result<Status, Failure> {
    let printer = Arc::new(Printer::default());
    let feeder = Rc::new(RefCell::new(Feeder {
        queue: Arc::new(Queue::new(job, limits, threads, &printer)),
        own: (threads == 1).then(|| Searcher::new(limits, 1)),
        outlet: Outlet::new(&printer, 0),
        batch: Vec::new(),
        bytes: 0,
        sent: 0,
    }));
    let reading = source.feed(&feeder);
    feeder.borrow_mut().finish(limits);
    let status = printer.end()?;
    reading.map(|()| status)
}

struct Feeder<J> {
    queue: Arc<Queue<J>>,
    /// The main thread's searcher, if it does the answering.
    own: Option<Searcher>,
    outlet: Outlet,
    batch: Vec<Entry>,
    /// The text that the batch was read from, which stands for the memory that it holds.
    bytes: usize,
    sent: u64,
}

impl<J: Job> Feeder<J> {
    fn send(&mut self) {
        if !self.batch.is_empty() {
            let room = Vec::with_capacity(self.batch.len());
            let (entries, first) = (mem::replace(&mut self.batch, room), self.sent);
            self.sent += entries.len() as u64;
            self.queue.push(first, entries, mem::take(&mut self.bytes));
        }
    }

    fn holds_the_only_case(&self) -> bool {
        self.sent == 0 && self.batch.len() == 1
    }

    fn finish(&mut self, limits: &LimitArguments) {
        if self.holds_the_only_case() {
            let mut searcher = Searcher::new(limits, 1);
            attempt(
                &self.queue.job,
                &self.batch[0],
                &mut searcher,
                true,
                &mut self.outlet,
            );
        } else {
            self.send();
            self.queue.wait();
        }
        self.outlet.flush();
    }
}

impl<J: Job> Consumer for Feeder<J> {
    #[inline]
    fn case(&mut self, entry: Entry) -> Result<(), Failure> {
        if let Some(searcher) = &mut self.own {
            attempt(&self.queue.job, &entry, searcher, true, &mut self.outlet);
        } else {
            self.batch.push(entry);
            if self.batch.len() >= BATCH_CASES {
                self.send();
            }
        }
        Ok(())
    }

    fn pause(&mut self, pause: Pause) -> Result<(), Failure> {
        self.outlet.flush();
        match pause {
            Pause::Refill(bytes) => self.bytes += bytes,
            Pause::Crowded => self.bytes += queue::BYTES_AHEAD,
            Pause::Idle => {}
        }
        if matches!(pause, Pause::Idle) || !self.holds_the_only_case() {
            self.send();
        }
        Ok(())
    }
}

#[inline]
fn attempt(
    job: &impl Job,
    entry: &Entry,
    searcher: &mut Searcher,
    is_alone: bool,
    outlet: &mut Outlet,
) -> Attempt {
    let attempt = job
        .answer(entry, searcher, is_alone, outlet)
        .unwrap_or_else(|failure| {
            outlet.fail(failure);
            Attempt::Answered
        });
    if attempt == Attempt::Answered {
        outlet.end_case();
    }
    searcher.trim(KEPT_PART);
    attempt
}
