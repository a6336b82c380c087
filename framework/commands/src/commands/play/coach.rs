//! Working out, behind the game, whether and how it can still be won.

use std::mem;
use std::panic::resume_unwind;
use std::thread::{self, Scope, ScopedJoinHandle};

use statewalk::{Cancel, Limits};
use statewalk_erased::{Adviser, Outlook};

use crate::running::limits::{LimitArguments, STACK_BYTES};

/// For one search, unless the user gives a limit.
const USUAL_MEMORY: usize = 1 << 30;

pub(super) struct Coach<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    pub(super) limits: Limits,
    search: Option<ScopedJoinHandle<'scope, Outlook>>,
    cancel: Cancel,
    /// Unknown while it thinks.
    pub(super) outlook: Outlook,
}

impl<'scope, 'env> Coach<'scope, 'env> {
    pub(super) fn new(scope: &'scope Scope<'scope, 'env>, arguments: &LimitArguments) -> Self {
        let whole = (arguments.max_memory).unwrap_or(arguments.memory().min(2 * USUAL_MEMORY));
        // A cancelled search may still hold its half.
        let limits = Limits::new().memory(whole / 2);
        let limits = limits.expanded(arguments.max_expanded.unwrap_or(u64::MAX));
        Self {
            scope,
            limits: arguments.time_limit.into_iter().fold(limits, Limits::time),
            search: None,
            cancel: Cancel::new(),
            outlook: Outlook::Unknown,
        }
    }

    /// Turns to a new position.
    pub(super) fn consider(&mut self, adviser: Adviser<'env>) {
        mem::take(&mut self.cancel).cancel();
        let limits = self.limits.clone().cancelled_by(&self.cancel);
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        self.search = thread
            .spawn_scoped(self.scope, move || adviser(&limits))
            .ok();
        self.outlook = Outlook::Unknown;
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    /// Takes in the result of a search that has ended, and says whether there was one.
    pub(super) fn listen(&mut self) -> bool {
        let Some(search) = self.search.take_if(|search| search.is_finished()) else {
            return false;
        };
        self.outlook = search.join().unwrap_or_else(|panic| resume_unwind(panic));
        true
    }
}

impl Drop for Coach<'_, '_> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
