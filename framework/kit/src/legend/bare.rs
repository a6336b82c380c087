//! A grid without a header: rows of one length, up to a blank line or a title.

use super::case::{Case, wrong_width};
use super::classifier::LineKind;
use super::layout::Layout;
use super::scanner::{Scanner, Span};
use super::titles::{could_be_header, could_be_title, heading, is_name, is_word};
use crate::text::Result;

const UNEVEN: &str = "a blank line separates other rows but not these; space all the rows alike";
const TITLE_OR_ROW: &str = "this line could be a title or a row; put a blank line beside a title, \
    or the numbers of rows and columns above the rows";
const ROW_OR_HEADER: &str = "this line could be a row, or a header with a wrong size; mend the \
    header, or put a true one above it to say that it is a row";

/// The lines of one grid, sound or not.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    width: usize,
    is_packed: bool,
    /// Blank lines that may lie between two rows.
    gap: u64,
    pub(super) taken: usize,
}

impl Rows {
    /// Begins at the data here, or at the titles just above it that could be rows like it.
    pub(super) fn begin(scanner: &mut Scanner<'_>, data: &Span, gap: u64) -> Self {
        let (width, is_packed, mut top) = (data.width, data.is_packed(), data.place.line);
        while let Some(title) = scanner.titles.last()
            && top - title.place.line <= gap + 1
            && could_be_row(scanner, title, width, is_packed)
        {
            (scanner.at, top) = (title.from, title.place.line);
            scanner.titles.pop();
        }
        Self {
            width,
            is_packed,
            gap,
            taken: 0,
        }
    }

