//! Places in an input, and the errors and warnings that name them.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use super::printable;

pub(crate) type Result<T, E = ReadError> = std::result::Result<T, E>;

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

    /// The place after `text`, which begins here.
    #[must_use]
    pub fn after(self, text: &str) -> Self {
        let (lines, last) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        match lines.matches('\n').count() {
            0 => self.along(last),
            count => self.lines_later(count as u64, lines.len()).along(last),
        }
    }

    /// The same, where `text` holds no line end.
    #[inline]
    pub(crate) fn along(mut self, text: &str) -> Self {
        let is_ascii = text.is_ascii();
        self.column += if is_ascii {
            text.len()
        } else {
            text.chars().count()
        } as u64;
        self.offset += text.len() as u64;
        self
    }

    /// The place of `part`, which is a slice of the `text` that begins here.
    #[must_use]
    pub fn of(self, part: &str, text: &str) -> Self {
        let index = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        self.after(text.get(..index).unwrap_or(text))
    }
}

/// The part of line `number` that is around byte `index` of `text`, with a caret under that.
pub(super) fn excerpt(text: &str, index: usize, number: u64) -> Option<String> {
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

/// What can be done after an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The text is at fault.
    Text,
    /// So is one case, which its reader offered to skip.
    Skippable,
    /// The source failed.
    Io,
    Stop,
}

/// What is said of an input, all safe for a terminal.
pub(super) struct Message {
    pub(super) kind: Kind,
    place: Option<Place>,
    cause: String,
    /// All that is printed.
    pub(super) text: String,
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
#[derive(thiserror::Error)]
#[error("{}", .0.text)]
pub struct ReadError(pub(super) Box<Message>);

impl ReadError {
    /// An error in the input called `name`.
    #[cold]
    pub(super) fn new(kind: Kind, name: &str, place: Option<Place>, cause: impl Display) -> Self {
        let at = place.map_or(String::new(), |it| format!(":{}:{}", it.line, it.column));
        let cause = printable(&cause.to_string()).into_owned();
        let text = format!("{}{at}: {cause}", printable(name));
        Self(Box::new(Message {
            kind,
            place,
            cause,
            text,
        }))
    }

    pub(super) fn io(name: &str, error: impl Display) -> Self {
        Self::new(
            Kind::Io,
            name,
            None,
            format_args!("cannot be read: {error}"),
        )
    }

    /// Not a fault: what the consumer of cases returns when it wants no more, so that `?` ends
    /// the reader's loop.
    pub fn stop() -> Self {
        Self::new(Kind::Stop, "input", None, "reading was stopped")
    }

    /// Whether this is [`stop`](Self::stop).
    pub fn is_stop(&self) -> bool {
        self.0.kind == Kind::Stop
    }

    /// The line at fault, counted from 1, unless the error concerns the whole input.
    pub fn line(&self) -> Option<u64> {
        self.0.place.map(Place::line)
    }

    /// The column at fault, counted from 1, unless the error concerns the whole input.
    pub fn column(&self) -> Option<u64> {
        self.0.place.map(Place::column)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Whether no more can be read, whatever is made of the text so far.
    pub(crate) fn is_final(&self) -> bool {
        matches!(self.0.kind, Kind::Io | Kind::Stop)
    }

    /// Whether the reader offered to [skip](super::Input::skip_case) the case at fault.
    #[doc(hidden)]
    pub fn is_skippable(&self) -> bool {
        self.0.kind == Kind::Skippable
    }
}

/// The same as `Display`, so that `unwrap` and a failing `main` show the line.
impl fmt::Debug for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

/// Something odd in an input, which leaves no doubt of its answers. It prints as `FILE:LINE:COLUMN: cause`,
/// safe for a terminal.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Warning(pub(super) ReadError);

impl Warning {
    /// The place that it concerns.
    pub fn place(&self) -> Place {
        self.0.0.place.unwrap_or(Place::START)
    }

    /// What is odd, without the place.
    pub fn cause(&self) -> &str {
        self.0.cause()
    }
}
