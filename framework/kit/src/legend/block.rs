//! A block of cases: perhaps a count, cases with titles between them, and an end. Most files are
//! one block, and a pasted page has one for each sample.

use statewalk::wording::counted;

use super::case::Case;
use super::classifier::LineKind;
use super::layout::Layout;
use super::scanner::{Scanner, Span};
use super::titles::{HEADINGS, Heading, heading};
use super::{bare, sized};
use crate::Place;
use crate::text::{Result, whole_number};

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
    /// Whether line ends mean nothing, so that cells and headers may stand anywhere.
    pub(super) flows: bool,
    /// The cases of this block so far, and those of the blocks before it.
    pub(super) read: u64,
    pub(super) earlier: u64,
    pub(super) count: Option<(u64, Place)>,
    /// The rows and columns of the latest case, and whether it had a line for a header and each row.
    pub(super) last: (usize, usize, bool),
}

impl Block {
    /// Reads the count, if there is one, which begins the `first` line.
    pub(super) fn begin(mut self, scanner: &mut Scanner<'_>, first: &Span) -> Result<Self> {
        if self.has_count {
            let place = scanner.start(first);
            self.count = Some((sized::number(scanner, place, "number of cases", 0)?, place));
            scanner.titles.clear();
        }
        Ok(self)
    }

    /// Whether a header should be next, and the last row of any case before it was whole.
    #[inline]
    pub(super) fn expects_header(&self) -> bool {
        let is_due = self.last.2 || self.flows || self.read == 0;
        is_due && !self.is_bare && !self.is_complete()
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.count.is_some_and(|(count, _)| self.read >= count)
    }

    /// The next case. If `offers_faults`, a faulty one may be [skipped](crate::Input::skip_case).
    pub(super) fn next<'a>(
        &mut self,
        scanner: &mut Scanner<'a>,
        offers_faults: bool,
    ) -> Result<Option<Case<'a>>> {
        while let Some(first) = self.first_line(scanner)? {
            let (titles, has_digits) = (scanner.titles.clone(), scanner.classifier.has_digits);
            let is_bare = self.is_bare || !(has_digits || first.kind == LineKind::Numbers);
            self.read += 1;
            let runs_on = |it: &mut Scanner<'a>| sized::runs_on(it, &first, self.flows);
            let flows = match scanner.format.layout {
                Layout::Flow => true,
                _ => !is_bare && scanner.look_ahead(runs_on)?.unwrap_or(self.flows),
            };
            let case = match (is_bare, flows) {
                (true, _) => bare::read(scanner, &first, self.gap, self.read == 1),
                (_, true) => sized::read_words(scanner, &first, self.earlier + self.read),
                (_, false) => sized::read_rows(scanner, &first, self.earlier + self.read),
            };
            let size = |case: &Case<'_>| (case.rows, case.columns, !is_bare && !flows);
            self.last = case.as_ref().map(size).unwrap_or_default();
            scanner.titles.clear();
            // To wait for the next line would delay a typed case, so that is done only where a row
            // too many must be found while this case can still be skipped.
            let looks_on = offers_faults && scanner.input.may_skip_cases();
            let extra_row = if looks_on {
                self.refuse_extra_row(scanner)
            } else {
                Ok(())
            };
            let error = match extra_row.and(case) {
                Err(error) if offers_faults => error,
                case => return case.map(Some),
            };
            let lost = format!(
                "the end of this faulty case cannot be told: {}",
                error.cause()
            );
            scanner.input.skip_case(error)?;
            (scanner.at, scanner.titles, self.last) = (first.from, titles, Default::default());
            let is_one_case = match (is_bare, self.flows) {
                (true, _) => bare::skip(scanner, &first, self.gap)?,
                (_, true) => sized::skip_words(scanner, &first)?,
                (_, false) => sized::skip_rows(scanner, &first)?,
            };
            // Where the next case could begin in two places, the later ones could get wrong numbers.
            if !is_one_case {
                return scanner.refuse(first.place, lost);
            }
            scanner.titles.clear();
            scanner.commit();
        }
        Ok(None)
    }

    /// Moves to the next case. If there is none, the block must not end too soon or go on.
    fn first_line(&self, scanner: &mut Scanner<'_>) -> Result<Option<Span>> {
        self.refuse_extra_row(scanner)?;
        let headings = match (self.read, self.is_complete()) {
            (0, _) => &[],
            (_, false) => &[Heading::Output][..],
            (_, true) => HEADINGS,
        };
        let line = scanner.skip_titles(headings)?;
        let has_zero = |it: &Span| it.kind == LineKind::Numbers && it.text.contains('0');
        let has_zeros = line.as_ref().is_some_and(has_zero) && self.skip_zeros(scanner)?;
        if line.is_some() && !has_zeros && !self.is_complete() {
            return Ok(line);
        }
        let announced = counted(self.count.map_or(0, |it| it.0), "case") + " announced";
        if let Some((_, place)) = self.count.filter(|_| !self.is_complete()) {
            return scanner.refuse(place, format!("{announced}, {} found", self.read));
        } else if let Some(line) = scanner.skip_titles(HEADINGS)? {
            let message = match self.count {
                Some(_) => format!("{announced}, and more follows; mend the count, {LEFT_OVER}"),
                None => format!("a header of zeros ended the cases; remove it, {LEFT_OVER}"),
            };
            return scanner.refuse(scanner.start(&line), message);
        } else if self.earlier + self.read == 0 && self.count.is_none() {
            let (noun, cells) = (scanner.format.noun, scanner.classifier.described());
            let message = format!("the input holds no {noun}; cells are {cells}");
            return Err(scanner.input.file_error(message));
        }
        Ok(None)
    }

    /// Refuses the line here, just below a case with a header, if it is one more row of it.
    fn refuse_extra_row(&self, scanner: &mut Scanner<'_>) -> Result<()> {
        let (rows, columns, is_tidy) = self.last;
        if !is_tidy {
            return Ok(());
        }
        let next = scanner.peek()?;
        let is_row = |line: &Span| match line.kind {
            LineKind::Row => true,
            _ if line.width != columns || scanner.is_header(line) => false,
            LineKind::Numbers => scanner.classifier.has_digits && columns > 1,
            kind => kind == LineKind::Letters && heading(&line.text).is_none(),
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
        while !self.is_bare && zeros < 2 + scanner.format.extras.len() {
            match scanner
                .word()?
                .map(|it| whole_number(scanner.input.text(&it)))
            {
                Some(Some(0)) => (end, zeros) = (scanner.at, zeros + 1),
                None if self.read > 0 => return Ok(true),
                _ => break,
            }
        }
        scanner.at = if zeros < 2 { start } else { end };
        Ok(zeros >= 2)
    }

    /// After the end, passes any pasted answers, and says whether another block follows.
    pub(super) fn skip_answers(&self, scanner: &mut Scanner<'_>) -> Result<bool> {
        let mut answers = 0;
        while let Some(line) = scanner.skip_titles(&[Heading::Input])? {
            answers += line.words as u64;
            if answers > self.read {
                return scanner.refuse(line.place, NO_ANSWER);
            }
            scanner.at = line.next;
        }
        scanner.titles.clear();
        let heading = scanner.peek()?;
        Ok(heading.inspect(|it| scanner.at = it.next).is_some())
    }
}
