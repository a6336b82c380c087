//! A grid without a header: rows of one length, up to a blank line or a title.

use super::cells::{Case, wrong_width};
use super::classifier::{LineKind, is_digits};
use super::layout::Layout;
use super::scanner::{Result, Scanner, Span};
use super::titles::{could_be_title, is_name, is_word};

const UNEVEN: &str = "a blank line separates other rows but not these; space all the rows alike";
const TITLE_OR_ROW: &str = "this line could be a title or a row; put a blank line beside a title, \
    or the numbers of rows and columns above the rows";
const TITLE_OR_HEADER: &str =
    "this line could be a title or a header; a header holds only its numbers, and ";
const ROW_OR_HEADER: &str = "this line could be a row, or a header with a wrong size; mend the \
    header, or put a true one above it to say that it is a row";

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
    let (mut top, mut bottom, mut words) = (rows.model, rows.model, Vec::new());
    while let Some(row) = rows.next(scanner)? {
        if rows.taken == 1 {
            (top, case.place) = (row, scanner.start(row));
            case.columns = case.columns.max(row.width);
        } else if (1..=rows.gap).contains(&(row.place.line - bottom.place.line)) {
            return scanner.refuse(row.place, UNEVEN);
        }
        case.add_row(scanner, row)?;
        if !is_padded {
            check_shape(scanner, row, top)?;
        }
        if row.kind == LineKind::Letters && could_be_title(scanner.text(row).trim()) {
            words.push((row, rows.taken - 1));
        }
        bottom = row;
    }
    case.rows = rows.taken;
    // Between two rows, only a word that is cased as a name raises a doubt.
    let is_inner = |index: usize| (1..case.rows - 1).contains(&index);
    words.retain(|&(row, index)| !is_inner(index) || is_name(scanner.text(row).trim()));
    if let Some((row, _)) = words.iter().take(8).find(|it| !belongs(&case, it.1)) {
        return scanner.refuse(row.place, TITLE_OR_ROW);
    }
    if let Some((_, title)) = scanner
        .titles
        .iter()
        .find(|it| is_header(scanner, it.1, &case))
    {
        return scanner.refuse(
            title.place,
            TITLE_OR_HEADER.to_owned() + &scanner.classifier.remark_advice(),
        );
    }
    // The top row could be a header with one wrong number.
    let has_start = case.start.is_some_and(|start| start < top.words);
    let counts_rows =
        scanner.words(top).first() == Some(&&*(case.rows - 1).to_string()) && !has_start;
    let has_zero = scanner.words(top).iter().take(2).any(|&side| side == "0");
    let is_open = is_first && scanner.format.layout != Layout::Bare;
    if is_open && scanner.is_header(top) && !has_zero && (bottom.is_packed() || counts_rows) {
        let advice = scanner.format.advice("--set layout=bare also says so");
        return scanner.refuse(case.place, ROW_OR_HEADER.to_owned() + &advice);
    }
    case.finish(scanner)
}

/// Refuses a `row` unlike the `top` one, or with an empty spreadsheet cell among its own.
pub(super) fn check_shape(scanner: &Scanner<'_>, row: Span, top: Span) -> Result<()> {
    let (classifier, text) = (scanner.classifier, scanner.text(row));
    let delimiters = |gap: &str| gap.matches([',', ';']).count();
    let indent = |row: Span| delimiters(scanner.input.text_between(row.place, scanner.start(row)));
    let (words, mut delimiter) = (classifier.words(text), None);
    let index = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    for (left, right) in words
        .clone()
        .zip(words.skip(1))
        .take_while(|_| row.stride == 0)
    {
        let (before, gap) = text[..index(right)].split_at(index(left) + left.len());
        let found = b",;\t".iter().find(|mark| gap.as_bytes().contains(mark));
        if delimiters(gap) > 1 || gap.matches('\t').count() > 1 {
            return scanner.refuse(row.place.after(before), "an empty cell");
        } else if found.is_some_and(|found| *delimiter.get_or_insert(found) != found) {
            // A decimal comma would make two cells of one.
            return scanner.refuse(
                row.place.after(before),
                "the row mixes two kinds of separator",
            );
        }
    }
    let message = if row.width != top.width {
        let (message, line) = (wrong_width(row.width, top.width), top.place.line);
        format!("{message} like the first, on line {line}")
    } else if indent(row) != indent(top) {
        "the row does not begin in the same column as the first".to_owned()
    } else {
        return Ok(());
    };
    scanner.refuse(scanner.start(row), message)
}

/// Whether row `index`, which spells a word, is plainly part of `case`: half of the other cells are
/// letters too, or each of its letters is part of a larger piece.
fn belongs(case: &Case, index: usize) -> bool {
    let (cells, width) = (case.cells.chars().collect::<Vec<_>>(), case.columns);
    let letters = cells.iter().filter(|it| it.is_alphabetic()).count();
    let is_alike = |at: usize, step| {
        [at.wrapping_sub(step), at + step]
            .map(|it| cells.get(it))
            .contains(&cells.get(at))
    };
    let is_joined = |at| is_alike(at, 1) || is_alike(at, width);
    let row = index * width..(index + 1) * width;
    let is_name = is_name(&String::from_iter(&cells[row.clone()]));
    let is_lettered = letters.saturating_sub(width) * 2 > cells.len() - width;
    (is_lettered && !is_name) || letters == cells.len() || row.into_iter().all(is_joined)
}

/// Whether a `title` above `case` could be its header, with a label or a typo.
fn is_header(scanner: &Scanner<'_>, title: Span, case: &Case) -> bool {
    let (text, words) = (scanner.text(title), scanner.words(title));
    let numbers = text.split(|it: char| !it.is_ascii_digit());
    let numbers: Vec<usize> = numbers.filter_map(|it| it.parse().ok()).collect();
    let size = [case.rows, case.columns];
    if title.kind != LineKind::Title {
        return false;
    } else if let Some(at) = numbers.windows(2).position(|pair| pair == size) {
        // The size agrees, so only what follows it could be lost.
        let is_titled = !is_digits(words[0]) && scanner.classifier.has_word(text);
        let has_more =
            at + 2 < numbers.len() || (has_two_numbers(&words) && !is_titled && words.len() > 2);
        return has_more && !scanner.format.extras.is_empty();
    }
    let with_digits = words.iter().filter(|it| it.contains(char::is_numeric));
    with_digits.count() * 2 > words.len()
        && words.iter().filter(|word| is_digits(word)).count() >= 2
        && size.iter().any(|side| numbers.contains(side))
}

/// Whether two numbers stand side by side in `words`, as they do in a header.
pub(super) fn has_two_numbers(words: &[&str]) -> bool {
    let is_pair = |pair: &[&str]| is_digits(pair[0]) && pair[1].starts_with(char::is_numeric);
    words.windows(2).any(is_pair)
}
