//! Gathering a grid's cells, and holding its marks to how often they may occur.

use std::ops::Range;

use statewalk::wording::counted;

use super::classifier::{Cell, Classifier, LineKind, shown};
use super::scanner::{Scanner, Span};
use super::symbols::Mark;
use crate::text::{Result, listed};
use crate::{MAX_CELLS, Place};

const BESIDE: &str = "; put a blank line beside a title";

/// For each [`Mark`], the line where it first occurred in a board.
pub(crate) struct Tally<'a> {
    marks: &'a [Mark],
    firsts: Vec<Option<u64>>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(classifier: &'a Classifier) -> Self {
        let marks = &classifier.marks;
        let firsts = vec![None; marks.len()];
        Self { marks, firsts }
    }

    /// Counts the mark with this `index`, unless it is one too many.
    pub(crate) fn add(&mut self, index: usize, line: u64) -> Result<&'a Mark, String> {
        let mark @ Mark { name, .. } = &self.marks[index];
        match self.firsts[index].replace(line) {
            Some(first) if mark.is_single() => {
                Err(format!("a second {name}; the first is on line {first}"))
            }
            _ => Ok(mark),
        }
    }

    /// What to say of a mark that is missing, and whether it must be there.
    pub(crate) fn missing(&self, noun: &str) -> Option<(String, bool)> {
        let marks = self.marks.iter().zip(&self.firsts);
        let missing = marks.filter(|(mark, first)| mark.is_expected() && first.is_none());
        let (mark, _) = missing.min_by_key(|(mark, _)| !mark.is_required())?;
        let characters: Vec<_> = mark.characters.iter().copied().map(shown).collect();
        let (name, characters) = (mark.name, listed(&characters, "or"));
        Some((
            format!("the {noun} has no {name} ({characters})"),
            mark.is_required(),
        ))
    }
}

/// One case, as far as it is read.
pub(super) struct Case<'a> {
    /// Its text, with any header.
    pub(super) span: Range<Place>,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) extras: Vec<u64>,
    /// In the puzzle's symbols, row by row.
    pub(super) cells: String,
    pub(super) count: usize,
    /// The index of the first start.
    pub(super) start: Option<usize>,
    pub(super) tally: Tally<'a>,
}

impl<'a> Case<'a> {
    pub(super) fn new(classifier: &'a Classifier, place: Place) -> Self {
        Self {
            span: place..place,
            rows: 0,
            columns: 0,
            extras: Vec::new(),
            cells: String::with_capacity(128),
            count: 0,
            start: None,
            tally: Tally::new(classifier),
        }
    }

    /// Adds the cells of `row`, which stands where a row should.
    pub(super) fn add_row(&mut self, scanner: &Scanner<'_>, row: &Span) -> Result<()> {
        refuse_words(scanner, row)?;
        let is_packed = row.is_plain || row.width > row.words;
        let advice = if row.is_data() { "" } else { BESIDE };
        self.add(scanner, row.place, &row.text, is_packed, advice)?;
        // Where a space is a symbol, a short row ends with as many as the grid needs.
        if let Some(space) = scanner.classifier.get(' ') {
            let padding = (row.width..self.columns).try_for_each(|_| self.push(space, row.place));
            padding.or_else(|cause| scanner.refuse(row.place, cause))?;
        }
        Ok(())
    }

    /// Adds a cell for each word of the `text` at `place`, or if it `is_packed`, for each character.
    pub(super) fn add(
        &mut self,
        scanner: &Scanner<'_>,
        place: Place,
        text: &str,
        is_packed: bool,
        advice: &str,
    ) -> Result<()> {
        let classifier = scanner.classifier;
        let refuse = |part: &str, cause| scanner.refuse(place.of(part, text), cause);
        let stray = |part: &str| refuse(part, classifier.no_cell(part) + advice);
        self.span.end = place.along(text);
        if !is_packed {
            return classifier
                .words(text)
                .try_for_each(|word| match classifier.single(word) {
                    Some(cell) => self.push(cell, place).or_else(|it| refuse(word, it)),
                    None => stray(word),
                });
        }
        for (index, character) in text.char_indices() {
            match classifier.get(character) {
                Some((symbol, None)) if self.count < MAX_CELLS => self.keep(symbol),
                Some(cell) => self
                    .push(cell, place)
                    .or_else(|it| refuse(&text[index..], it))?,
                None if u8::try_from(character).is_ok_and(|it| classifier.is_gap(it)) => {}
                None => return stray(&text[index..index + character.len_utf8()]),
            }
        }
        Ok(())
    }

    fn push(&mut self, (symbol, mark): Cell, place: Place) -> Result<(), String> {
        if self.count == MAX_CELLS {
            return Err(too_large());
        } else if let Some(index) = mark
            && self.tally.add(index, place.line)?.is_start
        {
            self.start.get_or_insert(self.count);
        }
        self.keep(symbol);
        Ok(())
    }

    #[inline]
    fn keep(&mut self, symbol: char) {
        self.cells.push(symbol);
        self.count += 1;
    }

    /// The case, if it has the marks that it must.
    pub(super) fn finish(self, scanner: &Scanner<'_>) -> Result<Self> {
        match self.tally.missing(scanner.format.noun) {
            Some((cause, true)) => scanner.refuse(self.span.start, cause),
            _ => Ok(self),
        }
    }
}

/// What to say of a row of `width` cells.
pub(crate) fn wrong_width(width: usize, columns: usize) -> String {
    format!("the row has {}, not {columns}", counted(width, "cell"))
}

#[cold]
pub(super) fn too_large() -> String {
    format!("the grid is too large: over the limit of {MAX_CELLS} cells")
}

/// Refuses a `line` that stands where a row should, if it has a word in it.
pub(super) fn refuse_words(scanner: &Scanner<'_>, line: &Span) -> Result<()> {
    let is_text = !line.is_sound() && line.kind != LineKind::Letters;
    if !is_text || !scanner.classifier.has_word(&line.text) {
        return Ok(());
    }
    let advice = scanner.classifier.remark_advice();
    let cause = format!("this line could be a title or a row with a remark{BESIDE}, and {advice}");
    scanner.refuse(line.place, cause)
}
