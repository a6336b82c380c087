//! Walking over the classified lines of an input without taking them. To go back is to set a place.

use std::fmt::Display;
use std::ops::Range;

use super::classifier::{Classifier, LineKind};
use super::layout::Format;
use super::symbols::Mark;
use super::titles::{Heading, heading};
use crate::text::Result;
use crate::{Input, Place};

/// So many of the titles above a case are kept, for it to judge.
const MOST_TITLES: usize = 32;

/// A line of numbers is judged by this many bytes, if those hold several cases.
const PIECE: usize = 1024;

/// What ends a row of a list such as `[[2, 1], [1, 3]]` or `["@.#", "..^"]`, and what lies between rows.
const ROW_ENDS: [char; 4] = [']', '}', '"', '\''];
const BETWEEN_ROWS: &[u8] = b"[{ \t,;)";

/// A line without its comment, a row of a list, or a word of a line that holds several cases.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub(crate) text: String,
    pub(crate) place: Place,
    pub(crate) kind: LineKind,
    pub(crate) words: usize,
    /// Its cells, if it is a row.
    pub(crate) width: usize,
    /// Whether it is a row [as programs write it](Classifier::plain_row).
    pub(super) is_plain: bool,
    /// Where the scanner stands before it, and after it.
    pub(crate) from: Place,
    pub(crate) next: Place,
}

impl Span {
    pub(crate) fn is_packed(&self) -> bool {
        self.words == 1
    }

    /// Whether it is a row of a list, and so no header.
    pub(super) fn is_listed(&self) -> bool {
        self.place != self.from
    }

    pub(super) fn is_data(&self) -> bool {
        self.is_sound() || self.kind == LineKind::Doubt
    }

    pub(super) fn is_sound(&self) -> bool {
        matches!(self.kind, LineKind::Numbers | LineKind::Row)
    }
}

