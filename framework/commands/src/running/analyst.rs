//! What `explore` and `routes` share: one case at a time, with all the memory.

use statewalk::{Error, StopReason, Unfinished};
use statewalk_erased::{Entry, Request, Watcher};

use super::interrupt;
use super::limits::LimitArguments;
use super::searcher::{Searcher, progress};
use crate::output::{Failure, Status, terminal};

pub(crate) struct Analyst {
    searcher: Searcher,
    /// The command, for messages.
    name: &'static str,
    pub(crate) status: Status,
}

impl Analyst {
    pub(crate) fn new(name: &'static str, limits: &LimitArguments) -> Self {
        Self {
            searcher: Searcher::new(limits, 1),
            name,
            status: Status::Success,
        }
    }

    /// Runs `ask` under the limits, and shows its progress.
    pub(crate) fn ask<T>(
        &mut self,
        entry: &Entry,
        ask: impl FnOnce(&Request<'_>, &mut dyn Watcher) -> T,
    ) -> T {
        self.searcher.ask(entry, &mut progress(entry), ask)
    }

    /// Warns that a limit left `what` unfinished, and gives the limit as the user knows it. Any
    /// other cause is a failure.
    pub(crate) fn note_unfinished(
        &mut self,
        entry: &Entry,
        unfinished: Unfinished,
        what: &str,
    ) -> Result<StopReason, Failure> {
        let reason = match unfinished {
            // Only Ctrl-C and the watch on real memory cancel.
            Unfinished::Stopped(StopReason::Cancelled) if !interrupt::is_halted() => {
                StopReason::Memory
            }
            Unfinished::Stopped(reason) => reason,
            Unfinished::Failed(error) => return Err(self.failure(entry, error)),
        };
        let cause = self.searcher.cause(reason);
        terminal::warning(&format!("{}: {what}: {cause}", entry.label()));
        self.status = Status::Stopped;
        Ok(reason)
    }

    pub(crate) fn failure(&self, entry: &Entry, error: Error) -> Failure {
        Failure::search(entry, self.name, &error.into())
    }
}
