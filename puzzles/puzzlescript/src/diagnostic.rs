//! The words of a game's text, and what the compiler has to say about them.

use std::fmt::{self, Display};

use statewalk_kit::nearest_name;

/// A line and a column, counted from 1. A column is a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Spot {
    pub(crate) fn says(self, cause: impl Display) -> Diagnostic {
        let cause = cause.to_string();
        Diagnostic { spot: self, cause }
    }
}

/// An error or a warning.
#[derive(Debug)]
pub(crate) struct Diagnostic {
    pub(crate) spot: Spot,
    pub(crate) cause: String,
}

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

/// A word or a whole line in lower case, and where it begins. It prints in quotes, cut short.
#[derive(Clone, Debug, Default)]
pub(crate) struct Word {
    pub(crate) text: String,
    pub(crate) spot: Spot,
}

impl Word {
    /// A sentence that has this word as its subject.
    pub(crate) fn says(&self, predicate: impl Display) -> Diagnostic {
        self.spot.says(format_args!("{self} {predicate}"))
    }

    /// The same, with a hint if the word is much like one of `known`.
    pub(crate) fn unknown<'a>(
        &self,
        predicate: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Diagnostic {
        match nearest_name(&self.text, known.filter(|it| it.len() < 100)) {
            Some(name) => self.says(format_args!("{predicate}; did you mean {name}?")),
            None => self.says(predicate),
        }
    }

    /// What follows the first `bytes` of the text.
    pub(crate) fn after(&self, bytes: usize) -> Self {
        let (text, mut spot) = (self.text[bytes..].to_owned(), self.spot);
        spot.column += self.text[..bytes].chars().count();
        Self { text, spot }
    }

    /// What stands between spaces. Each of `marks` is a word even with no space around it.
    pub(crate) fn split(&self, marks: &[&str]) -> Vec<Self> {
        let mark_at = |text: &str| marks.iter().find(|&&mark| text.starts_with(mark));
        let (mut rest, mut spot, mut words) = (self.text.as_str(), self.spot, Vec::new());
        while let Some(first) = rest.chars().next() {
            let mut ahead = rest.char_indices();
            let end = ahead.find(|&(at, it)| it.is_whitespace() || mark_at(&rest[at..]).is_some());
            let end = end.map_or(rest.len(), |(at, _)| at.max(first.len_utf8()));
            let (text, after) = rest.split_at(mark_at(rest).map_or(end, |mark| mark.len()));
            if !first.is_whitespace() {
                let text = text.to_owned();
                words.push(Self { text, spot });
            }
            (rest, spot.column) = (after, spot.column + text.chars().count());
        }
        words
    }
}

impl Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{:.40}\"", self.text)
    }
}
