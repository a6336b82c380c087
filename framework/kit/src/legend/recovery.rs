//! Finding the case after a faulty one. Where it could be in two places, the reading ends, since
//! the later cases would otherwise get wrong numbers.

use super::bare::Rows;
use super::classifier::LineKind;
use super::scanner::{Heading, Result, Scanner, Span};
use super::sized::{self, Body};

/// Passes the faulty grid of `rows`, and says whether it was plainly one case.
pub(super) fn skip_bare(scanner: &mut Scanner<'_>, mut rows: Rows) -> Result<bool> {
    let (mut starts, mut may_be_two) = (0, false);
    while let Some(row) = rows.next(scanner)? {
        // A line that is no row may be the title of a second grid.
        may_be_two |= starts > 0 && !row.is_sound();
        starts += usize::from(has_start(scanner, row) && (row.is_sound() || starts == 0));
    }
    if starts > 0 {
        return Ok(starts == 1 || !may_be_two);
    }
    // A lone scrap may be a count or a title, and a title may have cut a grid off from its start.
    let is_scrap = rows.taken == 1 && !(rows.model.is_sound() && rows.model.width > 1);
    let is_titled = scanner.peek()?.is_some_and(|it| it.kind != LineKind::Blank);
    let below = scanner.trial(|it| it.skip_titles(&[]))?.flatten();
    let is_below = |it: Span| it.width == rows.model.width && it.place.line <= scanner.end.line + 2;
    let is_cut_off = is_titled && below.is_some_and(is_below);
    Ok(!is_scrap && !is_cut_off)
}

/// Passes the faulty case whose header should begin `first`, and says whether it was plainly one.
pub(super) fn skip_sized(scanner: &mut Scanner<'_>, first: Span, has_lines: bool) -> Result<bool> {
    let header = scanner.trial(|scanner| {
        let mut case = sized::header(scanner, first)?;
        let cells = scanner.at;
        let flows = if case.is_tidy {
            Body::read(scanner, &mut case)?.flows(&case)
        } else {
            // A few words behind a header are a remark.
            !has_lines && (first.kind == LineKind::Numbers || first.words > 8)
        };
        Ok((case, flows.then_some(cells)))
    })?;
    match header {
        Some((case, Some(cells))) => {
            scanner.at = cells;
            skip_words(scanner, case.rows * case.columns)
        }
        Some((case, None)) if case.is_tidy => skip_rows(scanner, case.rows, case.columns),
        _ => Ok(scanner.at.begins_line() && first.words <= 8 && skip_rows(scanner, 0, 0)?),
    }
}

/// Passes `count` cells, and says whether the end or a sound case follows.
fn skip_words(scanner: &mut Scanner<'_>, count: usize) -> Result<bool> {
    for _ in 0..count {
        if scanner.word()?.is_none_or(|word| word.length > 3) {
            return Ok(false);
        }
    }
    let next = scanner.trial(|scanner| {
        let header = scanner.peek_text()?.map(|it| sized::header(scanner, it));
        header.map(|it| sized::cells(scanner, it?, 0)).transpose()
    })?;
    Ok(next.is_some())
}

/// Passes a header and the lines up to the next. `rows` and `columns` are 0 if it was no header.
fn skip_rows(scanner: &mut Scanner<'_>, rows: usize, columns: usize) -> Result<bool> {
    let has_digits = scanner.classifier.has_digits;
    let (mut passed, mut starts, mut odd, mut width, mut is_even) = (0, 0, 0, None, true);
    // Where the header is lost, the first line is a row.
    let is_row = |it: Span| it.kind == LineKind::Numbers && it.width > 2;
    if rows > 0
        || !scanner
            .peek()?
            .is_some_and(|it| is_row(it) && !scanner.is_header(it))
    {
        scanner.advance();
    }
    loop {
        let last_line = scanner.end.line;
        scanner.commit();
        let Some(line) = scanner.skip_titles(&[Heading::Input, Heading::Output])? else {
            break;
        };
        // A damaged row may pass for a title.
        passed += scanner.titles.len().min(rows.saturating_sub(passed));
        let is_due = passed >= rows && passed > 0;
        let is_next = if line.kind != LineKind::Numbers {
            !has_digits && is_due && line.place.line > last_line + 1 + scanner.titles.len() as u64
        } else if has_digits && scanner.is_header(line) {
            let is_row = line.width == width.unwrap_or(columns);
            (is_due && !is_row) || ((is_due || !is_row) && has_rows(scanner, line)?)
        } else {
            // A lone zero may end the cases.
            !has_digits || (is_due && columns > 1 && scanner.text(line).trim() == "0")
        };
        if is_next {
            break;
        }
        is_even &= *width.get_or_insert(line.width) == line.width;
        starts += usize::from(has_start(scanner, line));
        odd += usize::from(line.width != columns);
        passed += 1;
        scanner.advance();
    }
    // More lines than the header says could hold another case, whose header is lost.
    let is_one = (passed <= rows && (odd < 2 || is_even)) || (is_even && starts == 1);
    Ok(scanner.peek()?.is_none() && passed == 0 || (passed > 0 && is_one))
}

/// Whether `line` is a header with just the rows under it that it says.
fn has_rows(scanner: &mut Scanner<'_>, line: Span) -> Result<bool> {
    let fits = scanner.trial(|scanner| {
        let mut case = sized::header(scanner, line)?;
        Ok(Body::read(scanner, &mut case)?.fits(&case))
    })?;
    Ok(fits == Some(true))
}

fn has_start(scanner: &Scanner<'_>, row: Span) -> bool {
    let classifier = scanner.classifier;
    let mark = |character| classifier.get(character)?.1;
    let mut marks = scanner.text(row).chars().filter_map(mark);
    marks.any(|index| classifier.marks[index].is_start)
}
