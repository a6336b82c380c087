//! Known optima: a line for each case, as `solve` prints them.

use std::path::Path;

use statewalk::Guarantee;
use statewalk::wording::{counted, truncated};
use statewalk_erased::Ending;
use statewalk_kit::{Input, ReadError};

use crate::output::Failure;
use crate::running::values;

pub(crate) struct Answers {
    pub(crate) name: String,
    pub(crate) optima: Vec<Option<Ending>>,
}

impl Answers {
    pub(crate) fn read(path: &Path) -> Result<Self, ReadError> {
        let mut input = Input::open(path)?;
        let (mut optima, mut gap) = (Vec::new(), None);
        while let Some(line) = input.line()? {
            let text = line.text().split('#').next().unwrap_or_default().trim();
            if line.is_blank() && !optima.is_empty() {
                gap.get_or_insert(line.place());
            } else if let Some(place) = gap.filter(|_| !text.is_empty()) {
                let cause = "this line is blank: remove it, or write ? for an unknown answer";
                return Err(input.error(place, cause));
            } else if matches!(text, "?" | "!" | "NA") {
                optima.push(None);
            } else if !text.is_empty() {
                optima.push(Some(optimum(text).ok_or_else(|| {
                    line.error(format_args!(
                        "a line must hold one cost, -1 or ?, as `solve` prints them, not \"{}\"",
                        truncated(text, 40)
                    ))
                })?));
            }
        }
        let name = input.name().to_owned();
        Ok(Self { name, optima })
    }

    /// The optimum of the case with this number, unless the file has `?`.
    pub(crate) fn of(&self, number: u64) -> Result<Option<Ending>, Failure> {
        let index = usize::try_from(number.wrapping_sub(1)).ok();
        let optimum = index.and_then(|index| self.optima.get(index));
        optimum.copied().ok_or_else(|| {
            Failure::bad_input(format_args!(
                "{} holds {}, so there is none for case {number}; write ? for an unknown one",
                self.name,
                counted(self.optima.len(), "answer")
            ))
        })
    }
}

/// A cost, or -1.
pub(super) fn optimum(text: &str) -> Option<Ending> {
    let solved = |cost| Ending::Solved(cost, Guarantee::Optimal);
    match text {
        "-1" => Some(Ending::Unsolvable),
        _ => values::cost(text).ok().map(solved),
    }
}
