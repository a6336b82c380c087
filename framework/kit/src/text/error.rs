//! Places in an input, and the errors and warnings that name them.

use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use super::printable;

/// A character's place in an [`Input`](super::Input). Keep one to blame it later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Bytes of tidied text before it.
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Place {
    pub(crate) const START: Self = Self {
        offset: 0,
        line: 1,
        column: 1,
    };

    /// The line, counted from 1.
    pub fn line(self) -> u64 {
        self.line
    }

    /// The column, counted from 1 in visible characters. A tab is one.
    pub fn column(self) -> u64 {
        self.column
    }

    /// The first column of the line that is `lines` further on, `bytes` from here.
    #[inline]
    pub(crate) fn lines_later(self, lines: u64, bytes: usize) -> Self {
        Self {
            offset: self.offset + bytes as u64,
            line: self.line + lines,
            column: 1,
        }
    }

    /// The place after `text`, which begins here and may hold several lines.
    #[must_use]
    pub fn after_lines(self, text: &str) -> Self {
        let (lines, last) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        match lines.matches('\n').count() {
            0 => self.after(last),
            count => self.lines_later(count as u64, lines.len()).after(last),
        }
    }

    /// The place after `text`, which begins here and holds no line end.
    #[inline]
    #[must_use]
    pub fn after(self, text: &str) -> Self {
        let characters = if text.is_ascii() {
            text.len()
        } else {
            text.chars().count()
        };
        Self {
            offset: self.offset + text.len() as u64,
            line: self.line,
            column: self.column + characters as u64,
        }
    }
}

/// The part of a line around a place, ready to print.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    before: String,
    after: String,
}

impl Excerpt {
    /// Characters shown on each side of the place.
    const REACH: usize = 48;

    pub(super) fn around(text: &str, index: usize) -> Option<Self> {
        let (before, after) = text.split_at_checked(index)?;
        let side = |characters: &mut dyn Iterator<Item = char>| {
            let line = characters.take_while(|&character| character != '\n');
            let line = line.map(|character| if character == '\t' { ' ' } else { character });
            let mut shown: Vec<char> = line.take(Self::REACH + 1).collect();
            if shown.len() > Self::REACH {
                shown.splice(Self::REACH.., ['.'; 3]);
            }
            shown
        };
        let before: String = side(&mut before.chars().rev()).into_iter().rev().collect();
        let after: String = side(&mut after.chars()).into_iter().collect();
        (!before.is_empty() || !after.is_empty()).then(|| Self {
            before: printable(&before).into_owned(),
            after: printable(after.trim_end()).into_owned(),
        })
    }
}

#[derive(Debug)]
struct Message {
    name: String,
    place: Option<Place>,
    cause: String,
}

impl Message {
    fn new(name: &str, place: Option<Place>, cause: impl fmt::Display) -> Self {
        let cause = printable(&cause.to_string()).into_owned();
        Self {
            name: printable(name).into_owned(),
            place,
            cause,
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        if let Some(place) = self.place {
            write!(formatter, ":{}:{}", place.line, place.column)?;
        }
        write!(formatter, ": {}", self.cause)
    }
}

/// Why reading ended early: bad input, an I/O error, or a [stop](Self::stop).
///
/// It prints the place, the cause and the line, all safe for a terminal:
///
/// ```text
/// maze.txt:4:5: O is not a cell; cells are 0 to 4
///   4 | 1 1 O
///     |     ^
/// ```
pub struct ReadError(Option<Box<Failure>>);

struct Failure {
    message: Message,
    excerpt: Option<Excerpt>,
    is_io: bool,
    is_skippable: bool,
}

impl ReadError {
    /// Not a fault: what the consumer of cases returns when it wants no more, so that `?` ends
    /// the reader's loop.
    pub fn stop() -> Self {
        Self(None)
    }

    /// Whether this is [`stop`](Self::stop).
    pub fn is_stop(&self) -> bool {
        self.0.is_none()
    }

    /// The line at fault, counted from 1, unless the error concerns the whole input.
    pub fn line(&self) -> Option<u64> {
        self.0.as_ref()?.message.place.map(Place::line)
    }

    /// The column at fault, counted from 1, unless the error concerns the whole input.
    pub fn column(&self) -> Option<u64> {
        self.0.as_ref()?.message.place.map(Place::column)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        self.0
            .as_ref()
            .map_or("reading was stopped", |failure| &failure.message.cause)
    }

    /// Whether no more can be read, whatever is made of the text so far.
    pub(crate) fn is_final(&self) -> bool {
        self.0.as_ref().is_none_or(|failure| failure.is_io)
    }

    /// Whether the reader offered to [skip](super::Input::skip_case) the case at fault.
    #[doc(hidden)]
    pub fn is_skippable(&self) -> bool {
        self.0.as_ref().is_some_and(|failure| failure.is_skippable)
    }

    pub(super) fn skippable(mut self) -> Self {
        if let Some(failure) = &mut self.0 {
            failure.is_skippable = true;
        }
        self
    }

    #[cold]
    pub(super) fn new(
        name: &str,
        place: Option<Place>,
        excerpt: Option<Excerpt>,
        cause: impl fmt::Display,
    ) -> Self {
        let message = Message::new(name, place, cause);
        Self(Some(Box::new(Failure {
            message,
            excerpt,
            is_io: false,
            is_skippable: false,
        })))
    }

    pub(super) fn io(name: &str, error: &io::Error) -> Self {
        let message = Message::new(name, None, format_args!("cannot be read: {error}"));
        Self(Some(Box::new(Failure {
            message,
            excerpt: None,
            is_io: true,
            is_skippable: false,
        })))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(failure) = &self.0 else {
            return formatter.write_str(self.cause());
        };
        write!(formatter, "{}", failure.message)?;
        if let (Some(line), Some(Excerpt { before, after })) = (self.line(), &failure.excerpt) {
            let margin = " ".repeat(line.to_string().len());
            let indent = " ".repeat(before.width());
            write!(
                formatter,
                "\n  {line} | {before}{after}\n  {margin} | {indent}^"
            )?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that `unwrap` and a failing `main` show the line.
impl fmt::Debug for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for ReadError {}

/// Something odd in an input, which leaves no doubt of its answers. It prints as `FILE:LINE:COLUMN: cause`,
/// safe for a terminal.
#[derive(Debug)]
pub struct Warning(Message);

impl Warning {
    pub(super) fn new(name: &str, place: Place, cause: impl fmt::Display) -> Self {
        Self(Message::new(name, Some(place), cause))
    }

    /// The place that it concerns.
    pub fn place(&self) -> Place {
        self.0.place.unwrap_or(Place::START)
    }

    /// What is odd, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
