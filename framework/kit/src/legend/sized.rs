//! A case with a `rows columns` header. It has a line for each row, or else its cells flow over
//! lines in any way, as `scanf` allows.

use statewalk::wording::counted;

use super::bare::{could_be_row, refuse_header};
use super::case::{Case, too_large, wrong_width};
use super::classifier::LineKind;
use super::layout::Layout;
use super::scanner::{Scanner, Span};
use super::titles::{HEADINGS, has_two_numbers, is_word};
use crate::text::{Result, quoted, whole_number};
use crate::{MAX_CELLS, Place};

const NOT_ALONE: &str = "a header is lost here, or shares its line";
pub(super) const FLOW: &str = "--set layout=flow lets cells run on from line to line";

/// Takes the next word as a number of at least `least`, which is 0 or 1, for a case at `place`.
pub(super) fn number(
    scanner: &mut Scanner<'_>,
    place: Place,
    what: &str,
    least: i128,
) -> Result<u64> {
    let Some(word) = scanner.word()? else {
        return scanner.refuse(place, format!("the input ends before the {what}"));
    };
    let text = scanner.input.text(&word);
    let need = match whole_number(text) {
        Some(number) if number >= least => return Ok(number.try_into().unwrap_or(u64::MAX)),
        Some(_) if least > 0 => "positive",
        Some(_) => "0 or more",
        None => "a whole number",
    };
    let message = format!("the {what} must be {need}, not {}", quoted(text));
    scanner.refuse(word.start, message)
}

/// Reads the header that begins `line`.
fn header<'a>(scanner: &mut Scanner<'a>, line: &Span) -> Result<Case<'a>> {
    let (format, place) = (scanner.format, scanner.start(line));
    let mut case = Case::new(scanner.classifier, place);
    let mut sides = [
        ("number of rows", &mut case.rows),
        ("number of columns", &mut case.columns),
    ];
    sides.rotate_left(usize::from(format.layout == Layout::ColumnsFirst));
    for (name, side) in sides {
        let number = number(scanner, place, name, 1)?;
        *side = number.try_into().unwrap_or(usize::MAX);
    }
    if case.rows.saturating_mul(case.columns) > MAX_CELLS {
        return scanner.refuse(place, too_large());
    }
    for name in format.extras {
        if scanner.classifier.has_digits || scanner.at.column > 1 {
            case.extras.push(number(scanner, place, name, 0)?);
        }
    }
    Ok(case)
}

/// Whether the header that was just read is all of `line`.
fn is_alone(scanner: &Scanner<'_>, line: &Span) -> bool {
    line.from.column == 1 && scanner.at == line.next && line.next.column == 1
}

/// Whether the cells of the case at `line` flow, or `None` if its first lines leave that open.
pub(super) fn flows(scanner: &mut Scanner<'_>, line: &Span) -> Result<Option<bool>> {
    let Case { rows, columns, .. } = header(scanner, line)?;
    if !is_alone(scanner, line) {
        // Otherwise it could be a row, whose header is lost.
        let is_whole = line.words > 8 || line.words >= 2 + rows * columns;
        return Ok((is_whole || line.width == 1 || line.from.column > 1).then_some(true));
    }
    let mut width = || Ok(next_row(scanner, columns, true)?.map_or(0, |it| it.width));
    let first = width()?;
    if first == rows * columns && first != columns {
        return Ok(Some(true));
    }
    let second = if first == columns { first } else { width()? };
    Ok((second == columns || ([first, second] == [rows; 2] && rows > 1)).then_some(false))
}

