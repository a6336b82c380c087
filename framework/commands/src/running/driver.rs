//! What each command that works on cases begins with, and the loop of those that take one at a time.
//!
//! `solve` and `check` answer several at once, through [`pool`](super::pool).

use clap::Args;
use statewalk_erased::{Catalog, Entry, Purpose};

use super::faults::FaultyCase;
use super::limits::{LimitArguments, TotalTime};
use super::runner::Runner;
use super::searcher::Searcher;
use super::source::{Source, SourceArguments};
use super::{panics, prepare};
use crate::output::{Failure, terminal};

/// The cases, and the limits on working on them.
#[derive(Debug, Args)]
pub(crate) struct CaseArguments {
    #[command(flatten, next_help_heading = "Cases")]
    source: SourceArguments,

    #[command(flatten)]
    limits: LimitArguments,

    #[command(flatten)]
    total_time: TotalTime,
}

impl CaseArguments {
    /// Starts the run, and gives its cases.
    pub(crate) fn start(&self, catalog: &Catalog) -> Result<Source, Failure> {
        let runner = Runner::start(&self.limits, self.total_time.total_time);
        Source::new(catalog, &self.source, &runner)
    }
}

/// Prepares each case of `source` for `purpose`, and has `answer` deal with it, with all the memory.
/// What `stand_in` gives is printed for a case that could not be read.
pub(crate) fn each(
    source: &Source,
    purpose: Purpose,
    stand_in: impl Fn(&FaultyCase) -> Vec<u8>,
    mut answer: impl FnMut(&Entry, &mut Searcher) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut searcher = Searcher::new(&source.runner, 1);
    source.each_or_faulty(|case| match case {
        Ok(mut entry) => {
            prepare::prepare(&mut entry, &searcher.preparer, purpose)?;
            panics::contain(|| entry.label(), || answer(&entry, &mut searcher))
        }
        Err(faulty) => terminal::print(stand_in(&faulty)),
    })
}
