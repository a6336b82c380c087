//! The rows of each case, floor by floor. They are judged later, so a fault never hides where the
//! next case begins.

use std::ops::Range;

use crate::{Classifier, Input, Legend, LineKind, Place, ReadError, Role, Shape};

/// A line that stands where a row should, without its comment.
pub(super) struct Row {
    pub(super) text: String,
    pub(super) place: Place,
}

pub(super) struct Case {
    /// None is empty.
    pub(super) floors: Vec<Vec<Row>>,
    /// The line of several numbers above it.
    pub(super) header: Option<Row>,
    pub(super) span: Range<Place>,
}

/// What has come since the last row.
#[derive(Default)]
struct Gap {
    blanks: usize,
    header: Option<Row>,
    floor_title: Option<String>,
    has_other_title: bool,
    /// The line just before this, if it was text.
    text_above: Option<Row>,
}

pub(super) struct Lines {
    shape: Shape,
    pub(super) classifier: Classifier,
    has_digits: bool,
    gap: Gap,
}

impl Lines {
    pub(super) fn new(shape: Shape, legend: &Legend, input: &mut Input) -> Result<Self, ReadError> {
        let strokes = if shape.is_walled() { "+-| " } else { "" };
        let strokes = strokes.chars().filter(|&it| legend.get(it).is_none());
        let add = |all: Legend, stroke| all.with(stroke, stroke, Role::Other, "thin wall");
        Ok(Self {
            shape,
            classifier: Classifier::for_input(&strokes.fold(legend.clone(), add), input)?,
            has_digits: legend.iter().any(|it| it.character().is_ascii_digit()),
            gap: Gap::default(),
        })
    }

    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<Case>, ReadError> {
        if !self.skip_gap(input)? {
            return Ok(None);
        }
        let (header, first_title) = (self.gap.header.take(), self.gap.floor_title.take());
        let mut floors = vec![self.floor(input)?];
        let start = header.as_ref().unwrap_or(&floors[0][0]).place;
        let mut span = start..input.place();
        while self.shape.has_floors() && self.skip_gap(input)? {
            let gap = &self.gap;
            let is_next_floor = match &gap.floor_title {
                _ if gap.header.is_some() || gap.has_other_title => false,
                None => gap.blanks < 2,
                title => *title != first_title,
            };
            if !is_next_floor {
                break;
            }
            floors.push(self.floor(input)?);
            span.end = input.place();
        }
        Ok(Some(Case {
            floors,
            header,
            span,
        }))
    }

    /// Moves to the next row, and says whether there is one.
    fn skip_gap(&mut self, input: &mut Input) -> Result<bool, ReadError> {
        while let Some((row, kind)) = self.peek(input)? {
            if self.is_row(kind) {
                return Ok(true);
            }
            input.line()?;
            let title = row.text.trim().to_lowercase();
            self.gap.text_above = None;
            match kind {
                LineKind::Blank => self.gap.blanks += 1,
                // One number is a count or a title, and zeros end a judge's input.
                LineKind::Numbers if words(&title).count() > 1 => {
                    self.gap.header = Some(row);
                }
                LineKind::Comment => self.gap.text_above = Some(row),
                _ => {
                    if title.starts_with("floor") {
                        self.gap.floor_title = Some(title);
                    } else {
                        self.gap.has_other_title = true;
                    }
                    self.gap.text_above = Some(row);
                }
            }
        }
        Ok(false)
    }

    /// Takes the rows that touch, and any text beside them that could be a damaged row.
    fn floor(&mut self, input: &mut Input) -> Result<Vec<Row>, ReadError> {
        let (above, mut rows) = (std::mem::take(&mut self.gap).text_above, Vec::new());
        while let Some((row, kind)) = self.peek(input)?
            && (self.is_row(kind) || rows.last().is_some_and(|it| self.is_like(&row, it)))
        {
            input.line()?;
            rows.push(row);
        }
        let above = above.filter(|above| self.is_like(above, &rows[0]));
        rows.splice(..0, above);
        Ok(rows)
    }

    fn peek(&self, input: &mut Input) -> Result<Option<(Row, LineKind)>, ReadError> {
        Ok(input.peek_line()?.map(|line| {
            let has_cell = line
                .text()
                .contains(|it| it != ' ' && self.classifier.symbol(it).is_some());
            let kind = match self.classifier.kind(line.text()) {
                LineKind::Title if has_cell && is_spaced_out(line.text()) => LineKind::Doubt,
                kind => kind,
            };
            let text = match kind {
                LineKind::Comment => line.text(),
                _ => self.classifier.without_comment(line.text()),
            };
            let (text, place) = (text.trim_end().to_owned(), line.place());
            (Row { text, place }, kind)
        }))
    }

    fn is_row(&self, kind: LineKind) -> bool {
        match kind {
            LineKind::Blank | LineKind::Comment | LineKind::Title => false,
            LineKind::Numbers => self.has_digits,
            LineKind::Row | LineKind::Letters | LineKind::Doubt => true,
        }
    }

    /// Whether `text` could be a row like its `neighbor`, with a slip in it.
    fn is_like(&self, text: &Row, neighbor: &Row) -> bool {
        if self.shape.is_walled() {
            return text.text.trim_start().starts_with(['+', '|']);
        }
        let (is_packed, width) = match words(&neighbor.text).count() {
            1 => (true, neighbor.text.trim().chars().count()),
            count => (false, count),
        };
        let is_text = self.classifier.kind(&text.text) == LineKind::Title;
        (is_text && is_spaced_out(&text.text))
            || (!text.text.is_empty() && self.classifier.could_be_row(&text.text, width, is_packed))
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';'])
        .filter(|it| !it.is_empty())
}

/// Whether `text` is several single characters, as a row of cells is and a title is not.
fn is_spaced_out(text: &str) -> bool {
    words(text).count() > 1 && words(text).all(|word| word.chars().count() == 1)
}
