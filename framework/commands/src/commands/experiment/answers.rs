//! Known optima: a line for each case, as `solve` prints them.

use std::fmt::{self, Display};
use std::path::Path;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use statewalk::wording::{counted, truncated};
use statewalk_erased::AnyCost;
use statewalk_kit::Input;

use crate::output::json::Number;
use crate::output::{Failure, overwriting};
use crate::running::values;

/// A case's lowest cost, or `None` if it is unsolvable, which is written -1.
#[derive(Clone, Copy)]
pub(crate) struct Optimum(pub(crate) Option<AnyCost>);

impl Optimum {
    fn parse(text: &str) -> Option<Self> {
        let cost = values::cost(text).ok();
        (cost.is_some() || text == "-1").then_some(Self(cost))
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
        (optimum.map(Self)).ok_or_else(|| Error::custom("a `cost` must be a number from 0 up"))
    }
}

impl<'de> Deserialize<'de> for Number<AnyCost> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Number(Optimum(cost)) = Deserialize::deserialize(deserializer)?;
        (cost.map(Self)).ok_or_else(|| Error::custom("a `cost` cannot be -1"))
    }
}

impl<'de> Deserialize<'de> for Number<f64> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(Self)
    }
}

pub(crate) struct Answers {
    name: String,
    optima: Vec<Option<Optimum>>,
}

impl Answers {
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        overwriting::note_input(path).map_err(Failure::bad_input)?;
        let mut input = Input::open(path)?;
        let (mut optima, mut gap) = (Vec::new(), None);
        while let Some(line) = input.line()? {
            let text = line.text().split('#').next().unwrap_or_default().trim();
            if line.is_blank() && !optima.is_empty() {
                gap.get_or_insert(line.place());
            } else if let Some(place) = gap.filter(|_| !text.is_empty()) {
                let cause = "this line is blank: remove it, or write ? for an unknown answer";
                return Err(input.error(place, cause).into());
            } else if matches!(text, "?" | "!" | "NA") {
                optima.push(None);
            } else if !text.is_empty() {
                optima.push(Some(Optimum::parse(text).ok_or_else(|| {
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
    pub(crate) fn of(&self, number: u64) -> Result<Option<Number<Optimum>>, Failure> {
        let index = usize::try_from(number.wrapping_sub(1)).ok();
        let optimum = index.and_then(|index| self.optima.get(index));
        optimum.map(|it| it.map(Number)).ok_or_else(|| {
            self.refusal(format_args!(
                "so there is none for case {number}; write ? for an unknown one"
            ))
        })
    }

    /// Refuses answers that are left over after all the `cases`: they may be those of other input.
    pub(crate) fn require_used(&self, cases: u64) -> Result<(), Failure> {
        if self.optima.len() as u64 <= cases {
            return Ok(());
        }
        Err(self.refusal(format_args!(
            "for {}; if the first are meant, add --case 1-{cases}",
            counted(cases, "case")
        )))
    }

    fn refusal(&self, cause: impl Display) -> Failure {
        let (name, answers) = (&self.name, counted(self.optima.len(), "answer"));
        Failure::bad_input(format_args!("{name} holds {answers}, {cause}"))
    }
}
