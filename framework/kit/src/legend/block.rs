//! A block of cases: perhaps a count, cases with titles between them, and an end. Most files are
//! one block, and a pasted page has one for each sample.

use statewalk::wording::counted;

use super::bare::{self, Rows};
use super::cells::Case;
use super::classifier::LineKind;
use super::layout::Layout;
use super::scanner::{Heading, Result, Scanner, Span};
use super::{recovery, sized};
use crate::Place;
use crate::text::whole_number;

/// A trial of one way to read a block ends after this many cases.
pub(super) const MOST_CASES: u64 = 16;

const LOST: &str = "the end of this faulty case cannot be told";
const EXTRA_ROW: &str = "mend the header, or put a blank line before the next case";
const LEFT_OVER: &str = "or put the line Output above pasted answers";
const NO_ANSWER: &str = "this line could be a case, as the output above it has its answers; put \
    the line Input above it, or remove it";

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
    pub(super) fn new(is_bare: bool, has_count: bool, gap: u64) -> Self {
        Self {
            is_bare,
            has_count,
            gap,
            ..Self::default()
        }
    }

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
            let has_header = scanner.classifier.has_digits || first.kind == LineKind::Numbers;
            let rows = (self.is_bare || !has_header).then(|| Rows::begin(scanner, first, self.gap));
            // A title with two numbers in it may be a damaged header, and the top row is then
            // taken for one.
            let is_pair =
                |it: Span| it.kind == LineKind::Title && bare::has_two_numbers(&scanner.words(it));
            let is_suspect = rows.is_none() && scanner.titles.iter().any(|it| is_pair(it.1));
            self.has_lines |= is_suspect;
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
                Err(error) if offers_faults && !error.is_final() => error,
                Err(error) => return Err(error),
            };
            let lost = scanner.refuse(first.place, format!("{LOST}: {}", error.cause()));
            self.record(0, 0, false);
            if !scanner.is_trial {
                scanner.input.skip_case(error)?;
            }
            scanner.at = start;
            let is_one_case = match rows {
                Some(rows) => recovery::skip_bare(scanner, rows)?,
                None if is_suspect && scanner.is_header(first) => false,
                None => recovery::skip_sized(scanner, first, self.has_lines)?,
            };
            if !is_one_case || (scanner.is_trial && self.read > MOST_CASES) {
                return lost;
            }
        }
        Ok(None)
    }

    /// Moves to the next case, if there is one.
    fn first_line(&mut self, scanner: &mut Scanner<'_>) -> Result<Option<Span>> {
        self.refuse_extra_row(scanner)?;
        let headings: &[Heading] = match (self.read, self.is_complete()) {
            (0, _) => &[],
            (_, false) => &[Heading::Output],
            (_, true) => &[Heading::Output, Heading::Input],
        };
        let line = scanner.skip_titles(headings)?;
        if line.is_some() && !self.skip_zeros(scanner)? && !self.is_complete() {
            return Ok(line);
        }
        self.end(scanner).map(|()| None)
    }

    fn sized(&self, scanner: &mut Scanner<'_>, first: Span, looks_on: bool) -> Result<Case> {
        let case = sized::header(scanner, first)?;
        if self.has_lines && !case.is_tidy && scanner.format.layout != Layout::Flow {
            let advice = scanner.format.advice(sized::FLOW);
            let message = format!("a header is lost here, or shares its line{advice}");
            return scanner.refuse(case.place, message);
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
        if !is_tidy || scanner.format.layout == Layout::Flow {
            return Ok(());
        }
        let next = scanner.peek()?;
        let is_row = |&line: &Span| match line.kind {
            LineKind::Row => true,
            _ if line.width != columns || scanner.is_header(line) => false,
            LineKind::Numbers => scanner.classifier.has_digits && columns > 1,
            kind => kind == LineKind::Letters && scanner.heading(line).is_none(),
        };
        next.filter(is_row).map_or(Ok(()), |line| {
            let (case, rows) = (self.earlier + self.read, counted(rows, "row"));
            let message =
                format!("case {case} has more than the {rows} that its header says; {EXTRA_ROW}");
            scanner.refuse(line.place, message + &scanner.format.advice(sized::FLOW))
        })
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
        let announced = format!(
            "{} announced",
            counted(self.count.map_or(0, |it| it.0), "case")
        );
        if let Some((_, place)) = self.count.filter(|_| !self.is_complete()) {
            return scanner.refuse(place, format!("{announced}, {} found", self.read));
        } else if let Some(line) = scanner.skip_titles(&[Heading::Output, Heading::Input])? {
            let message = match self.count {
                Some(_) => format!("{announced}, and more follows; mend the count, {LEFT_OVER}"),
                None => format!("a header of zeros ended the cases; remove it, {LEFT_OVER}"),
            };
            return scanner.refuse(scanner.start(line), message);
        } else if let Some((0, place)) = self.count {
            scanner.input.warn(place, "the number of cases is 0");
        } else if self.earlier + self.read == 0 {
            let (noun, cells) = (scanner.format.noun, scanner.classifier.described());
            let message = format!("the input holds no {noun}; cells are {cells}");
            return Err(scanner.input.file_error(message));
        }
        Ok(())
    }

    /// After the end, passes any pasted answers, and says whether another block follows.
    pub(super) fn skip_answers(&self, scanner: &mut Scanner<'_>) -> Result<bool> {
        let mut answers = 0;
        while let Some(line) = scanner.skip_titles(&[Heading::Input])? {
            answers += line.words as u64;
            if answers > self.read {
                return scanner.refuse(line.place, NO_ANSWER);
            }
            scanner.advance();
        }
        let has_heading = scanner.peek()?.is_some();
        scanner.advance();
        scanner.commit();
        Ok(has_heading)
    }
}
