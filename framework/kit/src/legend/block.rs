//! A block of cases: perhaps a count, cases with titles between them, and an end. Most files are
//! one block, and a pasted page has one for each sample.

use statewalk::wording::counted;

use super::bare::{self, Rows};
use super::cells::Case;
use super::classifier::LineKind;
use super::layout::Layout;
use super::scanner::{Next, Result, Scanner, Span};
use super::{recovery, sized};
use crate::Place;
use crate::text::whole_number;

/// One way to read a block, and how far it has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    /// Whether no case has a header. Otherwise each has, or may have if no cell is a digit.
    pub(super) is_bare: bool,
    pub(super) has_count: bool,
    /// Blank lines that may lie between the rows of one bare grid.
    pub(super) gap: u64,
    /// Whether the file has shown that it keeps its headers on lines of their own.
    pub(super) has_lines: bool,
    /// The cases of this block so far, and those of the blocks before it.
    pub(super) read: u64,
    pub(super) earlier: u64,
    count: Option<(u64, Place)>,
    /// The rows and columns of the latest case, and whether it was [tidy](Case::is_tidy).
    pub(super) last: (usize, usize, bool),
}

impl Block {
    /// Reads the count, if there is one.
    pub(super) fn begin(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        if self.has_count
            && let Some(line) = scanner.peek()?
        {
            let place = scanner.start(line);
            self.count = Some((sized::number(scanner, "the number of cases", 0)?, place));
            scanner.commit();
        }
        Ok(())
    }

    /// Whether a header should be next, and the last row of any case before it was whole.
    #[inline]
    pub(super) fn expects_header(&self) -> bool {
        let is_first = self.read == 0 && !self.is_bare && (self.has_count || self.has_lines);
        (self.last.2 || is_first) && !self.is_complete()
    }

    #[inline]
    pub(super) fn record(&mut self, rows: usize, columns: usize, is_tidy: bool) {
        self.has_lines |= is_tidy && columns > 2;
        self.last = (rows, columns, is_tidy);
        self.read += 1;
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.count.is_some_and(|(count, _)| self.read >= count)
    }

    /// The next case. If `offers_faults`, a faulty one may be [skipped](crate::Input::skip_case).
    pub(super) fn next(
        &mut self,
        scanner: &mut Scanner<'_>,
        offers_faults: bool,
    ) -> Result<Option<Case>> {
        while let Some(first) = self.first_line(scanner)? {
            let has_header =
                !self.is_bare && (scanner.classifier.has_digits || first.kind == LineKind::Numbers);
            let rows = (!has_header).then(|| Rows::begin(scanner, first, self.gap));
            let start = scanner.at;
            let case = match rows {
                Some(rows) => bare::read(scanner, rows, self.read == 0),
                None => self.sized(scanner, first, offers_faults),
            };
            let error = match case {
                Ok(case) => {
                    self.record(case.rows, case.columns, case.is_tidy);
                    return Ok(Some(case));
                }
                Err(error) if offers_faults => error,
                Err(error) => return Err(error),
            };
            let message = format!(
                "the end of this faulty case cannot be told: {}",
                error.cause()
            );
            let lost = scanner.error(first.place, message);
            // Under a damaged header, the top row may have been taken for one.
            let is_misread = has_header
                && is_under_numbers(scanner)
                && first.words == scanner.format.header_length();
            scanner.skip_case(error)?;
            scanner.at = start;
            let is_one_case = match rows {
                Some(rows) => recovery::skip_bare(scanner, rows)?,
                None => recovery::skip_sized(scanner, first, self.has_lines)?,
            };
            if is_misread || !is_one_case {
                return Err(lost);
            }
            self.record(0, 0, false);
        }
        Ok(None)
    }

    /// Moves to the next case, if there is one.
    fn first_line(&mut self, scanner: &mut Scanner<'_>) -> Result<Option<Span>> {
        self.refuse_extra_row(scanner)?;
        let headings: &[Next] = match (self.read, self.is_complete()) {
            (0, _) => &[],
            (_, false) => &[Next::Output],
            (_, true) => &[Next::Output, Next::Input],
        };
        let is_data = scanner.skip_titles(headings)? == Next::Data;
        let is_ended = is_data && self.skip_zeros(scanner)?;
        if is_data && !is_ended && !self.is_complete() {
            return scanner.peek();
        }
        self.end(scanner).map(|()| None)
    }

    fn sized(&mut self, scanner: &mut Scanner<'_>, first: Span, looks_on: bool) -> Result<Case> {
        self.has_lines |= is_under_numbers(scanner);
        let case = sized::header(scanner, first)?;
        if self.has_lines && !case.is_tidy && scanner.format.layout != Layout::Flow {
            let advice = scanner.format.advice(sized::FLOW);
            let message = format!("a header is lost here, or shares its line{advice}");
            return Err(scanner.error(case.place, message));
        }
        let case = sized::cells(scanner, case, self.earlier + self.read + 1)?;
        // Waiting for the next line would delay a typed case, so it is done only where it pays:
        // a row too many must be found while this case can still be skipped.
        if looks_on && scanner.input.may_skip_cases() {
            let mut ahead = *self;
            ahead.record(case.rows, case.columns, case.is_tidy);
            ahead.refuse_extra_row(scanner)?;
        }
        Ok(case)
    }

