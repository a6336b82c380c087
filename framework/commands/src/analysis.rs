//! What `explore` and `routes` share: one case at a time, with all the memory.

use statewalk::{Error, Stats, StopReason};
use statewalk_kit::erased::{Detail, Request, Watcher};

use crate::arguments::LimitArguments;
use crate::failure::{Failure, Status};
use crate::searcher::Searcher;
use crate::source::Entry;
use crate::wording::{bytes, duration, grouped};
use crate::{interrupt, terminal};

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
        let ask =
            |_: &mut _, request: &Request<'_>, watcher: &mut dyn Watcher| ask(request, watcher);
        let answer = self
            .searcher
            .guarded(None, Detail::Cost, &mut Progress(entry.number), ask);
        self.searcher.recover();
        answer
    }

    /// Warns that a limit left `what` unfinished, and gives the limit as the user knows it.
    pub(crate) fn note_stop(
        &mut self,
        entry: &Entry,
        reason: StopReason,
        what: &str,
    ) -> StopReason {
        // Only Ctrl-C and the watch on real memory cancel.
        let reason = match reason {
            StopReason::Cancelled if !interrupt::is_halted() => StopReason::Memory,
            reason => reason,
        };
        let cause = match reason {
            StopReason::Memory => format!(
                "{reason} (--max-memory {})",
                bytes(self.searcher.share as u64)
            ),
            StopReason::Cost => "the cost limit was reached".to_owned(),
            _ => reason.to_string(),
        };
        terminal::warning(&format!("{}: {what}: {cause}", entry.label()));
        self.status = Status::Stopped;
        reason
    }

    pub(crate) fn failure(&self, entry: &Entry, error: Error) -> Failure {
        Failure::search(&entry.label(), self.name, &error.into())
    }
}

/// Holds the number of the case.
pub(crate) struct Progress(pub(crate) u64);

impl Watcher for Progress {
    fn progress(&mut self, stats: &Stats) {
        terminal::progress(None, || {
            let (memory, time) = (bytes(stats.peak_bytes), duration(stats.time.as_secs_f64()));
            format!(
                "case {}: {} expanded, {memory}, {time}",
                self.0,
                grouped(stats.expanded)
            )
        });
    }
}
