//! Gathering a grid's cells, and holding its marks to how often they may occur.

use statewalk::wording::{counted, truncated};

use super::classifier::{Cell, LineKind, shown};
use super::scanner::{Result, Scanner, Span};
use super::symbols::Mark;
use crate::text::listed;
use crate::{MAX_CELLS, Place};

pub(super) const BESIDE: &str = "; put a blank line beside a title";

/// One case, as far as it is read.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) place: Place,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) extras: Vec<u64>,
    /// In the puzzle's symbols, row by row.
    pub(super) cells: String,
    pub(super) count: usize,
    /// The index of the first start.
    pub(super) start: Option<usize>,
    /// Whether it has a line for its header, and one for each row.
    pub(super) is_tidy: bool,
    pub(super) warning: Option<String>,
    /// For each mark, the line where it first occurred.
    firsts: Vec<Option<u64>>,
}

impl Case {
    pub(super) fn new(scanner: &Scanner<'_>, place: Place) -> Self {
        Self {
            place,
            rows: 0,
            columns: 0,
            extras: Vec::new(),
            cells: String::with_capacity(128),
            count: 0,
            start: None,
            is_tidy: false,
            warning: None,
            firsts: vec![None; scanner.classifier.marks.len()],
        }
    }

    /// Adds the cells of `row`, which stands where a row should.
    pub(super) fn add_row(&mut self, scanner: &Scanner<'_>, row: Span) -> Result<()> {
        refuse_words(scanner, row)?;
        if row.stride > 0 {
            self.add_plain(scanner, row, row.width)?;
        } else {
            let mut words = scanner.classifier.words(scanner.text(row));
            words.try_for_each(|word| self.add(scanner, row, word, row.width > row.words))?;
        }
        // Where a space is a symbol, a short row ends with as many as the grid needs.
        if let Some(space) = scanner.classifier.get(' ') {
            for _ in row.width..self.columns {
                self.push(scanner, row, &scanner.text(row)[..0], Some(space))?;
            }
        }
        Ok(())
    }

    /// Adds the first `count` cells of a plain `row`.
    pub(super) fn add_plain(
        &mut self,
        scanner: &Scanner<'_>,
        row: Span,
        count: usize,
    ) -> Result<()> {
        let text = scanner.text(row);
        for (at, byte) in text.bytes().enumerate().step_by(row.stride).take(count) {
            match scanner.classifier.get(byte.into()) {
                Some((symbol, None)) if self.count < MAX_CELLS => self.keep(symbol),
                cell => self.push(scanner, row, &text[at..=at], cell)?,
            }
        }
        Ok(())
    }

    /// Adds `word`, which is part of `span`, as one cell or as one for each character.
    pub(super) fn add(
        &mut self,
        scanner: &Scanner<'_>,
        span: Span,
        word: &str,
        is_packed: bool,
    ) -> Result<()> {
        if !is_packed {
            return self.push(scanner, span, word, scanner.classifier.single(word));
        }
        word.char_indices().try_for_each(|(index, character)| {
            let text = &word[index..index + character.len_utf8()];
            self.push(scanner, span, text, scanner.classifier.get(character))
        })
    }

    /// Adds the `cell` that `text` stands for, if it stands for one.
    fn push(
        &mut self,
        scanner: &Scanner<'_>,
        span: Span,
        text: &str,
        cell: Option<Cell>,
    ) -> Result<()> {
        let refuse = |cause| scanner.refuse(scanner.place_of(span, text), cause);
        let Some((symbol, mark)) = cell else {
            let text = (text.parse()).map_or_else(|_| truncated(text, 30).into(), shown);
            let advice = if span.is_data() { "" } else { BESIDE };
            return refuse(scanner.classifier.no_cell(&text) + advice);
        };
        if let Some(index) = mark {
            let mark @ Mark { name, .. } = &scanner.classifier.marks[index];
            let first = self.firsts[index].replace(span.place.line);
            if let Some(first) = first.filter(|_| mark.is_single()) {
                return refuse(format!("a second {name}; the first is on line {first}"));
            }
            self.start = self.start.or(mark.is_start.then_some(self.count));
        }
        if self.count == MAX_CELLS {
            return refuse(too_large(scanner));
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
    pub(super) fn finish(mut self, scanner: &Scanner<'_>) -> Result<Self> {
        let marks = scanner.classifier.marks.iter().zip(&self.firsts);
        for (mark, _) in marks.filter(|(mark, first)| mark.is_expected() && first.is_none()) {
            let characters: Vec<_> = mark.characters.iter().copied().map(shown).collect();
            let (noun, characters) = (scanner.format.noun, listed(&characters, "or"));
            let cause = format!("the {noun} has no {} ({characters})", mark.name);
            if mark.is_required() {
                return scanner.refuse(self.place, cause);
            }
            self.warning = Some(cause);
        }
        Ok(self)
    }
}

/// What to say of a row of `width` cells.
pub(super) fn wrong_width(width: usize, columns: usize) -> String {
    format!("the row has {}, not {columns}", counted(width, "cell"))
}

#[cold]
pub(super) fn too_large(scanner: &Scanner<'_>) -> String {
    let noun = scanner.format.noun;
    format!("the {noun} is too large: over the limit of {MAX_CELLS} cells")
}

/// Refuses a `line` that stands where a row should, if it has a word in it.
pub(super) fn refuse_words(scanner: &Scanner<'_>, line: Span) -> Result<()> {
    let is_text = !line.is_sound() && line.kind != LineKind::Letters;
    if !is_text || !scanner.classifier.has_word(scanner.text(line)) {
        return Ok(());
    }
    let advice = scanner.classifier.remark_advice();
    let cause = format!("this line could be a title or a row with a remark{BESIDE}, and {advice}");
    scanner.refuse(line.place, cause)
}
