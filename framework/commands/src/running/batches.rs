//! Preparing cases as they are read, and gathering them into batches.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{mem, thread};

use statewalk_erased::{Entry, Preparer, Purpose};

use super::faults::FaultyCase;
use super::limits::STACK_BYTES;
use super::runner::Runner;
use super::source::Source;
use super::{input, interrupt, prepare};
use crate::output::{Failure, lock};

/// A pause of this length in typed or piped input ends a batch.
const PAUSE: Duration = Duration::from_millis(10);

/// Prepared cases, in order.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) entries: Vec<Entry>,
    /// The text that they were read from, which stands for the memory that they hold. It is
    /// `usize::MAX` if the memory is filling.
    pub(crate) bytes: usize,
    /// The case after them, if it is faulty. The batch then ends as for a pause.
    pub(crate) faulty: Option<FaultyCase>,
}

/// The cases, or the bytes, that make a batch full.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) cases: usize,
    pub(crate) bytes: usize,
}

/// Why a batch is handed over. Unless it is full, it may be empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Full,
    /// No case has come for a while, and someone may be waiting for the answers.
    Pause,
    /// The input is over, or faulty.
    Last,
}

/// Hands the cases of `source` to `take`, which removes those that it has dealt with. No case is
/// prepared while it runs.
pub(crate) fn each(
    source: &Source,
    size: Size,
    take: impl FnMut(&mut Batch, End) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let mut batcher = Batcher {
        batch: Batch::default(),
        size,
        take,
        preparer: source.runner.preparer(),
        runner: source.runner.clone(),
        has_news: false,
    };
    let reading = if source.files.iter().any(|path| input::can_wait(path)) {
        read_with_timer(source, &Mutex::new(&mut batcher))
    } else {
        source.each_or_faulty(|case| batcher.add(case))
    };
    graver(batcher.hand_over(End::Last), reading)
}

/// The first failure, unless that is only a halt.
pub(super) fn graver(
    first: Result<(), Failure>,
    second: Result<(), Failure>,
) -> Result<(), Failure> {
    match first {
        Err(Failure::Halted) => second.and(first),
        first => first.and(second),
    }
}

/// The reader cannot tell that it is about to wait, so a timer notices that no case has come.
fn read_with_timer<F>(source: &Source, batcher: &Mutex<&mut Batcher<F>>) -> Result<(), Failure>
where
    F: FnMut(&mut Batch, End) -> Result<(), Failure> + Send,
{
    let (is_reading, end) = mpsc::channel::<()>();
    let tick = move || {
        while end.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
            let mut batcher = lock(batcher);
            if !mem::take(&mut batcher.has_news) {
                let handed = batcher.hand_over(End::Pause);
                handed.inspect_err(|_| interrupt::halt().cancel())?;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let timer = thread::Builder::new().stack_size(STACK_BYTES);
        let timer = timer.spawn_scoped(scope, tick).map_err(|error| {
            Failure::bad_input(format_args!("a thread cannot be started: {error}"))
        })?;
        let reading = source.each_or_faulty(|case| lock(batcher).add(case));
        drop(is_reading);
        let timing = timer.join();
        timing
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            .and(reading)
    })
}

struct Batcher<F> {
    batch: Batch,
    size: Size,
    take: F,
    preparer: Preparer,
    runner: Runner,
    /// Whether a case has come since the timer last looked.
    has_news: bool,
}

impl<F: FnMut(&mut Batch, End) -> Result<(), Failure>> Batcher<F> {
    /// The entry goes straight to its place, since a tiny case would feel each copy of it.
    #[inline]
    fn add(&mut self, case: Result<Entry, FaultyCase>) -> Result<(), Failure> {
        match case {
            Ok(entry) => {
                self.batch.entries.push(entry);
                self.admit_last()
            }
            Err(faulty) => {
                self.batch.faulty = Some(faulty);
                self.hand_over(End::Pause)
            }
        }
    }

    #[inline(never)]
    fn admit_last(&mut self) -> Result<(), Failure> {
        let batch = &mut self.batch;
        if let Some(entry) = batch.entries.last_mut() {
            batch.bytes = batch.bytes.saturating_add(entry.text_bytes);
            let end = prepare::prepare(entry, &self.preparer, Purpose::Search);
            if let Some(left) = &mut self.preparer.shared_time_left {
                *left = left.saturating_sub(entry.preparing.shared);
            }
            end.inspect_err(|_| drop(batch.entries.pop()))?;
        }
        self.has_news = true;
        if batch.entries.len() < self.size.cases {
            if self.runner.is_crowded() {
                batch.bytes = usize::MAX;
            } else if batch.bytes < self.size.bytes {
                return Ok(());
            }
        }
        self.hand_over(End::Full)
    }

    #[inline]
    fn hand_over(&mut self, end: End) -> Result<(), Failure> {
        (self.take)(&mut self.batch, end)?;
        if self.batch.entries.is_empty() {
            self.batch.bytes = 0;
        }
        Ok(())
    }
}