    /// Refuses the line here, just below a case with a header, if it is one more row of it.
    fn refuse_extra_row(&self, scanner: &mut Scanner<'_>) -> Result<()> {
        let (rows, columns, is_tidy) = self.last;
        let is_checked = is_tidy && scanner.format.layout != Layout::Flow;
        let Some(line) = is_checked.then(|| scanner.peek()).transpose()?.flatten() else {
            return Ok(());
        };
        let is_row = match line.kind {
            LineKind::Numbers => {
                let is_header = line.words == scanner.format.header_length();
                scanner.classifier.has_digits && !is_header && line.width == columns && columns > 1
            }
            LineKind::Letters => line.width == columns && scanner.heading(line).is_none(),
            kind => kind == LineKind::Row,
        };
        if !is_row {
            return Ok(());
        }
        let (case, rows) = (self.earlier + self.read, counted(rows, "row"));
        let message = format!(
            "case {case} has more than the {rows} that its header says; mend the header, or put a \
             blank line before the next case"
        );
        Err(scanner.error(line.place, message + &scanner.format.advice(sized::FLOW)))
    }

    /// Passes a header of zeros, or a last lone zero, which end many judges' inputs.
    fn skip_zeros(&self, scanner: &mut Scanner<'_>) -> Result<bool> {
        let (start, mut end, mut zeros) = (scanner.at, scanner.at, 0);
        while !self.is_bare
            && zeros < scanner.format.header_length()
            && (zeros < 2 || scanner.at.rest.is_some())
        {
            match scanner.word()?.map(|word| whole_number(scanner.text(word))) {
                None if zeros == 1 && self.read > 0 => return Ok(true),
                Some(Some(0)) => (end, zeros) = (scanner.at, zeros + 1),
                _ => break,
            }
        }
        scanner.at = if zeros < 2 { start } else { end };
        Ok(zeros >= 2)
    }

    /// Refuses a block that ends too soon, or has more cases after its end.
    fn end(&self, scanner: &mut Scanner<'_>) -> Result<()> {
        let announced = |count| format!("{} announced", counted(count, "case"));
        if let Some((count, place)) = self.count.filter(|_| !self.is_complete()) {
            let message = format!("{}, {} found", announced(count), self.read);
            return Err(scanner.error(place, message));
        }
        if scanner.skip_titles(&[Next::Output, Next::Input])? == Next::Data
            && let Some(line) = scanner.peek()?
        {
            let message = match self.count {
                Some((count, _)) => {
                    format!("{}, and more follows; mend the count", announced(count))
                }
                None => "a header of zeros ended the cases, and more follows; remove it".to_owned(),
            };
            let message = format!("{message}, or put the line Output above pasted answers");
            return Err(scanner.error(scanner.start(line), message));
        }
        match self.count {
            Some((0, place)) => scanner.input.warn(place, "the number of cases is 0"),
            None if self.earlier + self.read == 0 => {
                let mut message = format!("the input holds no {}", scanner.format.noun);
                if scanner.end.offset > 0 {
                    message = format!("{message}; cells are {}", scanner.classifier.described());
                }
                return Err(scanner.input.file_error(message));
            }
            _ => {}
        }
        Ok(())
    }

    /// After the end, passes any pasted answers, and says whether another block follows.
    pub(super) fn skip_answers(&self, scanner: &mut Scanner<'_>) -> Result<bool> {
        let mut answers = 0;
        loop {
            match (scanner.skip_titles(&[Next::Input])?, scanner.peek()?) {
                (Next::Data, Some(line)) if answers + line.words as u64 > self.read => {
                    let message = "this line could be a case, as the output above it has its \
                                 answers; put the line Input above it, or remove it";
                    return Err(scanner.error(line.place, message));
                }
                (next, Some(line)) => {
                    scanner.advance();
                    scanner.commit();
                    answers += line.words as u64 * u64::from(next == Next::Data);
                    if next == Next::Input {
                        return Ok(true);
                    }
                }
                (_, None) => return Ok(false),
            }
        }
    }
}

/// Whether a title that was just skipped could be a damaged header.
fn is_under_numbers(scanner: &Scanner<'_>) -> bool {
    scanner.titles.iter().any(|&(_, title)| {
        let words: Vec<_> = scanner.classifier.tokens(scanner.text(title)).collect();
        title.kind == LineKind::Title && bare::has_two_numbers(&words)
    })
}
