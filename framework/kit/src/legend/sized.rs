//! A case with a `rows columns` header. Its cells may flow over lines in any way, as `scanf` allows,
//! unless the lines look like rows with a slip in one.

use statewalk::wording::counted;

use super::bare::could_be_row;
use super::cells::{Case, too_large, wrong_width};
use super::classifier::LineKind;
use super::layout::Layout;
use super::scanner::{Result, Scanner, Span};
use super::titles::is_word;
use crate::text::{quoted, whole_number};
use crate::{MAX_CELLS, Place, ReadError};

const ROWS: &str = "the number of rows";
const COLUMNS: &str = "the number of columns";
pub(super) const FLOW: &str = "--set layout=flow lets cells run on from line to line";

/// Takes the next word as a number of at least `least`, which is 0 or 1.
pub(super) fn number(scanner: &mut Scanner<'_>, what: &str, least: i128) -> Result<u64> {
    let Some(word) = scanner.word()? else {
        return scanner.refuse(scanner.end, format!("the input ends before {what}"));
    };
    let need = match whole_number(scanner.text(word)) {
        Some(number) if number >= least => return Ok(number.try_into().unwrap_or(u64::MAX)),
        Some(_) if least > 0 => "positive",
        Some(_) => "0 or more",
        None => "a whole number",
    };
    let found = quoted(scanner.text(word));
    scanner.refuse(word.place, format!("{what} must be {need}, not {found}"))
}

/// Reads the header that begins `line`. The case is tidy so far if the header is all of the line.
pub(super) fn header(scanner: &mut Scanner<'_>, line: Span) -> Result<Case> {
    let (format, begins_line) = (scanner.format, scanner.at.rest.is_none());
    let mut case = Case::new(scanner, scanner.start(line));
    let mut side = |name| number(scanner, name, 1).map(|it| it.try_into().unwrap_or(usize::MAX));
    if format.layout == Layout::ColumnsFirst {
        (case.columns, case.rows) = (side(COLUMNS)?, side(ROWS)?);
    } else {
        (case.rows, case.columns) = (side(ROWS)?, side(COLUMNS)?);
    }
    if case.rows.saturating_mul(case.columns) > MAX_CELLS {
        return scanner.refuse(case.place, too_large(scanner));
    }
    for name in format.extras {
        if scanner.classifier.has_digits || scanner.at.rest.is_some() {
            case.extras
                .push(number(scanner, &format!("the {name}"), 0)?);
        }
    }
    case.is_tidy = begins_line && scanner.at.rest.is_none() && scanner.end.line == line.place.line;
    Ok(case)
}

/// The lines under a header, as many as hold its cells.
#[derive(Default)]
pub(super) struct Body {
    lines: usize,
    cells: usize,
    /// Lines with as many cells as the header has columns, and as it has rows.
    full: usize,
    swapped: usize,
    /// The first line that is not full, and how many stand before it.
    odd: Option<(Span, usize)>,
    /// What ended the lines too soon, unless it was the end of the input.
    obstacle: Option<Place>,
    /// The first fault in the cells of the lines before the odd one.
    fault: Option<ReadError>,
}

impl Body {
    /// Walks the lines under the header of `case`, and gives it the cells of those that are rows.
    pub(super) fn read(scanner: &mut Scanner<'_>, case: &mut Case) -> Result<Self> {
        let (classifier, columns, mut body) = (scanner.classifier, case.columns, Self::default());
        let (mut last_line, mut has_gaps) = (case.place.line, false);
        while body.cells < case.rows * columns
            && let Some(line) = scanner.peek_text()?
        {
            let is_row = |is_packed| could_be_row(scanner, line, columns, is_packed);
            let is_row = is_row(true)
                || is_row(false)
                || line.width == columns && line.kind == LineKind::Letters;
            let is_after_gap = line.place.line > last_line + 1 && body.lines > 0;
            // Where the last row is lost, the next case's title must not stand in for it.
            let is_title = line.kind == LineKind::Letters
                && is_after_gap
                && !has_gaps
                && is_word(scanner.text(line).trim());
            let is_header = line.kind == LineKind::Numbers && !classifier.has_digits;
            if is_header || is_title || (!is_row && body.lines > 0) {
                body.obstacle = Some(line.place);
                break;
            }
            scanner.advance();
            if is_row {
                body.add(scanner, case, line);
                (last_line, has_gaps) = (line.place.line, has_gaps || is_after_gap);
            }
        }
        Ok(body)
    }