pub(crate) struct Scanner<'a> {
    pub(crate) input: &'a mut Input,
    pub(crate) classifier: &'a Classifier,
    pub(super) format: Format,
    /// The start of a line or of a word, or the end of a row in a list.
    pub(crate) at: Place,
    /// What [`skip_titles`](Self::skip_titles) has passed since the last case or count.
    pub(super) titles: Vec<Span>,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(input: &'a mut Input, classifier: &'a Classifier) -> Self {
        Self {
            at: input.place(),
            input,
            classifier,
            format: Format::default(),
            titles: Vec::new(),
        }
    }

    /// Takes from the input all that has been walked.
    pub(crate) fn commit(&mut self) {
        self.input.advance_to(self.at);
    }

    /// Runs `attempt`, then goes back. Its error is `None`, unless the source failed.
    pub(super) fn look_ahead<R>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<Option<R>> {
        let before = (self.at, self.format, self.titles.clone());
        let result = attempt(self);
        (self.at, self.format, self.titles) = before;
        match result {
            Err(error) if error.is_final() => Err(error),
            result => Ok(result.ok()),
        }
    }

    #[cold]
    pub(crate) fn refuse<T>(&self, place: Place, cause: impl Display) -> Result<T> {
        Err(self.input.error(place, cause))
    }

    /// Whether `line` has just the numbers of a whole header.
    pub(super) fn is_header(&self, line: &Span) -> bool {
        let is_numbers = line.kind == LineKind::Numbers && !line.is_listed();
        is_numbers && line.words == 2 + self.format.extras.len()
    }

    /// Where the first word of `span` begins.
    pub(super) fn start(&self, span: &Span) -> Place {
        let first = self.classifier.words(&span.text).next();
        first.map_or(span.place, |word| span.place.of(word, &span.text))
    }

    /// The next span, or `None` at the end of the input.
    pub(crate) fn peek(&mut self) -> Result<Option<Span>> {
        let from = self.at;
        if from.column > 1 && self.input.text_from(from).starts_with(ROW_ENDS) {
            return self.list_row(from.along("]")).map(Some);
        } else if from.column > 1 || self.holds_several_cases()? {
            let (word, next) = self.word_at(from)?;
            self.at = word.start;
            let mut span = self.span(word, next);
            // No title stands among cases.
            if !span.is_sound() {
                span.kind = LineKind::Doubt;
            }
            return Ok(Some(span));
        }
        let Some(line) = self.input.line_from(from)? else {
            return Ok(None);
        };
        self.at = line.start;
        let span = self.span(line.clone(), line.end.lines_later(1, 1));
        let is_text = matches!(span.kind, LineKind::Title | LineKind::Doubt);
        let Some(start) = is_text.then(|| self.list_start(&span.text)).flatten() else {
            return Ok(Some(span));
        };
        let start = line.start.along(&span.text[..start]);
        self.list_row(start).map(Some)
    }

    /// The next span that is neither blank nor a comment.
    pub(super) fn peek_text(&mut self) -> Result<Option<Span>> {
        while let Some(span) = self.peek()? {
            if !matches!(span.kind, LineKind::Blank | LineKind::Comment) {
                return Ok(Some(span));
            }
            self.at = span.next;
        }
        Ok(None)
    }

    /// Takes the next word of this line or a later one.
    pub(super) fn word(&mut self) -> Result<Option<Range<Place>>> {
        if self.at.column == 1 && self.peek_text()?.is_none() {
            return Ok(None);
        }
        let word;
        (word, self.at) = self.word_at(self.at)?;
        Ok(Some(word))
    }

    /// Moves to the next line of data and gives it, unless one of `headings` or the end comes first.
    pub(super) fn skip_titles(&mut self, headings: &[Heading]) -> Result<Option<Span>> {
        while let Some(span) = self.peek()? {
            if span.is_data() {
                return Ok(Some(span));
            } else if heading(&span.text).is_some_and(|it| headings.contains(&it)) {
                break;
            }
            self.at = span.next;
            // No title has a line of other letters under it that is just as long.
            let is_alike = |next: Span| next.kind == span.kind && next.width == span.width;
            if span.kind == LineKind::Letters && self.peek()?.is_some_and(is_alike) {
                self.at = span.from;
                return Ok(Some(span));
            } else if span.kind != LineKind::Blank {
                self.titles.drain(..self.titles.len() / MOST_TITLES);
                self.titles.push(span);
            }
        }
        Ok(None)
    }

    fn span(&self, range: Range<Place>, next: Place) -> Span {
        let (classifier, line) = (self.classifier, self.input.text(&range).trim_end());
        let plain = classifier.plain_row(line.as_bytes());
        let (kind, words, width) = plain.unwrap_or_else(|| classifier.measure(line));
        let text = match kind {
            _ if plain.is_some() => line,
            LineKind::Comment => line,
            _ => classifier.without_comment(line).trim_end(),
        };
        Span {
            text: text.to_owned(),
            place: range.start,
            kind,
            words,
            width,
            is_plain: plain.is_some(),
            from: self.at,
            next,
        }
    }

    /// Whether the line here is long, and has more than one grid could have. It may have no end.
    fn holds_several_cases(&mut self) -> Result<bool> {
        let is_other = |index, byte: u8| index == PIECE || !(byte == b' ' || byte.is_ascii_digit());
        let numbers = self.input.scan(self.at, is_other)?;
        let is_repeated =
            |it: &Mark| it.is_single() && numbers.matches(&*it.characters).count() > 1;
        Ok(numbers.len() == PIECE && self.classifier.marks.iter().any(is_repeated))
    }

    /// The first word from `place` on, and where to go on from after it.
    fn word_at(&mut self, place: Place) -> Result<(Range<Place>, Place)> {
        let is_gap = |byte| self.classifier.is_gap(byte);
        let start = place.along(self.input.scan(place, |_, it| !is_gap(it))?);
        let end = start.along(self.input.scan(start, |_, it| is_gap(it))?);
        Ok((start..end, self.pass(end, is_gap)?))
    }

    /// The place after any gap at `place`, or the next line if only a comment is left of this one.
    fn pass(&mut self, place: Place, is_gap: impl Fn(u8) -> bool) -> Result<Place> {
        let place = place.along(self.input.scan(place, |_, it| !is_gap(it))?);
        if !self.input.text_from(place).starts_with(['\n', '#', '/']) {
            return Ok(place);
        }
        let rest = self.input.scan(place, |_, _| false)?;
        let is_stray = rest.starts_with('#') && !rest.contains(char::is_alphabetic);
        if is_stray || !self.classifier.without_comment(rest).is_empty() {
            return Ok(place);
        }
        Ok(place.along(rest).lines_later(1, 1))
    }

    /// Where a list begins in `line`, if that is all or part of one, as source code has it.
    fn list_start(&self, line: &str) -> Option<usize> {
        // A declaration may have brackets of its own.
        let value = line.find(" = ").unwrap_or(0);
        let start = value + line[value..].find(['[', ']', '{', '}', '"', '\''])?;
        let (name, list) = (line[..start].trim_end(), &line[start..]);
        let is_declared = name.is_empty() || name.ends_with(['=', ':', '(']);
        let tail = list.trim_end_matches([' ', ',', ';', ')', '[', '{']);
        let is_closed = tail.is_empty() || tail.ends_with(ROW_ENDS);
        // Such as `[1]`.
        let is_label = list.replace(char::is_alphanumeric, "") == "[]";
        let is_drawn = "[]{}\"".contains(|it| self.classifier.has(it));
        (is_declared && is_closed && !is_label && !is_drawn).then_some(start)
    }

    /// The first row of a list from `place` on. It is blank where the list of rows ends.
    fn list_row(&mut self, place: Place) -> Result<Span> {
        let is_between = |byte| BETWEEN_ROWS.contains(&byte);
        let mut start = place.along(self.input.scan(place, |_, it| !is_between(it))?);
        // A string of one character is a cell, and a longer one a row.
        let mut ahead = self.input.text_from(start).chars();
        let ends = match (ahead.next(), ahead.nth(1)) {
            (Some(quote @ ('"' | '\'')), third) if third != Some(quote) => {
                start = start.along("'");
                [quote; 2]
            }
            _ => [']', '}'],
        };
        let end = start.along(self.input.scan(start, |_, it| ends.contains(&it.into()))?);
        let is_closed = self.input.text_from(end).starts_with(ends);
        let beyond = self.pass(if is_closed { end.along("]") } else { end }, is_between)?;
        let is_last = beyond.column == 1 || end.column == 1;
        Ok(self.span(start..end, if is_last { beyond } else { end }))
    }
}
