//! Walking over the classified lines of an input without taking them, so that it can go back.

use std::fmt::Display;
use std::mem::replace;

use super::classifier::{Classifier, LineKind};
use super::layout::Format;
use super::lists;
use super::symbols::Mark;
use crate::{Input, Place, ReadError};

pub(super) type Result<T> = std::result::Result<T, ReadError>;

/// Titles are kept for the case below them to judge, up to this many lines of them.
const MOST_TITLE_LINES: u64 = 1000;

/// The bytes of a long line of cases that are classified at a time.
const PIECE: usize = 1024;

/// A line without its comment, a row of a list, or a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) place: Place,
    pub(super) length: usize,
    pub(super) kind: LineKind,
    pub(super) words: usize,
    /// Its cells, if it is a row.
    pub(super) width: usize,
    /// The bytes from cell to cell if it is a [plain row](Classifier::plain_row), and otherwise 0.
    pub(super) stride: usize,
}

impl Span {
    pub(super) fn is_packed(self) -> bool {
        self.words == 1
    }

    pub(super) fn is_data(self) -> bool {
        self.is_sound() || self.kind == LineKind::Doubt
    }

    pub(super) fn is_sound(self) -> bool {
        matches!(self.kind, LineKind::Numbers | LineKind::Row)
    }
}

/// A place to go back to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    /// The start of a line, and how many of its spans are passed.
    line: Place,
    spans: usize,
    /// What is left of the next span, if some of its words are taken.
    pub(super) rest: Option<Span>,
}

impl Cursor {
    pub(super) fn begins_line(self) -> bool {
        self.spans == 0 && self.rest.is_none()
    }
}

/// What a reader keeps from one case to the next, since a line may hold several.
#[derive(Debug, Default)]
pub(super) struct Memory {
    /// `None` at the start of a line.
    pub(super) cursor: Option<Cursor>,
    /// The start of the line that was classified last, and of the one after it.
    line: Option<(Place, Place)>,
    spans: Vec<Span>,
}

/// The headings over a pasted sample, and over its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Input,
    Output,
}

