//! A counterexample, and catching the panics that are one.

use std::fmt::{self, Display, Formatter};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::wording::{counted, one_line};

/// A long route shows this many states from its beginning, and from its end.
const SHOWN: (usize, usize) = (4, 8);

/// A counterexample to a promise. States and actions appear in their `Debug` form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fault {
    pub(super) message: String,
    pub(super) state: Option<String>,
    pub(super) states: Vec<String>,
    pub(super) actions: Vec<String>,
}

/// Why a test ended without a pass.
pub(super) enum Halt {
    /// The problem does not make the promise. It holds a detail, which may be empty.
    NotOffered(&'static str),
    Broken(Fault),
}

pub(super) const NOT_OFFERED: Halt = Halt::NotOffered("");

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Broken(fault)
    }
}

impl Fault {
    pub(super) fn new(message: String) -> Self {
        Self {
            message,
            ..Self::default()
        }
    }

    /// What is wrong, with the numbers.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The state at fault, if one is.
    pub fn state(&self) -> Option<&str> {
        self.state.as_deref()
    }

    /// A short route from a start to the state at fault. It is empty if none is known.
    pub fn states(&self) -> &[String] {
        &self.states
    }

    /// The actions of that route. Action `i` leads from state `i` to state `i + 1`.
    pub fn actions(&self) -> &[String] {
        &self.actions
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.message)?;
        let Some(state) = self.state() else {
            return Ok(());
        };
        write!(formatter, "\nstate: {state}")?;
        match self.states.len() {
            0 => return Ok(()),
            1 => return write!(formatter, " (a start)"),
            len => write!(formatter, "\nreached in {}:", counted(len - 1, "move"))?,
        }
        let name = |row: usize| match row.checked_sub(1).map(|it| self.actions[it].as_str()) {
            None => "start",
            Some("()") => "then",
            Some(action) => action,
        };
        let hidden = SHOWN.0..self.states.len().saturating_sub(SHOWN.1);
        let rows = (0..self.states.len()).filter(|row| hidden.len() < 2 || !hidden.contains(row));
        let width = (rows.clone()).fold(0, |most, row| name(row).chars().count().max(most));
        for row in rows {
            if row == hidden.end && hidden.len() >= 2 {
                write!(formatter, "\n  ... {} more moves", hidden.len())?;
            }
            write!(formatter, "\n  {:width$}  {}", name(row), self.states[row])?;
        }
        Ok(())
    }
}

/// Runs the problem's code. A panic becomes the end of a sentence.
pub(super) fn guarded<T>(run: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        format!("panicked: {}", one_line(text.unwrap_or("no message")))
    })
}
