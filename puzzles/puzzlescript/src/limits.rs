//! How large a game may be, and how long a move may take. `docs/puzzlescript.md` lists them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use statewalk::{Budget, Limits, Reason, StopReason};

use crate::diagnostic::{self, Spot};

pub(crate) const MAX_TEXT_BYTES: usize = 4 << 20;
pub(crate) const MAX_OBJECTS: usize = 2_000;
/// Concrete rules, counted before the identical and the impossible are dropped.
const MAX_RULES: usize = 200_000;
/// Mentions of an object or a cell, once all names and rules are spelled out.
const MAX_TERMS: usize = 20_000_000;
const MAX_CELLS: usize = 100_000;
/// A level has a table entry for each object in each cell.
const MAX_CELLS_TIMES_OBJECTS: usize = 20_000_000;
/// A level has a bit for each cell that each bracket of a concrete rule could match at.
const MAX_CELLS_TIMES_BRACKETS: usize = 1_000_000_000;

// These three are part of the language: the reference engine has them.
pub(crate) const MAX_RIGID_GROUPS: usize = 30;
pub(crate) const MAX_PASSES: usize = 200;
pub(crate) const MAX_JUMPS: usize = 200;

/// The turns of one move.
const MAX_TURNS: usize = 100_000;
/// The work of one move. A step tests or writes about one word of the board.
const MAX_STEPS: usize = 1_000_000_000;

/// The matches of one rule that are listed at once.
const MAX_MATCHES: usize = 4_000_000;
/// The ways in which the random choices of one move can fall.
pub(crate) const MAX_OUTCOMES: usize = 100_000;

/// What keeping a match or a word counts for, which holds a move to about a hundred megabytes.
const STEPS_TO_KEEP: usize = 128;
/// A move looks at the user's limits this often, which is every few milliseconds.
const STEPS_BETWEEN_TESTS: usize = 1 << 22;

/// A search cannot be resumed after a halt, so the short time limit of one slice must not cause one.
const LEAST_TIME: Duration = Duration::from_millis(20);

/// What the compiler has made so far.
#[derive(Default)]
pub(crate) struct Size {
    rules: usize,
    terms: usize,
}

impl Size {
    pub(crate) fn add_rules(&mut self, count: usize, spot: Spot) -> diagnostic::Result<()> {
        self.rules = self.rules.saturating_add(count);
        self.add_terms(0, spot)
    }

    pub(crate) fn add_terms(&mut self, count: usize, spot: Spot) -> diagnostic::Result<()> {
        self.terms = self.terms.saturating_add(count);
        let (limit, what) = match (self.rules > MAX_RULES, self.terms > MAX_TERMS) {
            (true, _) => (MAX_RULES, "rules"),
            (_, true) => (MAX_TERMS, "terms"),
            _ => return Ok(()),
        };
        Err(spot.says(format_args!(
            "with this line, the game expands to more than the limit of {limit} {what}"
        )))
    }
}

/// Why a level of so many `cells` is too large for a game of so many `objects` and `brackets`.
pub(crate) fn level_excess(cells: usize, objects: usize, brackets: usize) -> Option<String> {
    let (count, what, limit) = if cells > MAX_CELLS {
        return Some(format!("this level is over the limit of {MAX_CELLS} cells"));
    } else if objects > MAX_CELLS_TIMES_OBJECTS / cells {
        (objects, "objects", MAX_CELLS_TIMES_OBJECTS)
    } else {
        (brackets, "brackets", MAX_CELLS_TIMES_BRACKETS)
    };
    let product = format!("this level's {cells} cells times the game's {count} {what}");
    (count > limit / cells).then(|| format!("{product} are over the limit of {limit}"))
}

/// Why a move was given up, or a level not made ready. Where it leads is then unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A chain of `again` turns neither ended nor repeated itself.
    TooManyTurns,
    TooManySteps,
    TooManyMatches,
    TooManyOutcomes,
    // The user's limits.
    Time,
    Memory,
    Cancelled,
    /// The move has several outcomes.
    Chance,
    /// A tick changes the position.
    Clock,
    /// Other random choices have led here before. Only this one outcome is given up.
    Known,
}

impl Halt {
    /// The limit of the language that was passed, if it was one.
    pub(crate) fn failure(self) -> Option<String> {
        let (limit, what) = match self {
            Self::TooManyTurns => (MAX_TURNS, "again turns without repeating itself"),
            Self::TooManySteps => (MAX_STEPS, "steps of matching rules"),
            Self::TooManyMatches => (MAX_MATCHES, "matches of one rule"),
            Self::TooManyOutcomes => (MAX_OUTCOMES, "outcomes of random choices"),
            _ => return None,
        };
        Some(format!("a move passed the limit of {limit} {what}"))
    }

