//! Preparing cases as they are read, and gathering them into batches.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::time::Duration;
use std::{mem, panic, thread};

use statewalk_erased::{Preparer, Purpose};

use super::source::{Found, Source};
use super::{input, prepare, run, watchdog};
use crate::output::{Result, graver, lock};

/// A pause of this length in typed or piped input ends a batch.
const PAUSE: Duration = Duration::from_millis(10);

/// Why a batch is handed over. Unless it is full, it may be empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Full,
    /// No case has come for a while, and someone may be waiting for the answers.
    Pause,
    /// The input is over, or faulty.
    Last,
}

/// Takes prepared cases, and removes those that it has dealt with. It is also told the bytes of
/// their text, which stand for the memory that they hold: `usize::MAX` if the memory is filling.
type OnBatch<'a> = &'a mut (dyn FnMut(&mut Vec<Found>, usize, End) -> Result + Send);

/// Hands the cases of `source` to `take`, once there are so many or they have so many bytes. No case
/// is prepared while it runs.
pub(crate) fn each(source: &Source, most: (usize, usize), take: OnBatch<'_>) -> Result {
    let mut batcher = Batcher {
        cases: Vec::new(),
        bytes: 0,
        most,
        take,
        preparer: source.limits.preparer(),
        has_news: false,
    };
    let reading = if source.arguments.files.iter().any(|it| input::can_wait(it)) {
        read_with_timer(source, &Mutex::new(&mut batcher))
    } else {
        source.read(&mut |found| batcher.add(found))
    };
    graver(batcher.hand_over(End::Last), reading)
}

/// The reader cannot tell that it is about to wait, so a timer notices that no case has come.
fn read_with_timer(source: &Source, batcher: &Mutex<&mut Batcher<'_>>) -> Result {
    let (is_reading, end) = mpsc::channel::<()>();
    let tick = move || {
        while end.recv_timeout(PAUSE) == Err(Timeout) {
            let mut batcher = lock(batcher);
            if !mem::take(&mut batcher.has_news) {
                (batcher.hand_over(End::Pause)).inspect_err(|_| run::halt().cancel())?;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let timer = run::new_thread().spawn_scoped(scope, tick);
        let timer = timer.or_else(|error| bail!("a thread cannot be started: {error}"))?;
        let reading = source.read(&mut |found| lock(batcher).add(found));
        drop(is_reading);
        let timing: Result = timer.join().unwrap_or_else(|it| panic::resume_unwind(it));
        timing.and(reading)
    })
}

struct Batcher<'a> {
    cases: Vec<Found>,
    bytes: usize,
    most: (usize, usize),
    take: OnBatch<'a>,
    preparer: Preparer,
    /// Whether a case has come since the timer last looked.
    has_news: bool,
}

impl Batcher<'_> {
    #[inline]
    fn add(&mut self, mut found: Found) -> Result {
        if let Ok(entry) = &mut found {
            prepare(entry, &self.preparer, Purpose::Search)?;
            if let Some(left) = &mut self.preparer.shared_time_left {
                *left = left.saturating_sub(entry.preparing.shared);
            }
            self.bytes = self.bytes.saturating_add(entry.text_bytes);
        }
        self.cases.push(found);
        self.has_news = true;
        if self.cases.len() < self.most.0 {
            if watchdog::is_crowded() {
                self.bytes = usize::MAX;
            } else if self.bytes < self.most.1 {
                return Ok(());
            }
        }
        self.hand_over(End::Full)
    }

    #[inline]
    fn hand_over(&mut self, end: End) -> Result {
        (self.take)(&mut self.cases, self.bytes, end)?;
        if self.cases.is_empty() {
            self.bytes = 0;
        }
        Ok(())
    }
}