    pub(super) fn next(&mut self, scanner: &mut Scanner<'_>) -> Result<Option<Span>> {
        let before = scanner.at;
        for _ in 0..=self.gap {
            let Some(line) = scanner.peek()? else { break };
            scanner.at = line.next;
            let is_header =
                line.kind == LineKind::Numbers && line.words > 1 && !scanner.classifier.has_digits;
            let is_row = !is_header && could_be_row(scanner, &line, self.width, self.is_packed);
            if is_row || (self.taken == 0 && line.kind != LineKind::Blank) {
                self.taken += 1;
                return Ok(Some(line));
            } else if line.kind != LineKind::Blank {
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
    line: &Span,
    width: usize,
    is_packed: bool,
) -> bool {
    let text = line.text.trim();
    match line.kind {
        _ if line.is_data() => true,
        _ if line.kind == LineKind::Blank || heading(text).is_some() => false,
        // A row of letters may have lost or gained one. With one case only, many are like words.
        LineKind::Letters => {
            let has_one_case = !scanner.classifier.spells("aA");
            let slack = usize::from(!is_word(text) || (has_one_case && !is_name(text)));
            is_packed && line.width.abs_diff(width) <= slack
        }
        _ => scanner
            .classifier
            .could_be_row(&line.text, width, is_packed),
    }
}

/// Reads the grid whose `first` line of data is here.
pub(super) fn read<'a>(
    scanner: &mut Scanner<'a>,
    first: &Span,
    gap: u64,
    is_first: bool,
) -> Result<Case<'a>> {
    let (classifier, mut rows) = (scanner.classifier, Rows::begin(scanner, first, gap));
    let (start, mut ahead, mut widest) = (scanner.at, rows, 0);
    while classifier.has(' ')
        && let Some(row) = ahead.next(scanner)?
    {
        widest = widest.max(row.width);
    }
    scanner.at = start;
    let top = rows.next(scanner)?.unwrap_or_else(|| first.clone());
    let mut case = Case::new(classifier, scanner.start(&top));
    case.columns = widest.max(top.width);
    let (mut next, mut words, mut ends_packed) = (Some(top.clone()), Vec::new(), false);
    while let Some(row) = next {
        if (1..=gap).contains(&(row.place.line - case.span.end.line)) {
            return scanner.refuse(row.place, UNEVEN);
        }
        case.add_row(scanner, &row)?;
        if !classifier.has(' ') {
            check_shape(scanner, &row, &top)?;
        }
        next = rows.next(scanner)?;
        // Between two rows, only a word that is cased as a name raises a doubt.
        let (text, is_outer) = (row.text.trim(), case.rows == 0 || next.is_none());
        if row.kind == LineKind::Letters && could_be_title(text) && (is_outer || is_name(text)) {
            words.push((row.place, case.rows));
        }
        (case.rows, ends_packed) = (case.rows + 1, row.is_packed());
    }
    if let Some(&(place, _)) = words.iter().take(8).find(|it| !belongs(&case, it.1)) {
        return scanner.refuse(place, TITLE_OR_ROW);
    }
    let (size, has_extras) = ([case.rows, case.columns], !scanner.format.extras.is_empty());
    let is_header =
        |it: &&Span| it.kind == LineKind::Title && could_be_header(&it.text, size, has_extras);
    if let Some(title) = scanner.titles.iter().find(is_header) {
        return refuse_header(scanner, title);
    }
    // The top row could be a header with one wrong number.
    if is_first && scanner.format.layout != Layout::Bare && scanner.is_header(&top) {
        let sides: Vec<_> = classifier.tokens(&top.text).take(2).collect();
        let has_start = case.start.is_some_and(|start| start < top.words);
        let counts_rows = sides[0].parse() == Ok(case.rows - 1) && !has_start;
        if !sides.contains(&"0") && (ends_packed || counts_rows) {
            let advice = scanner.format.advice("--set layout=bare also says so");
            return scanner.refuse(case.span.start, ROW_OR_HEADER.to_owned() + &advice);
        }
    }
    case.finish(scanner)
}

pub(super) fn refuse_header<T>(scanner: &Scanner<'_>, title: &Span) -> Result<T> {
    let cause = "this line could be a title or a header; a header holds only its numbers, and ";
    let advice = scanner.classifier.remark_advice();
    scanner.refuse(title.place, cause.to_owned() + &advice)
}

/// Passes the faulty grid whose `first` line of data is here, and says whether it was plainly one case.
pub(super) fn skip(scanner: &mut Scanner<'_>, first: &Span, gap: u64) -> Result<bool> {
    let (mut rows, mut starts, mut may_be_two) = (Rows::begin(scanner, first, gap), 0, false);
    while let Some(row) = rows.next(scanner)? {
        // A line that is no row may be the title of a second grid.
        may_be_two |= starts > 0 && !row.is_sound();
        starts +=
            usize::from(scanner.classifier.has_start(&row.text) && (row.is_sound() || starts == 0));
    }
    if starts > 0 {
        return Ok(starts == 1 || !may_be_two);
    }
    // A lone scrap may be a count or a title, and a title may have cut a grid off from its start.
    let is_scrap = rows.taken == 1 && !(first.is_sound() && first.width > 1);
    let is_titled = scanner.peek()?.is_some_and(|it| it.kind != LineKind::Blank);
    let below = scanner.look_ahead(|it| it.skip_titles(&[]))?.flatten();
    let is_cut_off = is_titled && below.is_some_and(|it| it.width == first.width);
    Ok(!is_scrap && !is_cut_off)
}

/// Refuses a `row` unlike the `top` one, or with an empty spreadsheet cell among its own.
pub(super) fn check_shape(scanner: &Scanner<'_>, row: &Span, top: &Span) -> Result<()> {
    let is_cell = |it: char| !u8::try_from(it).is_ok_and(|it| scanner.classifier.is_gap(it));
    let (text, mut delimiter) = (row.text.trim_matches(|it| !is_cell(it)), None);
    for gap in text.split(is_cell).take_while(|_| !row.is_plain) {
        let found = [',', ';', '\t'].into_iter().find(|&it| gap.contains(it));
        let cause = if gap.matches([',', ';']).count() > 1 || gap.matches('\t').count() > 1 {
            "an empty cell"
        } else if found.is_some_and(|found| *delimiter.get_or_insert(found) != found) {
            // A decimal comma would make two cells of one.
            "the row mixes two kinds of separator"
        } else {
            continue;
        };
        return scanner.refuse(row.place.of(gap, &row.text), cause);
    }
    let indent = |row: &Span| {
        row.text
            .split(is_cell)
            .next()
            .map(|it| it.matches([',', ';']).count())
    };
    let cause = if row.width != top.width {
        let (cause, line) = (wrong_width(row.width, top.width), top.place.line);
        format!("{cause} like the first, on line {line}")
    } else if indent(row) != indent(top) {
        "the row does not begin in the same column as the first".to_owned()
    } else {
        return Ok(());
    };
    scanner.refuse(scanner.start(row), cause)
}

/// Whether row `index`, which spells a word, is plainly part of `case`: half of the other cells are
/// letters too, or each of its letters is part of a larger piece.
fn belongs(case: &Case<'_>, index: usize) -> bool {
    let (cells, width) = (case.cells.chars().collect::<Vec<_>>(), case.columns);
    let letters = cells.iter().filter(|it| it.is_alphabetic()).count();
    let is_joined = |at: usize| {
        let around = [
            at.wrapping_sub(width),
            at.wrapping_sub(1),
            at + 1,
            at + width,
        ];
        around.iter().any(|&it| cells.get(it) == cells.get(at))
    };
    let row = index * width..(index + 1) * width;
    let is_name = is_name(&String::from_iter(&cells[row.clone()]));
    let is_lettered = letters.saturating_sub(width) * 2 > cells.len() - width;
    (is_lettered && !is_name) || letters == cells.len() || row.into_iter().all(is_joined)
}