    pub(crate) fn stop_reason(self) -> Option<StopReason> {
        Some(match self {
            Self::Time => StopReason::Time,
            Self::Memory => StopReason::Memory,
            Self::Cancelled => StopReason::Cancelled,
            Self::Chance => StopReason::Rules(&Reason {
                name: "chance",
                message: "the answer may depend on chance; \
                          with --set chance=lucky, each choice falls as the player would wish",
            }),
            Self::Clock => StopReason::Rules(&Reason {
                name: "clock",
                message: "the answer may depend on the clock; \
                          with --set clock=wait, a tick is a move",
            }),
            _ => return None,
        })
    }
}

/// Why a level has held a move back, if it has. No search that was going on can claim anything then.
#[derive(Default)]
pub(crate) struct Alarm {
    /// It is asked before each expansion, so the usual answer takes no lock.
    is_set: AtomicBool,
    /// The first halt, and whether a search has been told of it.
    halt: Mutex<Option<(Halt, bool)>>,
}

impl Alarm {
    #[cold]
    pub(crate) fn raise(&self, halt: Halt) {
        let mut first = self.halt.lock().unwrap_or_else(PoisonError::into_inner);
        first.get_or_insert((halt, false));
        self.is_set.store(true, Ordering::Release);
    }

    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        self.is_set.load(Ordering::Acquire)
    }

    /// The halt, for a search that is to end with it.
    #[inline]
    pub(crate) fn report(&self) -> Option<Halt> {
        self.is_set().then_some(())?;
        let mut first = self.halt.lock().unwrap_or_else(PoisonError::into_inner);
        let (halt, is_reported) = first.as_mut()?;
        *is_reported = true;
        Some(*halt)
    }

    /// Forgets that an earlier search has reached a limit of its own. One that has not heard of its
    /// halt yet is still going on, on another thread.
    pub(crate) fn forget_limit(&self) {
        let mut first = self.halt.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((Halt::Time | Halt::Memory | Halt::Cancelled, true)) = *first {
            *first = None;
            self.is_set.store(false, Ordering::Release);
        }
    }
}

/// The user's limits on the work that is going on in a level. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Watch(Arc<Mutex<Option<Budget>>>);

impl Watch {
    /// Starts the clock of `limits`, in place of any before.
    pub(crate) fn obey(&self, limits: &Limits) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(limits.start());
    }

    /// Whether work that holds `bytes` may go on.
    pub(crate) fn test(&self, bytes: usize) -> Result<(), Halt> {
        let budget = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(budget) = budget.as_ref() else {
            return Ok(());
        };
        match budget.test(bytes) {
            Ok(()) => Ok(()),
            Err(StopReason::Time) if budget.elapsed() < LEAST_TIME => Ok(()),
            Err(StopReason::Memory) => Err(Halt::Memory),
            Err(StopReason::Time) => Err(Halt::Time),
            Err(_) => Err(Halt::Cancelled),
        }
    }
}

/// What one move has used so far.
#[derive(Default)]
pub(crate) struct Effort {
    pub(crate) watch: Watch,
    pub(crate) turns: usize,
    pub(crate) steps: usize,
    /// The steps at the last look at the limits.
    tested_at: usize,
    /// Words of memory.
    kept: usize,
    /// The most matches that a rule has had. Their lists stay allocated.
    listed: usize,
}

impl Effort {
    pub(crate) fn reset(&mut self) {
        (self.turns, self.steps, self.tested_at, self.kept) = (0, 0, 0, 0);
    }

    pub(crate) fn add_turn(&mut self, steps: usize) -> Result<(), Halt> {
        self.turns += 1;
        if self.turns > MAX_TURNS {
            return Err(Halt::TooManyTurns);
        }
        self.add_steps(steps)
    }

    pub(crate) fn add_kept(&mut self, words: usize) -> Result<(), Halt> {
        self.kept = self.kept.saturating_add(words);
        self.add_steps(words.saturating_mul(STEPS_TO_KEEP))
    }

    /// Notes `count` more matches of a rule, which now has `total`.
    pub(crate) fn add_matches(&mut self, count: usize, total: usize) -> Result<(), Halt> {
        if total > MAX_MATCHES {
            return Err(Halt::TooManyMatches);
        }
        self.listed = self.listed.max(total);
        self.add_steps(count.saturating_mul(STEPS_TO_KEEP))
    }

    pub(crate) fn add_steps(&mut self, count: usize) -> Result<(), Halt> {
        self.steps = self.steps.saturating_add(count);
        if self.steps - self.tested_at > STEPS_BETWEEN_TESTS {
            return self.test();
        }
        Ok(())
    }

    #[cold]
    fn test(&mut self) -> Result<(), Halt> {
        if self.steps > MAX_STEPS {
            return Err(Halt::TooManySteps);
        }
        self.tested_at = self.steps;
        // A list may have twice the room that it uses.
        let bytes = size_of::<u64>() * self.kept + size_of::<[u32; 3]>() * self.listed;
        self.watch.test(2 * bytes)
    }
}