/// Whether the cells of the case at `line` flow. That is as `usual` in its block, unless its lines
/// plainly are no rows, or are rows with a slip.
pub(super) fn runs_on(scanner: &mut Scanner<'_>, line: &Span, usual: bool) -> Result<bool> {
    let Case {
        rows,
        columns,
        extras,
        ..
    } = header(scanner, line)?;
    if !is_alone(scanner, line) {
        // One row after its header could as well be a longer row, whose header is lost.
        let is_whole = line.words == 2 + extras.len() + rows * columns;
        return Ok(usual || is_whole && line.from.column == 1 && rows > 1);
    }
    let (mut first, mut lines, mut cells, mut has_full_row) = (0, 0, 0, false);
    while cells < rows * columns {
        match next_row(scanner, columns, lines == 0)? {
            Some(row) if usual || row.width != columns => {
                has_full_row |= row.width == columns;
                first = if lines == 0 { row.width } else { first };
                (lines, cells) = (lines + 1, cells + row.width);
            }
            _ => return Ok(usual),
        }
    }
    // Lines of one width are more likely rows under a wrong header.
    let is_even = first * lines == cells && first % columns != 0;
    let is_swapped = [first, lines] == [rows, columns] && rows.min(columns) > 1;
    let is_joined = first > columns && !is_even && !has_full_row;
    Ok(match cells == rows * columns {
        true if is_swapped => false,
        true if is_joined || lines > rows + 1 => true,
        is_whole => usual && !(is_whole && lines == rows),
    })
}

/// Reads case `number`, whose header is `line`, with a line for each row.
pub(super) fn read_rows<'a>(
    scanner: &mut Scanner<'a>,
    line: &Span,
    number: u64,
) -> Result<Case<'a>> {
    let mut case = header(scanner, line)?;
    let (rows, columns, place) = (case.rows, case.columns, case.span.start);
    if !is_alone(scanner, line) {
        let advice = scanner.format.advice(FLOW);
        return scanner.refuse(place, NOT_ALONE.to_owned() + &advice);
    }
    for before in 0..rows {
        let Some(row) = next_row(scanner, columns, before == 0)? else {
            let place = scanner.peek()?.map_or(place, |obstacle| obstacle.place);
            return scanner.refuse(place, ends_after(number, before, rows));
        };
        let is_padded = row.width < columns && scanner.classifier.has(' ');
        let is_full = row.width == columns || is_padded;
        if is_full || !row.is_sound() {
            case.add_row(scanner, &row)?;
        }
        if is_full {
            continue;
        }
        if before == 0 && is_swapped(scanner, &row, rows, columns)? {
            return scanner.refuse(place, swapped(scanner, rows, columns));
        }
        let mut message = wrong_width(row.width, columns);
        if scanner.is_header(&row) && before > 0 {
            message = format!("{message}, or {}", ends_after(number, before, rows));
        }
        if row.width == row.words {
            message += &scanner.format.advice(FLOW);
        }
        return scanner.refuse(scanner.start(&row), message);
    }
    case.finish(scanner)
}

