//! Answering a stream of cases on several threads, with the output in order.
//!
//! The main thread reads and prepares batches of cases, and tasks in rayon's pool answer them. With
//! one thread, or one case, the main thread does the answering itself.

mod job;
mod output;
mod queue;

use std::mem;
use std::sync::Arc;

use job::attempt;
pub(crate) use job::{Attempt, Job};
pub(crate) use output::Output;
use output::Printer;
use queue::Queue;

use super::batches::{self, Batch, End, Size};
use super::searcher::Searcher;
use super::source::Source;
use crate::output::Failure;

/// Does `job` for every case of `source`. What precedes a failure is still printed.
pub(crate) fn run<J: Job>(source: &Source, job: &Arc<J>, threads: usize) -> Result<(), Failure> {
    let runner = &source.runner;
    let printer = Arc::new(Printer::default());
    let queue = Arc::new(Queue::new(job, runner, threads, &printer));
    let (mut searcher, mut output) = (Searcher::new(runner, 1), Output::new(&printer, 0));
    let size = Size {
        cases: if threads == 1 { 1 } else { 512 },
        bytes: 1 << 16,
    };
    let mut sent = 0;
    let reading = batches::each(source, size, |batch: &mut Batch, end| {
        let count = batch.entries.len();
        if end == End::Last {
            queue.close(sent + count as u64);
        }
        // A case that proves to be the only one should have all the memory, so the first waits.
        let is_first_alone = sent == 0 && count == 1;
        if threads == 1 || (is_first_alone && end == End::Last) {
            searcher.has_spare_threads = threads > 1;
            for entry in &batch.entries {
                attempt(&**job, entry, &mut searcher, &mut output);
            }
            batch.entries.clear();
        } else if count > 0 && (!is_first_alone || end == End::Pause) {
            let entries = mem::replace(&mut batch.entries, Vec::with_capacity(count));
            queue.push(sent, entries, batch.bytes);
            sent += count as u64;
        }
        if let Some(faulty) = batch.faulty.take() {
            if threads > 1 {
                output.begin_case(sent);
                sent += 1;
            }
            job.stand_in(&faulty, output.text());
            output.end_case();
        }
        // Answers are held back for no longer than one read of the input.
        if end != End::Full || batch.bytes > 0 {
            output.flush();
        }
        Ok(())
    });
    queue.wait();
    batches::graver(printer.end(), reading)
}
