//! Lines, their fields, and the numbers in them.

use std::fmt::Display;
use std::num::IntErrorKind;

use super::{Input, Place, ReadError, is_separator, quoted};

/// `text` as a whole number. A spreadsheet may have written 3 as `3.0` or `3.00e+00`.
pub(crate) fn whole_number(text: &str) -> Option<i128> {
    let text = (text.strip_suffix("e+00").or(text.strip_suffix("E+00"))).unwrap_or(text);
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let number = whole.parse::<i128>().or_else(|error| match error.kind() {
        IntErrorKind::PosOverflow => Ok(i128::MAX),
        IntErrorKind::NegOverflow => Ok(i128::MIN),
        _ => Err(()),
    });
    let is_digits = whole.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    number
        .ok()
        .filter(|_| is_digits && fraction.bytes().all(|byte| byte == b'0'))
}

impl Input {
    /// Takes the next line, blank or not, or returns `None` at the end.
    ///
    /// # Errors
    /// If the source fails, or the line is longer than 320 MiB.
    pub fn line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.next_line(true)
    }

    /// The line that [`line`](Self::line) would return, without taking it.
    ///
    /// # Errors
    /// As for [`line`](Self::line).
    pub fn peek_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.next_line(false)
    }

    fn next_line(&mut self, is_taken: bool) -> Result<Option<Line<'_>>, ReadError> {
        let Some(range) = self.line_from(self.place())? else {
            return Ok(None);
        };
        self.advance_to(if is_taken {
            range.end.lines_later(1, 1)
        } else {
            range.start
        });
        let is_renamed = self.renames_lines && !self.symbols.is_empty();
        if is_renamed {
            self.renamed = self
                .text(&range)
                .chars()
                .map(|it| self.symbols.rename(it))
                .collect();
        }
        let line = self.line_of(range.start, self.text(&range));
        let text = if is_renamed { &self.renamed } else { line.text };
        Ok(Some(Line { text, ..line }))
    }

    /// The `text` at `place`, as a line.
    pub(crate) fn line_of<'a>(&'a self, place: Place, text: &'a str) -> Line<'a> {
        Line {
            input: self,
            written: text,
            text,
            place,
        }
    }

    /// Whether reading on could wait for someone to type more: this is no file, and only blank
    /// lines have arrived. A reader that looks past a case can hand the case over first.
    pub fn is_waiting(&self) -> bool {
        self.path().is_none() && self.rest().trim_start().is_empty()
    }

    /// Takes lines for as long as they are [blank](Line::is_blank), and says whether any text
    /// remains.
    ///
    /// # Errors
    /// As for [`line`](Self::line).
    pub fn skip_blank_lines(&mut self) -> Result<bool, ReadError> {
        while let Some(line) = self.peek_line()? {
            if !line.is_blank() {
                return Ok(true);
            }
            self.line()?;
        }
        Ok(false)
    }
}

/// One line of an [`Input`], without its line end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    input: &'a Input,
    /// As the file has it, and in the puzzle's symbols.
    written: &'a str,
    text: &'a str,
    place: Place,
}

impl<'a> Line<'a> {
    /// The text, with every visible character and space in its column. It is in the puzzle's own
    /// symbols, unless the reader has [taken](Input::take_symbols) the file's.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The place of its first character.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The place of the character that begins at byte `index` of [`text`](Self::text), or of the
    /// line's end if none does.
    pub fn place_at(&self, index: usize) -> Place {
        let before = self.text.get(..index).unwrap_or(self.text);
        self.place.after(before)
    }

    /// Whether it has no fields: it is empty, all spaces, or a spreadsheet's empty row.
    pub fn is_blank(&self) -> bool {
        self.text.bytes().all(is_separator)
    }

    /// Its words. Any run of spaces, tabs, commas, semicolons and double quotes separates them, so
    /// none is empty.
    pub fn fields(&self) -> impl Iterator<Item = Field<'a>> + Clone + use<'a> {
        let (input, mut rest, mut place) = (self.input, self.written, self.place);
        let words = rest.split(|it| u8::try_from(it).is_ok_and(is_separator));
        words.filter(|text| !text.is_empty()).map(move |text| {
            let index = text.as_ptr().addr() - rest.as_ptr().addr();
            (place, rest) = (place.along(&rest[..index]), &rest[index..]);
            Field { input, text, place }
        })
    }

    /// Its fields as whole numbers.
    ///
    /// # Errors
    /// As for [`Field::whole`].
    pub fn numbers<T: TryFrom<i128>>(&self) -> Result<Vec<T>, ReadError> {
        self.fields().map(|field| field.whole()).collect()
    }

    /// An error at its first field.
    pub fn error(&self, cause: impl Display) -> ReadError {
        let place = self.fields().next().map_or(self.place, |field| field.place);
        self.input.error(place, cause)
    }

    /// An error at byte `index` of [`text`](Self::text).
    pub fn error_at(&self, index: usize, cause: impl Display) -> ReadError {
        self.input.error(self.place_at(index), cause)
    }
}

/// One word of a [`Line`].
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    input: &'a Input,
    text: &'a str,
    place: Place,
}

impl<'a> Field<'a> {
    /// The text, which is never empty.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The place of its first character.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The input that it stands in, for [opening](Input::open_other) a file that it names.
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// The field as a whole number of any integer type. `3.0` counts as 3.
    ///
    /// # Errors
    /// If it is not a whole number, or does not fit in a `T`.
    pub fn whole<T: TryFrom<i128>>(&self) -> Result<T, ReadError> {
        let refuse = |why: &str| self.error(format_args!("{} {why}", quoted(self.text)));
        let number = whole_number(self.text).ok_or_else(|| refuse("is not a whole number"))?;
        let is_exact = number != i128::MAX && number != i128::MIN;
        let why = if number < 0 {
            "is too small"
        } else {
            "is too large"
        };
        let fitted = T::try_from(number).ok().filter(|_| is_exact);
        fitted.ok_or_else(|| refuse(why))
    }

    /// The field as a finite number.
    ///
    /// # Errors
    /// If it is anything else.
    pub fn real(&self) -> Result<f64, ReadError> {
        let number = self.text.parse().ok().filter(|it: &f64| it.is_finite());
        number.ok_or_else(|| self.error(format_args!("{} is not a number", quoted(self.text))))
    }

    /// An error at this field.
    pub fn error(&self, cause: impl Display) -> ReadError {
        self.input.error(self.place, cause)
    }
}
