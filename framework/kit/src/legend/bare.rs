//! A grid without a header: rows of one length, up to a blank line or a title.

use super::cells::{Case, wrong_width};
use super::classifier::{LineKind, is_digits};
use super::layout::Layout;
use super::scanner::{Result, Scanner, Span};
use super::titles::{is_name, is_word};
use crate::text::whole_number;

/// The lines of one grid, sound or not.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// A row that shows what the others are like.
    pub(super) model: Span,
    /// Blank lines that may lie between two rows.
    gap: u64,
    pub(super) taken: usize,
}

impl Rows {
    /// Begins at the data here, or at the titles just above it that could be rows too.
    pub(super) fn begin(scanner: &mut Scanner<'_>, model: Span, gap: u64) -> Self {
        let mut top = model.place.line;
        while let Some(&(before, title)) = scanner.titles.last()
            && top - title.place.line <= gap + 1
            && could_be_row(scanner, title, model.width, model.is_packed())
        {
            (scanner.at, top) = (before, title.place.line);
            scanner.titles.pop();
        }
        Self {
            model,
            gap,
            taken: 0,
        }
    }

    pub(super) fn next(&mut self, scanner: &mut Scanner<'_>) -> Result<Option<Span>> {
        let (before, model) = (scanner.at, self.model);
        for _ in 0..=self.gap {
            let Some(line) = scanner.peek()? else { break };
            let is_header =
                line.kind == LineKind::Numbers && line.words > 1 && !scanner.classifier.has_digits;
            if line.kind == LineKind::Blank {
                scanner.advance();
            } else if self.taken == 0
                || (!is_header && could_be_row(scanner, line, model.width, model.is_packed()))
            {
                scanner.advance();
                self.taken += 1;
                return Ok(Some(line));
            } else {
                break;
            }
        }
        scanner.at = before;
        Ok(None)
    }
}

/// Whether `line`, which touches rows of `width` cells, is one of them or must be refused.
pub(super) fn could_be_row(
    scanner: &Scanner<'_>,
    line: Span,
    width: usize,
    is_packed: bool,
) -> bool {
    let text = scanner.text(line);
    match line.kind {
        _ if line.is_data() => true,
        _ if line.kind == LineKind::Blank || scanner.heading(line).is_some() => false,
        // A row of letters may have lost or gained one. With one case only, many are like words.
        LineKind::Letters => {
            let (text, has_one_case) = (text.trim(), !scanner.classifier.spells("aA"));
            let slack = usize::from(!is_word(text) || (has_one_case && !is_name(text)));
            is_packed && line.width.abs_diff(width) <= slack
        }
        _ => scanner.classifier.could_be_row(text, width, is_packed),
    }
}

/// Reads the grid whose `rows` begin here.
pub(super) fn read(scanner: &mut Scanner<'_>, mut rows: Rows, is_first: bool) -> Result<Case> {
    let is_padded = scanner.classifier.has(' ');
    let mut case = Case::new(scanner, rows.model.place);
    if is_padded {
        let mut ahead = rows;
        scanner.trial(|scanner| {
            while let Some(row) = ahead.next(scanner)? {
                case.columns = case.columns.max(row.width);
            }
            Ok(())
        })?;
    }
    let (mut top, mut bottom, mut word) = (rows.model, rows.model, None);
    while let Some(row) = rows.next(scanner)? {
        if rows.taken == 1 {
            (top, case.place) = (row, scanner.start(row));
            case.columns = case.columns.max(row.width);
        } else if (1..=rows.gap).contains(&(row.place.line - bottom.place.line)) {
            let message =
                "a blank line separates other rows but not these; space all the rows alike";
            return Err(scanner.error(row.place, message));
        }
        case.add_row(scanner, row)?;
        if is_padded {
            case.pad(scanner, row)?;
        } else {
            check_shape(scanner, row, top)?;
        }
        if row.kind == LineKind::Letters && is_word(scanner.text(row).trim()) {
            word.get_or_insert((row, rows.taken - 1));
        }
        bottom = row;
    }
    case.rows = rows.taken;
    if let Some((row, _)) = word.filter(|&(_, index)| !belongs(&case, index)) {
        let message = "this line could be a title or a row; put a blank line beside a title, or \
                     the numbers of rows and columns above the rows";
        return Err(scanner.error(row.place, message));
    }
    refuse_header_in_titles(scanner, &case)?;
    if is_first
        && scanner.format.layout != Layout::Bare
        && could_be_header(scanner, &case, top, bottom)
    {
        let message = "this line could be a row, or a header with a wrong size; mend the header, or \
                     put a true one above the row";
        let advice = scanner
            .format
            .advice("--set layout=bare also says that it is a row");
        return Err(scanner.error(case.place, format!("{message}{advice}")));
    }
    case.finish(scanner)
}

