//! What a command does with each case.

use statewalk_erased::Entry;

use super::output::Output;
use crate::output::Failure;
use crate::running::faults::FaultyCase;
use crate::running::panics;
use crate::running::searcher::Searcher;

pub(crate) trait Job: Send + Sync + 'static {
    /// Writes the answer to `entry`. Unless `searcher` has all the memory, it may ask for that.
    fn answer(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        output: &mut Output,
    ) -> Result<Attempt, Failure>;

    /// Writes what stands for the answer to a case that could not be read.
    fn stand_in(&self, _faulty: &FaultyCase, _text: &mut Vec<u8>) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Answered,
    /// Nothing was written, and the case is to be tried again with no other beside it.
    NeedsAllMemory,
}

/// Does `job`, and puts any failure in its place in the output.
#[inline]
pub(super) fn attempt(
    job: &impl Job,
    entry: &Entry,
    searcher: &mut Searcher,
    output: &mut Output,
) -> Attempt {
    let attempt = panics::contain(|| entry.label(), || job.answer(entry, searcher, output));
    let attempt = attempt.unwrap_or_else(|failure| {
        output.fail(failure);
        Attempt::Answered
    });
    if attempt == Attempt::Answered {
        output.end_case();
    }
    searcher.trim();
    attempt
}
