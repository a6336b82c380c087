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

/// The part of line `number` that is around byte `index` of `text`, with a caret under that.
fn excerpt(text: &str, index: usize, number: u64) -> Option<String> {
    // Characters shown on each side.
    const REACH: usize = 48;
    let side = |characters: &mut dyn Iterator<Item = char>| {
        let line = characters.take_while(|&character| character != '\n');
        let mut shown: Vec<char> = line.take(REACH + 1).collect();
        if shown.len() > REACH {
            shown.splice(REACH.., ['.'; 3]);
        }
        String::from_iter(shown).replace('\t', " ")
    };
    let (before, after) = text.split_at_checked(index)?;
    let before: String = side(&mut before.chars().rev()).chars().rev().collect();
    let line = before.clone() + side(&mut after.chars()).trim_end();
    let margin = " ".repeat(number.to_string().len());
    let (line, indent) = (printable(&line), " ".repeat(printable(&before).width()));
    (!line.is_empty()).then(|| format!("\n  {number} | {line}\n  {margin} | {indent}^"))
}

/// What is said of an input, all safe for a terminal.
#[derive(Debug)]
struct Message {
    /// The file, and the place if there is one.
    origin: String,
    place: Option<Place>,
    cause: String,
    /// The line and a caret under the place, each after a line end.
    excerpt: String,
    is_io: bool,
    is_skippable: bool,
}

impl Message {
    fn new(name: &str, place: Option<Place>, cause: impl fmt::Display) -> Self {
        let at = place.map_or(String::new(), |it| format!(":{}:{}", it.line, it.column));
        Self {
            origin: printable(name).into_owned() + &at,
            place,
            cause: printable(&cause.to_string()).into_owned(),
            excerpt: String::new(),
            is_io: false,
            is_skippable: false,
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}{}", self.origin, self.cause, self.excerpt)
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
pub struct ReadError(Option<Box<Message>>);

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
        self.0.as_ref()?.place.map(Place::line)
    }

    /// The column at fault, counted from 1, unless the error concerns the whole input.
    pub fn column(&self) -> Option<u64> {
        self.0.as_ref()?.place.map(Place::column)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        self.0
            .as_ref()
            .map_or("reading was stopped", |failure| &failure.cause)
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

    /// An error in the input called `name`. Its line is around byte `index` of `text`, if that is
    /// still at hand.
    #[cold]
    pub(super) fn new(
        name: &str,
        place: Option<Place>,
        cause: &str,
        around: Option<(&str, usize)>,
    ) -> Self {
        let mut message = Message::new(name, place, cause);
        let line = place
            .zip(around)
            .and_then(|(place, (text, index))| excerpt(text, index, place.line));
        message.excerpt = line.unwrap_or_default();
        Self(Some(Box::new(message)))
    }

    pub(super) fn io(name: &str, error: &io::Error) -> Self {
        let mut message = Message::new(name, None, format_args!("cannot be read: {error}"));
        message.is_io = true;
        Self(Some(Box::new(message)))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(message) => message.fmt(formatter),
            None => formatter.write_str(self.cause()),
        }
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
