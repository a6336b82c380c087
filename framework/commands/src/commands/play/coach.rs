//! Working out, behind the game, whether and how it can still be won.

use std::mem;
use std::panic::resume_unwind;
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use statewalk::{Cancel, Limits};
use statewalk_erased::{Advice, Adviser, AnyCost};

use crate::running::limits::{LimitArguments, STACK_BYTES};

/// How long the best way is sought before any way will do.
const TIME_FOR_BEST: Duration = Duration::from_secs(2);
/// The weight on the heuristic after that.
const HASTE: f64 = 5.0;
/// For one search, unless the user gives a limit.
const USUAL_MEMORY: usize = 1 << 30;

/// What is known of the present position.
pub(super) enum Outlook {
    Thinking,
    /// These moves win.
    Winnable {
        plan: Vec<String>,
        /// What they cost from where they were found, if that is the optimum.
        optimum: Option<AnyCost>,
    },
    Lost,
    /// The search failed, for this reason.
    Failed(String),
    /// A limit ended the search.
    Unknown,
}

pub(super) struct Coach<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    pub(super) limits: Limits,
    search: Option<ScopedJoinHandle<'scope, Outlook>>,
    cancel: Cancel,
    pub(super) outlook: Outlook,
}

impl<'scope, 'env> Coach<'scope, 'env> {
    pub(super) fn new(scope: &'scope Scope<'scope, 'env>, arguments: &LimitArguments) -> Self {
        // A cancelled search may still hold its half.
        let memory = arguments
            .max_memory
            .unwrap_or(arguments.memory().min(2 * USUAL_MEMORY))
            / 2;
        let limits = Limits::new()
            .memory(memory)
            .expanded(arguments.max_expanded.unwrap_or(u64::MAX));
        Self {
            scope,
            limits: arguments.time_limit.into_iter().fold(limits, Limits::time),
            search: None,
            cancel: Cancel::new(),
            outlook: Outlook::Thinking,
        }
    }

    /// Turns to a new position.
    pub(super) fn consider(&mut self, adviser: Adviser<'env>) {
        mem::take(&mut self.cancel).cancel();
        let limits = self.limits.clone().cancelled_by(&self.cancel);
        let think = move || {
            let budget = limits.start();
            let best = adviser(&limits.time(TIME_FOR_BEST), 1.0);
            let is_best = best.is_some();
            match best.or_else(|| adviser(&budget.left(), HASTE)) {
                Some(Advice::Plan(plan, cost)) => Outlook::Winnable {
                    plan,
                    optimum: is_best.then_some(cost),
                },
                Some(Advice::Lost) => Outlook::Lost,
                Some(Advice::Failed(cause)) => Outlook::Failed(cause),
                None => Outlook::Unknown,
            }
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        self.search = thread.spawn_scoped(self.scope, think).ok();
        self.outlook = match self.search {
            Some(_) => Outlook::Thinking,
            None => Outlook::Unknown,
        };
    }

    /// Notes the move `name`, and says whether the plan foresaw it, so that no search is needed.
    pub(super) fn foresaw(&mut self, name: &str) -> bool {
        let Outlook::Winnable { plan, .. } = &mut self.outlook else {
            return false;
        };
        let is_planned = begins_with(plan, name);
        if is_planned {
            plan.drain(..name.lines().count());
        }
        is_planned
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

/// Whether the move `name`, which may be listed as several, comes first in `plan`.
pub(super) fn begins_with(plan: &[String], name: &str) -> bool {
    let count = name.lines().count();
    count > 0 && plan.iter().take(count).map(String::as_str).eq(name.lines())
}