    fn add(&mut self, scanner: &Scanner<'_>, case: &mut Case, line: Span) {
        let is_padded = scanner.classifier.has(' ');
        let width = line.width.max(if is_padded { case.columns } else { 0 });
        if self.odd.is_none() && self.fault.is_none() && (width == case.columns || !line.is_sound())
        {
            self.fault = case.add_row(scanner, line).err();
        }
        if width != case.columns {
            self.odd.get_or_insert((line, self.lines));
        }
        self.lines += 1;
        self.cells += width;
        self.full += usize::from(width == case.columns);
        self.swapped += usize::from(width == case.rows);
    }

    /// Whether each of the rows of `case` has a line, whatever its cells are.
    pub(super) fn fits(&self, case: &Case) -> bool {
        self.odd.is_none() && self.lines == case.rows
    }

    /// Whether the lines are plainly not meant as rows: they are far more, or hold several each.
    pub(super) fn flows(&self, case: &Case) -> bool {
        self.odd.is_some_and(|(odd, _)| {
            let is_whole = self.cells == case.rows * case.columns;
            // Lines of one width are more likely rows under a wrong header.
            let is_even = odd.width * self.lines == self.cells && odd.width % case.columns != 0;
            let is_joined = is_whole && self.full == 0 && odd.width > case.columns && !is_even;
            let is_split = self.full * 2 < self.lines && self.lines > case.rows + 1;
            // Numbers that are wrapped in twos may leave a header alone on its line by chance.
            is_joined || (is_split && (is_whole || self.cells == 2 * self.lines))
        })
    }
}

/// Reads the cells of case `number`, whose header is read.
pub(super) fn cells(scanner: &mut Scanner<'_>, mut case: Case, number: u64) -> Result<Case> {
    let (&Case { rows, columns, .. }, start) = (&case, scanner.at);
    if !case.is_tidy {
        return flow(scanner, case, number);
    }
    let empty = case.clone();
    let body = Body::read(scanner, &mut case)?;
    let is_strict = scanner.format.layout != Layout::Flow;
    let is_swapped = [body.lines, body.swapped] == [columns; 2] && rows.min(columns) > 1;
    if body.odd.is_some() && is_strict && is_swapped {
        return scanner.refuse(case.place, swapped(scanner, rows, columns));
    } else if body.odd.is_some() && (!is_strict || body.flows(&case)) {
        scanner.at = start;
        return flow(scanner, empty, number);
    }
    body.fault.map_or(Ok(()), Err)?;
    let Some((odd, before)) = body.odd else {
        if body.lines == rows {
            return case.finish(scanner);
        }
        let place = body.obstacle.unwrap_or(case.place);
        return scanner.refuse(place, ends_after(number, body.lines, rows));
    };
    let mut message = wrong_width(odd.width, columns);
    if (scanner.is_header(odd) && before > 0) || (body.lines == before + 1 && body.lines < rows) {
        message = format!("{message}, or {}", ends_after(number, before, rows));
    }
    if body.cells >= rows * columns && odd.width == odd.words {
        message += &scanner.format.advice(FLOW);
    }
    scanner.refuse(scanner.start(odd), message)
}

/// Reads the cells of `case` word by word, wherever the lines end.
fn flow(scanner: &mut Scanner<'_>, mut case: Case, number: u64) -> Result<Case> {
    let (classifier, columns) = (scanner.classifier, case.columns);
    while case.count < case.rows * columns {
        if let Some(line) = scanner.peek_text()?.filter(|line| line.stride == 2) {
            let count = (case.rows * columns - case.count).min(line.length.div_ceil(2));
            case.add_plain(scanner, line, count)?;
            scanner.take(line, line.place.after(&scanner.text(line)[..2 * count - 1]));
            continue;
        }
        let Some(word) = scanner.word()? else {
            let message = ends_after(number, case.count / columns, case.rows);
            return scanner.refuse(case.place, message);
        };
        let text = scanner.text(word);
        // A word such as `01` is one cell, unless it has its line to itself.
        let is_row = text.len() > 1
            && case.count.is_multiple_of(columns)
            && text.chars().count() == columns
            && (word.is_packed() || classifier.single(text).is_none());
        case.add(scanner, word, text, is_row)?;
    }
    case.is_tidy = false;
    case.finish(scanner)
}

fn ends_after(number: u64, read: usize, rows: usize) -> String {
    let rows = counted(rows, "row");
    format!("case {number} ends after {read} of its {rows}")
}

fn swapped(scanner: &Scanner<'_>, rows: usize, columns: usize) -> String {
    let (said, other) = match scanner.format.layout {
        Layout::ColumnsFirst => ("means", "auto"),
        _ => ("says", "columns-first"),
    };
    let advice = format!("--set layout={other} follows the grid, --set layout=flow the header");
    let grid = format!("the grid is {columns} rows of {rows}: they look swapped");
    format!("the header {said} {rows} rows of {columns}, but {grid}")
        + &scanner.format.advice(advice)
}
