//! The rows of each case, floor by floor. They are judged later, so a fault never hides where the
//! next case begins.

use std::ops::Range;

use crate::legend::{Scanner, Span};
use crate::text::Result;
use crate::{Classifier, LineKind, Place, Shape};

pub(super) struct Case {
    /// None is empty.
    pub(super) floors: Vec<Vec<Span>>,
    /// The line of several numbers above it.
    pub(super) header: Option<Span>,
    pub(super) span: Range<Place>,
}

/// What stands above a floor.
#[derive(Default)]
struct Gap {
    blanks: usize,
    header: Option<Span>,
    floor_title: Option<String>,
    has_other_title: bool,
}

pub(super) fn next(scanner: &mut Scanner<'_>, shape: Shape) -> Result<Option<Case>> {
    let Some((above, rows)) = floor(scanner, shape)? else {
        return Ok(None);
    };
    let start = above.header.as_ref().unwrap_or(&rows[0]).place;
    let (mut floors, mut end) = (vec![rows], scanner.at);
    while shape.has_floors()
        && let Some((gap, rows)) = floor(scanner, shape)?
    {
        let is_next = gap
            .floor_title
            .map_or(gap.blanks < 2, |it| Some(it) != above.floor_title);
        if !is_next || gap.header.is_some() || gap.has_other_title {
            break;
        }
        floors.push(rows);
        end = scanner.at;
    }
    scanner.at = end;
    let (header, span) = (above.header, start..end);
    Ok(Some(Case {
        floors,
        header,
        span,
    }))
}

/// Takes the next rows that touch, with any text beside them that could be a damaged row.
fn floor(scanner: &mut Scanner<'_>, shape: Shape) -> Result<Option<(Gap, Vec<Span>)>> {
    let (classifier, mut gap) = (scanner.classifier, Gap::default());
    let (mut above, mut rows) = (None, Vec::<Span>::new());
    let is_like = |line: &Span, row: &Span| could_be_row(classifier, shape, line, row);
    while let Some(line) = scanner.peek()? {
        let next = line.next;
        if is_row(classifier, &line) || rows.last().is_some_and(|row| is_like(&line, row)) {
            rows.extend(above.take().filter(|it| is_like(it, &line)));
            rows.push(line);
        } else if !rows.is_empty() {
            break;
        } else {
            let title = line.text.trim().to_lowercase();
            match line.kind {
                LineKind::Blank => gap.blanks += 1,
                LineKind::Comment => {}
                // One number is a count or a title.
                LineKind::Numbers if classifier.tokens(&title).count() > 1 => {
                    gap.header = Some(line.clone());
                }
                _ if title.starts_with("floor") => gap.floor_title = Some(title),
                _ => gap.has_other_title = true,
            }
            above = Some(line).filter(|it| it.kind != LineKind::Numbers);
        }
        scanner.at = next;
    }
    Ok((!rows.is_empty()).then_some((gap, rows)))
}

fn is_row(classifier: &Classifier, line: &Span) -> bool {
    let is_cell = |it| it != ' ' && classifier.symbol(it).is_some();
    match line.kind {
        LineKind::Blank | LineKind::Comment => false,
        LineKind::Title => is_spaced_out(classifier, line) && line.text.contains(is_cell),
        LineKind::Numbers => classifier.has_digits,
        LineKind::Row | LineKind::Letters | LineKind::Doubt => true,
    }
}

/// Whether `line` could be like the `row` that it touches, with a slip in it.
fn could_be_row(classifier: &Classifier, shape: Shape, line: &Span, row: &Span) -> bool {
    match line.kind {
        _ if shape.is_walled() => line.text.trim_start().starts_with(['+', '|']),
        LineKind::Blank => false,
        LineKind::Title if is_spaced_out(classifier, line) => true,
        _ => classifier.could_be_row(&line.text, row.width, row.is_packed()),
    }
}

/// Whether `line` is several single characters, as a row of cells is and a title is not.
fn is_spaced_out(classifier: &Classifier, line: &Span) -> bool {
    let mut words = classifier.tokens(&line.text);
    words.clone().count() > 1 && words.all(|word| word.chars().count() == 1)
}