/// Refuses a `row` unlike the `top` one, or with an empty spreadsheet cell among its own.
pub(super) fn check_shape(scanner: &Scanner<'_>, row: Span, top: Span) -> Result<()> {
    let (classifier, text) = (scanner.classifier, scanner.text(row));
    let delimiters = |gap: &str| gap.matches([',', ';']).count();
    let indent = |row: Span| delimiters(scanner.input.text_between(row.place, scanner.start(row)));
    let words = classifier
        .words(text)
        .take(if row.stride > 0 { 0 } else { row.words });
    let (mut end, mut delimiter) = (None, None);
    for word in words {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let Some(end) = end.replace(start + word.len()) else {
            continue;
        };
        let gap = &text[end..start];
        let found = b",;\t".iter().find(|mark| gap.as_bytes().contains(mark));
        let message = if gap.len() > 1 && (delimiters(gap) > 1 || gap.matches('\t').count() > 1) {
            "an empty cell"
        } else if found.is_some_and(|found| *delimiter.get_or_insert(found) != found) {
            // A decimal comma would make two cells of one.
            "the row mixes two kinds of separator"
        } else {
            continue;
        };
        return Err(scanner.error(row.place.after(&text[..end]), message));
    }
    let message = if row.width != top.width {
        let (message, line) = (wrong_width(row.width, top.width), top.place.line);
        format!("{message} like the first, on line {line}")
    } else if indent(row) != indent(top) {
        "the row does not begin in the same column as the first".to_owned()
    } else {
        return Ok(());
    };
    Err(scanner.error(scanner.start(row), message))
}

/// Whether row `index`, which spells a word, is plainly part of `case`: half of the other cells are
/// letters too, or each of its letters is part of a larger piece.
fn belongs(case: &Case, index: usize) -> bool {
    let (cells, width) = (case.cells.chars().collect::<Vec<_>>(), case.columns);
    let letters = cells.iter().filter(|it| it.is_alphabetic()).count();
    let is_joined = |at: usize| {
        let beside = [
            at.wrapping_sub(1),
            at + 1,
            at.wrapping_sub(width),
            at + width,
        ];
        beside.iter().any(|&it| cells.get(it) == cells.get(at))
    };
    let row = index * width..(index + 1) * width;
    let is_name = is_name(&String::from_iter(&cells[row.clone()]));
    let is_lettered = letters.saturating_sub(width) * 2 > cells.len() - width;
    (is_lettered && !is_name) || letters == cells.len() || row.into_iter().all(is_joined)
}

/// Refuses a title above `case` that could be its header, with a label or a typo.
fn refuse_header_in_titles(scanner: &Scanner<'_>, case: &Case) -> Result<()> {
    let size = [case.rows, case.columns].map(|side| side.try_into().ok());
    let is_worded = |text| scanner.classifier.has_word(text);
    let is_header = |&title: &Span| {
        let text = scanner.text(title);
        let words: Vec<_> = scanner.classifier.tokens(text).collect();
        let runs = text.split(|it: char| !it.is_numeric());
        let numbers: Vec<_> = runs.filter(|it| !it.is_empty()).map(whole_number).collect();
        if let Some(at) = numbers.windows(2).position(|pair| pair == size) {
            let has_pair = has_two_numbers(&words) && (is_digits(words[0]) || !is_worded(text));
            // The size agrees, so only what follows it could be lost.
            let has_more = at + 2 < numbers.len() || (has_pair && words.len() > 2);
            return has_more && !scanner.format.extras.is_empty();
        }
        let with_digits = words.iter().filter(|it| it.contains(char::is_numeric));
        with_digits.count() * 2 > words.len()
            && words.iter().filter(|word| is_digits(word)).count() >= 2
            && size.iter().any(|side| numbers.contains(side))
    };
    let titles = scanner.titles.iter().map(|&(_, title)| title);
    match titles
        .filter(|it| it.kind == LineKind::Title)
        .find(is_header)
    {
        Some(title) => {
            let message = "this line could be a title or a header; a header holds only its numbers";
            let advice = scanner.classifier.remark_advice();
            Err(scanner.error(title.place, format!("{message}, and {advice}")))
        }
        None => Ok(()),
    }
}

/// Whether two numbers stand side by side in `words`, as they do in a header.
pub(super) fn has_two_numbers(words: &[&str]) -> bool {
    let is_pair = |pair: &[&str]| is_digits(pair[0]) && pair[1].starts_with(char::is_numeric);
    words.windows(2).any(is_pair)
}

/// Whether the `top` row of `case` could be a header with one wrong number.
fn could_be_header(scanner: &Scanner<'_>, case: &Case, top: Span, bottom: Span) -> bool {
    let length = scanner.format.header_length();
    let sides = scanner.classifier.words(scanner.text(top)).take(2);
    let sides: Vec<_> = sides.filter_map(|it| it.parse::<usize>().ok()).collect();
    let has_start = case.start.is_some_and(|start| start < length);
    matches!(sides[..], [rows, columns] if rows * columns > 0 && top.words == length
        && (bottom.is_packed() || (rows == case.rows - 1 && !has_start)))
}
