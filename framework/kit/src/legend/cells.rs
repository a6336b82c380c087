//! Gathering a grid's cells, and holding its marks to how often they may occur.

use statewalk::wording::{counted, truncated};

use super::classifier::{Cell, LineKind, MARKED, shown};
use super::scanner::{Result, Scanner, Span};
use crate::text::listed;
use crate::{MAX_CELLS, Place, ReadError};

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
        let (classifier, text) = (scanner.classifier, scanner.text(row));
        if row.stride > 0 {
            return self.add_plain(scanner, row, row.width);
        } else if matches!(row.kind, LineKind::Title | LineKind::Doubt) && classifier.has_word(text)
        {
            return Err(title_or_row(scanner, row));
        }
        let mut words = classifier.words(text);
        words.try_for_each(|word| self.add(scanner, row, word, row.width > row.words))
    }

    /// Adds the first `count` cells of a plain `row`.
    pub(super) fn add_plain(
        &mut self,
        scanner: &Scanner<'_>,
        row: Span,
        count: usize,
    ) -> Result<()> {
        let (text, has_room) = (scanner.text(row), self.count + count <= MAX_CELLS);
        for at in (0..count).map(|index| index * row.stride) {
            let symbol = scanner.classifier.plain[usize::from(text.as_bytes()[at])];
            if (1..MARKED).contains(&symbol) && has_room {
                self.cells.push(symbol.into());
                self.count += 1;
            } else {
                self.add(scanner, row, &text[at..=at], false)?;
            }
        }
        Ok(())
    }

    /// Adds `word`, which is part of `span`, as one cell or as one for each character.
    #[inline]
    pub(super) fn add(
        &mut self,
        scanner: &Scanner<'_>,
        span: Span,
        word: &str,
        is_packed: bool,
    ) -> Result<()> {
        let mut add = |text: &str, cell: Option<Cell>| {
            let cell = cell.ok_or_else(|| not_a_cell(scanner, span, text));
            let added = cell.and_then(|cell| self.push(scanner, cell, span.place.line));
            added.map_err(|cause| scanner.error(scanner.place_of(span, text), cause))
        };
        if !is_packed {
            return add(word, scanner.classifier.single(word));
        }
        word.char_indices().try_for_each(|(index, character)| {
            let text = &word[index..index + character.len_utf8()];
            add(text, scanner.classifier.get(character))
        })
    }

    #[inline]
    fn push(
        &mut self,
        scanner: &Scanner<'_>,
        (symbol, mark): Cell,
        line: u64,
    ) -> std::result::Result<(), String> {
        if let Some(index) = mark {
            let mark = &scanner.classifier.marks[index];
            if let Some(first) = self.firsts[index].replace(line)
                && mark.is_single()
            {
                return Err(format!(
                    "a second {}; the first is on line {first}",
                    mark.name
                ));
            }
            self.start = self.start.or(mark.is_start.then_some(self.count));
        }
        if self.count == MAX_CELLS {
            return Err(too_large(scanner));
        }
        self.cells.push(symbol);
        self.count += 1;
        Ok(())
    }

    /// Where a space is a symbol, ends a short row with as many as the grid's width needs.
    pub(super) fn pad(&mut self, scanner: &Scanner<'_>, row: Span) -> Result<()> {
        for _ in row.width..self.columns {
            let space = scanner.classifier.get(' ').unwrap_or((' ', None));
            let added = self.push(scanner, space, row.place.line);
            added.map_err(|cause| scanner.error(self.place, cause))?;
        }
        Ok(())
    }

    /// The case, if it has the marks that it must.
    pub(super) fn finish(mut self, scanner: &Scanner<'_>) -> Result<Self> {
        let marks = scanner.classifier.marks.iter().zip(&self.firsts);
        for (mark, _) in marks.filter(|(mark, first)| mark.is_expected() && first.is_none()) {
            let characters: Vec<_> = mark.characters.iter().copied().map(shown).collect();
            let (noun, characters) = (scanner.format.noun, listed(&characters, "or"));
            let cause = format!("the {noun} has no {} ({characters})", mark.name);
            if mark.is_required() {
                return Err(scanner.error(self.place, cause));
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

#[cold]
pub(super) fn title_or_row(scanner: &Scanner<'_>, line: Span) -> ReadError {
    let cause =
        "this line could be a title or a row with a remark; put a blank line beside a title";
    let advice = scanner.classifier.remark_advice();
    scanner.error(line.place, format!("{cause}, and {advice}"))
}

#[cold]
fn not_a_cell(scanner: &Scanner<'_>, span: Span, text: &str) -> String {
    let text = (text.parse()).map_or_else(|_| truncated(text, 30).into(), shown);
    let cause = format!(
        "{text} is not a cell; cells are {}",
        scanner.classifier.described()
    );
    match span.kind {
        LineKind::Title | LineKind::Comment => format!("{cause}; put a blank line beside a title"),
        _ => cause,
    }
}
