//! Working out, behind the game, whether and how it can still be won.

use std::{mem, panic, thread::JoinHandle};

use statewalk::{Cancel, Limits};
use statewalk_erased::{Adviser, Outlook};

use crate::running::{LimitArguments, run};

/// For one search, unless the user gives a limit.
const USUAL_MEMORY: usize = 1 << 30;

pub(super) struct Coach {
    /// They bound the rules within one move too.
    pub(super) limits: Limits,
    pub(super) search: Option<JoinHandle<Outlook>>,
    cancel: Cancel,
    /// Unknown while it thinks.
    pub(super) outlook: Outlook,
}

impl Coach {
    pub(super) fn new(arguments: &LimitArguments) -> Self {
        let whole = (arguments.max_memory).unwrap_or(run::memory().min(2 * USUAL_MEMORY));
        // A cancelled search may still hold its half.
        let limits = run::limits(whole / 2, arguments.time_limit);
        Self {
            limits: limits.expanded(arguments.max_expanded.unwrap_or(u64::MAX)),
            search: None,
            cancel: Cancel::new(),
            outlook: Outlook::Unknown,
        }
    }

    /// Turns to a new position.
    pub(super) fn consider(&mut self, adviser: Adviser<'static>) {
        mem::take(&mut self.cancel).cancel();
        let limits = self.limits.clone().cancelled_by(&self.cancel);
        self.search = run::new_thread().spawn(move || adviser(&limits)).ok();
        self.outlook = Outlook::Unknown;
    }

    /// Takes in the result of a search that has ended, and says whether there was one.
    pub(super) fn listen(&mut self) -> bool {
        let Some(search) = self.search.take_if(|search| search.is_finished()) else {
            return false;
        };
        self.outlook = search.join().unwrap_or_else(|it| panic::resume_unwind(it));
        true
    }
}

impl Drop for Coach {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
