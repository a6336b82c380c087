//! A counterexample, and catching the panics that are one.

use std::fmt::{self, Debug, Display, Formatter};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::wording::{counted, one_line, shown};

/// A long route shows this many states from its beginning, and from its end.
const SHOWN: (usize, usize) = (4, 8);

/// A counterexample to a promise. States and actions appear in their `Debug` form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) message: String,
    pub(super) states: Vec<String>,
    pub(super) actions: Vec<String>,
    /// A state at fault to which no route is known.
    pub(super) stray: Option<String>,
}

impl Fault {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            states: Vec::new(),
            actions: Vec::new(),
            stray: None,
        }
    }

    pub(super) fn stray(state: &impl Debug, message: impl Into<String>) -> Self {
        Self {
            stray: Some(shown(state)),
            ..Self::new(message)
        }
    }

    /// What is wrong, with the numbers.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The state at fault, if one is.
    pub fn state(&self) -> Option<&str> {
        self.stray.as_deref().or_else(|| Some(self.states.last()?))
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
        let hidden = SHOWN.0..self.states.len().saturating_sub(SHOWN.1);
        let actions = self
            .actions
            .iter()
            .map(|it| if it == "()" { "then" } else { it });
        let rows = std::iter::once("start").chain(actions).zip(&self.states);
        let is_shown = |&(row, _): &(usize, _)| hidden.len() < 2 || !hidden.contains(&row);
        let rows: Vec<_> = rows.enumerate().filter(is_shown).collect();
        let widths = rows.iter().map(|(_, (action, _))| action.chars().count());
        let width = widths.max().unwrap_or(0);
        for (row, (action, state)) in rows {
            if row == hidden.end && hidden.len() >= 2 {
                write!(formatter, "\n  ... {} more moves", hidden.len())?;
            }
            write!(formatter, "\n  {action:width$}  {state}")?;
        }
        Ok(())
    }
}

/// Runs the problem's code. A panic becomes a sentence that blames `culprit`.
pub(super) fn guarded<T>(culprit: &str, run: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        format!(
            "{culprit} panicked: {}",
            one_line(text.unwrap_or("no message"))
        )
    })
}