pub(super) struct Scanner<'a> {
    pub(super) input: &'a mut Input,
    pub(super) classifier: &'a Classifier,
    pub(super) format: Format,
    memory: &'a mut Memory,
    /// May be set back to any value since the last [`commit`](Self::commit).
    pub(super) at: Cursor,
    /// The titles and comments skipped since the last case or count.
    pub(super) titles: Vec<(Cursor, Span)>,
    /// Where the last span or word that was taken ends.
    pub(super) end: Place,
    pub(super) is_trial: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(
        input: &'a mut Input,
        classifier: &'a Classifier,
        format: Format,
        memory: &'a mut Memory,
    ) -> Self {
        // The puzzle may have taken lines itself since the last case.
        let kept = memory.cursor.filter(|it| it.line == input.place());
        Self {
            at: kept.unwrap_or(start_of(input.place())),
            end: input.place(),
            input,
            classifier,
            format,
            memory,
            titles: Vec::new(),
            is_trial: false,
        }
    }

    /// Takes the lines walked so far from the input, unless this is a trial.
    pub(super) fn commit(&mut self) {
        self.titles.clear();
        if !self.is_trial {
            self.input.advance_to(self.at.line);
            self.memory.cursor = Some(self.at).filter(|it| !it.begins_line());
        }
    }

    /// Runs `attempt`, then goes back to where it began. Its error is `None`, unless the source
    /// failed.
    pub(super) fn trial<R>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<Option<R>> {
        let (titles, was_trial) = (self.titles.clone(), replace(&mut self.is_trial, true));
        let before = (self.at, self.end, self.format, titles, was_trial);
        let result = attempt(self);
        (self.at, self.end, self.format, self.titles, self.is_trial) = before;
        match result {
            Err(error) if error.is_final() => Err(error),
            result => Ok(result.ok()),
        }
    }

    #[cold]
    pub(super) fn refuse<T>(&self, place: Place, cause: impl Display) -> Result<T> {
        Err(self.input.error(place, cause))
    }

    /// Whether `line` has just the numbers of a whole header.
    pub(super) fn is_header(&self, line: Span) -> bool {
        line.kind == LineKind::Numbers && line.words == self.format.header_length()
    }

    /// The first few words of `line`.
    pub(super) fn words(&self, line: Span) -> Vec<&str> {
        self.classifier.tokens(self.text(line)).take(32).collect()
    }

    #[inline]
    pub(super) fn text(&self, span: Span) -> &str {
        &self.input.text_from(span.place)[..span.length]
    }

    /// The place of `part`, which is a slice of the text of `span`.
    pub(super) fn place_of(&self, span: Span, part: &str) -> Place {
        let text = self.text(span);
        (span.place).after(&text[..part.as_ptr().addr() - text.as_ptr().addr()])
    }

    /// Where the first word of `span` begins.
    pub(super) fn start(&self, span: Span) -> Place {
        let first = self.classifier.words(self.text(span)).next();
        first.map_or(span.place, |word| self.place_of(span, word))
    }

    /// The next span, or `None` at the end of the input.
    pub(super) fn peek(&mut self) -> Result<Option<Span>> {
        let start = self.at.line;
        if self.memory.line.map(|(start, _)| start) != Some(start) {
            let (place, length, next) = if let Some(length) = self.piece()? {
                (
                    start,
                    length,
                    start.after(&self.input.text_from(start)[..length]),
                )
            } else if let Some((place, length)) = self.input.line_from(start)? {
                (place, length, place.lines_later(1, length + 1))
            } else {
                return Ok(None);
            };
            self.classify(place, length);
            self.memory.line = Some((start, next));
        }
        Ok(self.at.rest.or(Some(self.memory.spans[self.at.spans])))
    }

    /// A line may hold any number of a judge's cases, and is then taken in pieces. This is the
    /// length of the next, if the line is long and has more than one grid could have.
    fn piece(&mut self) -> Result<Option<usize>> {
        let is_plain = |byte: &u8| *byte == b' ' || byte.is_ascii_digit();
        loop {
            let text = self.input.text_from(self.at.line);
            let plain = &text[..text.bytes().take(PIECE).take_while(is_plain).count()];
            if plain.len() == PIECE {
                let is_repeated =
                    |it: &Mark| it.is_single() && plain.matches(&*it.characters).count() > 1;
                let has_several =
                    self.at.line.column > 1 || self.classifier.marks.iter().any(is_repeated);
                return Ok(plain.rfind(' ').filter(|_| has_several).map(|gap| gap + 1));
            } else if plain.len() < text.len() || !self.input.fill()? {
                return Ok(None);
            }
        }
    }

    /// Passes the next span. It has been peeked, so its text is at hand.
    pub(super) fn advance(&mut self) {
        let Ok(Some(_)) = self.peek() else { return };
        let span = self.memory.spans[self.at.spans];
        if span.kind != LineKind::Blank {
            self.end = span.place.after(self.text(span));
        }
        (self.at.spans, self.at.rest) = (self.at.spans + 1, None);
        if let Some((_, next)) = self.memory.line
            && self.at.spans == self.memory.spans.len()
        {
            self.at = start_of(next);
        }
    }

    /// The next span that is neither blank nor a comment.
    pub(super) fn peek_text(&mut self) -> Result<Option<Span>> {
        while let Some(span) = self.peek()? {
            if !matches!(span.kind, LineKind::Blank | LineKind::Comment) {
                return Ok(Some(span));
            }
            self.advance();
        }
        Ok(None)
    }

    /// Takes the next word of this line or a later one.
    pub(super) fn word(&mut self) -> Result<Option<Span>> {
        let Some(span) = self.peek_text()? else {
            return Ok(None);
        };
        let (text, mut word) = (self.text(span), span);
        let first = self.classifier.tokens(text).next().unwrap_or(text);
        (word.place, word.length) = (self.place_of(span, first), first.len());
        self.take(span, word.place.after(first));
        Ok(Some(word))
    }

    /// Takes the words of the next `span` up to `end`.
    pub(super) fn take(&mut self, mut span: Span, end: Place) {
        let rest = &self.text(span)[self.input.text_between(span.place, end).len()..];
        let Some(gap) = rest.bytes().position(|byte| !self.classifier.is_gap(byte)) else {
            return self.advance();
        };
        (span.place, span.length) = (end.after(&rest[..gap]), rest.len() - gap);
        (self.at.rest, self.end) = (Some(span), end);
    }

    /// Moves to the next line of data and gives it, unless one of `headings` or the end comes first.
    pub(super) fn skip_titles(&mut self, headings: &[Heading]) -> Result<Option<Span>> {
        while let (before, Some(span)) = (self.at, self.peek()?) {
            if span.is_data() {
                return Ok(Some(span));
            } else if self.heading(span).is_some_and(|it| headings.contains(&it)) {
                break;
            }
            let first = self.titles.first().map_or(span.place, |(_, it)| it.place);
            if self.titles.is_empty() || span.place.line - first.line > MOST_TITLE_LINES {
                self.commit();
            }
            self.advance();
            // No title has a line of other letters under it that is just as long.
            let is_alike = |next: Span| next.kind == span.kind && next.width == span.width;
            if span.kind == LineKind::Letters && self.peek()?.is_some_and(is_alike) {
                self.at = before;
                return Ok(Some(span));
            } else if span.kind != LineKind::Blank {
                self.titles.push((before, span));
            }
        }
        Ok(None)
    }

    /// The heading that `span` is, if any.
    pub(super) fn heading(&self, span: Span) -> Option<Heading> {
        const FILLERS: &str = "sample example expected for the copy 样例 範例 例 예제 复制";
        let text = Some(self.text(span)).filter(|it| (1..100).contains(&it.len()))?;
        let letters = (text.to_lowercase()).replace(|it: char| !it.is_alphabetic(), "");
        let word = (FILLERS.split(' ')).fold(letters, |word, filler| word.replace(filler, ""));
        match word.as_str() {
            "input" | "inputs" | "输入" | "輸入" | "入力" | "입력" => Some(Heading::Input),
            "output" | "outputs" | "outputinput" | "answers" | "输出" | "輸出" | "出力"
            | "출력" => Some(Heading::Output),
            _ => None,
        }
    }

    fn classify(&mut self, place: Place, length: usize) {
        let (classifier, line) = (self.classifier, &self.input.text_from(place)[..length]);
        let (whole, spans) = (span(classifier, place, line), &mut self.memory.spans);
        spans.clear();
        if matches!(whole.kind, LineKind::Title | LineKind::Doubt)
            && !lists::PUNCTUATION.contains(|it| classifier.has(it))
        {
            let (mut place, mut passed) = (place, 0);
            for row in lists::rows(&line[..whole.length]).unwrap_or_default() {
                place = place.after(&line[replace(&mut passed, row.start)..row.start]);
                spans.push(span(classifier, place, &line[row]));
            }
        }
        if spans.is_empty() {
            spans.push(whole);
        }
    }
}

fn start_of(line: Place) -> Cursor {
    Cursor {
        line,
        spans: 0,
        rest: None,
    }
}

fn span(classifier: &Classifier, place: Place, line: &str) -> Span {
    let plain = classifier.plain_row(line.trim_end().as_bytes());
    let (kind, stride) = plain.unwrap_or_else(|| (classifier.kind(line), 0));
    let is_whole = stride > 0 || kind == LineKind::Comment;
    let text = if is_whole {
        line
    } else {
        classifier.without_comment(line)
    };
    let (text, mut parts) = (text.trim_end(), classifier.words(text.trim_end()));
    let (words, width) = match (stride, parts.next()) {
        (1, _) => (1, text.len()),
        (2, _) => (text.len().div_ceil(2), text.len().div_ceil(2)),
        (_, None) => (0, 0),
        (_, Some(first)) => match parts.count() {
            0 if classifier.is_packed(first) => (1, first.chars().count()),
            others => (others + 1, others + 1),
        },
    };
    Span {
        place,
        length: text.len(),
        kind,
        words,
        width,
        stride,
    }
}
