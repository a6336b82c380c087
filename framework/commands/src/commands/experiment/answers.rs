//! Known optima: a line for each case, as `solve` prints them.

use std::fmt::{self, Display};
use std::path::Path;

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::value::RawValue;
use statewalk::wording::{counted, truncated};
use statewalk_erased::AnyCost;
use statewalk_kit::Input;

use crate::output::{Failure, Number, Result, file};
use crate::running::values;

/// A case's lowest cost, or `None` if it is unsolvable, which is written -1.
#[derive(Clone, Copy)]
pub(crate) struct Optimum(pub(crate) Option<AnyCost>);

impl Optimum {
    fn parse(text: &str) -> Option<Number<Self>> {
        let cost = values::cost(text).ok();
        (cost.is_some() || text == "-1").then_some(Number(Self(cost)))
    }
}

impl Display for Optimum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(cost) => cost.fmt(formatter),
            None => formatter.write_str("-1"),
        }
    }
}

/// It takes the digits themselves, since a whole cost may have more than an `f64` holds.
impl<'de> Deserialize<'de> for Number<Optimum> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let optimum = Optimum::parse(<&RawValue>::deserialize(deserializer)?.get());
        optimum.ok_or_else(|| Error::custom("a `cost` must be a number from 0 up"))
    }
}

impl<'de> Deserialize<'de> for Number<AnyCost> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Number(Optimum(cost)) = Deserialize::deserialize(deserializer)?;
        (cost.map(Self)).ok_or_else(|| Error::custom("a `cost` cannot be -1"))
    }
}

pub(crate) struct Answers {
    /// Such as `a.txt holds 5 answers`.
    summary: String,
    optima: Vec<Option<Number<Optimum>>>,
}

impl Answers {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        file::note_input(path).map_err(Failure::bad_input)?;
        let (mut input, mut optima, mut gap) = (Input::open(path)?, Vec::new(), None);
        while let Some(line) = input.line()? {
            let text = line.text().split('#').next().unwrap_or_default().trim();
            if line.is_blank() && !optima.is_empty() {
                gap.get_or_insert(line.place());
            } else if let Some(place) = gap.filter(|_| !text.is_empty()) {
                let cause = "this line is blank: remove it, or write ? for an unknown answer";
                return Err(input.error(place, cause).into());
            } else if matches!(text, "?" | "!" | "NA") || Optimum::parse(text).is_some() {
                optima.push(Optimum::parse(text));
            } else if !text.is_empty() {
                let rule = "a line must hold one cost, -1 or ?, as `solve` prints them";
                let cause = format!("{rule}, not \"{}\"", truncated(text, 40));
                return Err(line.error(cause).into());
            }
        }
        let summary = format!("{} holds {}", input.name(), counted(optima.len(), "answer"));
        Ok(Self { summary, optima })
    }

    /// The optimum of the case with this number, unless the file has `?`.
    pub(crate) fn of(&self, case: u64) -> Result<Option<Number<Optimum>>> {
        let Self { summary, optima } = self;
        match optima.get(usize::try_from(case.wrapping_sub(1)).unwrap_or(usize::MAX)) {
            Some(&optimum) => Ok(optimum),
            None => bail!("{summary}, so there is none for case {case}; write ? if it is unknown"),
        }
    }

    /// Refuses answers that are left over after so many cases: they may be those of other input.
    pub(crate) fn require_used(&self, count: u64) -> Result {
        let (summary, cases) = (&self.summary, counted(count, "case"));
        if self.optima.len() as u64 > count {
            bail!("{summary}, for {cases}; if the first are meant, add --case 1-{count}");
        }
        Ok(())
    }
}
