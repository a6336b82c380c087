//! Which cases the user asked for.

use std::str::FromStr;

/// Case numbers such as `2`, `5-9` or `20-`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseRange {
    first: u64,
    last: Option<u64>,
}

impl CaseRange {
    pub(crate) fn only(first: u64) -> Self {
        let last = Some(first);
        Self { first, last }
    }
}

/// Every case that is in any of the ranges, or all cases if there are none.
#[derive(Clone, Debug)]
pub(crate) struct Selection(pub(crate) Vec<CaseRange>);

impl Selection {
    #[inline]
    pub(crate) fn contains(&self, number: u64) -> bool {
        let holds = |it: &CaseRange| (it.first..=it.last.unwrap_or(number)).contains(&number);
        self.0.is_empty() || self.0.iter().any(holds)
    }

    /// Whether no case after this one is wanted.
    #[inline]
    pub(crate) fn ends_at(&self, number: u64) -> bool {
        let is_over = |range: &CaseRange| range.last.is_some_and(|last| last <= number);
        !self.0.is_empty() && self.0.iter().all(is_over)
    }

    /// The highest number that was typed, which the input must reach.
    pub(crate) fn highest_named(&self) -> u64 {
        let named = self.0.iter().map(|range| range.last.unwrap_or(range.first));
        named.max().unwrap_or(0)
    }
}

impl FromStr for CaseRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| match text.trim().parse() {
            Ok(0) => Err("cases are counted from 1".to_owned()),
            Ok(number) => Ok(number),
            Err(_) => Err("write numbers and ranges such as 2,5-9 or 20-".to_owned()),
        };
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let last = Some(last).filter(|last| !last.trim().is_empty());
        match (number(first)?, last.map(number).transpose()?) {
            (first, Some(last)) if last < first => Err(format!("{first}-{last} runs backward")),
            (first, last) => Ok(Self { first, last }),
        }
    }
}