/// Takes the next line that could be a row under a header. Titles may stand only above the first.
fn next_row(scanner: &mut Scanner<'_>, columns: usize, is_first: bool) -> Result<Option<Span>> {
    let from = scanner.at;
    while let Some(line) = scanner.peek_text()? {
        let is_after_gap = !is_first && line.from != from;
        let is_row = match line.kind {
            LineKind::Numbers if !scanner.classifier.has_digits => break,
            // Where the last row is lost, the next case's title must not stand in for it.
            LineKind::Letters if is_after_gap && is_word(line.text.trim()) => break,
            LineKind::Letters if line.width == columns => true,
            _ => {
                could_be_row(scanner, &line, columns, true)
                    || could_be_row(scanner, &line, columns, false)
            }
        };
        if !is_row && !is_first {
            break;
        }
        scanner.at = line.next;
        if is_row {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// Whether the `top` row, which is taken, begins `columns` lines of `rows` cells.
fn is_swapped(scanner: &mut Scanner<'_>, top: &Span, rows: usize, columns: usize) -> Result<bool> {
    for _ in 1..columns {
        if next_row(scanner, rows, false)?.is_none_or(|it| it.width != rows) {
            return Ok(false);
        }
    }
    Ok(top.width == rows && rows.min(columns) > 1)
}

/// Reads case `number`, whose header begins `line`, word by word, wherever the lines end.
pub(super) fn read_words<'a>(
    scanner: &mut Scanner<'a>,
    line: &Span,
    number: u64,
) -> Result<Case<'a>> {
    // If that is a damaged header or row, the next row would be taken for the header.
    let is_suspect = |it: &&Span| it.kind == LineKind::Title && has_two_numbers(&it.text);
    if let Some(title) = scanner.titles.iter().find(is_suspect) {
        return refuse_header(scanner, title);
    }
    let mut case = header(scanner, line)?;
    let (rows, columns) = (case.rows, case.columns);
    if is_alone(scanner, line)
        && let Some(row) = next_row(scanner, columns, true)?
    {
        scanner.at = row.from;
    }
    while case.count < rows * columns {
        let Some(word) = scanner.word()? else {
            let message = ends_after(number, case.count / columns, rows);
            return scanner.refuse(case.span.start, message);
        };
        let text = scanner.input.text(&word);
        // A word such as `01` is one cell, unless it has its line to itself.
        let is_alone = word.start.column == 1 && scanner.at.column == 1;
        let is_row = text.chars().count() == columns
            && case.count.is_multiple_of(columns)
            && (is_alone || scanner.classifier.single(text).is_none());
        case.add(scanner, word.start, text, is_row, "")?;
    }
    case.finish(scanner)
}

/// Passes the faulty case that flows from `first`, and says whether a sound one or the end follows.
pub(super) fn skip_words(scanner: &mut Scanner<'_>, first: &Span) -> Result<bool> {
    let end = scanner.look_ahead(|scanner| {
        let case = header(scanner, first)?;
        (0..case.rows * case.columns).try_for_each(|_| scanner.word().map(drop))?;
        let (end, next) = (scanner.at, scanner.peek_text()?);
        next.map_or(Ok(end), |line| read_words(scanner, &line, 0).map(|_| end))
    })?;
    Ok(end.inspect(|&end| scanner.at = end).is_some())
}

/// Passes the lines of the faulty case whose header should be `first`, and says whether they were
/// plainly one case.
pub(super) fn skip_rows(scanner: &mut Scanner<'_>, first: &Span) -> Result<bool> {
    let size = scanner.look_ahead(|it| Ok((header(it, first)?, is_alone(it, first))))?;
    let size = size.filter(|&(_, is_alone)| is_alone);
    let (rows, mut columns) = size.map_or((0, None), |(it, _)| (it.rows, Some(it.columns)));
    let has_digits = scanner.classifier.has_digits;
    let (mut passed, mut starts, mut is_even) = (0, 0, true);
    scanner.titles.clear();
    // Where the header is lost, the first line is a row.
    let is_row = first.kind == LineKind::Numbers && first.width > 2 && !scanner.is_header(first);
    if columns.is_some() || !is_row {
        scanner.at = first.next;
    }
    while let (from, Some(line)) = (scanner.at.line, scanner.skip_titles(HEADINGS)?) {
        // A damaged row may pass for a title.
        let titles = std::mem::take(&mut scanner.titles).len();
        passed += titles.min(rows.saturating_sub(passed));
        let is_due = passed >= rows.max(1);
        let is_row = *columns.get_or_insert(line.width) == line.width;
        let is_next = match line.kind {
            LineKind::Numbers if has_digits && scanner.is_header(&line) => {
                let is_sound = scanner.look_ahead(|it| read_rows(it, &line, 0))?.is_some();
                (is_due && !is_row) || (is_sound && (is_due || !is_row))
            }
            // A lone zero may end the cases.
            LineKind::Numbers => !has_digits || (is_due && !is_row && line.text.trim() == "0"),
            _ => !has_digits && is_due && line.place.line > from + titles as u64,
        };
        if is_next {
            break;
        }
        starts += usize::from(scanner.classifier.has_start(&line.text));
        (passed, is_even, scanner.at) = (passed + 1, is_even && is_row, line.next);
    }
    // More lines than the header says could hold another case, whose header is lost.
    let is_one = starts == 1 || (passed <= rows && (is_even || starts == 0));
    Ok(is_one && (passed > 0 || scanner.peek()?.is_none()))
}

fn ends_after(number: u64, read: usize, rows: usize) -> String {
    let rows = counted(rows, "row");
    format!("case {number} ends after {read} of its {rows}")
}

fn swapped(scanner: &Scanner<'_>, rows: usize, columns: usize) -> String {
    let is_default = scanner.format.layout != Layout::ColumnsFirst;
    let other = if is_default { "columns-first" } else { "auto" };
    let advice = format!("--set layout={other} follows the grid, --set layout=flow the header");
    let grid = format!("the grid is {columns} rows of {rows}: they look swapped");
    format!("the header says {rows} rows of {columns}, but {grid}") + &scanner.format.advice(advice)
}
